//! How creatures find their way.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::actors::Actor;
use super::board::Board;
use super::floor::Floor;
use super::hazards::SharpSpikes;
use super::turn::TurnDice;
use crate::dungeon::{Mobility, Passing};
use crate::grid::{Cell, Grid, Region, distances};

/// How far around its goal a creature looks for a way, in cells.
pub(super) const FARTHEST_GOAL: i32 = 20;
const FLANK: i32 = 4;

/// The steps from each cell to each goal, worked out once a turn for all who share it.
#[derive(Resource, Default)]
pub(super) struct Trails(HashMap<TrailKey, Grid<Option<u32>>>);

impl Trails {
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TrailKey {
    goal: Cell,
    mobility: Mobility,
    /// Takes those who stand in the way for obstacles, and looks only nearby.
    flanks: bool,
}

/// What a creature needs to choose a step.
#[derive(SystemParam)]
pub(super) struct Legs<'w, 's> {
    pub floor: Res<'w, Floor>,
    pub board: Res<'w, Board>,
    pub dice: ResMut<'w, TurnDice>,
    spikes: SharpSpikes<'w, 's>,
    trails: ResMut<'w, Trails>,
}

impl Legs<'_, '_> {
    /// The cells that a creature could step to now.
    pub fn steps(&mut self, creature: &Actor) -> Vec<Cell> {
        let (from, post, now) = (creature.cell(), creature.post(), self.floor.now());
        let leash =
            creature.kind().and_then(|kind| kind.guard_radius()).filter(|&radius| from.steps_to(post) <= radius);
        let mobility = creature.mobility();
        let clear = self.dice.directions().into_iter().filter(|&side| now.step(from, side, mobility) == Passing::Clear);
        let is_allowed = |&to: &Cell| {
            self.board.actor_at(to).is_none()
                && creature.may_be_at(to, now.dungeon)
                && leash.is_none_or(|radius| to.steps_to(post) <= radius)
        };
        clear.map(|side| from.step(side)).filter(is_allowed).collect()
    }

    /// The same, without spikes: only a hunter is too eager to mind them.
    pub fn careful_steps(&mut self, creature: &Actor) -> Vec<Cell> {
        let mut cells = self.steps(creature);
        cells.retain(|&cell| !self.spikes.are_at(cell));
        cells
    }

    pub fn step_away(&mut self, creature: &Actor, from: Cell) -> Option<Cell> {
        let distance = creature.cell().steps_to(from);
        self.careful_steps(creature).into_iter().find(|cell| cell.steps_to(from) > distance)
    }

    /// The step of `options` that leads nearest to the goal, round others if need be.
    pub fn step_toward(&mut self, creature: &Actor, goal: Cell, options: &[Cell]) -> Option<Cell> {
        if options.is_empty() {
            return None;
        }
        [false, true].into_iter().find_map(|flanks| {
            let remaining = self.remaining(TrailKey { goal, mobility: creature.mobility(), flanks });
            let now = remaining.at(creature.cell()).unwrap_or(u32::MAX);
            let nearer =
                options.iter().filter_map(|&cell| Some((remaining.at(cell).filter(|&left| left < now)?, cell)));
            nearer.min_by_key(|&(left, _)| left).map(|(_, cell)| cell)
        })
    }

    fn remaining(&mut self, key: TrailKey) -> &Grid<Option<u32>> {
        let (now, board) = (self.floor.now(), &self.board);
        self.trails.0.entry(key).or_insert_with(|| {
            let around = Region::around([key.goal]).grown(if key.flanks { FLANK } else { FARTHEST_GOAL });
            let is_through = |cell| !key.flanks || cell == key.goal || board.actor_at(cell).is_none();
            distances(around, key.goal, |cell, back| {
                let before = cell.step(back);
                now.step(before, back.opposite(), key.mobility).reaches()
                    && now.admits(before, key.mobility)
                    && is_through(cell)
            })
        })
    }
}
