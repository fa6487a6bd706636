//! Files of one JSON value a line, which are only ever appended, so that a crash costs no more than the last.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) fn append(path: &Path, value: &impl Serialize) -> io::Result<()> {
    // On a line of its own even if the one before was cut short.
    File::options()
        .create(true)
        .append(true)
        .open(path)?
        .write_all(format!("\n{}", serde_json::to_string(value)?).as_bytes())
}

/// Oldest first; none for a line that can't be read.
pub(super) fn read_all<T: DeserializeOwned>(path: &Path) -> Vec<Option<T>> {
    let bytes = fs::read(path).unwrap_or_default();
    String::from_utf8_lossy(&bytes)
        .lines()
        .filter(|line| !line.is_empty())
        .map(|line| serde_json::from_str(line).ok())
        .collect()
}
