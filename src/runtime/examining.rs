//! What Dot can tell of a cell by looking closely.

use bevy::prelude::*;

use super::actors::{Actor, ActorParts, Creature};
use super::board::{Dot, Stands};
use super::identity::{Appraisal, Examined, Odds};
use super::item::Haul;
use super::odds;
use super::outlook::Outlook;
use super::sight::Knowledge;
use super::sightings::bearing_of;
use crate::grid::{Cell, Direction};

impl<'w> Outlook<'w> {
    /// What Dot knows of a cell and the doors around it. Pointing is free.
    pub fn examine(&self, cell: Cell) -> Vec<Examined> {
        if self.knowledge(cell) == Knowledge::Unseen {
            return Vec::new();
        }
        let passages = Direction::ALL.into_iter().filter_map(|side| self.examine_passage(cell, side));
        self.examine_things(cell).into_iter().chain(passages).collect()
    }

    /// Creatures first.
    pub(super) fn examine_things(&self, cell: Cell) -> Vec<Examined> {
        let here = self.board.all_at(cell).iter().map(|&entity| self.world.entity(entity));
        let mut things: Vec<EntityRef> =
            here.filter(|&thing| !thing.contains::<Dot>() && self.knows_of(thing)).collect();
        things.sort_by_key(|thing| !thing.contains::<Creature>());
        things
            .into_iter()
            .filter_map(|thing| Some(Examined::Thing(self.identify(thing)?, self.appraise(thing))))
            .collect()
    }

    /// None where there is neither a door nor a one-way passage.
    pub(super) fn examine_passage(&self, cell: Cell, side: Direction) -> Option<Examined> {
        let passage = self.floor.now().passage_between(cell, cell.step(side))?;
        let door = self.floor.wiring().door_between(&self.floor.dungeon, passage.from, passage.to);
        (passage.door.is_some() || passage.one_way)
            .then(|| Examined::Passage(passage, door.map(|door| self.needs(door)).unwrap_or_default()))
    }

    fn appraise(&self, thing: EntityRef<'w>) -> Option<Box<Appraisal>> {
        let actor = |thing: EntityRef<'w>| {
            thing.contains::<Stands>().then(|| thing.get_components::<ActorParts>().ok()).flatten()
        };
        let (bearing, creature, dot) = (bearing_of(thing)?, actor(thing)?, actor(self.world.entity(self.board.dot()))?);
        let odds_of = |attacker: &Actor, defender: &Actor| {
            let is_protected =
                odds::is_protected(defender, self.things().filter_map(actor), &self.floor.dungeon.layout);
            let (damage, health) = (odds::damage_range(attacker, is_protected), defender.sheet().health);
            let blows = health.div_ceil(*damage.end())..=health.div_ceil(*damage.start());
            Odds { percent_to_hit: odds::percent_to_hit(attacker, defender), blows }
        };
        Some(Box::new(Appraisal {
            bearing,
            dots_blows: creature.is_foe().then(|| odds_of(&dot, &creature)),
            its_blows: (creature.is_foe() && creature.sheet().strength > 0).then(|| odds_of(&creature, &dot)),
            key: creature.key.and_then(|key| key.0.lock),
            haul: thing.get::<Haul>().map(|haul| haul.0.clone()),
        }))
    }
}
