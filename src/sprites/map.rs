//! A whole dungeon as one picture.

use std::collections::HashMap;

use image::imageops::{overlay, thumbnail};

use super::art::{Art, Picture, SIDE};
use super::list::SpriteList;
use super::terrain::{TerrainPiece, TerrainView};
use super::tile::Layer;
use crate::catalog::Catalog;
use crate::grid::Cell;

const SHEET_COLUMNS: u32 = 16;

impl SpriteList {
    /// The most pixels along a cell, of 16, 8, 4, 2 and 1, that keep the map within so many.
    pub fn cell_side_within(&self, pixels: u32) -> u32 {
        let cells = self.region().width.max(self.region().height) as u32;
        1 << (pixels / cells).clamp(1, SIDE).ilog2()
    }
}

impl Art {
    /// The list as the workshop shows it, with `side` pixels along each cell.
    pub fn map(&self, list: &SpriteList, catalog: &Catalog, side: u32) -> Picture {
        let region = list.region();
        let mut map = Picture::from_pixel(region.width as u32 * side, region.height as u32 * side, self.background());
        let shrunk = |picture: Picture| if side == SIDE { picture } else { thumbnail(&picture, side, side) };
        let mut stamp = |picture: &Picture, cell: Cell, shift: Cell| {
            let pixels = |cells: i32, halves: i32| i64::from((2 * cells + halves) * side as i32 / 2);
            overlay(&mut map, picture, pixels(cell.x - region.x, shift.x), pixels(cell.y - region.y, shift.y));
        };
        let (mut tiles, mut terrain, mut looks) = (HashMap::new(), HashMap::new(), HashMap::new());
        // Most of a large map is bare rock, and no other layer has a tile where the ground has none.
        let drawn: Vec<Cell> = region.cells().filter(|&cell| list.tile(cell, Layer::Ground).is_some()).collect();
        for layer in Layer::ALL {
            for (cell, tile) in drawn.iter().filter_map(|&cell| Some((cell, list.tile(cell, layer)?))) {
                let theme = list.theme_at(cell);
                stamp(
                    tiles.entry((tile, theme)).or_insert_with(|| shrunk(self.tile(tile, theme))),
                    cell,
                    layer.shift(),
                );
            }
            if layer == Layer::Ground {
                let view = TerrainView { kinds: &catalog.terrain, ground: |cell| list.ground(cell), beat: 0 };
                for cell in list.terrain_cells() {
                    for TerrainPiece { kind, tile, .. } in view.pieces(cell) {
                        let paint = || shrunk(self.terrain_tile(&catalog.terrain[kind], tile));
                        stamp(terrain.entry((kind, tile)).or_insert_with(paint), cell, Cell::default());
                    }
                }
            }
        }
        for (cell, look) in &list.contents {
            stamp(looks.entry(look).or_insert_with(|| shrunk(self.look(look, catalog))), *cell, Cell::default());
        }
        map
    }
}

/// Pictures of one cell each, in rows of `SHEET_COLUMNS`.
pub(crate) fn sheet(pictures: &[Picture]) -> Picture {
    let mut sheet = Picture::new(SHEET_COLUMNS * SIDE, (pictures.len() as u32).div_ceil(SHEET_COLUMNS).max(1) * SIDE);
    for (slot, picture) in (0..).zip(pictures) {
        image::imageops::replace(
            &mut sheet,
            picture,
            (slot % SHEET_COLUMNS * SIDE).into(),
            (slot / SHEET_COLUMNS * SIDE).into(),
        );
    }
    sheet
}
