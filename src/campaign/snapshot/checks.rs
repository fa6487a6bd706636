//! What a snapshot is checked with, as it is read.

use super::format::Xy;
use crate::dungeon::Dungeon;
use crate::grid::Cell;

/// What is wrong with the snapshot.
pub(super) type Checked<T = ()> = Result<T, String>;

pub(super) fn require(holds: bool, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

pub(super) fn xy(cell: Cell) -> Xy {
    [cell.x, cell.y]
}

pub(super) fn cell([x, y]: Xy) -> Cell {
    Cell::new(x, y)
}

pub(super) fn floor_cell(xy: Xy, dungeon: &Dungeon) -> Checked<Cell> {
    require(dungeon.layout.owner(cell(xy)).is_some(), "something is in solid rock").map(|()| cell(xy))
}
