//! Walks the steps in their order without building, down every branch, to find what can't be right.
//!
//! It reports only what would fail whenever the step runs. What depends on the seed is left to the builder.

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::{Inset, Shape, Symbol};
use super::graphs::GraphLink;
use super::limits::MAX_STEPS;
use super::parts::{Link, Usage};
use super::places::{Area, Place, RegionPlan, RoomRef, split_room_name};
use super::plan::{Plan, Territory};
use super::rules;
use super::steps::{CyclesPlan, GroupPlan, Operation, RoomPlan, Step};
use crate::dungeon::{Nature, Question, Questions};
use crate::grid::Region;
use crate::schema::{Amount, Name};
use crate::source::{Mistake, Span};
use crate::syntax::MAX_DEPTH;

/// Templates that branch into templates can have more routes than can be walked.
const MOST_VISITS: u32 = 2 * MAX_STEPS + 1000;

/// Checks the plan, and gives the region that each neighborhood may take.
pub(super) fn check(plan: &Plan, mistakes: &mut Vec<Mistake>) -> Vec<Territory> {
    let mut flow =
        Flow { plan, known: Known::default(), visits: 0, mistakes, blamed: BTreeSet::new(), templates: Vec::new() };
    let top =
        FlowContext { region: plan.map, neighborhood: None, depth: 0, branches: 0, in_loop: false, each_room: None };
    flow.steps(&plan.steps, top);
    flow.known.territories.into_values().collect()
}

#[derive(Clone, Copy)]
struct FlowContext<'a> {
    region: Region,
    neighborhood: Option<&'a str>,
    depth: usize,
    /// How many of the steps around this one might not run it.
    branches: usize,
    in_loop: bool,
    /// The `EachRoom` around this step.
    each_room: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RoomName<'a> {
    room: &'a str,
    neighborhood: Option<&'a str>,
}

/// Something that can be made only once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim<'a> {
    Room(RoomName<'a>),
    Neighborhood(&'a str),
    Pair(RoomName<'a>, RoomName<'a>),
    Start,
    WayDown,
}

impl Claim<'_> {
    fn what(self) -> String {
        match self {
            Self::Room(name) => format!("a room called `{}`", name.room),
            Self::Neighborhood(name) => format!("a neighborhood called `{name}`"),
            Self::Pair(a, b) => format!("a decision about the way between `{}` and `{}`", a.room, b.room),
            Self::Start => rules::A_START.to_owned(),
            Self::WayDown => rules::A_WAY_DOWN.to_owned(),
        }
    }
}

#[derive(Default)]
struct Known<'a> {
    /// What is sure to have been made whenever the current step runs.
    certain: BTreeMap<Claim<'a>, Span>,
    /// The same in order, so that leaving a branch can forget it.
    trail: Vec<Claim<'a>>,
    /// For each room name, the neighborhoods that may have built one by now.
    possible: BTreeMap<&'a str, BTreeSet<Option<&'a str>>>,
    /// Names used with nothing built to match: a mistake of order if one is built later.
    wanted: BTreeMap<(&'static str, &'a str), &'a Name>,
    territories: BTreeMap<Span, Territory>,
    /// The step of each named path, whose decision goes when the path is removed.
    paths: BTreeMap<RoomName<'a>, Span>,
}

struct Flow<'a, 'm> {
    plan: &'a Plan,
    known: Known<'a>,
    /// The templates being walked, and how many branches lay around each.
    templates: Vec<(usize, usize)>,
    visits: u32,
    blamed: BTreeSet<Span>,
    mistakes: &'m mut Vec<Mistake>,
}

impl<'a> Flow<'a, '_> {
    fn report(&mut self, mistake: Mistake) {
        // A mistake in a template is met at every use.
        self.visits += 100;
        if self.blamed.insert(mistake.span) {
            self.mistakes.push(mistake);
        }
    }

    /// Gives the fewest steps and rounds that the list takes.
    fn steps(&mut self, steps: &'a [Step], outer: FlowContext<'a>) -> u64 {
        let context = FlowContext { depth: outer.depth + 1, ..outer };
        let mut least = 0;
        for step in steps {
            self.visits += 1;
            if self.visits > MOST_VISITS || Mistake::are_plenty(self.mistakes) {
                return 0;
            }
            if outer.depth > MAX_DEPTH {
                self.report(rules::too_deep(step.span));
                return 0;
            }
            least += 1 + self.step(step, context);
            if least > u64::from(MAX_STEPS) {
                self.report(rules::too_many_steps(step.span));
                self.visits = MOST_VISITS;
                return 0;
            }
        }
        least
    }

    fn step(&mut self, step: &'a Step, context: FlowContext<'a>) -> u64 {
        if let Some(each_room) = context.each_room
            && !(step.action.only_places_things() || step.action.only_chooses_steps())
        {
            self.report(rules::in_each_room(step.verb, step.span, each_room));
            return 0;
        }
        match &step.action {
            Operation::EachRoom { place, steps } => {
                self.place(place, step.span, context);
                self.branch(steps, FlowContext { in_loop: true, each_room: Some(step.span), ..context });
            }
            Operation::Within { region, steps } => {
                return self.within(region, context).map_or(0, |inner| self.steps(steps, inner));
            }
            Operation::Neighborhood { name, region, steps, .. } => {
                return self.neighborhood(step, name, region, context).map_or(0, |inner| self.steps(steps, inner));
            }
            Operation::Repeat { times, steps } => {
                let inner = FlowContext {
                    in_loop: context.in_loop || times.max > 1,
                    branches: context.branches + usize::from(times.min == 0),
                    ..context
                };
                let before = self.known.trail.len();
                let round = self.steps(steps, inner);
                if times.max > 1 {
                    for index in before..self.known.trail.len() {
                        let claim = self.known.trail[index];
                        let Some(&span) = self.known.certain.get(&claim) else { continue };
                        self.report(rules::already(&claim.what(), span, span).related(step.span, "repeated by this"));
                    }
                }
                if times.min == 0 {
                    self.forget(before);
                }
                return u64::from(times.min) * (1 + round);
            }
            Operation::RepeatUntil { steps, .. } => drop(self.branch(steps, FlowContext { in_loop: true, ..context })),
            Operation::If { then, otherwise, .. } => {
                return self.branch(then, context).min(self.branch(otherwise, context));
            }
            Operation::Graph(graph) => {
                // What makes no room runs last, and so may name any.
                let least = self.steps(&graph.rooms, FlowContext { in_loop: true, ..context });
                graph.links.iter().for_each(|link| self.graph_link(link, context));
                return least;
            }
            Operation::Cycles(cycles) => self.cycles(cycles, step.span, context),
            Operation::Choose { choices, .. } => {
                return choices.iter().map(|(_, steps)| self.branch(steps, context)).min().unwrap_or(0);
            }
            Operation::Use(usage) => return self.usage(usage, step.span, context),
            Operation::Room(room) => self.room(room, step.span, context),
            Operation::Remove(room) => self.remove(room, context),
            Operation::Path(path) => {
                let from = self.link(&path.link, step.span, context);
                if let Some(name) = &path.name {
                    let neighborhood = from.map_or(context.neighborhood, |from| from.neighborhood);
                    self.new_room(name, neighborhood);
                    self.known.paths.insert(RoomName { room: &name.text, neighborhood }, step.span);
                }
            }
            Operation::Passage(link) => drop(self.link(link, step.span, context)),
            Operation::Portal { from, to, .. } => {
                self.place(from, step.span, context);
                self.place(to, step.span, context);
            }
            Operation::NoPassage(first, second) => drop(self.pair([first, second], step.span, true, context)),
            Operation::Gate(gate) => {
                if let Some(outer) = context.neighborhood {
                    self.report(rules::inside_neighborhood(step.verb, step.span, outer));
                }
                for name in [&gate.from, &gate.to] {
                    if !context.in_loop && !self.known.territories.values().any(|territory| territory.name == name.text)
                    {
                        self.known.wanted.entry(("neighborhood", &name.text)).or_insert(name);
                    }
                }
            }
            Operation::Start(place) => {
                self.place(place, step.span, context);
                self.claim(Claim::Start, step.span);
            }
            Operation::Contents(contents) => {
                self.visits += contents.batches.len() as u32;
                for batch in &contents.batches {
                    let Some(thing) = batch.things.iter().find_map(|(_, thing)| thing.as_ref()) else { continue };
                    self.place(&batch.place, thing.span, context);
                    if thing.nature == Nature::WayDown {
                        self.claim(Claim::WayDown, step.span);
                    }
                }
            }
            Operation::Reward { place, .. }
            | Operation::Furnish { place, .. }
            | Operation::Group(GroupPlan { place, .. }) => self.place(place, step.span, context),
            Operation::Terrain(terrain) => {
                self.place(&terrain.place, step.span, context);
                self.questions(terrain.when.iter().flat_map(Question::parts), context);
            }
            Operation::Custom(custom) => {
                if let Some(name) = &custom.room_name {
                    self.new_room(name, context.neighborhood);
                }
            }
            Operation::Connect(_) | Operation::Passages { .. } | Operation::River { .. } | Operation::Puzzle { .. } => {
            }
        }
        0
    }

    fn branch(&mut self, steps: &'a [Step], context: FlowContext<'a>) -> u64 {
        let before = self.known.trail.len();
        let least = self.steps(steps, FlowContext { branches: context.branches + 1, ..context });
        self.forget(before);
        least
    }

    fn forget(&mut self, from: usize) {
        for claim in self.known.trail.drain(from..) {
            self.known.certain.remove(&claim);
        }
    }

    fn usage(&mut self, usage: &'a Usage, span: Span, context: FlowContext<'a>) -> u64 {
        if let Some(name) = &usage.name {
            self.possible_room(name, context.neighborhood);
        }
        self.template(usage.template, span, context)
    }

    fn graph_link(&mut self, link: &'a GraphLink, context: FlowContext<'a>) {
        if link.is_a_portal {
            self.resolve(&link.link.from, context);
            self.resolve(&link.link.to, context);
        } else {
            self.link(&link.link, link.span, context);
        }
        if let Some(name) = &link.name {
            self.new_room(name, context.neighborhood);
        }
    }

    fn cycles(&mut self, cycles: &'a CyclesPlan, span: Span, context: FlowContext<'a>) {
        if self.plan.is_staged && context.neighborhood.is_none() {
            self.report(rules::outside_neighborhoods(span));
        }
        cycles.ends.iter().for_each(|name| self.new_room(name, context.neighborhood));
        let inner = FlowContext { in_loop: true, branches: context.branches + 1, ..context };
        for pattern in &cycles.patterns {
            let before = self.known.trail.len();
            let arcs = pattern.arcs.iter().filter_map(|arc| arc.link.name.as_ref());
            pattern
                .ends
                .iter()
                .chain(&pattern.plain)
                .chain(arcs)
                .for_each(|name| self.new_room(name, context.neighborhood));
            self.template(pattern.template, span, inner);
            for arc in pattern.arcs.iter().filter(|arc| arc.via.max == 0 && !arc.link.is_a_portal) {
                self.link(&arc.link.link, arc.link.span, inner);
            }
            self.forget(before);
        }
        self.steps(&cycles.side_rooms, FlowContext { in_loop: true, ..context });
    }

    fn template(&mut self, index: usize, span: Span, context: FlowContext<'a>) -> u64 {
        let template = &self.plan.templates[index];
        if let Some(&(_, branches)) = self.templates.iter().find(|(walking, _)| *walking == index) {
            if branches == context.branches {
                self.report(rules::endless_template(&template.name, span));
            }
            return 0;
        }
        self.templates.push((index, context.branches));
        let least = self.steps(&template.steps, context);
        self.templates.pop();
        least
    }

    fn claim(&mut self, claim: Claim<'a>, span: Span) {
        match self.known.certain.get(&claim) {
            Some(&first) => self.report(rules::already(&claim.what(), span, first)),
            None => {
                self.known.certain.insert(claim, span);
                self.known.trail.push(claim);
            }
        }
    }

    fn within(&mut self, region: &RegionPlan, context: FlowContext<'a>) -> Option<FlowContext<'a>> {
        let shared = region.widest().overlap(context.region);
        if shared.is_none() {
            self.report(rules::outside_active_region(region.span, context.region));
        }
        Some(FlowContext { region: shared?, ..context })
    }

    fn neighborhood(
        &mut self,
        step: &Step,
        name: &'a Name,
        area: &Area,
        context: FlowContext<'a>,
    ) -> Option<FlowContext<'a>> {
        if let Some(outer) = context.neighborhood {
            self.report(rules::inside_neighborhood(step.verb, step.span, outer));
            return Some(FlowContext { neighborhood: Some(&name.text), ..context });
        }
        let (inner, size) = match *area {
            Area::Fixed(region) => (self.within(&region, context)?, None),
            Area::Sized(size) => (context, Some(size)),
        };
        if let Some(size) = size.filter(|size| {
            size.width.min as i32 > context.region.width || size.height.min as i32 > context.region.height
        }) {
            let Region { width, height, .. } = context.region;
            self.report(
                Mistake::new(size.span, format!("this is larger than the {width} by {height} cells that there are"))
                    .help("make it smaller, or give the level a larger `size`"),
            );
        }
        self.visits += self.known.territories.len() as u32 / 16;
        let clash = self.known.territories.iter().find_map(|(&span, other)| {
            let shared = other.region.overlap(inner.region).filter(|_| size.is_none() && other.size.is_none())?;
            let is_certain =
                other.name != name.text && self.known.certain.get(&Claim::Neighborhood(&other.name)) == Some(&span);
            is_certain.then(|| rules::overlapping(name, &other.name, span, shared))
        });
        if let Some(mistake) = clash {
            self.report(mistake);
        }
        self.claim(Claim::Neighborhood(&name.text), name.span);
        self.built("neighborhood", name);
        self.known
            .territories
            .insert(name.span, Territory { name: name.text.clone(), region: inner.region, size, span: name.span });
        Some(FlowContext { neighborhood: Some(&name.text), ..inner })
    }

    fn built(&mut self, noun: &'static str, name: &'a Name) {
        if let Some(early) = self.known.wanted.remove(&(noun, name.text.as_str())) {
            self.report(rules::not_built(noun, early).related(name.span, "it is built later, here"));
        }
    }

    fn room(&mut self, room: &'a RoomPlan, span: Span, context: FlowContext<'a>) {
        if self.plan.is_staged && context.neighborhood.is_none() {
            self.report(rules::outside_neighborhoods(span));
        }
        if let Some(other) = &room.touching {
            self.resolve(other, context);
        }
        if let Some(what) = room.shape.too_large_for(context.region, room.at.is_some()) {
            let Region { width, height, .. } = context.region;
            let title = format!(
                "no space for {what} on any seed: the largest free area can have only {} cells, {width} by {height}",
                context.region.area()
            );
            self.report(
                Mistake::new(span, title)
                    .help("ask for a smaller room, or make the region or the level's `size` larger"),
            );
        }
        if let Shape::Drawn(drawing) = &room.shape {
            self.visits += drawing.symbols.len() as u32 / 16;
            for (_, symbol) in &drawing.symbols {
                match &**symbol {
                    Symbol::Start(span) => self.claim(Claim::Start, *span),
                    Symbol::Thing(thing) if thing.nature == Nature::WayDown => self.claim(Claim::WayDown, thing.span),
                    Symbol::Thing(_)
                    | Symbol::Doorway(_)
                    | Symbol::Terrain(_)
                    | Symbol::Label(_)
                    | Symbol::Door { .. }
                    | Symbol::Use(_)
                    | Symbol::OneOf { .. } => {}
                }
            }
        }
        for drawing in room.shape.drawings() {
            for name in drawing.symbols.iter().filter_map(|(_, symbol)| symbol.label()) {
                self.possible_room(name, context.neighborhood);
            }
            for Inset { insert, .. } in &drawing.interior.insets {
                let before = self.known.trail.len();
                self.usage(&insert.usage, insert.span, FlowContext { in_loop: true, ..context });
                self.forget(before);
            }
        }
        if let Some(name) = &room.name {
            self.new_room(name, context.neighborhood);
        }
    }

    fn new_room(&mut self, name: &'a Name, neighborhood: Option<&'a str>) {
        self.claim(Claim::Room(RoomName { room: &name.text, neighborhood }), name.span);
        self.possible_room(name, neighborhood);
    }

    fn possible_room(&mut self, name: &'a Name, neighborhood: Option<&'a str>) {
        self.built("room", name);
        self.known.possible.entry(&name.text).or_default().insert(neighborhood);
    }

    fn remove(&mut self, room: &'a RoomRef, context: FlowContext<'a>) {
        let removed = self.resolve(room, context);
        let may_be_removed = |name: RoomName| removed.is_none_or(|removed| removed == name);
        self.visits += self.known.certain.len() as u32 / 16;
        let path = removed.and_then(|name| self.known.paths.get(&name).copied());
        self.known.certain.retain(|claim, span| match *claim {
            Claim::Room(name) => !may_be_removed(name),
            Claim::Pair(a, b) => Some(*span) != path && !may_be_removed(a) && !may_be_removed(b),
            Claim::Neighborhood(_) => true,
            Claim::Start | Claim::WayDown => false,
        });
    }

    fn place(&mut self, place: &'a Place, span: Span, context: FlowContext<'a>) {
        for part in place.parts() {
            if let Place::In(room) | Place::Avoid(room) | Place::Near(room) = part {
                self.resolve(room, context);
            } else if let Place::At(point) = part {
                let one = Amount::exactly(1);
                self.within(&RegionPlan { corner: *point, width: one, height: one, span }, context);
            }
        }
    }

    fn questions(&mut self, questions: impl Iterator<Item = &'a Question<RoomRef, Name>>, context: FlowContext<'a>) {
        for question in questions {
            if let Question::Cleared(room) = question {
                self.resolve(room, context);
            }
        }
    }

    fn link(&mut self, link: &'a Link, span: Span, context: FlowContext<'a>) -> Option<RoomName<'a>> {
        self.questions(link.way.barrier.iter().flat_map(Questions::parts), context);
        self.pair([&link.from, &link.to], span, false, context)
    }

    /// Gives the first room of the pair.
    fn pair(
        &mut self,
        [from, to]: [&'a RoomRef; 2],
        span: Span,
        may_be_apart: bool,
        context: FlowContext<'a>,
    ) -> Option<RoomName<'a>> {
        let (first, second) = (self.resolve(from, context), self.resolve(to, context));
        let (first, second) = (first?, second?);
        let claim = Claim::Pair(first.min(second), first.max(second));
        if first == second {
            self.report(rules::same_room(to));
        } else if first.neighborhood != second.neighborhood && !may_be_apart {
            self.report(rules::across_neighborhoods(from, to, span));
        } else if let Some(&earlier) = self.known.certain.get(&claim) {
            self.report(rules::decided(from, to, span, earlier));
        } else {
            self.claim(claim, span);
        }
        Some(first)
    }

    /// The room that is meant, where that is the same on every seed.
    fn resolve(&mut self, room: &'a RoomRef, context: FlowContext<'a>) -> Option<RoomName<'a>> {
        let RoomRef::Named(name) = room else { return None };
        let (qualifier, room) =
            split_room_name(&name.text, self.known.possible.contains_key(&*name.text) || !self.plan.is_staged);
        let Some(homes) = self.known.possible.get(room) else {
            if !context.in_loop {
                self.known.wanted.entry(("room", room)).or_insert(name);
            }
            return None;
        };
        let neighborhood = qualifier.or(context.neighborhood);
        let is_certain = |neighborhood| self.known.certain.contains_key(&Claim::Room(RoomName { room, neighborhood }));
        let mistake = if homes.contains(&neighborhood) {
            return Some(RoomName { room, neighborhood });
        } else if qualifier.is_some() {
            (!context.in_loop).then(|| rules::not_built("room", name))?
        } else if homes.len() == 1 {
            return homes.first().map(|&neighborhood| RoomName { room, neighborhood });
        } else {
            (homes.iter().filter(|&&home| is_certain(home)).count() > 1)
                .then(|| rules::ambiguous(name, homes.iter().flatten().copied()))?
        };
        self.report(mistake);
        None
    }
}
