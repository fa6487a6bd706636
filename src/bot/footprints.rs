//! Measures how much of a floor is spent walking with nothing happening.

use std::collections::VecDeque;
use std::ops::AddAssign;

use crate::dungeon::PieceLook;
use crate::grid::{Cell, Grid, Region};
use crate::mechanism::Response;
use crate::runtime::{FiredPiece, Happened, Happening};

/// The cells just behind Dot lie beside her on any walk, so they don't make a step a retraced one.
const FRESH_PRINTS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Idleness {
    /// Turns in which no new ground came into sight, nothing in sight hunted Dot, and she saw no event.
    pub quiet: u64,
    /// Those of them that ended on or beside a cell that she had walked on earlier.
    pub retraced: u64,
}

impl AddAssign for Idleness {
    fn add_assign(&mut self, other: Self) {
        (self.quiet, self.retraced) = (self.quiet + other.quiet, self.retraced + other.retraced);
    }
}

pub(super) struct Footprints {
    trodden: Grid<bool>,
    fresh: VecDeque<Cell>,
    pub idleness: Idleness,
}

impl Footprints {
    pub fn new(map: Region) -> Self {
        Self { trodden: Grid::new(map.grown(1), false), fresh: VecDeque::new(), idleness: Idleness::default() }
    }

    pub fn note(&mut self, here: Cell, is_quiet: bool) {
        let is_retraced =
            self.fresh.contains(&here) || here.sides().into_iter().chain([here]).any(|cell| self.trodden[cell]);
        self.idleness += Idleness { quiet: is_quiet.into(), retraced: (is_quiet && is_retraced).into() };
        if self.fresh.back() != Some(&here) {
            self.fresh.push_back(here);
        }
        if self.fresh.len() > FRESH_PRINTS
            && let Some(cell) = self.fresh.pop_front()
        {
            self.trodden[cell] = true;
        }
    }
}

/// Whether it is more than walking, opening a door, or the drain of poison.
pub(super) fn is_an_event(happened: &Happened) -> bool {
    let is_routine = matches!(
        happened.what,
        Happening::Moved
            | Happening::DoorOpened { .. }
            | Happening::Hurt { .. }
            | Happening::Drained { .. }
            | Happening::Met(_)
            | Happening::Flew { .. }
            | Happening::Burst { .. }
            | Happening::Fired(FiredPiece { look: PieceLook::Button { .. }, response: Response::Idle, .. })
    );
    happened.is_seen && !is_routine
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_back_is_retraced_even_one_cell_to_the_side_but_not_while_something_happens() {
        let walk = |is_quiet| {
            let mut footprints = Footprints::new(Region::new(0, 0, 10, 2));
            let (out, back) = ((0..10).map(|x| Cell::new(x, 0)), (0..10).rev().map(|x| Cell::new(x, 1)));
            for cell in out.chain(back) {
                footprints.note(cell, is_quiet);
            }
            footprints.idleness
        };
        assert_eq!(walk(true), Idleness { quiet: 20, retraced: 8 });
        assert_eq!(walk(false), Idleness::default());
    }
}
