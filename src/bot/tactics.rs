//! The bot's habits in danger: dodge, retreat, or fight.

use super::exploring::{MOST_IDLE, Memory, PATIENCE, route};
use super::items::{LOW_HEALTH, use_at_leisure};
use crate::catalog::{Status, Trait};
use crate::dungeon::Passing;
use crate::events::Action;
use crate::grid::{Cell, Direction};
use crate::runtime::{Caution, Identity, Outlook, Sighting};

/// In steps: how far it goes after a monster, and how far it runs for the Way Down.
const LONGEST_CHASE: usize = 8;
const LONGEST_RETREAT: usize = 20;

pub(super) fn react(outlook: &Outlook, sightings: &[Sighting], memory: &mut Memory) -> Option<Action> {
    let here = outlook.here();
    let hunters: Vec<&Sighting> = sightings.iter().filter(|sighting| sighting.is_hunting()).collect();
    let is_low = outlook.sheet().health <= LOW_HEALTH;
    if memory.idle > MOST_IDLE {
        return break_a_stalemate(outlook, &hunters, memory.idle);
    }
    if let Some(step) = dodge(outlook, sightings) {
        return Some(step);
    }
    if hunters.is_empty()
        && let Some(action) = use_at_leisure(outlook)
    {
        return Some(action);
    }
    if is_low
        && !hunters.is_empty()
        && let Some(step) = retreat(outlook, sightings)
    {
        return Some(step);
    }
    if let Some(next) = chase(outlook, &shields(sightings, &hunters)) {
        return Some(memory.step(outlook, sightings, next));
    }
    let beside = hunters.iter().filter(|hunter| outlook.can_strike(hunter.cell));
    if let Some(direction) = beside
        .min_by_key(|hunter| hunter.bearing.and_then(|bearing| Some(bearing.sheet?.health)))
        .and_then(|weakest| here.direction_to(weakest.cell))
    {
        memory.waited = 0;
        return Some(Action::Move(direction));
    }
    // Whoever closes the last step is struck first, so it lets the monster do that.
    let is_coming = |hunter: &&Sighting| {
        hunter.cell.steps_to(here) == 2
            && hunter.bearing.is_some_and(|bearing| !bearing.statuses.has(Status::Stunned))
            && hunter.kind().is_some_and(|kind| !kind.traits.iter().any(|part| matches!(part, Trait::KeepsAway { .. })))
    };
    if hunters.iter().any(is_coming)
        && memory.waited < PATIENCE
        && !outlook.spikes_threaten(here)
        && !has_a_long_reach(outlook)
    {
        memory.waited += 1;
        return Some(Action::Wait);
    }
    let next = chase(outlook, &hunters.iter().map(|hunter| hunter.cell).collect::<Vec<_>>())?;
    Some(memory.step(outlook, sightings, next))
}

/// A guardian can mirror the bot's steps for ever, round a pillar or behind its own friends, and armour can hold a
/// doorway. So an idle bot goes through a cycle of 16 actions: it waits, cuts across, draws armour out, and pushes on.
fn break_a_stalemate(outlook: &Outlook, hunters: &[&Sighting], idle: u32) -> Option<Action> {
    match idle % 16 {
        0..3 if !outlook.spikes_threaten(outlook.here()) => Some(Action::Wait),
        3..6 => cut_across(outlook, hunters),
        beat @ 6..11 => draw_out(outlook, hunters, beat == 10),
        _ => None,
    }
}

fn has_a_long_reach(outlook: &Outlook) -> bool {
    outlook.talents().gifts.iter().flat_map(|gift| &gift.traits).any(|part| matches!(part, Trait::Reaches { .. }))
}

/// A step toward a guardian that is close. Of two that are as good, it takes the one that a route would not.
fn cut_across(outlook: &Outlook, hunters: &[&Sighting]) -> Option<Action> {
    let here = outlook.here();
    let guardian = hunters.iter().find(|hunter| hunter.is_guardian() && hunter.cell.steps_to(here) <= 3)?.cell;
    let closes_in = |&side: &Direction| {
        let next = here.step(side);
        outlook.border(here, side) == Some(Passing::Clear)
            && outlook.border(next, side.opposite()) == Some(Passing::Clear)
            && outlook.is_passable(next, Caution { hazards: true, ..Caution::NONE })
            && next.steps_to(guardian) < here.steps_to(guardian)
    };
    Direction::ALL.into_iter().rfind(closes_in).map(Action::Move)
}

/// Armour that is being mended holds a doorway against blows for ever. So it backs off, and then uses its move.
fn draw_out(outlook: &Outlook, hunters: &[&Sighting], uses_her_move: bool) -> Option<Action> {
    let here = outlook.here();
    let is_armoured = |foe: &&&Sighting| foe.kind().is_some_and(|kind| kind.has(&Trait::Armoured) && !kind.is_a_boss());
    let foe = hunters.iter().filter(is_armoured).find(|foe| foe.cell.steps_to(here) <= 2)?.cell;
    if uses_her_move {
        return here.direction_to(foe).map(Action::Feat);
    }
    let leads_away = |&side: &Direction| {
        let caution = Caution { hazards: true, monsters: true, ..Caution::NONE };
        outlook.is_open(side)
            && outlook.is_passable(here.step(side), caution)
            && here.step(side).steps_to(foe) > here.steps_to(foe)
    };
    Direction::ALL.into_iter().find(leads_away).map(Action::Move)
}

/// All that the naive bot does about danger.
pub(super) fn rush(outlook: &Outlook, sightings: &[Sighting], memory: &mut Memory) -> Option<Action> {
    let hunters: Vec<Cell> =
        sightings.iter().filter(|sighting| sighting.is_hunting()).map(|hunter| hunter.cell).collect();
    if memory.idle > MOST_IDLE {
        return None;
    }
    let next = chase(outlook, &hunters)?;
    outlook.here().direction_to(next).map(Action::Move)
}

/// The next cell toward the nearest of them, if it is near.
fn chase(outlook: &Outlook, quarry: &[Cell]) -> Option<Cell> {
    if quarry.is_empty() {
        return None;
    }
    let route = outlook.route(Caution { one_way_passages: true, ..Caution::NONE }, |cell| quarry.contains(&cell))?;
    (route.len() <= LONGEST_CHASE).then_some(route[0])
}

/// What shields a hunter, as its card tells, and so must go first.
fn shields(sightings: &[Sighting], hunters: &[&Sighting]) -> Vec<Cell> {
    let names: Vec<&str> = hunters.iter().filter_map(|hunter| hunter.kind()).flat_map(|kind| kind.shields()).collect();
    let is_a_shield = |other: &&Sighting| {
        other.kind().is_some_and(|kind| names.iter().any(|name| kind.name.eq_ignore_ascii_case(name)))
    };
    sightings.iter().filter(is_a_shield).map(|shield| shield.cell).collect()
}

/// Steps off a marked cell, out of flames, or off spikes that are about to rise.
fn dodge(outlook: &Outlook, sightings: &[Sighting]) -> Option<Action> {
    let is_dangerous = |cell| {
        outlook.spikes_threaten(cell)
            || outlook.danger_at(cell).is_some_and(|terrain| terrain.spreads)
            || outlook.is_marked(cell)
    };
    let here = Some(outlook.here()).filter(|&here| is_dangerous(here))?;
    let is_safe =
        |cell: Cell| !is_dangerous(cell) && outlook.is_passable(cell, Caution { monsters: true, ..Caution::NONE });
    let nearest_foe =
        |cell: Cell| sightings.iter().filter(|sighting| sighting.is_hunting()).map(|foe| foe.cell.steps_to(cell)).min();
    let ways =
        Direction::ALL.into_iter().filter(|&direction| outlook.is_open(direction) && is_safe(here.step(direction)));
    ways.min_by_key(|&direction| nearest_foe(here.step(direction))).map(Action::Move)
}

/// Makes for the Way Down, if that is near and no monster is in the way.
fn retreat(outlook: &Outlook, sightings: &[Sighting]) -> Option<Action> {
    let way_down = sightings.iter().find(|sighting| sighting.identity == Identity::WayDown)?.cell;
    let route = route(outlook, false, |cell| cell == way_down).filter(|route| route.len() <= LONGEST_RETREAT)?;
    let is_clear = !sightings.iter().any(|sighting| sighting.foe().is_some() && route.contains(&sighting.cell));
    if is_clear { outlook.here().direction_to(route[0]).map(Action::Move) } else { None }
}
