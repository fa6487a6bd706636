//! What Dot can do to the circuit, as the proof sees it: each puzzle is one task, done or not.

use std::collections::{BTreeMap, BTreeSet};

use super::areas::{Access, Areas, Barriers, Way};
use super::fault::{Fault, Flaw};
use super::rooms::Treatment;
use crate::dungeon::{Footing, LockId, Piece, PieceRole, Thing, WiredPiece};
use crate::grid::{Cell, Direction};
use crate::mechanism::{Circuit, DeviceGroup, DeviceId, Facts, Hint, Reading};
use crate::source::Mistake;

/// A key to take, a button to press, or a whole sequence to enter. Once done, it stays done.
pub(super) struct Task<'a> {
    /// Its first piece, by which messages name it.
    pub thing: &'a Thing,
    /// It can be done from any one of these.
    pub accesses: Vec<Access>,
    pub outcome: Vec<Reading>,
    pub devices: Vec<DeviceId>,
    /// Its last piece opens a door that is remembered.
    drives_a_door: bool,
    /// Why Dot could not be sure to finish it.
    hitch: Option<&'static str>,
}

const BLOCKS_HELP: &str =
    "give each plate a block in its room, with floor behind it to push from; or let `Blocks` invent one";

pub(super) struct Tasks<'a> {
    pub areas: &'a Areas<'a>,
    /// Those that matter, in the order of the things.
    pub list: Vec<Task<'a>>,
}

impl<'a> Tasks<'a> {
    pub fn of(areas: &'a Areas<'a>) -> Self {
        let (wiring, circuit) = (&areas.rulebook.wiring, areas.circuit());
        let doors = wiring.doors().map(|door| door.barrier);
        let barriers = doors.chain(areas.ways().filter_map(|way| way.barriers.cell));
        let mut needed: BTreeSet<DeviceId> =
            barriers.flat_map(|barrier| circuit.unmet(barrier, circuit.start())).collect();
        // One that Dot can tread on must be checked even if it opens nothing, since she might cross it.
        needed.extend(
            wiring
                .pieces
                .iter()
                .filter(|wired| matches!(wired.piece, Piece::SequenceButton { .. }))
                .map(|wired| wired.device),
        );
        let is_asked_about =
            |wired: &&WiredPiece| wired.piece.role() == PieceRole::Carried || wired.piece == Piece::Quarry;
        needed.extend(wiring.pieces.iter().filter(is_asked_about).map(|wired| wired.device));
        let is_sealed_in =
            |wired: &WiredPiece| wiring.puzzle_room_at(areas.dungeon, wired.at).is_some_and(|room| room.seal.is_some());
        let is_grouped = |wired: &&WiredPiece| {
            wired.piece.role() != PieceRole::Fixture && wired.piece != Piece::Plate && !is_sealed_in(wired)
        };
        let devices: Vec<DeviceId> = wiring.pieces.iter().filter(is_grouped).map(|wired| wired.device).collect();
        let groups = circuit.groups(&devices, |device| needed.contains(&device));
        let mut list: Vec<Task> = groups.into_iter().filter_map(|group| Task::of(group, areas)).collect();

        let mut plates: BTreeMap<Option<LockId>, Vec<&WiredPiece>> = BTreeMap::new();
        for plate in wiring.pieces.iter().filter(|wired| wired.piece == Piece::Plate && !is_sealed_in(wired)) {
            plates.entry(plate.lock).or_default().push(plate);
        }
        let seals = wiring.puzzle_rooms.iter().filter_map(|room| Some(vec![room.seal.as_ref()?]));
        list.extend(plates.into_values().chain(seals).map(|goals| Task::of_rooms(&goals, areas)));
        for task in &mut list {
            let Some(last) = task.devices.last().and_then(|&device| wiring.piece_of(device)) else { continue };
            task.drives_a_door = last.lock.is_some()
                && wiring.doors().any(|door| door.is_remembered && door.passage.lock() == last.lock);
        }
        Self { areas, list }
    }

    /// Refuses a puzzle that could jam, or that can't be thought out.
    pub fn check(&self) -> Result<(), Fault> {
        let (dungeon, wiring) = (self.areas.dungeon, &self.areas.rulebook.wiring);
        for task in &self.list {
            if let Some(hitch) = task.hitch {
                let name = task.thing.opens.map_or(task.thing.kind(), |lock| dungeon.lock_name(lock));
                let mistake = Mistake::new(task.thing.span, format!("the puzzle of `{name}` {hitch}"));
                let cells = task.devices.iter().filter_map(|&device| wiring.piece_of(device)).map(|wired| wired.at);
                let flaw = if task.thing.piece().is_some_and(Piece::is_driven) { Flaw::Unwinnable } else { Flaw::Trap };
                let help = if task.thing.piece() == Some(Piece::Plate) {
                    BLOCKS_HELP
                } else {
                    "keep a puzzle's parts together, in rooms that hold no other mechanism"
                };
                return Err(Fault::new(flaw, mistake.help(help), cells));
            }
        }
        Ok(())
    }

    /// The tasks that those barriers wait for.
    pub fn needed_by(&self, barriers: Barriers) -> impl Iterator<Item = &Task<'a>> {
        let circuit = self.areas.circuit();
        let is_needed = move |device: &DeviceId| barriers.each().any(|barrier| circuit[barrier].needs.contains(device));
        self.list.iter().filter(move |task| task.devices.iter().any(is_needed))
    }
}

impl<'a> Task<'a> {
    fn of(group: DeviceGroup, areas: &'a Areas<'a>) -> Option<Self> {
        let (wiring, circuit) = (&areas.rulebook.wiring, areas.circuit());
        let thing_of = |&device: &DeviceId| wiring.piece_of(device).map(|wired| &areas.dungeon.things[wired.thing]);
        let (mut parts, mut lacks_a_clue) = (group.devices.clone(), false);
        for &device in &group.devices {
            match circuit[device].hint {
                Hint::Needless => {}
                Hint::From(clue) => parts.push(clue),
                Hint::Missing => lacks_a_clue = true,
            }
        }
        let things: Vec<&Thing> = parts.iter().filter_map(thing_of).collect();
        let of_each: Vec<Vec<Access>> = things.iter().map(|thing| areas.accesses(thing)).collect();
        let anywhere: BTreeSet<Access> = of_each.iter().flatten().copied().collect();
        let mut accesses: Vec<Access> = anywhere.into_iter().collect();

        // Where a mistake can undo it, Dot must always be able to get back to all its parts. And she may guess, so none
        // of its devices may be at hand from anywhere else.
        let mut is_parted = false;
        let mut is_unsteady = false;
        if !group.takes_any_one || parts.len() > group.devices.len() {
            let common: Vec<Access> =
                accesses.iter().copied().filter(|access| of_each.iter().all(|own| own.contains(access))).collect();
            let mut devices = things.iter().zip(&of_each).take(group.devices.len());
            is_parted = common.is_empty() || devices.any(|(thing, own)| reaches_out(thing, own, &common, areas));
            if !is_parted {
                accesses = common;
            }
            let is_lone = |cell: Cell| areas.lone_cells.contains(&cell);
            is_unsteady = things.iter().take(group.devices.len()).any(|thing| {
                thing.at.sides().into_iter().any(|side| {
                    is_lone(side)
                        && areas.dungeon.has_a_way(side, side.direction_to(thing.at).unwrap_or(Direction::North))
                })
            });
        }
        let hitch = if lacks_a_clue {
            Some("lacks a clue")
        } else if group.outcome.is_none() {
            Some("could jam: some order of using its parts can't be undone")
        } else if is_unsteady {
            Some(
                "could jam: its buttons and levers can't be beside a portal or ground that gives way, or share a room with blocks or ice",
            )
        } else if is_parted {
            Some("could jam: a lock or a one-way passage lies between its parts")
        } else {
            None
        };
        let outcome = group.outcome.unwrap_or_default();
        Some(Self { thing: things.first()?, accesses, outcome, devices: group.devices, drives_a_door: false, hitch })
    }

    /// A seal, or all the plates of one lock. Where their rooms are searched, it is only a hope that it can be done.
    fn of_rooms(goals: &[&WiredPiece], areas: &'a Areas<'a>) -> Self {
        let (dungeon, wiring) = (areas.dungeon, &areas.rulebook.wiring);
        let lacks_blocks = |goal: &&WiredPiece| {
            let plates =
                goals.iter().filter(|other| dungeon.layout.owner(other.at) == dungeon.layout.owner(goal.at)).count();
            let blocks =
                wiring.puzzle_room_at(dungeon, goal.at).map_or(0, |room| room.blocks(wiring.circuit.start()).count());
            goal.piece == Piece::Plate && blocks < plates
        };
        let hitch = match (areas.treatment_at(goals[0].at), goals[0].piece.is_a_seal()) {
            _ if goals.iter().any(lacks_blocks) => {
                Some("can't be solved: a room has more of its plates than it has blocks")
            }
            (Some(Treatment::Alone { is_solvable: false }), false) => {
                Some("can't be solved: no order of pushes gets a block onto every plate")
            }
            (Some(Treatment::Alone { is_solvable: false }), true) => Some("can't be solved"),
            (Some(Treatment::Searched), true) => Some("needs its room to itself, with one way in"),
            (Some(Treatment::Alone { is_solvable: true } | Treatment::Searched) | None, _) => None,
        };
        let thing = &dungeon.things[goals[0].thing];
        let outcome = goals.iter().map(|goal| goal.solved()).collect();
        let devices = goals.iter().map(|goal| goal.device).collect();
        Self { thing, accesses: areas.accesses(thing), outcome, devices, drives_a_door: false, hitch }
    }

    pub fn is_done(&self, facts: &Facts) -> bool {
        self.outcome.iter().all(|&reading| facts.has(reading))
    }

    pub fn finish(&self, circuit: &Circuit, facts: &mut Facts) {
        for &reading in &self.outcome {
            facts.recall(reading);
        }
        if let Some(&last) = self.devices.last()
            && self.drives_a_door
        {
            circuit.concede(last, facts);
        }
    }
}

/// Whether a thing can be used from, or crossed to, anywhere but the `home` areas and the pedestals' cells beside them.
fn reaches_out(thing: &Thing, accesses: &[Access], home: &[Access], areas: &Areas) -> bool {
    let leads_to = |from: &Access, to: &Access| {
        let is_plain = |way: &Way| way.area == to.area && way.barriers.door.is_none() && !way.is_drop;
        from.area == to.area || areas.ways_from(from.area).iter().any(is_plain)
    };
    let has_a_passage = areas.dungeon.passages.has_one_at(thing.at);
    has_a_passage && thing.nature.footing() == Footing::Avoided
        || !home.iter().any(|from| accesses.iter().all(|to| leads_to(from, to)))
}
