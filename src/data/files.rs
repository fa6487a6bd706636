//! The catalog, the art and the built-in levels: embedded, and overridden by a folder on disk.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::source::Contents;

pub(crate) const CATALOG: &str = "assets/catalog.ron";
pub(crate) const CAMPAIGN: &str = "campaigns/campaign.ron";
pub(crate) const ENDLESS: &str = "campaigns/endless.ron";

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static CAMPAIGNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/campaigns");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// Where the game's own files come from. The default is the embedded ones alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Data {
    /// Laid out as the checkout is. A file that it lacks comes from the binary.
    folder: Option<PathBuf>,
}

impl Data {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder) }
    }

    /// The checkout's files, if the program is run from one.
    pub fn find() -> Self {
        let is_checkout =
            |folder: &PathBuf| ["Cargo.toml", CATALOG, CAMPAIGN].iter().all(|file| folder.join(file).is_file());
        let by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        Self { folder: [Some(PathBuf::new()), by_cargo].into_iter().flatten().find(is_checkout) }
    }

    pub fn read(&self, path: &str) -> Contents {
        match (self.on_disk(path), embedded(path)) {
            (None, Some(text)) => Contents::new(path, text),
            (on_disk, _) => Contents::read(on_disk.as_deref().unwrap_or(Path::new(path))),
        }
    }

    /// Takes the argument for a path, unless nothing is there and it names a built-in level.
    pub fn locate_level(&self, argument: &Path) -> LevelFile {
        let built_in = format!("levels/{}.ron", argument.display());
        if argument.is_file() {
            LevelFile::OnDisk(argument.to_owned())
        } else {
            self.built_in_level(&built_in).unwrap_or_else(|| LevelFile::OnDisk(argument.to_owned()))
        }
    }

    /// A level that ships with the game, whatever files the working folder has.
    pub fn built_in(&self, name: &str) -> LevelFile {
        let path = format!("levels/{name}.ron");
        self.built_in_level(&path).unwrap_or(LevelFile::OnDisk(path.into()))
    }

    /// A campaign's floor: a file by its path from `folder`, or else a built-in level.
    pub fn locate_floor(&self, folder: Option<&Path>, name: &str) -> Option<LevelFile> {
        let own = folder.map(|folder| folder.join(name)).filter(|path| path.is_file());
        own.map(LevelFile::OnDisk).or_else(|| self.built_in_level(&format!("levels/{name}.ron")))
    }

    /// A file that a level includes: by its path from that level, or else from the built-in ones.
    pub fn read_included(&self, level: &LevelFile, name: &str) -> Contents {
        let beside = level.path().map(|path| path.with_file_name(name));
        let built_in = || self.built_in_level(&format!("levels/{name}"));
        let file = beside.clone().filter(|path| path.exists()).map(LevelFile::OnDisk).or_else(built_in);
        match file.or(beside.map(LevelFile::OnDisk)) {
            Some(file) => file.read(),
            None => Contents::missing(name),
        }
    }

    fn built_in_level(&self, path: &str) -> Option<LevelFile> {
        self.on_disk(path)
            .map(LevelFile::OnDisk)
            .or_else(|| Some(LevelFile::InMemory(Contents::new(path, embedded(path)?))))
    }

    /// Where one of the game's own files lies, unless it is the embedded one.
    pub fn folder_of(&self, path: &str) -> Option<PathBuf> {
        Some(self.on_disk(path)?.parent()?.to_owned())
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(path)).filter(|file| file.exists())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LevelFile {
    OnDisk(PathBuf),
    InMemory(Contents),
}

impl LevelFile {
    pub fn read(&self) -> Contents {
        match self {
            Self::OnDisk(path) => Contents::read(path),
            Self::InMemory(contents) => contents.clone(),
        }
    }

    /// As errors call it.
    pub fn name(&self) -> String {
        match self {
            Self::OnDisk(path) => path.display().to_string(),
            Self::InMemory(contents) => contents.name().to_owned(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::OnDisk(path) => Some(path),
            Self::InMemory(_) => None,
        }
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
    let (_, folder) = [("assets", &ASSETS), ("campaigns", &CAMPAIGNS), ("levels", &LEVELS)]
        .into_iter()
        .find(|(name, _)| *name == top)?;
    Some(folder.get_file(rest)?.contents())
}
