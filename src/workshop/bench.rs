//! What the workshop is building.

use bevy::prelude::*;

use super::order::Pane;
use crate::campaign::Campaign;
use crate::data::{Data, DataFile, LevelFile};
use crate::events::BuildRequested;
use crate::grid::Cell;

/// What is being built.
#[derive(Resource)]
pub(super) struct Bench {
    pub file: LevelFile,
    pub floors: Option<Floors>,
    pub data: Data,
    pub seed: u64,
    pub depth: u32,
    /// The cell that was clicked, which stands in for the pointed one while the mouse is elsewhere.
    pub pinned: Option<Cell>,
    /// The answer to the last order, if it needs one.
    pub notice: Option<(String, Color)>,
    pub folded: Vec<Pane>,
    /// How many of the gallery's cards stand side by side, which depends on the window's shape.
    pub gallery_columns: usize,
}

impl Bench {
    pub fn shows(&self, pane: Pane) -> bool {
        !self.folded.contains(&pane)
    }

    pub fn fold(&mut self, pane: Pane) {
        if self.shows(pane) { self.folded.push(pane) } else { self.folded.retain(|&other| other != pane) }
    }

    pub fn request(&self) -> BuildRequested {
        BuildRequested { file: Some(self.file.clone()), ..BuildRequested::watched(self.seed).at_depth(self.depth) }
    }
}

/// The campaign that the level on the bench is a floor of.
#[derive(Clone)]
pub(crate) struct Floors {
    pub campaign: Campaign,
    pub file: DataFile,
}
