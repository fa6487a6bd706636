//! Compiles a dungeon's doors and barriers to their part of the circuit.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::model::Dungeon;
use super::passage::{Door, Passage};
use super::piece::{Piece, PieceRole, WiredPiece};
use super::question::{HAMMER, Question};
use super::stage::LockId;
use crate::grid::Cell;
use crate::mechanism::{
    Barrier, BarrierId, Change, Circuit, Device, DeviceId, Fact, Facts, Hint, Reading, Rule, Test, Trigger,
};

/// The values of a door's fact.
const HIDDEN: u8 = 0;
const SHUT: u8 = 1;
const OPEN: u8 = 2;

/// A door with its place in the circuit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WiredDoor {
    pub passage: Passage,
    /// As it is met from the `from` side.
    pub barrier: BarrierId,
    /// The same one, unless it is bolted or asks something else of the way back.
    pub back: BarrierId,
    /// Fired by pushing at it. A barrier has none.
    pub opener: Option<DeviceId>,
    /// Fired by coming to a cell beside it. Only a hidden door has one.
    pub finder: Option<DeviceId>,
    /// Opening it counts for something, so the proof can't take it for open whenever it would yield.
    pub is_remembered: bool,
    /// Opening it may cost Dot something, so no route opens it for her.
    pub is_a_choice: bool,
    fact: Fact,
}

impl WiredDoor {
    pub fn barrier_from(&self, end: Cell) -> BarrierId {
        if end == self.passage.from { self.barrier } else { self.back }
    }

    pub fn opened(&self) -> Reading {
        self.fact.at(OPEN)
    }

    /// A hidden one, once it is found.
    pub fn found(&self) -> Reading {
        self.fact.at(SHUT)
    }

    /// As it is met from that end.
    pub fn state(&self, end: Cell, circuit: &Circuit, facts: &Facts) -> Door {
        match (self.passage.door.unwrap_or(Door::Open), facts[self.fact]) {
            (Door::Barrier { index, .. }, _) => {
                Door::Barrier { index, is_open: circuit.is_open(self.barrier_from(end), facts) }
            }
            (Door::Hidden, SHUT) => Door::Closed,
            (Door::Cracked, OPEN) => Door::Breached,
            (_, OPEN) => Door::Open,
            (built, _) => built,
        }
    }
}

/// The small keys of a dungeon, and the small locks that they are spent on.
#[derive(Clone, Debug, Default)]
pub(crate) struct SmallKeys {
    found: Arc<[Reading]>,
    spent: Arc<[Reading]>,
}

impl SmallKeys {
    pub fn in_hand(&self, facts: &Facts) -> usize {
        facts.count(&self.found).saturating_sub(facts.count(&self.spent))
    }
}

/// What the doors ask about: the pieces, and each other.
pub(super) struct DoorWiring<'a> {
    dungeon: &'a Dungeon,
    pieces: &'a [WiredPiece],
    /// By the index of the passage.
    facts: Vec<Option<Fact>>,
    /// By lock: what all its doors need.
    needs: Vec<(Arc<[DeviceId]>, Test)>,
    pub small_keys: SmallKeys,
}

impl<'a> DoorWiring<'a> {
    /// `needed` gives the pieces that a lock needs.
    pub fn new(
        dungeon: &'a Dungeon,
        pieces: &'a [WiredPiece],
        needed: impl Fn(LockId) -> Vec<WiredPiece>,
        circuit: &mut Circuit,
    ) -> Self {
        let of_lock = |lock| {
            let needed = needed(lock);
            (
                needed.iter().map(|wired| wired.device).collect(),
                Test::all(needed.iter().map(|wired| Test::Is(wired.solved()))),
            )
        };
        let needs: Vec<(Arc<[DeviceId]>, Test)> = dungeon.locks().map(of_lock).collect();
        let mut add_fact = |passage: &Passage| {
            Some(circuit.add_fact(match passage.door? {
                Door::Open | Door::Breached | Door::Window => return None,
                Door::Hidden => HIDDEN,
                Door::Locked(lock) if needs[lock.index()].0.is_empty() => OPEN,
                Door::Closed
                | Door::Locked(_)
                | Door::SmallLock
                | Door::Bolted
                | Door::Cracked
                | Door::Barrier { .. } => SHUT,
            }))
        };
        let facts = dungeon.passages.iter().map(&mut add_fact).collect();
        let mut wiring = Self { dungeon, pieces, facts, needs, small_keys: SmallKeys::default() };
        wiring.small_keys = SmallKeys {
            found: wiring.solved(|wired| wired.piece == Piece::SmallKey).collect(),
            spent: wiring.opened(Door::SmallLock).collect(),
        };
        wiring
    }

    fn solved(&self, is_meant: impl Fn(&WiredPiece) -> bool) -> impl Iterator<Item = Reading> {
        // Several switches may share one fact.
        let readings: BTreeSet<Reading> =
            self.pieces.iter().filter(|wired| is_meant(wired)).map(WiredPiece::solved).collect();
        readings.into_iter()
    }

    fn opened(&self, door: Door) -> impl Iterator<Item = Reading> {
        let alike =
            self.dungeon.passages.iter().zip(&self.facts).filter(move |(passage, _)| passage.door == Some(door));
        alike.filter_map(|(_, fact)| fact.map(|fact| fact.at(OPEN)))
    }

    /// None if the dungeon has no such relic.
    pub(super) fn has_found(&self, relic: &str) -> Option<Test> {
        let is_one = |wired: &WiredPiece| matches!(wired.piece, Piece::Relic(id) if self.dungeon.relic_kind(id).eq_ignore_ascii_case(relic));
        self.pieces.iter().any(is_one).then(|| Test::any(self.solved(is_one).map(Test::Is)))
    }

    pub(super) fn test(&self, question: &Question) -> Test {
        let layout = &self.dungeon.layout;
        let any_solved = |piece: Piece| Test::any(self.solved(|wired| wired.piece == piece).map(Test::Is));
        match question {
            Question::On(signal) => any_solved(Piece::Switch(*signal)),
            Question::Has(relic) => any_solved(Piece::Relic(*relic)),
            Question::Cleared(cell) => {
                let is_its_quarry =
                    |wired: &WiredPiece| wired.piece == Piece::Quarry && layout.owner(wired.at) == layout.owner(*cell);
                Test::all(self.solved(is_its_quarry).map(Test::Is))
            }
            Question::Opened(lock) => Test::any(self.opened(Door::Locked(*lock)).map(Test::Is)),
            Question::Not(part) => self.test(part).opposite(),
            Question::All(parts) => Test::all(parts.iter().map(|part| self.test(part))),
            Question::Any(parts) => Test::any(parts.iter().map(|part| self.test(part))),
        }
    }

    /// Gives the doors, by the index of their passages, and `held_against` with more facts: those whose rise may
    /// shut a door.
    pub fn wire(
        &self,
        circuit: &mut Circuit,
        mut held_against: BTreeSet<Fact>,
    ) -> (Vec<Option<WiredDoor>>, BTreeSet<Fact>) {
        let passages = self.dungeon.passages.iter().zip(&self.facts);
        let mut doors: Vec<_> =
            passages.map(|(passage, fact)| fact.map(|fact| self.door(*passage, fact, circuit))).collect();

        if self.dungeon.barriers.is_empty() {
            return (doors, held_against);
        }
        for barrier in doors.iter().flatten().flat_map(|door| [door.barrier, door.back]) {
            held_against.extend(circuit[barrier].is_open.facts_held_against());
        }
        let asked: Vec<&Question> = self.dungeon.questions().collect();
        for door in doors.iter_mut().flatten() {
            door.is_remembered |= door.passage.lock().is_some_and(|lock| asked.contains(&&Question::Opened(lock)));
            door.is_a_choice |= held_against.contains(&door.fact);
            // The last switch opens the door unasked, if the keys are found by then, so their order matters too.
            let has =
                |role| self.pieces.iter().any(|wired| wired.lock == door.passage.lock() && wired.piece.role() == role);
            if let Some(lock) = door.passage.lock()
                && door.is_remembered
                && has(PieceRole::Switch)
                && (door.is_a_choice || has(PieceRole::Key))
            {
                held_against.extend(self.needs[lock.index()].0.iter().map(|&device| circuit[device].solved.fact));
            }
        }
        (doors, held_against)
    }

    fn door(&self, passage: Passage, fact: Fact, circuit: &mut Circuit) -> WiredDoor {
        let door = passage.door.unwrap_or(Door::Open);
        let mut add = |trigger, when, solved| {
            let rules = vec![Rule::works(when, [Change::Set(solved)])];
            circuit.add_device(Device { trigger, rules, solved, hint: Hint::Needless, drives: Arc::default() })
        };
        let (needs, is_met) = match door {
            Door::Locked(lock) => self.needs[lock.index()].clone(),
            Door::SmallLock => {
                (Arc::default(), Test::Outnumber(self.small_keys.found.clone(), self.small_keys.spent.clone()))
            }
            Door::Cracked => (Arc::default(), self.has_found(HAMMER).unwrap_or(Test::any([]))),
            Door::Open
            | Door::Closed
            | Door::Hidden
            | Door::Bolted
            | Door::Breached
            | Door::Window
            | Door::Barrier { .. } => (Arc::default(), Test::always()),
        };
        let [forth, back] = [passage.from, passage.to].map(|end| self.dungeon.question_at(&passage, end));
        let opener = forth
            .is_none()
            .then(|| add(Trigger::Touch, Test::all([Test::IsNot(fact.at(OPEN)), is_met]), fact.at(OPEN)));
        let finder = (door == Door::Hidden).then(|| add(Trigger::Enter, Test::Is(fact.at(HIDDEN)), fact.at(SHUT)));

        let is_open =
            |question: Option<&Question>| question.map_or(Test::Is(fact.at(OPEN)), |question| self.test(question));
        let barrier = circuit.add_barrier(Barrier { is_open: is_open(forth), opener, needs });
        let back = if door == Door::Bolted || forth != back {
            circuit.add_barrier(Barrier { is_open: is_open(back), opener: None, needs: Arc::default() })
        } else {
            barrier
        };
        let is_a_choice = door == Door::SmallLock;
        WiredDoor {
            passage,
            barrier,
            back,
            opener,
            finder,
            is_remembered: is_a_choice || door == Door::Bolted,
            is_a_choice,
            fact,
        }
    }
}
