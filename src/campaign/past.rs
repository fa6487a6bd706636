//! The list of past runs: one JSON object a line, only ever appended.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::lines;

const FILE: &str = "past-runs.jsonl";
/// It stands as a cause, so that no program takes such a run for a win.
pub(super) const GIVEN_UP: &str = "given up";

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(crate) struct PastRun {
    pub version: u32,
    pub seed: u64,
    pub depth: u32,
    pub turns: u64,
    pub slain: u32,
    /// What killed Dot, or [`GIVEN_UP`]; none if she won.
    pub cause: Option<String>,
    #[serde(default)]
    pub is_endless: bool,
    /// These two by their names in the catalog.
    #[serde(default)]
    pub kit: Option<String>,
    #[serde(default)]
    pub gifts: Vec<String>,
    #[serde(default)]
    pub is_forgiving: bool,
}

impl PastRun {
    pub(super) fn append_to(&self, folder: &Path) -> io::Result<()> {
        lines::append(&folder.join(FILE), self)
    }

    /// Oldest first; none for a line that can't be read.
    pub(super) fn all_in(folder: &Path) -> Vec<Option<Self>> {
        lines::read_all(&folder.join(FILE))
    }
}
