//! What the bot does about danger: dodge, use an item, retreat, or fight.

use super::errands::{Memory, NO_CAUTION, PATIENCE, route};
use crate::catalog::{Power, Trait};
use crate::dungeon::Look;
use crate::events::Action;
use crate::grid::{Cell, Direction};
use crate::runtime::{Caution, Outlook, Sighting};

/// Below this much Health it drinks, spends what it has, and runs.
const LOW_HEALTH: u32 = 10;
/// A monster with this much Health is worth an item at any time.
const TOUGH: u32 = 12;
/// After this many actions with nothing gained, it stops fencing and pushes on, through whatever is in the way.
const MOST_IDLE: u32 = 120;
const LONGEST_CHASE: usize = 8;

pub(super) fn react(outlook: &Outlook, sightings: &[Sighting], memory: &mut Memory) -> Option<Action> {
    let here = outlook.here();
    let hunters: Vec<&Sighting> = sightings.iter().filter(|sighting| sighting.is_hunting()).collect();
    let is_low = outlook.sheet().health <= LOW_HEALTH;
    if memory.idle > MOST_IDLE {
        // A guardian can mirror it round a pillar for ever, unless it breaks step now and then.
        let pause = (memory.idle % 16 < 3 && !outlook.spikes_threaten(here)).then_some(Action::Wait);
        return use_an_item(outlook, sightings, &hunters, is_low).or(pause);
    }
    if let Some(step) = dodge(outlook, sightings) {
        return Some(step);
    }
    if let Some(action) = use_an_item(outlook, sightings, &hunters, is_low)
        .or_else(|| retreat(outlook, sightings).filter(|_| is_low && !hunters.is_empty()))
    {
        return Some(action);
    }
    if let Some(next) = chase(outlook, &shields(outlook, sightings, &hunters)) {
        return Some(memory.step(outlook, sightings, next));
    }
    let beside = hunters.iter().filter_map(|hunter| {
        Some((hunter, here.direction_to(hunter.cell).filter(|&direction| outlook.is_open(direction))?))
    });
    if let Some((_, direction)) = beside.min_by_key(|(hunter, _)| health_of(hunter)) {
        memory.waited = 0;
        return Some(Action::Move(direction));
    }
    // Whoever closes the last step is struck first, so it lets the monster do that.
    let is_coming =
        |hunter: &&Sighting| hunter.cell.steps_to(here) == 2 && hunter.foe().is_some_and(|foe| !foe.is_stunned);
    if hunters.iter().any(is_coming) && memory.waited < PATIENCE && !outlook.spikes_threaten(here) {
        memory.waited += 1;
        return Some(Action::Wait);
    }
    let next = chase(outlook, &hunters.iter().map(|hunter| hunter.cell).collect::<Vec<_>>())?;
    Some(memory.step(outlook, sightings, next))
}

/// All that the naive bot does about danger.
pub(super) fn rush(outlook: &Outlook, sightings: &[Sighting], memory: &mut Memory) -> Option<Action> {
    let hunters: Vec<Cell> =
        sightings.iter().filter(|sighting| sighting.is_hunting()).map(|hunter| hunter.cell).collect();
    let next = chase(outlook, &hunters).filter(|_| memory.idle <= MOST_IDLE)?;
    outlook.here().direction_to(next).map(Action::Move)
}

/// The next cell toward the nearest of them, if it is near.
fn chase(outlook: &Outlook, quarry: &[Cell]) -> Option<Cell> {
    let caution = Caution { one_way_passages: true, ..NO_CAUTION };
    let route = (!quarry.is_empty()).then(|| outlook.route(caution, |cell| quarry.contains(&cell)))??;
    Some(route[0]).filter(|_| route.len() <= LONGEST_CHASE)
}

/// What shields a hunter, as its card tells, and so must go first.
fn shields(outlook: &Outlook, sightings: &[Sighting], hunters: &[&Sighting]) -> Vec<Cell> {
    let kind = |sighting: &Sighting| match &sighting.look {
        Look::Kind(name) | Look::Guardian(name) => outlook.catalog().kind(name),
        _ => None,
    };
    let names = hunters.iter().filter_map(|hunter| {
        kind(hunter)?.find(|part| if let Trait::ShieldedBy(name) = part { Some(name) } else { None })
    });
    let named =
        |name: &str, sighting: &Sighting| kind(sighting).is_some_and(|kind| kind.name.eq_ignore_ascii_case(name));
    names
        .flat_map(|name| sightings.iter().filter(move |sighting| named(name, sighting)))
        .map(|shield| shield.cell)
        .collect()
}

fn health_of(sighting: &Sighting) -> u32 {
    sighting.foe().and_then(|foe| foe.sheet).map_or(0, |sheet| sheet.health)
}

/// Steps off a marked cell, or off spikes that are about to rise.
fn dodge(outlook: &Outlook, sightings: &[Sighting]) -> Option<Action> {
    let is_dangerous = |cell| outlook.spikes_threaten(cell) || outlook.marked_cells().any(|marked| marked == cell);
    let here = Some(outlook.here()).filter(|&here| is_dangerous(here))?;
    let is_safe =
        |cell: Cell| !is_dangerous(cell) && outlook.is_passable(cell, Caution { monsters: true, ..NO_CAUTION });
    let nearest_foe =
        |cell: Cell| sightings.iter().filter(|sighting| sighting.is_hunting()).map(|foe| foe.cell.steps_to(cell)).min();
    let ways =
        Direction::ALL.into_iter().filter(|&direction| outlook.is_open(direction) && is_safe(here.step(direction)));
    ways.min_by_key(|&direction| nearest_foe(here.step(direction))).map(Action::Move)
}

/// Makes for the Way Down, if that is near and no monster is in the way.
fn retreat(outlook: &Outlook, sightings: &[Sighting]) -> Option<Action> {
    let way_down = sightings.iter().find(|sighting| sighting.look == Look::WayDown)?.cell;
    let route = route(outlook, false, |cell| cell == way_down).filter(|route| route.len() <= 20)?;
    let is_clear = !sightings.iter().any(|sighting| sighting.foe().is_some() && route.contains(&sighting.cell));
    outlook.here().direction_to(route[0]).filter(|_| is_clear).map(Action::Move)
}

fn use_an_item(outlook: &Outlook, sightings: &[Sighting], hunters: &[&Sighting], is_low: bool) -> Option<Action> {
    let here = outlook.here();
    let is_cornered = is_low && hunters.iter().any(|hunter| hunter.cell.steps_to(here) <= 2);
    let first_in_line = |direction| {
        outlook
            .line(direction, 6)
            .into_iter()
            .find_map(|cell| sightings.iter().find(|sighting| sighting.cell == cell && sighting.foe().is_some()))
    };
    let aim = |is_worth_it: &dyn Fn(&Sighting) -> bool| {
        let is_target = |foe: &Sighting| foe.is_hunting() && (is_low || health_of(foe) >= TOUGH) && is_worth_it(foe);
        Direction::ALL.into_iter().find(|&direction| first_in_line(direction).is_some_and(is_target))
    };
    let has_room = || {
        Direction::ALL
            .into_iter()
            .any(|direction| outlook.is_open(direction) && outlook.is_vacant(here.step(direction)))
    };
    outlook.items().iter().enumerate().find_map(|(slot, item)| {
        let plain = |is_wanted: bool| is_wanted.then_some(None);
        let aim = match item.kind.does.as_ref()? {
            Power::Heal => plain(is_low || hunters.is_empty()),
            Power::Strengthen | Power::Quicken | Power::Chart => plain(hunters.is_empty()),
            Power::Cure => plain(outlook.poison() >= 3 || (is_low && outlook.poison() > 0)),
            Power::Lull { .. } => plain(is_cornered || hunters.len() >= 4),
            Power::Release(_) => plain(is_cornered && has_room()),
            Power::Envenom { .. } => aim(&|foe| foe.foe().is_some_and(|foe| !foe.is_poisoned)).map(Some),
            Power::Blast { .. } => aim(&|foe| foe.cell.steps_to(here) > 1).map(Some),
            Power::Shove { .. } => {
                aim(&|foe| foe.cell.steps_to(here) == 1 && foe.foe().is_some_and(|foe| !foe.is_stunned)).map(Some)
            }
            Power::Leap { cells } => {
                let lands_clear = |&direction: &Direction| {
                    let landing =
                        outlook.line(direction, (*cells).into()).pop().filter(|&cell| outlook.is_vacant(cell));
                    landing.is_some_and(|cell| hunters.iter().all(|hunter| hunter.cell.steps_to(cell) > 3))
                };
                Direction::ALL.into_iter().filter(|_| is_cornered).find(lands_clear).map(Some)
            }
            _ => None,
        };
        Some(Action::Use { slot, aim: aim? })
    })
}
