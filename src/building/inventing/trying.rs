//! Makes candidates until one is good.

use super::invention::{Candidate, Invention};
use super::{blocks, lamps, mirrors, riddle, slide, tread};
use crate::building::services::draws::Draws;
use crate::dungeon::{Part, Piece, PuzzleKind};
use crate::grid::Region;
use crate::level::steps::{InventionPlan, Sort};
use crate::random::Dice;

/// After so many tries the least dull candidate is taken. Some sizes, such as the smallest, have none without a fault.
const PATIENCE: u32 = 300;
const MOST_TRIES: u32 = 3000;
/// A length that is hard to come by is given up after so many tries, for another of its range.
const TRIES_A_LENGTH: u32 = 60;

/// None if no puzzle of such a length was found.
pub(crate) fn invent(plan: &InventionPlan, dice: &mut Dice, depth: u32) -> Option<Invention> {
    let draws = &mut Draws { dice, depth };
    let (mut best, mut length, mut blocks): (Option<Candidate>, u32, u32) = (None, 0, 0);
    // Drawn once, or the idea that is easiest to come by would nearly always win.
    let has_a_twist = draws.chance(50);
    for tries in 0..MOST_TRIES {
        if tries % TRIES_A_LENGTH == 0 {
            length = draws.draw(plan.length);
            blocks = if let Sort::Blocks(blocks) = plan.sort { draws.draw(blocks) } else { 0 };
        }
        let candidate = match plan.sort {
            Sort::Blocks(_) => blocks::candidate(draws, blocks, length),
            Sort::Slide => slide::candidate(draws, length, has_a_twist),
            Sort::Mirrors => mirrors::candidate(draws, length, has_a_twist),
            Sort::Lamps => lamps::candidate(draws, length),
            Sort::Tread => tread::candidate(draws, length),
            Sort::Riddle => riddle::candidate(draws, length, has_a_twist),
        };
        best = best.into_iter().chain(candidate).min_by_key(|candidate| candidate.faults);
        if best.as_ref().is_some_and(|best| best.faults == 0 || tries >= PATIENCE) {
            break;
        }
    }
    let invention = best?.invention;
    let seal = (invention.entrance, Piece::Part(Part::Seal(kind_of(plan.sort))));
    Some(invention.with([seal]))
}

pub(crate) fn kind_of(sort: Sort) -> PuzzleKind {
    match sort {
        Sort::Blocks(_) => PuzzleKind::Blocks,
        Sort::Slide => PuzzleKind::Slide,
        Sort::Mirrors => PuzzleKind::Mirrors,
        Sort::Lamps => PuzzleKind::Lamps,
        Sort::Tread => PuzzleKind::Tread,
        Sort::Riddle => PuzzleKind::Riddle,
    }
}

/// A rectangle that holds any room that the plan can come to at that depth, entrance and all.
pub(crate) fn largest_room(plan: &InventionPlan, depth: u32) -> Region {
    let length = *plan.length.at_depth(depth).end();
    let field = match plan.sort {
        Sort::Blocks(blocks) => blocks::largest_field(*blocks.at_depth(depth).end(), length),
        Sort::Slide => slide::largest_field(length),
        Sort::Mirrors => mirrors::largest_field(length),
        Sort::Lamps => lamps::largest_field(length),
        Sort::Tread => tread::largest_field(length),
        Sort::Riddle => riddle::field(length),
    };
    Region { height: field.height + 1, ..field }
}
