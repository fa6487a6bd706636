//! The `Connect` step, one hallway at a time.
//!
//! The smallest group of joined rooms reaches out to whatever other group is nearest, until one is
//! left. Hallways count as rooms to end at, so none can ever cut the map in two.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rand::seq::SliceRandom;

use super::context::StepContext;
use crate::building::failure::{Cause, Outcome};
use crate::building::services::blame::Enclosure;
use crate::building::services::detours::{Detour, Detours};
use crate::building::services::groups::Groups;
use crate::building::services::hallways::Hallway;
use crate::building::services::routing::{Cost, Forbidden, GOALS_HEADED_FOR, HallCrossing, Request, STEP};
use crate::building::services::{growth, hallways, joining, layout, routing, space};
use crate::building::site::Scope;
use crate::dungeon::{NeighborhoodId, Room, RoomForm, RoomId};
use crate::grid::{Cell, Region};
use crate::level::steps::{ConnectPlan, Spot, Style};
use crate::source::Mistake;

const ROOMS_TRIED_FOR_A_LOOP: usize = 5;
/// One room in so many is put in line for loops at a time, so that they are not all sorted for each loop.
const ROOMS_FOR_ONE_IN_LINE: usize = 8;
const ROOMS_TRIED_AT_ONCE: usize = 2;
/// Saving more steps than this makes a loop no better.
const LONG_WAY_ROUND: u32 = 50;
/// A loop that comes this near to the best that is still possible is taken.
const GOOD_ENOUGH: i32 = 24;

/// The best loop from a room, if nothing were in its way.
struct LoopCandidate {
    gain: i32,
    room: RoomId,
    goal: RoomId,
    detours: Vec<Detour>,
}

#[derive(Clone, Debug)]
pub(crate) struct Connecting {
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
    /// The rooms to try next for a loop.
    in_line: VecDeque<RoomId>,
    detours: Detours,
}

impl Connecting {
    pub fn new(step: &mut StepContext, plan: ConnectPlan) -> Self {
        let scopes = match step.scope.neighborhood {
            None if step.plan.is_staged => {
                let all = (0..step.site.dungeon.neighborhoods.len()).rev();
                all.filter_map(|index| layout::scope_in(step.site, step.plan, step.scope, Some(NeighborhoodId(index))))
                    .collect()
            }
            _ => vec![step.scope],
        };
        Self { plan, door_percent: plan.doors.map_or(0, |percent| step.draws.draw(percent)), scopes, work: None }
    }

    /// Digs the next link; none when all is joined.
    pub fn advance(&mut self, step: &mut StepContext) -> Outcome<Option<String>> {
        while let Some(&scope) = self.scopes.last() {
            step.scope = scope;
            let mut work = self.work.take().unwrap_or_else(|| Work {
                groups: Groups::of_the_active_region(step.site, step.scope, step.effort),
                loops_left: self.plan.loops.map_or(0, |loops| step.draws.draw(loops)),
                in_line: VecDeque::new(),
                detours: Detours::default(),
            });
            let summary = if work.groups.by_size.len() > 1 {
                self.join_smallest(step, &mut work.groups)?;
                if self.plan.by_squiggles { "a squiggle that joins rooms" } else { "a hallway" }
            } else if let Some(route) = (work.loops_left > 0).then(|| self.next_loop(step, &mut work)).flatten() {
                for room in self.dig(step, &route)? {
                    work.detours.note(step.site, room);
                }
                work.loops_left -= 1;
                "a loop"
            } else {
                for &room in work.groups.members.iter().flatten() {
                    step.site.notes[room.index()].is_connected = true;
                }
                self.scopes.pop();
                continue;
            };
            self.work = Some(work);
            return Ok(Some(summary.to_owned()));
        }
        Ok(None)
    }

    fn join_smallest(&self, step: &mut StepContext, groups: &mut Groups) -> Outcome {
        let Some(&(_, smallest)) = groups.by_size.first() else { return Ok(()) };
        let members = &groups.members[smallest];
        let Some(route) = self.route_out(step, members, &|room| groups.of(room).is_some_and(|group| group != smallest))
        else {
            // The group with the least space around it is the one that is shut in.
            let all = groups.by_size.iter().map(|&(_, group)| &groups.members[group]);
            let shut_in = all
                .min_by_key(|members| space::free_cells_beside(step.site, step.scope, step.effort, members).len())
                .unwrap_or(members)[0];
            let room = step.site.room(shut_in);
            let title = format!(
                "no route joins {room} to the other rooms {}",
                layout::where_in_words(step.site, step.plan, step.scope,)
            );
            let help =
                "a hallway needs free cells beside a room, or by its doorways; `NoPassage` keeps a shared wall whole";
            let mistake = Mistake::new(step.span, title).related(room.span, "this room").help(help);
            let shut_in = groups.of(shut_in).map_or(members, |group| &groups.members[group]);
            let enclosure = Enclosure::tightest(step.site, step.scope.region, &[shut_in], false);
            return Err(Cause::NoRoute
                .at(enclosure.into_iter().fold(mistake, |mistake, found| found.explain(step.site, mistake))));
        };
        for link in self.dig(step, &route)? {
            groups.add(&[link], vec![link]);
            for join in step.site.joins(link) {
                groups.merge(link, join.room);
            }
        }
        Ok(())
    }

    fn next_loop(&self, step: &mut StepContext, work: &mut Work) -> Option<Vec<Cell>> {
        let Work { in_line, detours, .. } = work;
        if in_line.len() < ROOMS_TRIED_FOR_A_LOOP {
            let mut rooms = layout::active_rooms(step.site, step.scope, step.effort);
            rooms.retain(|&room| !step.site.room(room).is_hall() && !step.site.notes[room.index()].is_private);
            rooms.shuffle(step.draws.dice);
            // Rooms at dead ends gain the most.
            rooms.sort_by_cached_key(|&room| step.site.joins(room).count());
            rooms.truncate(ROOMS_TRIED_FOR_A_LOOP.max(rooms.len() / ROOMS_FOR_ONE_IN_LINE));
            *in_line = rooms.into();
        }
        std::iter::from_fn(|| {
            let rooms: Vec<RoomId> = in_line.drain(..ROOMS_TRIED_FOR_A_LOOP.min(in_line.len())).collect();
            (!rooms.is_empty()).then(|| self.route_for_a_loop(step, detours, rooms))
        })
        .find_map(|route| route)
    }

    fn route_for_a_loop(&self, step: &mut StepContext, known: &mut Detours, rooms: Vec<RoomId>) -> Option<Vec<Cell>> {
        // A loop is worth the walking that it saves, less its digging.
        let gain = |way_round: u32, length: u32| 2 * way_round.min(length + LONG_WAY_ROUND) as i32 - 3 * length as i32;
        let mut candidates: Vec<LoopCandidate> = Vec::new();
        for room in rooms {
            let detours = known.from(step.site, step.effort, room);
            let best = detours.iter().map(|detour| (gain(detour.walk, detour.gap), detour.room)).max();
            candidates.extend(best.map(|(gain, goal)| LoopCandidate { gain, room, goal, detours }));
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.gain));
        let mut best: Option<(i32, Vec<Cell>)> = None;
        for LoopCandidate { gain: best_possible, room, goal, detours } in candidates {
            if best.as_ref().is_some_and(|(gain, _)| gain + GOOD_ENOUGH >= best_possible) {
                break;
            }
            let detour_to = |other: RoomId| detours.iter().find(|detour| detour.room == other);
            let toward = [step.site.room(goal).bounds()];
            let Some(route) = self.route(step, &[room], &|other| detour_to(other).is_some(), Some(&toward)) else {
                continue;
            };
            let way_round = step.site.owner(route[route.len() - 1]).and_then(detour_to).map_or(0, |detour| detour.walk);
            best = best.max(Some((gain(way_round, route.len() as u32 - 2), route)));
        }
        best.map(|(_, route)| route)
    }

    /// A short straight line from one of the group's rooms, or else a search toward the nearest goals.
    fn route_out(
        &self,
        step: &mut StepContext,
        members: &[RoomId],
        is_goal: &dyn Fn(RoomId) -> bool,
    ) -> Option<Vec<Cell>> {
        if self.style() == Style::Straight
            && let Some(line) =
                members.chunks(ROOMS_TRIED_AT_ONCE).find_map(|rooms| self.route(step, rooms, is_goal, None))
        {
            return Some(line);
        }
        step.effort.spend(step.site.dungeon.layout.id_count());
        let own: [Region; ROOMS_TRIED_AT_ONCE] =
            std::array::from_fn(|index| step.site.room(members[index.min(members.len() - 1)]).bounds());
        let (layout, mut nearest, mut limit) = (&step.site.dungeon.layout, [None; GOALS_HEADED_FOR], u32::MAX);
        for (id, bounds) in layout.all_bounds() {
            let gap = own.iter().map(|own| own.gap_to(bounds)).fold(u32::MAX, u32::min);
            if gap < limit && layout.get(id).is_some_and(|room| !room.is_sealed()) && is_goal(id) {
                nearest[GOALS_HEADED_FOR - 1] = Some((gap, id));
                nearest.sort_unstable_by_key(|goal| (goal.is_none(), *goal));
                limit = nearest[GOALS_HEADED_FOR - 1].map_or(u32::MAX, |(gap, _)| gap);
            }
        }
        let toward: Vec<Region> = nearest.iter().flatten().map(|&(_, room)| step.site.room(room).bounds()).collect();
        self.route(step, members, is_goal, Some(&toward))
    }

    fn style(&self) -> Style {
        if self.plan.by_squiggles { Style::Winding } else { self.plan.style }
    }

    /// With nothing to head toward, it looks only for a short line.
    fn route(
        &self,
        step: &mut StepContext,
        from: &[RoomId],
        is_goal: &dyn Fn(RoomId) -> bool,
        toward: Option<&[Region]>,
    ) -> Option<Vec<Cell>> {
        let from: Vec<(RoomId, Cost)> =
            from.iter().map(|&room| (room, if step.site.room(room).is_hall() { 3 * STEP } else { 0 })).collect();
        let request = Request {
            from: &from,
            to: &|room| is_goal(room).then_some(0),
            toward: toward.unwrap_or_default(),
            region: step.scope.region,
            forbidden: Forbidden::default(),
            is_sealed: false,
            style: self.style(),
            crossing: HallCrossing::Never,
        };
        if toward.is_some() {
            routing::find_route(step.site, &mut step.draws, step.effort, step.memory, &request)
        } else {
            routing::short_line(step.site, &mut step.draws, step.effort, step.memory, &request)
        }
    }

    fn dig(&self, step: &mut StepContext, route: &[Cell]) -> Outcome<Vec<RoomId>> {
        let neighborhood = step.scope.neighborhood;
        if !self.plan.by_squiggles {
            let [first, mut last] = [(); 2].map(|()| joining::maybe_a_door(&mut step.draws, self.door_percent));
            // One door is enough for a hallway of one cell.
            last.door = last.door.filter(|_| route.len() > 3 || first.door.is_none());
            return hallways::lay_hallway(
                step.site,
                step.span,
                step.effort,
                route,
                Hallway { form: RoomForm::Hall, name: None, neighborhood, first, last },
            );
        }
        // The route is the spine, and the rest sprouts from a few places along it.
        let spine = &route[1..route.len() - 1];
        let mut cells = spine.to_vec();
        for _ in 0..=spine.len() / 5 {
            let (tip, last) = (step.draws.pick(cells.len()), cells.len() - 1);
            cells.swap(tip, last);
            let count = cells.len() + 6 + step.draws.pick(8);
            cells = growth::grow(
                |cell| step.site.is_free(cell, step.scope.region),
                &mut step.draws,
                step.effort,
                step.memory,
                RoomForm::Squiggle,
                cells,
                count,
            );
        }
        let mut room = Room::new(RoomForm::Squiggle, cells, step.span);
        room.neighborhood = neighborhood;
        let id = step.site.add_room(room);
        // Otherwise its passages are left to `Passages`, which may want a say in them.
        if self.plan.doors.is_some() {
            joining::passages_of(
                step.site,
                step.scope,
                step.span,
                &mut step.draws,
                step.effort,
                id,
                Spot::Natural,
                self.door_percent,
            )?;
        }
        Ok(vec![id])
    }
}
