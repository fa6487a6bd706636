//! A campaign or a level with all that it uses, as one zip file. It may come from a stranger.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::source::{Contents, MAX_FILE_BYTES, Report, grouped};

pub(crate) const PACK_ENDING: &str = "dotdelve";

const MAX_FILES: usize = 1000;
/// Of the zip, and of all that is in it.
const MAX_BYTES: u64 = 32 << 20;
const MAX_PATH_BYTES: usize = 200;
const MANIFEST: &str = "dotdelve-pack.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    #[serde(default)]
    main: String,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Pack {
    /// As errors call it.
    name: String,
    /// The path of its campaign or level.
    pub main: String,
    pub files: BTreeMap<String, Arc<[u8]>>,
}

impl Pack {
    /// Refuses whatever `open` would.
    pub fn new(name: &str, main: String, files: BTreeMap<String, Arc<[u8]>>) -> Result<Self, String> {
        if files.len() > MAX_FILES {
            return Err(too_many_files());
        } else if files.values().map(|bytes| bytes.len() as u64).sum::<u64>() > MAX_BYTES {
            return Err(too_large());
        } else if let Some(path) = files.keys().find(|path| !is_portable(path) || *path == MANIFEST) {
            return Err(format!("the path {path:?} leads outside it, or is not one that every system can store"));
        } else if !files.contains_key(&main) {
            return Err(format!("it lacks its main file, {main:?}"));
        }
        let mut taken = BTreeSet::new();
        let folders = files.keys().flat_map(|path| path.match_indices('/').map(|(at, _)| path[..at].to_lowercase()));
        taken.extend(folders);
        match files.keys().find(|path| !taken.insert(path.to_lowercase())) {
            Some(path) => Err(format!("{path:?} names two things, on a system that ignores letter case")),
            None => Ok(Self { name: name.to_owned(), main, files }),
        }
    }

    /// By its ending, or else by its first bytes.
    pub fn is_at(path: &Path) -> bool {
        let mut start = [0; 4];
        let mut is_a_zip =
            || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"PK\x03\x04";
        path.is_file() && (Self::has_the_ending(path) || is_a_zip())
    }

    pub fn has_the_ending(path: &Path) -> bool {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(PACK_ENDING))
    }

    pub fn open(path: &Path) -> Result<Arc<Self>, Report> {
        let name = path.display().to_string();
        let read = || {
            let file = File::open(path).map_err(|error| error.to_string())?;
            if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
                return Err(too_large());
            }
            Self::from_zip(&name, BufReader::new(file))
        };
        read().map(Arc::new).map_err(|why| Report::unplaced(format!("can't open the pack {name}: {why}")))
    }

    pub(super) fn from_zip(name: &str, zip: impl Read + Seek) -> Result<Self, String> {
        let damaged = |error: &dyn std::error::Error| format!("it is damaged, cut short, or not a pack ({error})");
        let mut zip = ZipArchive::new(zip).map_err(|error| damaged(&error))?;
        if zip.len() > MAX_FILES + 1 {
            return Err(too_many_files());
        }
        let (mut files, mut total) = (BTreeMap::new(), 0);
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(|error| damaged(&error))?;
            let path = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if entry.is_symlink() {
                return Err(format!("{path:?} is a link, and a pack holds only files"));
            } else if entry.is_dir() {
                continue;
            }
            // The size that it claims is not trusted.
            let mut bytes = Vec::new();
            entry.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
            total += bytes.len() as u64;
            if bytes.len() > MAX_FILE_BYTES {
                return Err(format!("{path:?} is over the limit of {} MiB for one file", MAX_FILE_BYTES >> 20));
            } else if total > MAX_BYTES + MAX_PATH_BYTES as u64 * 2 {
                return Err(too_large());
            }
            files.insert(path, Arc::from(bytes));
        }
        let manifest = files.remove(MANIFEST).ok_or(format!("it has no {MANIFEST}; `dotdelve pack` makes a pack"))?;
        let Manifest { version, main } = serde_json::from_slice(&manifest).map_err(|error| damaged(&error))?;
        if version > VERSION {
            return Err(format!("it is of version {version}, and this Dotdelve reads {VERSION}: get a newer one"));
        }
        Self::new(name, main, files)
    }

    /// The same files give the same bytes.
    pub fn to_zip(&self) -> io::Result<Vec<u8>> {
        let manifest = serde_json::to_vec(&Manifest { version: VERSION, main: self.main.clone() })?;
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let files = self.files.iter().map(|(path, bytes)| (path.as_str(), &**bytes));
        for (path, bytes) in [(MANIFEST, &*manifest)].into_iter().chain(files) {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    pub fn read(&self, path: &str) -> Contents {
        let name = format!("{}/{path}", self.name);
        match self.files.get(path) {
            Some(bytes) => Contents::sharing(&name, bytes.clone()),
            None => Contents::unreadable(&name, "the pack has no such file"),
        }
    }
}

/// Where `path` leads from the file `from`, or none if that is outside the pack.
pub(crate) fn path_in_a_pack(from: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop()?;
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn is_portable(path: &str) -> bool {
    let is_a_device = |part: &str| {
        let stem = part.split('.').next().unwrap_or_default().trim_end().to_lowercase();
        let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
        ["con", "prn", "aux", "nul"].contains(&&*stem)
            || port.is_some_and(|port| port.parse::<u8>().is_ok_and(|number| number < 10))
    };
    let is_sound = |part: &str| {
        !(part.is_empty()
            || part.ends_with(['.', ' '])
            || part.contains(|letter: char| letter.is_control() || "\\:*?\"<>|\u{fffd}".contains(letter))
            || is_a_device(part))
    };
    path.len() <= MAX_PATH_BYTES && path.split('/').all(is_sound)
}

fn too_many_files() -> String {
    format!("it is over the limit of {} files", grouped(MAX_FILES as u64))
}

fn too_large() -> String {
    format!("it is over the limit of {} MiB", MAX_BYTES >> 20)
}
