//! A whole dungeon as one picture.

use std::cmp::Ordering;
use std::collections::HashMap;

use image::imageops::{FilterType, overlay, resize, thumbnail};

use super::art::{Art, Picture, SIDE};
use super::list::SpriteList;
use super::terrain::{TerrainPiece, TerrainView};
use super::tile::Layer;
use crate::catalog::Catalog;
use crate::grid::{Cell, Region};

const SHEET_COLUMNS: u32 = 16;

impl Region {
    /// The most pixels along a cell, of 16, 8, 4, 2 and 1, that keep its picture within so many.
    pub(crate) fn cell_side_within(self, pixels: u32) -> u32 {
        let cells = self.width.max(self.height) as u32;
        1 << (pixels / cells).clamp(1, SIDE).ilog2()
    }
}

impl Art {
    /// The list as the workshop shows it, with `side` pixels along each cell.
    pub fn map(&self, list: &SpriteList, catalog: &Catalog, side: u32) -> Picture {
        self.part_of_the_map(list, catalog, list.region(), side)
    }

    pub fn part_of_the_map(&self, list: &SpriteList, catalog: &Catalog, region: Region, side: u32) -> Picture {
        // Walls reach half a cell into their neighbours.
        let near = region.grown(1);
        let mut map = Picture::from_pixel(region.width as u32 * side, region.height as u32 * side, self.background());
        let shrunk = |picture: Picture| match side.cmp(&SIDE) {
            Ordering::Less => thumbnail(&picture, side, side),
            Ordering::Equal => picture,
            Ordering::Greater => resize(&picture, side, side, FilterType::Nearest),
        };
        let mut stamp = |picture: &Picture, cell: Cell, shift: Cell| {
            let pixels = |cells: i32, halves: i32| i64::from(((2 * cells + halves) * side as i32).div_euclid(2));
            overlay(&mut map, picture, pixels(cell.x - region.x, shift.x), pixels(cell.y - region.y, shift.y));
        };
        let (mut tiles, mut terrain, mut looks) = (HashMap::new(), HashMap::new(), HashMap::new());
        // Most of a large map is bare rock, and no other layer has a tile where the ground has none.
        let drawn: Vec<Cell> = near.cells().filter(|&cell| list.tile(cell, Layer::Ground).is_some()).collect();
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
                for cell in list.terrain_cells().filter(|&cell| region.contains(cell)) {
                    for TerrainPiece { kind, tile, .. } in view.pieces(cell) {
                        let paint = || shrunk(self.terrain_tile(&catalog.terrain[kind], tile));
                        stamp(terrain.entry((kind, tile)).or_insert_with(paint), cell, Cell::default());
                    }
                }
            }
        }
        for (cell, look) in list.contents.iter().filter(|(cell, _)| region.contains(*cell)) {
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
