//! Warm torchlight that fades with distance, against cool remembered cells.

use bevy::prelude::*;

use crate::grid::{Cell, Region};
use crate::runtime::{Knowledge, Sight};

const TORCH: Srgba = Srgba::rgb(1.0, 0.98, 0.92);
const EDGE_OF_THE_LIGHT: Srgba = Srgba::rgb(0.74, 0.66, 0.6);
const FIRELIGHT: Srgba = Srgba::rgb(1.25, 1.04, 0.82);
const MEMORY: Srgba = Srgba::rgb(0.44, 0.49, 0.6);

/// The tint of something that lies over those cells; none if Dot has seen none of them. With no
/// sight to go by, as in the workshop, all is lit.
pub(super) fn tint(sight: Option<&Sight>, cells: Region) -> Option<Color> {
    let Some(sight) = sight else { return Some(Color::WHITE) };
    let best = |&cell: &Cell| (sight.of(cell), std::cmp::Reverse(cell.distance_squared(sight.eye)));
    let cell = cells.cells().max_by_key(best)?;
    match sight.of(cell) {
        Knowledge::Unseen => None,
        Knowledge::Remembered if !sight.shows_the_ground_of(cell) => Some(MEMORY.into()),
        Knowledge::InSight if sight.firelit.contains(&cell) => Some(FIRELIGHT.into()),
        Knowledge::Remembered | Knowledge::InSight => {
            let distance = (cell.distance_squared(sight.eye) as f32).sqrt() / (sight.radius + 1) as f32;
            Some(TORCH.mix(&EDGE_OF_THE_LIGHT, distance.min(1.0).powf(1.5)).into())
        }
    }
}
