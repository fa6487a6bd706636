//! Finds every state that Dot can get into.
//!
//! A state is the facts, and the areas among which she can then walk to and fro. She goes to another by an act, by a
//! way that she can't simply take back, or by a reset. The search may be told to take some gains as soon as they are
//! at hand, which spares it every order and every subset of them; `orders` says when that is exact.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::acts::{Act, Doing, Stake};
use super::areas::{AreaId, Areas, Barriers, Way};
use super::rooms::Treatment;
use super::states::{StateGraph, StateId, Transition, WON};
use crate::dungeon::{Mobility, Move};
use crate::grid::Cell;
use crate::mechanism::{Facts, TooManyStates};

/// Work is counted in ways looked at. This much takes about half a second.
const MOST_WORK: usize = 30_000_000;
const MOST_BYTES: usize = 100_000_000;
/// In `state_in`: no state has been found with those facts and that area.
const UNSEEN: StateId = u32::MAX;

pub(super) struct Search<'a> {
    pub areas: &'a Areas<'a>,
    pub acts: &'a [Act<'a>],
    /// By act: whether it is done as soon as it is at hand.
    pub is_eager: Vec<bool>,
    /// By area: the acts that can be done from it, each with what bars her from doing so.
    acts_in: Vec<Vec<(u32, Barriers)>>,
    /// By area: the numbers of its ways that may be more than a walk to and fro.
    exits: Vec<Vec<u32>>,
    /// By area: its cell, if it is a lone cell of a puzzle room.
    room_cells: Vec<Option<Cell>>,
    pub graph: StateGraph,
    /// Where each value of the facts has its row in `state_in`. Only looked up, so its order reaches no result.
    rows: FxHashMap<Arc<Facts>, usize>,
    /// A row for each value of the facts, with the state that Dot is then in for each area.
    state_in: Vec<StateId>,
    /// By area: whether she has been there or passed over it, in any state.
    pub visited: Vec<bool>,
    /// By area: the number of the last flood that came to it, so that no flood has to clear it.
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
        let is_an_exit = |(_, way): &(u32, &Way)| !way.is_two_way || way.is_tricky;
        let exits = areas
            .ways_by_area()
            .map(|ways| (0..).zip(ways).filter(is_an_exit).map(|(number, _)| number).collect())
            .collect();
        Self {
            areas,
            acts,
            exits,
            is_eager: acts.iter().map(|act| act.stake == Stake::Gain).collect(),
            acts_in,
            room_cells,
            graph: StateGraph::default(),
            rows: FxHashMap::default(),
            state_in: Vec::new(),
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
        while next < self.graph.count() {
            self.expand(next)?;
            next += 1;
        }
        Ok(())
    }

    /// The fewest transitions from there to the Way Down. It must be the search's first use.
    pub fn way_to_win(&mut self, facts: &Facts, area: AreaId) -> Option<Vec<Transition>> {
        self.state_of(&mut facts.clone(), area, None);
        let mut next = 0;
        while next < self.graph.count() {
            self.expand(next).ok()?;
            if let Some(last) = self.graph.edges_of(next).iter().find(|edge| edge.target == WON) {
                return Some([self.graph.trail_to(next), vec![last.transition]].concat());
            }
            next += 1;
        }
        None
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
        if self.state_in[slot] != UNSEEN {
            return self.state_in[slot];
        }
        let mut has_gained = false;
        let reached = self.settle(facts, area, |_| has_gained = true);
        if has_gained {
            (shared, row) = self.row_of(facts);
        }
        if self.state_in[row + area.index()] == UNSEEN {
            for area in &reached {
                self.state_in[row + area.index()] = self.graph.count();
                self.visited[area.index()] = true;
            }
            self.graph.add_state(shared, reached, came);
        }
        self.state_in[slot] = self.state_in[row + area.index()];
        self.state_in[slot]
    }

    fn row_of(&mut self, facts: &Facts) -> (Arc<Facts>, usize) {
        self.work += 10 + facts.size() / 16;
        if let Some((shared, &row)) = self.rows.get_key_value(facts) {
            return (shared.clone(), row);
        }
        let (shared, row) = (Arc::new(facts.clone()), self.state_in.len());
        self.work += 30 + self.areas.count() / 8;
        self.state_in.resize(row + self.areas.count(), UNSEEN);
        self.rows.insert(shared.clone(), row);
        (shared, row)
    }

    /// Takes every eager gain at hand, and tells `note`. Gives the areas among which she can then walk to and fro.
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

    /// The areas among which she can walk to and fro from that one.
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

    /// Whether a tricky way is only a step as things stand: both its cells are free, and it neither enters
    /// nor leaves a puzzle room.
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

    /// Finds the edges out of a state, and adds the states that they lead to.
    pub fn expand(&mut self, state: StateId) -> Result<(), TooManyStates> {
        if self.graph.is_expanded(state) {
            return Ok(());
        }
        let (facts, reached) = (self.graph.shared_facts_of(state), self.graph.areas_of(state).to_vec());
        let (circuit, first, row) = (self.areas.circuit(), self.graph.edge_count(), self.rows[&facts]);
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
            for &number in &self.exits[area.index()] {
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
                && let known = self.state_in[row + way.area.index()]
                && known != UNSEEN
            {
                self.graph.add_edge(known, transition);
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
                self.graph.add_edge(target, transition);
            }
            if self.work > MOST_WORK || self.bytes() > MOST_BYTES {
                return Err(TooManyStates);
            }
        }
        self.graph.mark_expanded(state, first);
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.work >= MOST_WORK
    }

    /// Roughly the memory that it has taken.
    fn bytes(&self) -> usize {
        let per_row = self.areas.circuit().start().size() + 96;
        self.rows.len() * per_row + 4 * self.state_in.capacity() + self.graph.bytes()
    }
}
