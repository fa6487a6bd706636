//! What Dot can tell of a cell by looking closely.

use bevy::prelude::*;

use super::actors::{Actor, ActorParts, Creature};
use super::blows;
use super::board::{Dot, Stands};
use super::circumstances::Backdrop;
use super::floor::Wired;
use super::identity::{Appraisal, Demand, Examined};
use super::intentions::Intentions;
use super::item::Haul;
use super::outlook::Outlook;
use super::sight::Knowledge;
use super::sightings::Sighting;
use super::trading::Stock;
use crate::catalog::{Ground, Status};
use crate::dungeon::Piece;
use crate::grid::{Cell, Direction};

impl<'w> Outlook<'w> {
    /// What Dot knows of a cell and the doors around it. Pointing is free.
    pub fn examine(&self, cell: Cell) -> Vec<Examined> {
        if self.knowledge(cell) == Knowledge::Unseen {
            return Vec::new();
        }
        let passages = Direction::ALL.into_iter().filter_map(|side| self.examine_passage(cell, side));
        self.examine_things(cell).into_iter().chain(passages).chain(self.examine_ground(cell)).collect()
    }

    /// From the top down.
    pub(super) fn examine_ground(&self, cell: Cell) -> Vec<Examined> {
        if self.floor.dungeon.ice.contains(&cell) {
            return vec![Examined::Ice];
        }
        let Ground { base, cover, gas, prop } = self.ground(cell);
        let kinds = [
            prop.map(|id| (id, None)),
            cover.map(|cover| (cover.kind, Some(cover.turns))),
            gas.map(|gas| (gas.kind, None)),
            base.map(|id| (id, None)),
        ];
        kinds
            .into_iter()
            .flatten()
            .map(|(id, turns)| Examined::Terrain(self.catalog().terrain[id].clone(), turns))
            .collect()
    }

    /// Creatures first.
    pub(super) fn examine_things(&self, cell: Cell) -> Vec<Examined> {
        let here = self.board.all_at(cell).iter().map(|&entity| self.world.entity(entity));
        let mut things: Vec<EntityRef> =
            here.filter(|&thing| !thing.contains::<Dot>() && self.knows_of(thing)).collect();
        let is_a_block = |thing: &EntityRef| thing.get::<Wired>().is_some_and(|wired| wired.0.piece == Piece::Block);
        things.sort_by_key(|thing| !thing.contains::<Creature>() && !is_a_block(thing));
        things
            .into_iter()
            .filter_map(|thing| Some(Examined::Thing(self.identify(thing)?, self.appraise(thing))))
            .collect()
    }

    /// None where there is neither a door nor a one-way passage.
    pub(super) fn examine_passage(&self, cell: Cell, side: Direction) -> Option<Examined> {
        let (now, built) = (self.floor.now(), self.floor.dungeon.passages.between(cell, cell.step(side))?);
        let (passage, door) = (
            now.passage_as_seen(built, self.here()),
            self.floor.wiring().door_between(now.dungeon, built.from, built.to),
        );
        let demand = Demand::at(built, now.near_end(built, self.here()), self.floor);
        (passage.door.is_some() || passage.one_way)
            .then(|| Examined::Passage(passage, door.map(|door| self.needs(door)).unwrap_or_default(), demand))
    }

    pub fn appraisal_of(&self, creature: &Sighting) -> Option<Box<Appraisal>> {
        self.appraise(self.world.entity(creature.entity))
    }

    fn appraise(&self, thing: EntityRef<'w>) -> Option<Box<Appraisal>> {
        let actor = |thing: EntityRef<'w>| {
            thing.contains::<Stands>().then(|| thing.get_components::<ActorParts>().ok()).flatten()
        };
        let (bearing, creature, dot) =
            (self.bearing_of(thing)?, actor(thing)?, actor(self.world.entity(self.board.dot()))?);
        let blow_of = |attacker: &Actor, defender: &Actor| {
            let is_protected =
                blows::is_protected(attacker, defender, self.things().filter_map(actor), &self.floor.dungeon.layout);
            let damage =
                blows::damage(attacker, defender, is_protected, Backdrop { floor: self.floor, board: self.board });
            if defender.statuses.has(Status::Shielded) { 0 } else { damage }
        };
        let outcome = self.world.resource::<Intentions>().blows.get(&thing.id());
        Some(Box::new(Appraisal {
            backfires: outcome.is_some_and(|outcome| outcome.backfires),
            bearing,
            dots_blow: creature
                .is_foe()
                .then(|| blow_of(&dot, &creature).max(outcome.map_or(0, |outcome| outcome.dealt))),
            its_blow: (creature.is_foe() && creature.sheet().strength > 0).then(|| blow_of(&creature, &dot)),
            wise_to: creature.boss.map(|boss| boss.wise_to.clone()).unwrap_or_default(),
            wares: thing.get::<Stock>().map(|stock| stock.0.clone()).unwrap_or_default(),
            key: creature.key.and_then(|key| key.0.lock),
            is_quarry: creature.quarry.is_some(),
            haul: thing.get::<Haul>().map(|haul| haul.0.clone()),
        }))
    }
}
