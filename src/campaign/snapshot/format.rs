//! The save format. These types change only by gaining fields with defaults, or with a new version and its upgrade.
//!
//! Kinds are held by name, and everything that the catalog doesn't give is held whole, so a save
//! needs neither the level file nor the builder.

use serde::{Deserialize, Serialize};

use crate::catalog::{Status, Surface};
use crate::dungeon::{Piece, PuzzleKind, Questions, RoomForm, Signal};
use crate::grid::Direction;
use crate::runtime::{Mood, Search, Stance, Threat, Trick};

pub(crate) const SNAPSHOT_VERSION: u32 = 3;

pub(super) type Xy = [i32; 2];

/// A whole run, at the moment between two turns.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(crate) struct Snapshot {
    pub(super) run: SavedRun,
    pub(super) turn: u64,
    pub(super) floor: SavedFloor,
    /// A row of `.` and `#` for each of the map's, with a margin of one all round; `#` has been seen.
    pub(super) seen: Vec<String>,
    /// In the order in which they take their turns.
    pub(super) things: Vec<SavedThing>,
    /// While Dot is in a puzzle room.
    #[serde(default)]
    pub(super) visit: Option<SavedVisit>,
    /// The cells whose terrain is not as it was built.
    #[serde(default)]
    pub(super) ground: Vec<SavedGround>,
    /// The cells whose terrain is not as Dot last saw it, as she saw it.
    #[serde(default)]
    pub(super) remembered: Vec<SavedGround>,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedGround {
    pub at: Xy,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// These two with their turns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cover: Option<(String, u8)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gas: Option<(String, u8)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prop: Option<String>,
}

/// The proof rests on the surface, so that stays as it was, whatever the catalog says today.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedKind {
    pub kind: String,
    pub surface: Surface,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedTerrain {
    pub base: Option<SavedKind>,
    /// With the index of its test among the barriers.
    pub when: Option<(usize, SavedKind)>,
    pub cells: Vec<Xy>,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedVisit {
    /// Where she came in.
    pub entry: Xy,
    pub began_as_built: bool,
    pub moves: u32,
    pub history: Vec<SavedStanding>,
    pub hint: Option<(Xy, Option<Direction>)>,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedStanding {
    pub dot: Xy,
    /// In a room with blocks, a digit for each of its cells, which is 1 under a block. Then the value of each part.
    pub arrangement: String,
    pub moves: u32,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedRun {
    pub seed: u64,
    pub first_depth: u32,
    pub is_campaign: bool,
    #[serde(default)]
    pub is_endless: bool,
    #[serde(default)]
    pub slain: u32,
    #[serde(default)]
    pub found: u32,
    #[serde(default)]
    pub harm_taken: u32,
    /// A death has been forgiven in it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_forgiven: bool,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedFloor {
    pub name: String,
    pub seed: u64,
    pub depth: u32,
    pub theme: String,
    pub light: u32,
    pub size: Xy,
    pub neighborhoods: Vec<(String, [i32; 4])>,
    pub locks: Vec<String>,
    pub rooms: Vec<SavedRoom>,
    pub passages: Vec<SavedPassage>,
    pub pieces: Vec<SavedPiece>,
    #[serde(default)]
    pub start: Option<Xy>,
    #[serde(default)]
    pub signals: Vec<(Signal, String)>,
    #[serde(default)]
    pub relics: Vec<String>,
    /// A room is named by one of its cells, and a lock by its index.
    #[serde(default)]
    pub barriers: Vec<Questions<Xy, usize>>,
    #[serde(default)]
    pub ice: Vec<Xy>,
    #[serde(default)]
    pub puzzles: Vec<SavedPuzzle>,
    #[serde(default)]
    pub terrain: Vec<SavedTerrain>,
    #[serde(default)]
    pub props: Vec<(Xy, SavedKind)>,
    /// Of the neighborhoods, in their order.
    #[serde(default)]
    pub themes: Vec<Option<String>>,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedPuzzle {
    pub kind: PuzzleKind,
    pub lock: usize,
    /// A cell of its own room.
    pub room: Option<Xy>,
    pub length: u32,
    /// A kind, with the least and the most of its points.
    pub prize: Option<(String, Option<[u32; 2]>)>,
}

/// What a piece was built into.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedHolder {
    Monster,
    Decor { blocks: bool },
}

/// A piece and its own fact. The circuit is compiled anew from these, so no save depends on how it is numbered.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedPiece {
    pub at: Xy,
    pub piece: Piece,
    pub lock: Option<usize>,
    pub value: u8,
    #[serde(default)]
    pub holder: Option<SavedHolder>,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedRoom {
    pub name: Option<String>,
    pub form: RoomForm,
    pub neighborhood: Option<usize>,
    pub cells: Vec<Xy>,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedPassage {
    pub from: Xy,
    pub to: Xy,
    pub one_way: bool,
    /// As it was built.
    pub door: Option<SavedDoor>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_found: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_yielded: bool,
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedDoor {
    Open,
    Closed,
    Hidden,
    Locked(usize),
    SmallLock,
    Bolted,
    Cracked,
    Window,
    Barrier(usize),
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedThing {
    pub at: Xy,
    pub parts: Vec<SavedPart>,
}

/// One component.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedPart {
    Dot {
        items: Vec<SavedItem>,
        /// The slots of her bag that are empty, in their order.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        gaps: Vec<usize>,
    },
    /// Without it she has the first kit.
    Talents {
        kit: String,
        gifts: Vec<String>,
        cooldown: u32,
        footwork: u32,
        embers: u32,
        stance: Stance,
    },
    /// Of a creature that was called up or split off.
    Minion,
    /// A boss that has made its entrance, with the tricks that it is wise to.
    Boss(Vec<Trick>),
    /// Each with its price.
    Stock(Vec<(SavedItem, u32)>),
    /// Dot has met it, and last saw it there.
    Spotted(Option<Xy>),
    Sheet {
        health: u32,
        full_health: u32,
        strength: u32,
        speed: u32,
    },
    Status {
        status: Status,
        turns: u32,
    },
    Creature {
        kind: String,
        mood: Mood,
        post: Xy,
        patience: u32,
        cooldown: u32,
        is_provoked: bool,
    },
    Friend,
    Intent {
        threat: Threat,
        cells: Vec<Xy>,
    },
    Decor {
        kind: String,
        blocks: bool,
        search: Search,
        loot: Option<SavedItem>,
        pain: Option<(String, u32)>,
    },
    /// On a creature, it is its haul.
    Item(SavedItem),
    Reward {
        item: SavedItem,
        is_examined: bool,
    },
    Hazard(String),
    /// An index into the floor's pieces.
    Piece(usize),
    /// The same, on a monster that something waits to see beaten.
    Quarry(usize),
    Note {
        text: String,
        fills_room: bool,
        is_read: bool,
    },
    WayDown,
    /// Dot has not seen it since it was dropped.
    Unnoticed,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedItem {
    pub kind: String,
    pub doses: Vec<u32>,
}
