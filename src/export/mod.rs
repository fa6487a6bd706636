//! A dungeon as text, JSON, a PNG, a GIF of its build, or a Tiled map.

mod animation;
mod files;
mod json;
mod picture;
mod terrain;
#[cfg(test)]
mod tests;
mod text_map;
mod tile_set;
mod tiled;

pub(crate) use animation::gif;
pub(crate) use files::{Format, save, tiles_beside};
pub(crate) use json::write_json;
pub(crate) use picture::{ContactSheet, Framing, MOST_ON_A_SHEET, Scale, png};
pub(crate) use text_map::{map_legend, text_map};
