//! The figures of a dungeon that a survey measures, and that a level may set bounds on.

use crate::schema::Amount;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Retries,
    Rooms,
    FloorArea,
    DeadEnds,
    Loops,
    SolutionLength,
    Backtracking,
    Monsters,
    Loot,
}

impl Figure {
    pub const ALL: [Self; 9] = [
        Self::Retries,
        Self::Rooms,
        Self::FloorArea,
        Self::DeadEnds,
        Self::Loops,
        Self::SolutionLength,
        Self::Backtracking,
        Self::Monsters,
        Self::Loot,
    ];

    /// In JSON, and in a level.
    pub fn key(self) -> &'static str {
        match self {
            Self::Retries => "retries",
            Self::Rooms => "rooms",
            Self::FloorArea => "floor_area",
            Self::DeadEnds => "dead_ends",
            Self::Loops => "loops",
            Self::SolutionLength => "solution_length",
            Self::Backtracking => "backtracking",
            Self::Monsters => "monsters",
            Self::Loot => "loot",
        }
    }

    pub fn title(self) -> String {
        self.key().replace('_', " ")
    }
}

#[derive(Debug)]
pub(crate) struct Expectation {
    pub figure: Figure,
    pub within: Amount,
    pub span: Span,
}
