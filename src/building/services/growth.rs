//! Caves and squiggles, which grow cell by cell around whatever is in the way.

use rand::seq::IndexedRandom;

use super::draws::Draws;
use super::routing::SearchMemory;
use crate::building::effort::Effort;
use crate::dungeon::RoomForm;
use crate::grid::Cell;

/// Space is made at the start for at most so many.
const LIKELY_CELLS: usize = 128;

/// Adds free cells to `cells` until there are `count`, or their pocket of free cells is used up.
pub(crate) fn grow(
    is_free: impl Fn(Cell) -> bool,
    draws: &mut Draws,
    effort: &mut Effort,
    memory: &mut SearchMemory,
    form: RoomForm,
    mut cells: Vec<Cell>,
    count: usize,
) -> Vec<Cell> {
    memory.clear();
    cells.reserve(count.min(LIKELY_CELLS));
    for &cell in &cells {
        memory.mark(cell);
    }
    match form {
        RoomForm::Cave => grow_cave(is_free, draws, memory, &mut cells, count),
        RoomForm::Squiggle
        | RoomForm::Diamond
        | RoomForm::Round
        | RoomForm::Rectangle
        | RoomForm::Triangle
        | RoomForm::Drawn
        | RoomForm::Hall
        | RoomForm::SealedHall => grow_squiggle(is_free, draws, memory, &mut cells, count),
    }
    effort.spend(12 * cells.len());
    cells
}

/// A free cell waits once for each side that it shares with the cave, so hollows fill before spikes form.
fn grow_cave(
    is_free: impl Fn(Cell) -> bool,
    draws: &mut Draws,
    memory: &mut SearchMemory,
    cells: &mut Vec<Cell>,
    count: usize,
) {
    let mut waiting: Vec<Cell> = Vec::with_capacity(LIKELY_CELLS);
    waiting.extend(cells.iter().flat_map(|cell| cell.sides()));
    while cells.len() < count && !waiting.is_empty() {
        let cell = waiting.swap_remove(draws.pick(waiting.len()));
        if is_free(cell) && !memory.is_marked(cell) {
            memory.mark(cell);
            cells.push(cell);
            for side in cell.sides() {
                if is_free(side) && !memory.is_marked(side) {
                    waiting.push(side);
                }
            }
        }
    }
}

/// Grows from the newest cell that isn't boxed in, and favours cells that don't lie against itself.
fn grow_squiggle(
    is_free: impl Fn(Cell) -> bool,
    draws: &mut Draws,
    memory: &mut SearchMemory,
    cells: &mut Vec<Cell>,
    count: usize,
) {
    let mut tips = cells.clone();
    let mut choices = Vec::new();
    while cells.len() < count
        && let Some(&tip) = tips.last()
    {
        choices.clear();
        for side in tip.sides().into_iter().filter(|&side| is_free(side) && !memory.is_marked(side)) {
            let is_clear = side.sides().iter().filter(|&&near| memory.is_marked(near)).count() == 1;
            choices.extend(std::iter::repeat_n(side, if is_clear { 3 } else { 1 }));
        }
        match choices.choose(draws.dice) {
            Some(&cell) => {
                memory.mark(cell);
                cells.push(cell);
                tips.push(cell);
            }
            None => drop(tips.pop()),
        }
    }
}
