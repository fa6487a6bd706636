//! Gathers a campaign or a level and all that it uses.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::unpacking::{Files, built_in_copy};
use crate::campaign::{Campaign, Subject};
use crate::data::{Data, DataFile, Pack};
use crate::level::{Language, Level};
use crate::source::Report;

/// It holds no built-in file, which every copy of the game has. So `data` should be the embedded files alone.
pub(crate) fn pack(subject: &Subject, name: &str, data: &Data) -> Result<Arc<Pack>, Report> {
    let Files { main, by_path } = match subject.file() {
        DataFile::Packed(pack, _) => return Ok(pack.clone()),
        DataFile::InMemory(_) => built_in_copy(subject, data)?,
        DataFile::OnDisk(main) | DataFile::Unsaved(main, _) => {
            let levels = subject.levels().iter();
            let used = levels.flat_map(|level| Language::new().load(level, data).sources.files(level, data));
            let paths: Vec<PathBuf> = used.filter_map(|file| file.path().map(Path::to_owned)).collect();
            on_disk(main, &paths)?
        }
    };
    let pack = Pack::new(name, main, by_path).map_err(|why| Report::unplaced(format!("can't pack it: {why}")))?;
    let pack = Arc::new(pack);
    // Load it again from the pack, which refuses an absolute path that worked on this disk.
    let main = DataFile::Packed(pack.clone(), pack.main.clone());
    match subject {
        Subject::Level(_) => drop(Level::load(&main.into(), data)?),
        Subject::Campaign { .. } => drop(Campaign::read(&main, data)?.load(data)?),
    }
    Ok(pack)
}

/// By their paths from the deepest folder that holds them all, so that the paths in them stay good.
fn on_disk(main: &Path, used: &[PathBuf]) -> Result<Files, Report> {
    let all: Vec<(PathBuf, &Path)> =
        used.iter().map(PathBuf::as_path).chain([main]).map(|path| (straightened(path), path)).collect();
    let main = straightened(main);
    let top = main.ancestors().skip(1).find(|top| all.iter().all(|(path, _)| path.starts_with(top)));
    let within = |path: &Path| {
        let parts = top.and_then(|top| path.strip_prefix(top).ok()).unwrap_or(path).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    };
    let mut files = BTreeMap::new();
    for (straight, path) in &all {
        if let Entry::Vacant(place) = files.entry(within(straight)) {
            place.insert(DataFile::OnDisk(path.into()).read().bytes()?.into());
        }
    }
    Ok(Files { main: within(&main), by_path: files })
}

/// From the top of the disk, with no `..`. Links are not followed, since a pack has none.
fn straightened(path: &Path) -> PathBuf {
    let mut straight = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        if part == Component::ParentDir {
            straight.pop();
        } else {
            straight.push(part);
        }
    }
    straight
}
