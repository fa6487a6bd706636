//! Invents a figure of lamps.
//!
//! It lays them out in a symmetric figure, presses some from all lit, and tries every set of presses to be sure that
//! none is shorter.

use rand::seq::IndexedRandom;

use super::invention::{Candidate, Field, Invention};
use crate::building::services::draws::Draws;
use crate::dungeon::{LAMP_SPACING, Part, Piece, are_neighbours};
use crate::grid::{Cell, Region, pieces};

/// In lamps.
fn lattice(presses: u32) -> (i32, i32) {
    match presses {
        ..=2 => (3, 2),
        3..=4 => (4, 3),
        _ => (4, 4),
    }
}

pub(super) fn largest_field(presses: u32) -> Region {
    let (columns, rows) = lattice(presses);
    Region::new(0, 0, LAMP_SPACING * columns - 1, LAMP_SPACING * rows)
}

pub(super) fn candidate(draws: &mut Draws, presses: u32) -> Option<Candidate> {
    let (columns, rows) = lattice(presses);
    let columns = if presses == 3 && draws.chance(50) { 3 } else { columns };
    let (width, height) = (LAMP_SPACING * columns - 1, LAMP_SPACING * rows);
    let field = Field::new(width, height, width / 2)?;
    let mut lamps: Vec<Cell> =
        field.region.cells().filter(|cell| cell.x % LAMP_SPACING == 0 && cell.y % LAMP_SPACING == 0).collect();
    let is_turned = draws.chance(50);
    for _ in 0..draws.pick(lamps.len() / 3 + 1) {
        let gone = lamps[draws.pick(lamps.len())];
        let twin = Cell::new(field.mirrored(gone).x, if is_turned { height - LAMP_SPACING - gone.y } else { gone.y });
        lamps.retain(|&lamp| lamp != gone && lamp != twin);
    }
    let on_the_lattice: Vec<Cell> =
        lamps.iter().map(|lamp| Cell::new(lamp.x / LAMP_SPACING, lamp.y / LAMP_SPACING)).collect();
    if (lamps.len() as u32) < presses + 3 + presses / 5 || pieces(&on_the_lattice).len() > 1 {
        return None;
    }

    let flipped_by = |&pressed: &Cell| {
        (0..)
            .zip(&lamps)
            .filter(|&(_, &lamp)| lamp == pressed || are_neighbours(lamp, pressed))
            .map(|(bit, _)| 1 << bit)
            .sum()
    };
    let flips: Vec<u32> = lamps.iter().map(flipped_by).collect();
    let dark = flips.sample(draws.dice, presses as usize).fold(0, |dark, flips| dark ^ flips);
    if (0..presses).any(|fewer| can_be_lit(dark, &flips, fewer)) {
        return None;
    }
    let is_tiny = presses <= 2;
    // With many lamps, or no loose end to reason from, there is only trial and error.
    let is_a_slog = !is_tiny && flips.iter().filter(|flips| flips.count_ones() == 2).count() < 2
        || presses <= 5 && lamps.len() > 10;
    let faults = 2 * u32::from(!is_tiny && yields_to_greed(dark, &flips))
        + u32::from(dark.count_ones() < 3)
        + u32::from(is_a_slog);
    let lamp = |(bit, &at): (u32, &Cell)| (at, Piece::Part(Part::Lamp { is_lit: dark >> bit & 1 == 0 }));
    let invention = Invention::new(field.region.cells(), field.entrance, presses).with((0..).zip(&lamps).map(lamp));
    Some(Candidate { invention, faults })
}

fn can_be_lit(dark: u32, flips: &[u32], presses: u32) -> bool {
    match presses {
        0 => dark == 0,
        _ => (0..flips.len()).any(|index| can_be_lit(dark ^ flips[index], &flips[index + 1..], presses - 1)),
    }
}

/// Whether some run of presses, each of which leaves the fewest lamps dark and fewer than before, lights them all.
fn yields_to_greed(dark: u32, flips: &[u32]) -> bool {
    let fewest = flips.iter().map(|flips| (dark ^ flips).count_ones()).min().unwrap_or(0);
    let is_greedy = |next: &u32| next.count_ones() == fewest && fewest < dark.count_ones();
    dark == 0 || flips.iter().map(|flips| dark ^ flips).filter(is_greedy).any(|next| yields_to_greed(next, flips))
}
