//! Brings a run back from a snapshot, checking all that the rules will rely on.

use std::sync::Arc;

use bevy::prelude::*;

use super::format::{Part, SavedDoor, SavedFloor, SavedItem, Snapshot, Xy};
use super::words::Worded;
use crate::campaign::{Course, Run};
use crate::catalog::{Catalog, Class};
use crate::dungeon::{Door, Dungeon, LockId, Neighborhood, NeighborhoodId, Passage, Room};
use crate::grid::{Cell, Region};
use crate::runtime::{
    Blunted, Button, Clock, Creature, Decor, Dot, Friend, Hazard, HoldsKey, Intent, Inventory, Item, KeyRing, Lever,
    Mind, Obstacle, Pain, Play, Poisoned, Reward, Sheet, Sight, WayDown, Writing, lay_floor, settle_in,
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
        self.restore(&mut crate::runtime::Game::new().world, catalog)
    }

    pub fn restore(&self, world: &mut World, catalog: &Arc<Catalog>) -> Checked {
        let dungeon = dungeon(&self.floor)?;
        let is_dot = |parts: &&Vec<Part>| parts.iter().any(|part| matches!(part, Part::Dot { .. }));
        let dots: Vec<_> = self.things.iter().map(|thing| &thing.parts).filter(is_dot).collect();
        require(
            dots.len() == 1 && dots[0].iter().any(|part| matches!(part, Part::Sheet { .. })),
            "it doesn't hold exactly one Dot with her sheet",
        )?;
        require(self.turn < u64::MAX / 2, "its turn is out of range")?;

        lay_floor(world, dungeon.clone(), catalog.clone());
        let reader = Reader { dungeon: &dungeon, catalog };
        for thing in &self.things {
            let mut entity = world.spawn_empty();
            for part in &thing.parts {
                reader.insert(part, &mut entity)?;
            }
            let entity = entity.id();
            world.enrol(entity, reader.floor_cell(thing.at)?);
        }
        let mut sight = world.resource_mut::<Sight>();
        for (y, row) in (-1..).zip(&self.seen) {
            (-1..)
                .zip(row.bytes())
                .filter(|&(_, mark)| mark == b'#')
                .for_each(|(x, _)| sight.remember(Cell::new(x, y)));
        }
        world.insert_resource(Clock(self.turn));
        world.insert_resource(crate::runtime::Story {
            slain: self.run.slain,
            found: self.run.found,
            harm_taken: self.run.harm_taken,
        });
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
}

fn cell([x, y]: Xy) -> Cell {
    Cell::new(x, y)
}

fn lock(index: usize, dungeon: &Dungeon) -> Checked<LockId> {
    dungeon.locks().nth(index).ok_or_else(|| "it names a lock that it doesn't hold".to_owned())
}

fn dungeon(floor: &SavedFloor) -> Checked<Dungeon> {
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
        let mut room = Room::new(
            Worded::from_word(&saved.form)?,
            saved.cells.iter().copied().map(cell).collect(),
            Span::default(),
        );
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
        dungeon.passages.add(Passage {
            from,
            to,
            one_way: saved.one_way,
            door: door.transpose()?,
            span: Span::default(),
        });
    }
    Ok(dungeon)
}

struct Reader<'a> {
    dungeon: &'a Dungeon,
    catalog: &'a Catalog,
}

impl Reader<'_> {
    fn floor_cell(&self, xy: Xy) -> Checked<Cell> {
        require(self.dungeon.layout.owner(cell(xy)).is_some(), "something is in solid rock").map(|()| cell(xy))
    }

    fn item(&self, saved: &SavedItem) -> Checked<Item> {
        require(!saved.doses.is_empty(), "an item has no use left")?;
        Ok(Item { kind: self.catalog.kind_or_unknown(&saved.kind, Class::Loot), doses: saved.doses.clone() })
    }

    fn insert(&self, part: &Part, entity: &mut EntityWorldMut) -> Checked {
        let lock = |index| lock(index, self.dungeon);
        let kind = |name: &str, class| self.catalog.kind_or_unknown(name, class);
        match part.clone() {
            Part::Dot { keys, items } => entity.insert((
                Dot,
                KeyRing(keys.into_iter().map(lock).collect::<Checked<_>>()?),
                Inventory(items.iter().map(|item| self.item(item)).collect::<Checked<_>>()?),
            )),
            Part::Sheet { health, full_health, strength, speed } => {
                entity.insert(Sheet { health, full_health, strength, speed })
            }
            Part::Poisoned(turns) => entity.insert(Poisoned(turns)),
            Part::Creature { kind: name, mood, post, patience, cooldown, stunned, is_provoked } => entity.insert((
                Creature { kind: kind(&name, Class::Monster) },
                Mind {
                    mood: Worded::from_word(&mood)?,
                    post: self.floor_cell(post)?,
                    patience,
                    cooldown,
                    stunned,
                    is_provoked,
                },
            )),
            Part::Friend => entity.insert(Friend),
            Part::Intent { threat, cells } => entity.insert(Intent {
                threat: Worded::from_word(&threat)?,
                cells: cells.into_iter().map(|xy| self.floor_cell(xy)).collect::<Checked<_>>()?,
            }),
            Part::Decor { kind: name, search, loot, pain } => entity.insert(Decor {
                kind: kind(&name, Class::Decor),
                search: Worded::from_word(&search)?,
                loot: loot.map(|loot| self.item(&loot)).transpose()?,
                pain: pain.map(|(name, points)| Pain { kind: kind(&name, Class::Pain), points }),
            }),
            Part::Item(item) => entity.insert(self.item(&item)?),
            Part::Reward { item, choice, is_examined } => {
                entity.insert(Reward { item: self.item(&item)?, choice, is_examined })
            }
            Part::Hazard(name) => entity.insert(Hazard { kind: kind(&name, Class::Hazard) }),
            Part::Blunted => entity.insert(Blunted),
            Part::Key(index) => entity.insert(HoldsKey(lock(index)?)),
            Part::Button { lock: index, emblem, turn, is_pressed } => {
                entity.insert(Button { lock: lock(index)?, emblem: Worded::from_word(&emblem)?, turn, is_pressed })
            }
            Part::Lever { lock: index, emblem, setting, answer } => entity.insert(Lever {
                lock: lock(index)?,
                emblem: Worded::from_word(&emblem)?,
                setting: Worded::from_word(&setting)?,
                answer: Worded::from_word(&answer)?,
            }),
            Part::Writing { text, fills_room, lock: index, is_read } => {
                entity.insert(Writing { text, fills_room, lock: index.map(lock).transpose()?, is_read })
            }
            Part::WayDown => entity.insert(WayDown),
            Part::Obstacle => entity.insert(Obstacle),
        };
        Ok(())
    }
}
