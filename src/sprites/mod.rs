//! The art, and which pictures a dungeon is made of.

mod added;
mod art;
mod crag;
mod list;
mod map;
mod reading;
mod recipes;
mod rock;
mod stacks;
mod terrain;
#[cfg(test)]
mod tests;
mod tile;
mod typeface;

pub(crate) use art::{Art, Picture, SIDE};
pub(crate) use list::SpriteList;
pub(crate) use map::sheet;
#[cfg(feature = "window")]
pub(crate) use recipes::breathing_out;
pub(crate) use terrain::{TerrainPiece, TerrainTile, TerrainView, Tier};
pub(crate) use tile::{Fitting, Layer, Tile};
pub(crate) use typeface::Typeface;
