//! From cells to the world's coordinates, and back.

use bevy::prelude::*;

use crate::grid::{Cell, Region};
use crate::sprites::SIDE;

/// A cell's side in world units, which are the art's pixels.
pub(super) const CELL: f32 = SIDE as f32;

/// Where the map lies on the screen, in the screen's own pixels.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    /// The middle of the cell at (0, 0).
    pub(super) origin: Vec2,
    pub cell_side: f32,
    pub screen: Vec2,
}

impl Placement {
    pub fn middle_of(&self, cell: Cell) -> Vec2 {
        self.origin + Vec2::new(cell.x as f32, cell.y as f32) * self.cell_side
    }
}

/// The middle of a cell. Our y runs down and the world's runs up: this and `cell_at` are where that is settled.
pub(super) fn centre_of(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, -cell.y as f32) * CELL
}

pub(super) fn middle_of(region: Region) -> Vec2 {
    centre_of(Cell::new(region.x, region.y)).midpoint(centre_of(Cell::new(region.right() - 1, region.bottom() - 1)))
}

pub(super) fn cell_at(point: Vec2) -> Cell {
    Cell::new((point.x / CELL).round() as i32, (-point.y / CELL).round() as i32)
}
