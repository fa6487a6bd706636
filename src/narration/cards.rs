//! What things say of themselves, to the pointer and to the `??` action; and why travel stops.

use super::effects::status_fact;
use super::fights::{intention_words, wisdom};
use super::ground::describe_terrain;
use super::lines::Description;
use super::mechanisms::when_open;
use super::names::item_label;
use super::pieces::{describe_piece, quoted_if_read, wants};
use crate::catalog::Status;
use crate::dungeon::{Door, Passage, SpikesLook};
use crate::grid::Direction;
use crate::runtime::{Appraisal, Bearing, Demand, Examined, Halt, Identity, Mood, Need, Search};
use crate::source::counted;

pub(crate) fn describe(examined: &Examined) -> Description {
    match examined {
        Examined::Thing(identity, None) => describe_thing(identity),
        Examined::Thing(identity, Some(appraisal)) => {
            Description { facts: facts_of(appraisal), ..describe_thing(identity) }
        }
        Examined::Passage(passage, needs, demand) => describe_passage(passage, needs, demand.as_ref()),
        Examined::Terrain(kind, turns) => describe_terrain(kind, *turns),
        Examined::Ice => {
            Description::new("ice", "Dot slides on it until something stops her. No creature sets foot on it.")
        }
    }
}

pub(crate) fn describe_thing(identity: &Identity) -> Description {
    match identity {
        Identity::Dot => Description::new("Dot", "The one with the lantern."),
        Identity::Decor { kind, search: Search::Opened, .. } => {
            Description::new(&kind.title, "It is open. Walk into it to reach inside.")
        }
        Identity::Decor { kind, search: Search::Done, .. } => Description::new(&kind.title, "Dot has searched it."),
        Identity::Decor { kind, is_suspect: true, .. } => Description {
            facts: vec!["Something glints on it: a trap, or worse.".to_owned()],
            ..Description::new(&kind.title, &kind.about)
        },
        Identity::Hazard { kind, spikes: Some(SpikesLook::Dull) } => {
            Description::new(&kind.title, "They are blunt now, and harmless.")
        }
        Identity::Creature { kind, .. }
        | Identity::Decor { kind, .. }
        | Identity::Relic(kind)
        | Identity::Hazard { kind, .. } => Description::new(&kind.title, &kind.about),
        Identity::Item(item) => Description {
            facts: Vec::from_iter(item.kind.is_a_gift().then(|| "A gift: it is hers for good.".to_owned())),
            ..Description::new(item_label(item), &item.kind.about)
        },
        Identity::Reward(item) => Description {
            facts: vec!["A reward: Dot may take one of the three.".to_owned()],
            ..Description::new(item_label(item), &item.kind.about)
        },
        Identity::Piece { look, has_a_clue, writing } => describe_piece(*look, *has_a_clue, writing.as_deref()),
        Identity::Note { writing } => Description::new("note", quoted_if_read(writing.as_deref())),
        Identity::WayDown => Description::new("Way Down", "It leads to the next floor, and there is no coming back."),
    }
}

/// Its state, what it will do, and what the blows of each side deal.
fn facts_of(appraisal: &Appraisal) -> Vec<String> {
    let Bearing { mood, is_friend, statuses, sheet: Some(sheet), intention, .. } = appraisal.bearing else {
        return appraisal
            .wares
            .iter()
            .map(|ware| format!("{}: {} embers.", item_label(&ware.item), ware.price))
            .collect();
    };
    let state = if is_friend {
        "On Dot's side"
    } else if statuses.has(Status::Stunned) {
        "Stunned"
    } else {
        match mood {
            Mood::Asleep => "Asleep",
            Mood::Hiding | Mood::Wandering => "Wandering",
            Mood::Hunting => "Hunting",
            Mood::Fleeing => "Fleeing",
        }
    };

    let mut facts = vec![format!("{state}. Health {} of {}.", sheet.health, sheet.full_health)];
    facts.extend(intention.map(|intention| format!("Next, it {}.", intention_words(intention))));
    facts.extend(appraisal.dots_blow.map(|points| format!("Dot's blow deals {points}.")));
    facts.extend(appraisal.backfires.then(|| "It would hurt her too.".to_owned()));
    facts.extend(appraisal.its_blow.map(|points| format!("Its blow deals {points}.")));
    facts.extend(wisdom(&appraisal.wise_to));
    facts.extend(appraisal.key.map(|lock| format!("It carries the {} key.", lock.mark())));
    facts.extend(appraisal.is_quarry.then(|| "A barrier waits for it to be beaten.".to_owned()));
    facts.extend(appraisal.haul.as_ref().map(|item| format!("It has: {}.", item_label(item))));
    let present = Status::ALL.into_iter().filter(|&status| statuses.has(status));
    facts.extend(present.filter_map(|status| status_fact(status, statuses.turns(status))));
    facts
}

fn describe_passage(passage: &Passage, needs: &[Need], demand: Option<&Demand>) -> Description {
    let mut description = match passage.door {
        Some(Door::Locked(lock)) => {
            let about = wants(lock, needs)
                .map_or("Dot has all that it wants.".to_owned(), |wants| format!("It is locked, and wants {wants}."));
            Description::new(format!("{} door", lock.mark()), about)
        }
        Some(Door::Hidden) => Description::new("scuffed floor", "Something has been dragged to and fro by this wall."),
        Some(Door::Closed) => Description::new("door", "It is shut. Walk into it to open it; monsters can't."),
        Some(Door::Open) => Description::new("door", "It stands open."),
        Some(Door::SmallLock) => {
            Description::new("small lock", "Any small key opens it for good, and is spent. Walk into it to do so.")
        }
        Some(Door::Bolted) => {
            let side = passage.to.direction_to(passage.from).map_or("", Direction::name);
            Description::new("bolted door", format!("It opens only from the {side}, and then stays open."))
        }
        Some(Door::Cracked) => Description::new("cracked wall", "With a hammer, walk into it to open it."),
        Some(Door::Breached) => Description::new("breach", "The wall has given way."),
        Some(Door::Window) => Description::new("window", "Sight and missiles pass through it, but nobody does."),
        Some(Door::Barrier { is_open, .. }) => {
            Description::new(if is_open { "raised bars" } else { "bars" }, when_open(demand))
        }
        None => Description::new("one-way passage", ""),
    };
    if passage.one_way
        && let Some(direction) = passage.from.direction_to(passage.to)
    {
        description.about = format!("{} It leads only {}.", description.about, direction.name()).trim().to_owned();
    }
    description
}

pub(crate) fn explain_halt(halt: &Halt) -> Option<String> {
    let newly_in_sight = |what: &str| Some(format!("Dot stops. Newly in sight: {what}."));
    let words = match halt {
        Halt::Obvious => return None,
        Halt::NewThing(thing) => return newly_in_sight(&describe_thing(thing).title),
        Halt::NewLockedDoor => return newly_in_sight("locked door"),
        Halt::HunterNear(foe) => {
            &format!("Dot can't explore with the {} so near. Fight, or step away.", describe_thing(foe).title)
        }
        Halt::AtHazard => "Dot stops short of the hazard.",
        Halt::AtMarkedCell => "Dot won't step where a heavy blow is about to land.",
        Halt::WayDownUnknown => "Dot hasn't found the Way Down yet.",
        Halt::MonsterInTheWay => "A monster is in the way.",
        Halt::HazardOnTheWay => "The way on leads over a hazard or a trap. Dot leaves that step to you.",
        Halt::DropOnTheWay => "The way on leads through a one-way passage. Dot leaves that step to you.",
        Halt::LeftUnsearched(count) => {
            &format!("Dot has seen all that she can, and has left {} to you.", counted(*count, "suspect container"))
        }
        Halt::AllExplored => "There is nothing left to explore.",
        Halt::OnlyLocksLeft => "Dot has seen all that she can. What the locked door wants is somewhere among it.",
        Halt::AtPuzzle => "Exploring solves no puzzle. Dot leaves this one to you.",
        Halt::OnlyChoicesLeft => "The way on takes a switch, a key, a push or a portal. Dot leaves that choice to you.",
        Halt::NoWay => "Dot knows no way there.",
    };
    Some(words.to_owned())
}
