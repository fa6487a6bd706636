//! The floor being played: its dungeon, which never changes, and the facts of its circuit, which do.

use std::sync::Arc;

use bevy::prelude::*;

use super::board::Board;
use super::landscape::Landscape;
use crate::catalog::{Catalog, Class, Kind};
use crate::dungeon::{
    Dungeon, Footing, Light, Mobility, Passing, Piece, Rulebook, Situation, WiredDoor, WiredPiece, Wiring,
};
use crate::grid::{Cell, Direction, Grid, Region, distances};
use crate::mechanism::{Circuit, DeviceId, Facts, Firing};

#[derive(Resource, Clone)]
pub(crate) struct Floor {
    pub dungeon: Arc<Dungeon>,
    pub catalog: Arc<Catalog>,
    rulebook: Arc<Rulebook>,
    facts: Facts,
    zones: Vec<usize>,
    pub landscape: Landscape,
    /// For each side of each barrier, whether it was open when Dot last took notice.
    pub(super) barriers: Vec<bool>,
    pub(super) darkness: Grid<bool>,
    /// The cells of light that something in Dot's bag adds.
    pub(super) shine: Option<u32>,
}

/// The entity is a piece of the circuit; or if it is decor or a creature, it holds that key.
#[derive(Component, Clone, Copy, Debug)]
pub(crate) struct Wired(pub WiredPiece);

/// A monster that something waits to see beaten or charmed. Both halves of one that splits have the same piece.
#[derive(Component, Clone, Copy, Debug)]
pub(crate) struct Quarry(pub WiredPiece);

impl Quarry {
    /// An ambusher does nothing until Dot is shut in with it.
    pub(super) fn lies_in_wait(self, floor: &Floor, dot: Cell) -> bool {
        self.0.lock.is_some() && floor.dungeon.layout.owner(self.0.at) != floor.dungeon.layout.owner(dot)
    }
}

impl Floor {
    pub fn new(dungeon: Arc<Dungeon>, catalog: Arc<Catalog>) -> Self {
        let rulebook = Rulebook::of(&dungeon);
        let facts = rulebook.wiring.circuit.start().clone();
        Self::with_facts(dungeon, catalog, rulebook, facts)
    }

    pub fn with_facts(dungeon: Arc<Dungeon>, catalog: Arc<Catalog>, rulebook: Rulebook, facts: Facts) -> Self {
        let (darkness, zones, barriers) = (Grid::new(dungeon.map(), false), Vec::new(), Vec::new());
        let landscape = Landscape::new(Situation::new(&dungeon, &rulebook, &facts), catalog.clone());
        let rulebook = Arc::new(rulebook);
        let mut floor = Self { dungeon, catalog, rulebook, facts, zones, landscape, barriers, darkness, shine: None };
        (floor.zones, floor.barriers) = (floor.now().find_zones(), floor.barriers_now());
        floor
    }

    #[inline]
    pub fn now(&self) -> Situation<'_> {
        Situation {
            dungeon: &self.dungeon,
            rulebook: &self.rulebook,
            facts: &self.facts,
            zones: &self.zones,
            frozen: &self.landscape.frozen,
        }
    }

    pub fn alter_landscape<T>(&mut self, change: impl FnOnce(&mut Landscape, Situation) -> T) -> T {
        change(&mut self.landscape, Situation::new(&self.dungeon, &self.rulebook, &self.facts))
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
        let is_guarded = |door: &WiredDoor| door.opener == Some(device) && door.passage.is_guarded();
        if !firing.driven.is_empty() || self.wiring().doors().any(is_guarded) {
            self.zones = self.now().find_zones();
        }
        firing
    }

    pub(super) fn concede(&mut self, device: DeviceId) -> Firing {
        let firing = self.rulebook.wiring.circuit.concede(device, &mut self.facts);
        self.zones = self.now().find_zones();
        firing
    }

    /// To the facts that the rulebook has given for a move of Dot's.
    pub(super) fn go_on_to(&mut self, facts: Facts) {
        if self.facts != facts {
            self.facts = facts;
            self.zones = self.now().find_zones();
        }
    }

    pub(super) fn barriers_now(&self) -> Vec<bool> {
        let barriers = self.wiring().doors().filter(|door| door.opener.is_none());
        let sides = barriers
            .flat_map(|door| std::iter::once(door.barrier).chain((door.back != door.barrier).then_some(door.back)));
        sides.map(|barrier| self.circuit().is_open(barrier, &self.facts)).collect()
    }

    /// The steps to each cell of a region that Dot could walk to and back from, with nothing coming of it.
    pub(super) fn steps_to_and_fro(&self, dot: Cell, region: Region) -> Grid<Option<u32>> {
        let is_clear = |cell, side| self.now().step(cell, side, Mobility::Route) == Passing::Clear;
        distances(region, dot, |cell, side| is_clear(cell, side) && is_clear(cell.step(side), side.opposite()))
    }

    /// Where a leap of Dot's could end, nearest first. It clears a gap only to where she could have walked round to.
    pub(super) fn landings(&self, from: Cell, direction: Direction, length: u32) -> Vec<Cell> {
        let [mut walked, flown] =
            [Mobility::Walking, Mobility::Flying].map(|mobility| self.now().leap(from, direction, length, mobility));
        if flown.len() > walked.len() {
            let steps = self.steps_to_and_fro(self.now().foothold(from), self.dungeon.map());
            walked.extend(flown[walked.len()..].iter().filter(|&&cell| steps[cell].is_some()));
        }
        walked
    }

    pub fn is_solved(&self, device: DeviceId) -> bool {
        self.circuit().is_solved(device, &self.facts)
    }

    /// None for a piece that is no relic.
    pub(super) fn relic(&self, piece: Piece) -> Option<Arc<Kind>> {
        let Piece::Relic(relic) = piece else { return None };
        Some(self.catalog.kind_or_plain(&self.dungeon.relic_kind(relic), Class::Relic))
    }

    pub(super) fn writing_on(&self, wired: &WiredPiece) -> Option<String> {
        self.dungeon.writing_on(&self.dungeon.things[wired.thing])
    }

    /// The locked doors that would not open if Dot pushed at them.
    pub(super) fn barred_doors(&self) -> impl Iterator<Item = &WiredDoor> {
        self.wiring()
            .doors()
            .filter(|door| door.passage.lock().is_some() && !self.circuit().yields(door.barrier, &self.facts))
    }

    /// One light serves Dot and the monsters alike.
    pub(super) fn light(&self) -> Light<'_> {
        let radius = self.dungeon.light + self.shine.unwrap_or(0);
        Light {
            radius,
            darkness: self.shine.is_none().then_some(&self.darkness),
            veils: &self.landscape.veils,
            glow: self.landscape.glow(),
        }
    }

    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        self.now().sees(from, to, self.light())
    }

    /// Whether a creature could be set down there.
    #[inline]
    pub(super) fn is_vacant(&self, cell: Cell, board: &Board) -> bool {
        self.now().admits(cell, Mobility::Walking) && board.actor_at(cell).is_none()
    }

    /// The nearest cell of that one's room where what is dropped can be picked up.
    pub(super) fn dry_land_by(&self, cell: Cell) -> Cell {
        let is_dry = |&near: &Cell| self.rulebook.footing(near) == Footing::Free;
        let room = self.dungeon.layout.room_at(cell).filter(|_| self.rulebook.footing(cell) == Footing::Uneven);
        room.and_then(|room| {
            room.cells().iter().copied().filter(is_dry).min_by_key(|near| (near.distance_squared(cell), *near))
        })
        .unwrap_or(cell)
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
