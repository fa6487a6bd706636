//! Version 1 of the save format. These types change only by gaining fields with defaults.
//!
//! Kinds are held by name, and everything that the catalog doesn't give is held whole, so a save
//! needs neither the level file nor the builder.

use serde::{Deserialize, Serialize};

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
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedRun {
    pub seed: u64,
    pub first_depth: u32,
    pub is_campaign: bool,
    /// Left out where false, so that the checksums of recordings from before it still hold.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_endless: bool,
    #[serde(default)]
    pub slain: u32,
    #[serde(default)]
    pub found: u32,
    #[serde(default)]
    pub harm_taken: u32,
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
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedRoom {
    pub name: Option<String>,
    pub form: String,
    pub neighborhood: Option<usize>,
    pub cells: Vec<Xy>,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedPassage {
    pub from: Xy,
    pub to: Xy,
    pub one_way: bool,
    pub door: Option<SavedDoor>,
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedDoor {
    Open,
    Closed,
    Hidden,
    Locked(usize),
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedThing {
    pub at: Xy,
    pub parts: Vec<Part>,
}

/// One component.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Part {
    Dot { keys: Vec<usize>, items: Vec<SavedItem> },
    Sheet { health: u32, full_health: u32, strength: u32, speed: u32 },
    Poisoned(u32),
    Creature { kind: String, mood: String, post: Xy, patience: u32, cooldown: u32, stunned: u32, is_provoked: bool },
    Friend,
    Intent { threat: String, cells: Vec<Xy> },
    Decor { kind: String, search: String, loot: Option<SavedItem>, pain: Option<(String, u32)> },
    Item(SavedItem),
    Reward { item: SavedItem, choice: usize, is_examined: bool },
    Hazard(String),
    Blunted,
    Key(usize),
    Button { lock: usize, emblem: String, turn: Option<usize>, is_pressed: bool },
    Lever { lock: usize, emblem: String, setting: String, answer: String },
    Writing { text: String, fills_room: bool, lock: Option<usize>, is_read: bool },
    WayDown,
    Obstacle,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedItem {
    pub kind: String,
    pub doses: Vec<u32>,
}
