//! What Dot can do to the circuit, as the proof sees it: each puzzle is one task, done or not.

use std::collections::BTreeSet;

use super::areas::{Access, Areas, Barriers, Way};
use super::fault::{Fault, Flaw};
use crate::dungeon::{Footing, Thing};
use crate::mechanism::{DeviceGroup, DeviceId, Facts, Hint, Reading};
use crate::source::Mistake;

/// A key to take, a button to press, or a whole sequence to enter. Once done, it stays done.
pub(super) struct Task<'a> {
    /// Its first piece, by which messages name it.
    pub thing: &'a Thing,
    /// It can be done from any one of these.
    pub accesses: Vec<Access>,
    pub outcome: Vec<Reading>,
    pub devices: Vec<DeviceId>,
    /// Why Dot could not be sure to finish it.
    hitch: Option<&'static str>,
}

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
            wiring.pieces.iter().filter(|wired| wired.piece.footing() == Footing::Avoided).map(|wired| wired.device),
        );
        let devices: Vec<DeviceId> = wiring.pieces.iter().map(|wired| wired.device).collect();
        let groups = circuit.groups(&devices, |device| needed.contains(&device));
        Self { areas, list: groups.into_iter().filter_map(|group| Task::of(group, areas)).collect() }
    }

    /// Refuses a puzzle that could jam, or that can't be thought out.
    pub fn check(&self) -> Result<(), Fault> {
        let (dungeon, wiring) = (self.areas.dungeon, &self.areas.rulebook.wiring);
        for task in &self.list {
            if let Some(hitch) = task.hitch {
                let name = task.thing.opens.map_or(task.thing.kind(), |lock| dungeon.lock_name(lock));
                let mistake = Mistake::new(task.thing.span, format!("the puzzle of `{name}` {hitch}"));
                let cells = task.devices.iter().filter_map(|&device| wiring.piece_of(device)).map(|wired| wired.at);
                return Err(Fault::new(Flaw::Trap, mistake, cells));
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
        if !group.takes_any_one || parts.len() > group.devices.len() {
            let common: Vec<Access> =
                accesses.iter().copied().filter(|access| of_each.iter().all(|own| own.contains(access))).collect();
            let mut devices = things.iter().zip(&of_each).take(group.devices.len());
            is_parted = common.is_empty() || devices.any(|(thing, own)| reaches_out(thing, own, &common, areas));
            if !is_parted {
                accesses = common;
            }
        }
        let hitch = if lacks_a_clue {
            Some("lacks a clue")
        } else if group.outcome.is_none() {
            Some("could jam: some order of using its parts can't be undone")
        } else if is_parted {
            Some("could jam: a lock or a one-way passage lies between its parts")
        } else {
            None
        };
        let outcome = group.outcome.unwrap_or_default();
        Some(Self { thing: things.first()?, accesses, outcome, devices: group.devices, hitch })
    }

    pub fn finish(&self, facts: &mut Facts) {
        for &reading in &self.outcome {
            facts.recall(reading);
        }
    }
}

/// Whether a thing can be used from, or crossed to, anywhere but the `home` areas and the pedestals' cells beside them.
fn reaches_out(thing: &Thing, accesses: &[Access], home: &[Access], areas: &Areas) -> bool {
    let leads_to = |from: &Access, to: &Access| {
        let is_plain = |way: &Way| way.area == to.area && way.barriers.door.is_none() && !way.is_drop;
        from.area == to.area || areas.ways_from(from.area).iter().any(is_plain)
    };
    let has_a_passage = thing.at.sides().iter().any(|&side| areas.dungeon.passages.between(thing.at, side).is_some());
    has_a_passage && thing.nature.footing() == Footing::Avoided
        || !home.iter().any(|from| accesses.iter().all(|to| leads_to(from, to)))
}
