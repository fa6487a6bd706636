//! What stands or lies in a dungeon's cells.

use std::fmt;
use std::sync::Arc;

use super::Dungeon;
use super::stage::{Emblem, LockId, Setting};
use crate::grid::Cell;
use crate::source::Span;

/// The name of a catalog entry, spelled as the catalog spells it.
pub(crate) type KindName = Arc<str>;

/// A piece of loot or a pain: `curePoison`, or `health(2,5)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Effect {
    pub kind: KindName,
    pub points: Option<Points>,
}

/// As a level file writes it.
impl fmt::Display for Effect {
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
        loot: Option<Effect>,
        pain: Option<Effect>,
    },
    Loot(Effect),
    Monster(KindName),
    Friend(KindName),
    Hazard(KindName),
    /// One of the three of which Dot may take one; they share a `choice`.
    Reward {
        loot: Effect,
        choice: usize,
    },
    Note {
        text: Arc<str>,
        fills_room: bool,
    },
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
    WayDown,
}

impl Nature {
    /// Whether Dot can never stand on its cell.
    pub fn blocks(&self) -> bool {
        matches!(self, Self::Decor { blocks: true, .. } | Self::Lever { .. } | Self::Reward { .. })
    }

    /// Whether no way may lead across its cell: it blocks, or stepping there does what can't be wanted in passing.
    pub fn is_obstacle(&self) -> bool {
        self.blocks() || matches!(self, Self::SequenceButton { .. } | Self::WayDown)
    }

    /// Whether Dot can't start on its cell.
    pub fn ousts_dot(&self) -> bool {
        self.is_obstacle() || matches!(self, Self::Monster(_) | Self::Friend(_))
    }

    /// The loot that it is or holds, and its pain.
    pub fn effects(&self) -> [Option<&Effect>; 2] {
        match self {
            Self::Decor { loot, pain, .. } => [loot.as_ref(), pain.as_ref()],
            Self::Loot(loot) | Self::Reward { loot, .. } => [Some(loot), None],
            _ => [None, None],
        }
    }

    pub fn class(&self) -> &'static str {
        match self {
            Self::Decor { .. } => "decor",
            Self::Loot(_) | Self::Reward { .. } | Self::Key => "loot",
            Self::Friend(_) => "friend",
            Self::Monster(_) => "monster",
            Self::Hazard(_) => "hazard",
            Self::Note { .. } => "note",
            Self::Button | Self::SequenceButton { .. } | Self::Lever { .. } => "switch",
            Self::Clue { .. } => "clue",
            Self::WayDown => "way_down",
        }
    }

    pub fn kind(&self) -> &str {
        match self {
            Self::Decor { kind, .. }
            | Self::Loot(Effect { kind, .. })
            | Self::Reward { loot: Effect { kind, .. }, .. }
            | Self::Monster(kind)
            | Self::Friend(kind)
            | Self::Hazard(kind) => kind,
            Self::Note { .. } => "note",
            Self::Key => "key",
            Self::Button | Self::SequenceButton { .. } => "button",
            Self::Lever { .. } => "lever",
            Self::Clue { .. } => "clue",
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
    /// The step that placed it.
    pub(crate) span: Span,
}

impl Thing {
    /// Its cell.
    pub fn at(&self) -> Cell {
        self.at
    }

    /// Its kind in the catalog, such as `Chest`; or `key`, `button`, `lever`, `clue`, `note` or `Way Down`.
    pub fn kind(&self) -> &str {
        self.nature.kind()
    }

    /// Whether nobody can stand on its cell.
    pub fn blocks(&self) -> bool {
        self.nature.blocks()
    }

    /// What it is to its lock, in a designer's word.
    pub(crate) fn role(&self) -> &str {
        match self.nature {
            Nature::Decor { .. } | Nature::Monster(_) if self.opens.is_some() => "key",
            _ => self.kind(),
        }
    }

    pub(crate) fn look(&self) -> Look {
        match (&self.nature, self.opens) {
            (Nature::Monster(kind), Some(_)) => Look::Guardian(kind.clone()),
            (
                Nature::Decor { kind, .. }
                | Nature::Loot(Effect { kind, .. })
                | Nature::Monster(kind)
                | Nature::Friend(kind)
                | Nature::Hazard(kind),
                _,
            ) => Look::Kind(kind.clone()),
            (Nature::Reward { loot, .. }, _) => Look::Reward(loot.kind.clone()),
            (Nature::Key, Some(lock)) => Look::Key(lock),
            (Nature::Button, Some(lock)) => Look::Button { lock, emblem: lock.emblem(), pressed: false },
            (&Nature::SequenceButton { emblem, .. }, Some(lock)) => Look::Button { lock, emblem, pressed: false },
            (&Nature::Lever { emblem, setting, .. }, Some(lock)) => Look::Lever { lock, emblem, setting },
            (Nature::Note { .. }, _) => Look::Note,
            (Nature::WayDown, _) => Look::WayDown,
            _ => Look::Clue,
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
    Key(LockId),
    Button {
        lock: LockId,
        emblem: Emblem,
        pressed: bool,
    },
    Lever {
        lock: LockId,
        emblem: Emblem,
        setting: Setting,
    },
    Clue,
    Note,
    WayDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SpikesLook {
    Down,
    Rising,
    Dull,
}

impl Dungeon {
    /// All that must be reached to open a lock.
    pub(crate) fn pieces_of(&self, lock: LockId) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(move |thing| thing.opens == Some(lock))
    }

    /// What a note or a clue says. A clue's words come from its puzzle, so they can't be wrong.
    pub(crate) fn writing_on(&self, thing: &Thing) -> Option<String> {
        let lever = match &thing.nature {
            Nature::Note { text, .. } => return Some(text.to_string()),
            Nature::Clue { lever } => *lever,
            _ => return None,
        };
        let mut order = Vec::new();
        for piece in self.pieces_of(thing.opens?) {
            match piece.nature {
                Nature::Lever { emblem, answer, .. } if lever == Some(emblem) => {
                    return Some(format!("Set the {} lever to the {}.", emblem.name(), answer.name()));
                }
                Nature::SequenceButton { emblem, turn } => order.push((turn, emblem.name())),
                _ => {}
            }
        }
        order.sort_unstable();
        let names: Vec<&str> = order.into_iter().map(|(_, name)| name).collect();
        Some(format!("Tread on the {}.", names.join(", then the ")))
    }
}
