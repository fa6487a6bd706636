//! Finds what Dot can't reach, and the line that is to blame.

use super::areas::{Areas, Way};
use super::fault::{Fault, Flaw, name_and_line};
use super::reach::{Reached, Supposing};
use super::tasks::{Task, Tasks};
use crate::catalog::Surface;
use crate::dungeon::{Footing, LockSet, Nature, Thing};
use crate::grid::{Cell, Direction, distances, way_to};
use crate::source::{Mistake, Source, Span, counted};

/// Everything must be within reach once every lock is open.
pub(super) fn check_floor(tasks: &Tasks, source: &Source) -> Result<(), Fault> {
    let (areas, dungeon) = (tasks.areas, tasks.areas.dungeon);
    let unlocked = Reached::spread(tasks, Supposing { open: LockSet::ALL, shut: LockSet::NONE });
    if !unlocked.has_all() {
        let missed = unlocked.missed_cells();
        let (target, what) = if unlocked.has(areas.exit) {
            (missed[0], format!("{} of floor, such as {},", counted(missed.len(), "cell"), missed[0]))
        } else {
            (areas.way_down, "the Way Down".to_owned())
        };
        return Err(Fault::new(unlocked.flaw(), cut_off(areas, &unlocked, target, &what, source), missed));
    }
    let is_buried = |thing: &Thing| thing.at == areas.way_down && thing.nature != Nature::WayDown;
    if let Some(thing) =
        dungeon.things().find(|thing| is_buried(thing) || areas.must_reach(thing) && areas.accesses(thing).is_empty())
    {
        let mistake = cut_off(areas, &unlocked, thing.at, &name_and_line(thing, dungeon, source), source);
        return Err(Fault::new(Flaw::Unreachable, mistake, [thing.at]));
    }
    Ok(())
}

/// Finds what stands between Dot and a cell that no key would bring her to.
///
/// It takes the shortest line to that cell that ignores things and the direction of passages. The builder sets a
/// loose thing down only where the way is open round it or shut already, so a fixed one on that line is blamed first.
fn cut_off(areas: &Areas, reached: &Reached, target: Cell, what: &str, source: &Source) -> Mistake {
    let dungeon = areas.dungeon;
    let blame = |span: Span, cause: String, help: &str| {
        Mistake::new(span, format!("{what} can't be reached: {cause}")).help(help)
    };
    let joined = |cell: Cell, direction: Direction| {
        dungeon.has_a_way(cell, direction) || dungeon.has_a_way(cell.step(direction), direction.opposite())
    };
    let remaining = distances(dungeon.map(), target, joined);
    let standing = dungeon.layout.floor().filter(|&cell| reached.has_cell(cell) && cell != areas.way_down);
    let Some((_, nearest)) = standing.filter_map(|cell| Some((remaining[cell]?, cell))).min() else {
        let Some(room) = dungeon.layout.room_at(target) else {
            return blame(Span::default(), "it is not on the floor".to_owned(), "put it in a room");
        };
        let help = if room.neighborhood == dungeon.start.and_then(|start| dungeon.neighborhood_at(start)) {
            "add `Connect()` after the rooms, or a `Path` to this one"
        } else {
            "a neighborhood needs a `Gate` that leads to it, and a `Connect()` after its rooms"
        };
        return blame(room.span, format!("nothing joins {room} to where Dot starts"), help);
    };

    let mut line = way_to(nearest, &remaining, joined);
    line.reverse();
    line.push(target);
    if let Some(passage) = line.get(1).and_then(|&next| dungeon.passages.between(nearest, next))
        && !passage.leads_from(nearest)
    {
        let cause = format!("the one-way passage at {} leads only out of there", passage.from);
        return blame(passage.span, cause, "turn it round, or add a way in");
    }
    let is_a_gap = |cell: &&Cell| areas.rulebook.footing(**cell) == Footing::Uneven && areas.at(**cell).is_none();
    if let Some((cell, laying)) =
        line.iter().filter(is_a_gap).find_map(|cell| Some((cell, dungeon.terrain.get(cell)?.hindrance()?)))
    {
        let help = match laying.kind.surface {
            Surface::Deep => "bridge it, or add `Relic(kind: \"flippers\")` on the side where Dot starts",
            Surface::Firm | Surface::Slick | Surface::Drop | Surface::Solid => "bridge it, or add another way",
        };
        let how = if *cell == target { "it lies in" } else { "the way is cut by" };
        return blame(laying.span, format!("{how} the {} at {cell}", laying.kind.name), help);
    }
    let place_on_the_line = |thing: &Thing| {
        let index = line.len().checked_sub(1 + remaining.at(thing.at)? as usize)?;
        (line[index] == thing.at).then_some(index)
    };
    let obstacles = dungeon.things().filter(|thing| thing.nature.is_obstacle());
    let on_the_line = obstacles.filter_map(|thing| Some((thing, place_on_the_line(thing)?)));
    match on_the_line.min_by_key(|&(thing, place)| (thing.is_loose, place)) {
        Some((thing, _)) if thing.at == target => {
            blame(thing.span, "there is no free cell beside it".to_owned(), "move it, or what is around it")
        }
        Some((thing, _)) => {
            let cause = format!("{} blocks the way", name_and_line(thing, dungeon, source));
            blame(thing.span, cause, "move it aside, or add another way")
        }
        None => blame(Span::default(), format!("the way ends at {nearest}"), "add another way"),
    }
}

/// Explains a lock that keeps Dot out of some area for ever.
pub(super) fn check_locks(tasks: &Tasks, source: &Source) -> Result<(), Fault> {
    let (areas, dungeon) = (tasks.areas, tasks.areas.dungeon);
    let reached = Reached::spread(tasks, Supposing::NOTHING);
    if reached.has_all() {
        return Ok(());
    }
    // Each way that stays barred, with a task that it waits for in vain.
    let frontier = areas.ways().filter(|way| reached.has_cell(way.from) && !reached.has(way.area));
    let barred: Vec<(&Way, &Task)> = frontier
        .filter_map(|way| Some((way, tasks.needed_by(way.barriers).find(|task| !reached.can_do(task))?)))
        .collect();
    let lies_behind = |task: &Task, way: &Way| {
        let Some(lock) = way.barriers.lock else { return false };
        let others = barred.iter().filter_map(|(other, _)| other.barriers.lock);
        let supposing = Supposing { open: LockSet::NONE.with(lock), shut: others.fold(LockSet::NONE, LockSet::with) };
        Reached::spread(tasks, supposing).can_do(task)
    };
    let name = |task: &Task| name_and_line(task.thing, dungeon, source);

    // The plainest cause first: a key behind its own door may be why other doors stay shut too.
    let mistake = if let Some(&(way, task)) = barred.iter().find(|(way, task)| lies_behind(task, way)) {
        let help = if dungeon.gates.iter().any(|gate| Some(gate.lock) == way.barriers.lock) {
            "a gate is opened from its `from` side, and Dot comes from the other: swap `from` and `to`, or move her start"
        } else {
            "place it on the side of the door where Dot starts"
        };
        Mistake::new(task.thing.span, format!("{} lies behind the door that it opens", name(task)))
            .related(areas.span_of(way), "the door")
            .help(help)
    } else if let Some(first @ &(_, task)) = barred.first() {
        let &(way, its_need) = barred.iter().find(|(way, _)| lies_behind(task, way)).unwrap_or(first);
        let door = way
            .barriers
            .lock
            .map_or("a pedestal".to_owned(), |lock| format!("the door of `{}`", dungeon.lock_name(lock)));
        Mistake::new(task.thing.span, format!("{} lies behind {door}, which can't be opened first", name(task)))
            .related(areas.span_of(way), "that door")
            .note(format!("that door needs {}, which is locked away too", name(its_need)))
            .help("place one of them where Dot can get with no key")
    } else {
        Mistake::new(Span::default(), "some of the floor lies behind doors that never open")
    };
    Err(Fault::new(reached.flaw(), mistake, reached.missed_cells()))
}
