//! The whole of a dungeon, and what can be asked of it.

use std::collections::{BTreeMap, BTreeSet};

use super::laying::Laid;
use super::layout::{Layout, Room, RoomId, TileFinder, TileKind};
use super::lock_puzzle::LockPuzzle;
use super::passage::{Door, Passage, Passages};
use super::question::{Question, Questions, RelicId, Signal};
use super::stage::{Gate, KindName, LockId, Neighborhood, NeighborhoodId};
use super::thing::{Nature, Thing};
use crate::grid::{Cell, Direction, Region};

/// What one seed builds from a level. Play never changes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub(crate) name: String,
    pub(crate) seed: u64,
    pub(crate) depth: u32,
    pub(crate) theme: KindName,
    /// How far Dot sees, in cells.
    pub(crate) light: u32,
    pub(crate) layout: Layout,
    pub(crate) passages: Passages,
    pub(crate) things: Vec<Thing>,
    pub(crate) start: Option<Cell>,
    pub(crate) neighborhoods: Vec<Neighborhood>,
    pub(crate) gates: Vec<Gate>,
    /// Indexed by [`LockId`].
    pub(crate) lock_names: Vec<String>,
    pub(crate) signals: BTreeMap<Signal, String>,
    /// Indexed by [`RelicId`].
    pub(crate) relics: Vec<KindName>,
    pub(crate) barriers: Vec<Questions>,
    pub(crate) terrain: BTreeMap<Cell, Laid>,
    /// The slick terrain that the level has fixed. It makes a puzzle room of its room.
    pub(crate) ice: BTreeSet<Cell>,
    pub(crate) puzzles: Vec<LockPuzzle>,
}

impl Dungeon {
    /// Solid rock.
    pub(crate) fn new(name: &str, map: Region, theme: KindName, light: u32) -> Self {
        Self {
            name: name.to_owned(),
            seed: 0,
            depth: 1,
            theme,
            light,
            layout: Layout::new(map),
            passages: Passages::default(),
            things: Vec::new(),
            start: None,
            neighborhoods: Vec::new(),
            gates: Vec::new(),
            lock_names: Vec::new(),
            signals: BTreeMap::new(),
            relics: Vec::new(),
            barriers: Vec::new(),
            terrain: BTreeMap::new(),
            ice: BTreeSet::new(),
            puzzles: Vec::new(),
        }
    }

    /// The whole map.
    pub fn map(&self) -> Region {
        self.layout.map()
    }

    /// The rooms and hallways, in the order of building.
    pub fn rooms(&self) -> impl Iterator<Item = (RoomId, &Room)> {
        self.layout.rooms()
    }

    /// The room that owns a cell, found in constant time.
    pub fn room_at(&self, cell: Cell) -> Option<(RoomId, &Room)> {
        self.layout.owner(cell).map(|id| (id, &self.layout[id]))
    }

    /// Everything placed in the dungeon, in the order of building.
    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.things.iter()
    }

    /// Where Dot starts. A finished dungeon always has a start.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// Where the Way Down is. A finished dungeon always has one.
    pub fn way_down(&self) -> Option<Cell> {
        self.things.iter().find(|thing| thing.nature == Nature::WayDown).map(Thing::at)
    }

    /// The name of the lock on the door that a step from `from` meets, if it meets one.
    pub fn lock_on(&self, from: Cell, direction: Direction) -> Option<&str> {
        Some(self.lock_name(self.passages.between(from, from.step(direction))?.lock()?))
    }

    /// The key, or all the switches and clues, of the lock of that name. A key may be held by decor or a monster.
    pub fn openers_of(&self, lock: &str) -> impl Iterator<Item = &Thing> {
        self.things().filter(move |thing| thing.opens.is_some_and(|opened| self.lock_name(opened) == lock))
    }

    /// Whether no wall or window is in the way of a step, nor a one-way passage from its far end.
    #[inline]
    pub(crate) fn has_a_way(&self, from: Cell, direction: Direction) -> bool {
        let sides = self.layout.sides(from);
        sides.own_room.has(direction)
            || sides.other_room.has(direction)
                && self.passages.between(from, from.step(direction)).is_some_and(|passage| passage.leads_from(from))
    }

    /// What a note or a clue says.
    pub(crate) fn writing_on(&self, thing: &Thing) -> Option<String> {
        if let Nature::Note { text, .. } = &thing.nature {
            return Some(text.to_string());
        }
        thing.piece()?.writing(self.things().filter(|other| other.opens == thing.opens).filter_map(Thing::piece))
    }

    /// Whether Dot could be set down there.
    pub(crate) fn has_room_for_dot(&self, cell: Cell) -> bool {
        self.layout.owner(cell).is_some()
            && self.terrain.get(&cell).is_none_or(|laid| laid.hindrance().is_none())
            && self.puzzle_in(cell).is_none()
            && !self.things().any(|thing| thing.at == cell && thing.nature.ousts_dot())
    }

    pub(crate) fn neighborhood(&self, id: NeighborhoodId) -> &Neighborhood {
        &self.neighborhoods[id.0]
    }

    pub(crate) fn neighborhood_at(&self, cell: Cell) -> Option<NeighborhoodId> {
        self.layout.room_at(cell)?.neighborhood
    }

    pub(crate) fn lock_name(&self, lock: LockId) -> &str {
        &self.lock_names[lock.index()]
    }

    pub(crate) fn signal_name(&self, signal: Signal) -> &str {
        self.signals.get(&signal).map_or("", String::as_str)
    }

    pub(crate) fn relic_kind(&self, relic: RelicId) -> KindName {
        self.relics.get(usize::from(relic.0)).cloned().unwrap_or_default()
    }

    /// The puzzle that has the room of that cell to itself.
    pub(crate) fn puzzle_in(&self, cell: Cell) -> Option<&LockPuzzle> {
        let room = self.layout.owner(cell)?;
        self.puzzles.iter().find(|puzzle| puzzle.room == Some(room))
    }

    /// What the barrier of a passage asks of one who stands at that end.
    pub(crate) fn question_at(&self, passage: &Passage, end: Cell) -> Option<&Question> {
        let Some(Door::Barrier { index, .. }) = passage.door else { return None };
        self.barriers.get(index).map(|asked| if end == passage.from { &asked.forth } else { &asked.back })
    }

    /// Those of the barriers and of the terrain that are still there.
    pub(crate) fn questions(&self) -> impl Iterator<Item = &Question> {
        let asked = |passage: &Passage| {
            if let Some(Door::Barrier { index, .. }) = passage.door { self.barriers.get(index) } else { None }
        };
        let of_terrain = self.terrain_tests().into_iter().filter_map(|test| self.barriers.get(test));
        self.passages.iter().filter_map(asked).chain(of_terrain).flat_map(Questions::parts)
    }

    /// The room that a step into `to` leads to, at the far end of a hallway that has no other way out.
    pub(crate) fn destination(&self, from: Cell, to: Cell) -> Option<&Room> {
        let (here, room) = (self.layout.owner(to)?, self.layout.room_at(to)?);
        let ends = self.passages.iter().flat_map(|passage| [[passage.from, passage.to], [passage.to, passage.from]]);
        let onward: Vec<Cell> = ends
            .filter(|&[near, far]| self.layout.owner(near) == Some(here) && far != from)
            .map(|[_, far]| far)
            .collect();
        match onward[..] {
            [far] if room.is_hall() && room.name.is_none() => self.layout.room_at(far),
            _ => Some(room),
        }
    }

    pub(crate) fn locks(&self) -> impl Iterator<Item = LockId> + use<> {
        (0..self.lock_names.len()).filter_map(LockId::new)
    }

    /// The cells from which Dot can use a thing without standing on it: never through a wall or a passage.
    pub(crate) fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let room = self.layout.owner(cell);
        cell.sides().into_iter().filter(move |&side| room.is_some() && self.layout.owner(side) == room)
    }
}

impl TileFinder for Dungeon {
    fn tile(&self, cell: Cell) -> TileKind {
        self.layout.tile(cell)
    }
}
