//! What Dot can reach if every step can be taken back.
//!
//! Tasks stay done, so with named locks alone this is the whole proof. Otherwise it is hopeful: it takes every other
//! door for open, and blocks, ice and any terrain that ever bears her for floor. What it refuses is wrong for sure,
//! and `search` judges what it passes.

use super::areas::{AreaId, Areas, Barriers, Way};
use super::fault::Flaw;
use super::tasks::{Task, Tasks};
use crate::dungeon::LockSet;
use crate::grid::Cell;
use crate::mechanism::Facts;

/// What is supposed of the locks, to ask "what if".
#[derive(Clone, Copy)]
pub(super) struct Supposing {
    /// These need nothing.
    pub open: LockSet,
    /// These never open.
    pub shut: LockSet,
}

impl Supposing {
    pub const NOTHING: Self = Self { open: LockSet::NONE, shut: LockSet::NONE };
}

pub(super) struct Reached<'a> {
    areas: &'a Areas<'a>,
    supposing: Supposing,
    by_area: Vec<bool>,
    facts: Facts,
}

impl<'a> Reached<'a> {
    /// Spreads from the start, and does each task that comes within reach.
    pub fn spread(tasks: &Tasks<'a>, supposing: Supposing) -> Self {
        let areas = tasks.areas;
        let mut reached =
            Self { areas, supposing, by_area: vec![false; areas.count()], facts: areas.circuit().start().clone() };
        reached.by_area[areas.start.index()] = true;
        let mut waiting: Vec<&Way> = areas.ways_from(areas.start).iter().collect();
        let mut undone: Vec<&Task> = tasks.list.iter().collect();
        loop {
            let mut barred = Vec::new();
            while let Some(way) = waiting.pop() {
                if !reached.gets_past(way.barriers) {
                    barred.push(way);
                } else if !std::mem::replace(&mut reached.by_area[way.area.index()], true) {
                    waiting.extend(areas.ways_from(way.area));
                }
            }
            let within_reach: Vec<&Task> = undone.extract_if(.., |task| reached.can_do(task)).collect();
            if within_reach.is_empty() {
                return reached;
            }
            for task in within_reach {
                task.finish(areas.circuit(), &mut reached.facts);
            }
            waiting = barred;
        }
    }

    fn gets_past(&self, barriers: Barriers) -> bool {
        let left = match barriers.lock {
            Some(lock) if self.supposing.open.has(lock) => Barriers { door: None, ..barriers },
            Some(lock) if self.supposing.shut.has(lock) => return false,
            Some(_) => barriers,
            None => Barriers { door: None, ..barriers },
        };
        Barriers { ground: None, ..left }.yield_to(self.areas.circuit(), &self.facts)
    }

    pub fn has(&self, area: AreaId) -> bool {
        self.by_area[area.index()]
    }

    pub fn has_all(&self) -> bool {
        !self.by_area.contains(&false) || self.missed_cells().is_empty()
    }

    pub fn can_do(&self, task: &Task) -> bool {
        task.accesses.iter().any(|access| self.has(access.area) && self.gets_past(access.barriers))
    }

    pub fn has_cell(&self, cell: Cell) -> bool {
        self.areas.at(cell).is_some_and(|area| self.has(area))
    }

    pub fn missed_cells(&self) -> Vec<Cell> {
        let is_missed =
            |&cell: &Cell| self.areas.at(cell).is_some_and(|area| !self.has(area)) && !self.areas.is_optional(cell);
        self.areas.dungeon.layout.floor().filter(is_missed).collect()
    }

    pub fn flaw(&self) -> Flaw {
        if self.has(self.areas.exit) { Flaw::Unreachable } else { Flaw::Unwinnable }
    }
}
