//! The pieces of puzzles: how each is wired, how it stands in the way, and how it looks.
//!
//! Each piece has one fact of its own, and compiles to one device. Nothing else knows what a piece does.

use serde::{Deserialize, Serialize};

use super::layout::Room;
use super::part::{Part, PartLook, PlacedPart};
use super::puzzle::PuzzleKind;
use super::question::{RelicId, Signal};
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
    SmallKey,
    Relic(RelicId),
    /// Its fact is its signal's, which all the switches of that signal share.
    Switch(Signal),
    /// The facts of its room's cells say where it is.
    Block,
    Plate,
    /// It leads to the other of its pair, unless it is the far end of a one-way portal.
    Portal {
        pair: u16,
        leads: bool,
    },
    /// Stands for a monster that a barrier or an ambush waits to see beaten.
    Quarry,
    Part(Part),
}

/// What a thing makes of its cell. Of several on one cell, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Footing {
    #[default]
    Free,
    /// Its terrain says who can be there.
    Uneven,
    /// Dot may step there, but that does what can't be wanted in passing: no way leads across, and no creature enters.
    Avoided,
    /// Solid until its piece is solved, and then free.
    Crumbling,
    /// A block, which fills the cell only until it is pushed.
    Movable,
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
    SmallKey,
    Relic(RelicId),
    Switch { signal: Signal, is_on: bool },
    Block { is_on_a_plate: bool },
    Plate { lock: LockId, is_done: bool },
    Portal { pair: u16, leads: bool },
    Quarry,
    Part(LockId, PartLook),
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
            Self::SmallKey => "small_key",
            Self::Relic(_) => "relic",
            Self::Switch(_) => "switch",
            Self::Block => "block",
            Self::Plate => "plate",
            Self::Portal { .. } => "portal",
            Self::Quarry => "monster",
            Self::Part(part) => part.name(),
        }
    }

    /// In a text map.
    pub fn letter(self) -> char {
        match self {
            Self::Key => 'K',
            Self::Button | Self::SequenceButton { .. } | Self::Lever { .. } | Self::Part(Part::Lever(..)) => '*',
            Self::Clue { .. } | Self::Part(Part::Tablet(_)) => '?',
            Self::Pedestal { .. } => '!',
            Self::SmallKey => 'k',
            Self::Relic(_) => 'R',
            Self::Switch(_) => 'Y',
            Self::Block => 'B',
            Self::Plate => 'o',
            Self::Portal { .. } => 'O',
            Self::Quarry => 'M',
            Self::Part(Part::Seal(_)) => 'P',
            Self::Part(Part::Lamp { is_lit }) => {
                if is_lit {
                    '1'
                } else {
                    '0'
                }
            }
            Self::Part(Part::Mirror { is_rising }) => {
                if is_rising {
                    'Z'
                } else {
                    'N'
                }
            }
            Self::Part(Part::Beacon(_)) => 'A',
            Self::Part(Part::Crystal) => 'Q',
            Self::Part(Part::Tile) => 'x',
            Self::Part(Part::Gong) => 'G',
        }
    }

    pub fn role(self) -> PieceRole {
        match self {
            Self::Key => PieceRole::Key,
            Self::Button | Self::SequenceButton { .. } | Self::Lever { .. } => PieceRole::Switch,
            Self::Clue { .. } => PieceRole::Clue,
            Self::Pedestal { .. } => PieceRole::Reward,
            Self::Plate | Self::Quarry | Self::Part(Part::Seal(_)) => PieceRole::Switch,
            Self::SmallKey | Self::Relic(_) => PieceRole::Carried,
            Self::Switch(_) | Self::Block | Self::Portal { .. } | Self::Part(_) => PieceRole::Fixture,
        }
    }

    /// The mark that tells it from the other switches of its lock.
    pub fn emblem(self) -> Option<Emblem> {
        if let Self::SequenceButton { emblem, .. } | Self::Lever { emblem, .. } | Self::Part(Part::Lever(emblem, _)) =
            self
        {
            Some(emblem)
        } else {
            None
        }
    }

    pub fn part(self) -> Option<Part> {
        if let Self::Part(part) = self { Some(part) } else { None }
    }

    pub fn is_a_seal(self) -> bool {
        matches!(self, Self::Part(Part::Seal(_)))
    }

    pub fn is_a_tablet(self) -> bool {
        matches!(self, Self::Part(Part::Tablet(_)))
    }

    /// Whether nothing that Dot does to its cell fires it.
    pub fn is_driven(self) -> bool {
        matches!(self, Self::Block | Self::Plate | Self::Portal { .. } | Self::Quarry) || self.is_a_seal()
    }

    pub fn footing(self) -> Footing {
        match self {
            Self::Key | Self::Button | Self::Clue { .. } => Footing::Free,
            Self::SequenceButton { .. } => Footing::Avoided,
            Self::Lever { .. } => Footing::Solid,
            Self::Pedestal { .. } => Footing::Crumbling,
            Self::Portal { .. } => Footing::Avoided,
            Self::Block => Footing::Movable,
            Self::Switch(_) => Footing::Solid,
            Self::Part(part) if part.is_solid() => Footing::Solid,
            Self::SmallKey | Self::Relic(_) | Self::Plate | Self::Quarry | Self::Part(_) => Footing::Free,
        }
    }

    /// The value of its fact at the start, and once it is solved.
    pub(super) fn values(self) -> [u8; 2] {
        if let Self::Lever { setting, answer, .. } = self {
            return [setting as u8, answer as u8];
        }
        [self.part().map_or(UNUSED, Part::first_value), USED]
    }

    pub fn look(self, lock: LockId, value: u8) -> PieceLook {
        match self {
            Self::Key => PieceLook::Key(lock),
            Self::Button => PieceLook::Button { lock, emblem: lock.emblem(), pressed: value == USED },
            Self::SequenceButton { emblem, .. } => PieceLook::Button { lock, emblem, pressed: value == USED },
            Self::Lever { emblem, .. } => PieceLook::Lever { lock, emblem, setting: Setting::numbered(value) },
            Self::Clue { .. } => PieceLook::Clue,
            Self::Pedestal { .. } => PieceLook::Pedestal,
            Self::SmallKey => PieceLook::SmallKey,
            Self::Relic(relic) => PieceLook::Relic(relic),
            Self::Switch(signal) => PieceLook::Switch { signal, is_on: value == USED },
            Self::Block => PieceLook::Block { is_on_a_plate: false },
            Self::Plate => PieceLook::Plate { lock, is_done: value == USED },
            Self::Portal { pair, leads } => PieceLook::Portal { pair, leads },
            Self::Quarry => PieceLook::Quarry,
            Self::Part(part) => PieceLook::Part(lock, part.look(value)),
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
            Self::SmallKey => "take a small key".to_owned(),
            Self::Plate => format!("{}{lock}", PuzzleKind::Blocks.aim()),
            Self::Part(Part::Seal(kind)) => format!("{}{lock}", kind.aim()),
            Self::Relic(_) | Self::Switch(_) | Self::Block | Self::Portal { .. } | Self::Quarry | Self::Part(_) => {
                format!("use the {}{lock}", self.name())
            }
        }
    }

    /// What a clue says, given all the pieces of its lock. Its words come from them, so they can't be wrong.
    pub fn writing(self, of_its_lock: impl Iterator<Item = Piece>) -> Option<String> {
        if let Self::Part(Part::Tablet(saying)) = self {
            return Some(saying.words());
        }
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
    /// Dot carries it for the rest of the floor, and it belongs to no lock.
    Carried,
    /// It stays where it is, and no lock needs it.
    Fixture,
}

impl WiredPiece {
    pub fn solved(&self) -> Reading {
        self.fact.at(self.piece.values()[1])
    }

    pub(super) fn placed(&self) -> PlacedPart {
        PlacedPart { part: self.piece.part(), at: self.at, fact: self.fact }
    }

    /// `fellows` are the pieces of its lock, the pedestals of its choice, or the parts of its sealed room.
    /// `covering` gives the reading that says that a block is on a cell.
    pub(super) fn rules(
        &self,
        fellows: &[WiredPiece],
        room: &Room,
        covering: impl Fn(Cell) -> Option<Reading>,
    ) -> Vec<Rule> {
        let is_unused = Test::Is(self.fact.at(UNUSED));
        let becomes_used = [Change::Set(self.solved())];
        let is_solved = |fellow: &WiredPiece| Test::Is(fellow.solved());
        match self.piece {
            Piece::Key | Piece::Button | Piece::Clue { .. } | Piece::SmallKey | Piece::Relic(_) | Piece::Quarry => {
                vec![Rule::works(is_unused, becomes_used)]
            }
            Piece::Switch(_) => vec![Rule::works(Test::always(), [Change::Cycle { fact: self.fact, values: 2 }])],
            Piece::Block | Piece::Portal { .. } => Vec::new(),
            Piece::Plate => {
                let plates = || fellows.iter().filter(|fellow| fellow.piece == Piece::Plate);
                // A plate in a room with no block is never covered.
                let covered = plates().map(|plate| covering(plate.at).map_or(Test::any([]), Test::Is));
                vec![Rule::works(
                    Test::all(covered.chain([is_unused])),
                    plates().map(|plate| Change::Set(plate.solved())),
                )]
            }
            Piece::Part(part) => {
                let others = fellows.iter().filter(|fellow| fellow.piece != Piece::Block).map(Self::placed);
                part.rules(self.at, self.fact, &others.collect::<Vec<_>>(), room)
            }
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
        let lever = if let Piece::Lever { emblem, .. } = self.piece {
            Some(emblem)
        } else if let Piece::SequenceButton { .. } = self.piece {
            None
        } else {
            return Hint::Needless;
        };
        let clue = fellows.iter().find(|fellow| fellow.piece == Piece::Clue { lever });
        clue.map_or(Hint::Missing, |clue| Hint::From(clue.device))
    }
}
