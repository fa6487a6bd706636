//! Questions about how rooms hang together.

use std::collections::VecDeque;

use petgraph::Graph;
use petgraph::algo::kosaraju_scc;

use super::job::Job;
use super::site::Join;
use crate::dungeon::{Cell, Direction, Grid, LockId, LockSet, Region, RoomId, distances};

/// How far one room is from another.
#[derive(Clone, Copy, Default)]
pub(super) struct Trek {
    pub joins: u32,
    /// Roughly: from each room's middle to the next one's.
    pub steps: u32,
}

/// The rooms reached from one, nearest first.
pub(super) struct Hops {
    pub order: Vec<RoomId>,
    by_room: Vec<Option<Trek>>,
}

impl Hops {
    pub fn to(&self, room: RoomId) -> Option<Trek> {
        self.by_room[room.index()]
    }
}

impl Job<'_> {
    pub fn hops(&mut self, origin: RoomId, may_cross: impl Fn(&Join) -> bool) -> Hops {
        let mut hops = Hops { order: Vec::new(), by_room: vec![None; self.site.dungeon.layout.id_count()] };
        hops.by_room[origin.index()] = Some(Trek::default());
        let mut queue = VecDeque::from([(origin, Trek::default())]);
        while let Some((room, trek)) = queue.pop_front() {
            hops.order.push(room);
            for join in self.site.joins(room).filter(&may_cross) {
                if hops.by_room[join.room.index()].is_none() {
                    let trek =
                        Trek { joins: trek.joins + 1, steps: trek.steps + self.site.steps_between(room, join.room) };
                    hops.by_room[join.room.index()] = Some(trek);
                    queue.push_back((join.room, trek));
                }
            }
        }
        self.tools.effort.spend(hops.by_room.len() / 8 + 30 * hops.order.len());
        hops
    }

    /// Groups `rooms` so that in each group Dot can get from any room to any other.
    /// A group that leads to another comes after it.
    pub fn rings(&mut self, rooms: &[RoomId], may_cross: impl Fn(&Join) -> bool) -> Vec<Vec<RoomId>> {
        let mut graph = Graph::<RoomId, ()>::new();
        let nodes: Vec<_> = rooms.iter().map(|&room| graph.add_node(room)).collect();
        for (&room, &node) in rooms.iter().zip(&nodes) {
            for join in self.site.joins(room).filter(|join| join.leads_out && may_cross(join)) {
                if let Ok(other) = rooms.binary_search(&join.room) {
                    graph.add_edge(node, nodes[other], ());
                }
            }
        }
        self.tools.effort.spend(50 * rooms.len());
        let sorted = |ring: Vec<_>| {
            let mut ring: Vec<RoomId> = ring.into_iter().map(|node| graph[node]).collect();
            ring.sort_unstable();
            ring
        };
        kosaraju_scc(&graph).into_iter().map(sorted).collect()
    }

    /// Where one-way passages make an order among `rooms`: the rooms to begin in, and those where Dot ends up.
    pub fn top_and_bottom(&mut self, rooms: &[RoomId]) -> [Vec<RoomId>; 2] {
        let has_drops = rooms.iter().any(|&room| self.site.joins(room).any(|join| !join.leads_out));
        let rings = if has_drops { self.rings(rooms, |_| true) } else { Vec::new() };
        [rings.last(), rings.first()].map(|ring| ring.map_or_else(|| rooms.to_vec(), Clone::clone))
    }

    /// The rooms that Dot can reach from `origin` before she has opened `lock`.
    /// A lock that has no pieces yet is taken to open in time.
    pub fn rooms_before(&mut self, lock: LockId, origin: RoomId) -> Hops {
        let pieces: Vec<(LockId, RoomId)> =
            self.site.dungeon.things().filter_map(|thing| thing.opens.zip(self.site.owner(thing.at))).collect();
        let mut open = pieces.iter().fold(LockSet::ALL.without(lock), |open, (lock, _)| open.without(*lock));
        loop {
            let hops = self.hops(origin, |join| {
                join.leads_out && join.passage.and_then(|passage| passage.lock()).is_none_or(|lock| open.has(lock))
            });
            let missed = pieces.iter().filter(|(_, room)| hops.to(*room).is_none());
            let now_open = missed.fold(LockSet::ALL.without(lock), |open, (lock, _)| open.without(*lock));
            if std::mem::replace(&mut open, now_open) == now_open {
                return hops;
            }
        }
    }

    /// Walking distances, through locks and through the walls that are yet to get their passage.
    pub fn walk_from(&mut self, origin: Cell, region: Region) -> Grid<Option<u32>> {
        self.tools.effort.spend(2 * region.area());
        let site = &*self.site;
        distances(region, origin, |cell, direction: Direction| {
            match site.owner(cell).zip(site.owner(cell.step(direction))) {
                Some((here, there)) => site.dungeon.leads(cell, direction) || site.is_undecided(here, there),
                None => false,
            }
        })
    }
}
