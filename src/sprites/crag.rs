//! The walls of caves. An artist draws a top and a face, and their outline is cut here, so that it follows no grid.

use std::f32::consts::TAU;

use image::{Pixel, Rgba};

use super::art::{Picture, SIDE};
use crate::grid::{Cell, Grid, Region};

const PIXELS: i32 = SIDE as i32;
const FACE_ROWS: i32 = 11;
const SHADOW_ROWS: i32 = 3;
/// The cells that decide a tile, counted from its own.
const BLOCK: Region = Region { x: 0, y: -1, width: 2, height: 3 };

/// The rock that lies across the border of a cell and its neighbour to the east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Crag {
    /// Which cells of the block are floor, row by row.
    floor: u8,
    /// The outline repeats every two cells, and this is the tile's place in that.
    phase: Cell,
}

/// What a crag is painted with.
pub(super) struct CaveStone {
    pub top: Picture,
    pub face: Picture,
    pub edge: Picture,
}

impl Crag {
    pub(super) fn block(cell: Cell) -> impl Iterator<Item = Cell> {
        (0..BLOCK.height).flat_map(move |row| (0..BLOCK.width).map(move |column| cell.shifted(column, BLOCK.y + row)))
    }

    /// None deep in the rock.
    pub(super) fn at(cell: Cell, is_floor: impl Fn(Cell) -> bool) -> Option<Self> {
        let floor = (0..).zip(Self::block(cell)).map(|(bit, near)| u8::from(is_floor(near)) << bit).sum();
        (floor != 0).then_some(Self { floor, phase: Cell::new(cell.x & 1, cell.y & 1) })
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (1..1 << BLOCK.area()).flat_map(|floor| Region::new(0, 0, 2, 2).cells().map(move |phase| Self { floor, phase }))
    }

    /// For any pixel in or near the tile.
    fn is_rock(self, x: i32, y: i32) -> bool {
        let across = ((x as f32 + 0.5) / SIDE as f32).clamp(0.0, 1.0);
        let down = ((y as f32 + 0.5) / SIDE as f32 + 0.5).clamp(0.0, 1.999);
        let (row, down) = (down as u8, down.fract());
        let [north_west, north_east, south_west, south_east] =
            [0, 1, 2, 3].map(|bit| f32::from(self.floor >> (2 * row + bit) & 1));
        let along = |west: f32, east: f32| west + (east - west) * across;
        let mut openness = along(north_west, north_east) * (1.0 - down) + along(south_west, south_east) * down;
        // Nobody steps between two rocks that touch at a corner, so they must join.
        if north_west == south_east && north_east == south_west && north_west != north_east {
            openness -= 3.0 * across * (1.0 - across) * down * (1.0 - down);
        }
        let [u, v] = [x + self.phase.x * PIXELS, y + self.phase.y * PIXELS]
            .map(|pixel| pixel as f32 * TAU / (2.0 * SIDE as f32));
        let wobble = 0.06 * (u + v).sin() + 0.045 * (3.0 * u - 2.0 * v + 1.0).sin() + 0.03 * (5.0 * u + 4.0 * v).sin();
        openness < 0.5 + wobble
    }

    pub(super) fn paint(self, stone: &CaveStone) -> Picture {
        const MARGIN: i32 = FACE_ROWS + 1;
        let around = Region::new(-1, -MARGIN, PIXELS + 2, PIXELS + 2 * MARGIN);
        let mut rock = Grid::new(around, false);
        around.cells().for_each(|pixel| rock[pixel] = self.is_rock(pixel.x, pixel.y));
        // How far up its face a pixel of rock is. None on the top.
        let height = |pixel: Cell| (1..=FACE_ROWS).find(|&rows| !rock[pixel.shifted(0, rows)]);

        Picture::from_fn(SIDE, SIDE, |x, y| {
            let (pixel, column) = (Cell::new(x as i32, y as i32), (x + SIDE / 2) % SIDE);
            if !rock[pixel] {
                let below = (1..=SHADOW_ROWS).find(|&rows| rock[pixel.shifted(0, -rows)]);
                return Rgba([0, 0, 0, below.map_or(0, |rows| 130 - 30 * rows as u8)]);
            }
            if pixel.sides().into_iter().any(|near| !rock[near]) {
                return stone.edge[(column, y)];
            }
            if let Some(rows) = height(pixel) {
                return stone.face[(column, (FACE_ROWS - rows) as u32)];
            }
            let is_beside_a_face = [-1, 1].into_iter().any(|side| height(pixel.shifted(side, 0)).is_some());
            let is_a_lip =
                is_beside_a_face || !rock[pixel.shifted(0, -2)] || pixel.ring().into_iter().any(|near| !rock[near]);
            let mut colour = stone.top[(column, y)];
            if is_a_lip {
                colour.blend(&stone.face[(column, 0)]);
            }
            colour
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_of_a_cell_is_always_what_the_cell_is() {
        for crag in Crag::all() {
            for y in 6..10 {
                assert_eq!([0, 1].map(|x| crag.is_rock(x, y)), [crag.floor & 4 == 0; 2], "{crag:?}");
                assert_eq!([14, 15].map(|x| crag.is_rock(x, y)), [crag.floor & 8 == 0; 2], "{crag:?}");
            }
        }
    }

    #[test]
    fn rocks_that_touch_at_a_corner_leave_no_gap() {
        for cell in Region::new(0, 0, 2, 2).cells() {
            let crag = Crag::at(cell, |near| (near.x + near.y) % 2 == 0).unwrap();
            assert!(crag.is_rock(7, 0) && crag.is_rock(8, 0) && crag.is_rock(7, 15) && crag.is_rock(8, 15));
        }
    }
}
