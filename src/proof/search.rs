//! Tries every state that Dot can get into, where one-way passages make the order matter.
//!
//! A state is her area and the tasks that she has done. She may leave any task undone. Tasks of one lock in the same
//! areas count as one bundle, since part of a bundle opens nothing.

use std::collections::{BTreeMap, HashMap};

use super::areas::{AreaId, Barriers, Way};
use super::fault::{Fault, Flaw, name_and_line};
use super::tasks::{Task, Tasks};
use crate::dungeon::{Dungeon, Passage};
use crate::source::{Mistake, Source, grouped};

const MOST_MOVES: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SearchState {
    area: AreaId,
    /// A bit for each bundle done.
    done: u128,
}

#[derive(Clone, Copy)]
enum Move<'a> {
    Do(&'a Task<'a>),
    Go(&'a Way),
}

struct Visit<'a> {
    state: SearchState,
    /// The visit before it on a shortest trail from the start.
    came: Option<(usize, Move<'a>)>,
    /// Every visit that leads here.
    sources: Vec<u32>,
}

/// Every state that Dot can get into, breadth first.
pub(super) struct StateSpace<'a> {
    tasks: &'a Tasks<'a>,
    bundles: Vec<Vec<&'a Task<'a>>>,
    visits: Vec<Visit<'a>>,
}

pub(super) fn check(tasks: &Tasks, source: &Source) -> Result<(), Fault> {
    let areas = tasks.areas;
    let Some(first_drop) = areas.ways().find(|way| way.is_drop) else { return Ok(()) };
    let space = StateSpace::explore(tasks).ok_or_else(|| {
        let title = format!(
            "this dungeon is too large to prove: Dot has over {} ways to order its keys and one-way passages",
            grouped(MOST_MOVES as u64)
        );
        let help = "use fewer locks that can be opened in any order, or give each one-way passage a way back round";
        Fault::new(Flaw::TooLargeToProve, Mistake::new(areas.span_of(first_drop), title).help(help), [first_drop.from])
    })?;

    let winning = space.winning();
    for (index, visit) in space.visits.iter().enumerate() {
        if let Some((_, Move::Go(way))) = visit.came
            && way.is_drop
            && !winning[index]
        {
            return Err(space.trap(index, way, winning[0], source));
        }
    }

    let mut visited = vec![false; areas.count()];
    for visit in &space.visits {
        visited[visit.state.area.index()] = true;
    }
    let is_missed = |cell| areas.at(cell).is_some_and(|area| !visited[area.index()]);
    let Some(way) = areas.ways().find(|way| is_missed(way.to) && !is_missed(way.from)) else { return Ok(()) };
    let what = if way.barriers.door.is_some() { "door" } else { "way" };
    let title =
        format!("the {what} at {} can never be opened: one-way passages lead away from it to what it needs", way.from);
    let mistake = Mistake::new(areas.span_of(way), title).help("add a way back, or move its key");
    Err(Fault::new(Flaw::Unreachable, mistake, areas.dungeon.layout.floor().filter(|&cell| is_missed(cell))))
}

fn bundles<'a>(tasks: &'a Tasks) -> Vec<Vec<&'a Task<'a>>> {
    let mut bundles: Vec<Vec<&Task>> = Vec::new();
    let mut numbers = BTreeMap::new();
    for task in &tasks.list {
        let number = match task.thing.opens {
            Some(lock) => *numbers.entry((lock, &task.accesses)).or_insert(bundles.len()),
            None => bundles.len(),
        };
        if number == bundles.len() {
            bundles.push(Vec::new());
        }
        bundles[number].push(task);
    }
    bundles
}

impl<'a> StateSpace<'a> {
    /// None if there are too many states.
    pub fn explore(tasks: &'a Tasks<'a>) -> Option<Self> {
        let (areas, circuit, bundles) = (tasks.areas, tasks.areas.circuit(), bundles(tasks));
        if bundles.len() > u128::BITS as usize {
            return None;
        }
        let mut bundles_in: Vec<Vec<(usize, Barriers)>> = vec![Vec::new(); areas.count()];
        for (number, bundle) in bundles.iter().enumerate() {
            for access in &bundle[0].accesses {
                bundles_in[access.area.index()].push((number, access.barriers));
            }
        }

        let start = SearchState { area: areas.start, done: 0 };
        let mut visits = vec![Visit { state: start, came: None, sources: Vec::new() }];
        // Only looked up, never walked, so its order reaches no result.
        let mut index_of = HashMap::from([(start, 0)]);
        let (mut facts, mut in_the_facts) = (circuit.start().clone(), 0);
        let (mut current, mut moves) = (0, 0);
        while let Some(&Visit { state, .. }) = visits.get(current) {
            let mut differing = state.done ^ std::mem::replace(&mut in_the_facts, state.done);
            while differing != 0 {
                let number = differing.trailing_zeros() as usize;
                differing &= differing - 1;
                for &reading in bundles[number].iter().flat_map(|task| &task.outcome) {
                    let is_done = state.done >> number & 1 == 1;
                    facts.recall(if is_done { reading } else { reading.fact.at(circuit.start()[reading.fact]) });
                }
            }
            let (ways, at_hand) = (areas.ways_from(state.area), &bundles_in[state.area.index()]);
            let going = ways
                .iter()
                .filter(|way| way.barriers.yield_to(circuit, &facts))
                .map(|way| (Move::Go(way), SearchState { area: way.area, ..state }));
            let doing = at_hand
                .iter()
                .filter(|(number, barriers)| state.done >> number & 1 == 0 && barriers.yield_to(circuit, &facts))
                .map(|&(number, _)| {
                    (Move::Do(bundles[number][0]), SearchState { done: state.done | 1 << number, ..state })
                });
            for (action, next) in going.chain(doing) {
                let index = *index_of.entry(next).or_insert_with(|| {
                    visits.push(Visit { state: next, came: Some((current, action)), sources: Vec::new() });
                    visits.len() - 1
                });
                visits[index].sources.push(current as u32);
            }
            moves += ways.len() + at_hand.len();
            if moves.max(4 * visits.len()) > MOST_MOVES {
                return None;
            }
            current += 1;
        }
        Some(Self { tasks, bundles, visits })
    }

    /// For each visit, whether the Way Down can still be reached.
    fn winning(&self) -> Vec<bool> {
        let mut winning: Vec<bool> =
            self.visits.iter().map(|visit| visit.state.area == self.tasks.areas.exit).collect();
        let mut waiting: Vec<usize> = (0..self.visits.len()).filter(|&index| winning[index]).collect();
        while let Some(index) = waiting.pop() {
            for &source in &self.visits[index].sources {
                if !std::mem::replace(&mut winning[source as usize], true) {
                    waiting.push(source as usize);
                }
            }
        }
        winning
    }

    /// Whether Dot, in that area with those facts, is in a state that was found and can be won.
    #[cfg(test)]
    pub fn is_winning(&self, area: AreaId, facts: &crate::mechanism::Facts) -> bool {
        let circuit = self.tasks.areas.circuit();
        let is_done = |task: &&Task| task.devices.iter().all(|&device| circuit.is_solved(device, facts));
        let done = self.bundles.iter().rev().fold(0, |bits, bundle| bits << 1 | u128::from(bundle.iter().all(is_done)));
        let found = self.visits.iter().position(|visit| visit.state == SearchState { area, done });
        found.is_some_and(|index| self.winning()[index])
    }

    fn trap(&self, lost: usize, drop: &Way, can_be_won: bool, source: &Source) -> Fault {
        let (areas, dungeon) = (self.tasks.areas, self.tasks.areas.dungeon);
        let trail = std::iter::successors(self.visits[lost].came, |&(before, _)| self.visits[before].came);
        let mut moves: Vec<Move> = trail.map(|(_, action)| action).collect();
        moves.reverse();
        let told: Vec<String> =
            (1..).zip(&moves).map(|(number, &action)| format!("{number}. {}", tell(action, dungeon, source))).collect();

        let (flaw, verdict) = if can_be_won {
            (Flaw::Trap, "Dot can get stuck")
        } else {
            (Flaw::Unwinnable, "Dot gets stuck whichever way she goes")
        };
        let title = format!("{verdict}: after the one-way passage at {}, the Way Down can't be reached", drop.from);
        let mut mistake =
            Mistake::new(areas.span_of(drop), title).note(format!("from the start:\n{}", told.join("\n")));
        if let Some(lock) = dungeon.passages.between(drop.from, drop.to).and_then(Passage::lock)
            && drop.barriers.door.is_none()
        {
            let name = dungeon.lock_name(lock);
            mistake =
                mistake.note(format!("nothing opens the lock `{name}` on this seed, so it stands open from the start"));
        }

        let was_passed = |area: AreaId| {
            area == areas.start || moves.iter().any(|action| matches!(action, Move::Go(way) if way.area == area))
        };
        let undone =
            self.bundles.iter().enumerate().filter(|(number, _)| self.visits[lost].state.done >> number & 1 == 0);
        let left_behind = undone.map(|(_, bundle)| bundle[0]).find(|task| {
            task.thing.opens.is_some()
                && task.accesses.iter().any(|access| access.area != drop.area && was_passed(access.area))
        });
        if let Some(Task { thing, .. }) = left_behind {
            mistake =
                mistake.related(thing.span, format!("she leaves behind {}", name_and_line(thing, dungeon, source)));
        }
        let trapped = dungeon.layout.floor().filter(|&cell| areas.at(cell) == Some(drop.area));
        let mistake = mistake.help("add a way back or onward, or put what she needs beyond the passage");
        Fault { way_in: Some(drop.from), ..Fault::new(flaw, mistake, trapped.chain([drop.from])) }
    }
}

fn tell(action: Move, dungeon: &Dungeon, source: &Source) -> String {
    let room = |cell| dungeon.layout.room_at(cell).map(ToString::to_string).unwrap_or_default();
    match action {
        Move::Do(Task { thing, .. }) if thing.opens.is_none() => {
            format!("she takes a reward ({}), and the pedestals crumble", source.place(thing.span))
        }
        Move::Do(task) => format!("she finds {}", name_and_line(task.thing, dungeon, source)),
        Move::Go(way) if way.is_drop => format!("she takes the one-way passage at {}, into {}", way.from, room(way.to)),
        Move::Go(way) if way.barriers.door.is_some() => {
            format!("she opens the door at {}, into {}", way.from, room(way.to))
        }
        Move::Go(way) if way.barriers.cell.is_some() => format!("she steps to {}, where a pedestal stood", way.to),
        Move::Go(way) => format!("she goes on into {}", room(way.to)),
    }
}
