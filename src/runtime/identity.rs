//! What Dot can tell of a thing by looking at it. How it is drawn and how it is described both follow from this.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::actors::Mood;
use super::floor::Floor;
use super::intentions::Intention;
use super::item::{Item, Ware};
use super::statuses::Statuses;
use super::tricks::Trick;
use super::vitals::Sheet;
use crate::catalog::{Class, Kind, TerrainKind};
use crate::dungeon::{LockId, Look, Passage, Piece, PieceLook, Question, Signal, SpikesLook, WiredDoor, WiredPiece};
use crate::grid::{Cell, Direction};
use crate::mechanism::DeviceId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    Dot,
    Creature {
        kind: Arc<Kind>,
        holds_a_key: bool,
        is_quarry: bool,
    },
    /// A hiding monster is this too. What is inside shows only while the lid is up.
    Decor {
        kind: Arc<Kind>,
        search: Search,
        inside: Option<Box<Look>>,
        /// The tell of a trap, or of a monster in disguise.
        is_suspect: bool,
    },
    Item(Item),
    Reward(Item),
    Relic(Arc<Kind>),
    /// Spikes that are up have no look of their own.
    Hazard {
        kind: Arc<Kind>,
        spikes: Option<SpikesLook>,
    },
    /// `writing` once she has read it.
    Piece {
        look: PieceLook,
        has_a_clue: bool,
        writing: Option<String>,
    },
    Note {
        writing: Option<String>,
    },
    WayDown,
}

/// How far decor has been searched. Saves hold it by these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Search {
    Untouched,
    /// Its lid is up.
    Opened,
    Done,
}

impl Identity {
    pub fn look(&self) -> Look {
        match self {
            Self::Dot => Look::Dot,
            Self::Creature { kind, holds_a_key: true, .. } => Look::Guardian(kind.name.clone()),
            Self::Decor { kind, search: Search::Opened, inside, .. } => Look::Opened(kind.name.clone(), inside.clone()),
            Self::Decor { kind, search: Search::Done, .. } => Look::Searched(kind.name.clone()),
            Self::Hazard { spikes: Some(spikes), .. } => Look::Spikes(*spikes),
            Self::Creature { kind, .. }
            | Self::Decor { kind, .. }
            | Self::Item(Item { kind, .. })
            | Self::Relic(kind)
            | Self::Hazard { kind, .. } => Look::Kind(kind.name.clone()),
            Self::Reward(item) => Look::Reward(item.kind.name.clone()),
            Self::Piece { look, .. } => Look::Piece(*look),
            Self::Note { .. } => Look::Note,
            Self::WayDown => Look::WayDown,
        }
    }
}

/// How a creature that isn't hiding stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bearing {
    pub mood: Mood,
    pub is_friend: bool,
    pub statuses: Statuses,
    pub sheet: Option<Sheet>,
    pub intention: Option<Intention>,
    /// Toward the cells that it has marked, or toward Dot while it hunts.
    pub facing: Option<Direction>,
}

/// All that pointing at a creature tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Appraisal {
    pub bearing: Bearing,
    /// What each would deal to the other now.
    pub dots_blow: Option<u32>,
    pub its_blow: Option<u32>,
    /// Whether her blow would hurt her too.
    pub backfires: bool,
    pub wise_to: Vec<Trick>,
    pub wares: Vec<Ware>,
    pub key: Option<LockId>,
    pub is_quarry: bool,
    pub haul: Option<Item>,
}

/// Something that has been pointed at, or asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Examined {
    Thing(Identity, Option<Box<Appraisal>>),
    /// With its door as it is now.
    Passage(Passage, Vec<Need>, Option<Demand>),
    /// That of a puzzle room.
    Ice,
    /// With the turns that are left of a cover.
    Terrain(Arc<TerrainKind>, Option<u8>),
}

/// What a barrier asks, as Dot can tell it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Demand {
    On(Signal),
    Relic(Arc<Kind>),
    Cleared,
    Opened(LockId),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Demand {
    /// Of one who stands at that end. None for a passage with no barrier.
    pub(super) fn at(passage: &Passage, end: Cell, floor: &Floor) -> Option<Self> {
        Self::of(floor.dungeon.question_at(passage, end)?, floor)
    }

    fn of(question: &Question, floor: &Floor) -> Option<Self> {
        let each = |parts: &[Question]| parts.iter().filter_map(|part| Self::of(part, floor)).collect();
        Some(match question {
            Question::On(signal) => Self::On(*signal),
            Question::Has(relic) => Self::Relic(floor.relic(Piece::Relic(*relic))?),
            Question::Cleared(_) => Self::Cleared,
            Question::Opened(lock) => Self::Opened(*lock),
            Question::Not(part) => Self::Not(Box::new(Self::of(part, floor)?)),
            Question::All(parts) => Self::All(each(parts)),
            Question::Any(parts) => Self::Any(each(parts)),
        })
    }
}

/// One of the pieces that a lock needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Need {
    pub piece: Piece,
    pub is_met: bool,
    /// What a key is held by: a monster, or decor.
    pub holder: Option<Class>,
}

/// All that a door's lock needs, met or not. `holder` tells what holds a device.
pub(super) fn needs_of(door: &WiredDoor, floor: &Floor, holder: impl Fn(DeviceId) -> Option<Class>) -> Vec<Need> {
    let pieces = floor.circuit()[door.barrier].needs.iter().filter_map(|&device| floor.wiring().piece_of(device));
    let need = |wired: &WiredPiece| Need {
        piece: wired.piece,
        is_met: floor.is_solved(wired.device),
        holder: holder(wired.device),
    };
    pieces.map(need).collect()
}
