//! What things are called and say of themselves: for the crawl, the `??` query and the pointer.

use bevy::prelude::*;

use super::creatures::{Creature, Friend, Mind, Mood};
use super::decor::{Decor, Reward, Search};
use super::fights::{Poisoned, Sheet};
use super::floor::{Floor, Play};
use super::hazards::{Blunted, Hazard};
use super::inventory::Item;
use super::locks::{Button, HoldsKey, Lever};
use super::outlook::is_known;
use super::sight::{Knowledge, Sight};
use super::writing::Writing;
use super::{Turn, creatures, fights, locks};
use crate::catalog::Class;
use crate::dungeon::{Crossing, Door, Passage};
use crate::events::{Action, Tone};
use crate::grid::{Cell, Direction};
use crate::source::counted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Description {
    pub title: String,
    pub about: String,
    /// Short lines of figures.
    pub facts: Vec<String>,
}

impl Description {
    pub fn new(title: impl Into<String>, about: impl Into<String>) -> Self {
        Self { title: title.into(), about: about.into(), facts: Vec::new() }
    }
}

pub(super) fn title(world: &World, entity: Entity) -> String {
    match world.get::<Creature>(entity) {
        Some(creature) if !creatures::is_hiding(world, entity) => creature.kind.title.clone(),
        _ => describe(world, entity).title,
    }
}

/// "Dot", "the Pink Slime".
pub(super) fn the(world: &World, entity: Entity) -> String {
    if entity == world.dot() { "Dot".to_owned() } else { format!("the {}", title(world, entity)) }
}

fn describe(world: &World, entity: Entity) -> Description {
    let thing = world.entity(entity);
    if let Some(Creature { kind }) = thing.get() {
        return match kind.disguise.as_ref().filter(|_| creatures::is_hiding(world, entity)) {
            Some(disguise) => {
                let kind = world.resource::<Floor>().catalog.kind_or_unknown(disguise, Class::Decor);
                Description::new(&kind.title, &kind.about)
            }
            None => Description { facts: facts_of(world, entity), ..Description::new(&kind.title, &kind.about) },
        };
    }
    if let Some(Decor { kind, search, .. }) = thing.get() {
        let about = match search {
            Search::Untouched => &kind.about,
            Search::Opened => "It is open. Walk into it to reach inside.",
            Search::Done => "Dot has searched it.",
        };
        Description::new(&kind.title, about)
    } else if let Some(item) = thing.get::<Item>() {
        Description::new(item.label(), &item.kind.about)
    } else if let Some(Reward { item, .. }) = thing.get() {
        Description {
            facts: vec!["A reward: Dot may take one of the three.".to_owned()],
            ..Description::new(item.label(), &item.kind.about)
        }
    } else if let Some(Hazard { kind }) = thing.get() {
        Description::new(
            &kind.title,
            if thing.contains::<Blunted>() { "They are blunt now, and harmless." } else { &kind.about },
        )
    } else if let Some(HoldsKey(lock)) = thing.get() {
        Description::new(format!("{} key", lock.mark()), format!("It opens the {} door.", lock.mark()))
    } else if let Some(&Button { lock, emblem, turn, is_pressed }) = thing.get() {
        let about = match (is_pressed, turn) {
            (true, _) => "It is pressed".to_owned(),
            (false, None) => "Step on it to press it".to_owned(),
            (false, Some(_)) => "Step on it in its turn, which an inscription gives".to_owned(),
        };
        Description::new(
            format!("{} button", emblem.name()),
            format!("{about}. It belongs to the {} door.", lock.mark()),
        )
    } else if let Some(&Lever { lock, emblem, setting, .. }) = thing.get() {
        let about = format!(
            "It points to the {}. Walk into it to pull it. It belongs to the {} door.",
            setting.name(),
            lock.mark()
        );
        Description::new(format!("{} lever", emblem.name()), about)
    } else if let Some(Writing { text, lock, is_read, .. }) = thing.get() {
        Description::new(
            if lock.is_some() { "inscription" } else { "note" },
            if *is_read { format!("“{text}”") } else { "Step on it to read it.".to_owned() },
        )
    } else if entity == world.dot() {
        Description::new("Dot", "The one with the lantern.")
    } else {
        Description::new("Way Down", "It leads to the next floor, and there is no coming back.")
    }
}

/// Its state, the odds to hit, and the blows that each side can take.
fn facts_of(world: &World, creature: Entity) -> Vec<String> {
    let (dot, thing) = (world.dot(), world.entity(creature));
    let (Some(mind), Some(sheet), Some(dots)) = (thing.get::<Mind>(), thing.get::<Sheet>(), world.get::<Sheet>(dot))
    else {
        return Vec::new();
    };
    let mood = match mind.mood {
        _ if thing.contains::<Friend>() => "On Dot's side",
        _ if mind.stunned > 0 => "Stunned",
        Mood::Asleep => "Asleep",
        Mood::Hiding | Mood::Wandering => "Wandering",
        Mood::Hunting => "Hunting",
        Mood::Fleeing => "Fleeing",
    };
    let mut facts = vec![format!("{mood}. Health {} of {}.", sheet.health, sheet.full_health)];
    let odds = |attacker, defender, health: u32| {
        let damage = fights::damage(world, attacker, defender);
        let (fewest, most) = (health.div_ceil(*damage.end()), health.div_ceil(*damage.start()));
        let blows = if fewest == most { counted(most as usize, "blow") } else { format!("{fewest} to {most} blows") };
        (fights::percent_to_hit(world, attacker, defender), blows)
    };
    if !thing.contains::<Friend>() {
        let (percent, blows) = odds(dot, creature, sheet.health);
        facts.push(format!("Dot hits it {percent}% of the time; it can take {blows}."));
        if sheet.strength > 0 {
            let (percent, blows) = odds(creature, dot, dots.health);
            facts.push(format!("It hits Dot {percent}% of the time; she can take {blows}."));
        }
    }
    facts.extend(thing.get::<HoldsKey>().map(|key| format!("It carries the {} key.", key.0.mark())));
    facts.extend(thing.get::<Item>().map(|item| format!("It has: {}.", item.label())));
    facts.extend(
        thing.get::<Poisoned>().map(|poisoned| format!("Poisoned for {}.", counted(poisoned.0 as usize, "turn"))),
    );
    facts.extend(thing.contains::<Blunted>().then(|| "Its blade is blunt.".to_owned()));
    facts
}

fn describe_passage(world: &World, passage: &Passage) -> Option<Description> {
    let mut description = match passage.door {
        Some(Door::Locked(lock)) => {
            let about = locks::wants(world, lock)
                .map_or("Dot has all that it wants.".to_owned(), |wants| format!("It is locked, and wants {wants}."));
            Description::new(format!("{} door", lock.mark()), about)
        }
        Some(Door::Hidden) => Description::new("scuffed floor", "Something has been dragged to and fro by this wall."),
        Some(Door::Closed) => Description::new("door", "It is shut. Walk into it to open it; monsters can't."),
        Some(Door::Open) => Description::new("door", "It stands open."),
        None if passage.one_way => Description::new("one-way passage", ""),
        None => return None,
    };
    if let Some(direction) = passage.from.direction_to(passage.to).filter(|_| passage.one_way) {
        description.about = format!("{} It leads only {}.", description.about, direction.name()).trim().to_owned();
    }
    Some(description)
}

fn things_at(world: &World, cell: Cell) -> Vec<Description> {
    let mut things: Vec<Entity> =
        world.all_at(cell).iter().copied().filter(|&thing| thing != world.dot() && is_known(world, thing)).collect();
    things.sort_by_key(|&thing| !world.has::<Creature>(thing));
    things.into_iter().map(|thing| describe(world, thing)).collect()
}

/// What Dot knows of a cell and the doors around it. Pointing is free.
pub(crate) fn describe_cell(world: &World, cell: Cell) -> Vec<Description> {
    if world.resource::<Sight>().of(cell) == Knowledge::Unseen {
        return Vec::new();
    }
    let doors = cell
        .sides()
        .into_iter()
        .filter_map(|side| describe_passage(world, world.dungeon().passages.between(cell, side)?));
    things_at(world, cell).into_iter().chain(doors).collect()
}

/// Nothing answers through a wall or a shut door.
pub(super) fn query(world: &mut World) {
    if world.resource::<Turn>().action != Action::Query {
        return;
    }
    world.resource_mut::<Turn>().is_spent = true;
    let here = world.dot_cell();
    let mut answers: Vec<(&str, Description)> =
        things_at(world, here).into_iter().map(|description| ("here", description)).collect();
    for direction in Direction::ALL {
        let side = here.step(direction);
        let door = world.dungeon().passages.between(here, side).and_then(|passage| describe_passage(world, passage));
        let things = if world.dungeon().crossing(here, direction) == Crossing::Clear {
            things_at(world, side)
        } else {
            Vec::new()
        };
        answers.extend(door.into_iter().chain(things).map(|description| (direction.name(), description)));
    }
    if answers.is_empty() {
        world.say(Tone::Plain, "Nothing beside Dot has anything to say.");
    }
    for (place, Description { title, about, facts }) in answers {
        world.say(Tone::Lore, format!("{title} ({place}): {about} {}", facts.join(" ")).trim_end());
    }
}
