//! Those on Dot's side: charmed cats, the cloud that leads her, and whoever has lost something.

use bevy::prelude::*;

use super::attacks::Intent;
use super::creatures::{Creature, Friend, Mind, Mood, change_mind};
use super::floor::{Floor, Play, WayDown};
use super::inventory::{Inventory, Item};
use super::locks::HoldsKey;
use super::sight::in_sight;
use super::stepping::refuse;
use super::walking::Trails;
use super::writing::Writing;
use super::{describing, fights, inventory, locks, walking};
use crate::catalog::{Class, Kind, Power, Trait};
use crate::dungeon::{Crossing, Door, LockSet};
use crate::events::Tone;
use crate::grid::{Cell, Direction, Grid, distances};

/// How far a follower lags, and a guide runs ahead.
const LEAD: u32 = 2;

/// A cat that carries a key stays a guardian, or the key could never be won.
pub(super) fn charm_cats(world: &mut World) {
    if !world
        .get::<Inventory>(world.dot())
        .is_some_and(|inventory| inventory.powers().any(|power| *power == Power::Charm))
    {
        return;
    }
    let is_charmed = |&(cat, creature): &(Entity, &Creature)| {
        creature.kind.has(&Trait::Feline)
            && !world.has::<Friend>(cat)
            && !world.has::<HoldsKey>(cat)
            && in_sight(world, world.cell_of(cat), world.dot_cell())
    };
    for cat in world.each::<Creature>().filter(is_charmed).map(|(cat, _)| cat).collect::<Vec<_>>() {
        world.entity_mut(cat).insert(Friend).remove::<Intent>();
        change_mind(world, cat, |mind| mind.mood = Mood::Wandering);
        world.say(Tone::Good, format!("{} takes Dot's side.", describing::the(world, cat)));
    }
}

/// One who seeks what Dot carries asks first, and takes it only if Dot comes again at once.
pub(super) fn greet(world: &mut World, friend: Entity) {
    let Some((kind, mind)) =
        world.get::<Creature>(friend).map(|creature| creature.kind.clone()).zip(world.get::<Mind>(friend).copied())
    else {
        return;
    };
    let Some(Trait::Seeks { item, reward, points }) =
        kind.traits.iter().find(|part| matches!(part, Trait::Seeks { .. }))
    else {
        return;
    };
    let (catalog, name) = (world.resource::<Floor>().catalog.clone(), describing::the(world, friend));
    let sought = &catalog.kind_or_unknown(item, Class::Loot).title;
    match world.get::<Inventory>(world.dot()).and_then(|inventory| inventory.slot_of(item)) {
        _ if world.has::<Item>(friend) => world.say(Tone::Plain, format!("{name} beams at Dot.")),
        None => world.say(Tone::Lore, format!("{name}: “I have lost my {sought}. I would make it worth your while.”")),
        Some(_) if mind.patience == 0 => {
            refuse(world, true);
            change_mind(world, friend, |mind| mind.patience = 2);
            world.say(
                Tone::Lore,
                format!("{name}: “My {sought}! Will you give it back?” Take that step again to do so."),
            );
        }
        Some(slot) => {
            refuse(world, true);
            if let Some(returned) = inventory::take_dose(world, slot) {
                world.entity_mut(friend).insert(returned);
            }
            world.say(Tone::Lore, format!("{name}: “Bless you, dear. Take this.”"));
            inventory::give(world, Item::new(catalog.kind_or_unknown(reward, Class::Loot), u32::from(*points)));
        }
    }
}

pub(super) fn take_turn(world: &mut World, friend: Entity, kind: &Kind, trails: &mut Trails) {
    change_mind(world, friend, |mind| mind.patience = mind.patience.saturating_sub(1));
    if kind.has(&Trait::Guides) {
        guide(world, friend);
    } else if kind.sheet.is_some_and(|sheet| sheet.strength > 0) {
        follow(world, friend, trails);
    }
}

/// Goes for any monster that hunts near Dot, and else keeps up with her.
fn follow(world: &mut World, friend: Entity, trails: &mut Trails) {
    let (here, dot) = (world.cell_of(friend), world.dot_cell());
    let hunters = world
        .each::<Mind>()
        .filter(|&(foe, mind)| mind.mood == Mood::Hunting && !world.has::<Friend>(foe))
        .map(|(foe, _)| foe);
    let near = hunters
        .filter(|&foe| world.cell_of(foe).steps_to(dot) <= 2 * LEAD && in_sight(world, here, world.cell_of(foe)));
    match near.min_by_key(|&foe| world.cell_of(foe).steps_to(here)) {
        Some(foe) if walking::within_reach(world, here, world.cell_of(foe)) => drop(fights::strike(world, friend, foe)),
        None if here.steps_to(dot) <= LEAD && in_sight(world, here, dot) => {}
        foe => {
            let options = walking::careful_steps(world, friend);
            trails.step_toward(world, friend, foe.map_or(dot, |foe| world.cell_of(foe)), options);
        }
    }
}

/// Keeps a little ahead of Dot on her way to the next thing she needs, and waits when she lags.
fn guide(world: &mut World, guide: Entity) {
    let Some(remaining) = next_need(world).map(|goal| remaining_to(world, goal, locks::yielding(world))) else {
        return;
    };
    let (mut here, dot) = (world.cell_of(guide), world.dot_cell());
    let wanted = remaining.at(dot).unwrap_or(0).saturating_sub(LEAD).max(1);
    // It is light enough to drift over Dot's head, and quick enough to catch up.
    for _ in 0..=LEAD {
        let Some(left) = remaining.at(here).filter(|&left| left > wanted) else { return };
        let onward = |&direction: &Direction| {
            walking::is_open(world, here, direction) && remaining.at(here.step(direction)) == Some(left - 1)
        };
        let Some(direction) = Direction::ALL.into_iter().find(onward) else { return };
        here = here.step(direction);
        if walking::is_free(world, here) {
            world.place(guide, here);
        }
    }
}

/// Dot's steps from each cell to a goal, with those locks open.
fn remaining_to(world: &World, goal: Cell, open: LockSet) -> Grid<Option<u32>> {
    let (dungeon, obstacles) = (world.dungeon(), world.obstacles());
    distances(dungeon.map(), goal, |cell, back| {
        dungeon.crossing(cell.step(back), back.opposite()).yields(|lock| open.has(lock)) && !obstacles[cell.step(back)]
    })
}

/// The Way Down if Dot can get there. Else the nearest piece of the first lock on her way to it, clues first; or of any lock.
fn next_need(world: &World) -> Option<Cell> {
    let (dungeon, dot, open) = (world.dungeon(), world.dot_cell(), locks::yielding(world));
    let way_down = world.each::<WayDown>().next().map(|(entity, _)| world.cell_of(entity))?;
    let obstacles = world.obstacles();
    let steps = distances(dungeon.map(), dot, |cell, direction| {
        (cell == dot || !obstacles[cell]) && dungeon.crossing(cell, direction).yields(|lock| open.has(lock))
    });
    if steps[way_down].is_some() {
        return Some(way_down);
    }
    let beyond = remaining_to(world, way_down, LockSet::ALL);
    let doors = dungeon.passages.iter().flat_map(|door| [(door.from, door.to), (door.to, door.from)]);
    let in_the_way = doors.filter_map(|(near, far)| match dungeon.crossing(near, near.direction_to(far)?) {
        Crossing::Shut(Door::Locked(lock)) if steps[far].is_none() => Some((steps[near]? + beyond[far]?, lock)),
        _ => None,
    });
    let first_lock = in_the_way.min().map(|(_, lock)| lock);
    let needs = dungeon.locks().filter(|&lock| !open.has(lock)).flat_map(|lock| {
        let clues = world
            .each::<Writing>()
            .filter(move |(_, writing)| writing.lock == Some(lock) && !writing.is_read)
            .map(|(clue, _)| (clue, false));
        let pieces = locks::next_pieces(world, lock).into_iter().map(|piece| (piece, true));
        clues.chain(pieces).map(move |(need, is_later)| (Some(lock) != first_lock, is_later, world.cell_of(need)))
    });
    needs
        .filter_map(|(is_aside, is_later, cell)| Some((is_aside, is_later, steps[cell]?, cell)))
        .min()
        .map(|(.., cell)| cell)
}
