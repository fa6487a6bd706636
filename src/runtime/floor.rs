//! The floor being played: its dungeon, which never changes, and the facts of its circuit, which do.

use std::sync::Arc;

use bevy::prelude::*;

use super::board::Board;
use crate::catalog::Catalog;
use crate::dungeon::{
    Dungeon, Light, Mobility, Passing, PieceLook, Rulebook, Situation, WiredDoor, WiredPiece, Wiring,
};
use crate::grid::{Cell, Direction, Grid};
use crate::mechanism::{Circuit, DeviceId, Facts, Firing};

#[derive(Resource)]
pub(crate) struct Floor {
    pub dungeon: Arc<Dungeon>,
    pub catalog: Arc<Catalog>,
    rulebook: Rulebook,
    facts: Facts,
    zones: Vec<usize>,
    pub(super) darkness: Grid<bool>,
    /// The cells of light that something in Dot's bag adds.
    pub(super) shine: Option<u32>,
}

/// The entity is a piece of the circuit; or if it is decor or a creature, it holds that key.
#[derive(Component, Clone, Copy, Debug)]
pub(crate) struct Wired(pub WiredPiece);

impl Floor {
    /// `values` are those of the pieces' facts, in order; where it ends, they are as at the start.
    pub fn new(dungeon: Arc<Dungeon>, catalog: Arc<Catalog>, values: &[u8]) -> Self {
        let rulebook = Rulebook::of(&dungeon);
        let mut facts = rulebook.wiring.circuit.start().clone();
        for (wired, &value) in rulebook.wiring.pieces.iter().zip(values) {
            facts.recall(wired.fact.at(value));
        }
        let darkness = Grid::new(dungeon.map(), false);
        let mut floor = Self { dungeon, catalog, rulebook, facts, zones: Vec::new(), darkness, shine: None };
        floor.zones = floor.now().find_zones();
        floor
    }

    #[inline]
    pub fn now(&self) -> Situation<'_> {
        Situation { dungeon: &self.dungeon, rulebook: &self.rulebook, facts: &self.facts, zones: &self.zones }
    }

    pub fn wiring(&self) -> &Wiring {
        &self.rulebook.wiring
    }

    pub fn circuit(&self) -> &Circuit {
        &self.rulebook.wiring.circuit
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    pub(super) fn fire(&mut self, device: DeviceId) -> Firing {
        let firing = self.rulebook.wiring.circuit.fire(device, &mut self.facts);
        let is_a_lock = |door: &WiredDoor| door.opener == device && door.passage.lock().is_some();
        if !firing.driven.is_empty() || self.wiring().doors().any(is_a_lock) {
            self.zones = self.now().find_zones();
        }
        firing
    }

    pub fn is_solved(&self, device: DeviceId) -> bool {
        self.circuit().is_solved(device, &self.facts)
    }

    pub(super) fn look_of(&self, wired: &WiredPiece) -> PieceLook {
        wired.piece.look(wired.lock.unwrap_or_default(), self.facts[wired.fact])
    }

    pub(super) fn writing_on(&self, wired: &WiredPiece) -> Option<String> {
        self.dungeon.writing_on(&self.dungeon.things[wired.thing])
    }

    /// The doors that would not open if Dot pushed at them.
    pub(super) fn barred_doors(&self) -> impl Iterator<Item = &WiredDoor> {
        self.wiring().doors().filter(|door| !self.circuit().yields(door.barrier, &self.facts))
    }

    /// One light serves Dot and the monsters alike.
    pub(super) fn light(&self) -> Light<'_> {
        let radius = self.dungeon.light + self.shine.unwrap_or(0);
        Light { radius, darkness: self.shine.is_none().then_some(&self.darkness) }
    }

    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        self.now().sees(from, to, self.light())
    }

    /// Whether a creature could be set down there.
    #[inline]
    pub(super) fn is_vacant(&self, cell: Cell, board: &Board) -> bool {
        self.now().admits(cell, Mobility::Walking) && board.actor_at(cell).is_none()
    }

    /// The cells around one that can be seen from it.
    pub(super) fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        cell.ring().into_iter().filter(move |&near| self.sees(cell, near))
    }

    /// The first vacant neighbour from which one could step straight back.
    pub(super) fn vacancy_beside(&self, cell: Cell, directions: [Direction; 4], board: &Board) -> Option<Cell> {
        let now = self.now();
        let is_near = |&side: &Direction| {
            now.step(cell, side, Mobility::Walking) == Passing::Clear
                && now.step(cell.step(side), side.opposite(), Mobility::Walking).reaches()
                && board.actor_at(cell.step(side)).is_none()
        };
        directions.into_iter().find(is_near).map(|side| cell.step(side))
    }
}
