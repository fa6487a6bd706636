//! The catalog, the art and the built-in levels: embedded, and overridden by a folder on disk.

use std::path::{Path, PathBuf};

use crate::source::Contents;

pub(crate) const CATALOG: &str = "assets/catalog.ron";
/// Played when no level is named.
pub(crate) const DEFAULT_LEVEL: &str = "undercroft";

macro_rules! embed {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("../", $path)))),*] };
}

const EMBEDDED: &[(&str, &str)] = embed![
    "assets/catalog.ron",
    "assets/sounds.ron",
    "assets/art/palette.txt",
    "assets/art/recolours.txt",
    "assets/art/actors.txt",
    "assets/art/decor.txt",
    "assets/art/loot.txt",
    "assets/art/marks.txt",
    "assets/art/passages.txt",
    "assets/art/puzzles.txt",
    "assets/art/terrain.txt",
    "levels/caverns.ron",
    "levels/four-stages.ron",
    "levels/plain.ron",
    "levels/two-cellars.ron",
    "levels/undercroft.ron",
];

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
        let is_checkout = |folder: &PathBuf| {
            ["Cargo.toml", CATALOG, &format!("levels/{DEFAULT_LEVEL}.ron")]
                .iter()
                .all(|file| folder.join(file).is_file())
        };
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

    fn built_in_level(&self, path: &str) -> Option<LevelFile> {
        self.on_disk(path)
            .map(LevelFile::OnDisk)
            .or_else(|| Some(LevelFile::Embedded(Contents::new(path, embedded(path)?))))
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(path)).filter(|file| file.exists())
    }
}

#[derive(Clone, Debug)]
pub(crate) enum LevelFile {
    OnDisk(PathBuf),
    Embedded(Contents),
}

impl LevelFile {
    pub fn read(&self) -> Contents {
        match self {
            Self::OnDisk(path) => Contents::read(path),
            Self::Embedded(contents) => contents.clone(),
        }
    }
}

pub(crate) fn built_in_levels() -> impl Iterator<Item = &'static str> {
    EMBEDDED.iter().filter_map(|(path, _)| path.strip_prefix("levels/")?.strip_suffix(".ron"))
}

fn embedded(path: &str) -> Option<&'static str> {
    EMBEDDED.iter().find(|(name, _)| *name == path).map(|(_, text)| *text)
}

/// Tells when files have changed, by comparing what they hold.
///
/// Reading them again and again sees every way that an editor saves, on every system, where a
/// watcher of the file's inode or of its time of change misses some.
#[derive(Debug)]
pub(crate) struct Watch {
    reported: Vec<Contents>,
    last_seen: Vec<Contents>,
}

impl Watch {
    pub fn new(contents: Vec<Contents>) -> Self {
        Self { reported: contents.clone(), last_seen: contents }
    }

    /// New contents, once two looks in a row agree, so that a save in progress is not reported.
    pub fn settled(&mut self, seen: Vec<Contents>) -> Option<&[Contents]> {
        let is_steady = seen == self.last_seen;
        self.last_seen = seen;
        (is_steady && self.last_seen != self.reported).then(|| {
            self.reported = self.last_seen.clone();
            &self.reported[..]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_and_piece_of_art_in_the_checkout_is_embedded() {
        for folder in ["levels", "assets/art"] {
            for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap() {
                let path = format!("{folder}/{}", entry.unwrap().file_name().display());
                assert!(embedded(&path).is_some(), "{path} is missing from EMBEDDED");
            }
        }
    }

    #[test]
    fn a_save_in_progress_is_not_reported() {
        let file = |text: &str| vec![Contents::new("a", text)];
        let mut watch = Watch::new(file("old"));
        let reported = ["old", "", "new", "new", "new"].map(|text| watch.settled(file(text)).is_some());
        assert_eq!(reported, [false, false, false, true, false]);
    }
}
