//! Questions about how rooms hang together.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::num::NonZeroU32;

use petgraph::Graph;
use petgraph::algo::kosaraju_scc;
use rustc_hash::FxHashSet;

use crate::building::effort::Effort;
use crate::building::site::{Join, Site};
use crate::dungeon::{Door, LockId, Passage, RoomId, WiredPiece, Wiring};
use crate::grid::{Cell, Grid, Maze, Region};
use crate::level::Plan;

pub(crate) type RoomSet = FxHashSet<RoomId>;

pub(crate) fn reached_from(
    site: &Site,
    effort: &mut Effort,
    origin: RoomId,
    may_cross: impl Fn(&Join) -> bool,
) -> RoomSet {
    let (mut reached, mut waiting) = (RoomSet::from_iter([origin]), vec![origin]);
    while let Some(room) = waiting.pop() {
        waiting.extend(site.joins(room).filter(&may_cross).map(|join| join.room).filter(|&room| reached.insert(room)));
    }
    effort.spend(30 * reached.len());
    reached
}

/// Groups `rooms` so that in each group Dot can get from any room to any other.
/// A group that leads to another comes after it.
pub(crate) fn find_rings(
    site: &Site,
    effort: &mut Effort,
    rooms: &[RoomId],
    may_cross: impl Fn(&Join) -> bool,
) -> Vec<Vec<RoomId>> {
    let mut graph = Graph::<RoomId, ()>::with_capacity(rooms.len(), 3 * rooms.len());
    let nodes: Vec<_> = rooms.iter().map(|&room| graph.add_node(room)).collect();
    for (&room, &node) in rooms.iter().zip(&nodes) {
        for join in site.joins(room).filter(|join| join.leads_out() && may_cross(join)) {
            if let Ok(other) = rooms.binary_search(&join.room) {
                graph.add_edge(node, nodes[other], ());
            }
        }
    }
    effort.spend(50 * rooms.len());
    let sorted = |ring: Vec<_>| {
        let mut ring: Vec<RoomId> = ring.into_iter().map(|node| graph[node]).collect();
        ring.sort_unstable();
        ring
    };
    kosaraju_scc(&graph).into_iter().map(sorted).collect()
}

/// Where one-way passages make an order among `rooms`: the rooms to begin in, and those where Dot ends up.
pub(crate) fn top_and_bottom(site: &Site, effort: &mut Effort, rooms: &[RoomId]) -> [Vec<RoomId>; 2] {
    let has_drops =
        site.dungeon.passages.has_a_drop() && rooms.iter().any(|&room| site.joins(room).any(|join| !join.leads_out()));
    let rings = if has_drops { find_rings(site, effort, rooms, |_| true) } else { Vec::new() };
    [rings.last(), rings.first()].map(|ring| ring.map_or_else(|| rooms.to_vec(), Clone::clone))
}

/// Those of `rooms` that hidden doors part from the greater number. Nothing that Dot needs should lie in them.
pub(crate) fn secret_rooms(site: &Site, effort: &mut Effort, rooms: &[RoomId]) -> Vec<RoomId> {
    let is_hidden = |passage: &Passage| passage.door == Some(Door::Hidden);
    if !site.dungeon.passages.iter().any(is_hidden) {
        return Vec::new();
    }
    let is_open = |join: &Join| !join.passage.as_ref().is_some_and(is_hidden);
    let mut left = rooms.to_vec();
    let mut parts = Vec::new();
    while let Some(&first) = left.first() {
        let in_reach = reached_from(site, effort, first, is_open);
        parts.push(left.extract_if(.., |&mut room| in_reach.contains(&room)).collect::<Vec<_>>());
    }
    parts.sort_by_key(|part| Reverse(part.len()));
    parts.into_iter().skip(1).flatten().collect()
}

/// The rooms that Dot can reach from `origin` before she has opened `lock`.
/// The puzzles in the rooms that she reaches are taken as solved, and so is a lock that has no pieces yet.
fn rooms_before(site: &Site, effort: &mut Effort, lock: LockId, origin: RoomId) -> RoomSet {
    let (wiring, dungeon) = (Wiring::of(&site.dungeon), &site.dungeon);
    let (circuit, mut facts) = (&wiring.circuit, wiring.circuit.start().clone());
    let mut unsolved: Vec<&WiredPiece> = wiring.pieces.iter().filter(|wired| wired.lock.is_some()).collect();
    loop {
        let yields = |passage: Passage| {
            let door = wiring.door_between(dungeon, passage.from, passage.to);
            // Other kinds of door are taken for open: what they need is placed afterwards, to suit.
            passage.lock().is_none()
                || passage.lock() != Some(lock) && door.is_none_or(|door| circuit.yields(door.barrier, &facts))
        };
        let in_reach = reached_from(site, effort, origin, |join| join.leads_out() && join.passage.is_none_or(yields));
        let is_reached =
            |wired: &mut &WiredPiece| dungeon.layout.owner(wired.at).is_some_and(|room| in_reach.contains(&room));
        let reached: Vec<&WiredPiece> = unsolved.extract_if(.., is_reached).collect();
        if reached.is_empty() {
            return in_reach;
        }
        for wired in reached {
            facts.recall(circuit[wired.device].solved);
        }
    }
}

/// Narrows `rooms` to where a piece of `lock` is safe, as far as that leaves any: rooms that Dot
/// reaches before the door, and can go back to from it.
pub(crate) fn near_side_of(site: &Site, level: &Plan, effort: &mut Effort, lock: LockId, rooms: &mut Vec<RoomId>) {
    let door = site.dungeon.passages.iter().find(|passage| passage.lock() == Some(lock)).copied();
    let origin = if site.dungeon.start.is_some() || !level.sets_start { site.first_room() } else { None };
    let [from, to] =
        [door.map(|door| door.from), door.map(|door| door.to)].map(|cell| cell.and_then(|cell| site.owner(cell)));
    let mut narrow = |before: &RoomSet| {
        if rooms.iter().any(|&room| before.contains(&room)) {
            rooms.retain(|&room| before.contains(&room));
        }
    };
    // Until the start is known and joined to the door, its `from` end is taken for the near side.
    let mut near = from;
    if let Some(before) = origin.map(|origin| rooms_before(site, effort, lock, origin)) {
        narrow(&before);
        near = [from, to].into_iter().flatten().find(|&room| before.contains(&room)).or(from);
    }
    if let Some(near) = near {
        narrow(&rooms_before(site, effort, lock, near));
        // The room just behind the door may seem open only because a wall is still undecided.
        let behind = if from == Some(near) { to } else { from };
        if rooms.len() > 1 {
            rooms.retain(|&room| Some(room) != behind);
        }
    }
}

/// The steps from one cell to each that it leads to. They count from 1, so that a new grid is all zeros.
pub(crate) struct Walk(Grid<Option<NonZeroU32>>);

impl Walk {
    #[inline]
    pub fn to(&self, cell: Cell) -> Option<u32> {
        self.0.at(cell).map(|steps| steps.get() - 1)
    }
}

/// Walking distances, through locks and through the walls that are yet to get their passage.
pub(crate) fn walk_from(site: &Site, effort: &mut Effort, origin: Cell, region: Region) -> Walk {
    walk_in(site, effort, origin, &site.dungeon.layout.maze(region))
}

/// The same, for several walks in one region of a layout that doesn't change meanwhile.
pub(crate) fn walk_in(site: &Site, effort: &mut Effort, origin: Cell, maze: &Maze) -> Walk {
    effort.spend(2 * maze.region().area());
    let may_cross = |cell: Cell, side| {
        let rooms = || site.owner(cell).zip(site.owner(cell.step(side)));
        site.dungeon.has_a_way(cell, side) || rooms().is_some_and(|(here, there)| site.is_undecided(here, there))
    };
    let mut steps = Grid::new(maze.region(), None);
    maze.flood(&mut steps, origin, NonZeroU32::MIN, |steps| steps.saturating_add(1), may_cross);
    Walk(steps)
}

/// The rooms that a passage, or nothing but hallways, joins to any of those.
pub(crate) fn next_door(site: &Site, effort: &mut Effort, rooms: &[RoomId]) -> BTreeSet<RoomId> {
    let (mut seen, mut waiting) = (BTreeSet::from_iter(rooms.iter().copied()), rooms.to_vec());
    while let Some(room) = waiting.pop() {
        effort.spend(40);
        waiting.extend(
            site.joins(room).map(|join| join.room).filter(|&other| seen.insert(other) && site.room(other).is_hall()),
        );
    }
    seen.retain(|room| !rooms.contains(room) && !site.room(*room).is_hall());
    seen
}
