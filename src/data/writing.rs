//! Writing files so that nothing is lost, and nothing is left half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file beside `path` that can take its place in one move, and is deleted if it is dropped first.
pub(crate) fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any other file is, since a temporary one would be private to its owner.
    tempfile::Builder::new().prefix(".dotdelve").make_in(folder, |draft| File::create_new(draft)).map_err(plain)
}

/// In a user's words, and without the name of any draft.
pub(crate) fn plain(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::NotFound => io::Error::new(error.kind(), "its folder doesn't exist"),
        kind => kind.into(),
    }
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = draft_for(path)?;
    draft.write_all(bytes).map_err(plain)?;
    Ok(draft.persist(path).map(drop)?)
}

/// Renames a damaged `run.json` to `run.damaged-1.json`, or to the next such name that is free.
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let (stem, extension) = (path.file_prefix().unwrap_or_default(), path.extension().unwrap_or_default());
    let mut names =
        (1..).map(|number| path.with_file_name(format!("{}.damaged-{number}.{}", stem.display(), extension.display())));
    let aside = names.find(|aside| !aside.exists()).unwrap_or_default();
    fs::rename(path, &aside).map(|()| aside)
}
