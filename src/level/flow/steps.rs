//! The walk itself: what each step needs and makes, and how it runs the steps inside it.

use super::state::{Claim, Flow, FlowContext, RoomName, TemplateUse};
use crate::dungeon::{Nature, Question};
use crate::grid::Region;
use crate::level::drawing::{Inset, Shape, Symbol};
use crate::level::limits::MAX_STEPS;
use crate::level::parts::Usage;
use crate::level::rules;
use crate::level::steps::{CyclesPlan, GroupPlan, Operation, RoomPlan, Step};
use crate::source::{Mistake, Span};
use crate::syntax::MAX_DEPTH;

/// Templates that branch into templates can have more routes than can be walked.
const MOST_VISITS: u32 = 2 * MAX_STEPS + 1000;

impl<'a> Flow<'a, '_> {
    /// Gives the fewest steps and rounds that the list takes.
    pub(super) fn steps(&mut self, steps: &'a [Step], outer: FlowContext<'a>) -> u64 {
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
                // Steps that make no room run after all the graph's rooms are dug, so they may name later ones.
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

    /// Walks steps that might not run, so that what they make is not certain afterwards.
    fn branch(&mut self, steps: &'a [Step], context: FlowContext<'a>) -> u64 {
        let before = self.known.trail.len();
        let least = self.steps(steps, FlowContext { branches: context.branches + 1, ..context });
        self.forget(before);
        least
    }

    fn usage(&mut self, usage: &'a Usage, span: Span, context: FlowContext<'a>) -> u64 {
        if let Some(name) = &usage.name {
            self.possible_room(name, context.neighborhood);
        }
        self.template(usage.template, span, context)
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
        if let Some(&outer) = self.templates.iter().find(|outer| outer.index == index) {
            // With no branch between the two uses, nothing can end the recursion.
            if outer.branches == context.branches {
                self.report(rules::endless_template(&template.name, span));
            }
            return 0;
        }
        self.templates.push(TemplateUse { index, branches: context.branches });
        let least = self.steps(&template.steps, context);
        self.templates.pop();
        least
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
}
