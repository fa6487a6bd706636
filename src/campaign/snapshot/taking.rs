//! Takes a snapshot of a run.

use bevy::prelude::*;

use super::checks::xy;
use super::format::{SavedFloor, SavedGround, SavedItem, SavedPart, SavedRun, SavedThing, SavedVisit, Snapshot};
use crate::campaign::PastRun;
use crate::campaign::run::{Course, Run};
use crate::catalog::Status;
use crate::dungeon::WiredPiece;
use crate::grid::{Cell, Region};
use crate::random::Stream;
use crate::runtime::{
    Board, Boss, Clock, Creature, Decor, Floor, Friend, Haul, Hazard, Intent, Inventory, Item, Knowledge, Mind, Note,
    Quarry, Reward, Sheet, Sight, Spotted, Statuses, Stock, Story, Talents, Unnoticed, Vitals, WayDown, Wired,
};

impl Snapshot {
    pub fn of(world: &World) -> Self {
        let (run, sight) = (world.resource::<Run>(), world.resource::<Sight>());
        let (board, in_play) = (world.resource::<Board>(), world.resource::<Floor>());
        let Story { slain, found, harm_taken } = *world.resource();
        let Region { x, y, width, height } = sight.cells.region();
        let row = |y| {
            (x..x + width).map(|x| if sight.of(Cell::new(x, y)) == Knowledge::Unseen { '.' } else { '#' }).collect()
        };
        let thing = |&entity: &Entity| SavedThing {
            at: xy(board.cell_of(entity)),
            parts: parts(world.entity(entity), in_play),
        };
        Self {
            run: SavedRun {
                seed: run.seed,
                first_depth: run.first_depth,
                is_campaign: run.is_saved(),
                is_endless: run.course == Course::Endless,
                slain,
                found,
                harm_taken,
                is_forgiven: run.is_forgiven,
            },
            turn: world.resource::<Clock>().0,
            floor: SavedFloor::of(in_play),
            visit: SavedVisit::of(world.resource(), in_play, board.dot_cell()),
            seen: (y..y + height).map(row).collect(),
            ground: SavedGround::alterations(in_play),
            remembered: SavedGround::memories(in_play, sight),
            things: board.all().iter().map(thing).collect(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a snapshot is plain data")
    }

    pub fn is_of_the_floor_of(&self, other: &Self) -> bool {
        (self.run.seed, self.floor.seed, self.floor.depth) == (other.run.seed, other.floor.seed, other.floor.depth)
    }

    /// The run, if it ended here.
    pub fn as_past_run(&self, cause: Option<String>) -> PastRun {
        let mut parts = self.things.iter().flat_map(|thing| &thing.parts);
        let talents = parts.find_map(|part| {
            if let SavedPart::Talents { kit, gifts, .. } = part { Some((kit.clone(), gifts.clone())) } else { None }
        });
        let (kit, gifts) = talents.unzip();
        let SavedRun { seed, slain, is_endless, is_forgiven, .. } = self.run;
        PastRun {
            version: 1,
            seed,
            depth: self.floor.depth,
            turns: self.turn,
            slain,
            cause,
            is_endless,
            kit,
            gifts: gifts.unwrap_or_default(),
            is_forgiving: is_forgiven,
        }
    }

    /// None for an endless run.
    pub fn depth_in_the_campaign(&self) -> Option<u32> {
        (!self.run.is_endless).then_some(self.floor.depth)
    }

    /// "floor 2, turn 310".
    pub fn summary(&self) -> String {
        format!("{}floor {}, turn {}", if self.run.is_endless { "endless " } else { "" }, self.floor.depth, self.turn)
    }
}

pub(crate) fn checksum(json: &str) -> String {
    let words = json.as_bytes().chunks(8).map(|chunk| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    format!("{:016x}", words.fold(Stream::new(json.len() as u64), Stream::numbered).key())
}

fn item(item: &Item) -> SavedItem {
    SavedItem { kind: item.kind.name.to_string(), doses: item.doses.clone() }
}

fn parts(thing: EntityRef, floor: &Floor) -> Vec<SavedPart> {
    let index_of = |own: &WiredPiece| floor.wiring().pieces.partition_point(|other| other.device < own.device);
    let parts = [
        thing.get().map(|Inventory(slots)| SavedPart::Dot {
            items: slots.iter().flatten().map(item).collect(),
            gaps: (0..slots.len()).filter(|&slot| slots[slot].is_none()).collect(),
        }),
        thing.get().map(|&Talents { ref kit, ref gifts, cooldown, footwork, embers, stance }| {
            let gifts = gifts.iter().map(|gift| gift.name.to_string()).collect();
            SavedPart::Talents { kit: kit.name.to_string(), gifts, cooldown, footwork, embers, stance }
        }),
        thing.get().map(Vitals::sheet).map(|Sheet { health, full_health, strength, speed }| SavedPart::Sheet {
            health,
            full_health,
            strength,
            speed,
        }),
        thing.get().zip(thing.get()).map(
            |(Creature { kind, .. }, &Mind { mood, post, patience, cooldown, is_provoked, is_minion: _ })| {
                SavedPart::Creature {
                    kind: kind.name.to_string(),
                    mood,
                    post: xy(post),
                    patience,
                    cooldown,
                    is_provoked,
                }
            },
        ),
        thing.contains::<Friend>().then_some(SavedPart::Friend),
        thing.get::<Mind>().filter(|mind| mind.is_minion).map(|_| SavedPart::Minion),
        thing.get::<Boss>().map(|boss| SavedPart::Boss(boss.wise_to.clone())),
        thing
            .get()
            .map(|Stock(wares)| SavedPart::Stock(wares.iter().map(|ware| (item(&ware.item), ware.price)).collect())),
        thing.get().map(|Spotted(at)| SavedPart::Spotted(at.map(xy))),
        thing.get().map(|Intent { threat, cells }| SavedPart::Intent {
            threat: *threat,
            cells: cells.iter().copied().map(xy).collect(),
        }),
        thing.get().map(|Decor { kind, blocks, search, loot, pain }| SavedPart::Decor {
            kind: kind.name.to_string(),
            blocks: *blocks,
            search: *search,
            loot: loot.as_ref().map(item),
            pain: pain.as_ref().map(|pain| (pain.kind.name.to_string(), pain.points)),
        }),
        thing.get().or(thing.get().map(|Haul(haul)| haul)).map(item).map(SavedPart::Item),
        thing
            .get::<Reward>()
            .map(|reward| SavedPart::Reward { item: item(&reward.item), is_examined: reward.is_examined }),
        thing.get().map(|Hazard { kind }| SavedPart::Hazard(kind.name.to_string())),
        thing.get().map(|Wired(own)| SavedPart::Piece(index_of(own))),
        thing.get().map(|Quarry(own)| SavedPart::Quarry(index_of(own))),
        thing.get().cloned().map(|Note { text, fills_room, is_read }| SavedPart::Note { text, fills_room, is_read }),
        thing.contains::<WayDown>().then_some(SavedPart::WayDown),
        thing.contains::<Unnoticed>().then_some(SavedPart::Unnoticed),
    ];
    let statuses: Statuses = thing.get().copied().unwrap_or_default();
    let present = Status::ALL.into_iter().filter(|&status| statuses.has(status));
    parts
        .into_iter()
        .flatten()
        .chain(present.map(|status| SavedPart::Status { status, turns: statuses.turns(status) }))
        .collect()
}
