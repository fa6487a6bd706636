//! The monsters, gifts and puzzles that Dot has met in any run.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::lines;
use super::run::Run;
use super::writer::Writer;
use crate::catalog::Class;
use crate::dungeon::PuzzleKind;
use crate::events::Tone;
use crate::runtime::{Behaviour, Happened, Happening, PuzzleEvent};

const FILE: &str = "journal.jsonl";

/// Kinds are held by their names in the catalog.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum JournalEntry {
    Monster(String),
    Gift(String),
    Puzzle(PuzzleKind),
}

#[derive(Resource, Default)]
pub(crate) struct Journal {
    /// In the order of meeting.
    pub entries: Vec<JournalEntry>,
    /// Only the writer's thread locks it. None once it can't be written.
    file: Arc<Mutex<Option<PathBuf>>>,
}

impl Journal {
    pub fn open(folder: Option<&Path>) -> Self {
        let file = folder.map(|folder| folder.join(FILE));
        let entries = file.iter().flat_map(|file| lines::read_all(file)).flatten().collect();
        Self { entries, file: Arc::new(Mutex::new(file)) }
    }
}

fn entry_for(what: &Happening) -> Option<JournalEntry> {
    if let Happening::Met(kind) | Happening::Creature(_, Behaviour::Enters(kind)) = what {
        (kind.class == Class::Monster).then(|| JournalEntry::Monster(kind.name.to_string()))
    } else if let Happening::Got(item) | Happening::ExaminedReward(item) = what {
        item.kind.is_a_gift().then(|| JournalEntry::Gift(item.kind.name.to_string()))
    } else if let Happening::Puzzle(PuzzleEvent::Entered(kind)) = what {
        Some(JournalEntry::Puzzle(*kind))
    } else {
        (*what == Happening::Ambushed).then_some(JournalEntry::Puzzle(PuzzleKind::Ambush))
    }
}

/// A designer's trials leave no mark in it.
pub(super) fn write_up(
    mut happenings: MessageReader<Happened>,
    run: Res<Run>,
    mut journal: ResMut<Journal>,
    writer: Res<Writer>,
) {
    for entry in happenings.read().filter_map(|happened| entry_for(&happened.what)).filter(|_| run.is_saved()) {
        if journal.entries.contains(&entry) {
            continue;
        }
        journal.entries.push(entry.clone());
        let file = journal.file.clone();
        writer.order(move || {
            let mut file = file.lock().ok()?;
            let error = lines::append(file.as_ref()?, &entry).err()?;
            *file = None;
            Some(Tone::Plain.says(format!("The journal can't be kept: {error}.")))
        });
    }
}
