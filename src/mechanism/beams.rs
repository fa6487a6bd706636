//! The rule of beams: a beam runs straight, turns at mirrors, shines through crystals and stops at all else.

use crate::grid::{Cell, Direction, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Optic {
    Opaque,
    Clear,
    Crystal,
    /// With its number among the mirrors.
    Mirror(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Optics {
    pub cells: Grid<Optic>,
    /// Its own cell is opaque. A beam can be traced backward too, so that keeps it from ever running in a ring.
    pub beacon: Cell,
    pub heading: Direction,
    pub crystals: usize,
}

/// The beam in one cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub at: Cell,
    pub comes: Direction,
    pub goes: Direction,
}

/// A rising mirror is `/`, and a falling one `\`.
fn reflected(heading: Direction, is_rising: bool) -> Direction {
    let is_upright = matches!(heading, Direction::North | Direction::South);
    if is_upright == is_rising { heading.turned_right() } else { heading.turned_right().opposite() }
}

impl Optics {
    pub fn trace(&self, is_rising: impl Fn(usize) -> bool) -> impl Iterator<Item = Ray> {
        let (mut at, mut heading) = (self.beacon, self.heading);
        std::iter::from_fn(move || {
            let (next, comes) = (at.step(heading), heading);
            match *self.cells.get(next)? {
                Optic::Opaque => return None,
                Optic::Mirror(mirror) => heading = reflected(heading, is_rising(mirror)),
                Optic::Clear | Optic::Crystal => {}
            }
            at = next;
            Some(Ray { at, comes, goes: heading })
        })
    }

    fn crystals_lit(&self, is_rising: impl Fn(usize) -> bool) -> usize {
        let mut lit: Vec<Cell> = Vec::new();
        for ray in self.trace(is_rising) {
            if self.cells[ray.at] == Optic::Crystal && !lit.contains(&ray.at) {
                lit.push(ray.at);
            }
        }
        lit.len()
    }

    pub fn lights_all(&self, is_rising: impl Fn(usize) -> bool) -> bool {
        self.crystals_lit(is_rising) == self.crystals
    }
}
