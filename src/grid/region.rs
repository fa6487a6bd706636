//! Rectangles of cells.

use std::fmt;

use super::cell::Cell;
use super::direction::Directions;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Region {
    pub(crate) const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest region that holds all of `cells`.
    pub(crate) fn around(cells: impl IntoIterator<Item = Cell>) -> Self {
        let widen = |(first, last): (Cell, Cell), (cell, _): (Cell, Cell)| {
            (Cell::new(first.x.min(cell.x), first.y.min(cell.y)), Cell::new(last.x.max(cell.x), last.y.max(cell.y)))
        };
        let corners = cells.into_iter().map(|cell| (cell, cell)).reduce(widen);
        corners.map_or_else(Self::default, |(first, last)| {
            Self::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1)
        })
    }

    /// Whether the cell lies inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (cell.x >= self.x) & (cell.y >= self.y) & (cell.x < self.right()) & (cell.y < self.bottom())
    }

    /// The steps from a cell inside to the edge, in the order of [`Direction::ALL`].
    #[inline]
    pub(crate) fn room_beyond(self, cell: Cell) -> [usize; 4] {
        [cell.y - self.y, self.right() - 1 - cell.x, self.bottom() - 1 - cell.y, cell.x - self.x]
            .map(|steps| steps as usize)
    }

    /// The directions in which a step from a cell inside stays inside.
    #[inline]
    pub(crate) fn ways_within(self, cell: Cell) -> Directions {
        let room = self.room_beyond(cell);
        Directions::such_that(|direction| room[direction as usize] > 0)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Cell::new(x, y)))
    }

    /// The first column beyond the region.
    #[inline]
    pub(crate) fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row beyond the region.
    #[inline]
    pub(crate) fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(crate) fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(crate) fn centre(self) -> Cell {
        Cell::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    #[inline]
    pub(crate) fn grown(self, margin: i32) -> Self {
        Self::new(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    #[inline]
    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()) - x;
        let height = self.bottom().min(other.bottom()) - y;
        (width > 0 && height > 0).then_some(Self::new(x, y, width, height))
    }

    /// Whether two regions that aren't empty share a cell.
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        (self.x < other.right()) & (other.x < self.right()) & (self.y < other.bottom()) & (other.y < self.bottom())
    }

    #[inline]
    pub(crate) fn encloses(self, other: Self) -> bool {
        self.overlap(other) == Some(other)
    }

    /// The cells of rock that a line from one region to the other must cross, at least.
    #[inline]
    pub(crate) fn gap_to(self, other: Self) -> u32 {
        let across = (other.x - self.right()).max(self.x - other.right());
        let down = (other.y - self.bottom()).max(self.y - other.bottom());
        (across.max(0) + down.max(0)) as u32
    }

    /// The fewest steps from `cell` into the region.
    #[inline]
    pub(crate) fn steps_from(self, cell: Cell) -> u32 {
        ((self.x - cell.x).max(cell.x + 1 - self.right()).max(0)
            + (self.y - cell.y).max(cell.y + 1 - self.bottom()).max(0)) as u32
    }
}

impl fmt::Display for Region {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} to {}", Cell::new(self.x, self.y), Cell::new(self.right() - 1, self.bottom() - 1))
    }
}
