//! The list of past runs: one JSON object a line, only ever appended.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

const FILE: &str = "past-runs.jsonl";

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(crate) struct PastRun {
    pub version: u32,
    pub seed: u64,
    pub depth: u32,
    pub turns: u64,
    pub slain: u32,
    /// What killed Dot; none if she won.
    pub cause: Option<String>,
    #[serde(default)]
    pub is_endless: bool,
}

impl PastRun {
    pub(super) fn append_to(&self, folder: &Path) -> io::Result<()> {
        // On a line of its own even if the one before was cut short.
        File::options()
            .create(true)
            .append(true)
            .open(folder.join(FILE))?
            .write_all(format!("\n{}", serde_json::to_string(self)?).as_bytes())
    }

    /// Oldest first; none for a line that can't be read.
    pub(super) fn all_in(folder: &Path) -> Vec<Option<Self>> {
        let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
        String::from_utf8_lossy(&bytes)
            .lines()
            .filter(|line| !line.is_empty())
            .map(|line| serde_json::from_str(line).ok())
            .collect()
    }
}
