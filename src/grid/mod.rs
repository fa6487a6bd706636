//! Cells, directions, regions, a value for each cell, and floods.

mod bits;
mod cell;
mod direction;
mod region;
mod table;

pub(crate) use bits::BitBoard;
pub(crate) use bits::Bits;
pub(crate) use bits::each_bit;
pub use cell::Cell;
pub use direction::Direction;
pub(crate) use direction::Directions;
pub use region::Region;
pub(crate) use table::costs;
pub(crate) use table::{Grid, distances, pieces, way_to};
