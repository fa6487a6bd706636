//! Runs a level's steps in order, with a stack in place of recursion so that it can stop after any of them.

use super::effort::Effort;
use super::failure::{Cause, Failure, Outcome, too_much_work};
use super::frames::{Frame, FrameContext, Gathering, Looping, Running, Until};
use super::services::draws::Draws;
use super::services::routing::SearchMemory;
use super::services::{lanes, plots};
use super::site::{Scope, Site};
use super::steps::connect::Connecting;
use super::steps::context::StepContext;
use super::steps::draft::Draft;
use super::steps::finishing::Finishing;
use super::steps::graphs::Digging;
use super::steps::{
    choices, conditions, contents, custom, cycles, encounters, ends, furnishing, gates, passages, paths, puzzles,
    regions, rivers, rooms, terrain,
};
use crate::dungeon::Dungeon;
use crate::level::limits::MAX_STEPS;
use crate::level::parts::Usage;
use crate::level::steps::{Operation, Steps};
use crate::level::{Plan, rules};
use crate::random::{Dice, Stream};
use crate::schema::Name;
use crate::source::{Mistake, Span, counted, grouped};
use crate::syntax::MAX_DEPTH;

/// How often a neighborhood whose rooms find no space or no route starts over.
const MOST_ATTEMPTS: u64 = 24;

/// A step that has done something to show.
#[derive(Clone, Debug)]
pub(super) struct ShownStep {
    pub span: Span,
    pub summary: String,
    pub scope: Scope,
}

#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub site: Site,
    // A retry puts the site back, but not the effort, the memory or the counts.
    pub effort: Effort,
    memory: SearchMemory,
    pub retries: u32,
    stack: Vec<Frame>,
    gathering: Option<Gathering>,
    /// The names of the `Use` steps under way that have dug no room yet. The next room gets them.
    aliases: Vec<Name>,
    /// Steps and loop rounds so far.
    count: u32,
}

impl Machine {
    pub fn new(plan: &Plan, seed: u64) -> Self {
        let theme = &plan.themes[(Stream::new(seed).named("theme").key() % plan.themes.len() as u64) as usize];
        let dungeon = Dungeon {
            seed,
            signals: plan.signals.clone(),
            relics: plan.relics.clone(),
            ..Dungeon::new(&plan.name, plan.map, theme.clone(), plan.light)
        };
        let context = FrameContext { scope: Scope::new(plan.map, None), stream: Stream::new(seed), depth: 0 };
        let at_the_end = |finishing| Frame::Finishing { finishing, span: plan.span, context };
        let mut stack: Vec<Frame> = Vec::with_capacity(4 * Finishing::IN_ORDER.len());
        stack.extend(Finishing::IN_ORDER.into_iter().rev().map(at_the_end));
        stack.push(Frame::List(Running { steps: plan.steps.clone(), index: 0, context }));
        let (effort, memory) = (Effort::for_map(plan.map), SearchMemory::new(plan.map));
        Self {
            site: Site::new(dungeon, plan),
            effort,
            memory,
            retries: 0,
            stack,
            gathering: None,
            aliases: Vec::new(),
            count: 0,
        }
    }

    /// Runs until there is something to watch; nothing when the level is done.
    pub fn next_shown_step(&mut self, plan: &Plan) -> Outcome<Option<ShownStep>> {
        while let Some(frame) = self.stack.pop() {
            let outcome = self.resume(frame, plan);
            self.site.sweep();
            match outcome {
                Ok(None) => {}
                Ok(shown) => return Ok(shown),
                Err(failure) => return self.retry(failure, plan).map(Some),
            }
        }
        Ok(None)
    }

    /// The steps that are under way, outermost first.
    pub fn trail(&self) -> Vec<Span> {
        let under_way = |frame: &Frame| {
            let Frame::List(running) = frame else { return None };
            Some(running.steps[running.index.checked_sub(1)?].whole)
        };
        self.stack.iter().filter_map(under_way).collect()
    }

    fn step_context<'a>(&'a mut self, plan: &'a Plan, scope: Scope, span: Span, dice: &'a mut Dice) -> StepContext<'a> {
        let Self { site, effort, memory, retries, .. } = self;
        StepContext {
            draws: Draws { dice, depth: site.dungeon.depth },
            site,
            plan,
            scope,
            span,
            effort,
            memory,
            retries,
        }
    }

    fn resume(&mut self, frame: Frame, plan: &Plan) -> Outcome<Option<ShownStep>> {
        match frame {
            Frame::List(running) if running.index < running.steps.len() => {
                self.stack.push(Frame::List(Running { index: running.index + 1, ..running.clone() }));
                let stream = running.context.stream.numbered(running.step().stream);
                self.begin(Running { context: FrameContext { stream, ..running.context }, ..running }, plan)
            }
            Frame::List(_) => Ok(None),
            Frame::Deferred(running) => self.begin(running, plan),
            Frame::Named => {
                self.aliases.pop();
                Ok(None)
            }
            Frame::Gathered { span, context } => {
                let Some(Gathering { draft, deferred }) = self.gathering.take() else { return Ok(None) };
                let mut dice = context.stream.named("layout").dice();
                let digging = Box::new(Digging::new(
                    &mut self.step_context(plan, context.scope, span, &mut dice),
                    draft,
                    context.stream,
                )?);
                self.stack.extend(deferred.into_iter().rev().map(Frame::Deferred));
                self.stack.push(Frame::Graph { span, context, digging });
                Ok(None)
            }
            Frame::Graph { span, context, mut digging } => {
                let mut dice = context.stream.dice();
                let mut working = self.step_context(plan, context.scope, span, &mut dice);
                let shown = digging.advance(&mut working)?.map(|summary| ShownStep {
                    span: working.span,
                    summary,
                    scope: context.scope,
                });
                match shown {
                    Some(_) => self.stack.push(Frame::Graph { span, context, digging }),
                    None => self.queue_insets(context),
                }
                Ok(shown)
            }
            Frame::Inset { inset, context } => {
                let scope = Scope { region: inset.region, ..context.scope };
                self.begin_use(&inset.insert.usage, FrameContext { scope, ..context }, inset.insert.span, plan)
                    .map(|()| None)
            }
            Frame::Retry { running, attempt, before, scope } => {
                let has_plots = plots::set_aside(&mut self.site, plan, scope, &mut self.effort);
                // The last attempt stands, since a door in a shared wall needs no lane, and a puzzle may fit in less.
                if !self.may_retry(attempt)
                    || has_plots && lanes::has_lanes_for_gates(&self.site, plan, scope, &mut self.effort)
                {
                    return Ok(None);
                }
                let why = if has_plots { "a gate's room is shut in" } else { "no space is left for a gate's puzzle" };
                self.start_over(&running, attempt, *before, why, plan).map(Some)
            }
            Frame::Loop(looping) => self.next_round(looping, plan).map(|()| None),
            Frame::Connect { span, scope, mut dice, mut connecting } => {
                self.count_one(span)?;
                let summary = connecting.advance(&mut self.step_context(plan, scope, span, &mut dice))?;
                self.stack.extend(summary.is_some().then_some(Frame::Connect { span, scope, dice, connecting }));
                Ok(summary.map(|summary| ShownStep { span, summary, scope }))
            }
            Frame::Finishing { finishing, span, context } => {
                let mut dice = context.stream.named("at the end").numbered(finishing as u64).dice();
                let summary = finishing.run(&mut self.step_context(plan, context.scope, span, &mut dice))?;
                Ok(summary.map(|summary| ShownStep { span, summary, scope: context.scope }))
            }
        }
    }

    fn begin(&mut self, running: Running, plan: &Plan) -> Outcome<Option<ShownStep>> {
        let (step, context) = (running.step(), running.context);
        let (span, scope) = (step.span, context.scope);
        self.count_one(span)?;
        if let Some(gathering) = self.gathering.as_mut().filter(|_| !step.action.only_chooses_steps()) {
            if !gathering.draft.gather(&step.action, span, context.stream, &mut self.aliases)? {
                gathering.deferred.push(running);
            }
            return Ok(None);
        }
        let aliases =
            if matches!(step.action, Operation::Room(_)) { std::mem::take(&mut self.aliases) } else { Vec::new() };
        let mut dice = context.stream.dice();
        let mut working = self.step_context(plan, scope, span, &mut dice);
        let branch = |number: usize| FrameContext { stream: context.stream.numbered(number as u64), ..context };
        let summary = match &step.action {
            Operation::Room(room) => {
                let summary = rooms::dig_planned_room(&mut working, room, &aliases)?;
                self.queue_insets(context);
                summary
            }
            Operation::Remove(room) => rooms::remove_room(&mut working, room)?,
            Operation::Path(path) => paths::dig_path(&mut working, path)?,
            Operation::Passage(link) => passages::open_planned_passage(&mut working, link)?,
            Operation::NoPassage(first, second) => passages::keep_wall(&mut working, first, second)?,
            Operation::Passages { spot, doors } => passages::open_all(&mut working, *spot, *doors)?,
            Operation::Gate(gate) => gates::build_gate(&mut working, gate)?,
            Operation::Puzzle { opens, puzzle } => puzzles::place_for_lock(&mut working, opens, puzzle)?,
            Operation::Portal { from, to, one_way } => contents::place_portal(&mut working, from, to, *one_way)?,
            Operation::Start(place) => ends::place_start(&mut working, place)?,
            Operation::Contents(contents) => contents::place_contents(&mut working, contents)?,
            Operation::Group(group) => encounters::place_group(&mut working, group)?,
            Operation::Reward { from, place } => contents::place_reward(&mut working, from, place)?,
            Operation::Terrain(plan) => terrain::lay_terrain(&mut working, plan)?,
            Operation::River { kind, width, bridges } => rivers::lay_river(&mut working, kind, *width, *bridges)?,
            Operation::Furnish { style, place } => furnishing::furnish(&mut working, style, place)?,
            Operation::Custom(custom) => custom::run_custom(&mut working, custom)?,
            // The rest are made of other steps, and show nothing themselves.
            Operation::Connect(connect) => {
                let connecting = Box::new(Connecting::new(&mut working, *connect));
                self.stack.push(Frame::Connect { span, scope, connecting, dice });
                return Ok(None);
            }
            Operation::Repeat { times, steps } => {
                let until = Until::Rounds(working.draws.draw(*times));
                self.begin_loop(&running, steps, until, dice);
                return Ok(None);
            }
            Operation::RepeatUntil { condition, steps } => {
                self.begin_loop(&running, steps, Until::Holds(condition.clone()), dice);
                return Ok(None);
            }
            Operation::EachRoom { place, steps } => {
                for room in choices::each_room(&mut working, place)?.into_iter().rev() {
                    self.count_one(span)?;
                    let scope = Scope { room: Some(room), ..scope };
                    self.enter(steps, FrameContext { scope, ..branch(room.index()) }, span)?;
                }
                return Ok(None);
            }
            Operation::Neighborhood { .. } => return self.begin_neighborhood(&running, 0, plan).map(|()| None),
            Operation::Within { region, steps } => {
                let scope = Scope { region: regions::draw_region(&mut working, region)?, ..scope };
                return self.enter(steps, FrameContext { scope, ..context }, span).map(|()| None);
            }
            Operation::If { condition, then, otherwise } => {
                let holds = conditions::holds(&mut working, condition);
                return self
                    .enter(if holds { then } else { otherwise }, branch(usize::from(holds)), span)
                    .map(|()| None);
            }
            Operation::Graph(graph) => {
                let draft = Draft::new(graph.manner, graph.links.clone(), working.site.numbered.len());
                self.begin_gathering(draft, span, context);
                return self.enter(&graph.rooms, context, span).map(|()| None);
            }
            Operation::Cycles(cycles) => {
                let (draft, templates) = cycles::invent(&mut working, cycles, context.stream)?;
                self.begin_gathering(draft, span, context);
                self.enter(&cycles.side_rooms, context, span)?;
                for (index, &template) in templates.iter().enumerate().rev() {
                    self.enter(&plan.templates[template].steps, branch(index), span)?;
                }
                return Ok(None);
            }
            Operation::Choose { choices, is_once } => {
                let chosen = choices::choose(&mut working, choices, *is_once)?;
                return self.enter(&choices[chosen].1, branch(chosen), span).map(|()| None);
            }
            Operation::Use(usage) => return self.begin_use(usage, context, span, plan).map(|()| None),
        };
        Ok(Some(ShownStep { span, summary, scope }))
    }

    fn begin_loop(&mut self, running: &Running, steps: &Steps, until: Until, dice: Dice) {
        let looping = Looping { running: running.clone(), steps: steps.clone(), until, dice, rounds: 0 };
        self.stack.push(Frame::Loop(looping));
    }

    /// Begins another round, unless the loop is over.
    fn next_round(&mut self, mut looping: Looping, plan: &Plan) -> Outcome {
        let (span, context, rounds) = (looping.span(), looping.running.context, looping.rounds);
        let is_over = match &looping.until {
            Until::Rounds(times) => rounds == *times,
            Until::Holds(condition) => {
                conditions::holds(&mut self.step_context(plan, context.scope, span, &mut looping.dice), condition)
            }
        };
        if is_over {
            return Ok(());
        }
        let steps = looping.steps.clone();
        looping.rounds += 1;
        self.stack.push(Frame::Loop(looping));
        self.count_one(span)?;
        self.enter(&steps, FrameContext { stream: context.stream.numbered(rounds.into()), ..context }, span)
    }

    fn begin_use(&mut self, usage: &Usage, context: FrameContext, span: Span, plan: &Plan) -> Outcome {
        if let Some(name) = &usage.name {
            self.aliases.push(name.clone());
            self.stack.push(Frame::Named);
        }
        self.enter(&plan.templates[usage.template].steps, context, span)
    }

    fn begin_gathering(&mut self, draft: Draft, span: Span, context: FrameContext) {
        self.gathering = Some(Gathering { draft, deferred: Vec::new() });
        self.stack.push(Frame::Gathered { span, context });
    }

    fn queue_insets(&mut self, context: FrameContext) {
        for (index, inset) in std::mem::take(&mut self.site.insets).into_iter().enumerate().rev() {
            let context = FrameContext { stream: context.stream.named("inset").numbered(index as u64), ..context };
            self.stack.push(Frame::Inset { inset: Box::new(inset), context });
        }
    }

    fn enter(&mut self, steps: &Steps, outer: FrameContext, span: Span) -> Outcome {
        if outer.depth >= MAX_DEPTH {
            let mistake = rules::too_deep(span).help("a template that uses itself must come to an end sooner");
            return Err(Cause::Limit.at(mistake));
        }
        self.stack.push(Frame::List(Running {
            steps: steps.clone(),
            index: 0,
            context: FrameContext { depth: outer.depth + 1, ..outer },
        }));
        Ok(())
    }

    /// Saves the site first, so that the neighborhood can start over.
    fn begin_neighborhood(&mut self, running: &Running, attempt: u64, plan: &Plan) -> Outcome {
        let (step, outer) = (running.step(), running.context);
        let Operation::Neighborhood { name, region, steps, themes } = &step.action else { return Ok(()) };
        if let Some(id) = outer.scope.neighborhood {
            let enclosing = &self.site.dungeon.neighborhood(id).name;
            return Err(rules::inside_neighborhood(step.verb, step.span, enclosing).into());
        }
        let stream = regions::neighborhood_stream(self.site.dungeon.seed, name, attempt);
        let mut dice = stream.dice();
        let region =
            regions::claim_region(&mut self.step_context(plan, outer.scope, step.span, &mut dice), name, region)?;

        self.effort.spend(plan.map.area() / 4 + 50 * self.site.notes.len());
        let before = Box::new(self.site.clone());
        let scope = regions::add_neighborhood(&mut self.site.dungeon, name, region, themes);
        let context = FrameContext { scope, stream, ..outer };
        self.stack.push(Frame::Retry { running: running.clone(), attempt, before, scope });
        self.stack.push(Frame::Finishing { finishing: Finishing::Passages, span: step.span, context });
        self.enter(steps, context, step.span)
    }

    /// Starts the neighborhood over, from a clean site, if that might help.
    fn retry(&mut self, mut failure: Failure, plan: &Plan) -> Outcome<ShownStep> {
        if let Some(looping) = self.stack.iter().rev().find_map(Frame::as_loop) {
            *failure.mistake = failure.mistake.related(looping.span(), looping.progress());
        }
        while let Some(frame) = self.stack.pop()
            && failure.cause.is_worth_a_retry()
        {
            let Frame::Retry { running, attempt, before, .. } = frame else { continue };
            if !self.may_retry(attempt) {
                *failure.mistake = failure
                    .mistake
                    .note(format!("the neighborhood was tried {}", counted(attempt as usize + 1, "time")));
                break;
            }
            return self.start_over(&running, attempt, *before, failure.cause.name(), plan);
        }
        Err(failure)
    }

    fn may_retry(&self, attempt: u64) -> bool {
        attempt + 1 < MOST_ATTEMPTS && self.effort.allows_a_retry()
    }

    fn start_over(
        &mut self,
        running: &Running,
        attempt: u64,
        before: Site,
        why: &str,
        plan: &Plan,
    ) -> Outcome<ShownStep> {
        (self.site, self.gathering) = (before, None);
        self.aliases.clear();
        self.retries += 1;
        self.begin_neighborhood(running, attempt + 1, plan)?;
        Ok(ShownStep { span: running.step().span, summary: format!("start over: {why}"), scope: running.context.scope })
    }

    /// Counts a step or a round of a loop, and fails if the build is over its limit of steps or of work.
    fn count_one(&mut self, span: Span) -> Outcome {
        self.count += 1;
        if self.count <= MAX_STEPS && !self.effort.is_spent() {
            return Ok(());
        }
        Err(Cause::Limit.at(self.over_the_limit(span)))
    }

    /// Blames the loop that has gone the most rounds, or `span` if no loop is under way.
    fn over_the_limit(&self, span: Span) -> Mistake {
        let loops = self.stack.iter().filter_map(Frame::as_loop);
        let busiest = loops.max_by_key(|looping| (looping.rounds, looping.is_open_ended(), looping.span()));
        let span = busiest.map_or(span, Looping::span);
        if let Some(endless) = busiest.filter(|looping| looping.is_open_ended()) {
            let (rounds, most) = (grouped(endless.rounds), grouped(MAX_STEPS));
            let title =
                format!("this loop never ends, or not in time: after {rounds} rounds its condition still doesn't hold");
            Mistake::new(span, title)
                .note(format!("a build is limited to {most} steps and loop rounds, and to fewer where they are costly"))
                .help("give it steps that bring the condition about")
        } else if self.count > MAX_STEPS {
            rules::too_many_steps(span)
        } else {
            too_much_work(span)
                .help("repeat less, or put the steps in `Within`s, so that each looks at a smaller region")
        }
    }
}
