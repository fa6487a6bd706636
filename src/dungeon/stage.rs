//! Neighborhoods, the gates between them, and locks.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::Region;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NeighborhoodId(pub usize);

/// A stage: rooms in one region, left only through a gate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Neighborhood {
    pub name: String,
    pub region: Region,
    /// With none, the dungeon's.
    pub theme: Option<KindName>,
    pub span: Span,
}

/// Permission for one locked door to lead from one neighborhood to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gate {
    pub from: NeighborhoodId,
    pub to: NeighborhoodId,
    pub lock: LockId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LockId(u8);

impl LockId {
    /// As many as there are pairs of an emblem and a colour.
    pub const LIMIT: usize = 64;
    pub const COLOURS: [&str; 8] = ["gold", "red", "blue", "green", "purple", "silver", "orange", "pink"];

    pub fn new(index: usize) -> Option<Self> {
        (index < Self::LIMIT).then_some(Self(index as u8))
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn emblem(self) -> Emblem {
        Emblem::ALL[self.index() % 8]
    }

    /// The first eight locks differ in both emblem and colour, and no two share both.
    pub fn colour(self) -> &'static str {
        Self::COLOURS[(self.index() + self.index() / 8) % 8]
    }

    /// How players know the lock and its keys: "gold star".
    pub fn mark(self) -> String {
        format!("{} {}", self.colour(), self.emblem().name())
    }
}

/// A set of locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LockSet(u64);

impl LockSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub fn has(self, lock: LockId) -> bool {
        self.0 >> lock.0 & 1 == 1
    }

    pub fn with(self, lock: LockId) -> Self {
        Self(self.0 | 1 << lock.0)
    }
}

/// A shape that marks a lock and its keys, or one switch of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Emblem {
    Star,
    Moon,
    Heart,
    Triangle,
    Diamond,
    Cross,
    Circle,
    Square,
}

impl Emblem {
    pub const ALL: [Self; 8] =
        [Self::Star, Self::Moon, Self::Heart, Self::Triangle, Self::Diamond, Self::Cross, Self::Circle, Self::Square];

    pub fn name(self) -> &'static str {
        ["star", "moon", "heart", "triangle", "diamond", "cross", "circle", "square"][self as usize]
    }
}

/// Where a lever points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Setting {
    Left,
    Middle,
    Right,
}

impl Setting {
    pub const ALL: [Self; 3] = [Self::Left, Self::Middle, Self::Right];

    pub fn numbered(number: u8) -> Self {
        Self::ALL[usize::from(number) % Self::ALL.len()]
    }

    pub fn name(self) -> &'static str {
        ["left", "middle", "right"][self as usize]
    }

    /// As a riddle says it.
    pub fn way(self) -> &'static str {
        ["left", "up", "right"][self as usize]
    }
}

/// The name of a catalog entry, spelled as the catalog spells it.
pub(crate) type KindName = Arc<str>;
