//! Caves and squiggles, which grow cell by cell around whatever is in the way.

use rand::seq::IndexedRandom;

use super::job::Job;
use crate::dungeon::RoomForm;
use crate::grid::Cell;

impl Job<'_> {
    /// Adds free cells to `cells` until there are `count`, or their pocket of free cells is used up.
    pub fn grow(&mut self, form: RoomForm, mut cells: Vec<Cell>, count: usize) -> Vec<Cell> {
        self.tools.trails.clear();
        for &cell in &cells {
            self.tools.trails.mark(cell);
        }
        match form {
            RoomForm::Cave => self.grow_cave(&mut cells, count),
            _ => self.grow_squiggle(&mut cells, count),
        }
        self.tools.effort.spend(12 * cells.len());
        cells
    }

    fn may_grow_into(&self, cell: Cell) -> bool {
        self.site.is_free(cell, self.scope.region) && !self.tools.trails.is_marked(cell)
    }

    /// A free cell waits once for each side that it shares with the cave, so hollows fill before spikes form.
    fn grow_cave(&mut self, cells: &mut Vec<Cell>, count: usize) {
        let mut waiting: Vec<Cell> = cells.iter().flat_map(|cell| cell.sides()).collect();
        while cells.len() < count && !waiting.is_empty() {
            let cell = waiting.swap_remove(self.pick(waiting.len()));
            if self.may_grow_into(cell) {
                self.tools.trails.mark(cell);
                cells.push(cell);
                waiting.extend(cell.sides().into_iter().filter(|&side| self.may_grow_into(side)));
            }
        }
    }

    /// Grows from the newest cell that isn't boxed in, and favours cells that don't lie against itself.
    fn grow_squiggle(&mut self, cells: &mut Vec<Cell>, count: usize) {
        let mut tips = cells.clone();
        let mut choices = Vec::new();
        while let Some(&tip) = tips.last().filter(|_| cells.len() < count) {
            choices.clear();
            for side in tip.sides().into_iter().filter(|&side| self.may_grow_into(side)) {
                let is_clear = side.sides().iter().filter(|&&near| self.tools.trails.is_marked(near)).count() == 1;
                choices.extend(std::iter::repeat_n(side, if is_clear { 3 } else { 1 }));
            }
            match choices.choose(self.dice) {
                Some(&cell) => {
                    self.tools.trails.mark(cell);
                    cells.push(cell);
                    tips.push(cell);
                }
                None => drop(tips.pop()),
            }
        }
    }
}
