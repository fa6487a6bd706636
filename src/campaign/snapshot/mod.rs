//! Takes a snapshot of a run. `restore` brings it back.

mod format;
mod restore;
mod words;

use bevy::prelude::*;

use format::{Part, SavedDoor, SavedFloor, SavedItem, SavedPassage, SavedRoom, SavedRun, SavedThing, Xy};
use words::Worded;

use super::{Course, Run};

use crate::dungeon::{Door, Dungeon, LockId};
use crate::grid::{Cell, Region};
use crate::random::Stream;
use crate::runtime::{
    Blunted, Button, Clock, Creature, Decor, Friend, Hazard, HoldsKey, Intent, Inventory, Item, KeyRing, Knowledge,
    Lever, Mind, Obstacle, Play, Poisoned, Reward, Sheet, Sight, WayDown, Writing,
};
pub(crate) use format::Snapshot;

impl Snapshot {
    pub fn of(world: &World) -> Self {
        let (run, sight) = (world.resource::<Run>(), world.resource::<Sight>());
        let crate::runtime::Story { slain, found, harm_taken } = *world.resource();
        let Region { x, y, width, height } = sight.cells.region();
        let row = |y| {
            (x..x + width).map(|x| if sight.of(Cell::new(x, y)) == Knowledge::Unseen { '.' } else { '#' }).collect()
        };
        let thing = |&entity: &Entity| SavedThing { at: xy(world.cell_of(entity)), parts: parts(world.entity(entity)) };
        Self {
            run: SavedRun {
                seed: run.seed,
                first_depth: run.first_depth,
                is_campaign: run.is_saved(),
                is_endless: run.course == Course::Endless,
                slain,
                found,
                harm_taken,
            },
            turn: world.resource::<Clock>().0,
            floor: floor(world.dungeon()),
            seen: (y..y + height).map(row).collect(),
            things: world.roster().iter().map(thing).collect(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a snapshot is plain data")
    }

    pub fn is_of_the_floor_of(&self, other: &Self) -> bool {
        (self.run.seed, self.floor.seed, self.floor.depth) == (other.run.seed, other.floor.seed, other.floor.depth)
    }

    /// "floor 2, turn 310".
    pub fn summary(&self) -> String {
        format!("{}floor {}, turn {}", if self.run.is_endless { "endless " } else { "" }, self.floor.depth, self.turn)
    }
}

pub(super) fn checksum(json: &str) -> String {
    let words = json.as_bytes().chunks(8).map(|chunk| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    format!("{:016x}", words.fold(Stream::new(json.len() as u64), Stream::numbered).key())
}

fn xy(cell: Cell) -> Xy {
    [cell.x, cell.y]
}

fn floor(dungeon: &Dungeon) -> SavedFloor {
    let rooms = dungeon.rooms().map(|(_, room)| SavedRoom {
        name: room.name.clone(),
        form: room.form.word(),
        neighborhood: room.neighborhood.map(|id| id.0),
        cells: room.cells().iter().copied().map(xy).collect(),
    });
    let door = |door| match door {
        Door::Open => SavedDoor::Open,
        Door::Closed => SavedDoor::Closed,
        Door::Hidden => SavedDoor::Hidden,
        Door::Locked(lock) => SavedDoor::Locked(lock.index()),
    };
    let passages = dungeon.passages.iter().map(|way| SavedPassage {
        from: xy(way.from),
        to: xy(way.to),
        one_way: way.one_way,
        door: way.door.map(door),
    });
    let neighborhoods = dungeon
        .neighborhoods
        .iter()
        .map(|stage| (stage.name.clone(), [stage.region.x, stage.region.y, stage.region.width, stage.region.height]));
    SavedFloor {
        name: dungeon.name.clone(),
        seed: dungeon.seed,
        depth: dungeon.depth,
        theme: dungeon.theme.to_string(),
        light: dungeon.light,
        size: [dungeon.map().width, dungeon.map().height],
        neighborhoods: neighborhoods.collect(),
        locks: dungeon.lock_names.clone(),
        rooms: rooms.collect(),
        passages: passages.collect(),
    }
}

fn item(item: &Item) -> SavedItem {
    SavedItem { kind: item.kind.name.to_string(), doses: item.doses.clone() }
}

fn parts(thing: EntityRef) -> Vec<Part> {
    let parts = [
        thing.get::<KeyRing>().zip(thing.get::<Inventory>()).map(|(keys, items)| Part::Dot {
            keys: keys.0.iter().copied().map(LockId::index).collect(),
            items: items.0.iter().map(item).collect(),
        }),
        thing.get().map(|&Sheet { health, full_health, strength, speed }| Part::Sheet {
            health,
            full_health,
            strength,
            speed,
        }),
        thing.get().map(|&Poisoned(turns)| Part::Poisoned(turns)),
        thing.get().zip(thing.get()).map(
            |(Creature { kind }, &Mind { mood, post, patience, cooldown, stunned, is_provoked })| Part::Creature {
                kind: kind.name.to_string(),
                mood: mood.word(),
                post: xy(post),
                patience,
                cooldown,
                stunned,
                is_provoked,
            },
        ),
        thing.contains::<Friend>().then_some(Part::Friend),
        thing.get().map(|Intent { threat, cells }| Part::Intent {
            threat: threat.word(),
            cells: cells.iter().copied().map(xy).collect(),
        }),
        thing.get().map(|Decor { kind, search, loot, pain }| Part::Decor {
            kind: kind.name.to_string(),
            search: search.word(),
            loot: loot.as_ref().map(item),
            pain: pain.as_ref().map(|pain| (pain.kind.name.to_string(), pain.points)),
        }),
        thing.get().map(item).map(Part::Item),
        thing.get::<Reward>().map(|reward| Part::Reward {
            item: item(&reward.item),
            choice: reward.choice,
            is_examined: reward.is_examined,
        }),
        thing.get().map(|Hazard { kind }| Part::Hazard(kind.name.to_string())),
        thing.contains::<Blunted>().then_some(Part::Blunted),
        thing.get().map(|HoldsKey(lock)| Part::Key(lock.index())),
        thing.get().map(|&Button { lock, emblem, turn, is_pressed }| Part::Button {
            lock: lock.index(),
            emblem: emblem.word(),
            turn,
            is_pressed,
        }),
        thing.get().map(|&Lever { lock, emblem, setting, answer }| Part::Lever {
            lock: lock.index(),
            emblem: emblem.word(),
            setting: setting.word(),
            answer: answer.word(),
        }),
        thing.get().cloned().map(|Writing { text, fills_room, lock, is_read }| Part::Writing {
            text,
            fills_room,
            lock: lock.map(LockId::index),
            is_read,
        }),
        thing.contains::<WayDown>().then_some(Part::WayDown),
        thing.contains::<Obstacle>().then_some(Part::Obstacle),
    ];
    parts.into_iter().flatten().collect()
}
