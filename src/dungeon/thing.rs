//! What stands or lies in a dungeon's cells.

use std::fmt;
use std::sync::Arc;

use super::piece::{Footing, Piece, PieceLook, PieceRole};
use super::question::RelicId;
use super::stage::{KindName, LockId};
use crate::catalog::{Surface, TerrainId, TerrainKind};
use crate::grid::{Cell, Direction};
use crate::source::Span;

/// A piece of loot or a pain: `curePoison`, or `health(2,5)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RolledKind {
    pub kind: KindName,
    pub points: Option<Points>,
}

/// As a level file writes it.
impl fmt::Display for RolledKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.kind)?;
        self.points.map_or(Ok(()), |Points { min, max }| write!(formatter, "({min},{max})"))
    }
}

/// The least and the most that may be rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Points {
    pub min: u32,
    pub max: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Nature {
    Decor {
        kind: KindName,
        blocks: bool,
        loot: Option<RolledKind>,
        pain: Option<RolledKind>,
    },
    Loot(RolledKind),
    Monster(KindName),
    Friend(KindName),
    Hazard(KindName),
    /// Furniture, which nobody searches or needs to reach.
    Prop(Arc<TerrainKind>),
    /// One of the three of which Dot may take one; they share a `choice`.
    Reward {
        loot: RolledKind,
        choice: usize,
    },
    Note {
        text: Arc<str>,
        fills_room: bool,
    },
    Piece(Piece),
    Relic {
        kind: KindName,
        id: RelicId,
    },
    WayDown,
}

impl Nature {
    pub fn footing(&self) -> Footing {
        match self {
            Self::Decor { blocks: true, .. } => Footing::Solid,
            Self::Reward { .. } => Footing::Crumbling,
            Self::Piece(piece) => piece.footing(),
            Self::WayDown => Footing::Avoided,
            Self::Prop(kind) if kind.surface == Surface::Solid => Footing::Solid,
            Self::Decor { .. }
            | Self::Prop(_)
            | Self::Loot(_)
            | Self::Monster(_)
            | Self::Friend(_)
            | Self::Hazard(_)
            | Self::Relic { .. }
            | Self::Note { .. } => Footing::Free,
        }
    }

    /// Whether nobody can stand on its cell at the start.
    pub fn blocks(&self) -> bool {
        self.footing() > Footing::Avoided
    }

    /// Whether no way leads across its cell at the start.
    pub fn is_obstacle(&self) -> bool {
        self.footing() > Footing::Free
    }

    /// Whether Dot can't start on its cell.
    pub fn ousts_dot(&self) -> bool {
        self.is_obstacle() || matches!(self, Self::Monster(_) | Self::Friend(_))
    }

    /// The loot that it is or holds, and its pain.
    pub fn effects(&self) -> [Option<&RolledKind>; 2] {
        match self {
            Self::Decor { loot, pain, .. } => [loot.as_ref(), pain.as_ref()],
            Self::Loot(loot) | Self::Reward { loot, .. } => [Some(loot), None],
            Self::Monster(_)
            | Self::Friend(_)
            | Self::Hazard(_)
            | Self::Note { .. }
            | Self::Piece(_)
            | Self::Relic { .. }
            | Self::Prop(_)
            | Self::WayDown => [None, None],
        }
    }

    pub fn class(&self) -> &'static str {
        match self {
            Self::Decor { .. } => "decor",
            Self::Relic { .. } | Self::Loot(_) | Self::Reward { .. } => "loot",
            Self::Friend(_) => "friend",
            Self::Monster(_) => "monster",
            Self::Hazard(_) => "hazard",
            Self::Prop(_) => "prop",
            Self::Note { .. } => "note",
            Self::Piece(piece) => match piece.role() {
                PieceRole::Key | PieceRole::Reward | PieceRole::Carried => "loot",
                PieceRole::Fixture if matches!(piece, Piece::Switch(_)) => "switch",
                PieceRole::Fixture => "mechanism",
                PieceRole::Switch => "switch",
                PieceRole::Clue => "clue",
            },
            Self::WayDown => "way_down",
        }
    }

    pub fn kind(&self) -> &str {
        match self {
            Self::Decor { kind, .. }
            | Self::Loot(RolledKind { kind, .. })
            | Self::Reward { loot: RolledKind { kind, .. }, .. }
            | Self::Monster(kind)
            | Self::Friend(kind)
            | Self::Relic { kind, .. }
            | Self::Hazard(kind) => kind,
            Self::Prop(kind) => &kind.name,
            Self::Note { .. } => "note",
            Self::Piece(piece) => piece.name(),
            Self::WayDown => "Way Down",
        }
    }
}

/// Something placed in a dungeon: decor, loot, a monster, a part of a puzzle, the Way Down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    pub(crate) at: Cell,
    pub(crate) nature: Nature,
    /// The lock that needs this thing. Decor and monsters that have one hold its key.
    pub(crate) opens: Option<LockId>,
    /// The small key or the relic inside decor.
    pub(crate) holds: Option<Piece>,
    /// The step that placed it.
    pub(crate) span: Span,
    /// Whether the builder chose its cell. The level itself answers for the cells of the others.
    pub(crate) is_loose: bool,
}

impl Thing {
    pub(crate) fn new(at: Cell, nature: Nature, opens: Option<LockId>, span: Span) -> Self {
        Self { at, nature, opens, holds: None, span, is_loose: false }
    }

    /// Its cell.
    pub fn at(&self) -> Cell {
        self.at
    }

    /// Its kind in the catalog, such as `Chest`; the name of a piece, such as `key` or `block`; `note`; or `Way Down`.
    pub fn kind(&self) -> &str {
        self.nature.kind()
    }

    /// Whether nobody can stand on its cell.
    pub fn blocks(&self) -> bool {
        self.nature.blocks()
    }

    /// The piece that it is, or the key that it holds.
    pub(crate) fn piece(&self) -> Option<Piece> {
        match self.nature {
            Nature::Piece(piece) => Some(piece),
            Nature::Reward { choice, .. } => Some(Piece::Pedestal { choice }),
            Nature::Relic { id, .. } => Some(Piece::Relic(id)),
            Nature::Decor { .. } | Nature::Monster(_) => self.holds.or(self.opens.map(|_| Piece::Key)),
            Nature::Loot(_)
            | Nature::Friend(_)
            | Nature::Prop(_)
            | Nature::Hazard(_)
            | Nature::Note { .. }
            | Nature::WayDown => None,
        }
    }

    /// What it is to its lock, or else its kind, in a designer's word.
    pub(crate) fn noun(&self) -> &str {
        match (self.piece(), self.opens) {
            (Some(piece), Some(_)) => piece.name(),
            _ => self.kind(),
        }
    }

    pub(crate) fn look(&self) -> Look {
        match &self.nature {
            Nature::Monster(kind) if self.opens.is_some() => Look::Guardian(kind.clone()),
            Nature::Decor { kind, .. }
            | Nature::Loot(RolledKind { kind, .. })
            | Nature::Monster(kind)
            | Nature::Friend(kind)
            | Nature::Relic { kind, .. }
            | Nature::Hazard(kind) => Look::Kind(kind.clone()),
            Nature::Reward { loot, .. } => Look::Reward(loot.kind.clone()),
            Nature::Piece(piece) => Look::Piece(piece.look(self.opens.unwrap_or_default(), piece.values()[0])),
            Nature::Prop(kind) => Look::Prop(kind.id),
            Nature::Note { .. } => Look::Note,
            Nature::WayDown => Look::WayDown,
        }
    }
}

/// What the eye can tell of a thing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Look {
    Dot,
    Kind(KindName),
    /// Decor with its lid up, and what shows inside.
    Opened(KindName, Option<Box<Look>>),
    Searched(KindName),
    Reward(KindName),
    /// Spikes that are not up.
    Spikes(SpikesLook),
    Guardian(KindName),
    Prop(TerrainId),
    Piece(PieceLook),
    /// Half a beam, from the middle of the cell to that side.
    Beam(Direction),
    /// The line between two lamps that flip each other.
    Groove {
        is_level: bool,
    },
    Note,
    WayDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SpikesLook {
    Down,
    Rising,
    Dull,
}
