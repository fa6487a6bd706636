//! The rule of stepping, in the form that a flood runs fastest on.

use crate::dungeon::{Dungeon, Mobility, Situation, Thing};
use crate::grid::{Cell, Direction, Directions, Grid};

/// For each cell, the directions in which no way of Dot's leads on because of a thing or of terrain.
pub(super) struct Obstructions(Grid<Directions>);

impl Obstructions {
    /// A way may end on the Way Down, but none leads off it.
    pub fn of(now: Situation, way_down: Cell) -> Self {
        let mut blocked = Grid::new(now.dungeon.map().grown(1), Directions::default());
        for cell in now.dungeon.things().map(Thing::at).chain(now.dungeon.terrain.keys().copied()) {
            if cell != way_down && !now.is_unfilled(cell, Mobility::Route) {
                for side in Direction::ALL {
                    blocked[cell.step(side)] = blocked[cell.step(side)].with(side.opposite());
                }
            }
        }
        blocked[way_down] = !Directions::default();
        Self(blocked)
    }

    /// The ways on from a cell. Within a room only things can stop a step, so `may_cross` is asked only between rooms.
    #[inline]
    pub fn ways_on(&self, dungeon: &Dungeon, from: Cell, may_cross: impl Fn(Direction) -> bool) -> Directions {
        dungeon.layout.sides(from).ways(may_cross) & !self.0[from]
    }
}
