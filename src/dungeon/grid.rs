//! A value for each cell of a region.

use std::collections::VecDeque;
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
}

/// The fewest steps from `origin` to each cell of `region` that allowed steps lead to.
pub(crate) fn distances(region: Region, origin: Cell, may_step: impl Fn(Cell, Direction) -> bool) -> Grid<Option<u32>> {
    let mut steps = Grid::new(region, None);
    if !region.contains(origin) {
        return steps;
    }
    steps[origin] = Some(0);
    let mut queue = VecDeque::from([(origin, 0)]);
    while let Some((cell, distance)) = queue.pop_front() {
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if steps.get(next) == Some(&None) && may_step(cell, direction) {
                steps[next] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    steps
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
