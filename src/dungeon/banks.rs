//! Where ice and frozen water may be crossed, and where Dot goes when the ground gives way.
//!
//! The proof counts on neither ice nor frost. So they bear her only where all that lies around them is one bank, along
//! which she could have walked.

use std::collections::BTreeSet;

use super::ground_wiring::Uneven;
use super::model::Dungeon;
use super::piece::Footing;
use super::wiring::Wiring;
use crate::grid::{Cell, Grid, pieces};

#[derive(Clone, Debug, Default)]
pub(super) struct Banks {
    /// By room: whether any of its cells is uneven.
    pub is_parted: Vec<bool>,
    /// In those rooms: the same number for free cells that hang together within the room.
    pub banks: Option<Grid<Option<u32>>>,
    pub fords: BTreeSet<Cell>,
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
