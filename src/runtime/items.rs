//! What items do. One that would do nothing says so, and costs neither a use nor a turn.
//!
//! Whatever moves Dot takes her only where she could have walked, so no item undoes the proof.

use bevy::prelude::*;

use super::attacks::Intent;
use super::creatures::{Creature, Friend, Mood, change_mind};
use super::fights::{Harm, Poisoned, Sheet};
use super::floor::{Floor, Play};
use super::hazards::Blunted;
use super::inventory::Inventory;
use super::sight::{Sight, in_sight};
use super::walking::actor_at;
use super::{Turn, creatures, describing, fights, hazards, inventory, stepping, walking};
use crate::catalog::{Class, Power, Trait};
use crate::events::{Action, Cue, Happening, Tone};
use crate::grid::{Cell, Direction};

/// How far aimed items reach, in cells.
const RANGE: u32 = 8;
const COLLISION: u32 = 2;

/// Why nothing happened.
type Fumble = &'static str;

pub(super) fn use_item(world: &mut World) {
    let Action::Use { slot, aim } = world.resource::<Turn>().action else { return };
    let Some(item) = world.get::<Inventory>(world.dot()).and_then(|inventory| inventory.0.get(slot)).cloned() else {
        return;
    };
    let outcome = match (&item.kind.does, aim) {
        (Some(power), _) if power.is_carried() => Err("It works by being carried."),
        (Some(power), Some(direction)) if power.is_aimed() => use_aimed(world, power, direction, &item.kind.title),
        (Some(power), None) if power.is_aimed() => Err("It needs a direction."),
        (Some(power), _) => use_here(world, power, item.doses[0]),
        (None, _) => Err("Dot can think of no use for it."),
    };
    match outcome {
        Ok(()) => {
            world.write_message(Cue::Item);
            inventory::take_dose(world, slot);
            world.resource_mut::<Turn>().is_spent = true;
        }
        Err(fumble) => world.say(Tone::Plain, format!("{}: {fumble}", item.kind.title)),
    }
}

fn use_here(world: &mut World, power: &Power, points: u32) -> Result<(), Fumble> {
    let (dot, here) = (world.dot(), world.dot_cell());
    let mut raise = |stat: fn(&mut Sheet) -> &mut u32, name: &str| {
        let Some(mut sheet) = world.get_mut::<Sheet>(dot) else { return String::new() };
        let now = stat(&mut sheet).saturating_add(points);
        *stat(&mut sheet) = now;
        sheet.full_health = sheet.full_health.max(sheet.health);
        world.show(here, Happening::Healed { at: here, points });
        format!("Dot's {name} rises by {points}, to {now}.")
    };
    let news = match *power {
        Power::Heal => raise(|sheet| &mut sheet.health, "Health"),
        Power::Strengthen => raise(|sheet| &mut sheet.strength, "Strength"),
        Power::Quicken => raise(|sheet| &mut sheet.speed, "Speed"),
        Power::Cure => world
            .entity_mut(dot)
            .take::<Poisoned>()
            .map(|_| "The poison is gone.".to_owned())
            .ok_or("Dot is not poisoned.")?,
        Power::Release(ref name) => {
            let cell = walking::free_cell_beside(world, here).ok_or("There is no free cell beside Dot.")?;
            let friend = creatures::spawn(
                world,
                world.resource::<Floor>().catalog.kind_or_unknown(name, Class::Friend),
                cell,
                false,
            );
            world.entity_mut(friend).insert(Friend);
            format!("Dot lets out {}.", describing::the(world, friend))
        }
        Power::Blunt { radius } => {
            let is_sharp = |thing| {
                hazards::sharpness(world, thing).is_some()
                    || (fights::blade_of(world, thing).is_some() && !world.has::<Blunted>(thing))
            };
            let sharp = around(world, radius.into(), is_sharp).ok_or("Nothing sharp is near.")?;
            sharp.into_iter().for_each(|thing| _ = world.entity_mut(thing).insert(Blunted));
            "A great dullness settles on every edge nearby.".to_owned()
        }
        Power::Lull { turns } => {
            let can_sleep = |foe| {
                is_foe(world, foe)
                    && !creatures::is_hiding(world, foe)
                    && !creatures::has_trait(world, foe, &Trait::Inert)
            };
            for foe in around(world, u32::from(u8::MAX), can_sleep).ok_or("No monster is in sight.")? {
                world.entity_mut(foe).remove::<Intent>();
                change_mind(world, foe, |mind| (mind.mood, mind.patience) = (Mood::Asleep, turns.into()));
            }
            "Heads droop all around.".to_owned()
        }
        Power::Chart => {
            let dungeon = world.resource::<Floor>().dungeon.clone();
            let mut sight = world.resource_mut::<Sight>();
            dungeon
                .layout
                .floor()
                .flat_map(|cell| cell.ring().into_iter().chain([cell]))
                .for_each(|cell| sight.remember(cell));
            "Dot learns the whole floor.".to_owned()
        }
        _ => return Err("Dot can think of no use for it."),
    };
    world.say(Tone::Good, news);
    Ok(())
}

fn is_foe(world: &World, entity: Entity) -> bool {
    world.has::<Creature>(entity) && !world.has::<Friend>(entity)
}

/// Those in sight within a radius; none if there aren't any.
fn around(world: &World, radius: u32, is_wanted: impl Fn(Entity) -> bool) -> Option<Vec<Entity>> {
    let here = world.dot_cell();
    let is_near = |cell: Cell| cell.distance_squared(here) <= radius * radius + radius && in_sight(world, here, cell);
    Some(
        world
            .roster()
            .iter()
            .copied()
            .filter(|&thing| is_wanted(thing) && is_near(world.cell_of(thing)))
            .collect::<Vec<_>>(),
    )
    .filter(|found| !found.is_empty())
}

fn use_aimed(world: &mut World, power: &Power, direction: Direction, title: &str) -> Result<(), Fumble> {
    let here = world.dot_cell();
    if let Power::Leap { cells } = *power {
        let landing = walking::line(world, here, direction, cells.into())
            .into_iter()
            .rfind(|&cell| walking::is_free(world, cell));
        stepping::move_dot(world, landing.ok_or("There is nowhere to land that way.")?);
        world.say(Tone::Plain, "Dot leaps.");
        return Ok(());
    }
    let line = walking::line(world, here, direction, RANGE);
    let target = line
        .iter()
        .find_map(|&cell| actor_at(world, cell).filter(|&actor| is_foe(world, actor)))
        .ok_or("No monster is in line.")?;
    let (there, name) = (world.cell_of(target), describing::the(world, target));
    if *power == Power::Swap && !walking::may_be_at(world, target, here) {
        return Err("That one won't leave its place.");
    }
    world.show(here, Happening::Flew { from: here, to: there });
    creatures::provoke(world, target);
    match *power {
        Power::Shove { cells } => shove(world, target, direction, cells),
        Power::Envenom { turns } => {
            fights::poison(world, target, turns.into());
            world.say(Tone::Good, format!("{name} is poisoned."));
        }
        Power::Swap => {
            world.say(Tone::Good, format!("Dot changes places with {name}."));
            change_mind(world, target, |mind| mind.stunned = mind.stunned.max(1));
            stepping::move_dot(world, there);
            walking::relocate(world, target, here);
        }
        Power::Blast { damage } => {
            let cells: Vec<Cell> =
                there.ring().into_iter().filter(|&cell| in_sight(world, there, cell)).chain([there]).collect();
            world.say(Tone::Good, "Bang!");
            world.show(here, Happening::Burst { cells: cells.clone() });
            for victim in cells.iter().filter_map(|&cell| actor_at(world, cell)).collect::<Vec<_>>() {
                creatures::provoke(world, victim);
                fights::hurt(world, victim, damage.into(), Harm::Other(title));
            }
        }
        _ => {}
    }
    Ok(())
}

/// It stops early on spikes, which is the point; or against something solid, which hurts.
fn shove(world: &mut World, target: Entity, direction: Direction, cells: u8) {
    let mut path = walking::line(world, world.cell_of(target), direction, cells.into());
    path.truncate(
        path.iter()
            .take_while(|&&cell| walking::is_free(world, cell) && walking::may_be_at(world, target, cell))
            .count(),
    );
    let spikes = path.iter().position(|&cell| hazards::has_spikes(world, cell));
    let collides = spikes.is_none() && path.len() < usize::from(cells);
    let name = describing::the(world, target);
    world.say(
        Tone::Good,
        if collides { format!("{name} is slammed to a stop!") } else { format!("{name} is shoved away.") },
    );
    change_mind(world, target, |mind| {
        mind.stunned = mind.stunned.max(if collides || spikes.is_some() { 2 } else { 1 })
    });
    let end = spikes.map(|index| path[index]).or(path.last().copied()).unwrap_or(world.cell_of(target));
    walking::relocate(world, target, end);
    if collides {
        fights::hurt(world, target, COLLISION, Harm::Other("a collision"));
    }
}
