//! What the writer's thread does with a run's snapshots: it saves them, and lists the runs that are over.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::past::PastRun;
use super::snapshot::format::Snapshot;
use super::store::Store;
use super::writer::Writer;
use crate::events::{Announcement, Tone};

pub(super) enum Saving {
    Midway(Arc<Snapshot>),
    FloorStart { snapshot: Arc<Snapshot>, best_depth: Option<u32> },
    Over(PastRun),
}

/// It is shared with the writer's thread.
pub(super) struct Saver {
    store: Store,
    folder: PathBuf,
    /// So that a full disk is told once, not every five turns.
    is_failing: AtomicBool,
    ordered: AtomicU64,
}

impl Saver {
    pub fn new(store: Store, folder: PathBuf) -> Arc<Self> {
        Arc::new(Self { store, folder, is_failing: AtomicBool::new(false), ordered: AtomicU64::new(0) })
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    pub fn save(self: &Arc<Self>, writer: &Writer, saving: Saving) {
        let (saver, before) = (self.clone(), self.ordered.fetch_add(1, Ordering::Relaxed));
        writer.order(move || {
            // On a slow disk the saves would otherwise fall further and further behind.
            let is_overtaken = saver.ordered.load(Ordering::Relaxed) > before + 1;
            if is_overtaken && matches!(saving, Saving::Midway(_)) { None } else { saver.news_of(saver.write(saving)) }
        });
    }

    pub fn list_as_given_up(&self, writer: &Writer, past: PastRun) {
        let folder = self.folder.clone();
        writer.order(move || {
            let error = past.append_to(&folder).err()?;
            Some(Tone::Plain.says(format!("The run that was given up can't be listed: {error}.")))
        });
    }

    fn write(&self, saving: Saving) -> io::Result<()> {
        match saving {
            Saving::Midway(snapshot) => self.store.write(&snapshot.to_json()),
            Saving::FloorStart { snapshot, best_depth } => {
                let json = snapshot.to_json();
                self.store.write(&json)?;
                self.store.write_floor_start(&json)?;
                best_depth.map_or(Ok(()), |depth| self.store.raise_best_depth(depth))
            }
            Saving::Over(past) => self.store.clear().and_then(|()| past.append_to(&self.folder)),
        }
    }

    fn news_of(&self, outcome: io::Result<()>) -> Option<Announcement> {
        match (self.is_failing.swap(outcome.is_err(), Ordering::Relaxed), outcome) {
            (false, Err(error)) => {
                let left = if self.store.has_a_save() { "The last save is kept." } else { "There is no earlier save." };
                Some(Tone::Bad.says(format!("The game can't be saved: {error}. {left}")))
            }
            (true, Ok(())) => Some(Tone::Good.says("The game is being saved again.")),
            (false, Ok(())) | (true, Err(_)) => None,
        }
    }
}
