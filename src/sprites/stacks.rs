//! The tiles of each cell. Most of a large map is bare rock, so only the stretches that hold any take memory.

use std::ops::{Index, IndexMut};

use super::tile::{Layer, Tile};
use crate::grid::{Cell, Region};

type Stack = [Option<Tile>; Layer::ALL.len()];

const STRETCH: usize = 32;
const BARE: Stack = [None; Layer::ALL.len()];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stacks {
    region: Region,
    stretches: Vec<Option<Box<[Stack; STRETCH]>>>,
}

impl Stacks {
    pub fn new(region: Region) -> Self {
        Self { region, stretches: vec![None; region.area().div_ceil(STRETCH)] }
    }

    pub fn region(&self) -> Region {
        self.region
    }

    pub fn get(&self, cell: Cell) -> Option<&Stack> {
        self.region.contains(cell).then(|| &self[cell])
    }

    fn place(&self, cell: Cell) -> usize {
        ((cell.y - self.region.y) * self.region.width + cell.x - self.region.x) as usize
    }
}

impl Index<Cell> for Stacks {
    type Output = Stack;

    fn index(&self, cell: Cell) -> &Stack {
        let place = self.place(cell);
        self.stretches[place / STRETCH].as_ref().map_or(&BARE, |stretch| &stretch[place % STRETCH])
    }
}

impl IndexMut<Cell> for Stacks {
    fn index_mut(&mut self, cell: Cell) -> &mut Stack {
        let place = self.place(cell);
        &mut self.stretches[place / STRETCH].get_or_insert_with(|| Box::new([BARE; STRETCH]))[place % STRETCH]
    }
}
