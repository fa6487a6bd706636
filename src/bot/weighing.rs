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
/// How much better than its habit a tool's use must turn out, and her move, to be worth spending.
const TOOL: i64 = 40;
const MOVE: i64 = 6;
/// The head start that its habit has over any other action.
const HABIT: i64 = 5;
/// Hunters with less Health than this between them are not worth a tool.
const SERIOUS: u32 = 12;
const FARTHEST_TARGET: u32 = 8;
const MOST_TARGETS: usize = 3;

/// The worlds in which the bot rehearses. They are kept, since they are slow to make.
#[derive(Default)]
pub(super) struct Stages {
    first: Foresight,
    /// For the turn that follows an action that takes none.
    sequel: Foresight,
}

/// An action that is worth rehearsing.
struct Candidate {
    action: Action,
    /// What it uses up, which is taken off its merit.
    cost: i64,
}

/// `habit` is what it would do without thinking.
pub(super) fn best_action(outlook: &Outlook, sightings: &[Sighting], habit: Action, stages: &mut Stages) -> Action {
    let mut all = candidates(outlook, sightings);
    all.retain(|candidate| candidate.action != habit);
    if all.is_empty() {
        return habit;
    }
    // Of equal merits the last wins, which is then the habit.
    all.push(Candidate { action: habit, cost: -HABIT });
    let mut merits = Vec::new();
    for Candidate { action, cost } in all {
        let foreseen = stages.first.rehearse(outlook, action, Extent::Turn);
        let takes_no_turn = foreseen.after.turn() == outlook.turn();
        let is_idle = foreseen.happenings.iter().any(|happened| matches!(happened.what, Happening::Fumbled { .. }))
            || takes_no_turn && matches!(action, Action::Move(_));
        if is_idle && action != habit {
            continue;
        }
        // An item that takes no turn only puts the monsters' blows off, so it is judged with the turn that follows.
        let gain = if takes_no_turn && action != habit && !foreseen.is_fatal() {
            merit(&stages.sequel.rehearse(&foreseen.after, habit, Extent::Turn))
        } else {
            merit(&foreseen)
        };
        merits.push((gain - cost, action));
    }
    merits.into_iter().max_by_key(|&(merit, _)| merit).map_or(habit, |(_, action)| action)
}

/// A plain step is among them only to get out of harm, or she would back away for ever.
fn candidates(outlook: &Outlook, sightings: &[Sighting]) -> Vec<Candidate> {
    let (here, is_low) = (outlook.here(), outlook.sheet().health <= LOW_HEALTH);
    let mut hunters: Vec<&Sighting> =
        sightings.iter().filter(|foe| foe.is_hunting() && foe.cell.steps_to(here) <= FARTHEST_TARGET).collect();
    hunters.sort_by_key(|foe| foe.cell.steps_to(here));
    let is_in_line =
        |side, range| outlook.flight(side, range).iter().any(|&cell| hunters.iter().any(|foe| foe.cell == cell));
    let is_marked = outlook.marked_cells().any(|cell| cell.steps_to(here) <= 1);
    let lines = |range| Direction::ALL.into_iter().filter(move |&side| is_in_line(side, range));
    let is_a_blow = |&side: &Direction| is_in_line(side, 1) || is_marked;
    let mut all: Vec<Candidate> = Direction::ALL
        .into_iter()
        .filter(is_a_blow)
        .map(|side| Candidate { action: Action::Move(side), cost: 0 })
        .collect();
    all.extend(is_marked.then_some(Candidate { action: Action::Wait, cost: 0 }));
    if let (Some(Delivery::InLine { range }), 0) = (outlook.talents().kit.delivery(), outlook.talents().cooldown) {
        all.extend(lines(range).map(|side| Candidate { action: Action::Feat(side), cost: MOVE }));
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
            Some(Delivery::OnTheSpot) => all.push(Candidate { action: Action::Use { slot, aim: None }, cost }),
            Some(Delivery::InLine { range }) => {
                all.extend(lines(range).map(|side| Candidate { action: Action::Use { slot, aim: Some(side) }, cost }))
            }
            Some(Delivery::Thrown) => all.extend(
                hunters
                    .iter()
                    .take(MOST_TARGETS)
                    .map(|foe| Candidate { action: Action::Throw { slot, at: foe.cell }, cost }),
            ),
            None => {}
        }
    }
    all
}

/// How well things stand: Dot's Health, less what her statuses and the ground will cost, and each creature's worth.
/// Health up to `LOW_HEALTH` counts twice.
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

/// What a creature is worth to Dot. A monster counts against her: for the Health that it has left, for being there at
/// all, and for the blows that it is free to strike in the next four turns.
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
