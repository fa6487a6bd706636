//! The states that a search has found, and the transitions between them.

use std::ops::Range;
use std::sync::Arc;

use super::areas::AreaId;
use crate::mechanism::Facts;

/// States are numbered as they are found.
pub(super) type StateId = u32;
/// Stands for all the states on the Way Down.
pub(super) const WON: StateId = u32::MAX - 1;
const NO_EDGE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Transition {
    /// An index into the acts.
    Do(u32),
    /// The way of that number out of that area.
    Go(AreaId, u32),
    Reset(AreaId),
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub target: StateId,
    pub transition: Transition,
}

struct State {
    facts: Arc<Facts>,
    /// Its part of the graph's `members`.
    areas: Range<u32>,
    /// Its part of the graph's `edges`. None until it is expanded.
    edges: Option<Range<u32>>,
    /// The state before it on a shortest trail from the first.
    came: Option<(StateId, Transition)>,
}

/// The areas of all the states lie in one list, and so do their edges, which spares each state two allocations.
#[derive(Default)]
pub(super) struct StateGraph {
    states: Vec<State>,
    members: Vec<AreaId>,
    edges: Vec<Edge>,
}

impl StateGraph {
    #[inline]
    pub fn add_state(&mut self, facts: Arc<Facts>, areas: Vec<AreaId>, came: Option<(StateId, Transition)>) {
        let first = self.members.len() as u32;
        self.members.extend(areas);
        self.states.push(State { facts, areas: first..self.members.len() as u32, edges: None, came });
    }

    /// It belongs to no state until [`Self::mark_expanded`].
    #[inline]
    pub fn add_edge(&mut self, target: StateId, transition: Transition) {
        self.edges.push(Edge { target, transition });
    }

    #[inline]
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Gives the state all the edges from that index on.
    #[inline]
    pub fn mark_expanded(&mut self, state: StateId, first_edge: usize) {
        self.states[state as usize].edges = Some(first_edge as u32..self.edges.len() as u32);
    }

    #[inline]
    pub fn is_expanded(&self, state: StateId) -> bool {
        self.states[state as usize].edges.is_some()
    }

    #[inline]
    pub fn shared_facts_of(&self, state: StateId) -> Arc<Facts> {
        self.states[state as usize].facts.clone()
    }

    #[inline]
    pub fn count(&self) -> StateId {
        self.states.len() as StateId
    }

    #[inline]
    pub fn facts_of(&self, state: StateId) -> &Facts {
        &self.states[state as usize].facts
    }

    #[inline]
    pub fn areas_of(&self, state: StateId) -> &[AreaId] {
        let Range { start, end } = self.states[state as usize].areas;
        &self.members[start as usize..end as usize]
    }

    #[inline]
    pub fn edges_of(&self, state: StateId) -> &[Edge] {
        self.states[state as usize]
            .edges
            .clone()
            .map_or(&[], |edges| &self.edges[edges.start as usize..edges.end as usize])
    }

    /// The fewest transitions that lead there from the first state.
    pub fn trail_to(&self, state: StateId) -> Vec<Transition> {
        let steps =
            std::iter::successors(self.states[state as usize].came, |&(before, _)| self.states[before as usize].came);
        let mut trail: Vec<Transition> = steps.map(|(_, transition)| transition).collect();
        trail.reverse();
        trail
    }

    /// The memory that its lists have taken, used or not.
    #[inline]
    pub fn bytes(&self) -> usize {
        4 * self.members.capacity()
            + size_of::<State>() * self.states.capacity()
            + size_of::<Edge>() * self.edges.capacity()
    }

    /// For each state, whether the Way Down can still be reached.
    pub fn winning(&self) -> Vec<bool> {
        // The edges into each state are a linked list: `into` holds a source, and the index of the next entry.
        let (mut last_into, mut into) = (vec![NO_EDGE; self.states.len()], Vec::with_capacity(self.edges.len()));
        let (mut winning, mut waiting) = (vec![false; self.states.len()], Vec::new());
        for state in 0..self.count() {
            for &Edge { target, .. } in self.edges_of(state) {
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
