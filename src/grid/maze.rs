//! The flood that the builder and the proof spend much of their time in.

use std::hint::select_unpredictable;

use super::cell::Cell;
use super::direction::{Direction, Directions};
use super::region::Region;
use super::table::Grid;

/// The cells that a flood has room for until its queue must grow.
const FIRST_QUEUE: usize = 1024;

/// The ways on from one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exits {
    pub open: Directions,
    /// A flood asks before it takes one of these.
    pub doubtful: Directions,
}

/// The exits of each cell of a region. None leads out of it, so a flood needn't mind the edge.
pub(crate) struct Maze(Grid<Exits>);

impl Maze {
    pub fn new(exits: Grid<Exits>) -> Self {
        let (region, mut maze) = (exits.region(), Self(exits));
        for x in region.x..region.right() {
            maze.shut(Cell::new(x, region.y), Direction::North);
            maze.shut(Cell::new(x, region.bottom() - 1), Direction::South);
        }
        for y in region.y..region.bottom() {
            maze.shut(Cell::new(region.x, y), Direction::West);
            maze.shut(Cell::new(region.right() - 1, y), Direction::East);
        }
        maze
    }

    pub fn region(&self) -> Region {
        self.0.region()
    }

    #[inline]
    pub fn shut(&mut self, cell: Cell, side: Direction) {
        if self.region().contains(cell) {
            let exits = &mut self.0[cell];
            *exits = Exits { open: exits.open.without(side), doubtful: exits.doubtful.without(side) };
        }
    }

    pub fn leads(&self, from: Cell, side: Direction, may_cross: impl Fn(Cell, Direction) -> bool) -> bool {
        self.0.get(from).is_some_and(|exits| exits.open.has(side) || exits.doubtful.has(side) && may_cross(from, side))
    }

    /// Fills the empty cells that `origin` leads to, nearest first, each with `onward` of the one before.
    ///
    /// A way that is shut is taken on the spot, and a cell that isn't new is queued only to be overwritten, since
    /// branches would cost more.
    pub fn flood<T: Copy>(
        &self,
        filled: &mut Grid<Option<T>>,
        origin: Cell,
        first: T,
        onward: impl Fn(T) -> T,
        may_cross: impl Fn(Cell, Direction) -> bool,
    ) {
        assert_eq!(filled.region(), self.region());
        if !self.region().contains(origin) {
            return;
        }
        filled[origin] = Some(first);
        let strides = Direction::ALL.map(|direction| self.0.stride(direction));
        let (all_exits, values) = (self.0.values(), &mut filled.values_mut()[..self.0.values().len()]);
        let (mut queue, mut done, mut queued) = (Vec::with_capacity(FIRST_QUEUE), 0, 1);
        queue.resize(FIRST_QUEUE / 8, self.0.offset(origin) as u32);
        while done < queued {
            if queue.len() < queued + strides.len() {
                queue.resize(2 * queued, 0);
            }
            let here = queue[done] as usize;
            let (value, Exits { mut open, doubtful }) = (values[here].map(&onward), all_exits[here]);
            for side in doubtful.iter() {
                if may_cross(self.0.cell_at(here), side) {
                    open = open.with(side);
                }
            }
            let (ahead, mut found) = (&mut queue[queued..queued + strides.len()], 0);
            let beside: [usize; 4] = std::array::from_fn(|side| {
                select_unpredictable(open.has(Direction::ALL[side]), here.wrapping_add_signed(strides[side]), here)
            });
            // All four are read before any is written, so that no read waits for a write.
            let known = [values[beside[0]], values[beside[1]], values[beside[2]], values[beside[3]]];
            for (there, known) in beside.into_iter().zip(known) {
                values[there] = select_unpredictable(known.is_none(), value, known);
                ahead[found % strides.len()] = there as u32;
                found += usize::from(known.is_none());
            }
            queued += found;
            done += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::distances;

    #[test]
    fn a_flood_gives_the_same_steps_as_a_plain_search_and_never_wraps_round_the_edge() {
        let region = Region::new(3, -2, 40, 31);
        for seed in 0..20 {
            // 0 is shut, 1 and 2 are doubtful, and the rest are open.
            let lot = |cell: Cell, side: Direction| (cell.x * 31 + cell.y * cell.y * 7 + side as i32 * seed) % 7;
            let mut exits = Grid::new(region, Exits::default());
            for cell in region.cells() {
                exits[cell] = Exits {
                    open: Directions::such_that(|side| lot(cell, side) > 2),
                    doubtful: Directions::such_that(|side| matches!(lot(cell, side), 1 | 2)),
                };
            }
            let (mut steps, origin) = (Grid::new(region, None), region.centre());
            Maze::new(exits).flood(&mut steps, origin, 0, |steps| steps + 1, |cell, side| lot(cell, side) == 2);
            assert_eq!(steps, distances(region, origin, |cell, side| lot(cell, side) > 1));
        }
    }
}
