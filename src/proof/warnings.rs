//! What is odd about a dungeon that can be won.

use std::collections::VecDeque;

use super::areas::Areas;
use super::bypasses;
use super::reach::{Reached, Supposing};
use super::tasks::Tasks;
use crate::dungeon::{
    Bypass, Door, Dungeon, Footing, LockId, LockSet, Passage, Piece, Question, RoomId, Thing, WiredDoor,
};
use crate::grid::Cell;
use crate::source::Mistake;

#[derive(Clone, Debug)]
pub(crate) struct Warning {
    pub oddity: Oddity,
    pub mistake: Mistake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Oddity {
    LockBypassed,
    HiddenDoorBypassed,
    LockWithoutOpener,
    OpenerWithoutDoor,
    PassageBlocked,
    DoorBypassed,
    HallwaysMerge,
    IdleValue,
    MissingSprite,
}

impl Oddity {
    pub fn name(self) -> &'static str {
        match self {
            Self::LockBypassed => "a lock can be walked around",
            Self::HiddenDoorBypassed => "a hidden door can be walked around",
            Self::LockWithoutOpener => "nothing opens a lock",
            Self::OpenerWithoutDoor => "a key or switch has no door",
            Self::PassageBlocked => "a passage is blocked for good",
            Self::HallwaysMerge => "hallways merge",
            Self::MissingSprite => "a sprite is missing",
            Self::IdleValue => "a value does nothing",
            Self::DoorBypassed => "a door or barrier can be walked around",
        }
    }

    pub fn at(self, mistake: Mistake) -> Warning {
        Warning { oddity: self, mistake }
    }
}

const IF_IT_IS_MEANT: &str = "if it is meant as one, add `shortcut: true`; otherwise close the other way, with `NoPassage`, a sealed path or one gate fewer";

pub(super) fn list(tasks: &Tasks) -> Vec<Warning> {
    let mut warnings: Vec<Warning> = tasks.areas.dungeon.locks().filter_map(|lock| about_lock(lock, tasks)).collect();
    warnings.extend(bypassed_hidden_doors(tasks.areas));
    warnings.extend(blocked_passages(tasks.areas));
    warnings.extend(bypassed_doors(tasks.areas));
    warnings.extend(idle_switches(tasks.areas.dungeon));
    warnings
}

fn about_lock(lock: LockId, tasks: &Tasks) -> Option<Warning> {
    let (dungeon, wiring) = (tasks.areas.dungeon, &tasks.areas.rulebook.wiring);
    let name = dungeon.lock_name(lock);
    let doors: Vec<&WiredDoor> = wiring.doors().filter(|door| door.passage.lock() == Some(lock)).collect();
    let Some(first) = doors.first() else {
        let opener = dungeon.openers_of(name).next()?;
        let mistake = Mistake::new(opener.span, format!("the {} for `{name}` opens no door", opener.noun()))
            .help("its door is in a branch that this seed doesn't take, or in a room that was removed");
        return Some(Oddity::OpenerWithoutDoor.at(mistake));
    };
    if wiring.circuit.is_open(first.barrier, wiring.circuit.start()) {
        let title = format!("nothing opens the lock `{name}`, so it stands open from the start");
        let mistake = Mistake::new(first.passage.span, title)
            .help("its key is in a branch that this seed doesn't take, or in a room that was removed");
        return Some(Oddity::LockWithoutOpener.at(mistake));
    }
    let unmarked = doors.iter().find(|door| door.passage.bypass == Bypass::Odd)?;
    let reached = Reached::spread(tasks, Supposing { open: LockSet::NONE, shut: LockSet::NONE.with(lock) });
    let is_bypassed = doors.iter().all(|door| reached.has_cell(door.passage.from) && reached.has_cell(door.passage.to));
    // That takes every other sort of door for open, though what it needs may lie behind this lock.
    let has_other_doors = || wiring.ground.has_barriers() || wiring.has_guards_besides_named_locks();
    let passages = || doors.iter().map(|door| door.passage).collect::<Vec<Passage>>();
    let is_bypassed =
        is_bypassed && (!has_other_doors() || bypasses::have_a_way_round(dungeon, &passages()).unwrap_or(true));
    is_bypassed.then(|| {
        let mistake = Mistake::new(unmarked.passage.span, format!("the lock `{name}` can be walked around"));
        Oddity::LockBypassed.at(mistake.help(IF_IT_IS_MEANT))
    })
}

/// A hidden door hides nothing if both its sides lie behind equally few hidden and locked doors.
fn bypassed_hidden_doors(areas: &Areas) -> Vec<Warning> {
    let (dungeon, layout) = (areas.dungeon, &areas.dungeon.layout);
    let is_secret = |passage: &&Passage| passage.door == Some(Door::Hidden) && passage.bypass == Bypass::Odd;
    if !dungeon.passages.iter().any(|passage| is_secret(&passage)) {
        return Vec::new();
    }
    let mut ways_out = vec![Vec::new(); layout.id_count()];
    for passage in dungeon.passages.iter().filter(|passage| blocked_end(areas, passage).is_none()) {
        let Some((from, to)) = layout.owner(passage.from).zip(layout.owner(passage.to)) else { continue };
        let is_guarded = passage.is_guarded() || passage.door == Some(Door::Hidden);
        if passage.leads_from(passage.from) {
            ways_out[from.index()].push((to, is_guarded));
        }
        if passage.leads_from(passage.to) {
            ways_out[to.index()].push((from, is_guarded));
        }
    }
    for (&from, &to) in &areas.rulebook.wiring.portals {
        if let Some((from, to)) = layout.owner(from).zip(layout.owner(to)) {
            ways_out[from.index()].push((to, false));
        }
    }
    let mut doors_before: Vec<Option<u32>> = vec![None; layout.id_count()];
    let mut waiting: VecDeque<(RoomId, u32)> =
        dungeon.start.and_then(|start| layout.owner(start)).map(|room| (room, 0)).into_iter().collect();
    while let Some((room, doors)) = waiting.pop_front() {
        if doors_before[room.index()].is_some() {
            continue;
        }
        doors_before[room.index()] = Some(doors);
        for &(next, is_guarded) in &ways_out[room.index()] {
            if is_guarded {
                waiting.push_back((next, doors + 1));
            } else {
                waiting.push_front((next, doors));
            }
        }
    }
    let before = |cell| doors_before[layout.owner(cell)?.index()];
    let bypassed = dungeon.passages.iter().filter(is_secret).filter(|door| before(door.from) == before(door.to));
    let warning = |door: &Passage| {
        let mistake = Mistake::new(door.span, format!("the hidden door at {} can be walked around", door.from));
        Oddity::HiddenDoorBypassed.at(mistake.help(IF_IT_IS_MEANT))
    };
    bypassed.map(warning).collect()
}

/// A small lock, a bolt, a cracked wall or a barrier guards nothing if open ways lead round it in both directions.
fn bypassed_doors(areas: &Areas) -> Vec<Warning> {
    let warning = |door: &WiredDoor| {
        let Passage { from, to, span, bypass, .. } = door.passage;
        let what = door.passage.door.filter(|built| built.is_guarded() && door.passage.lock().is_none())?.noun();
        (bypass == Bypass::Odd && areas.at(from)? == areas.at(to)?).then(|| {
            Oddity::DoorBypassed
                .at(Mistake::new(span, format!("the {what} at {from} can be walked around")).help(IF_IT_IS_MEANT))
        })
    };
    areas.rulebook.wiring.doors().filter_map(warning).collect()
}

fn idle_switches(dungeon: &Dungeon) -> Vec<Warning> {
    let warning = |thing: &Thing| {
        let Piece::Switch(signal) = thing.piece()? else { return None };
        dungeon.questions().all(|question| *question != Question::On(signal)).then(|| {
            let name = dungeon.signal_name(signal);
            let mistake = Mistake::new(thing.span, format!("the switch for `{name}` moves no barrier and no terrain"));
            Oddity::OpenerWithoutDoor.at(mistake.help(format!(
                "give a `Passage` or a `Path` the field `open_when: On(\"{name}\")`, or a `Terrain` its `when`"
            )))
        })
    };
    dungeon.things().filter_map(warning).collect()
}

fn blocked_end(areas: &Areas, passage: &Passage) -> Option<Cell> {
    [passage.from, passage.to].into_iter().find(|&end| areas.rulebook.footing(end) == Footing::Solid)
}

fn blocked_passages(areas: &Areas) -> Vec<Warning> {
    let warning = |passage: &Passage| {
        let end = blocked_end(areas, passage).filter(|_| passage.door != Some(Door::Window))?;
        let thing = areas.dungeon.things().find(|thing| thing.at == end && thing.blocks())?;
        let what = if passage.door.is_some() { "door" } else { "passage" };
        let mistake = Mistake::new(thing.span, format!("the {} at {end} shuts a {what} for good", thing.kind()))
            .related(passage.span, format!("this {what}"))
            .help("move it aside, or place it before the passage is made");
        Some(Oddity::PassageBlocked.at(mistake))
    };
    areas.dungeon.passages.iter().filter_map(warning).collect()
}
