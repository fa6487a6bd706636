//! The floor as Dot knows it. Travel, the bot and the view go by this, and so can't cheat.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;

use super::attacks::Intent;
use super::creatures::{Creature, Friend, Mind, Mood};
use super::decor::{Decor, Reward, Search};
use super::fights::{Poisoned, Sheet};
use super::floor::{Floor, Play};
use super::hazards::{Blunted, Hazard};
use super::inventory::{Inventory, Item};
use super::locks::{Button, HoldsKey, Lever};
use super::sight::{Knowledge, Sight};
use super::writing::Writing;
use super::{Clock, creatures, hazards, locks, walking};
use crate::catalog::{Catalog, Power};
use crate::dungeon::{Crossing, LockId, LockSet, Look, SpikesLook};
use crate::grid::{Cell, Direction, Grid, Region};

/// What the eye can tell of an entity. A hiding monster is its disguise.
pub(crate) fn look_of(world: &World, entity: Entity) -> Look {
    let thing = world.entity(entity);
    if let Some(Creature { kind }) = thing.get() {
        return match &kind.disguise {
            Some(disguise) if creatures::is_hiding(world, entity) => Look::Kind(disguise.clone()),
            _ if thing.contains::<HoldsKey>() => Look::Guardian(kind.name.clone()),
            _ => Look::Kind(kind.name.clone()),
        };
    }
    let key = thing.get::<HoldsKey>().map(|key| Look::Key(key.0));
    if let Some(Decor { kind, search, loot, .. }) = thing.get() {
        match search {
            Search::Untouched => Look::Kind(kind.name.clone()),
            Search::Opened => Look::Opened(
                kind.name.clone(),
                key.or(loot.as_ref().map(|item| Look::Kind(item.kind.name.clone()))).map(Box::new),
            ),
            Search::Done => Look::Searched(kind.name.clone()),
        }
    } else if let Some(Item { kind, .. }) = thing.get() {
        Look::Kind(kind.name.clone())
    } else if let Some(Reward { item, .. }) = thing.get() {
        Look::Reward(item.kind.name.clone())
    } else if let Some(Hazard { kind }) = thing.get() {
        let spikes = if thing.contains::<Blunted>() { Some(SpikesLook::Dull) } else { hazards::spikes_now(world) };
        spikes
            .filter(|_| matches!(kind.does, Some(Power::Spikes { .. })))
            .map_or(Look::Kind(kind.name.clone()), Look::Spikes)
    } else if let Some(&Button { lock, emblem, is_pressed, .. }) = thing.get() {
        Look::Button { lock, emblem, pressed: is_pressed }
    } else if let Some(&Lever { lock, emblem, setting, .. }) = thing.get() {
        Look::Lever { lock, emblem, setting }
    } else if let Some(writing) = thing.get::<Writing>() {
        if writing.lock.is_some() { Look::Clue } else { Look::Note }
    } else {
        key.unwrap_or(if entity == world.dot() { Look::Dot } else { Look::WayDown })
    }
}

/// What she has seen stays on the map, without its monsters. One in disguise stays as what it seemed.
pub(super) fn is_known(world: &World, entity: Entity) -> bool {
    let needed = if world.has::<Creature>(entity) && !creatures::is_hiding(world, entity) {
        Knowledge::InSight
    } else {
        Knowledge::Remembered
    };
    world.resource::<Sight>().of(world.cell_of(entity)) >= needed
}

/// One thing that Dot knows of, with all that pointing at it would tell.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub entity: Entity,
    pub cell: Cell,
    pub look: Look,
    /// Only for a creature that isn't hiding.
    pub bearing: Option<Bearing>,
    /// A note or clue that she has read, or a button whose turn matters.
    pub is_flagged: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Bearing {
    pub mood: Mood,
    pub is_friend: bool,
    pub is_stunned: bool,
    pub is_poisoned: bool,
    pub sheet: Option<Sheet>,
}

/// For the developer's view alone: everything on the floor, as what it really is.
pub(crate) fn all_unmasked(world: &World) -> impl Iterator<Item = Sighting> {
    world.roster().iter().map(|&entity| {
        match world.get::<Creature>(entity).filter(|_| creatures::is_hiding(world, entity)) {
            Some(Creature { kind }) => Sighting { look: Look::Kind(kind.name.clone()), ..Sighting::of(world, entity) },
            None => Sighting::of(world, entity),
        }
    })
}

impl Sighting {
    fn of(world: &World, entity: Entity) -> Self {
        let thing = world.entity(entity);
        let bearing = thing.get::<Mind>().filter(|mind| mind.mood != Mood::Hiding).map(|mind| Bearing {
            mood: mind.mood,
            is_friend: thing.contains::<Friend>(),
            is_stunned: mind.stunned > 0,
            is_poisoned: thing.contains::<Poisoned>(),
            sheet: thing.get::<Sheet>().copied(),
        });
        let is_flagged = thing.get::<Writing>().is_some_and(|writing| writing.is_read)
            || thing.get::<Button>().is_some_and(|button| button.turn.is_some());
        Self { entity, cell: world.cell_of(entity), look: look_of(world, entity), bearing, is_flagged }
    }

    pub fn foe(&self) -> Option<&Bearing> {
        self.bearing.as_ref().filter(|bearing| !bearing.is_friend)
    }

    pub fn is_hunting(&self) -> bool {
        self.foe().is_some_and(|foe| foe.mood == Mood::Hunting)
    }
}

/// What a route keeps off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Caution {
    /// Spikes, darkness, and decor that may hold a pain.
    pub hazards: bool,
    pub one_way_passages: bool,
    pub monsters: bool,
}

pub(crate) struct Outlook<'w> {
    world: &'w World,
    sight: &'w Sight,
    /// The locks for which she has all that they want.
    yielding: LockSet,
}

impl<'w> Outlook<'w> {
    pub fn of(world: &'w World) -> Self {
        Self { world, sight: world.resource(), yielding: locks::yielding(world) }
    }

    pub fn here(&self) -> Cell {
        self.world.dot_cell()
    }

    pub fn map(&self) -> Region {
        self.world.dungeon().map()
    }

    pub fn turn(&self) -> u64 {
        self.world.resource::<Clock>().0
    }

    pub fn catalog(&self) -> &'w Arc<Catalog> {
        &self.world.resource::<Floor>().catalog
    }

    pub fn knowledge(&self, cell: Cell) -> Knowledge {
        self.sight.of(cell)
    }

    pub fn in_sight(&self) -> &'w [Cell] {
        &self.sight.lit
    }

    /// Whether a cell in sight has neither an obstacle nor anybody on it.
    pub fn is_vacant(&self, cell: Cell) -> bool {
        self.knowledge(cell) == Knowledge::InSight && walking::is_free(self.world, cell)
    }

    pub fn sheet(&self) -> Sheet {
        *self.world.get::<Sheet>(self.world.dot()).expect("Dot has a sheet")
    }

    pub fn poison(&self) -> u32 {
        self.world.get::<Poisoned>(self.world.dot()).map_or(0, |poisoned| poisoned.0)
    }

    pub fn items(&self) -> &'w [Item] {
        self.world.get::<Inventory>(self.world.dot()).map_or(&[], |inventory| &inventory.0)
    }

    /// The clues that she has read for locks that still want something.
    pub fn clues(&self) -> impl Iterator<Item = (LockId, &'w str)> {
        let read = self.world.each::<Writing>().filter(|(_, writing)| writing.is_read);
        read.filter_map(|(_, writing)| {
            Some((writing.lock.filter(|&lock| !self.yielding.has(lock))?, writing.text.as_str()))
        })
    }

    /// The locks of the locked doors that she has seen.
    pub fn locks_met(&self) -> Vec<LockId> {
        let seen = self
            .world
            .dungeon()
            .passages
            .iter()
            .filter(|door| [door.from, door.to].iter().any(|&cell| self.knowledge(cell) > Knowledge::Unseen));
        let mut locks: Vec<LockId> = seen.filter_map(|door| door.lock()).collect();
        locks.sort_unstable();
        locks.dedup();
        locks
    }

    pub fn sightings(&self) -> impl Iterator<Item = Sighting> {
        let world = self.world;
        world
            .roster()
            .iter()
            .copied()
            .filter(move |&entity| is_known(world, entity))
            .map(move |entity| Sighting::of(world, entity))
    }

    /// The cells in sight that a heavy attack has marked.
    pub fn marked_cells(&self) -> impl Iterator<Item = Cell> {
        let cells = self.world.each::<Intent>().flat_map(|(_, intent)| intent.cells.iter().copied());
        cells.filter(|&cell| self.knowledge(cell) == Knowledge::InSight)
    }

    /// Whether spikes would stab her if she stepped or stayed there now.
    pub fn spikes_threaten(&self, cell: Cell) -> bool {
        let is_unsafe = match hazards::spikes_now(self.world) {
            None => cell != self.here(),
            now => now == Some(SpikesLook::Rising),
        };
        is_unsafe && hazards::has_spikes(self.world, cell)
    }

    pub fn is_open(&self, direction: Direction) -> bool {
        walking::is_open(self.world, self.here(), direction)
    }

    /// The known cells straight ahead, as far as an aimed item would fly.
    pub fn line(&self, direction: Direction, length: u32) -> Vec<Cell> {
        walking::line(self.world, self.here(), direction, length)
            .into_iter()
            .take_while(|&cell| self.knowledge(cell) == Knowledge::InSight)
            .collect()
    }

    /// Whether a route may lead across a cell.
    pub fn is_passable(&self, cell: Cell, caution: Caution) -> bool {
        let world = self.world;
        let is_avoided = |&thing: &Entity| match world.get::<Decor>(thing) {
            Some(decor) => caution.hazards && decor.search != Search::Done,
            None if world.has::<Hazard>(thing) => caution.hazards && !world.has::<Blunted>(thing),
            None if creatures::is_hiding(world, thing) => true,
            None => {
                caution.monsters
                    && world.has::<Creature>(thing)
                    && !world.has::<Friend>(thing)
                    && is_known(world, thing)
            }
        };
        self.knowledge(cell) > Knowledge::Unseen
            && !world.is_obstacle(cell)
            && !world.all_at(cell).iter().any(is_avoided)
    }

    /// The shortest way over known ground to the nearest goal, without her own cell. The goal itself
    /// may be unknown or impassable: the last step explores it or uses it.
    pub fn route(&self, caution: Caution, is_goal: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let (dungeon, here) = (self.world.dungeon(), self.here());
        let mut came_by: Grid<Option<Direction>> = Grid::new(dungeon.map(), None);
        let mut queue = VecDeque::from([here]);
        while let Some(cell) = queue.pop_front() {
            for direction in Direction::ALL {
                let next = cell.step(direction);
                if came_by.get(next) != Some(&None)
                    || next == here
                    || !dungeon.crossing(cell, direction).yields(|lock| self.yielding.has(lock))
                {
                    continue;
                }
                if caution.one_way_passages && dungeon.crossing(next, direction.opposite()) == Crossing::WrongWay {
                    continue;
                }
                came_by[next] = Some(direction);
                if is_goal(next) {
                    let back = |&cell: &Cell| {
                        came_by[cell].map(|direction| cell.step(direction.opposite())).filter(|&before| before != here)
                    };
                    let mut route: Vec<Cell> = std::iter::successors(Some(next), back).collect();
                    route.reverse();
                    return Some(route);
                }
                if self.is_passable(next, caution) {
                    queue.push_back(next);
                }
            }
        }
        None
    }
}
