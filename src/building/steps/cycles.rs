//! The `Cycles` step: invents a graph out of patterns, one after another and one within another.

use std::sync::Arc;

use super::context::StepContext;
use super::draft::{Draft, DraftRoom};
use crate::building::failure::{Cause, Outcome};
use crate::level::graphs::{GraphLink, Pattern, Role};
use crate::level::parts::{Link, Way};
use crate::level::places::RoomRef;
use crate::level::steps::{CyclesPlan, RoomPlan};
use crate::random::Stream;
use crate::schema::Name;
use crate::source::{Mistake, Span, counted};

const ROOMS_FOR_A_CYCLE: usize = 5;
/// How often a pattern lies within another, where it can.
const NESTING_PERCENT: u32 = 45;

/// A pattern that this seed has.
struct Cycle<'p> {
    pattern: &'p Pattern,
    /// By arc: its plain rooms, and the cycle that lies between the first two.
    via: Vec<usize>,
    guests: Vec<Option<usize>>,
    is_nested: bool,
}

/// Gives the draft of its plain rooms and all its links, and the templates of its patterns.
pub(crate) fn invent(step: &mut StepContext, plan: &CyclesPlan, stream: Stream) -> Outcome<(Draft, Vec<usize>)> {
    let total = step.draws.draw(plan.rooms).max(2) as usize;
    let mut cycles = choose(step, plan, total)?;
    nest(step, &mut cycles);
    let outer: Vec<usize> = (0..cycles.len()).filter(|&cycle| !cycles[cycle].is_nested).collect();
    let own = |cycle: &Cycle| cycle.pattern.plain.len() + cycle.pattern.own_rooms + cycle.via.iter().sum::<usize>();
    let used = 1 + outer.len().max(1) + cycles.iter().map(own).sum::<usize>();
    let stretches = pad(step, &mut cycles, outer.len(), total - used);

    let mut weaver = Weaver {
        draft: Draft::new(plan.manner, Vec::new(), step.site.numbered.len()),
        plan,
        cycles: &cycles,
        span: step.span,
        stream,
    };
    let mut last = weaver.room(None)?;
    for (index, &stretch) in stretches.iter().enumerate() {
        for _ in 0..stretch + usize::from(outer.is_empty()) {
            let next = weaver.room(None)?;
            weaver.join(last, next);
            last = next;
        }
        if let Some(&cycle) = outer.get(index) {
            let next = weaver.room(None)?;
            weaver.weave(cycle, [last, next])?;
            last = next;
        }
    }
    let mut draft = weaver.draft;
    for ((room, role), name) in [0, last].into_iter().zip(Role::ALL).zip(&plan.ends) {
        let room = &mut draft.rooms[room];
        (room.role, room.plan.name, room.plan.tags) =
            (Some(role), Some(name.clone()), Arc::new([role.word().to_owned()]));
    }
    draft.hosts = draft.rooms.len();
    Ok((draft, cycles.iter().map(|cycle| cycle.pattern.template).collect()))
}

/// The fewest rooms that a pattern adds. One of them is its `out`, or if it nests, the extra room of its host's arc.
fn least_rooms(pattern: &Pattern, depth: u32) -> usize {
    1 + pattern.plain.len()
        + pattern.own_rooms
        + pattern.arcs.iter().map(|arc| *arc.via.at_depth(depth).start() as usize).sum::<usize>()
}

/// Draws the patterns. Each is drawn from those that leave enough rooms for the ones after it.
fn choose<'p>(step: &mut StepContext, plan: &'p CyclesPlan, total: usize) -> Outcome<Vec<Cycle<'p>>> {
    let depth = step.draws.depth;
    let is_unbuilt = |pattern: &&Pattern| {
        !step.site.patterns_built.contains(&pattern.name.text) && *pattern.weight.at_depth(depth).start() > 0
    };
    let mut left: Vec<&Pattern> = plan.patterns.iter().filter(is_unbuilt).collect();
    left.sort_by_key(|pattern| least_rooms(pattern, depth));
    let least_for = |patterns: &[&Pattern], count: usize| {
        Some(patterns.get(..count)?.iter().map(|pattern| least_rooms(pattern, depth)).sum::<usize>())
    };
    let mut rooms = total - 1;
    let count = match plan.cycles {
        Some(cycles) => step.draws.draw(cycles) as usize,
        None => (0..=(total / ROOMS_FOR_A_CYCLE).max(1))
            .rfind(|&count| least_for(&left, count).is_some_and(|least| least <= rooms))
            .unwrap_or(0),
    };
    let refuse = |title: String, help| Err(Cause::Rule.at(Mistake::new(step.span, title).help(help)));
    match least_for(&left, count) {
        None => {
            return refuse(
                format!("there are patterns for only {} of these {count} cycles", left.len()),
                "ask for fewer, or list more `patterns` whose weight is above 0 at this depth",
            );
        }
        Some(least) if least > rooms => {
            return refuse(
                format!("{} take at least {} rooms, not {total}", counted(count, "cycle"), least + 1),
                "ask for more rooms, or fewer cycles",
            );
        }
        Some(_) => {}
    }
    let mut cycles = Vec::new();
    for after in (0..count).rev() {
        let fits = |index: usize| {
            let others: Vec<&Pattern> =
                left.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, &pattern)| pattern).collect();
            least_for(&others, after).is_some_and(|least| least + least_rooms(left[index], depth) <= rooms)
        };
        let fitting: Vec<bool> = (0..left.len()).map(fits).collect();
        // One that this dungeon has already is taken only if no other fits.
        let staleness = |pattern: &Pattern| (pattern.copy, step.site.taken.contains(&pattern.name.span));
        let freshest =
            left.iter().zip(&fitting).filter(|(_, fits)| **fits).map(|(pattern, _)| staleness(pattern)).min();
        let weights = left
            .iter()
            .zip(&fitting)
            .map(|(pattern, &fits)| (fits && Some(staleness(pattern)) == freshest).then_some(pattern.weight));
        let pattern = left.remove(step.draws.draw_among(weights).unwrap_or(0));
        rooms -= least_rooms(pattern, depth);
        step.site.patterns_built.insert(pattern.name.text.clone());
        step.site.taken.insert(pattern.name.span);
        let via = pattern.arcs.iter().map(|arc| *arc.via.at_depth(depth).start() as usize).collect();
        cycles.push(Cycle { pattern, via, guests: vec![None; pattern.arcs.len()], is_nested: false });
    }
    Ok(cycles)
}

fn nest(step: &mut StepContext, cycles: &mut [Cycle]) {
    for guest in 1..cycles.len() {
        let arcs = (0..guest).flat_map(|host| (0..cycles[host].via.len()).map(move |arc| (host, arc)));
        let free: Vec<(usize, usize)> = arcs
            .filter(|&(host, arc)| cycles[host].pattern.arcs[arc].nests && cycles[host].guests[arc].is_none())
            .collect();
        if !free.is_empty() && step.draws.chance(NESTING_PERCENT) {
            let (host, arc) = free[step.draws.pick(free.len())];
            (cycles[host].guests[arc], cycles[host].via[arc], cycles[guest].is_nested) =
                (Some(guest), cycles[host].via[arc].max(2), true);
        }
    }
}

/// Deals out the rooms that are left over: to arcs that may be longer, and to the stretches before, between and after
/// the outer cycles. Gives the rooms of those stretches.
fn pad(step: &mut StepContext, cycles: &mut [Cycle], outer: usize, spare: usize) -> Vec<usize> {
    let mut stretches = vec![0; outer + 1];
    for _ in 0..spare {
        let has_space = |cycle: &Cycle, arc: usize| {
            cycle.via[arc] < *cycle.pattern.arcs[arc].via.at_depth(step.draws.depth).end() as usize
        };
        let arcs =
            cycles.iter().enumerate().flat_map(|(index, cycle)| (0..cycle.via.len()).map(move |arc| (index, arc)));
        let short: Vec<(usize, usize)> = arcs.filter(|&(cycle, arc)| has_space(&cycles[cycle], arc)).collect();
        match short.get(step.draws.pick(short.len() + 1)) {
            Some(&(cycle, arc)) => cycles[cycle].via[arc] += 1,
            None => {
                // The entrance is best a room of its own, with nothing of a pattern in it.
                let shortest = (0..stretches.len()).min_by_key(|&index| stretches[index]).unwrap_or(0);
                stretches[shortest] += 1;
            }
        }
    }
    stretches
}

struct Weaver<'a> {
    draft: Draft,
    plan: &'a CyclesPlan,
    cycles: &'a [Cycle<'a>],
    span: Span,
    stream: Stream,
}

impl Weaver<'_> {
    fn room(&mut self, name: Option<&Name>) -> Outcome<usize> {
        let plan = RoomPlan {
            shape: self.plan.shape.clone(),
            name: name.cloned(),
            at: None,
            touching: None,
            floor: None,
            tags: Arc::default(),
            is_private: false,
        };
        let stream = self.stream.named("room").numbered(self.draft.rooms.len() as u64);
        self.draft.add(DraftRoom { plan, aliases: Vec::new(), role: None, span: self.span, stream })
    }

    fn join(&mut self, from: usize, to: usize) {
        self.join_to(from, self.draft.reference(to));
    }

    fn join_to(&mut self, from: usize, to: RoomRef) {
        let link = Link { from: self.draft.reference(from), to, way: Way::default() };
        self.draft.links.push(GraphLink { link, name: None, is_a_portal: false, gap: None, span: self.span });
    }

    /// An arc's door is at its `from` end.
    fn weave(&mut self, cycle: usize, ends: [usize; 2]) -> Outcome {
        let Cycle { pattern, via, guests, .. } = &self.cycles[cycle];
        self.draft.groups.extend(pattern.ends.iter().cloned().zip(ends.map(|end| vec![end])));
        for name in &pattern.plain {
            self.room(Some(name))?;
        }
        for ((arc, &count), guest) in pattern.arcs.iter().zip(via).zip(guests) {
            let rooms = (0..count).map(|_| self.room(None)).collect::<Outcome<Vec<usize>>>()?;
            let (Some(&first), Some(&last)) = (rooms.first(), rooms.last()) else {
                self.draft.links.push(arc.link.clone());
                continue;
            };
            let link = Link { to: self.draft.reference(first), ..arc.link.link.clone() };
            self.draft.links.push(GraphLink { link, name: None, ..arc.link.clone() });
            for (index, pair) in rooms.windows(2).enumerate() {
                match guest.filter(|_| index == 0) {
                    Some(guest) => self.weave(guest, [pair[0], pair[1]])?,
                    None => self.join(pair[0], pair[1]),
                }
            }
            self.join_to(last, arc.link.link.to.clone());
            self.draft.groups.extend(arc.link.name.clone().map(|name| (name, rooms)));
        }
        Ok(())
    }
}
