//! How monsters attack. A heavy attack marks its cells a turn ahead, and then can't miss whoever is on them.

use bevy::prelude::*;

use super::creatures::{Creature, Mind, Mood, change_mind};
use super::fights::Sheet;
use super::floor::{Floor, Play};
use super::inventory::Inventory;
use super::locks::HoldsKey;
use super::sight::in_sight;
use super::walking::{actor_at, within_reach};
use super::{creatures, describing, fights, inventory, walking};
use crate::catalog::{Class, Kind, Trait};
use crate::events::{Cue, Happening, Tone};
use crate::grid::{Cell, Direction};

/// Turns that a charger stays stunned after running into something solid.
const CRASH: u32 = 3;
const CHARGE_DAMAGE: u32 = 2;

/// What a monster will do next turn.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub(crate) struct Intent {
    pub threat: Threat,
    /// Of a line, nearest first.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threat {
    Shot,
    /// `crashes` if the line ends at something solid.
    Charge {
        crashes: bool,
    },
    Smash,
}

/// Tells whether it found something to do.
pub(super) fn attack(world: &mut World, monster: Entity, kind: &Kind, quarry: Entity) -> bool {
    let (here, there) = (world.cell_of(monster), world.cell_of(quarry));
    if !in_sight(world, here, there) {
        return false;
    }
    let is_ready = world.get::<Mind>(monster).is_some_and(|mind| mind.cooldown == 0);
    let is_beside = within_reach(world, here, there);
    for part in &kind.traits {
        let intent = match *part {
            Trait::Summons { ref kind, every, most } if is_ready && summon(world, monster, kind, most) => {
                change_mind(world, monster, |mind| mind.cooldown = u32::from(every).max(2));
                return true;
            }
            Trait::Shoots { range } if !is_beside => {
                line_through(world, here, there, range).map(|cells| Intent { threat: Threat::Shot, cells })
            }
            Trait::Charges { range } if is_ready => line_through(world, here, there, range).and_then(|mut cells| {
                cells.truncate(cells.iter().take_while(|&&cell| walking::may_be_at(world, monster, cell)).count());
                cells
                    .contains(&there)
                    .then(|| Intent { threat: Threat::Charge { crashes: cells.len() < usize::from(range) }, cells })
            }),
            Trait::Smashes if is_beside => Some(Intent {
                threat: Threat::Smash,
                cells: here.ring().into_iter().filter(|&cell| in_sight(world, here, cell)).collect(),
            }),
            _ => None,
        };
        if let Some(intent) = intent {
            let warning = match intent.threat {
                Threat::Shot => "takes aim",
                Threat::Charge { .. } => "lowers its head to charge",
                Threat::Smash => "winds up a great blow",
            };
            world.report(here, Tone::Bad, format!("{} {warning}!", describing::the(world, monster)));
            world.write_message(Cue::Warning);
            world.entity_mut(monster).insert(intent);
            return true;
        }
    }
    if is_beside {
        melee(world, monster, kind, quarry);
    }
    is_beside
}

/// The straight line from `from` that has `target` as the first one standing on it.
fn line_through(world: &World, from: Cell, target: Cell, range: u8) -> Option<Vec<Cell>> {
    let direction =
        Direction::ALL.into_iter().find(|&direction| from.step(direction).steps_to(target) < from.steps_to(target))?;
    let cells = walking::line(world, from, direction, range.into());
    (cells.iter().find(|&&cell| actor_at(world, cell).is_some()) == Some(&target)).then_some(cells)
}

pub(super) fn melee(world: &mut World, monster: Entity, kind: &Kind, victim: Entity) {
    let there = world.cell_of(victim);
    if fights::strike(world, monster, victim) && world.has::<Sheet>(victim) {
        for part in &kind.traits {
            match *part {
                Trait::Venom { turns } => fights::poison(world, victim, turns.into()),
                Trait::Steals if victim == world.dot() => steal(world, monster),
                _ => {}
            }
        }
    }
    if kind.has(&Trait::StepsBack) {
        walking::step_away(world, monster, there);
    }
}

fn steal(world: &mut World, thief: Entity) {
    let slots = world.get::<Inventory>(world.dot()).map_or(0, |inventory| inventory.0.len() as u32);
    if slots == 0 || world.has::<super::Item>(thief) {
        return;
    }
    let slot = world.roll(0..=slots - 1) as usize;
    let Some(haul) = inventory::take_dose(world, slot) else { return };
    world.say(Tone::Bad, format!("{} snatches: {}!", describing::the(world, thief), haul.label()));
    world.entity_mut(thief).insert(haul);
    if !world.has::<HoldsKey>(thief) {
        change_mind(world, thief, |mind| mind.mood = Mood::Fleeing);
    }
}

fn summon(world: &mut World, summoner: Entity, name: &str, most: u8) -> bool {
    let (here, kind) =
        (world.cell_of(summoner), world.resource::<Floor>().catalog.kind_or_unknown(name, Class::Monster));
    let is_one_of_them = |&(other, creature): &(Entity, &Creature)| {
        creature.kind.name == kind.name && world.cell_of(other).steps_to(here) <= walking::REACH as u32
    };
    let has_enough = world.each::<Creature>().filter(is_one_of_them).count() >= usize::from(most);
    let Some(cell) = walking::free_cell_beside(world, here).filter(|_| !has_enough) else { return false };
    world.report(here, Tone::Bad, format!("{} calls up a {}!", describing::the(world, summoner), kind.title));
    let minion = creatures::spawn(world, kind, cell, false);
    creatures::start_hunting(world, minion);
    true
}

pub(super) fn unleash(world: &mut World, monster: Entity, intent: &Intent) {
    world.entity_mut(monster).remove::<Intent>();
    let here = world.cell_of(monster);
    let first_in_line =
        intent.cells.iter().enumerate().find_map(|(index, &cell)| Some((index, actor_at(world, cell)?)));
    let strike = |world: &mut World, victim, verb, extra| {
        if world.has::<Sheet>(victim) {
            fights::land_blow(world, monster, victim, verb, extra);
        }
    };
    match intent.threat {
        Threat::Smash => {
            world.show(here, Happening::Burst { cells: intent.cells.clone() });
            for victim in intent.cells.iter().filter_map(|&cell| actor_at(world, cell)).collect::<Vec<_>>() {
                strike(world, victim, "smashes", 0);
            }
        }
        Threat::Shot => {
            let to =
                first_in_line.map(|(index, _)| intent.cells[index]).or(intent.cells.last().copied()).unwrap_or(here);
            world.show(here, Happening::Flew { from: here, to });
            if let Some((_, victim)) = first_in_line {
                strike(world, victim, "shoots", 0);
            }
        }
        Threat::Charge { crashes } => {
            change_mind(world, monster, |mind| mind.cooldown = 2);
            let run = &intent.cells[..first_in_line.map_or(intent.cells.len(), |(index, _)| index)];
            match first_in_line {
                Some((_, victim)) => strike(world, victim, "rams", CHARGE_DAMAGE),
                None if crashes => {
                    change_mind(world, monster, |mind| mind.stunned = CRASH);
                    world.report(
                        here,
                        Tone::Good,
                        format!("{} crashes, and is stunned!", describing::the(world, monster)),
                    );
                }
                None => {}
            }
            // What it rammed may have split into its way.
            if let Some(&end) = run.iter().take_while(|&&cell| walking::is_free(world, cell)).last() {
                walking::relocate(world, monster, end);
            }
        }
    }
}
