//! The pieces of puzzles: how each is wired, how it stands in the way, and how it looks.
//!
//! Each piece has one fact of its own, and compiles to one device. Nothing else knows what a piece does.

use serde::{Deserialize, Serialize};

use super::stage::{Emblem, LockId, Setting};
use crate::grid::Cell;
use crate::mechanism::{Change, DeviceId, Fact, Hint, Reading, Response, Rule, Test};

const UNUSED: u8 = 0;
const USED: u8 = 1;

/// Saves hold it by these names, which therefore never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Piece {
    Key,
    /// One of several that may be pressed in any order.
    Button,
    /// A button that counts only after those with a lower `turn`.
    SequenceButton {
        emblem: Emblem,
        turn: usize,
    },
    Lever {
        emblem: Emblem,
        setting: Setting,
        answer: Setting,
    },
    /// Tells the answer of that lever, or with none, the order of the buttons.
    Clue {
        lever: Option<Emblem>,
    },
    /// Taking its reward makes all the pedestals of that choice crumble.
    Pedestal {
        choice: usize,
    },
}

/// What a thing makes of its cell. Of several on one cell, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Footing {
    #[default]
    Free,
    /// Dot may step there, but that does what can't be wanted in passing: no way leads across, and no creature enters.
    Avoided,
    /// Solid until its piece is solved, and then free.
    Crumbling,
    Solid,
}

/// What the eye can tell of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PieceLook {
    Key(LockId),
    Button { lock: LockId, emblem: Emblem, pressed: bool },
    Lever { lock: LockId, emblem: Emblem, setting: Setting },
    Clue,
    Pedestal,
}

/// A piece with its place in the circuit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WiredPiece {
    pub piece: Piece,
    pub lock: Option<LockId>,
    pub at: Cell,
    /// Its index among the dungeon's things.
    pub thing: usize,
    pub fact: Fact,
    pub device: DeviceId,
}

impl Piece {
    /// A designer's word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Button | Self::SequenceButton { .. } => "button",
            Self::Lever { .. } => "lever",
            Self::Clue { .. } => "clue",
            Self::Pedestal { .. } => "pedestal",
        }
    }

    pub fn role(self) -> PieceRole {
        match self {
            Self::Key => PieceRole::Key,
            Self::Button | Self::SequenceButton { .. } | Self::Lever { .. } => PieceRole::Switch,
            Self::Clue { .. } => PieceRole::Clue,
            Self::Pedestal { .. } => PieceRole::Reward,
        }
    }

    /// The mark that tells it from the other switches of its lock.
    pub fn emblem(self) -> Option<Emblem> {
        match self {
            Self::SequenceButton { emblem, .. } | Self::Lever { emblem, .. } => Some(emblem),
            Self::Key | Self::Button | Self::Clue { .. } | Self::Pedestal { .. } => None,
        }
    }

    pub fn footing(self) -> Footing {
        match self {
            Self::Key | Self::Button | Self::Clue { .. } => Footing::Free,
            Self::SequenceButton { .. } => Footing::Avoided,
            Self::Lever { .. } => Footing::Solid,
            Self::Pedestal { .. } => Footing::Crumbling,
        }
    }

    /// The value of its fact at the start, and once it is solved.
    pub(super) fn values(self) -> [u8; 2] {
        match self {
            Self::Lever { setting, answer, .. } => [setting as u8, answer as u8],
            Self::Key | Self::Button | Self::SequenceButton { .. } | Self::Clue { .. } | Self::Pedestal { .. } => {
                [UNUSED, USED]
            }
        }
    }

    pub fn look(self, lock: LockId, value: u8) -> PieceLook {
        match self {
            Self::Key => PieceLook::Key(lock),
            Self::Button => PieceLook::Button { lock, emblem: lock.emblem(), pressed: value == USED },
            Self::SequenceButton { emblem, .. } => PieceLook::Button { lock, emblem, pressed: value == USED },
            Self::Lever { emblem, .. } => PieceLook::Lever { lock, emblem, setting: Setting::numbered(value) },
            Self::Clue { .. } => PieceLook::Clue,
            Self::Pedestal { .. } => PieceLook::Pedestal,
        }
    }

    /// What a solution says to do with it. `lock` is " for `iron`", or nothing.
    pub fn instruction(self, lock: &str) -> String {
        match self {
            Self::Key => format!("take the key{lock}"),
            Self::Button => format!("press the button{lock}"),
            Self::SequenceButton { emblem, .. } => format!("press the {} button{lock}", emblem.name()),
            Self::Lever { emblem, answer, .. } => {
                format!("set the {} lever{lock} to the {}", emblem.name(), answer.name())
            }
            Self::Clue { .. } => format!("read the clue{lock}"),
            Self::Pedestal { .. } => "take a reward, so that the pedestals crumble".to_owned(),
        }
    }

    /// What a clue says, given all the pieces of its lock. Its words come from them, so they can't be wrong.
    pub fn writing(self, of_its_lock: impl Iterator<Item = Piece>) -> Option<String> {
        let Self::Clue { lever } = self else { return None };
        let mut order = Vec::new();
        for piece in of_its_lock {
            if let Self::Lever { emblem, answer, .. } = piece
                && lever == Some(emblem)
            {
                return Some(format!("Set the {} lever to the {}.", emblem.name(), answer.name()));
            }
            if let Self::SequenceButton { emblem, turn } = piece {
                order.push((turn, emblem.name()));
            }
        }
        order.sort_unstable();
        let names: Vec<&str> = order.into_iter().map(|(_, name)| name).collect();
        Some(format!("Tread on the {}.", names.join(", then the ")))
    }
}

/// What a piece is to its lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PieceRole {
    /// The lock needs it, and Dot carries it to the door.
    Key,
    /// The lock needs it, and the last one opens the doors from afar.
    Switch,
    Clue,
    /// It belongs to no lock.
    Reward,
}

impl WiredPiece {
    pub(super) fn solved(&self) -> Reading {
        self.fact.at(self.piece.values()[1])
    }

    /// `fellows` are the pieces of its lock, or the pedestals of its choice, itself included.
    pub(super) fn rules(&self, fellows: &[WiredPiece]) -> Vec<Rule> {
        let is_unused = Test::Is(self.fact.at(UNUSED));
        let becomes_used = [Change::Set(self.solved())];
        let is_solved = |fellow: &WiredPiece| Test::Is(fellow.solved());
        match self.piece {
            Piece::Key | Piece::Button | Piece::Clue { .. } => vec![Rule::works(is_unused, becomes_used)],
            Piece::SequenceButton { turn, .. } => {
                let (mut is_next, mut all_rise) = (vec![is_unused.clone()], Vec::new());
                for fellow in fellows {
                    let Piece::SequenceButton { turn: other_turn, .. } = fellow.piece else { continue };
                    all_rise.push(Change::Set(fellow.fact.at(UNUSED)));
                    if other_turn < turn {
                        is_next.push(is_solved(fellow));
                    }
                }
                vec![
                    Rule::works(Test::all(is_next), becomes_used),
                    Rule { when: is_unused, changes: all_rise, response: Response::Reset },
                ]
            }
            Piece::Lever { .. } => {
                // Once all the levers of a lock are right they stick, so a solved puzzle stays solved.
                let levers = fellows.iter().filter(|fellow| matches!(fellow.piece, Piece::Lever { .. }));
                vec![
                    Rule { when: Test::all(levers.map(is_solved)), changes: Vec::new(), response: Response::Idle },
                    Rule::works(Test::always(), [Change::Cycle { fact: self.fact, values: Setting::ALL.len() as u8 }]),
                ]
            }
            Piece::Pedestal { .. } => {
                vec![Rule::works(is_unused, fellows.iter().map(|fellow| Change::Set(fellow.solved())))]
            }
        }
    }

    pub(super) fn hint(&self, fellows: &[WiredPiece]) -> Hint {
        let lever = match self.piece {
            Piece::SequenceButton { .. } => None,
            Piece::Lever { emblem, .. } => Some(emblem),
            Piece::Key | Piece::Button | Piece::Clue { .. } | Piece::Pedestal { .. } => return Hint::Needless,
        };
        let clue = fellows.iter().find(|fellow| fellow.piece == Piece::Clue { lever });
        clue.map_or(Hint::Missing, |clue| Hint::From(clue.device))
    }
}
