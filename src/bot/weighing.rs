//! In a fight the bot rehearses its blows, its move and its tools, and takes the one that leaves things best.
//!
//! So it uses any gift, tool or ground that the catalog has, and knows none of them by name.

use super::items::LOW_HEALTH;
use crate::catalog::{Attack, Delivery, Status, Trait};
use crate::events::Action;
use crate::grid::Direction;
use crate::runtime::{Extent, Foreseen, Foresight, Happening, Mood, Outlook, Sighting};

/// What a point of Dot's Health is worth, and one of a monster's.
const HER_HEALTH: i64 = 10;
const ITS_HEALTH: i64 = 6;
/// What a use of a tool must bring, and her move, over what she would do anyway.
const TOOL: i64 = 40;
const MOVE: i64 = 6;
const HABIT: i64 = 5;
/// Hunters with less Health than this between them are not worth a tool.
const SERIOUS: u32 = 12;
const FARTHEST_TARGET: u32 = 8;
const MOST_TARGETS: usize = 3;

/// `habit` is what it would do without thinking.
pub(super) fn best_action(
    outlook: &Outlook,
    sightings: &[Sighting],
    habit: Action,
    [foresight, sequel]: &mut [Foresight; 2],
) -> Action {
    let others = candidates(outlook, sightings);
    if others.iter().all(|&(action, _)| action == habit) {
        return habit;
    }
    let all = others.into_iter().filter(|&(action, _)| action != habit).chain([(habit, -HABIT)]);
    let merits = all.filter_map(|(action, cost)| {
        let foreseen = foresight.rehearse(outlook, action, Extent::Turn);
        let is_idle = foreseen.happenings.iter().any(|happened| matches!(happened.what, Happening::Fumbled { .. }))
            || foreseen.after.turn() == outlook.turn() && matches!(action, Action::Move(_));
        // An item that takes no turn only puts the monsters' blows off, so it is judged with the turn that follows.
        let is_free = foreseen.after.turn() == outlook.turn() && action != habit && !foreseen.is_fatal();
        (action == habit || !is_idle).then(|| match is_free {
            true => (merit(&sequel.rehearse(&foreseen.after, habit, Extent::Turn)) - cost, action),
            false => (merit(&foreseen) - cost, action),
        })
    });
    merits.max_by_key(|&(merit, _)| merit).map_or(habit, |(_, action)| action)
}

/// Each with what it costs. A plain step is among them only to get out of harm, or she would back away for ever.
fn candidates(outlook: &Outlook, sightings: &[Sighting]) -> Vec<(Action, i64)> {
    let (here, is_low) = (outlook.here(), outlook.sheet().health <= LOW_HEALTH);
    let mut hunters: Vec<&Sighting> =
        sightings.iter().filter(|foe| foe.is_hunting() && foe.cell.steps_to(here) <= FARTHEST_TARGET).collect();
    hunters.sort_by_key(|foe| foe.cell.steps_to(here));
    let is_in_line =
        |side, range| outlook.flight(side, range).iter().any(|&cell| hunters.iter().any(|foe| foe.cell == cell));
    let is_marked = outlook.marked_cells().any(|cell| cell.steps_to(here) <= 1);
    let lines = |range| Direction::ALL.into_iter().filter(move |&side| is_in_line(side, range));
    let is_a_blow = |&side: &Direction| is_in_line(side, 1) || is_marked;
    let mut all: Vec<(Action, i64)> =
        Direction::ALL.into_iter().filter(is_a_blow).map(|side| (Action::Move(side), 0)).collect();
    all.extend(is_marked.then_some((Action::Wait, 0)));
    if let (Some(Delivery::InLine { range }), 0) = (outlook.talents().kit.delivery(), outlook.talents().cooldown) {
        all.extend(lines(range).map(|side| (Action::Feat(side), MOVE)));
    }
    let threat: u32 = hunters.iter().filter_map(|foe| foe.bearing?.sheet).map(|sheet| sheet.health).sum();
    for (slot, item) in outlook.bag().items().filter(|_| !hunters.is_empty() && (is_low || threat >= SERIOUS)) {
        let cost = if item.kind.is_a_potion() {
            HER_HEALTH * i64::from(item.doses[0])
        } else if is_low {
            TOOL / 3
        } else {
            TOOL
        };
        match item.kind.delivery() {
            Some(Delivery::OnTheSpot) => all.push((Action::Use { slot, aim: None }, cost)),
            Some(Delivery::InLine { range }) => {
                all.extend(lines(range).map(|side| (Action::Use { slot, aim: Some(side) }, cost)))
            }
            Some(Delivery::Thrown) => {
                all.extend(hunters.iter().take(MOST_TARGETS).map(|foe| (Action::Throw { slot, at: foe.cell }, cost)))
            }
            None => {}
        }
    }
    all
}

fn merit(foreseen: &Foreseen) -> i64 {
    let after = &foreseen.after;
    let (health, statuses) = (after.sheet().health, after.statuses());

    let turns = |status| i64::from(statuses.turns(status).min(6));
    let ahead = turns(Status::Poisoned)
        + 2 * turns(Status::Burning)
        + 3 * turns(Status::Frozen)
        + 3 * i64::from(after.danger_at(after.here()).is_some());
    let health = i64::from(health) - ahead + 2 * turns(Status::Shielded);
    let own =
        HER_HEALTH * (health + health.min(LOW_HEALTH.into())) + 8 * turns(Status::Enraged) - 5 * turns(Status::Held);
    own - 1000 * i64::from(foreseen.is_fatal()) + after.all_unmasked().map(|other| worth_of(&other, after)).sum::<i64>()
}

/// To Dot: a monster's is below zero.
fn worth_of(creature: &Sighting, after: &Outlook) -> i64 {
    let (Some(bearing), Some(kind)) = (creature.bearing, creature.kind()) else { return 0 };
    let Some(sheet) = bearing.sheet else { return 0 };
    if bearing.is_friend {
        return 4 * i64::from(sheet.health);
    }
    let (turns, strength) = (|status| i64::from(bearing.statuses.turns(status)), i64::from(sheet.strength));
    let health = i64::from(sheet.health);
    let left = (4 * health - 3 * (turns(Status::Poisoned) + 2 * turns(Status::Burning))).max(health)
        + 8 * turns(Status::Shielded);
    let breeds = kind.attacks().any(|attack| matches!(attack, Attack::Summons { .. } | Attack::Tends { .. }));
    let presence = if kind.has(&Trait::Splits) { 0 } else { 8 + 5 * strength };
    let is_beside = after.can_strike(creature.cell);
    let idle = [Status::Stunned, Status::Frozen, Status::Afraid].map(turns).into_iter().max().unwrap_or(0);
    let idle = if bearing.mood == Mood::Hunting {
        idle.max(if is_beside { 0 } else { turns(Status::Held) / 2 }).min(4)
    } else {
        4
    };
    let is_laid_open = kind.has(&Trait::Armoured) && bearing.statuses.has(Status::Stunned);
    let menace = (4 - idle) * (1 + 3 * strength) * i64::from(!kind.has(&Trait::Splits))
        + 4 * strength * i64::from(is_beside && idle == 0);
    15 * i64::from(is_laid_open) - ITS_HEALTH * (1 + i64::from(breeds)) * left / 4 - presence - menace
}
