//! Invents a rink.
//!
//! It strews rocks, and slides from the entrance in every way, breadth first. The button goes on a cell that is first
//! crossed by a move of the right number. Rocks that no slide ever meets are taken away.

use rand::seq::IndexedRandom;

use super::invention::{Candidate, Field, Invention};
use crate::building::services::draws::Draws;
use crate::dungeon::Piece;
use crate::grid::{Bits, Cell, Direction, Region};

pub(super) fn largest_field(moves: u32) -> Region {
    match moves {
        ..=3 => Region::new(0, 0, 6, 5),
        4..=8 => Region::new(0, 0, 8, 6),
        _ => Region::new(0, 0, 9, 8),
    }
}

/// A cell on which Dot can come to rest.
#[derive(Clone, Copy)]
struct Stop {
    at: Bits,
    moves: u32,
    /// The shortest ways there.
    ways: u32,
}

struct Rink<'a> {
    field: &'a Field,
    floor: Bits,
    /// Where there is no ice.
    firm: Bits,
}

impl Rink<'_> {
    /// The cells that a slide crosses, and the one on which it ends.
    fn slide(&self, mut at: Bits, direction: Direction) -> (Bits, Bits) {
        let mut crossed = 0;
        while self.field.board.stepped(at, direction) & self.floor != 0 && crossed & self.firm == 0 {
            at = self.field.board.stepped(at, direction);
            crossed |= at;
        }
        (crossed, at)
    }

    fn stops(&self, button: Bits) -> Vec<Stop> {
        let mut stops = vec![Stop { at: self.field.board.bit(self.field.entrance), moves: 0, ways: 1 }];
        let mut next = 0;
        while let Some(&Stop { at, moves, ways }) = stops.get(next) {
            for direction in Direction::ALL {
                let (crossed, end) = self.slide(at, direction);
                let end = if crossed & button != 0 { button } else { end };
                match stops.iter_mut().find(|stop| stop.at == end) {
                    Some(known) if known.moves == moves + 1 => known.ways += ways,
                    Some(_) => {}
                    None => stops.push(Stop { at: end, moves: moves + 1, ways }),
                }
            }
            next += 1;
        }
        stops
    }

    /// Whether always sliding to the nearest new stop gets there as soon as can be, or nearly.
    fn yields_to_greed(&self, button: Bits, moves: u32) -> bool {
        let board = self.field.board;
        let (mut at, mut been) = (board.bit(self.field.entrance), 0);
        for _ in 0..moves + 2 {
            been |= at;
            let slides = Direction::ALL.map(|direction| self.slide(at, direction));
            if slides.iter().any(|(crossed, _)| crossed & button != 0) {
                return true;
            }
            let fresh = slides.into_iter().map(|(_, end)| end).filter(|end| end & been == 0);
            let Some(nearest) = fresh.min_by_key(|&end| board.cell(end).steps_to(board.cell(button))) else {
                return false;
            };
            at = nearest;
        }
        false
    }
}

/// Firm cells are crossroads, from which she can set off in any direction.
pub(super) fn candidate(draws: &mut Draws, moves: u32, has_firm_cells: bool) -> Option<Candidate> {
    let largest = largest_field(moves);
    let (width, height) = (draws.between(largest.width - 1, largest.width), largest.height);
    let field = Field::new(width, height, draws.between(1, width - 2))?;
    let board = field.board;
    let mut rocks = 0;
    for _ in 0..width * height / 5 {
        // Rocks that touch would read as wall.
        let rock = board.bit(field.any_cell(draws));
        rocks |= if board.sides(rock) & rocks == 0 { rock } else { 0 };
    }
    let patches = if has_firm_cells && moves > 3 { draws.between(1, 2) } else { 0 };
    let firm =
        board.bits((0..patches).map(|_| Cell::new(draws.between(1, width - 2), draws.between(1, height - 2)))) & !rocks;
    let mut rink = Rink { field: &field, floor: field.all() & !rocks, firm };

    let (mut sooner, mut then) = (board.bit(field.entrance), 0);
    for stop in rink.stops(0).into_iter().filter(|stop| stop.moves < moves) {
        let crossed = Direction::ALL.into_iter().fold(0, |bits, side| bits | rink.slide(stop.at, side).0);
        *(if stop.moves + 1 < moves { &mut sooner } else { &mut then }) |= crossed;
    }
    let choices: Vec<Cell> = field.cells(then & !sooner & !firm).collect();
    let inner: Vec<Cell> = choices.iter().copied().filter(|&cell| field.region.grown(-1).contains(cell)).collect();
    let button = *inner.choose(draws.dice).or(choices.first())?;

    let stops = rink.stops(board.bit(button));
    let resting = stops.iter().filter(|stop| stop.at != board.bit(button)).fold(0, |bits, stop| bits | stop.at);
    rink.floor |= rocks & !board.sides(resting);
    rink.firm &= resting;
    let ways = stops.iter().find(|stop| stop.at == board.bit(button))?.ways;
    let is_tiny = moves <= 3;
    let faults = 2 * u32::from(!is_tiny && rink.yields_to_greed(board.bit(button), moves))
        + u32::from(inner.is_empty())
        + u32::from(ways > 1)
        + u32::from(stops.iter().filter(|stop| stop.moves < moves).count() < 3 * moves as usize - 1)
        + u32::from(patches > 0 && rink.firm == 0);
    let ice = field.cells(rink.floor & !rink.firm).filter(|&cell| cell != button && cell != field.entrance).collect();
    let invention = Invention { ice, ..Invention::new(field.cells(rink.floor), field.entrance, moves) }
        .with([(button, Piece::Button)]);
    field.hangs_together(rink.floor).then_some(Candidate { invention, faults })
}
