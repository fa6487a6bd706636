//! The floor as Dot knows it. Travel, the bot and the view go by this, and so can't cheat.

use std::sync::Arc;

use bevy::prelude::*;

use super::actors::{Actor, ActorParts, Creature, Intent};
use super::board::Board;
use super::devices;
use super::devices::FiredByItsHolder;
use super::fate::{Clock, Fate};
use super::floor::{Floor, Wired};
use super::hazards::{Hazard, spikes_at_time};
use super::identity::{Need, needs_of};
use super::item::Inventory;
use super::sight::{Knowledge, News, Sight};
use super::statuses::Statuses;
use super::talents::Talents;
use super::vitals::{Sheet, Vitals};
use crate::catalog::{Catalog, Kind};
use crate::dungeon::{
    Door, Dungeon, LockId, Look, Mobility, Passage, Passing, PieceRole, SpikesLook, WiredDoor, WiredPiece,
};
use crate::grid::{Cell, Direction, Region};

pub(crate) struct Outlook<'w> {
    pub(super) world: &'w World,
    pub(super) floor: &'w Floor,
    pub(super) board: &'w Board,
    pub(super) sight: &'w Sight,
}

impl<'w> Outlook<'w> {
    pub fn of(world: &'w World) -> Self {
        Self { world, floor: world.resource(), board: world.resource(), sight: world.resource() }
    }

    pub fn here(&self) -> Cell {
        self.board.dot_cell()
    }

    pub fn map(&self) -> Region {
        self.floor.dungeon.map()
    }

    pub fn turn(&self) -> u64 {
        self.world.resource::<Clock>().0
    }

    pub fn fate(&self) -> &'w Fate {
        self.world.resource()
    }

    pub fn catalog(&self) -> &'w Arc<Catalog> {
        &self.floor.catalog
    }

    pub fn whereabouts(&self) -> Whereabouts<'w> {
        let dungeon = &self.floor.dungeon;
        let neighborhood = dungeon.neighborhood_at(self.here()).map(|id| dungeon.neighborhood(id).name.as_str());
        let theme = dungeon
            .neighborhood_at(self.here())
            .and_then(|id| dungeon.neighborhood(id).theme.as_ref())
            .unwrap_or(&dungeon.theme);
        Whereabouts { name: &dungeon.name, depth: dungeon.depth, neighborhood, theme }
    }

    /// The rooms, and the doors as they are now, for drawing. Whoever draws it hides what she hasn't seen.
    pub fn scenery(&self) -> Dungeon {
        self.floor.now().scenery(self.here())
    }

    /// The barriers as she would meet them from where she is.
    pub fn barriers(&self) -> Vec<Passage> {
        let barriers = self.floor.wiring().doors().filter(|door| door.opener.is_none());
        barriers.map(|door| self.floor.now().passage_as_seen(&door.passage, self.here())).collect()
    }

    /// The beams and grooves on the cells that she knows.
    pub fn trimmings(&self) -> impl Iterator<Item = (Cell, Look)> {
        self.floor.now().trimmings().into_iter().filter(|&(cell, _)| self.knowledge(cell) > Knowledge::Unseen)
    }

    pub fn is_ice(&self, cell: Cell) -> bool {
        self.knowledge(cell) > Knowledge::Unseen && self.floor.dungeon.ice.contains(&cell)
    }

    pub fn small_keys(&self) -> usize {
        self.floor.wiring().small_keys.in_hand(self.floor.facts())
    }

    pub fn relics(&self) -> impl Iterator<Item = Arc<Kind>> {
        let found = self.floor.wiring().pieces.iter().filter(|wired| self.floor.is_solved(wired.device));
        found.filter_map(|wired| self.floor.relic(wired.piece))
    }

    pub fn knowledge(&self, cell: Cell) -> Knowledge {
        self.sight.of(cell)
    }

    pub fn in_sight(&self) -> &'w [Cell] {
        &self.sight.lit
    }

    pub(super) fn news(&self) -> Option<News> {
        self.sight.news
    }

    /// What a step from a cell of floor that she has seen would meet. A hidden door is a wall.
    pub fn border(&self, cell: Cell, side: Direction) -> Option<Passing> {
        let is_known_floor =
            self.knowledge(cell) > Knowledge::Unseen && self.floor.dungeon.layout.owner(cell).is_some();
        let passing = is_known_floor.then(|| self.floor.now().step(cell, side, Mobility::Dot))?;
        Some(if passing == Passing::Door(Door::Hidden) { Passing::Wall } else { passing })
    }

    pub fn sheet(&self) -> Sheet {
        self.world.get::<Vitals>(self.board.dot()).map(Vitals::sheet).unwrap_or_default()
    }

    pub fn statuses(&self) -> Statuses {
        self.world.get(self.board.dot()).copied().unwrap_or_default()
    }

    pub fn bag(&self) -> &'w Inventory {
        self.world.get(self.board.dot()).expect("Dot has a bag")
    }

    pub fn talents(&self) -> &'w Talents {
        self.world.get(self.board.dot()).expect("Dot has her talents")
    }

    pub(super) fn dot(&self) -> Actor<'w, 'static> {
        self.world.entity(self.board.dot()).get_components::<ActorParts>().expect("Dot is an actor")
    }

    /// The keys that she has found for doors that are still shut. They are not items: nothing can steal or spend them.
    pub fn keys(&self) -> impl Iterator<Item = LockId> {
        let floor = self.floor;
        let is_shut = |lock| {
            floor
                .wiring()
                .doors()
                .any(|door| door.state(door.passage.from, floor.circuit(), floor.facts()) == Door::Locked(lock))
        };
        let found = floor
            .wiring()
            .pieces
            .iter()
            .filter(|wired| wired.piece.role() == PieceRole::Key && floor.is_solved(wired.device));
        found.filter_map(|wired| wired.lock).filter(move |&lock| is_shut(lock))
    }

    /// What the clues that she has read say, for locks that still want something.
    pub fn clues(&self) -> impl Iterator<Item = String> {
        let floor = self.floor;
        let matters = |wired: &&WiredPiece| floor.barred_doors().any(|door| door.passage.lock() == wired.lock);
        let read = floor
            .wiring()
            .pieces
            .iter()
            .filter(|wired| wired.piece.role() == PieceRole::Clue && floor.is_solved(wired.device));
        read.filter(matters).filter_map(|wired| floor.writing_on(wired))
    }

    /// For each lock, one of its locked doors that she has seen.
    pub fn locks_met(&self) -> Vec<(LockId, Vec<Need>)> {
        let mut met = Vec::new();
        for door in self.floor.wiring().doors() {
            if let Door::Locked(lock) = door.state(door.passage.from, self.floor.circuit(), self.floor.facts())
                && [door.passage.from, door.passage.to].iter().any(|&cell| self.knowledge(cell) > Knowledge::Unseen)
                && met.iter().all(|(other, _)| *other != lock)
            {
                met.push((lock, self.needs(door)));
            }
        }
        met.sort_by_key(|(lock, _)| *lock);
        met
    }

    pub(super) fn needs(&self, door: &WiredDoor) -> Vec<Need> {
        needs_of(door, self.floor, |device| {
            let holder =
                self.things().find(|thing| thing.get::<Wired>().is_some_and(|wired| wired.0.device == device))?;
            devices::holder_class(holder.contains::<Creature>(), holder.contains::<FiredByItsHolder>())
        })
    }

    pub(super) fn things(&self) -> impl Iterator<Item = EntityRef<'w>> + use<'w> {
        let world = self.world;
        self.board.all().iter().map(move |&entity| world.entity(entity))
    }

    /// The cells in sight that a heavy attack has marked.
    pub fn marked_cells(&self) -> impl Iterator<Item = Cell> {
        let (world, id) = (self.world, self.world.component_id::<Intent>());
        // Few have an intent, and this is asked often, so it goes by the archetypes that have one.
        let archetypes = world.archetypes().iter().filter(move |archetype| id.is_some_and(|id| archetype.contains(id)));
        let intents =
            archetypes.flat_map(|archetype| archetype.entities()).filter_map(|holder| world.get::<Intent>(holder.id()));
        intents
            .flat_map(|intent| intent.cells.iter().copied())
            .filter(|&cell| self.knowledge(cell) == Knowledge::InSight)
    }

    pub fn is_marked(&self, cell: Cell) -> bool {
        self.marked_cells().any(|marked| marked == cell)
    }

    /// Whether spikes would stab her if she stepped or stayed there now.
    pub fn spikes_threaten(&self, cell: Cell) -> bool {
        let is_unsafe = match spikes_at_time(*self.world.resource()) {
            None => cell != self.here(),
            now => now == Some(SpikesLook::Rising),
        };
        let is_sharp = |&thing: &Entity| {
            self.world
                .get::<Hazard>(thing)
                .zip(self.world.get(thing))
                .is_some_and(|(hazard, statuses)| hazard.sharpness(statuses).is_some())
        };
        is_unsafe && self.board.all_at(cell).iter().any(is_sharp)
    }

    /// Whether she can get at the next cell that way, with no door to open first.
    pub fn is_open(&self, direction: Direction) -> bool {
        self.floor.now().step(self.here(), direction, Mobility::Dot).reaches()
    }

    /// Whether she could come to blows with somebody on that cell.
    pub fn can_strike(&self, cell: Cell) -> bool {
        self.floor.now().within_reach(self.here(), cell)
    }

    /// The cells in sight that an aimed item would fly over.
    pub fn flight(&self, direction: Direction, length: u32) -> Vec<Cell> {
        let line = self.floor.now().flight(self.here(), direction, length);
        line.into_iter().take_while(|&cell| self.knowledge(cell) == Knowledge::InSight).collect()
    }
}

/// Where Dot is.
pub(crate) struct Whereabouts<'a> {
    pub name: &'a str,
    pub depth: u32,
    pub neighborhood: Option<&'a str>,
    pub theme: &'a str,
}
