//! The art, and which pictures a dungeon is made of.

mod art;
mod crag;
mod list;
mod map;
mod recipes;
mod rock;
mod terrain;
#[cfg(test)]
mod tests;
mod tile;
#[cfg(feature = "window")]
mod typeface;

pub(crate) use art::{Art, Picture, SIDE};
pub(crate) use list::SpriteList;
pub(crate) use map::sheet;
#[cfg(feature = "window")]
pub(crate) use recipes::breathing_out;
pub(crate) use terrain::{TerrainPiece, TerrainTile, TerrainView, Tier};
pub(crate) use tile::{Layer, Tile};
#[cfg(feature = "window")]
pub(crate) use typeface::Typeface;
