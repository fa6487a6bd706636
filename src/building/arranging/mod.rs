//! Finds places for shapes, and lines of cells for the links between them, so that no two links cross.
//!
//! It knows nothing of levels or dungeons. A graph is laid flat, drawn with straight lines, pulled together by forces
//! that may never make two lines cross, put on the grid, and then tightened a room at a time.

mod arrange;
mod blocks;
mod board;
mod drawing;
mod embedding;
mod planarity;
mod problem;
mod relaxing;
mod tightening;
mod tracing;
mod vector;

pub(crate) use arrange::{Arrangement, Snag, arrange};
pub(crate) use board::Placement;
pub(crate) use problem::{Body, End, Port, Pose, Problem, Tie};
