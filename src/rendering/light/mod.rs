//! How much light, and of what colour, falls on each cell. Walls and shut doors stop it.

use bevy::prelude::*;

use crate::grid::{Cell, Direction, Grid, Region};
use crate::runtime::{Knowledge, Sight};
use crate::sprites::{Picture, SpriteList};

/// All of these multiply the art's colours.
const GLOOM: Vec3 = Vec3::new(0.76, 0.75, 0.8);
const LANTERN: Vec3 = Vec3::new(0.52, 0.44, 0.24);
const MEMORY: Vec3 = Vec3::new(0.54, 0.58, 0.7);
pub(super) const BRIGHTEST: f32 = 1.36;
/// The share of a light that shows on cells that Dot only remembers.
const REMEMBERED: f32 = 0.4;
/// It lies over the ground, the walls and the furniture, and under the things and the creatures.
pub(super) const DEPTH: f32 = 9.8;
/// In cells.
pub(super) const REACH: i32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Lamp {
    pub at: Cell,
    pub colour: Vec3,
}

/// The colour of the light that a thing gives: that of its brightest and most vivid pixels.
pub(super) fn glow_of(picture: &Picture) -> Vec3 {
    let colours = picture
        .pixels()
        .filter(|pixel| pixel.0[3] == u8::MAX)
        .map(|pixel| Vec3::from([0, 1, 2].map(|part| f32::from(pixel.0[part]) / 255.0)));
    let sum: Vec3 = colours
        .map(|colour| colour * (colour.max_element() * (colour.max_element() - colour.min_element())).powi(3))
        .sum();
    (sum / sum.max_element().max(f32::EPSILON)).powf(1.5)
}

/// The light on each cell of floor that Dot knows.
pub(super) fn light_of(region: Region, list: &SpriteList, sight: &Sight, lamps: &[Lamp]) -> Grid<Option<Vec3>> {
    let mut glow = Grid::new(region, Vec3::ZERO);
    for lamp in lamps {
        let shares = shares_of(lamp.at, list);
        for cell in shares.region().cells().filter(|&cell| region.contains(cell)) {
            let nearness = 1.0 - (cell.distance_squared(lamp.at) as f32).sqrt() / (REACH as f32 + 0.5);
            // A lake of lava is no brighter than one cell of it.
            glow[cell] = glow[cell].max(lamp.colour * shares[cell] * nearness.max(0.0).powf(1.5));
        }
    }
    let mut light = Grid::new(region, None);
    for cell in region.cells().filter(|&cell| list.is_floor(cell) && sight.of(cell) > Knowledge::Unseen) {
        let (own, glow) = if sight.shows_the_ground_of(cell) {
            (lantern(sight, cell), glow[cell])
        } else {
            (MEMORY, glow[cell] * REMEMBERED)
        };
        // It takes from the other colours too, or it would only whiten what the lantern lights.
        light[cell] = Some((own * (1.0 - 0.22 * glow.max_element()) + 0.7 * glow).min(Vec3::splat(BRIGHTEST)));
    }
    light
}

fn lantern(sight: &Sight, cell: Cell) -> Vec3 {
    let distance = (cell.distance_squared(sight.eye) as f32).sqrt() / (sight.radius + 1) as f32;
    let nearness =
        (1.0 - distance).max(if sight.puzzle_room.is_some_and(|room| room.contains(cell)) { 0.6 } else { 0.0 });
    GLOOM + LANTERN * nearness.powf(1.3)
}

/// How much of a light gets to each cell. Each takes from its two neighbours toward the light, which gives shadows
/// a soft edge.
fn shares_of(source: Cell, list: &SpriteList) -> Grid<f32> {
    let mut shares = Grid::new(Region::around([source]).grown(REACH), 0.0);
    shares[source] = 1.0;
    for across in [Direction::East, Direction::West] {
        for down in [Direction::South, Direction::North] {
            let signs = Cell::default().step(across).step(down);
            for Cell { x, y } in
                Region::new(0, 0, REACH + 1, REACH + 1).cells().filter(|&offset| offset != Cell::default())
            {
                let cell = source.shifted(x * signs.x, y * signs.y);
                let from =
                    |side: Direction, weight: i32| match weight > 0 && list.lets_light_through(cell, side.opposite()) {
                        true => shares[cell.step(side.opposite())] * weight as f32,
                        false => 0.0,
                    };
                shares[cell] = (from(across, x) + from(down, y)) / (x + y) as f32;
            }
        }
    }
    shares
}

/// The tint of a thing or a creature. It is brighter than the ground, so that it stands out.
pub(super) fn tint(sight: Option<&Sight>, cell: Cell) -> Color {
    let light = match sight {
        Some(sight) if sight.shows_the_ground_of(cell) => lantern(sight, cell).lerp(Vec3::ONE, 0.7).min(Vec3::ONE),
        Some(_) => MEMORY * 1.2,
        None => Vec3::ONE,
    };
    Color::srgb(light.x, light.y, light.z)
}

#[cfg(test)]
mod tests;
