//! The run's save on disk. Whatever happens, and whenever, a whole save is there to open.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::snapshot::format::{SNAPSHOT_VERSION, Snapshot};
use super::snapshot::taking::checksum;
use super::snapshot::version_1::read_snapshot;
use crate::catalog::Catalog;
use crate::data::{set_aside, write_whole};

pub(super) const CURRENT: &str = "run.json";
pub(super) const PREVIOUS: &str = "run.previous.json";
pub(super) const DRAFT: &str = "run.draft";
/// The floor as Dot entered it, for the forgiving mode, and for when both saves are damaged.
const FLOOR_START: &str = "run.floor-start.json";
/// The deepest floor of an endless run, as a number.
const BEST_DEPTH: &str = "best-depth.txt";
const LOCK: &str = "run.lock";

/// The first line of a save; the second is the snapshot.
#[derive(Serialize, Deserialize)]
struct SaveHeader {
    version: u32,
    #[serde(default)]
    checksum: String,
}

/// The right to write the save. Only one running copy has it.
#[derive(Debug)]
pub(crate) struct Store {
    folder: PathBuf,
    /// The system lets go of it however the program ends.
    lock: File,
}

impl Drop for Store {
    /// Closing is not enough while a child process that is being started still shares the file.
    fn drop(&mut self) {
        _ = self.lock.unlock();
    }
}

/// What was in the data folder.
#[derive(Debug, Default)]
pub(crate) struct Found {
    /// Absent if saving would do harm, or can't be done.
    pub store: Option<Store>,
    pub snapshot: Option<Snapshot>,
    pub floor_start: Option<Snapshot>,
    /// What the player should know first.
    pub notices: Vec<String>,
}

enum SaveFlaw {
    Damaged(String),
    /// Possibly whole, so it must not be touched.
    Closed(String),
}

impl Store {
    pub fn default_folder() -> Option<PathBuf> {
        Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("dotdelve"))
    }

    pub fn open(folder: &Path, catalog: &Arc<Catalog>) -> Found {
        let mut found = Found::default();
        let unsaved = |why: String| format!("{why} This game will not be saved.");
        match lock(folder) {
            Ok(lock) => found.store = Some(Self { folder: folder.to_owned(), lock }),
            Err(TryLockError::WouldBlock) => {
                return Found {
                    notices: vec![unsaved("Another copy of Dotdelve has the saved run open.".to_owned())],
                    ..found
                };
            }
            Err(TryLockError::Error(error)) => {
                found.notices.push(unsaved(format!("Can't write to {}: {error}.", folder.display())))
            }
        }
        for path in [CURRENT, PREVIOUS, FLOOR_START].map(|name| folder.join(name)) {
            // By itself, the floor's start is what is left of a run that is over.
            if path.ends_with(FLOOR_START) && found.notices.is_empty() {
                break;
            }
            match read(&path, catalog) {
                Ok(None) => {}
                Ok(snapshot) => {
                    let floor_start = read(&folder.join(FLOOR_START), catalog).ok().flatten();
                    return Found { snapshot, floor_start, ..found };
                }
                Err(SaveFlaw::Closed(why)) => {
                    found.notices.push(unsaved(format!("The save {} {why}. It is left untouched.", path.display())));
                    return Found { store: None, ..found };
                }
                Err(SaveFlaw::Damaged(why)) => {
                    let aside = found.store.as_ref().and_then(|_| set_aside(&path).ok());
                    let fate = aside.as_ref().map_or(unsaved("It is left where it is.".to_owned()), |aside| {
                        format!("It is set aside as {}.", aside.display())
                    });
                    found.notices.push(format!("A save is damaged: {why}. {fate}"));
                    if aside.is_none() {
                        found.store = None;
                    }
                }
            }
        }
        found
    }

    /// Writes a draft, keeps the save before, and renames the draft. Killed between the two
    /// renames, it leaves only the one before, which `open` then takes.
    pub fn write(&self, json: &str) -> io::Result<()> {
        let (draft, current) = (self.draft(json)?, self.folder.join(CURRENT));
        unless_missing(fs::rename(&current, self.folder.join(PREVIOUS)))?;
        fs::rename(draft, current)
    }

    pub fn write_floor_start(&self, json: &str) -> io::Result<()> {
        fs::rename(self.draft(json)?, self.folder.join(FLOOR_START))
    }

    pub fn has_a_save(&self) -> bool {
        [CURRENT, PREVIOUS].iter().any(|name| self.folder.join(name).is_file())
    }

    pub fn best_depth(&self) -> Option<u32> {
        fs::read_to_string(self.folder.join(BEST_DEPTH)).ok()?.trim().parse().ok()
    }

    pub fn raise_best_depth(&self, depth: u32) -> io::Result<()> {
        if self.best_depth() >= Some(depth) {
            return Ok(());
        }
        write_whole(&self.folder.join(BEST_DEPTH), format!("{depth}\n").as_bytes())
    }

    fn draft(&self, json: &str) -> io::Result<PathBuf> {
        // It may have been deleted since.
        fs::create_dir_all(&self.folder)?;
        let draft = self.folder.join(DRAFT);
        let header = serde_json::to_string(&SaveHeader { version: SNAPSHOT_VERSION, checksum: checksum(json) })?;
        let mut file = File::create(&draft)?;
        if let Err(error) = file.write_all(format!("{header}\n{json}\n").as_bytes()).and_then(|()| file.sync_all()) {
            // It would only take up space that is short already.
            let _ = fs::remove_file(&draft);
            return Err(error);
        }
        Ok(draft)
    }

    /// The run is over.
    pub fn clear(&self) -> io::Result<()> {
        [FLOOR_START, PREVIOUS, CURRENT]
            .into_iter()
            .try_for_each(|name| unless_missing(fs::remove_file(self.folder.join(name))))
    }
}

fn unless_missing(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn lock(folder: &Path) -> Result<File, TryLockError> {
    let file =
        fs::create_dir_all(folder).and_then(|()| File::create(folder.join(LOCK))).map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}

fn read(path: &Path, catalog: &Arc<Catalog>) -> Result<Option<Snapshot>, SaveFlaw> {
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
        Err(error) => return Err(SaveFlaw::Closed(format!("can't be read: {error}"))),
    };
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = text.lines();
    let damaged = |why: &str| SaveFlaw::Damaged(why.to_owned());
    let header: SaveHeader = serde_json::from_str(lines.next().unwrap_or_default())
        .map_err(|_| damaged("its first line is not a header"))?;
    if header.version > SNAPSHOT_VERSION {
        return Err(SaveFlaw::Closed(format!(
            "is from a newer Dotdelve: it has version {}, and this one reads {SNAPSHOT_VERSION}",
            header.version
        )));
    }
    let json = lines
        .next()
        .filter(|json| checksum(json) == header.checksum)
        .ok_or_else(|| damaged("it is cut short or altered"))?;
    let snapshot = serde_json::from_str(json)
        .and_then(|value| read_snapshot(value, header.version))
        .map_err(|error| SaveFlaw::Damaged(error.to_string()))?;
    snapshot.check(catalog).map_err(SaveFlaw::Damaged)?;
    Ok(Some(snapshot))
}
