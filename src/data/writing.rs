//! Writing files so that nothing is lost, and nothing is left half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file that takes another's place in one move, and is deleted if it is dropped first.
pub(crate) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    /// Through any link to the file itself, whose permissions it keeps.
    pub fn of(path: &Path) -> io::Result<Self> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made as any other file is, since a temporary one would be private to its owner.
        let file = tempfile::Builder::new()
            .prefix(".dotdelve")
            .make_in(folder, |draft| File::create_new(draft))
            .map_err(plain)?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file, path })
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        // The standard library's can replace a file that is open elsewhere on Windows, and `persist` can't.
        let mut draft = self.file.into_temp_path();
        fs::rename(&draft, self.path)?;
        // Not `keep`, which on Windows looks for the file under its old name.
        draft.disable_cleanup(true);
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file().flush()
    }
}

/// A file that is to be written can be missing only its folder.
pub(crate) fn plain(error: io::Error) -> io::Error {
    let kind = error.kind();
    if kind == io::ErrorKind::NotFound { io::Error::new(kind, "its folder doesn't exist") } else { error }
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::of(path)?;
    draft.write_all(bytes)?;
    draft.finish()
}

/// Renames a damaged `run.json` to `run.damaged-1.json`, or to the next such name that is free.
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let (stem, extension) = (path.file_prefix().unwrap_or_default(), path.extension().unwrap_or_default());
    let mut names =
        (1..).map(|number| path.with_file_name(format!("{}.damaged-{number}.{}", stem.display(), extension.display())));
    let aside = names.find(|aside| !aside.exists()).unwrap_or_default();
    fs::rename(path, &aside).map(|()| aside)
}
