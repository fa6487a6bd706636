//! Cells, directions, regions, a value for each cell, and floods.

mod bits;
mod cell;
mod direction;
mod maze;
mod region;
mod table;

pub(crate) use bits::{BitBoard, Bits, each_bit};
pub use cell::Cell;
pub use direction::Direction;
pub(crate) use direction::Directions;
pub(crate) use maze::{Exits, Maze};
pub use region::Region;
pub(crate) use table::{Grid, costs, distances, pieces, way_to};
