//! Upgrades a snapshot of version 1, in which each piece of a puzzle held its own state and Dot held her keys.

use serde::Deserialize;
use serde_json::Value;

use super::format::{SavedItem, SavedPart, SavedPiece, SavedThing, Snapshot, Xy};
use crate::catalog::Status;
use crate::dungeon::{Emblem, Piece, Setting};
use crate::runtime::{Mood, Search};

/// Reads a snapshot of any version. Those after the first differ only by fields that have defaults.
pub(crate) fn read_snapshot(value: Value, version: u32) -> serde_json::Result<Snapshot> {
    if version > 1 { serde_json::from_value(value) } else { upgrade(value) }
}

#[derive(Deserialize)]
struct OldThing {
    at: Xy,
    parts: Vec<OldPart>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldPart {
    Dot {
        keys: Vec<usize>,
        items: Vec<SavedItem>,
    },
    Poisoned(u32),
    Creature {
        kind: String,
        mood: Mood,
        post: Xy,
        patience: u32,
        cooldown: u32,
        stunned: u32,
        is_provoked: bool,
    },
    Decor {
        kind: String,
        search: Search,
        loot: Option<SavedItem>,
        pain: Option<(String, u32)>,
    },
    Reward {
        item: SavedItem,
        choice: usize,
        is_examined: bool,
    },
    Blunted,
    Key(usize),
    Button {
        lock: usize,
        emblem: Emblem,
        turn: Option<usize>,
        is_pressed: bool,
    },
    Lever {
        lock: usize,
        emblem: Emblem,
        setting: Setting,
        answer: Setting,
    },
    Writing {
        text: String,
        fills_room: bool,
        lock: Option<usize>,
        is_read: bool,
    },
    Obstacle,
    #[serde(untagged)]
    Unchanged(SavedPart),
}

fn upgrade(mut value: Value) -> serde_json::Result<Snapshot> {
    let none = || Value::Array(Vec::new());
    let old_things = value.get_mut("things").map(|things| std::mem::replace(things, none()));
    if let Some(floor) = value.get_mut("floor").and_then(Value::as_object_mut) {
        floor.insert("pieces".to_owned(), none());
    }
    let mut snapshot: Snapshot = serde_json::from_value(value)?;
    for thing in serde_json::from_value::<Vec<OldThing>>(old_things.unwrap_or_default())? {
        snapshot.things.push(upgrade_thing(thing, &mut snapshot.floor.pieces));
    }
    Ok(snapshot)
}

fn upgrade_thing(OldThing { at, parts: old_parts }: OldThing, pieces: &mut Vec<SavedPiece>) -> SavedThing {
    let blocks = old_parts.iter().any(|part| matches!(part, OldPart::Obstacle));
    let mut add = |piece, lock, value| {
        pieces.push(SavedPiece { at, piece, lock, value, holder: None });
        SavedPart::Piece(pieces.len() - 1)
    };
    let (mut parts, mut statuses) = (Vec::new(), Vec::new());
    let mut inflict = |status, turns| statuses.extend((turns > 0).then_some(SavedPart::Status { status, turns }));
    for part in old_parts {
        match part {
            OldPart::Dot { keys, items } => {
                for lock in keys {
                    add(Piece::Key, Some(lock), 1);
                }
                parts.push(SavedPart::Dot { items, gaps: Vec::new() });
            }
            OldPart::Poisoned(turns) => inflict(Status::Poisoned, turns),
            OldPart::Creature { kind, mood, post, patience, cooldown, stunned, is_provoked } => {
                inflict(Status::Stunned, stunned);
                parts.push(SavedPart::Creature { kind, mood, post, patience, cooldown, is_provoked });
            }
            OldPart::Decor { kind, search, loot, pain } => {
                parts.push(SavedPart::Decor { kind, blocks, search, loot, pain })
            }
            OldPart::Reward { item, choice, is_examined } => {
                parts.extend([SavedPart::Reward { item, is_examined }, add(Piece::Pedestal { choice }, None, 0)]);
            }
            OldPart::Blunted => inflict(Status::Blunted, 1),
            OldPart::Key(lock) => parts.push(add(Piece::Key, Some(lock), 0)),
            OldPart::Button { lock, emblem, turn, is_pressed } => {
                let piece = turn.map_or(Piece::Button, |turn| Piece::SequenceButton { emblem, turn });
                parts.push(add(piece, Some(lock), is_pressed.into()));
            }
            OldPart::Lever { lock, emblem, setting, answer } => {
                parts.push(add(Piece::Lever { emblem, setting, answer }, Some(lock), setting as u8));
            }
            OldPart::Writing { text, fills_room, lock: None, is_read } => {
                parts.push(SavedPart::Note { text, fills_room, is_read })
            }
            OldPart::Writing { text, lock, is_read, .. } => {
                // Only its words told which lever a clue was for.
                let lever = Emblem::ALL.into_iter().find(|emblem| text.contains(&format!("{} lever", emblem.name())));
                parts.push(add(Piece::Clue { lever }, lock, is_read.into()));
            }
            OldPart::Obstacle => {}
            OldPart::Unchanged(part) => parts.push(part),
        }
    }
    parts.append(&mut statuses);
    SavedThing { at, parts }
}
