//! A cell, and its neighbours.

use std::fmt;

use super::direction::Direction;

/// A pair of coordinates. (0, 0) is the top left; x runs right and y down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The side neighbour in that direction.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        self.shifted([0, 1, 0, -1][direction as usize], [-1, 0, 1, 0][direction as usize])
    }

    #[inline]
    pub(crate) const fn shifted(self, right: i32, down: i32) -> Self {
        Self::new(self.x + right, self.y + down)
    }

    #[inline]
    pub(crate) fn sides(self) -> [Cell; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The eight neighbours, clockwise from the north.
    #[inline]
    pub(crate) fn ring(self) -> [Cell; 8] {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)].map(|(x, y)| self.shifted(x, y))
    }

    pub(crate) fn steps_to(self, other: Cell) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    pub(crate) fn distance_squared(self, other: Cell) -> u32 {
        self.x.abs_diff(other.x).pow(2) + self.y.abs_diff(other.y).pow(2)
    }

    /// The direction in which another cell mostly lies.
    pub(crate) fn heading_to(self, other: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().filter(|_| other != self).min_by_key(|&side| self.step(side).distance_squared(other))
    }

    pub(crate) fn direction_to(self, neighbour: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == neighbour)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.x, self.y)
    }
}
