//! Ways over the ground that Dot knows.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;

use super::actors::{Friend, Mind, Mood};
use super::decor::Decor;
use super::hazards::Hazard;
use super::memories::Spotted;
use super::outlook::Outlook;
use super::sight::Knowledge;
use super::sightings::is_blunted;
use crate::dungeon::Mobility;
use crate::grid::{Cell, Direction, Grid};

/// What a route keeps off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Caution {
    /// Spikes, darkness, ice, harmful terrain, and trapped decor.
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
                caution.hazards && decor.pain.is_some()
            } else if let Some(mind) = thing.get::<Mind>() {
                // She remembers a sleeper that has dropped out of sight, or she would turn back to it for ever.
                let is_known = self.knows_of(thing) || thing.get::<Spotted>().is_some_and(|last| last.0 == Some(cell));
                mind.mood == Mood::Hiding || caution.monsters && !thing.contains::<Friend>() && is_known
            } else {
                caution.hazards && thing.contains::<Hazard>() && !is_blunted(thing)
            }
        };
        let now = self.floor.now();
        let is_a_hazard = || self.danger_at(cell).is_some() || self.is_slippery(cell) && !self.is_slippery(self.here());
        // There is a way round each ford, so a route takes to one only to get off it.
        let is_a_way_off = || now.is_a_ford(self.here()) && now.is_a_ford(cell) && now.admits(cell, Mobility::Dot);
        self.knowledge(cell) > Knowledge::Unseen
            && (now.admits(cell, Mobility::Route) || is_a_way_off())
            && !(caution.hazards && is_a_hazard())
            && !self.board.all_at(cell).iter().any(is_avoided)
    }

    /// The shortest way over known ground to the nearest goal, without her own cell. The goal itself
    /// may be unknown or impassable: the last step explores it or uses it.
    pub fn route(&self, caution: Caution, mut is_goal: impl FnMut(Cell) -> bool) -> Option<Vec<Cell>> {
        let (now, here) = (self.floor.now(), self.here());
        let is_on_ice = self.is_slippery(here);
        let mut came_by: Grid<Option<Direction>> = Grid::new(self.map(), None);
        // For each far end of a portal that the search has taken: the cell before its near end, and that end.
        let mut through: BTreeMap<Cell, [Cell; 2]> = BTreeMap::new();
        let mut queue = VecDeque::from([here]);
        while let Some(cell) = queue.pop_front() {
            // Dot can't turn while she slides.
            let slide = came_by.get(cell).copied().flatten().filter(|_| !is_on_ice && self.is_slippery(cell));
            for direction in Direction::ALL.into_iter().filter(|&side| slide.is_none_or(|slide| slide == side)) {
                let next = cell.step(direction);
                let exit = self.known_exit(next, caution).filter(|exit| *exit != here && !through.contains_key(exit));
                let is_new = came_by.get(next) == Some(&None) && next != here;
                if !is_new && exit.is_none() || !now.step(cell, direction, Mobility::Route).reaches() {
                    continue;
                }
                if caution.one_way_passages && now.is_one_way(cell, direction) {
                    continue;
                }
                let is_out_of_reach = || {
                    self.is_a_gap(next)
                        && self.knowledge(next) > Knowledge::Unseen
                        && self.board.actor_at(next).is_none()
                };
                if is_new && is_goal(next) && !is_out_of_reach() {
                    let (mut route, mut at) = (vec![next], cell);
                    while at != here {
                        let [before, stepped_on] =
                            through.get(&at).copied().or_else(|| Some([at.step(came_by[at]?.opposite()), at]))?;
                        route.push(stepped_on);
                        at = before;
                    }
                    route.reverse();
                    return Some(route);
                }
                came_by[next].get_or_insert(direction);
                if let Some(exit) = exit {
                    through.insert(exit, [cell, next]);
                    queue.push_back(exit);
                } else if self.is_passable(next, caution) {
                    queue.push_back(next);
                }
            }
        }
        None
    }

    /// Where a portal leads, if she has seen both its ends.
    #[inline]
    fn known_exit(&self, cell: Cell, caution: Caution) -> Option<Cell> {
        let portals = &self.floor.wiring().portals;
        let exit = *portals.get(&cell)?;
        let is_known = [cell, exit].into_iter().all(|end| self.knowledge(end) > Knowledge::Unseen);
        (is_known && (!caution.one_way_passages || portals.contains_key(&exit))).then_some(exit)
    }
}
