//! Invents a room of blocks.
//!
//! It shapes a room, lays the plates in a figure, and pulls the blocks off them in every way, breadth first. Each
//! state so found has a known shortest solution. Of those with the right one, it takes a state in which some block
//! must go out of its way, since pushing each straight at a plate solves all the others.

use rand::seq::SliceRandom;

use super::invention::{Candidate, Field, Invention};
use crate::building::services::draws::Draws;
use crate::dungeon::Piece;
use crate::grid::{Bits, Cell, Direction, Region, each_bit};
use crate::mechanism::{BlockRoom, BlockState};

/// The search of one room stops here.
const MOST_STATES: usize = 6000;
/// So many of the states that are far enough from solved are weighed.
const WEIGHED: usize = 150;

/// The figures in which plates lie. A puzzle takes as many cells of one as it has blocks.
const FIGURES: [[(i32, i32); 5]; 7] = [
    [(0, 0), (1, 0), (2, 0), (3, 0), (1, 1)],
    [(0, 0), (0, 1), (0, 2), (1, 1), (1, 0)],
    [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0)],
    [(1, 1), (1, 0), (0, 1), (2, 1), (1, 2)],
    [(0, 0), (2, 0), (1, 1), (1, 0), (1, 2)],
    [(0, 0), (1, 1), (2, 2), (2, 0), (0, 2)],
    [(0, 0), (2, 0), (0, 2), (2, 2), (1, 1)],
];

pub(super) fn largest_field(blocks: u32, pushes: u32) -> Region {
    if blocks > 3 || pushes > 4 * blocks + 2 { Region::new(0, 0, 7, 6) } else { Region::new(0, 0, 6, 5) }
}

pub(super) fn candidate(draws: &mut Draws, blocks: u32, pushes: u32) -> Option<Candidate> {
    let largest = largest_field(blocks, pushes);
    let (width, height) =
        (draws.between(largest.width - 1, largest.width), draws.between(largest.height - 1, largest.height));
    let field = Field::new(width, height, draws.between(0, width - 1))?;
    let floor = shape(draws, &field)?;
    let (board, entrance) = (field.board, field.board.bit(field.entrance));

    let (figure, corner) = (&FIGURES[draws.pick(FIGURES.len())][..blocks as usize], field.any_cell(draws));
    let plates: Vec<Cell> = figure.iter().map(|&(x, y)| corner.shifted(x, y)).collect();
    // A block left before the entrance would shut her in.
    let is_aside = |plate: Cell| plate != field.entrance.step(Direction::North);
    if !plates.iter().all(|&plate| is_aside(plate) && field.region.contains(plate) && floor & board.bit(plate) != 0) {
        return None;
    }
    let room = BlockRoom::new(board, floor, board.bits(plates.iter().copied()));
    let mut starts = room.states_by_pushes(pushes as usize, MOST_STATES).into_iter().nth(pushes as usize)?;
    starts.retain(|state| state.reach & entrance != 0 && state.blocks & room.plates == 0);
    starts.shuffle(draws.dice);

    let to_each: Vec<BlockRoom> = plates.iter().map(|&plate| BlockRoom::new(board, floor, board.bit(plate))).collect();
    // A start that shuts her in a corner has only one move to think about.
    let faults = |state: &BlockState| {
        let detour = pushes.saturating_sub(least_pushes(&to_each, state.blocks));
        // Parting two blocks that touch is the commonest detour, and by itself soon stale.
        let is_stale = board.sides(state.blocks) & state.blocks != 0 && detour < 4 && blocks <= 3;
        2 * u32::from(detour == 0) + u32::from(is_stale) + u32::from(state.reach.count_ones() < 6)
    };
    let start = starts.into_iter().take(WEIGHED).min_by_key(faults)?;
    let invention = Invention::new(field.cells(floor), field.entrance, pushes)
        .with(plates.into_iter().map(|plate| (plate, Piece::Plate)))
        .with(field.cells(start.blocks).map(|block| (block, Piece::Block)));
    Some(Candidate { invention, faults: faults(&start) })
}

/// A rectangle with notched corners and a pillar or two, often the same on both sides.
fn shape(draws: &mut Draws, field: &Field) -> Option<Bits> {
    let Region { width, height, .. } = field.region;
    let mut rock = Vec::new();
    for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        if draws.chance(45) {
            let (across, down) = [(1, 1), (2, 1), (1, 2)][draws.pick(3)];
            rock.extend(Region::new(x * (width - across), y * (height - down), across, down).cells());
        }
    }
    for _ in 0..draws.between(1, 1 + width * height / 20) {
        rock.push(Cell::new(draws.between(1, width - 2), draws.between(1, height - 2)));
    }
    if draws.chance(50) {
        rock.retain(|cell| 2 * cell.x < width);
        rock.extend(rock.clone().into_iter().map(|cell| field.mirrored(cell)));
    }
    let floor = field.all() & !field.board.bits(rock);
    (field.hangs_together(floor) && field.dead_ends(floor) == 0).then_some(floor)
}

/// The pushes that it would take if the blocks never got in each other's way, or in Dot's.
fn least_pushes(to_each: &[BlockRoom], blocks: Bits) -> u32 {
    let Some((plate, others)) = to_each.split_first() else { return 0 };
    each_bit(blocks).map(|block| plate.least_pushes(block) + least_pushes(others, blocks ^ block)).min().unwrap_or(0)
}
