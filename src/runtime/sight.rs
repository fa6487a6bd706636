//! What Dot sees now, and what she remembers.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::floor::Floor;
use crate::catalog::Ground;
use crate::grid::{Cell, Grid, Region};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Knowledge {
    #[default]
    Unseen,
    Remembered,
    InSight,
}

#[derive(Resource, Clone)]
pub(crate) struct Sight {
    /// One cell larger than the map all round, where the walls of its outermost rooms are.
    pub cells: Grid<Knowledge>,
    pub eye: Cell,
    pub radius: u32,
    /// The bounds of the puzzle room that she is in, which she sees whole.
    pub puzzle_room: Option<Region>,
    /// The terrain of each cell as she last saw it.
    ground: Grid<Ground>,
    /// The tall grass and smoke that she sees the outside of, but not into.
    pub(super) faces: BTreeSet<Cell>,
    /// The cells in sight that a fire lights.
    pub firelit: BTreeSet<Cell>,
    /// The cells in sight.
    pub(super) lit: Vec<Cell>,
    /// What came into sight with the last action, if anything did.
    pub(super) news: Option<News>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum News {
    Thing(Entity),
    LockedDoor,
}

impl Sight {
    pub(super) fn new(map: Region) -> Self {
        let cells = Grid::new(map.grown(1), Knowledge::Unseen);
        Self {
            cells,
            eye: Cell::default(),
            radius: 0,
            puzzle_room: None,
            ground: Grid::new(map, Ground::default()),
            faces: BTreeSet::new(),
            firelit: BTreeSet::new(),
            lit: Vec::new(),
            news: None,
        }
    }

    pub fn of(&self, cell: Cell) -> Knowledge {
        self.cells.get(cell).copied().unwrap_or_default()
    }

    pub fn ground_of(&self, cell: Cell) -> Ground {
        self.ground.get(cell).copied().unwrap_or_default()
    }

    pub fn shows_the_ground_of(&self, cell: Cell) -> bool {
        self.of(cell) == Knowledge::InSight || self.faces.contains(&cell)
    }

    pub fn remember_ground(&mut self, cell: Cell, ground: Ground) {
        self.ground[cell] = ground;
    }

    pub fn remember(&mut self, cell: Cell) {
        if self.cells.get(cell) == Some(&Knowledge::Unseen) {
            self.cells[cell] = Knowledge::Remembered;
        }
    }
}

/// It lies where Dot has not looked since it was dropped.
#[derive(Component)]
pub(crate) struct Unnoticed;

pub(super) fn learn_the_floor(floor: Res<Floor>, mut sight: ResMut<Sight>) {
    for cell in floor.dungeon.layout.floor() {
        if sight.of(cell) == Knowledge::Unseen {
            sight.remember_ground(cell, Ground { cover: None, gas: None, ..floor.landscape.at(cell) });
        }
    }
    for cell in floor.dungeon.layout.floor().flat_map(|cell| cell.ring().into_iter().chain([cell])) {
        sight.remember(cell);
    }
}
