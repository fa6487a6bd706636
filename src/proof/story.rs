//! Tells why a dungeon is refused, as a play in the designer's names.

use std::collections::{BTreeMap, VecDeque};

use super::acts::{Act, Doing, Stake};
use super::areas::{AreaId, Areas, Way};
use super::fault::{Fault, Flaw, name_and_line};
use super::legs::{Leg, Purpose};
use super::reasons::why_barred;
use super::search::Search;
use super::states::{StateId, Transition, WON};
use super::walker;
use crate::dungeon::{Door, Dungeon, PieceRole};
use crate::grid::Cell;
use crate::source::{Mistake, Source, counted};

/// A longer story is told by its first and last steps.
const MOST_TOLD: usize = 24;

/// The fault of a state that can't be won, and that comes straight from one that can.
pub(super) fn trap(search: &mut Search, lost: StateId, source: &Source) -> Fault {
    let story = story_of(search, lost);
    let (areas, dungeon) = (search.areas, search.areas.dungeon);
    let fatal = search.graph.trail_to(lost).pop();
    let (span, help) = match fatal {
        Some(Transition::Do(act)) => match &search.acts[act as usize].doing {
            Doing::Open(door, _) if door.passage.door == Some(Door::SmallLock) => (
                door.passage.span,
                "put a small key behind this door, add one more, or give this door a lock of its own",
            ),
            Doing::Open(door, _) => (door.passage.span, "let no barrier that she needs shut when it opens"),
            Doing::Finish(tasks) => {
                (tasks[0].thing.span, "let no barrier shut because of it, and no terrain cover what she needs")
            }
            Doing::Flip(wired) => {
                (dungeon.things[wired.thing].span, "put the switch where she can always get back to it")
            }
        },
        Some(Transition::Go(area, number)) => (
            areas.span_of(search.way(area, number)),
            "add a way back or onward, or put what she needs beyond the passage",
        ),
        Some(Transition::Reset(_)) | None => {
            let room = story.last().and_then(|leg| dungeon.layout.room_at(leg.at));
            (room.map(|room| room.span).unwrap_or_default(), "let her get through the room from each of its ways in")
        }
    };
    let title = match (fatal, story.last()) {
        (Some(Transition::Go(area, number)), _) if search.way(area, number).is_drop => {
            format!("after the one-way passage at {}, the Way Down can't be reached", search.way(area, number).from)
        }
        (_, Some(leg)) => format!("{}; now the Way Down can't be reached", leg.told(dungeon)),
        (_, None) => "the Way Down can't be reached".to_owned(),
    };
    let mistake = Mistake::new(span, format!("Dot can get stuck: {title}")).help(help);
    finish(search, Flaw::Trap, mistake, lost, story, source)
}

/// The fault of a dungeon that no play wins. It tells the play that gets farthest.
pub(super) fn unwinnable(search: &mut Search, source: &Source) -> Fault {
    let areas = search.areas;
    let left = ways_to_the_exit(areas);
    let nearest = |state| search.graph.areas_of(state).iter().map(|area| left[area.index()]).min();
    let farthest = (0..search.graph.count()).min_by_key(|&state| nearest(state)).unwrap_or(0);
    let story = story_of(search, farthest);
    let drop = search.graph.trail_to(farthest).into_iter().rev().find_map(|transition| match transition {
        Transition::Go(area, number) => Some(search.way(area, number)).filter(|way| way.is_drop),
        Transition::Do(_) | Transition::Reset(_) => None,
    });
    let mistake = match (barred_way(search, &ahead_of(search, farthest)), drop) {
        (Some(way), _) => Mistake::new(
            areas.span_of(way),
            format!("the Way Down can't be reached in any play: {}", why_barred(way, areas)),
        )
        .help("put what it needs where she can get first, or add another way"),
        (None, drop) => Mistake::new(
            drop.map(|way| areas.span_of(way)).unwrap_or_default(),
            "Dot gets stuck whichever way she goes",
        )
        .help("add a way back or onward"),
    };
    finish(search, Flaw::Unwinnable, mistake, farthest, story, source)
}

/// The fault of floor that no play reaches.
pub(super) fn unreached(search: &Search, missed: Vec<Cell>) -> Fault {
    let (areas, dungeon) = (search.areas, search.areas.dungeon);
    let leads_there = |way: &&Way| {
        areas.at(way.from).is_some_and(|area| search.visited[area.index()]) && !search.visited[way.area.index()]
    };
    let way =
        areas.ways().filter(leads_there).min_by_key(|way| (way.barriers.door.is_none(), areas.is_optional(way.to)));
    let room = dungeon.layout.room_at(missed[0]);
    let what = match room {
        Some(room)
            if room
                .cells()
                .iter()
                .all(|cell| areas.at(*cell).is_none() || areas.is_optional(*cell) || missed.contains(cell)) =>
        {
            room.to_string()
        }
        Some(_) | None => format!("{} of floor, such as {},", counted(missed.len(), "cell"), missed[0]),
    };
    let cause = way.map_or("no slide stops there".to_owned(), |way| why_barred(way, areas));
    let span = way.map(|way| areas.span_of(way)).or(room.map(|room| room.span)).unwrap_or_default();
    let mistake = Mistake::new(span, format!("{what} can't be reached in any play: {cause}"))
        .help("add a way back, or put what it needs where she can get first");
    Fault::new(Flaw::Unreachable, mistake, missed)
}

fn story_of(search: &mut Search, state: StateId) -> Vec<Leg> {
    let (facts, trail) = (search.first_facts(), search.graph.trail_to(state));
    let start = search.areas.dungeon.start;
    start.and_then(|start| walker::walk(search, start, &facts, &trail, usize::MAX)).unwrap_or_default()
}

/// Adds the story, what bars her way at its end, and what she has left behind.
fn finish(search: &Search, flaw: Flaw, mut mistake: Mistake, end: StateId, story: Vec<Leg>, source: &Source) -> Fault {
    let (areas, dungeon) = (search.areas, search.areas.dungeon);
    let mut lines = tell(&story, dungeon, source);
    let ahead = ahead_of(search, end);
    // A trap's title has told the last step, unless it names a passage.
    if flaw == Flaw::Trap && !matches!(story.last(), Some(Leg { purpose: Purpose::Cross { .. }, .. })) {
        lines.pop();
    }
    if !lines.is_empty() {
        let opening = if lines.len() < story.len().min(MOST_TOLD + 1) { "before that" } else { "from the start" };
        mistake = mistake.note(format!("{opening}:\n{}", lines.join("\n")));
    }
    if flaw == Flaw::Trap {
        mistake = match barred_way(search, &ahead) {
            Some(way) => mistake.related(areas.span_of(way), format!("now {}", why_barred(way, areas))),
            None => mistake.note("now no way leads on or back"),
        };
    }
    for leg in &story {
        if let Purpose::Cross { from } = leg.purpose
            && let Some(door) = areas.rulebook.wiring.door_between(dungeon, from, leg.at)
            && let Some(lock) = door.passage.lock()
            && areas.circuit().is_open(door.barrier, areas.circuit().start())
        {
            let name = dungeon.lock_name(lock);
            mistake =
                mistake.note(format!("nothing opens the lock `{name}` on this seed, so it stands open from the start"));
        }
    }
    let is_left_behind = |(act, is_eager): (&Act, &bool)| {
        let is_out_of_reach = act.accesses.iter().all(|access| !ahead[access.area.index()]);
        let was_at_hand = act
            .accesses
            .iter()
            .any(|access| search.graph.areas_of(0).contains(&access.area) || story_passes(&story, access.area, areas));
        !is_eager
            && act.stake == Stake::Gain
            && act.is_possible(areas.circuit(), search.graph.facts_of(end))
            && is_out_of_reach
            && was_at_hand
    };
    let left = search.acts.iter().zip(&search.is_eager).filter(|&pair| is_left_behind(pair));
    if let Some(thing) = left
        .filter_map(|(act, _)| if let Doing::Finish(tasks) = &act.doing { Some(tasks[0].thing) } else { None })
        .next()
    {
        mistake = mistake.related(thing.span, format!("she leaves behind {}", name_and_line(thing, dungeon, source)));
    }
    let stuck_in = dungeon.layout.floor().filter(|&cell| areas.at(cell).is_some_and(|area| ahead[area.index()]));
    Fault { story, ..Fault::new(flaw, mistake, stuck_in) }
}

fn story_passes(story: &[Leg], area: AreaId, areas: &Areas) -> bool {
    story.iter().flat_map(|leg| &leg.path).any(|&cell| areas.at(cell) == Some(area))
}

/// A numbered line for each leg. A leg that repeats an earlier one says so.
fn tell(story: &[Leg], dungeon: &Dungeon, source: &Source) -> Vec<String> {
    let mut times: BTreeMap<String, usize> = BTreeMap::new();
    let mut line = |(number, leg): (usize, &Leg)| {
        let mut told = leg.told(dungeon);
        if let Purpose::Use(wired) = leg.purpose {
            if wired.piece.role() == PieceRole::Reward {
                told = "she takes a reward, and the pedestals crumble".to_owned();
            }
            told = format!("{told} ({})", source.place(dungeon.things[wired.thing].span));
        }
        match *times.entry(told.clone()).and_modify(|times| *times += 1).or_insert(1) {
            1 => format!("{number}. {told}"),
            _ if matches!(leg.purpose, Purpose::Use(_)) => format!("{number}. {told}: another, at {}", leg.at),
            times => format!("{number}. {told}, which makes {times} times"),
        }
    };
    let mut lines: Vec<String> = (1..).zip(story).map(&mut line).collect();
    if lines.len() > MOST_TOLD {
        lines.splice(MOST_TOLD / 2..lines.len() - MOST_TOLD / 2, ["…".to_owned()]);
    }
    lines
}

/// By area: whether she can still get there from that state.
fn ahead_of(search: &Search, state: StateId) -> Vec<bool> {
    let (mut is_ahead, mut seen) = (vec![false; search.areas.count()], vec![false; search.graph.count() as usize]);
    let mut waiting = vec![state];
    while let Some(state) = waiting.pop() {
        if state != WON && !std::mem::replace(&mut seen[state as usize], true) {
            for area in search.graph.areas_of(state) {
                is_ahead[area.index()] = true;
            }
            waiting.extend(search.graph.edges_of(state).iter().map(|edge| edge.target));
        }
    }
    is_ahead
}

/// By area: the fewest ways from there to the Way Down, if all were open.
fn ways_to_the_exit(areas: &Areas) -> Vec<usize> {
    let mut sources = vec![Vec::new(); areas.count()];
    for way in areas.ways() {
        sources[way.area.index()].extend(areas.at(way.from));
    }
    let mut left = vec![usize::MAX; areas.count()];
    let mut waiting = VecDeque::from([(areas.exit, 0)]);
    while let Some((area, ways)) = waiting.pop_front() {
        if left[area.index()] == usize::MAX {
            left[area.index()] = ways;
            waiting.extend(sources[area.index()].iter().map(|&source| (source, ways + 1)));
        }
    }
    left
}

/// Of the ways out of those areas, the one that is nearest to the Way Down.
fn barred_way<'a>(search: &Search<'a>, is_ahead: &[bool]) -> Option<&'a Way> {
    let (areas, left) = (search.areas, ways_to_the_exit(search.areas));
    let leads_out =
        |way: &&Way| areas.at(way.from).is_some_and(|area| is_ahead[area.index()]) && !is_ahead[way.area.index()];
    areas
        .ways()
        .filter(leads_out)
        .filter(|way| left[way.area.index()] != usize::MAX)
        .min_by_key(|way| left[way.area.index()])
}
