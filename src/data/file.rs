//! One file, wherever it lies, and the files that it names by their paths from itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pack::Pack;
use crate::source::Contents;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DataFile {
    OnDisk(PathBuf),
    /// As an editor has it.
    Unsaved(PathBuf, Contents),
    InMemory(Contents),
    /// With its path in the pack.
    Packed(Arc<Pack>, String),
}

impl DataFile {
    pub fn read(&self) -> Contents {
        match self {
            Self::OnDisk(path) => Contents::read(path),
            Self::Unsaved(_, contents) | Self::InMemory(contents) => contents.clone(),
            Self::Packed(pack, path) => pack.read(path),
        }
    }

    /// As errors call it.
    pub fn name(&self) -> String {
        self.path().map_or_else(|| self.read().name().to_owned(), |path| path.display().to_string())
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::OnDisk(path) | Self::Unsaved(path, _) => Some(path),
            Self::InMemory(_) | Self::Packed(..) => None,
        }
    }

    pub fn exists(&self) -> bool {
        match self {
            Self::OnDisk(path) => path.exists(),
            Self::Unsaved(..) | Self::InMemory(_) | Self::Packed(..) => self.read().bytes().is_ok(),
        }
    }

    /// The same for every path that leads to one file.
    pub fn identity(&self) -> PathBuf {
        self.path().map_or_else(|| self.name().into(), real_path)
    }
}

/// With no link and no `..` in it, as far as it exists.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let by_its_folder = || Some(real_path(path.parent()?).join(path.file_name()?));
    // The standard library would put `\\?\` before it on Windows, which no editor reads in an address.
    dunce::canonicalize(path).ok().or_else(by_its_folder).unwrap_or_else(|| path.to_owned())
}
