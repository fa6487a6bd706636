//! A dungeon under construction, with what the builder must remember about it.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::anchors::Anchor;
use super::failure::{Cause, Outcome};
use super::marks::Marks;
use super::room_names::RoomNames;
use crate::catalog::Catalog;
use crate::dungeon::{Door, Dungeon, Laying, LockId, NeighborhoodId, Passage, Room, RoomId, Signal};
use crate::grid::{Cell, Grid, Region};
use crate::level::drawing::Inset;
use crate::level::graphs::Role;
use crate::level::places::RoomRef;
use crate::level::{Plan, Territory, rules};
use crate::schema::Name;
use crate::source::{Mistake, Span, counted};

/// Space is made at the start for so many rooms and hallways.
const LIKELY_ROOMS: usize = 48;

/// Where a step may build. It belongs to the builder: the dungeon knows nothing of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scope {
    pub region: Region,
    pub neighborhood: Option<NeighborhoodId>,
    /// In an `EachRoom`, the only one that places offer.
    pub room: Option<RoomId>,
}

impl Scope {
    pub fn new(region: Region, neighborhood: Option<NeighborhoodId>) -> Self {
        Self { region, neighborhood, room: None }
    }
}

/// Two rooms, in either order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Pair(RoomId, RoomId);

impl Pair {
    fn of(a: RoomId, b: RoomId) -> Self {
        Self(a.min(b), a.max(b))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub span: Span,
    pub passage: Option<Passage>,
}

/// Two side-by-side cells in different rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Contact {
    pub from: Cell,
    pub to: Cell,
}

/// A way into a neighbouring room: a passage, or else a shared wall that will get one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Join {
    pub room: RoomId,
    pub passage: Option<Passage>,
    /// Whether this room is the passage's `from` end.
    pub is_forward: bool,
}

impl Join {
    /// False at the far end of a one-way passage.
    pub fn leads_out(&self) -> bool {
        self.is_forward || self.passage.is_none_or(|passage| !passage.one_way)
    }

    pub fn is_guarded(&self) -> bool {
        self.passage.is_some_and(|passage| passage.is_guarded())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct RoomNotes {
    pub touching: Vec<RoomId>,
    pub reserved: Vec<Cell>,
    pub has_loose_things: bool,
    /// It has impassable terrain that may have to give way.
    pub has_loose_terrain: bool,
    pub is_furnished: bool,
    /// It has blocks, plates or ice, so nothing goes there by chance.
    pub has_a_puzzle: bool,
    /// It is an invented puzzle's, or the way to one, and no later step may use it.
    pub is_set_apart: bool,
    /// Only what names it goes there.
    pub is_private: bool,
    pub tags: Arc<[String]>,
    pub role: Option<Role>,
    /// Rock that is reserved until a gate ends in this room.
    pub lane: Vec<Cell>,
    /// The first room of its graph, or of the drawing that shuts it in. Only what is asked for joins two of one kin.
    pub kin: Option<RoomId>,
    /// A `Connect` has joined it to the others.
    pub is_connected: bool,
}

/// The hallway of a `Path` that others may run into.
#[derive(Clone, Debug)]
pub(super) struct DugPath {
    pub span: Span,
    pub ends: [RoomId; 2],
    pub stretches: Vec<RoomId>,
}

#[derive(Clone, Debug)]
pub(super) struct Site {
    pub dungeon: Dungeon,
    pub catalog: Arc<Catalog>,
    pub marks: Grid<Marks>,
    /// By room.
    pub notes: Vec<RoomNotes>,
    /// The rooms of `Room` steps, in order, removed ones too.
    pub numbered: Vec<RoomId>,
    /// One for each of the dungeon's things.
    pub anchors: Vec<Anchor>,
    pub start: Option<(Span, Anchor)>,
    /// Reserved for the rooms of gates' puzzles.
    pub plots: Vec<(NeighborhoodId, Region)>,
    /// The cells that patches have given up.
    pub given_up: Vec<(Cell, Laying)>,
    /// Whether any anchor is `Gone`.
    pub has_litter: bool,
    /// Where each neighborhood may come to be. Empty until the first is begun.
    pub territories: Arc<[Territory]>,
    /// Where rooms get only the passages that are asked for.
    pub declared: Vec<Scope>,
    pub paths: Vec<DugPath>,
    /// The lists of a `Choose` that is taken `once`, by their first steps; and the patterns that are built.
    pub taken: BTreeSet<Span>,
    pub patterns_built: BTreeSet<String>,
    /// The blocks of a drawing whose templates are yet to run.
    pub insets: Vec<Inset>,
    /// Around every sealed hallway that has been dug.
    sealed_bounds: Option<Region>,
    pending_signals: Arc<[String]>,
    asked_for: BTreeSet<Pair>,
    decisions: FxHashMap<Pair, Decision>,
    names: RoomNames,
}

impl Site {
    pub fn new(dungeon: Dungeon, plan: &Plan) -> Self {
        Self {
            catalog: plan.catalog.clone(),
            territories: Arc::default(),
            declared: Vec::new(),
            paths: Vec::new(),
            taken: BTreeSet::new(),
            patterns_built: BTreeSet::new(),
            insets: Vec::new(),
            pending_signals: plan.pending_signals.as_slice().into(),
            sealed_bounds: None,
            asked_for: BTreeSet::new(),
            marks: Grid::new(dungeon.map(), Marks::default()),
            dungeon,
            notes: Vec::with_capacity(LIKELY_ROOMS),
            numbered: Vec::new(),
            anchors: Vec::new(),
            start: None,
            plots: Vec::new(),
            given_up: Vec::new(),
            has_litter: false,
            decisions: FxHashMap::with_capacity_and_hasher(LIKELY_ROOMS, FxBuildHasher),
            names: RoomNames::default(),
        }
    }

    #[inline]
    pub fn room(&self, id: RoomId) -> &Room {
        &self.dungeon.layout[id]
    }

    #[inline]
    pub fn owner(&self, cell: Cell) -> Option<RoomId> {
        self.dungeon.layout.owner(cell)
    }

    /// Whether a room or a path may dig here.
    #[inline]
    pub fn is_free(&self, cell: Cell, region: Region) -> bool {
        region.contains(cell) && self.is_open_rock(cell)
    }

    /// Of a cell on the map.
    #[inline]
    pub fn is_open_rock(&self, cell: Cell) -> bool {
        self.owner(cell).is_none() && !self.marks[cell].reserved()
    }

    /// Whether a sealed hallway has a cell in that part, which must lie wholly on the map.
    #[inline]
    pub fn has_a_sealed_hall_in(&self, part: Region) -> bool {
        self.sealed_bounds.is_some_and(|bounds| bounds.meets(part)) && self.dungeon.layout.has_a_sealed_hall_in(part)
    }

    pub fn add_room(&mut self, room: Room) -> RoomId {
        let id = self.dungeon.layout.add(room);
        if self.room(id).is_sealed() {
            let own = self.room(id).bounds();
            self.sealed_bounds = Some(self.sealed_bounds.map_or(own, |others| others.union(own)));
        }
        let mut touching = Vec::new();
        for &cell in self.room(id).cells() {
            for side in self.dungeon.layout.sides(cell).other_room.iter() {
                touching.extend(self.owner(cell.step(side)));
            }
        }
        touching.sort_unstable();
        touching.dedup();
        for other in &touching {
            self.notes[other.index()].touching.push(id);
        }
        self.notes.push(RoomNotes { touching, ..RoomNotes::default() });
        id
    }

    /// Frees a room's cells, with its passages and contents.
    pub fn remove_room(&mut self, id: RoomId) {
        let notes = std::mem::take(&mut self.notes[id.index()]);
        let layout = &self.dungeon.layout;
        let is_inside = |cell| layout.owner(cell) == Some(id);
        for &cell in layout[id].cells().iter().chain(&notes.reserved).chain(&notes.lane) {
            self.marks[cell] = Marks::default();
        }
        self.dungeon.ice.retain(|&cell| !is_inside(cell));
        self.dungeon.terrain.retain(|&cell, _| !is_inside(cell));
        self.given_up.retain(|&(cell, _)| !is_inside(cell));
        let mut things = self.dungeon.things.iter();
        self.anchors.retain(|_| things.next().is_some_and(|thing| !is_inside(thing.at)));
        self.dungeon.things.retain(|thing| !is_inside(thing.at));
        if self.dungeon.start.is_some_and(is_inside) {
            (self.dungeon.start, self.start) = (None, None);
        }
        self.dungeon.passages.retain(|passage| !is_inside(passage.from) && !is_inside(passage.to));
        for other in notes.touching {
            self.notes[other.index()].touching.retain(|&room| room != id);
            for cell in self
                .decisions
                .remove(&Pair::of(id, other))
                .and_then(|decision| decision.passage)
                .iter()
                .flat_map(|passage| [passage.from, passage.to])
            {
                self.marks[cell].set_has_passage(self.dungeon.passages.has_one_at(cell));
            }
        }
        self.names.forget(id);
        self.dungeon.layout.remove(id);
    }

    /// Takes away the props that had to go. It waits for the end of a step, which may hold indices of things.
    pub fn sweep(&mut self) {
        if std::mem::take(&mut self.has_litter) {
            let mut anchors = self.anchors.iter();
            self.dungeon.things.retain(|_| !matches!(anchors.next(), Some(Anchor::Gone)));
            self.anchors.retain(|anchor| !matches!(anchor, Anchor::Gone));
        }
    }

    pub fn name_rooms(&mut self, name: &Name, neighborhood: Option<NeighborhoodId>, rooms: Vec<RoomId>) -> Outcome {
        self.names.give(name, neighborhood, rooms)
    }

    /// A name from a legend, whose letter may stand at several cells of its room.
    pub fn label_room(&mut self, name: &Name, room: RoomId) -> Outcome {
        if self.names.stands_for(name, room) {
            Ok(())
        } else {
            self.name_rooms(name, self.room(room).neighborhood, vec![room])
        }
    }

    /// As `name_rooms`, unless the name is taken.
    pub fn alias_rooms(&mut self, name: &Name, neighborhood: Option<NeighborhoodId>, rooms: Vec<RoomId>) {
        _ = self.name_rooms(name, neighborhood, rooms);
    }

    /// The room meant, or the stretches of the path meant. Never empty.
    pub fn resolve(&self, room: &RoomRef, scope: Scope) -> Outcome<&[RoomId]> {
        let name = match *room {
            RoomRef::Named(ref name) => name,
            RoomRef::Numbered(number, span) => {
                let title = match self.numbered.get(number as usize - 1) {
                    Some(id) if self.dungeon.layout.get(*id).is_some() => return Ok(std::slice::from_ref(id)),
                    Some(_) => format!("room {number} has been removed"),
                    None => format!(
                        "there is no room {number}: so far the level has {}",
                        counted(self.numbered.len(), "room")
                    ),
                };
                return Err(Mistake::new(span, title)
                    .help("rooms are numbered from 1, in the order of their `Room` steps")
                    .into());
            }
        };
        self.names.find(name, scope.neighborhood, &self.dungeon)
    }

    pub fn lock(&mut self, name: &str, span: Span) -> Outcome<LockId> {
        let names = &mut self.dungeon.lock_names;
        let index = names.iter().position(|known| known == name).unwrap_or(names.len());
        let lock = LockId::new(index).ok_or_else(|| Cause::Limit.at(rules::too_many_locks(span)))?;
        if index == names.len() {
            names.push(name.to_owned());
        }
        Ok(lock)
    }

    /// Gives a template's own signal its number in this dungeon.
    pub fn number_signal(&mut self, signal: &mut Signal, span: Span) -> Outcome {
        if let Some(index) = signal.pending_index() {
            let numbered = Signal::named(&self.pending_signals[index], &mut self.dungeon.signals);
            *signal = numbered.ok_or_else(|| Cause::Limit.at(rules::too_many_signals(span)))?;
        }
        Ok(())
    }

    pub fn note_as_asked_for(&mut self, a: RoomId, b: RoomId) {
        self.asked_for.insert(Pair::of(a, b));
    }

    pub fn was_asked_for(&self, a: RoomId, b: RoomId) -> bool {
        self.asked_for.contains(&Pair::of(a, b))
    }

    pub fn are_kin(&self, a: RoomId, b: RoomId) -> bool {
        self.notes[a.index()].kin.is_some() && self.notes[a.index()].kin == self.notes[b.index()].kin
    }

    /// The first entrance or the last goal that `Cycles` has made in that neighborhood.
    pub fn room_with(&self, role: Role, neighborhood: Option<NeighborhoodId>) -> Option<RoomId> {
        let rooms = self.numbered.iter().copied().filter(|room| self.notes[room.index()].role == Some(role));
        let mut rooms = rooms.filter(|&room| self.room(room).neighborhood == neighborhood);
        if role == Role::Entrance { rooms.next() } else { rooms.next_back() }
    }

    /// Undoes what a `Path` decided about the rooms at its ends, when that path is removed.
    pub fn forget_path(&mut self, step: Span) {
        self.decisions.retain(|_, decision| decision.span != step || decision.passage.is_some());
    }

    pub fn decision(&self, a: RoomId, b: RoomId) -> Option<&Decision> {
        self.decisions.get(&Pair::of(a, b))
    }

    /// Settles a pair of rooms for good.
    pub fn decide(&mut self, a: RoomId, b: RoomId, decision: Decision) {
        debug_assert!(self.decision(a, b).is_none(), "a pair of rooms is decided once");
        self.decisions.insert(Pair::of(a, b), decision);
        if let Some(passage) = decision.passage {
            self.dungeon.passages.add(passage);
            self.marks[passage.from].set_has_passage(true);
            self.marks[passage.to].set_has_passage(true);
        }
    }

    /// Whether `Passages` may still join two rooms, if they touch.
    pub fn is_undecided(&self, a: RoomId, b: RoomId) -> bool {
        let (first, second) = (self.room(a), self.room(b));
        self.decision(a, b).is_none()
            && first.neighborhood == second.neighborhood
            && !self.notes[a.index()].is_set_apart
            && !self.notes[b.index()].is_set_apart
            && !self.are_kin(a, b)
            && !self.declared.iter().any(|scope| {
                [first, second].iter().all(|room| scope.region.overlap(room.bounds()).is_some())
                    && scope.neighborhood.is_none_or(|own| Some(own) == first.neighborhood)
            })
            && !first.is_sealed()
            && !second.is_sealed()
    }

    /// The spots where a passage from one room to another could go.
    pub fn contacts(&self, from: RoomId, to: RoomId) -> impl Iterator<Item = Contact> {
        let pairs = self.room(from).cells_in(self.room(to).bounds().grown(1)).flat_map(|from| {
            self.dungeon.layout.sides(from).other_room.iter().map(move |side| Contact { from, to: from.step(side) })
        });
        pairs.filter(move |contact| {
            self.owner(contact.to) == Some(to) && !self.marks[contact.from].barred() && !self.marks[contact.to].barred()
        })
    }

    /// The rooms that count as joined to this one.
    pub fn joins(&self, id: RoomId) -> impl Iterator<Item = Join> {
        self.notes[id.index()].touching.iter().filter_map(move |&room| match self.decision(id, room) {
            Some(decision) => decision
                .passage
                .filter(|passage| passage.door != Some(Door::Window))
                .map(|passage| Join { room, passage: Some(passage), is_forward: self.owner(passage.from) == Some(id) }),
            None => (self.is_undecided(id, room) && self.contacts(id, room).next().is_some()).then_some(Join {
                room,
                passage: None,
                is_forward: true,
            }),
        })
    }

    /// The room where Dot starts, or would by default.
    pub fn first_room(&self) -> Option<RoomId> {
        let built = || self.numbered.iter().copied().filter(|&id| self.dungeon.layout.get(id).is_some());
        let first_built = || built().find(|id| !self.notes[id.index()].is_private).or_else(|| built().next());
        self.dungeon.start.and_then(|start| self.owner(start)).or_else(first_built)
    }
}
