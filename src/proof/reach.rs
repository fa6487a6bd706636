//! What Dot can reach if every step can be taken back, and why she can't reach the rest.
//!
//! Keys are never spent, so without one-way passages this is the whole proof. With them it is
//! hopeful: what it refuses is wrong for sure, and `drops` judges what it passes.

use super::areas::{AreaId, Areas, Piece};
use super::{Fault, Flaw, describe};
use crate::dungeon::{LockId, LockSet, Nature, Thing};
use crate::grid::{Cell, Direction, distances};
use crate::source::{Mistake, Source, Span, counted};

pub(super) struct Reach {
    areas: Vec<bool>,
    open: LockSet,
}

impl Reach {
    /// Spreads from the start, opening each lock of `possible` whose pieces come within reach. Locks in `given` need none.
    pub fn spread(areas: &Areas, given: LockSet, possible: LockSet) -> Self {
        let mut reach = Self { areas: vec![false; areas.count()], open: given };
        reach.areas[areas.start.index()] = true;
        let mut waiting: Vec<_> = areas.ways_from(areas.start).iter().collect();
        loop {
            let mut locked = Vec::new();
            while let Some(way) = waiting.pop() {
                if way.lock.is_some_and(|lock| !reach.open.has(lock)) {
                    locked.push(way);
                } else if !std::mem::replace(&mut reach.areas[way.area.index()], true) {
                    waiting.extend(areas.ways_from(way.area));
                }
            }
            let earned = areas.opened_by(|piece| reach.has_any(&areas.pieces[piece].areas));
            let open =
                areas.dungeon.locks().filter(|&lock| earned.has(lock) && possible.has(lock)).fold(given, LockSet::with);
            if std::mem::replace(&mut reach.open, open) == open {
                return reach;
            }
            waiting = locked;
        }
    }

    pub fn has(&self, area: AreaId) -> bool {
        self.areas[area.index()]
    }

    fn has_any(&self, areas: &[AreaId]) -> bool {
        areas.iter().any(|&area| self.has(area))
    }

    fn has_cell(&self, areas: &Areas, cell: Cell) -> bool {
        areas.at(cell).is_some_and(|area| self.has(area))
    }

    fn missed_cells(&self, areas: &Areas) -> Vec<Cell> {
        areas.dungeon.layout.floor().filter(|&cell| areas.at(cell).is_some_and(|area| !self.has(area))).collect()
    }

    fn flaw(&self, areas: &Areas) -> Flaw {
        if self.has(areas.exit) { Flaw::Unreachable } else { Flaw::Unwinnable }
    }
}

pub(super) fn check(areas: &Areas, source: &Source) -> Result<(), Fault> {
    let dungeon = areas.dungeon;
    let unlocked = Reach::spread(areas, LockSet::ALL, LockSet::ALL);
    if unlocked.areas.contains(&false) {
        let missed = unlocked.missed_cells(areas);
        let (target, what) = match dungeon.way_down().filter(|_| !unlocked.has(areas.exit)) {
            Some(cell) => (cell, "the Way Down".to_owned()),
            None => (missed[0], format!("{} of floor, such as {},", counted(missed.len(), "cell"), missed[0])),
        };
        return Err(Fault::new(unlocked.flaw(areas), cut_off(areas, &unlocked, target, &what, source), missed));
    }
    if let Some(thing) = dungeon.things().find(|thing| areas.access(thing).is_empty()) {
        let mistake = cut_off(areas, &unlocked, thing.at, &describe(thing, dungeon, source), source);
        return Err(Fault::new(Flaw::Unreachable, mistake, [thing.at]));
    }
    dungeon.locks().try_for_each(|lock| check_puzzle(areas, lock))?;

    let reach = Reach::spread(areas, LockSet::NONE, LockSet::ALL);
    locked_out(areas, &reach, source).map_or(Ok(()), Err)
}

/// Finds what stands between Dot and a cell that no key would bring her to.
fn cut_off(areas: &Areas, reach: &Reach, target: Cell, what: &str, source: &Source) -> Mistake {
    let dungeon = areas.dungeon;
    let joined = |cell: Cell, direction: Direction| {
        dungeon.leads(cell, direction) || dungeon.leads(cell.step(direction), direction.opposite())
    };
    let remaining = distances(dungeon.map(), target, joined);
    let standing =
        dungeon.layout.floor().filter(|&cell| reach.has_cell(areas, cell) && areas.at(cell) != Some(areas.exit));
    let barrier = standing.filter_map(|cell| Some((remaining[cell]?, cell))).min().and_then(|(distance, cell)| {
        let onward = |&direction: &Direction| {
            joined(cell, direction) && remaining.at(cell.step(direction)).is_some_and(|next| next < distance)
        };
        Some((cell, cell.step(Direction::ALL.into_iter().find(onward)?)))
    });
    let blame = |span: Span, cause: String, help: &str| {
        Mistake::new(span, format!("{what} can't be reached: {cause}")).help(help)
    };
    let Some((near, far)) = barrier else {
        return match dungeon.layout.room_at(target) {
            Some(room) => blame(
                room.span,
                format!("nothing joins {room} to where Dot starts"),
                match room.neighborhood {
                    own if own != dungeon.start.and_then(|start| dungeon.neighborhood_at(start)) => {
                        "a neighborhood needs a `Gate` that leads to it, and a `Connect()` after its rooms"
                    }
                    _ => "add `Connect()` after the rooms, or a `Path` to this one",
                },
            ),
            None => blame(Span::default(), "it is not on the floor".to_owned(), "put it in a room"),
        };
    };
    let obstacle = dungeon.things().find(|thing| thing.at == far && thing.nature.is_obstacle());
    match (obstacle, dungeon.passages.between(near, far)) {
        (_, Some(passage)) if passage.one_way && passage.from == far => blame(
            passage.span,
            format!("the one-way passage at {far} leads only out of there"),
            "turn it round, or add a way in",
        ),
        (Some(thing), _) if far == target => {
            blame(thing.span, "there is no free cell beside it in its room".to_owned(), "move it, or what is around it")
        }
        (Some(thing), _) => blame(
            thing.span,
            format!("{} blocks the way", describe(thing, dungeon, source)),
            "move it aside, or add another way",
        ),
        (None, _) => blame(Span::default(), format!("the way ends at {near}"), "add another way"),
    }
}

/// A sequence resets and levers can be set wrong, so Dot must always be able to get back to all
/// their parts; and each needs its clue.
fn check_puzzle(areas: &Areas, lock: LockId) -> Result<(), Fault> {
    let is_fickle = |piece: &&Piece| {
        matches!(piece.thing.nature, Nature::SequenceButton { .. } | Nature::Lever { .. } | Nature::Clue { .. })
    };
    let parts: Vec<&Piece> = areas.pieces.iter().filter(|piece| piece.lock == lock).filter(is_fickle).collect();
    let Some(first) = parts.first() else { return Ok(()) };
    let has_clue = |lever| parts.iter().any(|part| part.thing.nature == Nature::Clue { lever });
    let lacks_clue = |part: &&Piece| match part.thing.nature {
        Nature::Lever { emblem, .. } => !has_clue(Some(emblem)),
        Nature::SequenceButton { .. } => !has_clue(None),
        _ => false,
    };
    let cause = if parts.iter().any(lacks_clue) {
        "lacks a clue"
    } else if !first.areas.iter().any(|area| parts.iter().all(|part| part.areas.contains(area))) {
        "could jam: a lock or a one-way passage lies between its parts"
    } else {
        return Ok(());
    };
    let mistake = Mistake::new(first.thing.span, format!("the puzzle of `{}` {cause}", areas.dungeon.lock_name(lock)));
    Err(Fault::new(Flaw::Trap, mistake, parts.iter().map(|part| part.thing.at)))
}

/// Explains a lock that keeps Dot out of some area for ever.
fn locked_out(areas: &Areas, reach: &Reach, source: &Source) -> Option<Fault> {
    let dungeon = areas.dungeon;
    let frontier = areas.ways().filter(|way| reach.has_cell(areas, way.from) && !reach.has(way.area));
    let doors: Vec<(LockId, Span)> =
        frontier.filter_map(|way| Some((way.lock?, dungeon.passages.between(way.from, way.to)?.span))).collect();
    let missing = |lock| areas.pieces.iter().find(|piece| piece.lock == lock && !reach.has_any(&piece.areas));
    let lies_behind =
        |piece: &Piece, lock| Reach::spread(areas, reach.open.with(lock), LockSet::NONE).has_any(&piece.areas);
    let name = |thing: &Thing| describe(thing, dungeon, source);

    // The plainest cause first: a key behind its own door may be why other doors stay shut too.
    let own_door =
        doors.iter().find_map(|&(lock, door)| Some((missing(lock).filter(|piece| lies_behind(piece, lock))?, door)));
    let &(first_lock, first_door) = doors.first()?;
    let mistake = if let Some((piece, door)) = own_door {
        let help = if dungeon.gates.iter().any(|gate| gate.lock == piece.lock) {
            "a gate is opened from its `from` side, and Dot comes from the other: swap `from` and `to`, or move her start"
        } else {
            "place it on the side of the door where Dot starts"
        };
        Mistake::new(piece.thing.span, format!("{} lies behind the door that it opens", name(piece.thing)))
            .related(door, "the door")
            .help(help)
    } else if let Some(&(lock, door)) = doors.iter().find(|(lock, _)| missing(*lock).is_none()) {
        Mistake::new(door, format!("nothing opens the lock `{}`", dungeon.lock_name(lock)))
            .help("its key is in a branch that this seed doesn't take, or in a room that was removed")
    } else {
        let piece = missing(first_lock)?;
        let (lock, door) =
            doors.iter().copied().find(|&(lock, _)| lies_behind(piece, lock)).unwrap_or((first_lock, first_door));
        let title = format!(
            "{} lies behind the door of `{}`, which can't be opened first",
            name(piece.thing),
            dungeon.lock_name(lock)
        );
        Mistake::new(piece.thing.span, title)
            .related(door, "that door")
            .note(format!("that door needs {}, which is locked away too", name(missing(lock)?.thing)))
            .help("place one of them where Dot can get with no key")
    };
    Some(Fault::new(reach.flaw(areas), mistake, reach.missed_cells(areas)))
}

/// A warning for each lock whose doors can all be walked around.
pub(super) fn needless_locks(areas: &Areas) -> Vec<Mistake> {
    let dungeon = areas.dungeon;
    let warning = |lock| {
        let reach = Reach::spread(areas, LockSet::NONE, LockSet::ALL.without(lock));
        let mut doors = dungeon.passages.iter().filter(|passage| passage.lock() == Some(lock)).peekable();
        let span = doors.peek()?.span;
        doors.all(|door| reach.has_cell(areas, door.from) && reach.has_cell(areas, door.to)).then(|| {
            Mistake::new(span, format!("the lock `{}` can be walked around", dungeon.lock_name(lock)))
                .help("that is fine for a shortcut; otherwise close the other way, with `NoPassage`, a sealed path or one gate fewer")
        })
    };
    dungeon.locks().filter_map(warning).collect()
}
