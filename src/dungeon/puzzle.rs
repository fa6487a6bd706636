//! The kinds of puzzle.

use serde::{Deserialize, Serialize};

/// Saves hold it by these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PuzzleKind {
    Key,
    Buttons,
    Sequence,
    Combination,
    Guardian,
    Blocks,
    Slide,
    Mirrors,
    Lamps,
    Tread,
    Riddle,
    Ambush,
}

impl PuzzleKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Buttons => "buttons",
            Self::Sequence => "sequence",
            Self::Combination => "combination",
            Self::Guardian => "guardian",
            Self::Blocks => "blocks",
            Self::Slide => "slide",
            Self::Mirrors => "mirrors",
            Self::Lamps => "lamps",
            Self::Tread => "tread",
            Self::Riddle => "riddle",
            Self::Ambush => "ambush",
        }
    }

    /// What its length is counted in.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Key | Self::Guardian => "key",
            Self::Buttons | Self::Sequence => "button",
            Self::Combination => "lever",
            Self::Blocks => "push",
            Self::Slide => "move",
            Self::Mirrors => "turn",
            Self::Lamps => "press",
            Self::Tread => "step",
            Self::Riddle => "pull",
            Self::Ambush => "monster",
        }
    }

    /// What Dot must do, to follow a verb such as "must".
    pub fn aim(self) -> &'static str {
        match self {
            Self::Key => "find the key",
            Self::Buttons => "press all the buttons",
            Self::Sequence => "press the buttons in order",
            Self::Combination => "set the levers",
            Self::Guardian => "beat the guardian",
            Self::Blocks => "push a block onto every plate",
            Self::Slide => "cross the ice to the button",
            Self::Mirrors => "light every crystal with the beam",
            Self::Lamps => "light all the lamps",
            Self::Tread => "step on every tile exactly once",
            Self::Riddle => "set the levers as the tablets say, and strike the gong",
            Self::Ambush => "win the fight",
        }
    }
}
