//! Brings a run back from a snapshot, checking all that the rules will rely on.

use std::sync::Arc;

use bevy::prelude::*;

use super::format::{SavedDoor, SavedFloor, SavedItem, SavedPart, SavedThing, Snapshot, Xy};
use crate::campaign::run::{Course, Run};
use crate::catalog::{Catalog, Class};
use crate::dungeon::{Door, Dungeon, LockId, Nature, Neighborhood, NeighborhoodId, Passage, Room, Thing, WiredPiece};
use crate::grid::{Cell, Region};
use crate::runtime::{
    Clock, Creature, Decor, Dot, Floor, Friend, Game, Haul, Hazard, Intent, Inventory, Item, Mind, Note, Pain,
    Position, Reward, Sheet, Sight, Statuses, Story, Vitals, WayDown, Wired, lay_floor, settle_in,
};
use crate::source::Span;

/// What is wrong with the snapshot.
type Checked<T = ()> = Result<T, String>;

fn require(holds: bool, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

impl Snapshot {
    /// Whether it can be restored. This leaves the real world alone if it can't.
    pub fn check(&self, catalog: &Arc<Catalog>) -> Checked {
        self.restore(&mut Game::new().world, catalog)
    }

    pub fn restore(&self, world: &mut World, catalog: &Arc<Catalog>) -> Checked {
        let dungeon = Arc::new(self.dungeon()?);
        let is_dot = |parts: &&Vec<SavedPart>| parts.iter().any(|part| matches!(part, SavedPart::Dot { .. }));
        let dots: Vec<_> = self.things.iter().map(|thing| &thing.parts).filter(is_dot).collect();
        require(
            dots.len() == 1
                && !dots[0].iter().any(|part| matches!(part, SavedPart::Creature { .. }))
                && dots[0].iter().any(|part| matches!(part, SavedPart::Sheet { .. })),
            "it doesn't hold exactly one Dot with her sheet",
        )?;
        require(self.turn < u64::MAX / 2, "its turn is out of range")?;

        let values: Vec<u8> = self.floor.pieces.iter().map(|saved| saved.value).collect();
        let floor = Floor::new(dungeon.clone(), catalog.clone(), &values);
        let reader = PartReader { dungeon: &dungeon, catalog, pieces: floor.wiring().pieces.clone() };
        lay_floor(world, floor);
        for thing in &self.things {
            reader.spawn(thing, world)?;
        }
        let mut sight = world.resource_mut::<Sight>();
        for (y, row) in (-1..).zip(&self.seen) {
            for (x, mark) in (-1..).zip(row.bytes()) {
                if mark == b'#' {
                    sight.remember(Cell::new(x, y));
                }
            }
        }
        world.insert_resource(Clock(self.turn));
        world.insert_resource(Story { slain: self.run.slain, found: self.run.found, harm_taken: self.run.harm_taken });
        world.insert_resource(Run {
            seed: self.run.seed,
            first_depth: self.run.first_depth,
            depth: self.floor.depth,
            course: match (self.run.is_campaign, self.run.is_endless) {
                (false, _) => Course::Trial,
                (true, false) => Course::Campaign,
                (true, true) => Course::Endless,
            },
        });
        settle_in(world);
        Ok(())
    }

    /// With only the things that the rulebook needs: the pieces, and whatever else is in the way.
    fn dungeon(&self) -> Checked<Dungeon> {
        let mut dungeon = bare_dungeon(&self.floor)?;
        let mut things = Vec::new();
        for saved in &self.floor.pieces {
            let opens = saved.lock.map(|index| lock(index, &dungeon)).transpose()?;
            things.push(Thing::new(
                floor_cell(saved.at, &dungeon)?,
                Nature::Piece(saved.piece),
                opens,
                Span::default(),
            ));
        }
        for thing in &self.things {
            for part in &thing.parts {
                let nature = if let SavedPart::Decor { kind, blocks: true, .. } = part {
                    Nature::Decor { kind: kind.as_str().into(), blocks: true, loot: None, pain: None }
                } else if *part == SavedPart::WayDown {
                    Nature::WayDown
                } else {
                    continue;
                };
                things.push(Thing::new(floor_cell(thing.at, &dungeon)?, nature, None, Span::default()));
            }
        }
        dungeon.things = things;
        Ok(dungeon)
    }
}

fn cell([x, y]: Xy) -> Cell {
    Cell::new(x, y)
}

fn lock(index: usize, dungeon: &Dungeon) -> Checked<LockId> {
    dungeon.locks().nth(index).ok_or_else(|| "it names a lock that it doesn't hold".to_owned())
}

fn floor_cell(xy: Xy, dungeon: &Dungeon) -> Checked<Cell> {
    require(dungeon.layout.owner(cell(xy)).is_some(), "something is in solid rock").map(|()| cell(xy))
}

fn bare_dungeon(floor: &SavedFloor) -> Checked<Dungeon> {
    let [width, height] = floor.size;
    require(
        floor.size.iter().all(|side| (1..=1024).contains(side)) && floor.light <= 1024,
        "its map's size is out of range",
    )?;
    let map = Region::new(0, 0, width, height);
    let mut dungeon = Dungeon {
        seed: floor.seed,
        depth: floor.depth,
        lock_names: floor.locks.clone(),
        ..Dungeon::new(&floor.name, map, floor.theme.as_str().into(), floor.light)
    };
    for (name, [x, y, width, height]) in floor.neighborhoods.iter().cloned() {
        dungeon.neighborhoods.push(Neighborhood {
            name,
            region: Region::new(x, y, width, height),
            span: Span::default(),
        });
    }
    for saved in &floor.rooms {
        require(
            saved.neighborhood.is_none_or(|index| index < floor.neighborhoods.len()),
            "a room is in a neighborhood that it doesn't hold",
        )?;
        let mut room = Room::new(saved.form, saved.cells.iter().copied().map(cell).collect(), Span::default());
        (room.name, room.neighborhood) = (saved.name.clone(), saved.neighborhood.map(NeighborhoodId));
        dungeon.layout.add(room);
    }
    for saved in &floor.passages {
        let door = saved.door.map(|door| match door {
            SavedDoor::Open => Ok(Door::Open),
            SavedDoor::Closed => Ok(Door::Closed),
            SavedDoor::Hidden => Ok(Door::Hidden),
            SavedDoor::Locked(index) => lock(index, &dungeon).map(Door::Locked),
        });
        let (from, to) = (cell(saved.from), cell(saved.to));
        require(map.contains(from) && map.contains(to), "a passage is off the map")?;
        dungeon.passages.add(Passage { one_way: saved.one_way, door: door.transpose()?, ..Passage::plain(from, to) });
    }
    Ok(dungeon)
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
            SavedPart::Dot { items } => {
                entity.insert((Dot, Inventory(items.iter().map(|item| self.item(item)).collect::<Checked<_>>()?)))
            }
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
                Mind { mood, post: floor_cell(post)?, patience, cooldown, is_provoked },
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
            SavedPart::Piece(index) => {
                entity.insert(Wired(*self.pieces.get(index).ok_or("it names a piece that it doesn't hold")?))
            }
            SavedPart::Note { text, fills_room, is_read } => entity.insert(Note { text, fills_room, is_read }),
            SavedPart::WayDown => entity.insert(WayDown),
        };
        Ok(())
    }
}
