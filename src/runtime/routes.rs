//! Ways over the ground that Dot knows.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::actors::{Friend, Mind, Mood};
use super::decor::Decor;
use super::hazards::Hazard;
use super::identity::Search;
use super::outlook::Outlook;
use super::sight::Knowledge;
use super::sightings::is_blunted;
use crate::dungeon::Mobility;
use crate::grid::{Cell, Direction, Grid};

/// What a route keeps off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Caution {
    /// Spikes, darkness, and decor that may hold a pain.
    pub hazards: bool,
    pub one_way_passages: bool,
    pub monsters: bool,
}

impl Caution {
    pub const NONE: Self = Self { hazards: false, one_way_passages: false, monsters: false };
}

impl Outlook<'_> {
    /// Whether a route may lead across a cell.
    pub fn is_passable(&self, cell: Cell, caution: Caution) -> bool {
        let is_avoided = |&entity: &Entity| {
            let thing = self.world.entity(entity);
            if let Some(decor) = thing.get::<Decor>() {
                caution.hazards && decor.search != Search::Done
            } else if let Some(mind) = thing.get::<Mind>() {
                mind.mood == Mood::Hiding || caution.monsters && !thing.contains::<Friend>() && self.knows_of(thing)
            } else {
                caution.hazards && thing.contains::<Hazard>() && !is_blunted(thing)
            }
        };
        self.knowledge(cell) > Knowledge::Unseen
            && self.floor.now().admits(cell, Mobility::Route)
            && !self.board.all_at(cell).iter().any(is_avoided)
    }

    /// The shortest way over known ground to the nearest goal, without her own cell. The goal itself
    /// may be unknown or impassable: the last step explores it or uses it.
    pub fn route(&self, caution: Caution, mut is_goal: impl FnMut(Cell) -> bool) -> Option<Vec<Cell>> {
        let (now, here) = (self.floor.now(), self.here());
        let mut came_by: Grid<Option<Direction>> = Grid::new(self.map(), None);
        let mut queue = VecDeque::from([here]);
        while let Some(cell) = queue.pop_front() {
            for direction in Direction::ALL {
                let next = cell.step(direction);
                if came_by.get(next) != Some(&None)
                    || next == here
                    || !now.step(cell, direction, Mobility::Route).reaches()
                {
                    continue;
                }
                if caution.one_way_passages && !now.dungeon.leads(next, direction.opposite()) {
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
