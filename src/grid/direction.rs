//! The four directions, and sets of them.

use std::ops::{BitAnd, Not};

use serde::{Deserialize, Serialize};

/// One of the four ways to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Up the map.
    North,
    /// To the right.
    East,
    /// Down the map.
    South,
    /// To the left.
    West,
}

impl Direction {
    /// Clockwise from the north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        self.turned_right().turned_right()
    }

    #[inline]
    pub(crate) fn turned_right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub(crate) fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Directions(u8);

impl Directions {
    #[inline]
    pub fn such_that(is_in: impl Fn(Direction) -> bool) -> Self {
        Self(Direction::ALL.into_iter().fold(0, |bits, direction| bits | u8::from(is_in(direction)) << direction as u8))
    }

    #[inline]
    pub fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    #[inline]
    pub fn with(self, direction: Direction) -> Self {
        Self(self.0 | 1 << direction as u8)
    }

    #[inline]
    pub fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let direction = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(direction)
        })
    }
}

impl BitAnd for Directions {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Directions {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0 & 0b1111)
    }
}
