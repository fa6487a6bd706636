//! The art, and which pictures a dungeon is made of.

mod art;
mod list;
mod map;
mod recipes;
mod terrain;
#[cfg(test)]
mod tests;

pub(crate) use art::{Art, Picture, SIDE};
pub(crate) use list::{Layer, SpriteList, Tile};
pub(crate) use map::sheet;
pub(crate) use terrain::{TerrainPiece, TerrainTile, TerrainView, Tier};
