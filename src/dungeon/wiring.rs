//! Compiles a dungeon's pieces and doors to a circuit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::doors::{DoorWiring, SmallKeys, WiredDoor};
use super::ground_wiring::GroundWiring;
use super::layout::RoomId;
use super::model::Dungeon;
use super::piece::{Footing, Piece, PieceRole, WiredPiece};
use super::puzzle_room::{MOST_PORTS, PuzzleRoom};
use super::question::Question;
use super::stage::LockId;
use super::thing::Nature;
use crate::grid::Cell;
use crate::mechanism::{Barrier, BarrierId, Circuit, Device, DeviceId, Fact, Test, Trigger};

/// A dungeon's circuit, and which thing or door each part of it stands for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wiring {
    pub circuit: Circuit,
    /// In the order of the things.
    pub pieces: Vec<WiredPiece>,
    /// By the index of the passage.
    doors: Vec<Option<WiredDoor>>,
    crumbling: BTreeMap<Cell, BarrierId>,
    /// In the order of their ids.
    pub puzzle_rooms: Vec<PuzzleRoom>,
    /// Which port of her puzzle room Dot came in by, from 1; 0 while she is in none.
    pub(super) entry: Option<Fact>,
    /// From each portal that leads somewhere, to there.
    pub portals: BTreeMap<Cell, Cell>,
    pub small_keys: SmallKeys,
    pub ground: GroundWiring,
    /// The facts of which a rise may shut a barrier.
    pub held_against: BTreeSet<Fact>,
    /// The pieces with such a fact that are fired by coming to their cells. Until one is fired, only a step of Dot's
    /// own enters its cell: no route or creature does.
    pub pivots: Vec<WiredPiece>,
}

/// Pieces that work together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fellowship {
    OfLock(Option<LockId>),
    OfChoice(usize),
    /// All that a sealed room holds but the seal.
    UnderSeal(DeviceId),
}

impl Wiring {
    pub fn of(dungeon: &Dungeon) -> Self {
        let mut wiring = Self::default();
        wiring.add_pieces(dungeon);
        wiring.puzzle_rooms = PuzzleRoom::all(dungeon, &wiring.pieces, &mut wiring.circuit);
        if !wiring.puzzle_rooms.is_empty() {
            let port = dungeon.start.map_or(0, |start| wiring.port_number(dungeon, start));
            wiring.entry = Some(wiring.circuit.add_fact(port));
        }
        let mut fellowships: BTreeMap<Fellowship, Vec<WiredPiece>> = BTreeMap::new();
        for wired in &wiring.pieces {
            fellowships.entry(wiring.fellowship_of(wired, dungeon)).or_default().push(*wired);
        }
        let members = |fellowship| fellowships.get(&fellowship).map_or(&[][..], Vec::as_slice);
        let needed = |lock| {
            let is_needed = |wired: &WiredPiece| matches!(wired.piece.role(), PieceRole::Key | PieceRole::Switch);
            members(Fellowship::OfLock(Some(lock))).iter().copied().filter(is_needed).collect()
        };
        let doors = DoorWiring::new(dungeon, &wiring.pieces, needed, &mut wiring.circuit);
        wiring.ground = GroundWiring::of(dungeon, &doors, &wiring.pieces, &wiring.puzzle_rooms, &mut wiring.circuit);
        (wiring.doors, wiring.held_against) =
            doors.wire(&mut wiring.circuit, std::mem::take(&mut wiring.ground.held_against));
        wiring.small_keys = doors.small_keys;

        let mut openers = vec![Vec::new(); dungeon.lock_names.len()];
        for door in wiring.doors() {
            if let Some(lock) = door.passage.lock() {
                openers[lock.index()].extend(door.opener);
            }
        }
        let openers: Vec<Arc<[DeviceId]>> = openers.into_iter().map(Arc::from).collect();
        for wired in wiring.pieces.clone() {
            let fellowship = wiring.fellowship_of(&wired, dungeon);
            let drives = match fellowship {
                Fellowship::UnderSeal(seal) => [seal].into(),
                Fellowship::OfLock(Some(lock)) if wired.piece.role() == PieceRole::Switch => {
                    openers[lock.index()].clone()
                }
                Fellowship::OfLock(_) | Fellowship::OfChoice(_) => Arc::default(),
            };
            let fellows =
                members(if wired.piece.is_a_seal() { Fellowship::UnderSeal(wired.device) } else { fellowship });
            wiring.wire_piece(wired, fellows, drives, dungeon);
        }
        for plate in wiring.pieces.iter().filter(|wired| wired.piece == Piece::Plate) {
            wiring.circuit.fire_at_the_start(plate.device);
        }
        wiring
    }

    /// Gives each piece its fact, and a device that has no rules yet.
    fn add_pieces(&mut self, dungeon: &Dungeon) {
        let watched = watched_rooms(dungeon);
        let (mut signals, mut portals) = (BTreeMap::new(), BTreeMap::new());
        for (index, thing) in dungeon.things().enumerate() {
            let is_a_monster = matches!(thing.nature, Nature::Monster(_));
            let watch = dungeon.layout.owner(thing.at).filter(|_| is_a_monster).and_then(|room| watched.get(&room));
            let own = thing.piece().map(|piece| (piece, thing.opens));
            for (piece, lock) in own.into_iter().chain(watch.map(|&lock| (Piece::Quarry, lock))) {
                let mut new_fact = || self.circuit.add_fact(piece.values()[0]);
                let fact = if let Piece::Switch(signal) = piece {
                    *signals.entry(signal).or_insert_with(new_fact)
                } else {
                    new_fact()
                };
                let device = self.circuit.add_blank_device(fact.at(piece.values()[1]));
                self.pieces.push(WiredPiece { piece, lock, at: thing.at, thing: index, fact, device });
                if let Piece::Portal { pair, leads } = piece
                    && let Some((other, other_leads)) = portals.insert(pair, (thing.at, leads))
                {
                    self.portals.extend(leads.then_some((thing.at, other)));
                    self.portals.extend(other_leads.then_some((other, thing.at)));
                }
            }
        }
    }

    fn fellowship_of(&self, wired: &WiredPiece, dungeon: &Dungeon) -> Fellowship {
        if let Piece::Pedestal { choice } = wired.piece {
            return Fellowship::OfChoice(choice);
        }
        match self.puzzle_room_at(dungeon, wired.at).and_then(|room| room.seal) {
            Some(seal) if !wired.piece.is_a_seal() => Fellowship::UnderSeal(seal.device),
            Some(_) | None => Fellowship::OfLock(wired.lock),
        }
    }

    fn wire_piece(&mut self, wired: WiredPiece, fellows: &[WiredPiece], drives: Arc<[DeviceId]>, dungeon: &Dungeon) {
        let Some(room) = dungeon.layout.room_at(wired.at) else { return };
        let trigger = if wired.piece.is_driven() {
            Trigger::Driven
        } else if dungeon.things[wired.thing].blocks() {
            Trigger::Touch
        } else {
            Trigger::Enter
        };
        let rules = wired.rules(fellows, room, |cell| self.puzzle_room_at(dungeon, cell)?.covering(cell));
        self.circuit
            .rewire(wired.device, Device { trigger, rules, solved: wired.solved(), hint: wired.hint(fellows), drives });
        if wired.piece.footing() == Footing::Crumbling {
            let barrier = Barrier { is_open: Test::Is(wired.solved()), opener: None, needs: [wired.device].into() };
            self.crumbling.insert(wired.at, self.circuit.add_barrier(barrier));
        }
        let stays_put = !matches!(dungeon.things[wired.thing].nature, Nature::Monster(_));
        if trigger == Trigger::Enter
            && stays_put
            && wired.piece.footing() == Footing::Free
            && self.held_against.contains(&wired.fact)
        {
            self.pivots.push(wired);
        }
    }

    /// None for a passage that never changes: one with no door, an open door or a window.
    pub fn door_between(&self, dungeon: &Dungeon, a: Cell, b: Cell) -> Option<&WiredDoor> {
        self.door_of(dungeon.passages.index_between(a, b)?)
    }

    pub(super) fn door_of(&self, passage: usize) -> Option<&WiredDoor> {
        self.doors[passage].as_ref()
    }

    pub fn doors(&self) -> impl Iterator<Item = &WiredDoor> {
        self.doors.iter().flatten()
    }

    /// The barrier that fills a cell until its piece is solved.
    pub fn barrier_on(&self, cell: Cell) -> Option<BarrierId> {
        self.crumbling.get(&cell).copied()
    }

    pub fn piece_of(&self, device: DeviceId) -> Option<&WiredPiece> {
        self.pieces.binary_search_by_key(&device, |wired| wired.device).ok().map(|index| &self.pieces[index])
    }

    #[inline]
    pub fn puzzle_room_at(&self, dungeon: &Dungeon, cell: Cell) -> Option<&PuzzleRoom> {
        if self.puzzle_rooms.is_empty() {
            return None;
        }
        let index = self.puzzle_rooms.binary_search_by_key(&dungeon.layout.owner(cell)?, |room| room.room).ok()?;
        Some(&self.puzzle_rooms[index])
    }

    /// What the fact of Dot's entry becomes when she comes into another room at that cell.
    pub(super) fn port_number(&self, dungeon: &Dungeon, cell: Cell) -> u8 {
        let index = self.puzzle_room_at(dungeon, cell).and_then(|room| room.ports.binary_search(&cell).ok());
        index.map_or(0, |index| index.min(MOST_PORTS) as u8 + 1)
    }

    /// Whether the dungeon has more than keys, buttons, levers and pedestals for named locks.
    pub fn has_mechanisms(&self) -> bool {
        let needs_no_lock = |wired: &WiredPiece| matches!(wired.piece.role(), PieceRole::Carried | PieceRole::Fixture);
        !self.puzzle_rooms.is_empty()
            || self.ground.has_barriers()
            || self.pieces.iter().any(|wired| needs_no_lock(wired) || wired.piece.is_driven())
            || self.has_guards_besides_named_locks()
    }

    /// Whether some passage has a small lock, a bolt, a cracked wall or a barrier.
    pub fn has_guards_besides_named_locks(&self) -> bool {
        self.doors().any(|door| door.passage.is_guarded() && door.passage.lock().is_none())
    }
}

/// The rooms whose monsters something waits to see beaten, each with the lock of its ambush.
fn watched_rooms(dungeon: &Dungeon) -> BTreeMap<RoomId, Option<LockId>> {
    let mut rooms = BTreeMap::new();
    for question in dungeon.questions() {
        if let Question::Cleared(cell) = question {
            rooms.extend(
                dungeon.layout.owner(*cell).map(|room| (room, dungeon.puzzle_in(*cell).map(|puzzle| puzzle.lock))),
            );
        }
    }
    rooms
}
