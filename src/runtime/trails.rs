//! How creatures find their way.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::actors::{Actor, Actors};
use super::board::Board;
use super::circumstances::Backdrop;
use super::dangers::DEADLY;
use super::floor::Floor;
use super::hazards::SharpSpikes;
use super::turn::TurnDice;
use crate::catalog::{Catalog, Kind, Status, Trait};
use crate::dungeon::{Layout, Mobility, Passing, RoomId};
use crate::grid::{Cell, Direction, Grid, Region, costs, distances};

/// How far around its goal a creature looks for a way, in cells.
pub(super) const FARTHEST_GOAL: i32 = 20;

/// The steps from each cell to each goal, worked out once a turn for all who share it.
#[derive(Resource, Default)]
pub(super) struct Trails {
    costs: HashMap<TrailKey, Grid<Option<u32>>>,
    /// What each kind of terrain counts for. Most kinds of creature share one list.
    tolls: Vec<Vec<u8>>,
    tolls_by_kind: Vec<(Arc<Kind>, usize)>,
}

impl Trails {
    pub fn clear(&mut self) {
        self.costs.clear();
    }

    fn tolls_for(&mut self, creature: &Actor, catalog: &Catalog) -> Option<usize> {
        let kind = creature.kind()?;
        if let Some(&(_, index)) = self.tolls_by_kind.iter().find(|(known, _)| Arc::ptr_eq(known, kind)) {
            return Some(index);
        }
        let tolls: Vec<u8> = catalog.terrain.iter().map(|terrain| creature.toll_of(terrain)).collect();
        let index = self.tolls.iter().position(|known| *known == tolls).unwrap_or(self.tolls.len());
        if index == self.tolls.len() {
            self.tolls.push(tolls);
        }
        self.tolls_by_kind.push((kind.clone(), index));
        Some(index)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TrailKey {
    goal: Cell,
    mobility: Mobility,
    confines: Confines,
    /// Whether it leads round those who stand still.
    goes_round: bool,
    /// An index into the tolls, on a floor where any terrain is worth going round.
    tolls: Option<usize>,
}

/// Where a creature may step of its own accord.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Confines {
    room: Option<RoomId>,
    leash: Option<Leash>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Leash {
    post: Cell,
    radius: u32,
}

impl Confines {
    fn of(creature: &Actor, layout: &Layout) -> Self {
        let post = creature.post();
        let radius = creature.kind().and_then(|kind| kind.guard_radius());
        Self {
            room: if creature.keeps_to_room() { layout.owner(post) } else { None },
            // One that is beyond its leash must be free to come back.
            leash: radius
                .filter(|&radius| creature.cell().steps_to(post) <= radius)
                .map(|radius| Leash { post, radius }),
        }
    }

    fn allow(self, cell: Cell, layout: &Layout) -> bool {
        self.room.is_none_or(|room| layout.owner(cell) == Some(room))
            && self.leash.is_none_or(|leash| cell.steps_to(leash.post) <= leash.radius)
    }
}

/// Whether it is on its way to the same goal, and so will make room by itself.
fn is_advancing(other: &Actor, goal: Cell) -> bool {
    let may_hang_back = |kind: &Kind| {
        kind.guard_radius().is_some()
            || kind
                .traits
                .iter()
                .any(|part| matches!(part, Trait::Attack(_) | Trait::Reaches { .. } | Trait::KeepsAway { .. }))
    };
    other.is_a_hunter()
        && other.cell().steps_to(goal) > 1
        && !other.keeps_to_room()
        && !other.kind().is_some_and(|kind| may_hang_back(kind))
}

/// What a creature needs to choose a step.
#[derive(SystemParam)]
pub(super) struct Legs<'w, 's> {
    pub floor: Res<'w, Floor>,
    pub board: Res<'w, Board>,
    pub dice: ResMut<'w, TurnDice>,
    actors: Actors<'w, 's>,
    spikes: SharpSpikes<'w, 's>,
    trails: ResMut<'w, Trails>,
}

impl Legs<'_, '_> {
    pub fn backdrop(&self) -> Backdrop<'_> {
        Backdrop { floor: &self.floor, board: &self.board }
    }

    /// The cells that a creature could step to now.
    pub fn steps(&mut self, creature: &Actor) -> Vec<Cell> {
        let (from, now, mobility) = (creature.cell(), self.floor.now(), creature.mobility());
        if creature.statuses.has(Status::Held) {
            return Vec::new();
        }
        let is_in_flames = |cell| creature.toll_at(cell, &self.floor.landscape) >= DEADLY;
        let confines = Confines::of(creature, &now.dungeon.layout);
        let clear = self.dice.directions().into_iter().filter(|&side| now.step(from, side, mobility) == Passing::Clear);
        let is_allowed = |&to: &Cell| {
            self.board.actor_at(to).is_none()
                && creature.may_be_at(to, now)
                && (!is_in_flames(to) || is_in_flames(from))
                && confines.allow(to, &now.dungeon.layout)
        };
        clear.map(|side| from.step(side)).filter(is_allowed).collect()
    }

    /// The same, without spikes and harmful terrain: only a hunter is too eager to mind them.
    pub fn careful_steps(&mut self, creature: &Actor) -> Vec<Cell> {
        let mut cells = self.steps(creature);
        cells.retain(|&cell| !self.spikes.are_at(cell) && !creature.is_in_danger_at(cell, &self.floor.landscape));
        cells
    }

    pub fn step_away(&mut self, creature: &Actor, from: Cell) -> Option<Cell> {
        let distance = creature.cell().steps_to(from);
        self.careful_steps(creature).into_iter().find(|cell| cell.steps_to(from) > distance)
    }

    /// The step of `options` that leads nearest to the goal.
    ///
    /// It goes by the way that is shortest, with the tolls of terrain added, round all who stand still. Only if
    /// there is none does it walk up to them and wait. Each step brings it nearer by the same measure, so it never goes
    /// to and fro.
    pub fn step_toward(&mut self, creature: &Actor, goal: Cell, options: &[Cell]) -> Option<Cell> {
        if options.is_empty() {
            return None;
        }
        let (here, confines) = (creature.cell(), Confines::of(creature, &self.floor.dungeon.layout));
        let tolls = if self.floor.landscape.has_trouble() {
            self.trails.tolls_for(creature, &self.floor.catalog)
        } else {
            None
        };
        let mut key = TrailKey { goal, mobility: creature.mobility(), confines, goes_round: true, tolls };
        if self.remaining(key).at(here).is_none() {
            key.goes_round = false;
        }
        if self.remaining(key).at(here).is_none() {
            // It can't get there, and goes as near as it may.
            key.confines = Confines { room: None, leash: None };
        }
        self.remaining(key);
        let (remaining, landscape) = (&self.trails.costs[&key], &self.floor.landscape);
        let now = remaining.at(here).unwrap_or(u32::MAX);
        let left_by =
            |cell| Some(remaining.at(cell)? + u32::from(creature.toll_at(cell, landscape))).filter(|&left| left < now);
        let nearer = options.iter().filter_map(|&cell| Some((left_by(cell)?, cell)));
        nearer.min_by_key(|&(left, _)| left).map(|(_, cell)| cell)
    }

    fn remaining(&mut self, key: TrailKey) -> &Grid<Option<u32>> {
        let (now, board, actors) = (self.floor.now(), &self.board, &self.actors);
        let (Trails { costs: known, tolls, .. }, landscape) = (&mut *self.trails, &self.floor.landscape);
        known.entry(key).or_insert_with(|| {
            let is_standing = |other: Entity| actors.get(other).is_ok_and(|other| !is_advancing(&other, key.goal));
            let leads_through =
                |cell| cell == key.goal || !key.goes_round || !board.actor_at(cell).is_some_and(is_standing);
            let comes_from = |cell: Cell, back: Direction| {
                let before = cell.step(back);
                now.step(before, back.opposite(), key.mobility).reaches()
                    && now.admits(before, key.mobility)
                    && key.confines.allow(before, &now.dungeon.layout)
                    && leads_through(cell)
            };
            let around = Region::around([key.goal]).grown(FARTHEST_GOAL);
            let Some(tolls) = key.tolls.map(|index| &tolls[index]) else {
                return distances(around, key.goal, comes_from);
            };
            let toll_at = |cell| landscape.at(cell).touched().map(|id| tolls[id.index()]).max().unwrap_or(0);
            costs(around, key.goal, |cell, back| comes_from(cell, back).then(|| 1 + toll_at(cell)))
        })
    }
}
