//! What of the map is on the screen.

use bevy::prelude::*;

use crate::grid::{Cell, Region};

const MOST_CELLS_AS_TILES: usize = 40_000;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Viewport {
    pub cells: Region,
    /// The cell under the mouse.
    pub pointed: Option<Cell>,
}

impl Viewport {
    /// Whether so much of the map is on the screen that it is drawn as one picture, and not as tiles.
    pub(super) fn is_far_from(&self, map: Region) -> bool {
        self.cells.overlap(map).is_some_and(|shown| shown.area() > MOST_CELLS_AS_TILES)
    }
}
