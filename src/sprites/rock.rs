//! The tiles of the rock around the floor: masonry around rooms, and crags around caves.

use super::crag::Crag;
use super::tile::{FloorMask, Flooring, Layer, Tile};
use crate::grid::{Cell, Direction};
use crate::random::Stream;

/// The variant of a face that has a light on it.
pub(super) const LIT_FACE: u8 = 3;

/// A hash of the cell, so that nothing flickers from one step to the next.
pub(super) fn variant_at(looks: Stream, cell: Cell) -> u8 {
    let roll = looks.at(cell.x, cell.y).key() % 100;
    [55, 74, 88].into_iter().filter(|&share| roll >= share).count() as u8
}

pub(super) struct RockView<F, K> {
    /// None for rock.
    pub flooring: F,
    /// Only the edges that face known floor are drawn.
    pub knows: K,
    pub looks: Stream,
}

impl<F: Fn(Cell) -> Option<Flooring>, K: Fn(Cell) -> bool> RockView<F, K> {
    /// That of a cell of rock, or a crag, which may lie over floor too.
    pub fn tile(&self, cell: Cell, layer: Layer) -> Option<Tile> {
        match layer {
            Layer::Crag => self.crag(cell).map(Tile::Crag),
            Layer::Ground if !self.is_floor(cell) => self.ground(cell),
            Layer::SouthWall if !self.is_floor(cell) => self.glimmers(cell).then_some(Tile::Glimmer),
            Layer::Ground
            | Layer::SouthWall
            | Layer::EastWall
            | Layer::Corner
            | Layer::EastPassage
            | Layer::SouthPassage => None,
        }
    }

    /// The flooring of the cave, if this is rock with nothing but cave beside it.
    pub fn cave_around(&self, cell: Cell) -> Option<Flooring> {
        let mut floors = cell.ring().into_iter().filter_map(&self.flooring);
        let first = floors.next().filter(|first| first.is_natural() && !self.is_floor(cell))?;
        floors.all(Flooring::is_natural).then_some(first)
    }

    fn is_floor(&self, cell: Cell) -> bool {
        (self.flooring)(cell).is_some()
    }

    fn is_known_floor(&self, cell: Cell) -> bool {
        self.is_floor(cell) && (self.knows)(cell)
    }

    fn ground(&self, cell: Cell) -> Option<Tile> {
        let floor = FloorMask::around(cell, |near| self.is_known_floor(near))?;
        Some(match self.cave_around(cell) {
            Some(flooring) => {
                Tile::Bed { flooring, is_covered: [cell.shifted(-1, 0), cell].map(|cell| self.crag(cell).is_some()) }
            }
            None => Tile::rock(floor, variant_at(self.looks, cell)),
        })
    }

    fn crag(&self, cell: Cell) -> Option<Crag> {
        let is_natural = |cell| self.cave_around(cell).is_some();
        let is_wanted = |own| match (self.flooring)(own) {
            Some(flooring) => flooring.is_natural() && Crag::block(cell).any(is_natural),
            None => is_natural(own),
        };
        // Rock must not seem to close off what Dot has only not seen yet.
        let is_open = |near: Cell| {
            self.is_floor(near)
                && ((self.knows)(near) || near.sides().into_iter().any(|side| self.is_known_floor(side)))
        };
        (is_wanted(cell) || is_wanted(cell.step(Direction::East))).then(|| Crag::at(cell, is_open))?
    }

    /// Only a straight face has room for a light.
    fn glimmers(&self, cell: Cell) -> bool {
        self.is_known_floor(cell.step(Direction::South))
            && variant_at(self.looks, cell) >= LIT_FACE - 1
            && self.cave_around(cell).is_some()
            && [-1, 1].into_iter().all(|side| !self.is_floor(cell.shifted(side, 0)))
    }
}
