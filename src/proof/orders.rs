//! Judges a dungeon in which the order of Dot's moves matters.
//!
//! The first search has her take every gain as soon as it is at hand. A gain never shuts a way, so that is her best
//! play: what it doesn't reach, no play does. But she may also leave things behind. That can hurt only after a move
//! that she can't take back, so each such move is tried with all her gains undone. If she always finds the way back,
//! she can always fetch what she left, and the first search is exact. Otherwise a second one tries every subset of
//! the gains that she had before such a move and may need after it.

use std::collections::{BTreeMap, BTreeSet};

use super::acts::{Act, Doing, Stake};
use super::areas::{Access, AreaId, Areas, Barriers, Way};
use super::fault::{Fault, Flaw, name_and_line};
use super::rooms::Treatment;
use super::search::Search;
use super::states::{Edge, StateId, Transition, WON};
use super::story;
use super::tasks::Tasks;
use crate::dungeon::{Door, Footing, Piece, Thing};
use crate::grid::Cell;
use crate::mechanism::{Circuit, Fact, Facts, TooManyStates};
use crate::source::{Mistake, Source};

/// For each drop, so many walks back to its top are kept.
const MOST_WALKS_BACK: usize = 8;
/// Giving up on the way back only costs a second search.
const MOST_STATES_ON_THE_WAY_BACK: usize = 256;

pub(super) fn check(tasks: &Tasks, source: &Source) -> Result<(), Fault> {
    let areas = tasks.areas;
    if !areas.ways().any(|way| way.is_drop || way.is_tricky || way.barriers.ground.is_some())
        && !areas.rulebook.wiring.has_guards_besides_named_locks()
    {
        return Ok(());
    }
    let acts = Act::all(tasks);
    let mut search = Search::new(areas, &acts);
    let too_large = |TooManyStates| too_large(areas);
    search.explore().map_err(too_large)?;
    refuse_traps(&mut search, source)?;
    refuse_the_unreached(&search, source)?;

    let is_eager = gains_never_missed(&mut search).map_err(too_large)?;
    if is_eager != search.is_eager {
        let work = search.work;
        search = Search::new(areas, &acts);
        (search.is_eager, search.work) = (is_eager, work);
        search.explore().map_err(too_large)?;
        refuse_traps(&mut search, source)?;
    }
    Ok(())
}

pub(super) fn too_large(areas: &Areas) -> Fault {
    let searched = |way: &&Way| areas.treatment_at(way.to) == Some(Treatment::Searched);
    let room = areas.ways().find(searched).and_then(|way| areas.dungeon.layout.room_at(way.to));
    let (span, help) = match (room, areas.ways().find(|way| way.is_drop || way.barriers.door.is_some())) {
        (Some(room), _) => (
            room.span,
            "use fewer blocks, or give their room one way in and nothing but blocks and plates, so that it is solved alone",
        ),
        (None, way) => (
            way.map(|way| areas.span_of(way)).unwrap_or_default(),
            "have fewer small locks and signals in reach at once, or give each one-way passage a way back round",
        ),
    };
    let title =
        "this dungeon is too large to prove: Dot has too many ways to order her keys, switches, pushes and drops";
    Fault::new(Flaw::TooLargeToProve, Mistake::new(span, title).help(help), [])
}

fn refuse_traps(search: &mut Search, source: &Source) -> Result<(), Fault> {
    let winning = search.graph.winning();
    // States are numbered as they were found, so the first that is lost comes straight from one that isn't.
    match winning.iter().position(|wins| !wins) {
        None => Ok(()),
        Some(0) => Err(story::unwinnable(search, source)),
        Some(lost) => Err(story::trap(search, lost as StateId, source)),
    }
}

/// By area: whether it counts as reached. The cells of a room of blocks do if they would be without the blocks.
pub(super) fn counted_as_reached(search: &Search) -> Vec<bool> {
    let (areas, mut reached) = (search.areas, search.visited.clone());
    let is_floor = |cell: Cell| {
        areas.lone_cells.contains(&cell) && !matches!(areas.rulebook.footing(cell), Footing::Avoided | Footing::Uneven)
    };
    let is_reached = |cell| areas.at(cell).is_some_and(|area| search.visited[area.index()]);
    let mut waiting: Vec<Cell> =
        areas.lone_cells.iter().copied().filter(|&cell| is_among_blocks(areas, cell) && is_reached(cell)).collect();
    while let Some(cell) = waiting.pop() {
        for side in areas.dungeon.beside(cell).filter(|&side| is_floor(side)) {
            if areas.at(side).is_some_and(|area| !std::mem::replace(&mut reached[area.index()], true)) {
                waiting.push(side);
            }
        }
    }
    reached
}

/// Whether the cell is in a room that has blocks.
fn is_among_blocks(areas: &Areas, cell: Cell) -> bool {
    areas.rulebook.wiring.puzzle_room_at(areas.dungeon, cell).is_some_and(|room| room.covering(cell).is_some())
}

fn refuse_the_unreached(search: &Search, source: &Source) -> Result<(), Fault> {
    let (areas, dungeon) = (search.areas, search.areas.dungeon);
    let reached = counted_as_reached(search);
    if reached.contains(&false) {
        let is_missed =
            |&cell: &Cell| areas.at(cell).is_some_and(|area| !reached[area.index()]) && !areas.is_optional(cell);
        let missed: Vec<Cell> = dungeon.layout.floor().filter(is_missed).collect();
        if !missed.is_empty() {
            return Err(story::unreached(search, missed));
        }
    }
    let is_ever_at_hand = |access: &Access| {
        let is_there = |state| {
            search.graph.areas_of(state).contains(&access.area)
                && access.barriers.let_by(areas.circuit(), search.graph.facts_of(state))
        };
        search.visited[access.area.index()]
            && (access.barriers == Barriers::default() || (0..search.graph.count()).any(is_there))
    };
    let is_missed = |thing: &&Thing| {
        !matches!(thing.piece(), Some(Piece::Block | Piece::Plate))
            && areas.must_reach(thing)
            && !areas.accesses(thing).iter().any(is_ever_at_hand)
    };
    let Some(thing) = dungeon.things().find(is_missed) else { return Ok(()) };
    let title = format!("{} can't be reached in any play", name_and_line(thing, dungeon, source));
    let help = "blocks, terrain or a door keep Dot from it: move it, or open another way";
    Err(Fault::new(Flaw::Unreachable, Mistake::new(thing.span, title).help(help), [thing.at]))
}

/// By act: whether it is a gain that Dot can't be the worse for leaving.
fn gains_never_missed(search: &mut Search) -> Result<Vec<bool>, TooManyStates> {
    let (areas, acts, circuit) = (search.areas, search.acts, search.areas.circuit());
    let gains: Vec<Fact> = acts.iter().filter(|act| act.stake == Stake::Gain).flat_map(Act::gains).collect();
    let mut is_eager = search.is_eager.clone();
    let mut needed_beyond: BTreeMap<AreaId, Vec<usize>> = BTreeMap::new();
    let (mut ways_back, mut bare) = (WaysBack::default(), circuit.start().clone());
    for state in 0..search.graph.count() {
        bare.clone_from(search.graph.facts_of(state));
        undo_gains(&mut bare, &gains, circuit);
        for edge in 0..search.graph.edges_of(state).len() {
            let Edge { target, transition } = search.graph.edges_of(state)[edge];
            let is_harmless = matches!(transition, Transition::Do(act) if acts[act as usize].stake != Stake::Risk);
            if target == WON || is_harmless || ways_back.has_one(search, transition, &bare) {
                continue;
            }
            let landing = search.graph.areas_of(target)[0];
            let needed = needed_beyond.entry(landing).or_insert_with(|| {
                search.work += 20 * areas.count();
                gains_needed_beyond(landing, areas, acts)
            });
            let is_at_stake =
                |&act: &usize| is_eager[act] && !acts[act].is_possible(circuit, search.graph.facts_of(state));
            let at_stake: Vec<usize> = needed.iter().copied().filter(is_at_stake).collect();
            search.work += needed.len();
            if !at_stake.is_empty() && !can_be_taken_back(search, state, transition, &gains)? {
                for act in at_stake {
                    is_eager[act] = false;
                }
            }
        }
    }
    Ok(is_eager)
}

fn undo_gains(facts: &mut Facts, gains: &[Fact], circuit: &Circuit) {
    for &fact in gains {
        facts.recall(fact.at(circuit.start()[fact]));
    }
}

/// For each drop, the walks back to its top that have been found. Most states can use one of those.
#[derive(Default)]
struct WaysBack<'a>(BTreeMap<(AreaId, u32), Vec<Vec<&'a Way>>>);

impl<'a> WaysBack<'a> {
    fn has_one(&mut self, search: &mut Search<'a>, transition: Transition, facts: &Facts) -> bool {
        let Transition::Go(top, number) = transition else { return false };
        let (drop, known) = (search.way(top, number), self.0.entry((top, number)).or_default());
        if drop.is_tricky {
            return false;
        }
        if known.iter().any(|walk| walk.iter().all(|way| search.is_plain(way, facts))) {
            return true;
        }
        let mut found: Vec<(AreaId, Option<(usize, &Way)>)> = vec![(drop.area, None)];
        let (mut seen, mut next) = (BTreeSet::from([drop.area]), 0);
        while let Some(&(area, came)) = found.get(next).filter(|_| known.len() < MOST_WALKS_BACK) {
            if area == top {
                known.push(std::iter::successors(came, |&(before, _)| found[before].1).map(|(_, way)| way).collect());
                return true;
            }
            let ways = search.areas.ways_from(area);
            search.work += 4 * ways.len();
            found.extend(
                ways.iter()
                    .filter(|way| search.is_plain(way, facts) && seen.insert(way.area))
                    .map(|way| (way.area, Some((next, way)))),
            );
            next += 1;
        }
        false
    }
}

/// The gains that have a say in any way or act that Dot could hope to come to from there.
fn gains_needed_beyond(landing: AreaId, areas: &Areas, acts: &[Act]) -> Vec<usize> {
    let (circuit, wiring) = (areas.circuit(), &areas.rulebook.wiring);
    let mut is_beyond = vec![false; areas.count()];
    let (mut waiting, mut barriers) = (vec![landing], BTreeSet::new());
    while let Some(area) = waiting.pop() {
        if !std::mem::replace(&mut is_beyond[area.index()], true) {
            waiting.extend(areas.ways_from(area).iter().map(|way| way.area));
            barriers.extend(areas.ways_from(area).iter().flat_map(|way| way.barriers.each()));
        }
    }
    for act in acts {
        for access in act.accesses.iter().filter(|access| is_beyond[access.area.index()]) {
            barriers.extend(access.barriers.each());
            if let Doing::Open(door, _) = act.doing {
                barriers.insert(door.barrier);
            }
        }
    }
    // A switch out there may open a door anywhere, and a barrier may ask about that door.
    barriers.extend(
        wiring
            .doors()
            .filter(|door| door.is_remembered && door.passage.door != Some(Door::SmallLock))
            .map(|door| door.barrier)
            .filter(|_| !areas.dungeon.barriers.is_empty()),
    );
    let read: BTreeSet<Fact> = barriers.into_iter().flat_map(|barrier| circuit.facts_read_by(barrier)).collect();
    (0..acts.len())
        .filter(|&act| acts[act].stake == Stake::Gain && acts[act].gains().iter().any(|fact| read.contains(fact)))
        .collect()
}

/// Whether Dot could come back to that state after the transition, spending nothing, even if she had gained nothing.
fn can_be_taken_back(
    search: &mut Search,
    state: StateId,
    transition: Transition,
    gains: &[Fact],
) -> Result<bool, TooManyStates> {
    let Transition::Go(from, number) = transition else { return Ok(false) };
    let (areas, way) = (search.areas, search.way(from, number));
    let without_gains = |facts: &Facts| {
        let mut facts = facts.clone();
        undo_gains(&mut facts, gains, areas.circuit());
        facts
    };
    let mut after = search.graph.facts_of(state).clone();
    let before = without_gains(&after);
    let Some(landing) = search.take(transition, &[from], &mut after).filter(|_| !is_among_blocks(areas, way.to)) else {
        return Ok(false);
    };

    let mut seen = vec![search.state_of(&mut without_gains(&after), landing, None)];
    let mut next = 0;
    while let Some(&state) = seen.get(next) {
        if search.graph.areas_of(state).contains(&from) && without_gains(search.graph.facts_of(state)) == before {
            return Ok(true);
        }
        search.expand(state)?;
        search.work += 4 * seen.len();
        for &Edge { target, transition } in search.graph.edges_of(state) {
            let is_free =
                !matches!(transition, Transition::Do(act) if search.acts[act as usize].stake != Stake::Toggle);
            if is_free && target != WON && !seen.contains(&target) && seen.len() < MOST_STATES_ON_THE_WAY_BACK {
                seen.push(target);
            }
        }
        next += 1;
    }
    Ok(false)
}
