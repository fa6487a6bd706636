//! The rule of stepping, in the form that a flood runs fastest on.

use crate::dungeon::{Mobility, Situation, Thing};
use crate::grid::{Cell, Direction, Maze};

/// Within a room only things and terrain can stop a step, so only the steps between rooms are doubtful.
/// A way may end on the Way Down, but none leads off it.
pub(super) fn maze_of(now: Situation, way_down: Cell) -> Maze {
    let mut maze = now.dungeon.layout.maze(now.dungeon.map());
    for cell in now.dungeon.things().map(Thing::at).chain(now.dungeon.terrain.keys().copied()) {
        if cell != way_down && !now.is_unfilled(cell, Mobility::Route) {
            for side in Direction::ALL {
                maze.shut(cell.step(side), side.opposite());
            }
        }
    }
    for side in Direction::ALL {
        maze.shut(way_down, side);
    }
    maze
}
