//! What bears whom, and where Dot goes when the ground gives way.

use std::collections::{BTreeSet, VecDeque};

use super::banks::Banks;
use super::piece::Footing;
use super::stepping::{Mobility, Situation};
use crate::catalog::Surface;
use crate::grid::Cell;

impl Situation<'_> {
    /// Whether it is ice, or would be once frozen, that anybody may be on.
    pub fn is_a_ford(&self, cell: Cell) -> bool {
        self.rulebook.banks.fords.contains(&cell)
    }

    /// Whether two cells are in one room, with no terrain that could ever part them.
    pub fn are_on_one_bank(&self, a: Cell, b: Cell) -> bool {
        let (Banks { is_parted, banks, .. }, room) = (&self.rulebook.banks, self.dungeon.layout.owner(a));
        let banks = banks.as_ref().filter(|_| room.is_some_and(|room| is_parted[room.index()]));
        room == self.dungeon.layout.owner(b)
            && (a == b || banks.is_none_or(|banks| banks[a].is_some() && banks[a] == banks[b]))
    }

    /// Whether the terrain of an uneven cell bears that mover.
    pub(super) fn bears(&self, cell: Cell, mobility: Mobility) -> bool {
        let wiring = &self.rulebook.wiring;
        let (surface, barrier) = (wiring.ground.surface(cell, self.facts), wiring.ground.barrier_on(cell));
        let is_open = || barrier.is_some_and(|barrier| wiring.circuit.is_open(barrier, self.facts));
        let is_iced = || (surface == Surface::Slick || self.frozen.contains(&cell)) && self.is_a_ford(cell);
        match mobility {
            Mobility::Route => is_open(),
            Mobility::Dot => is_open() || is_iced(),
            Mobility::Walking => surface.is_walkable() && barrier.is_some() || is_iced(),
            Mobility::Swimming => surface == Surface::Deep || self.bears(cell, Mobility::Walking),
            Mobility::Flying | Mobility::Phasing => surface != Surface::Solid,
        }
    }

    /// Where Dot goes if the ground under her doesn't bear her. None if it does, or if she can only cling on.
    pub fn refuge(&self, dot: Cell) -> Option<Cell> {
        (self.rulebook.footing(dot) == Footing::Uneven && !self.bears(dot, Mobility::Dot))
            .then(|| self.nearest_shore(dot))?
    }

    /// The cell that stands for hers to the proof, which has no place on ice or frozen water.
    pub fn foothold(&self, dot: Cell) -> Cell {
        if self.is_a_ford(dot) && !self.bears(dot, Mobility::Route) {
            self.nearest_shore(dot).unwrap_or(dot)
        } else {
            dot
        }
    }

    /// The walkable cell of the room that is the fewest steps away, over the ground that has gone. Ties go to the way
    /// that sets out north, then east, south and west.
    fn nearest_shore(&self, from: Cell) -> Option<Cell> {
        let (mut queue, mut seen) = (VecDeque::from([from]), BTreeSet::from([from]));
        while let Some(cell) = queue.pop_front() {
            for side in self.dungeon.beside(cell).filter(|&side| seen.insert(side)) {
                if self.rulebook.footing(side) <= Footing::Uneven && self.admits(side, Mobility::Route) {
                    return Some(side);
                }
                let was_ground = if self.is_a_ford(from) {
                    self.is_a_ford(side)
                } else {
                    self.rulebook.wiring.ground.barrier_on(side).is_some()
                };
                queue.extend(was_ground.then_some(side));
            }
        }
        None
    }
}
