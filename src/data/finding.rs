//! The catalog, the art and the built-in levels: embedded, and overridden by a folder on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::file::{DataFile, real_path};
use super::pack::path_in_a_pack;
use crate::source::Contents;

pub(crate) const CATALOG: &str = "assets/catalog.ron";
pub(crate) const CAMPAIGN: &str = "campaigns/campaign.ron";
pub(crate) const ENDLESS: &str = "campaigns/endless.ron";

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static CAMPAIGNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/campaigns");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

static FOLDERS: [(&str, &Dir); 3] = [("assets", &ASSETS), ("campaigns", &CAMPAIGNS), ("levels", &LEVELS)];

/// Where the game's own files come from. The default is the embedded ones alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Data {
    /// Laid out as the checkout is. A file that it lacks comes from the binary.
    folder: Option<PathBuf>,
    /// The files that an editor has open, by their real paths.
    unsaved: Arc<BTreeMap<PathBuf, Contents>>,
}

impl Data {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }

    /// The checkout's files, if the program is run from one.
    pub fn find() -> Self {
        let is_checkout =
            |folder: &PathBuf| ["Cargo.toml", CATALOG, CAMPAIGN].iter().all(|file| folder.join(file).is_file());
        let by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        Self { folder: [Some(PathBuf::new()), by_cargo].into_iter().flatten().find(is_checkout), ..Self::default() }
    }

    pub fn with_unsaved(&self, unsaved: BTreeMap<PathBuf, Contents>) -> Self {
        Self { folder: self.folder.clone(), unsaved: Arc::new(unsaved) }
    }

    pub fn unsaved_paths(&self) -> impl Iterator<Item = &Path> {
        self.unsaved.keys().map(PathBuf::as_path)
    }

    /// The file at that path: as an editor has it, or else on the disk.
    pub fn at(&self, path: &Path) -> DataFile {
        if !self.unsaved.is_empty()
            && let Some((real, contents)) = self.unsaved.get_key_value(&real_path(path))
        {
            return DataFile::Unsaved(real.clone(), contents.clone());
        }
        DataFile::OnDisk(path.to_owned())
    }

    /// One of the game's own files.
    pub fn own(&self, path: &str) -> DataFile {
        self.find_own(path).unwrap_or_else(|| DataFile::InMemory(Contents::missing(path)))
    }

    pub fn read(&self, path: &str) -> Contents {
        self.own(path).read()
    }

    /// Takes the argument for a path, unless nothing is there and it names a built-in level.
    pub fn locate_level(&self, argument: &Path) -> DataFile {
        let built_in = (!argument.is_file()).then(|| self.find_own(&format!("levels/{}.ron", argument.display())));
        built_in.flatten().unwrap_or_else(|| self.at(argument))
    }

    /// A level that ships with the game, whatever files the working folder has.
    pub fn built_in(&self, name: &str) -> DataFile {
        self.own(&format!("levels/{name}.ron"))
    }

    /// The file that `from` names by a path from itself. It need not exist.
    pub fn beside(&self, from: &DataFile, name: &str) -> DataFile {
        match from {
            DataFile::OnDisk(path) | DataFile::Unsaved(path, _) => self.at(&path.with_file_name(name)),
            DataFile::InMemory(_) => DataFile::InMemory(Contents::missing(name)),
            DataFile::Packed(pack, path) => match path_in_a_pack(path, name) {
                Some(path) => DataFile::Packed(pack.clone(), path),
                None => DataFile::InMemory(Contents::unreadable(name, "a pack reads nothing outside itself")),
            },
        }
    }

    /// A campaign's floor: a file by its path from the campaign, or else a built-in level.
    pub fn locate_floor(&self, campaign: &DataFile, name: &str) -> Option<DataFile> {
        let own =
            Some(self.beside(campaign, name)).filter(|file| file.exists() && !file.path().is_some_and(Path::is_dir));
        own.or_else(|| self.built_in_for(campaign, &format!("{name}.ron")))
    }

    /// A file that a level includes: by its path from that level, or else from the built-in ones.
    pub fn locate_included(&self, level: &DataFile, name: &str) -> DataFile {
        let beside = self.beside(level, name);
        if beside.exists() { beside } else { self.built_in_for(level, name).unwrap_or(beside) }
    }

    /// A pack gets only what every copy of the game has, so that no path of its own is tried on the disk.
    fn built_in_for(&self, asker: &DataFile, name: &str) -> Option<DataFile> {
        let path = format!("levels/{name}");
        let is_allowed = !matches!(asker, DataFile::Packed(..)) || embedded_files().any(|(own, _)| own == path);
        is_allowed.then(|| self.find_own(&path)).flatten()
    }

    fn find_own(&self, path: &str) -> Option<DataFile> {
        let on_disk = self.folder.as_ref().map(|folder| self.at(&folder.join(path))).filter(DataFile::exists);
        on_disk.or_else(|| Some(DataFile::InMemory(Contents::new(path, embedded(path)?))))
    }
}

fn level_files(folder: &'static Dir) -> impl Iterator<Item = &'static Path> {
    folder.files().map(|file| file.path()).filter(|path| path.extension().is_some_and(|ending| ending == "ron"))
}

pub(crate) fn built_in_levels() -> impl Iterator<Item = &'static str> {
    level_files(&LEVELS).filter_map(|path| path.file_stem()?.to_str())
}

pub(crate) fn built_in_libraries() -> impl Iterator<Item = &'static str> {
    LEVELS.dirs().flat_map(level_files).filter_map(Path::to_str)
}

fn embedded(path: &str) -> Option<&'static [u8]> {
    let (top, rest) = path.split_once('/')?;
    let (_, folder) = FOLDERS.into_iter().find(|(name, _)| *name == top)?;
    Some(folder.get_file(rest)?.contents())
}

/// Each with its path in a checkout.
pub(crate) fn embedded_files() -> impl Iterator<Item = (String, &'static [u8])> {
    fn within(folder: &'static Dir) -> Vec<&'static include_dir::File<'static>> {
        folder.files().chain(folder.dirs().flat_map(within)).collect()
    }
    FOLDERS.into_iter().flat_map(|(top, folder)| {
        within(folder).into_iter().map(move |file| (format!("{top}/{}", file.path().display()), file.contents()))
    })
}
