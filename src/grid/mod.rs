//! Cells, directions, regions, a value for each cell, and floods.

mod cell;
mod direction;
mod region;
mod table;

pub use cell::Cell;
pub use direction::Direction;
pub(crate) use direction::Directions;
pub use region::Region;
pub(crate) use table::{Grid, distances, pieces, way_to};
