//! Brings a run back from a snapshot, checking all that the rules will rely on.

use std::sync::Arc;

use bevy::prelude::*;

use super::checks::{Checked, floor_cell, require};
use super::format::{SavedItem, SavedPart, SavedThing, Snapshot};
use crate::campaign::run::{Course, Run};
use crate::catalog::{Catalog, Class, Kind};
use crate::dungeon::{Dungeon, WiredPiece};
use crate::grid::Cell;
use crate::runtime::{
    Board, Boss, Clock, Creature, Decor, Dot, Friend, Game, Haul, Hazard, Intent, Inventory, Item, Mind, Note, Outlook,
    Pain, Position, Quarry, Reward, Sheet, Sight, Spotted, Statuses, Stock, Story, Talents, Unnoticed, Vitals, Ware,
    WayDown, Wired, lay_floor, settle_in,
};

impl Snapshot {
    /// Whether it can be restored. It tries that on a scratch world, so that a failure spoils no game.
    pub fn check(&self, catalog: &Arc<Catalog>) -> Checked {
        self.restore(&mut Game::new().world, catalog)
    }

    /// Its kit is always the first, since it takes a catalog to find the index of the saved one.
    pub fn run(&self) -> Run {
        Run {
            kit: 0,
            is_forgiven: self.run.is_forgiven,
            seed: self.run.seed,
            first_depth: self.run.first_depth,
            depth: self.floor.depth,
            course: match (self.run.is_campaign, self.run.is_endless) {
                (false, _) => Course::Trial,
                (true, false) => Course::Campaign,
                (true, true) => Course::Endless,
            },
        }
    }

    pub fn restore(&self, world: &mut World, catalog: &Arc<Catalog>) -> Checked {
        let floor = self.restored_floor(catalog)?;
        let dungeon = floor.dungeon.clone();
        let is_dot = |parts: &&Vec<SavedPart>| parts.iter().any(|part| matches!(part, SavedPart::Dot { .. }));
        let dots: Vec<_> = self.things.iter().map(|thing| &thing.parts).filter(is_dot).collect();
        require(
            dots.len() == 1
                && !dots[0].iter().any(|part| matches!(part, SavedPart::Creature { .. }))
                && dots[0].iter().any(|part| matches!(part, SavedPart::Sheet { .. })),
            "it doesn't hold exactly one Dot with her sheet",
        )?;
        require(self.turn < u64::MAX / 2, "its turn is out of range")?;

        let reader = PartReader { dungeon: &dungeon, catalog, pieces: floor.wiring().pieces.clone() };
        lay_floor(world, floor);
        for thing in &self.things {
            reader.spawn(thing, world)?;
        }
        if let Some(visit) = &self.visit {
            let visit = visit.restored(world.resource(), world.resource::<Board>().dot_cell())?;
            world.insert_resource(visit);
        }
        let mut sight = world.resource_mut::<Sight>();
        for (y, row) in (-1..).zip(&self.seen) {
            for (x, mark) in (-1..).zip(row.bytes()) {
                if mark == b'#' {
                    sight.remember(Cell::new(x, y));
                }
            }
        }
        world.resource_scope(|world, mut sight: Mut<Sight>| self.remember_ground(world.resource(), &mut sight))?;
        world.insert_resource(Clock(self.turn));
        world.insert_resource(Story { slain: self.run.slain, found: self.run.found, harm_taken: self.run.harm_taken });
        let kit = catalog.kit_index(&Outlook::of(world).talents().kit.name).unwrap_or(0);
        world.insert_resource(self.run().with_kit(kit));
        settle_in(world);
        Ok(())
    }
}

struct PartReader<'a> {
    dungeon: &'a Dungeon,
    catalog: &'a Catalog,
    pieces: Vec<WiredPiece>,
}

impl PartReader<'_> {
    fn item(&self, saved: &SavedItem) -> Checked<Item> {
        require(!saved.doses.is_empty(), "an item has no use left")?;
        Ok(Item { kind: self.catalog.kind_or_plain(&saved.kind, Class::Loot), doses: saved.doses.clone() })
    }

    fn piece(&self, index: usize) -> Checked<WiredPiece> {
        Ok(*self.pieces.get(index).ok_or("it names a piece that it doesn't hold")?)
    }

    fn spawn(&self, thing: &SavedThing, world: &mut World) -> Checked {
        let at = floor_cell(thing.at, self.dungeon)?;
        let mut entity = world.spawn_empty();
        // A sheet and a haul are read against the creature whose they are, so that comes first.
        let (creatures, others): (Vec<_>, Vec<_>) =
            thing.parts.iter().partition(|part| matches!(part, SavedPart::Creature { .. }));
        for part in creatures.into_iter().chain(others) {
            self.insert(part, &mut entity)?;
        }
        entity.insert(Position(at));
        Ok(())
    }

    fn insert(&self, part: &SavedPart, entity: &mut EntityWorldMut) -> Checked {
        let (kind, floor_cell) =
            (|name: &str, class| self.catalog.kind_or_plain(name, class), |xy| floor_cell(xy, self.dungeon));
        match part.clone() {
            SavedPart::Dot { items, gaps } => {
                let mut slots: Vec<Option<Item>> =
                    items.iter().map(|item| self.item(item).map(Some)).collect::<Checked<_>>()?;
                gaps.into_iter().for_each(|gap| slots.insert(gap.min(slots.len()), None));
                entity.insert((Dot, Inventory(slots))).insert_if_new(Talents::new(self.catalog.kit(0)))
            }
            SavedPart::Talents { kit, gifts, cooldown, footwork, embers, stance } => {
                require(entity.contains::<Dot>(), "somebody other than Dot has a kit")?;
                let kit = self.catalog.kit(self.catalog.kit_index(&kit).unwrap_or(0));
                // Any other kind's traits might take her where the proof has not been.
                let gift = |name: &String| {
                    self.catalog
                        .kind(name)
                        .filter(|kind| kind.is_a_gift())
                        .cloned()
                        .unwrap_or_else(|| Arc::new(Kind::plain(name, Class::Loot)))
                };
                entity.insert(Talents {
                    kit,
                    gifts: gifts.iter().map(gift).collect(),
                    cooldown,
                    footwork,
                    embers,
                    stance,
                })
            }
            SavedPart::Minion => {
                entity.get_mut::<Mind>().ok_or("it holds a minion that is no creature")?.is_minion = true;
                entity
            }
            SavedPart::Boss(tricks) => entity.insert(Boss::wise_to(tricks)),
            SavedPart::Stock(wares) => {
                let ware = |(item, price): &(SavedItem, u32)| Ok(Ware { item: self.item(item)?, price: *price });
                entity.insert(Stock(wares.iter().map(ware).collect::<Checked<_>>()?))
            }
            SavedPart::Spotted(at) => entity.insert(Spotted(at.map(floor_cell).transpose()?)),
            SavedPart::Sheet { health, full_health, strength, speed } => {
                let base = entity
                    .get::<Creature>()
                    .map_or(self.catalog.dot, |creature| creature.kind.sheet.unwrap_or_default());
                entity.insert(Vitals::reading(Sheet { health, full_health, strength, speed }, base))
            }
            SavedPart::Status { status, turns } => {
                let mut statuses: Statuses = entity.get().copied().unwrap_or_default();
                statuses.inflict(status, turns);
                entity.insert(statuses)
            }
            SavedPart::Creature { kind: name, mood, post, patience, cooldown, is_provoked } => entity.insert((
                Creature::new(kind(&name, Class::Monster), self.catalog),
                Mind { mood, post: floor_cell(post)?, patience, cooldown, is_provoked, is_minion: false },
            )),
            SavedPart::Friend => entity.insert(Friend),
            SavedPart::Intent { threat, cells } => {
                entity.insert(Intent { threat, cells: cells.into_iter().map(floor_cell).collect::<Checked<_>>()? })
            }
            SavedPart::Decor { kind: name, blocks, search, loot, pain } => entity.insert(Decor {
                kind: kind(&name, Class::Decor),
                blocks,
                search,
                loot: loot.map(|loot| self.item(&loot)).transpose()?,
                pain: pain.map(|(name, points)| Pain { kind: kind(&name, Class::Pain), points }),
            }),
            SavedPart::Item(item) if entity.contains::<Creature>() => entity.insert(Haul(self.item(&item)?)),
            SavedPart::Item(item) => entity.insert(self.item(&item)?),
            SavedPart::Reward { item, is_examined } => entity.insert(Reward { item: self.item(&item)?, is_examined }),
            SavedPart::Hazard(name) => entity.insert(Hazard { kind: kind(&name, Class::Hazard) }),
            SavedPart::Piece(index) => entity.insert(Wired(self.piece(index)?)),
            SavedPart::Quarry(index) => entity.insert(Quarry(self.piece(index)?)),
            SavedPart::Note { text, fills_room, is_read } => entity.insert(Note { text, fills_room, is_read }),
            SavedPart::WayDown => entity.insert(WayDown),
            SavedPart::Unnoticed => entity.insert(Unnoticed),
        };
        Ok(())
    }
}
