//! What the workshop is building.

use bevy::prelude::*;

use crate::data::{Data, LevelFile};
use crate::events::BuildRequested;
use crate::grid::Cell;

/// What is being built.
#[derive(Resource)]
pub(super) struct Bench {
    pub file: LevelFile,
    pub data: Data,
    pub seed: u64,
    pub depth: u32,
    /// The cell that was clicked, which stands in for the pointed one while the mouse is elsewhere.
    pub pinned: Option<Cell>,
    /// The answer to the last order, if it needs one.
    pub notice: Option<(String, Color)>,
}

impl Bench {
    pub fn request(&self) -> BuildRequested {
        BuildRequested { file: Some(self.file.clone()), ..BuildRequested::watched(self.seed).at_depth(self.depth) }
    }
}
