//! A value for each cell of a region.

use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};

use super::{Cell, Direction, Region};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    region: Region,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn new(region: Region, value: T) -> Self
    where
        T: Clone,
    {
        Self { region, values: vec![value; region.area()] }
    }

    pub fn region(&self) -> Region {
        self.region
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.region.contains(cell).then(|| &self[cell])
    }

    #[inline]
    fn offset(&self, cell: Cell) -> usize {
        debug_assert!(self.region.contains(cell), "{cell} is outside {}", self.region);
        ((cell.y - self.region.y) * self.region.width + cell.x - self.region.x) as usize
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}

impl<T: Copy> Grid<Option<T>> {
    /// The value at `cell`; none outside the region.
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<T> {
        self.get(cell).copied().flatten()
    }
    /// Fills the empty cells that allowed steps lead to from `origin`, nearest first, each with `onward` of the one before.
    ///
    /// Builds spend most of their time here. A step that isn't allowed is taken on the spot, and a cell that isn't
    /// new is queued only to be overwritten, since branches that can't be predicted would cost more than the work.
    pub fn flood(
        &mut self,
        origin: Cell,
        first: T,
        onward: impl Fn(T) -> T,
        may_step: impl Fn(Cell, Direction) -> bool,
    ) {
        if self.get(origin).is_none() {
            return;
        }
        self[origin] = Some(first);
        let (mut queue, mut done, mut queued) = (vec![origin; 256], 0, 1);
        while done < queued {
            if queue.len() < queued + Direction::ALL.len() {
                queue.resize(2 * queued, origin);
            }
            let cell = queue[done];
            let value = self[cell].map(&onward);
            for direction in Direction::ALL {
                let side = cell.step(direction);
                let next = select_unpredictable(self.region.contains(side) && may_step(cell, direction), side, cell);
                let is_new = self[next].is_none();
                self[next] = select_unpredictable(is_new, value, self[next]);
                queue[queued] = next;
                queued += usize::from(is_new);
            }
            done += 1;
        }
    }
}

/// The fewest steps from `origin` to each cell of `region` that allowed steps lead to.
pub(crate) fn distances(region: Region, origin: Cell, may_step: impl Fn(Cell, Direction) -> bool) -> Grid<Option<u32>> {
    let mut steps = Grid::new(region, None);
    steps.flood(origin, 0, |steps| steps + 1, may_step);
    steps
}

/// The cells to step onto, from the origin of those [`distances`] to a cell that they reach.
pub(crate) fn way_to(goal: Cell, steps: &Grid<Option<u32>>, may_step: impl Fn(Cell, Direction) -> bool) -> Vec<Cell> {
    let back = |&cell: &Cell| {
        let leads_here = |&direction: &Direction| {
            let before = cell.step(direction);
            steps.at(before).map(|distance| distance + 1) == steps[cell] && may_step(before, direction.opposite())
        };
        Direction::ALL.into_iter().find(leads_here).map(|direction| cell.step(direction))
    };
    let mut way: Vec<Cell> =
        std::iter::successors(Some(goal), back).take_while(|&cell| steps[cell] > Some(0)).collect();
    way.reverse();
    way
}

/// Splits cells into the pieces that hang together side by side, in the order of their first cells.
pub(crate) fn pieces(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut waiting = Grid::new(Region::around(cells.iter().copied()), false);
    for &cell in cells {
        waiting[cell] = true;
    }
    let mut pieces = Vec::new();
    for &first in cells {
        if !std::mem::take(&mut waiting[first]) {
            continue;
        }
        let mut piece = vec![first];
        let mut next = 0;
        while let Some(cell) = piece.get(next) {
            for side in cell.sides() {
                if waiting.get(side) == Some(&true) {
                    waiting[side] = false;
                    piece.push(side);
                }
            }
            next += 1;
        }
        pieces.push(piece);
    }
    pieces
}
