//! Saves an export as its files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::animation::gif;
use super::picture::{Framing, encoded, png};
use super::tiled;
use crate::building::BuildStepper;
use crate::data::Draft;
use crate::sprites::Art;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Gif,
    Tiled,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Tiled => "tmj",
        }
    }
}

/// Where a Tiled map's tiles go. Only `.tmj` is dropped, or `floor.1` and `floor.2` would share them.
pub(crate) fn tiles_beside(map: &Path) -> PathBuf {
    let stem = if map.extension().is_some_and(|ending| ending == Format::Tiled.extension()) {
        map.with_extension("")
    } else {
        map.to_owned()
    };
    stem.with_added_extension("tiles.png")
}

/// Writes the file, and any that belongs beside it, whole or not at all.
pub(crate) fn save(format: Format, build: &BuildStepper, art: &Art, path: &Path) -> io::Result<()> {
    let files = match format {
        Format::Png => vec![(path.to_owned(), png(build, art, Framing::default())?)],
        Format::Gif => vec![(path.to_owned(), gif(build, art, Framing::default())?)],
        Format::Tiled => {
            let tiles = tiles_beside(path);
            let (map, sheet) = tiled::map(build, art, &tiles.file_name().unwrap_or_default().to_string_lossy());
            vec![
                (tiles, encoded(sheet.width(), sheet.height(), [sheet])?),
                (path.to_owned(), serde_json::to_vec(&map)?),
            ]
        }
    };
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        // Checked before any file is put in place, so that a failure leaves none of them behind.
        if path.exists() && !path.is_file() {
            return Err(io::Error::other(format!("{} is there, and is not a file", path.display())));
        }
        let mut draft = Draft::of(&path)?;
        draft.write_all(&bytes)?;
        drafts.push(draft);
    }
    drafts.into_iter().try_for_each(Draft::finish)
}
