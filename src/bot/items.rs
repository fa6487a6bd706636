//! What the bot thinks of each effect, and when it uses one.

use crate::catalog::{Effect, Stat, Status, Usage};
use crate::events::Action;
use crate::grid::Direction;
use crate::runtime::{Outlook, Sighting};

/// Below this much Health it drinks, spends what it has, and runs.
pub(super) const LOW_HEALTH: u32 = 10;
/// A monster with this much Health is worth an item at any time.
const TOUGH: u32 = 12;

/// How much it wants such an item as a reward.
pub(super) fn liking(usage: &Usage) -> u8 {
    match usage.effect {
        Effect::Raise(Stat::Strength) => 5,
        Effect::Raise(Stat::Health) => 4,
        Effect::Inflict(Status::Poisoned) | Effect::Damage => 3,
        Effect::Raise(Stat::Speed) | Effect::Shove => 2,
        Effect::Lower(_)
        | Effect::Inflict(_)
        | Effect::Cure(_)
        | Effect::Sleep
        | Effect::Swap
        | Effect::Leap
        | Effect::Release(_)
        | Effect::Chart
        | Effect::Steal => 1,
    }
}

pub(super) fn health_of(sighting: &Sighting) -> u32 {
    sighting.foe().and_then(|foe| foe.sheet).map_or(0, |sheet| sheet.health)
}

pub(super) fn has_status(sighting: &Sighting, status: Status) -> bool {
    sighting.foe().is_some_and(|foe| foe.statuses.has(status))
}

pub(super) fn use_an_item(outlook: &Outlook, sightings: &[Sighting], hunters: &[&Sighting]) -> Option<Action> {
    let (here, is_low) = (outlook.here(), outlook.sheet().health <= LOW_HEALTH);
    let is_cornered = is_low && hunters.iter().any(|hunter| hunter.cell.steps_to(here) <= 2);
    let foe_at = |cell| sightings.iter().find(|sighting| sighting.cell == cell && sighting.foe().is_some());
    let has_room =
        || Direction::ALL.into_iter().any(|side| outlook.is_open(side) && outlook.is_vacant(here.step(side)));

    outlook.items().iter().enumerate().find_map(|(slot, item)| {
        let usage = item.kind.does.as_ref()?.usage()?;
        let when = |is_wanted: bool| is_wanted.then_some(Action::Use { slot, aim: None });
        let toward = |is_good: &dyn Fn(Direction) -> bool| {
            Direction::ALL.into_iter().find(|&side| is_good(side)).map(|side| Action::Use { slot, aim: Some(side) })
        };
        let at = |is_worth_it: &dyn Fn(&Sighting) -> bool| {
            let is_target =
                |foe: &Sighting| foe.is_hunting() && (is_low || health_of(foe) >= TOUGH) && is_worth_it(foe);
            toward(&|side| outlook.flight(side, 6).into_iter().find_map(foe_at).is_some_and(is_target))
        };
        match usage.effect {
            Effect::Raise(Stat::Health) => when(is_low || hunters.is_empty()),
            Effect::Raise(Stat::Strength | Stat::Speed) | Effect::Chart => when(hunters.is_empty()),
            Effect::Cure(status) => when(outlook.statuses().turns(status) >= if is_low { 1 } else { 3 }),
            Effect::Sleep => when(is_cornered || hunters.len() >= 4),
            Effect::Release(_) => when(is_cornered && has_room()),
            Effect::Inflict(Status::Poisoned) => at(&|foe| !has_status(foe, Status::Poisoned)),
            Effect::Damage => at(&|foe| foe.cell.steps_to(here) > 1),
            Effect::Shove => at(&|foe| foe.cell.steps_to(here) == 1 && !has_status(foe, Status::Stunned)),
            Effect::Leap if is_cornered => toward(&|side| {
                let landing = outlook.landings(side, usage.points.unwrap_or(item.doses[0])).pop();
                landing.is_some_and(|cell| {
                    outlook.is_vacant(cell) && hunters.iter().all(|hunter| hunter.cell.steps_to(cell) > 3)
                })
            }),
            Effect::Leap | Effect::Lower(_) | Effect::Inflict(_) | Effect::Swap | Effect::Steal => None,
        }
    })
}
