//! The `Connect` step, one hallway at a time.
//!
//! The smallest group of joined rooms reaches out to whatever other group is nearest, until one is
//! left. Hallways count as rooms to end at, so none can ever cut the map in two.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;

use super::failure::{Cause, Outcome};
use super::job::Job;
use super::paths::Hallway;
use super::route::{Cost, Crossing, Request, STEP};
use super::site::Scope;
use crate::dungeon::{Cell, Form, NeighborhoodId, Region, Room, RoomId};
use crate::level::steps::{ConnectPlan, Spot, Style};
use crate::source::Mistake;

const ROOMS_TRIED_FOR_A_LOOP: usize = 5;
/// A detour of more steps than this is not measured: any loop that saves it is welcome.
const LONG_WAY_ROUND: i32 = 50;

#[derive(Clone, Debug)]
pub(super) struct Connecting {
    plan: ConnectPlan,
    door_percent: u32,
    /// The last is being worked on. Outside any neighborhood, each is connected within itself.
    scopes: Vec<Scope>,
    work: Option<Work>,
}

#[derive(Clone, Debug)]
struct Work {
    groups: Groups,
    loops_left: u32,
}

/// Rooms that are joined to each other, by index.
#[derive(Clone, Debug, Default)]
struct Groups {
    of_room: Vec<Option<usize>>,
    /// The unsealed rooms of the active region in each group.
    members: Vec<Vec<RoomId>>,
    by_size: BTreeSet<(usize, usize)>,
    /// Where each merged group went.
    merged_into: Vec<usize>,
}

impl Groups {
    fn of(&self, room: RoomId) -> Option<usize> {
        let mut group = (*self.of_room.get(room.index())?)?;
        while self.merged_into[group] != group {
            group = self.merged_into[group];
        }
        Some(group)
    }

    fn add(&mut self, rooms: &[RoomId], members: Vec<RoomId>) -> usize {
        let group = self.members.len();
        for room in rooms {
            self.of_room.resize(self.of_room.len().max(room.index() + 1), None);
            self.of_room[room.index()] = Some(group);
        }
        self.by_size.insert((members.len(), group));
        self.members.push(members);
        self.merged_into.push(group);
        group
    }

    fn merge(&mut self, a: RoomId, b: RoomId) {
        let Some((a, b)) = self.of(a).zip(self.of(b)).filter(|(a, b)| a != b) else { return };
        let mut sized = [a, b].map(|group| (self.members[group].len(), group));
        sized.sort_unstable();
        let [small, large] = sized.map(|entry| {
            self.by_size.remove(&entry);
            entry.1
        });
        let moved = std::mem::take(&mut self.members[small]);
        self.members[large].extend(moved);
        self.merged_into[small] = large;
        self.by_size.insert((self.members[large].len(), large));
    }
}

impl Connecting {
    pub fn new(job: &mut Job, plan: ConnectPlan) -> Self {
        let scopes = match job.scope.neighborhood {
            None if job.plan.is_staged => {
                let all = (0..job.site.dungeon.neighborhoods.len()).rev();
                all.filter_map(|index| job.scope_in(Some(NeighborhoodId(index)))).collect()
            }
            _ => vec![job.scope],
        };
        Self { plan, door_percent: plan.doors.map_or(0, |percent| job.draw(percent)), scopes, work: None }
    }

    /// Digs the next link; none when all is joined.
    pub fn advance(&mut self, job: &mut Job) -> Outcome<Option<String>> {
        while let Some(&scope) = self.scopes.last() {
            job.scope = scope;
            let mut work = self.work.take().unwrap_or_else(|| Work {
                groups: groups_in(job),
                loops_left: self.plan.loops.map_or(0, |loops| job.draw(loops)),
            });
            let summary = if work.groups.by_size.len() > 1 {
                self.join_smallest(job, &mut work.groups)?;
                if self.plan.by_squiggles { "a squiggle that joins rooms" } else { "a hallway" }
            } else if let Some(route) = (work.loops_left > 0).then(|| self.route_for_a_loop(job)).flatten() {
                self.dig(job, &route)?;
                work.loops_left -= 1;
                "a loop"
            } else {
                self.scopes.pop();
                continue;
            };
            self.work = Some(work);
            return Ok(Some(summary.to_owned()));
        }
        Ok(None)
    }

    fn join_smallest(&self, job: &mut Job, groups: &mut Groups) -> Outcome {
        let Some(&(_, smallest)) = groups.by_size.first() else { return Ok(()) };
        let members = &groups.members[smallest];
        let Some(route) = self.route(job, members, &|room| groups.of(room).is_some_and(|group| group != smallest))
        else {
            // The group with the least space around it is the one that is shut in.
            let all = groups.by_size.iter().map(|&(_, group)| &groups.members[group]);
            let shut_in = all.min_by_key(|members| job.free_cells_beside(members).len()).unwrap_or(members)[0];
            let room = job.site.room(shut_in);
            let title = format!("no route joins {room} to the other rooms {}", job.where_in_words());
            let help = "sealed paths, reserved rock, `NoPassage` or the region's edge shut it in: leave free cells beside it, or by its doorways";
            return Err(Cause::NoRoute.at(Mistake::new(job.span, title).related(room.span, "this room").help(help)));
        };
        for link in self.dig(job, &route)? {
            groups.add(&[link], vec![link]);
            for join in job.site.joins(link) {
                groups.merge(link, join.room);
            }
        }
        Ok(())
    }

    /// A loop stays on its side of every lock, secret door and one-way passage, so as not to spoil them.
    fn route_for_a_loop(&self, job: &mut Job) -> Option<Vec<Cell>> {
        let mut rooms = job.rooms();
        rooms.retain(|&room| !job.site.room(room).is_hall());
        rooms.shuffle(job.dice);
        // Rooms at dead ends gain the most.
        rooms.sort_by_key(|&room| job.site.joins(room).count());
        rooms.truncate(ROOMS_TRIED_FOR_A_LOOP);
        let routes = rooms.into_iter().filter_map(|room| {
            let hops = job.hops(room, |join| join.passage.is_none_or(|passage| passage.is_plain()));
            // Two joins apart is the other end of a hallway, which needs no twin.
            let is_goal = |&other: &RoomId| hops.to(other) > Some(2) && !job.site.room(other).is_hall();
            let goals: BTreeSet<RoomId> = hops.order.iter().copied().filter(is_goal).collect();
            let route = (!goals.is_empty()).then(|| self.route(job, &[room], &|other| goals.contains(&other)))??;
            let (first, last) = (route[0], route[route.len() - 1]);
            let near = Region::around([first, last]).grown(LONG_WAY_ROUND / 2).overlap(job.scope.region)?;
            let way_round =
                job.walk_from(first, near).at(last).map_or(route.len() as i32 + LONG_WAY_ROUND, |steps| steps as i32);
            Some((2 * way_round - 3 * route.len() as i32, route))
        });
        // The one that saves the most walking for the least digging.
        routes.max_by_key(|(gain, _)| *gain).map(|(_, route)| route)
    }

    fn route(&self, job: &mut Job, from: &[RoomId], is_goal: &dyn Fn(RoomId) -> bool) -> Option<Vec<Cell>> {
        let from: Vec<(RoomId, Cost)> =
            from.iter().map(|&room| (room, if job.site.room(room).is_hall() { 3 * STEP } else { 0 })).collect();
        let style = if self.plan.by_squiggles { Style::Winding } else { self.plan.style };
        let to = |room| is_goal(room).then_some(0);
        job.route(&Request {
            from: &from,
            to: &to,
            toward: None,
            region: job.scope.region,
            forbidden: &|_| false,
            is_sealed: false,
            style,
            crossing: Crossing::Never,
        })
    }

    fn dig(&self, job: &mut Job, route: &[Cell]) -> Outcome<Vec<RoomId>> {
        let neighborhood = job.scope.neighborhood;
        if !self.plan.by_squiggles {
            let [first, last] = [(); 2].map(|()| job.maybe_a_door(self.door_percent));
            return job.lay(route, Hallway { form: Form::Hall, name: None, neighborhood, first, last });
        }
        // The route is the spine, and the rest sprouts from a few places along it.
        let spine = &route[1..route.len() - 1];
        let mut cells = spine.to_vec();
        for _ in 0..=spine.len() / 5 {
            let (tip, last) = (job.pick(cells.len()), cells.len() - 1);
            cells.swap(tip, last);
            let count = cells.len() + 6 + job.pick(8);
            cells = job.grow(Form::Squiggle, cells, count);
        }
        let mut room = Room::new(Form::Squiggle, cells, job.span);
        room.neighborhood = neighborhood;
        let id = job.site.add_room(room);
        // Otherwise its passages are left to `Passages`, which may want a say in them.
        if self.plan.doors.is_some() {
            job.passages_of(id, Spot::Natural, self.door_percent)?;
        }
        Ok(vec![id])
    }
}

fn groups_in(job: &mut Job) -> Groups {
    let rooms = job.rooms();
    let mut groups = Groups::default();
    let mut seen = vec![false; job.site.dungeon.layout.id_count()];
    for &first in rooms.iter().filter(|&&room| !job.site.room(room).is_sealed()) {
        if std::mem::replace(&mut seen[first.index()], true) {
            continue;
        }
        let mut joined = vec![first];
        let mut next = 0;
        while let Some(&room) = joined.get(next) {
            let at_home =
                job.site.joins(room).filter(|join| job.site.room(join.room).neighborhood == job.scope.neighborhood);
            joined
                .extend(at_home.map(|join| join.room).filter(|room| !std::mem::replace(&mut seen[room.index()], true)));
            next += 1;
        }
        let members = joined
            .iter()
            .copied()
            .filter(|room| rooms.binary_search(room).is_ok() && !job.site.room(*room).is_sealed());
        groups.add(&joined, members.collect());
    }
    job.tools.effort.spend(60 * rooms.len());
    groups
}
