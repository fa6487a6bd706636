//! A value for each cell of a region.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::cell::Cell;
use super::direction::Direction;
use super::region::Region;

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
        // A cell before the first row or column wraps round to a number that is too large.
        let (x, y) = (cell.x.wrapping_sub(self.region.x) as u32, cell.y.wrapping_sub(self.region.y) as u32);
        let (width, height) = (self.region.width as u32, self.region.height as u32);
        if x < width && y < height { self.values.get((y * width + x) as usize) } else { None }
    }

    #[inline]
    pub(super) fn stride(&self, direction: Direction) -> isize {
        let step = Cell::default().step(direction);
        (step.y * self.region.width + step.x) as isize
    }

    #[inline]
    pub(super) fn offset(&self, cell: Cell) -> usize {
        debug_assert!(self.region.contains(cell), "{cell} is outside {}", self.region);
        ((cell.y - self.region.y) * self.region.width + cell.x - self.region.x) as usize
    }

    #[inline]
    pub(super) fn cell_at(&self, offset: usize) -> Cell {
        Cell::new(self.region.x + offset as i32 % self.region.width, self.region.y + offset as i32 / self.region.width)
    }

    pub(super) fn values(&self) -> &[T] {
        &self.values
    }

    pub(super) fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The rows of a part that lies wholly inside.
    #[inline]
    pub fn rows(&self, part: Region) -> impl Iterator<Item = &[T]> {
        (part.y..part.bottom()).map(move |y| &self.values[self.offset(Cell::new(part.x, y))..][..part.width as usize])
    }

    /// Another grid, of as much of `part` as lies inside.
    pub fn converted<U>(&self, part: Region, convert: impl Fn(&T) -> U) -> Grid<U> {
        let region = self.region.overlap(part).unwrap_or_default();
        let mut values = Vec::with_capacity(region.area());
        for row in self.rows(region) {
            values.extend(row.iter().map(&convert));
        }
        Grid { region, values }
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

    /// The values beside a cell that is inside, in the order of [`Direction::ALL`].
    #[inline]
    pub fn beside(&self, cell: Cell) -> [Option<T>; 4] {
        let (here, width) = (self.offset(cell), self.region.width as usize);
        if self.region.grown(-1).contains(cell) {
            return [
                self.values[here - width],
                self.values[here + 1],
                self.values[here + width],
                self.values[here - 1],
            ];
        }
        Direction::ALL.map(|side| self.at(cell.step(side)))
    }

    /// The first value that lies straight ahead of `cell`, at most `reach` steps away, and the steps to it.
    #[inline]
    pub fn first_along(&self, cell: Cell, heading: Direction, reach: usize) -> Option<(usize, T)> {
        let (here, stride) = (self.offset(cell), self.stride(heading));
        let (mut there, mut steps, last) = (here, 0, reach.min(self.region.room_beyond(cell)[heading as usize]));
        while steps < last {
            (there, steps) = (there.wrapping_add_signed(stride), steps + 1);
            if let Some(value) = self.values[there] {
                return Some((steps, value));
            }
        }
        None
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

/// As [`distances`], where each step has a cost from 1 up, or none if it can't be taken.
pub(crate) fn costs(
    region: Region,
    origin: Cell,
    cost_of: impl Fn(Cell, Direction) -> Option<u8>,
) -> Grid<Option<u32>> {
    let mut least = Grid::new(region, None);
    least[origin] = Some(0);
    // Costs are small, so a list for each total is quicker than a heap.
    let (mut waiting, mut total) = (VecDeque::from([vec![origin]]), 0);
    while let Some(cells) = waiting.pop_front() {
        for cell in cells {
            if least[cell] != Some(total) {
                continue;
            }
            for direction in region.ways_within(cell).iter() {
                let next = cell.step(direction);
                if least[next].is_none_or(|known| known > total + 1)
                    && let Some(cost) = cost_of(cell, direction)
                    && least[next].is_none_or(|known| known > total + u32::from(cost))
                {
                    least[next] = Some(total + u32::from(cost));
                    waiting.resize_with(waiting.len().max(cost.into()), Vec::new);
                    waiting[usize::from(cost) - 1].push(next);
                }
            }
        }
        total += 1;
    }
    least
}
