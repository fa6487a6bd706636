//! Where ice and frozen water may be crossed, and where Dot goes when the ground gives way.
//!
//! The proof counts on neither ice nor frost. So they bear her only where all that lies around them is one bank, along
//! which she could have walked.

use std::collections::{BTreeSet, VecDeque};

use super::ground_wiring::Uneven;
use super::model::Dungeon;
use super::piece::Footing;
use super::stepping::{Mobility, Situation};
use super::wiring::Wiring;
use crate::catalog::Surface;
use crate::grid::{Cell, Grid, pieces};

#[derive(Clone, Debug, Default)]
pub(super) struct Banks {
    /// By room: whether any of its cells is uneven.
    is_parted: Vec<bool>,
    /// In those rooms: the same number for free cells that hang together within the room.
    banks: Option<Grid<Option<u32>>>,
    fords: BTreeSet<Cell>,
}

impl Banks {
    pub fn of(dungeon: &Dungeon, wiring: &Wiring, footings: &Grid<Footing>) -> Self {
        if wiring.ground.is_even() {
            return Self::default();
        }
        let (mut is_parted, mut banks, mut fords) =
            (vec![false; dungeon.layout.id_count()], Grid::new(dungeon.map(), None), BTreeSet::new());
        let pivots: BTreeSet<Cell> = wiring.pivots.iter().map(|pivot| pivot.at).collect();
        let taken: BTreeSet<Cell> = wiring.pieces.iter().map(|wired| wired.at).collect();
        for (id, room) in
            dungeon.rooms().filter(|(_, room)| room.cells().iter().any(|&cell| footings[cell] == Footing::Uneven))
        {
            is_parted[id.index()] = true;
            let cells_that = |is_meant: &dyn Fn(Cell) -> bool| {
                room.cells().iter().copied().filter(|&cell| is_meant(cell)).collect::<Vec<Cell>>()
            };
            for (number, bank) in
                (0..).zip(pieces(&cells_that(&|cell| footings[cell] == Footing::Free && !pivots.contains(&cell))))
            {
                for cell in bank {
                    banks[cell] = Some(number);
                }
            }
            let has = |cell, quality: fn(&Uneven) -> bool| wiring.ground.at(cell).is_some_and(quality);
            if wiring.puzzle_room_at(dungeon, room.cells()[0]).is_some() {
                continue;
            }
            for body in pieces(&cells_that(&|cell| has(cell, Uneven::may_be_forded))) {
                let around = || body.iter().flat_map(|&cell| dungeon.beside(cell));
                let Some(bank) = around().find_map(|side| banks[side]) else { continue };
                // Whatever she could use from it, she can use from the bank too.
                let gives_nothing = |side: Cell| match (banks[side], footings[side]) {
                    (Some(own), _) => own == bank,
                    (None, Footing::Uneven) => !has(side, Uneven::shifts),
                    (None, Footing::Solid) if !taken.contains(&side) => true,
                    (None, _) => dungeon.beside(side).any(|near| banks[near] == Some(bank)),
                };
                if around().all(gives_nothing)
                    && body.iter().all(|&cell| !taken.contains(&cell) && !dungeon.passages.has_one_at(cell))
                {
                    fords.extend(body);
                }
            }
        }
        Self { is_parted, banks: Some(banks), fords }
    }
}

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
