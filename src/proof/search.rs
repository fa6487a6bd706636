//! Finds every state that Dot can get into.
//!
//! A state is the facts, and the areas among which she can then walk to and fro. She goes to another by an act, by a
//! way that she can't simply take back, or by a reset. The search may be told to take some gains as soon as they are
//! at hand, which spares it every order and every subset of them; `orders` says when that is exact.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::acts::{Act, Doing, Stake};
use super::areas::{AreaId, Areas, Barriers, Way};
use super::rooms::Treatment;
use crate::dungeon::{Mobility, Move};
use crate::grid::Cell;
use crate::mechanism::{Facts, TooManyStates};

/// Work is counted in ways looked at. This much takes about half a second.
const MOST_WORK: usize = 30_000_000;
const MOST_BYTES: usize = 100_000_000;
const UNSEEN: u32 = u32::MAX;

/// An index into a search's states.
pub(super) type StateId = u32;
/// Stands for all the states on the Way Down.
pub(super) const WON: StateId = u32::MAX - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Transition {
    /// An index into the acts.
    Do(u32),
    /// The way of that number out of that area.
    Go(AreaId, u32),
    Reset(AreaId),
}

struct State {
    facts: Arc<Facts>,
    /// Among `members` and `edges`. It has no edges until it is expanded.
    areas: Range<u32>,
    edges: Option<Range<u32>>,
    /// The state before it on a shortest trail from the first.
    came: Option<(StateId, Transition)>,
}

pub(super) struct Search<'a> {
    pub areas: &'a Areas<'a>,
    pub acts: &'a [Act<'a>],
    /// By act: whether it is done as soon as it is at hand.
    pub is_eager: Vec<bool>,
    /// By area.
    acts_in: Vec<Vec<(u32, Barriers)>>,
    /// By area: the numbers of its ways that may be more than a walk to and fro.
    leaps: Vec<Vec<u32>>,
    /// By area: its cell, if it is a lone cell of a puzzle room.
    room_cells: Vec<Option<Cell>>,
    states: Vec<State>,
    members: Vec<AreaId>,
    edges: Vec<(StateId, Transition)>,
    /// Where each value of the facts has its row in `by_area`. Only looked up, so its order reaches no result.
    rows: FxHashMap<Arc<Facts>, usize>,
    by_area: Vec<StateId>,
    /// By area: whether she has been there or passed over it, in any state.
    pub visited: Vec<bool>,
    /// By area: the last flood that came to it.
    floods: Vec<u32>,
    flood: u32,
    pub work: usize,
}

impl<'a> Search<'a> {
    /// With every gain taken at once.
    pub fn new(areas: &'a Areas<'a>, acts: &'a [Act<'a>]) -> Self {
        let mut acts_in = vec![Vec::new(); areas.count()];
        for (index, act) in (0..).zip(acts) {
            for access in &act.accesses {
                acts_in[access.area.index()].push((index, access.barriers));
            }
        }
        let mut room_cells = vec![None; areas.count()];
        for &cell in areas.lone_cells.iter().filter(|&&cell| areas.treatment_at(cell).is_some()) {
            if let Some(area) = areas.at(cell) {
                room_cells[area.index()] = Some(cell);
            }
        }
        let is_a_leap = |(_, way): &(u32, &Way)| !way.is_two_way || way.is_tricky;
        let leaps = areas
            .ways_by_area()
            .map(|ways| (0..).zip(ways).filter(is_a_leap).map(|(number, _)| number).collect())
            .collect();
        Self {
            areas,
            acts,
            leaps,
            is_eager: acts.iter().map(|act| act.stake == Stake::Gain).collect(),
            acts_in,
            room_cells,
            states: Vec::new(),
            members: Vec::new(),
            edges: Vec::new(),
            rows: FxHashMap::default(),
            by_area: Vec::new(),
            visited: vec![false; areas.count()],
            floods: vec![0; areas.count()],
            flood: 0,
            work: 0,
        }
    }

    /// The facts as they are when Dot has come to her start.
    pub fn first_facts(&self) -> Facts {
        let mut facts = self.areas.circuit().start().clone();
        if let Some(start) = self.areas.dungeon.start {
            self.areas.rulebook.fire_pivots(start, &mut facts);
        }
        facts
    }

    /// All that follows from the start, breadth first. The start is state 0.
    pub fn explore(&mut self) -> Result<(), TooManyStates> {
        self.state_of(&mut self.first_facts(), self.areas.start, None);
        let mut next = 0;
        while next < self.count() {
            self.expand(next)?;
            next += 1;
        }
        Ok(())
    }

    /// The fewest transitions from there to the Way Down. It must be the search's first use.
    pub fn way_to_win(&mut self, facts: &Facts, area: AreaId) -> Option<Vec<Transition>> {
        self.state_of(&mut facts.clone(), area, None);
        let mut next = 0;
        while next < self.count() {
            self.expand(next).ok()?;
            if let Some(&(_, last)) = self.edges_of(next).iter().find(|(target, _)| *target == WON) {
                return Some([self.trail_to(next), vec![last]].concat());
            }
            next += 1;
        }
        None
    }

    pub fn count(&self) -> StateId {
        self.states.len() as StateId
    }

    pub fn facts_of(&self, state: StateId) -> &Facts {
        &self.states[state as usize].facts
    }

    pub fn areas_of(&self, state: StateId) -> &[AreaId] {
        let Range { start, end } = self.states[state as usize].areas;
        &self.members[start as usize..end as usize]
    }

    pub fn edges_of(&self, state: StateId) -> &[(StateId, Transition)] {
        self.states[state as usize]
            .edges
            .clone()
            .map_or(&[], |edges| &self.edges[edges.start as usize..edges.end as usize])
    }

    pub fn trail_to(&self, state: StateId) -> Vec<Transition> {
        let steps =
            std::iter::successors(self.states[state as usize].came, |&(before, _)| self.states[before as usize].came);
        let mut trail: Vec<Transition> = steps.map(|(_, transition)| transition).collect();
        trail.reverse();
        trail
    }

    pub fn way(&self, area: AreaId, number: u32) -> &'a Way {
        &self.areas.ways_from(area)[number as usize]
    }

    /// The state of one who is in that area with those facts. Its eager gains are added to them.
    pub fn state_of(&mut self, facts: &mut Facts, area: AreaId, came: Option<(StateId, Transition)>) -> StateId {
        if area == self.areas.exit {
            self.visited[area.index()] = true;
            return WON;
        }
        let (mut shared, mut row) = self.row_of(facts);
        let slot = row + area.index();
        if self.by_area[slot] != UNSEEN {
            return self.by_area[slot];
        }
        let mut has_gained = false;
        let reached = self.settle(facts, area, |_| has_gained = true);
        if has_gained {
            (shared, row) = self.row_of(facts);
        }
        if self.by_area[row + area.index()] == UNSEEN {
            for area in &reached {
                self.by_area[row + area.index()] = self.states.len() as StateId;
                self.visited[area.index()] = true;
            }
            let first = self.members.len() as u32;
            self.members.extend(reached);
            self.states.push(State { facts: shared, areas: first..self.members.len() as u32, edges: None, came });
        }
        self.by_area[slot] = self.by_area[row + area.index()];
        self.by_area[slot]
    }

    fn row_of(&mut self, facts: &Facts) -> (Arc<Facts>, usize) {
        self.work += 10 + facts.size() / 16;
        if let Some((shared, &row)) = self.rows.get_key_value(facts) {
            return (shared.clone(), row);
        }
        let (shared, row) = (Arc::new(facts.clone()), self.by_area.len());
        self.work += 30 + self.areas.count() / 8;
        self.by_area.resize(row + self.areas.count(), UNSEEN);
        self.rows.insert(shared.clone(), row);
        (shared, row)
    }

    /// Takes every eager gain at hand, and lists them. Gives the areas among which she can then walk to and fro.
    pub fn settle(&mut self, facts: &mut Facts, area: AreaId, mut note: impl FnMut(Transition)) -> Vec<AreaId> {
        let circuit = self.areas.circuit();
        loop {
            let (reached, mut has_opened_a_way) = (self.spread(facts, area), false);
            for &(index, barriers) in reached.iter().flat_map(|area| &self.acts_in[area.index()]) {
                let act = &self.acts[index as usize];
                if self.is_eager[index as usize] && act.is_possible(circuit, facts) && barriers.let_by(circuit, facts) {
                    act.carry_out(circuit, facts);
                    note(Transition::Do(index));
                    has_opened_a_way |= !act.takes_a_small_key();
                }
            }
            if !has_opened_a_way {
                return reached;
            }
        }
    }

    pub fn spread(&mut self, facts: &Facts, area: AreaId) -> Vec<AreaId> {
        self.flood += 1;
        self.floods[area.index()] = self.flood;
        let mut reached = Vec::with_capacity(self.areas.count().min(64));
        reached.push(area);
        let mut next = 0;
        while let Some(&area) = reached.get(next) {
            let ways = self.areas.ways_from(area);
            self.work += ways.len() + self.acts_in[area.index()].len();
            for way in ways {
                if self.floods[way.area.index()] != self.flood && self.is_plain(way, facts) {
                    self.floods[way.area.index()] = self.flood;
                    reached.push(way.area);
                }
            }
            next += 1;
        }
        reached
    }

    /// Whether she can take the way now, and take it back, with nothing coming of it.
    #[inline(always)]
    pub fn is_plain(&self, way: &Way, facts: &Facts) -> bool {
        way.is_two_way
            && way.barriers.let_by(self.areas.circuit(), facts)
            && (!way.is_tricky || self.is_bare(way, facts))
    }

    #[inline(never)]
    fn is_bare(&self, way: &Way, facts: &Facts) -> bool {
        let now = self.areas.with_facts(facts);
        let room_of = |cell| now.puzzle_room_at(cell).map(|room| room.room);
        now.admits(way.to, Mobility::Route)
            && now.admits(way.from, Mobility::Route)
            && room_of(way.from) == room_of(way.to)
    }

    /// Makes a transition from a state that has those areas. Gives her area after it, or none if it can't be made.
    pub fn take(&mut self, transition: Transition, reached: &[AreaId], facts: &mut Facts) -> Option<AreaId> {
        let (areas, circuit) = (self.areas, self.areas.circuit());
        match transition {
            Transition::Do(index) => {
                let act = &self.acts[index as usize];
                let access = act
                    .accesses
                    .iter()
                    .find(|access| reached.contains(&access.area) && access.barriers.let_by(circuit, facts))?;
                act.is_possible(circuit, facts).then(|| self.carry_out(act, access.area, facts))?
            }
            Transition::Go(area, number) => reached.contains(&area).then(|| self.go(self.way(area, number), facts))?,
            Transition::Reset(area) => {
                let cell = self.room_cells[area.index()].filter(|_| reached.contains(&area))?;
                areas.at(*areas.rulebook.play(areas.dungeon, cell, Move::Reset, facts)?.last()?)
            }
        }
    }

    /// Gives the area that she is in afterwards.
    #[inline]
    fn carry_out(&self, act: &Act, area: AreaId, facts: &mut Facts) -> Option<AreaId> {
        act.carry_out(self.areas.circuit(), facts);
        act.stance
            .and_then(|stance| self.areas.with_facts(facts).refuge(stance))
            .map_or(Some(area), |refuge| self.areas.at(refuge))
    }

    fn go(&mut self, way: &Way, facts: &mut Facts) -> Option<AreaId> {
        let areas = self.areas;
        if !way.barriers.let_by(areas.circuit(), facts) {
            return None;
        }
        if !way.is_tricky {
            return Some(way.area);
        }
        self.work += 8;
        let stride = areas.with_facts(facts).stride(way.from, way.from.direction_to(way.to)?)?;
        areas.rulebook.take_stride(areas.dungeon, &stride, facts);
        areas.rulebook.fire_pivots(stride.landing(), facts);
        // A room that is solved alone is bare floor to the search, which needs no entry.
        if areas.treatment_at(stride.landing()) != Some(Treatment::Searched) {
            areas.rulebook.forget_entry(facts);
        }
        for area in stride.path.iter().filter_map(|&cell| areas.at(cell)) {
            self.visited[area.index()] = true;
        }
        areas.at(areas.with_facts(facts).refuge(stride.landing()).unwrap_or(stride.landing()))
    }

    pub fn expand(&mut self, state: StateId) -> Result<(), TooManyStates> {
        if self.states[state as usize].edges.is_some() {
            return Ok(());
        }
        let (facts, reached) = (self.states[state as usize].facts.clone(), self.areas_of(state).to_vec());
        let (circuit, first, row) = (self.areas.circuit(), self.edges.len(), self.rows[&facts]);
        let (mut after, mut transitions) = ((*facts).clone(), Vec::with_capacity(32));
        // All small locks that are still shut answer alike.
        let mut has_a_key = None;
        let mut is_next = |act: &Act| match act.doing {
            Doing::Open(door, _) if act.stake == Stake::Spend => {
                !facts.has(door.opened()) && *has_a_key.get_or_insert_with(|| act.is_next(circuit, &facts))
            }
            Doing::Open(..) | Doing::Finish(_) | Doing::Flip(_) => act.is_next(circuit, &facts),
        };
        for &area in &reached {
            for &(index, barriers) in &self.acts_in[area.index()] {
                if !self.is_eager[index as usize]
                    && is_next(&self.acts[index as usize])
                    && barriers.let_by(circuit, &facts)
                    && transitions.iter().all(|&(known, _)| known != Transition::Do(index))
                {
                    transitions.push((Transition::Do(index), area));
                }
            }
            for &number in &self.leaps[area.index()] {
                let way = self.way(area, number);
                if way.barriers.let_by(circuit, &facts) && !self.is_plain(way, &facts) {
                    transitions.push((Transition::Go(area, number), area));
                }
            }
            self.work += 2 * self.areas.ways_from(area).len() + transitions.len() / 8;
        }
        transitions.extend(self.room_cells[reached[0].index()].map(|_| (Transition::Reset(reached[0]), reached[0])));
        for (transition, from) in transitions {
            // A bare drop changes no fact, so it lands in this row.
            if let Transition::Go(area, number) = transition
                && let way = self.way(area, number)
                && !way.is_tricky
                && let known = self.by_area[row + way.area.index()]
                && known != UNSEEN
            {
                self.edges.push((known, transition));
                continue;
            }
            after.clone_from(&facts);
            let landing = if let Transition::Do(index) = transition {
                self.carry_out(&self.acts[index as usize], from, &mut after)
            } else {
                self.take(transition, &reached, &mut after)
            };
            if let Some(area) = landing {
                let target = self.state_of(&mut after, area, Some((state, transition)));
                // Even one that leads back to this state counts, since with fewer gains it might not.
                self.edges.push((target, transition));
            }
            if self.work > MOST_WORK || self.bytes() > MOST_BYTES {
                return Err(TooManyStates);
            }
        }
        self.states[state as usize].edges = Some(first as u32..self.edges.len() as u32);
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.work >= MOST_WORK
    }

    /// With the room that the lists have in hand.
    fn bytes(&self) -> usize {
        let per_row = self.areas.circuit().start().size() + 96;
        self.rows.len() * per_row
            + 4 * (self.by_area.capacity() + self.members.capacity())
            + size_of::<State>() * self.states.capacity()
            + size_of::<(StateId, Transition)>() * self.edges.capacity()
    }

    /// For each state, whether the Way Down can still be reached.
    pub fn winning(&self) -> Vec<bool> {
        // The edges into each state, as linked lists.
        let (mut last_into, mut into) = (vec![UNSEEN; self.states.len()], Vec::with_capacity(self.edges.len()));
        let (mut winning, mut waiting) = (vec![false; self.states.len()], Vec::new());
        for state in 0..self.count() {
            for &(target, _) in self.edges_of(state) {
                if target == WON {
                    waiting.push(state);
                } else if target != state {
                    into.push((state, std::mem::replace(&mut last_into[target as usize], into.len() as u32)));
                }
            }
        }
        while let Some(state) = waiting.pop() {
            if !std::mem::replace(&mut winning[state as usize], true) {
                let edges = std::iter::successors(into.get(last_into[state as usize] as usize), |&&(_, next)| {
                    into.get(next as usize)
                });
                waiting.extend(edges.map(|&(source, _)| source).filter(|&source| !winning[source as usize]));
            }
        }
        winning
    }
}
