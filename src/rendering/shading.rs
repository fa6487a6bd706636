//! The light and the fog as two pictures, which are stretched over the map.

use std::array::from_fn;
use std::collections::BTreeSet;

use bevy::prelude::*;
use image::Rgba;

use super::light::BRIGHTEST;
use crate::grid::{Cell, Direction, Grid, Region};
use crate::random::Stream;
use crate::runtime::Sight;
use crate::sprites::{Picture, SIDE, SpriteList};

/// The light's samples along a cell's side. The fog is worked out as often, and painted in the art's pixels.
const SAMPLES: u32 = 4;
/// Grey, since anything bluer is taken for water.
const MIST: Vec3 = Vec3::new(0.175, 0.17, 0.2);
const VEIL_COLOUR: Vec3 = Vec3::new(0.25, 0.27, 0.38);
/// The fog has so few shades, which are dithered, like the art's.
const SHADES: f32 = 3.0;
const DITHER: [[f32; 2]; 2] = [[0.44, 0.56], [0.56, 0.44]];
/// What Dot only remembers lies under a thin veil of it.
const VEIL: f32 = 0.16;
/// How thick the mist is at each step from where the known floor leads on.
const MIST_BY_STEPS: [f32; 3] = [1.0, 0.62, 0.25];

pub(super) struct Shading<'a> {
    pub list: &'a SpriteList,
    pub sight: &'a Sight,
    /// None where there is no floor that Dot knows.
    pub light: Grid<Option<Vec3>>,
}

/// A cell's corners: north-west, north-east, south-west and south-east.
const CORNERS: [[Direction; 2]; 4] = [
    [Direction::West, Direction::North],
    [Direction::East, Direction::North],
    [Direction::West, Direction::South],
    [Direction::East, Direction::South],
];

fn between<T: bevy::math::VectorSpace<Scalar = f32>>(
    [north_west, north_east, south_west, south_east]: [T; 4],
    at: Vec2,
) -> T {
    north_west.lerp(north_east, at.x).lerp(south_west.lerp(south_east, at.x), at.y)
}

fn ramp(from: f32, to: f32, at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Smooth noise from 0 to 1, with a bump for each unit.
fn clouds(at: Vec2) -> f32 {
    let (corner, within) = (at.floor().as_ivec2(), (at - at.floor()).map(|share| ramp(0.0, 1.0, share)));
    let height = |[x, y]: [i32; 2]| (Stream::new(0).at(corner.x + x, corner.y + y).key() % 256) as f32 / 255.0;
    between([[0, 0], [1, 0], [0, 1], [1, 1]].map(height), within)
}

fn pixel(colour: Vec3, alpha: f32) -> Rgba<u8> {
    Rgba(colour.extend(alpha).to_array().map(|part| (part * 255.0).round() as u8))
}

impl Shading<'_> {
    fn light_at(&self, cell: Cell) -> Option<Vec3> {
        *self.light.get(cell)?
    }

    /// `paint` is asked once for each cell, and what it gives for each of its pixels.
    fn picture<P: Fn(UVec2) -> Rgba<u8>>(&self, side: u32, paint: impl Fn(Cell) -> P) -> Picture {
        let region = self.light.region();
        let mut picture = Picture::new(region.width as u32 * side, region.height as u32 * side);
        for cell in region.cells() {
            let (colour_at, corner) = (paint(cell), IVec2::new(cell.x - region.x, cell.y - region.y).as_uvec2() * side);
            for y in 0..side {
                for x in 0..side {
                    picture.put_pixel(corner.x + x, corner.y + y, colour_at(UVec2::new(x, y)));
                }
            }
        }
        picture
    }

    /// For each corner, the mean of `value` over the known floor around it that no wall parts from the cell.
    fn corners(&self, cell: Cell, value: impl Fn(Cell) -> Vec3) -> [Option<Vec3>; 4] {
        let (passes, is_rock) = (|cell, side| self.list.lets_light_through(cell, side), self.light_at(cell).is_none());
        CORNERS.map(|[across, down]| {
            let is_round = |first, second| passes(cell, first) && passes(cell.step(first), second);
            let near = [
                (cell, true),
                (cell.step(across), passes(cell, across)),
                (cell.step(down), passes(cell, down)),
                (cell.step(across).step(down), is_round(across, down) || is_round(down, across)),
            ];
            let reached =
                near.into_iter().filter(|&(near, is_open)| (is_open || is_rock) && self.light_at(near).is_some());
            let sum: Vec4 = reached.map(|(near, _)| value(near).extend(1.0)).sum();
            (sum.w > 0.0).then(|| sum.truncate() / sum.w)
        })
    }

    /// White is `BRIGHTEST`.
    pub fn light(&self) -> Picture {
        self.picture(SAMPLES, |cell| {
            let lit = self.corners(cell, |near| self.light_at(near).unwrap_or_default());
            // Rock darkens away from the floor.
            let deep = |corner: i32| {
                let near = Region::new(cell.x - 2 + corner % 2, cell.y - 2 + corner / 2, 4, 5)
                    .cells()
                    .filter_map(|near| self.light_at(near));
                let sum: Vec4 = near.map(|light| light.extend(1.0)).sum();
                0.72 * sum.truncate() / sum.w.max(1.0)
            };
            let corners = [0, 1, 2, 3].map(|corner| lit[corner as usize].unwrap_or_else(|| deep(corner)) / BRIGHTEST);
            move |at| pixel(between(corners, (at.as_vec2() + 0.5) / SAMPLES as f32), 1.0)
        })
    }

    /// Mist lies wherever known floor leads on to unknown, and spreads over all that is unknown, so it tells nothing.
    fn mist(&self) -> Grid<f32> {
        let region = self.light.region();
        let (mut mist, is_known) = (Grid::new(region, 0.0), |cell| self.light_at(cell).is_some());
        let leads_on = |cell: Cell| {
            Direction::ALL.into_iter().any(|side| is_known(cell.step(side)) && self.list.lets_light_through(cell, side))
        };
        let is_a_known_wall = |cell: Cell| {
            cell.sides().into_iter().any(is_known) && !leads_on(cell)
                || !self.list.is_floor(cell) && cell.ring().into_iter().any(is_known)
        };
        let mut front: Vec<Cell> = region.cells().filter(|&cell| !is_known(cell) && leads_on(cell)).collect();
        for thickness in MIST_BY_STEPS {
            front.retain(|&cell| mist.get(cell) == Some(&0.0) && !is_known(cell) && !is_a_known_wall(cell));
            front.iter().for_each(|&cell| mist[cell] = thickness);
            front = front.into_iter().flat_map(Cell::sides).collect();
        }
        mist
    }

    /// It hides all that Dot doesn't know: under mist, or in the dark of the `rock`.
    pub fn fog(&self, rock: Vec3) -> Picture {
        let mut mist = self.mist();
        // One cell of mist, as behind a pillar, would look like a pit. It is left as bare floor, in shadow.
        let is_misty = |cell| mist.get(cell).is_some_and(|&thickness| thickness > 0.0);
        let is_alone = |&cell: &Cell| is_misty(cell) && !cell.sides().into_iter().any(is_misty);
        let nooks: BTreeSet<Cell> = mist.region().cells().filter(is_alone).collect();
        nooks.iter().for_each(|&cell| mist[cell] = 0.0);
        let colour = move |Vec3 { x: cover, y: tone, z: veil }, threshold: f32| {
            let [cover, tone] = [cover, tone].map(|share| (share * SHADES + threshold).floor() / SHADES);
            let veil = veil * (1.0 - cover);
            pixel(rock.lerp(MIST, tone).lerp(VEIL_COLOUR, veil / (cover + veil).max(f32::EPSILON)), cover + veil)
        };
        self.picture(SIDE, |cell| {
            const STRIDE: u32 = SIDE / SAMPLES;
            let (fog, is_a_nook) = (self.fog_of(cell, &mist), nooks.contains(&cell));
            let fog = |at| if is_a_nook { Vec3::new(0.34, 0.34, 0.0) } else { fog(at) };
            let samples: [[Vec3; SAMPLES as usize + 1]; SAMPLES as usize + 1] =
                from_fn(|y| from_fn(|x| fog(Vec2::new(x as f32, y as f32) / SAMPLES as f32)));
            // Most cells are all clear or all dark.
            let plain = samples
                .as_flattened()
                .iter()
                .all(|&sample| sample == samples[0][0])
                .then(|| colour(samples[0][0], 0.5));
            move |at: UVec2| {
                plain.unwrap_or_else(|| {
                    let [x, y] = (at / STRIDE).to_array().map(|index| index as usize);
                    let around = [samples[y][x], samples[y][x + 1], samples[y + 1][x], samples[y + 1][x + 1]];
                    colour(
                        between(around, ((at % STRIDE).as_vec2() + 0.5) / STRIDE as f32),
                        DITHER[at.y as usize % 2][at.x as usize % 2],
                    )
                })
            }
        })
    }

    /// For each point of the cell: how much is hidden there, how pale the mist is, and how thick the veil.
    fn fog_of(&self, cell: Cell, mist: &Grid<f32>) -> impl Fn(Vec2) -> Vec3 {
        let (origin, is_known) = (IVec2::new(cell.x, cell.y).as_vec2(), self.light_at(cell).is_some());
        let near = Region::new(cell.x - 1, cell.y - 1, 3, 4)
            .cells()
            .filter(|&near| !is_known && self.light_at(near).is_some());
        // No wall shows where there is mist, nor the top of a face beyond it.
        let is_clear = |cell| mist.get(cell).is_none_or(|&thickness| thickness == 0.0);
        let near = near.filter(|near| is_clear(cell) && (near.y < cell.y + 2 || is_clear(cell.step(Direction::South))));
        let floors: Vec<Vec2> = near.map(|near| IVec2::new(near.x, near.y).as_vec2() + 0.5 - origin).collect();
        let veils =
            self.corners(cell, |near| Vec3::splat(if self.sight.shows_the_ground_of(near) { 0.0 } else { VEIL }));
        let veils = veils.map(|veil| veil.map_or(0.0, |veil| veil.x));
        move |at: Vec2| {
            // Toward the north a wall shows for longer, since its face comes first.
            let gap = |floor: &Vec2| {
                (Vec2::new((at.x - floor.x).abs(), (at.y - floor.y).max(floor.y - at.y - 0.7)) - 0.5)
                    .max(Vec2::ZERO)
                    .length()
            };
            let dark = if is_known { 0.0 } else { ramp(0.6, 1.0, floors.iter().map(gap).fold(1.0, f32::min)) };
            let first = (at - 0.5).floor();
            let thickness = |[x, y]: [i32; 2]| {
                mist.get(cell.shifted(first.x as i32 + x, first.y as i32 + y)).copied().unwrap_or(0.0)
            };
            let thickness = between([[0, 0], [1, 0], [0, 1], [1, 1]].map(thickness), at - 0.5 - first);
            let billows = if thickness > 0.0 {
                // Long wisps.
                0.45 * clouds((origin + at) * Vec2::new(0.6, 1.1)) + 0.55 * clouds((origin + at) * Vec2::new(0.7, 3.0))
            } else {
                0.0
            };
            let misty = ramp(0.1, 0.55, thickness * (0.8 + 0.5 * billows)).max(if is_known {
                0.0
            } else {
                ramp(0.3, 0.5, thickness)
            });
            Vec3::new(dark.max(misty), (thickness * (0.1 + 1.5 * billows)).min(1.34), between(veils, at))
        }
    }
}
