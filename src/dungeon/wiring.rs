//! Compiles a dungeon's pieces and doors to a circuit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::model::Dungeon;
use super::passage::{Door, Passage};
use super::piece::{Footing, Piece, PieceRole, WiredPiece};
use super::stage::LockId;
use crate::grid::Cell;
use crate::mechanism::{Barrier, BarrierId, Change, Circuit, Device, DeviceId, Fact, Facts, Hint, Rule, Test, Trigger};

/// The values of a door's fact.
const HIDDEN: u8 = 0;
const SHUT: u8 = 1;
const OPEN: u8 = 2;

/// A door with its place in the circuit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WiredDoor {
    pub passage: Passage,
    pub barrier: BarrierId,
    /// Fired by pushing at it.
    pub opener: DeviceId,
    /// Fired by coming to a cell beside it. Only a hidden door has one.
    pub finder: Option<DeviceId>,
    fact: Fact,
}

impl WiredDoor {
    pub fn state(&self, facts: &Facts) -> Door {
        match facts[self.fact] {
            HIDDEN => Door::Hidden,
            SHUT => self.passage.lock().map_or(Door::Closed, Door::Locked),
            _ => Door::Open,
        }
    }
}

/// A dungeon's circuit, and which thing or door each part of it stands for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wiring {
    pub circuit: Circuit,
    /// In the order of the things.
    pub pieces: Vec<WiredPiece>,
    /// By the index of the passage.
    doors: Vec<Option<WiredDoor>>,
    pub(super) crumbling: BTreeMap<Cell, BarrierId>,
}

/// Pieces that work together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fellowship {
    OfLock(Option<LockId>),
    OfChoice(usize),
}

impl Fellowship {
    fn of(wired: &WiredPiece) -> Self {
        if let Piece::Pedestal { choice } = wired.piece { Self::OfChoice(choice) } else { Self::OfLock(wired.lock) }
    }
}

/// What all the doors of a lock share.
#[derive(Clone)]
struct LockWiring {
    needs: Arc<[DeviceId]>,
    is_met: Test,
    openers: Vec<DeviceId>,
}

impl LockWiring {
    fn of(pieces: &[WiredPiece]) -> Self {
        let needed = || pieces.iter().filter(|wired| wired.piece.role() != PieceRole::Clue);
        Self {
            needs: needed().map(|wired| wired.device).collect(),
            is_met: Test::all(needed().map(|wired| Test::Is(wired.solved()))),
            openers: Vec::new(),
        }
    }
}

impl Wiring {
    pub fn of(dungeon: &Dungeon) -> Self {
        let mut wiring = Self::default();
        let has_a_device = |passage: &&Passage| passage.door.is_some_and(|door| door != Door::Open);
        let is_hidden = |passage: &&Passage| passage.door == Some(Door::Hidden);
        let passages = || dungeon.passages.iter();
        let door_devices = passages().filter(has_a_device).count() + passages().filter(is_hidden).count();

        let mut fellowships: BTreeMap<Fellowship, Vec<WiredPiece>> = BTreeMap::new();
        for (index, thing) in dungeon.things().enumerate() {
            let Some(piece) = thing.piece() else { continue };
            let fact = wiring.circuit.add_fact(piece.values()[0]);
            let device = wiring.circuit.coming_device(door_devices + wiring.pieces.len());
            let wired = WiredPiece { piece, lock: thing.opens, at: thing.at, thing: index, fact, device };
            fellowships.entry(Fellowship::of(&wired)).or_default().push(wired);
            wiring.pieces.push(wired);
        }

        let pieces_of = |lock| fellowships.get(&Fellowship::OfLock(Some(lock))).map_or(&[][..], Vec::as_slice);
        let mut locks: Vec<LockWiring> = dungeon.locks().map(|lock| LockWiring::of(pieces_of(lock))).collect();
        let mut no_lock = LockWiring::of(&[]);
        for passage in passages() {
            let lock = passage.lock().map_or(&mut no_lock, |lock| &mut locks[lock.index()]);
            let door = has_a_device(&passage).then(|| wiring.add_door(*passage, lock));
            wiring.doors.push(door);
        }

        let openers: Vec<Arc<[DeviceId]>> = locks.into_iter().map(|lock| lock.openers.into()).collect();
        for wired in wiring.pieces.clone() {
            let fellows = &fellowships[&Fellowship::of(&wired)];
            let drives = match wired.lock {
                Some(lock) if wired.piece.role() == PieceRole::Switch => openers[lock.index()].clone(),
                Some(_) | None => Arc::default(),
            };
            let trigger = if dungeon.things[wired.thing].blocks() { Trigger::Touch } else { Trigger::Enter };
            let (rules, hint) = (wired.rules(fellows), wired.hint(fellows));
            wiring.circuit.add_device(Device { trigger, rules, solved: wired.solved(), hint, drives });
            if wired.piece.footing() == Footing::Crumbling {
                let barrier = Barrier { is_open: Test::Is(wired.solved()), opener: None, needs: [wired.device].into() };
                wiring.crumbling.insert(wired.at, wiring.circuit.add_barrier(barrier));
            }
        }
        wiring
    }

    fn add_door(&mut self, passage: Passage, lock: &mut LockWiring) -> WiredDoor {
        let is_hidden = passage.door == Some(Door::Hidden);
        let lacks_openers = passage.lock().is_some() && lock.needs.is_empty();
        let fact = self.circuit.add_fact(if is_hidden {
            HIDDEN
        } else if lacks_openers {
            OPEN
        } else {
            SHUT
        });
        let mut add = |trigger, when, solved| {
            let rules = vec![Rule::works(when, [Change::Set(solved)])];
            self.circuit.add_device(Device { trigger, rules, solved, hint: Hint::Needless, drives: Arc::default() })
        };
        let opener = add(Trigger::Touch, Test::all([Test::IsNot(fact.at(OPEN)), lock.is_met.clone()]), fact.at(OPEN));
        let finder = is_hidden.then(|| add(Trigger::Enter, Test::Is(fact.at(HIDDEN)), fact.at(SHUT)));
        lock.openers.push(opener);
        let barrier = Barrier { is_open: Test::Is(fact.at(OPEN)), opener: Some(opener), needs: lock.needs.clone() };
        WiredDoor { passage, barrier: self.circuit.add_barrier(barrier), opener, finder, fact }
    }

    /// None for a passage that is open from first to last.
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
}
