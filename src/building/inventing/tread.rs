//! Invents a field of cracking tiles.
//!
//! It takes cells out of a rectangle until the right number is left, and counts the walks that cover them.

use super::invention::{Candidate, Field, Invention};
use crate::building::services::draws::Draws;
use crate::dungeon::{Part, Piece};
use crate::grid::{BitBoard, Bits, Direction, Region, each_bit};
use crate::mechanism::{chance_of_a_careful_walk, walks_over};

/// With more solutions than this, one is found without looking for it.
const MOST_SOLUTIONS: usize = 6;

/// In thousandths. One who only looks a step ahead should fail more often than not.
const FAIR_CHANCE: u32 = 250;

pub(super) fn largest_field(cells: u32) -> Region {
    match cells {
        ..=9 => Region::new(0, 0, 4, 3),
        10..=13 => Region::new(0, 0, 4, 4),
        14..=17 => Region::new(0, 0, 5, 4),
        18..=21 => Region::new(0, 0, 5, 5),
        22..=26 => Region::new(0, 0, 6, 5),
        27..=31 => Region::new(0, 0, 6, 6),
        _ => Region::new(0, 0, 7, 6),
    }
}

pub(super) fn candidate(draws: &mut Draws, cells: u32) -> Option<Candidate> {
    let Region { width, height, .. } = largest_field(cells);
    let field = Field::new(width, height, draws.between(0, width - 1))?;
    let (board, entrance) = (field.board, field.board.bit(field.entrance));
    let mut floor = field.all();
    for _ in 0..100 {
        let smaller = floor & !board.bit(field.any_cell(draws));
        if floor.count_ones() > cells + 1 && field.hangs_together(smaller) && field.dead_ends(smaller).count_ones() <= 1
        {
            floor = smaller;
        }
    }
    let tiles = floor ^ entrance;
    let solutions =
        if tiles.count_ones() == cells { walks_over(board, tiles, entrance, MOST_SOLUTIONS + 1).len() } else { 0 };
    let is_tiny = cells < 10;
    // Along a corridor there is nothing to choose.
    let forks = each_bit(tiles).filter(|&tile| (board.sides(tile) & tiles).count_ones() > 2).count() as u32;
    let is_in_strips = !each_bit(tiles).any(|tile| (board.sides(tile) & tiles).count_ones() == 4);
    let too_few_forks = if is_tiny { 0 } else { cells.div_ceil(2).saturating_sub(forks) + u32::from(is_in_strips) };
    let is_weighed = !is_tiny && (1..=MOST_SOLUTIONS).contains(&solutions);
    let ease = if is_weighed {
        chance_of_a_careful_walk(board, tiles, entrance).saturating_sub(FAIR_CHANCE).div_ceil(100)
    } else {
        0
    };
    let faults = ease
        + 2 * u32::from(!is_tiny && yields_to_greed(board, tiles, entrance))
        + 9 * u32::from(solutions > MOST_SOLUTIONS)
        + too_few_forks;
    let invention = Invention::new(field.cells(floor), field.entrance, cells)
        .with(field.cells(tiles).map(|at| (at, Piece::Part(Part::Tile))));
    (solutions > 0).then_some(Candidate { invention, faults })
}

/// Whether it is solved by keeping a hand on the wall, or by going straight on for as long as one can.
fn yields_to_greed(board: BitBoard, tiles: Bits, entrance: Bits) -> bool {
    // Each habit is the quarter turns to the right that it tries, in order.
    [[1, 0, 3], [3, 0, 1], [0, 1, 3], [0, 3, 1]].into_iter().any(|habit| {
        let (mut whole, mut at, mut heading) = (tiles, entrance, Direction::North);
        while let Some(side) = habit
            .into_iter()
            .map(|turns| Direction::ALL[(heading as usize + turns) % 4])
            .find(|&side| board.stepped(at, side) & whole != 0)
        {
            (at, heading) = (board.stepped(at, side), side);
            whole ^= at;
        }
        whole == 0
    })
}
