//! Runs a level's steps in order, with a stack in place of recursion so that it can stop after any of them.

use super::connect::Connecting;
use super::failure::{Cause, Failure, Outcome};
use super::job::{Effort, Job, Tools};
use super::route::Trails;
use super::site::{Scope, Site};
use crate::dungeon::{Dungeon, Neighborhood, NeighborhoodId};
use crate::grid::Region;
use crate::level::limits::MAX_STEPS;
use crate::level::steps::{Operation, RegionPlan, Spot, Step, Steps};
use crate::level::{Plan, rules};
use crate::random::{Dice, Stream};
use crate::schema::Name;
use crate::source::{Mistake, Span, counted, grouped};
use crate::syntax::MAX_DEPTH;

/// How often a neighborhood whose rooms find no space or no route starts over.
const MOST_ATTEMPTS: u64 = 24;

/// One thing to watch.
#[derive(Clone, Debug)]
pub(super) struct Deed {
    pub span: Span,
    pub summary: String,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug)]
struct Context {
    scope: Scope,
    stream: Stream,
    depth: usize,
}

/// A step, and where it runs.
#[derive(Clone, Debug)]
struct Running {
    steps: Steps,
    index: usize,
    context: Context,
}

impl Running {
    fn step(&self) -> &Step {
        &self.steps[self.index]
    }
}

#[derive(Clone, Debug)]
enum Frame {
    /// A list, and the next of its steps.
    List(Running),
    Loop {
        running: Running,
        dice: Dice,
        times: Option<u32>,
        rounds: u32,
    },
    Connect {
        span: Span,
        scope: Scope,
        dice: Dice,
        connecting: Box<Connecting>,
    },
    /// Lies under a neighborhood's steps, with the site as it was before them.
    Retry {
        running: Running,
        attempt: u64,
        before: Box<Site>,
        scope: Scope,
    },
    Chore {
        chore: Chore,
        span: Span,
        context: Context,
    },
}

/// What runs by itself at the end, if the level has left it undone.
#[derive(Clone, Copy, Debug)]
enum Chore {
    Passages,
    Start,
    WayDown,
}

#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub site: Site,
    pub tools: Tools,
    stack: Vec<Frame>,
    /// Steps and loop rounds so far.
    count: u32,
}

impl Machine {
    pub fn new(plan: &Plan, seed: u64) -> Self {
        let theme = &plan.themes[(Stream::new(seed).named("theme").key() % plan.themes.len() as u64) as usize];
        let dungeon = Dungeon { seed, ..Dungeon::new(&plan.name, plan.map, theme.clone(), plan.light) };
        let context =
            Context { scope: Scope { region: plan.map, neighborhood: None }, stream: Stream::new(seed), depth: 0 };
        let mut stack: Vec<Frame> = [Chore::WayDown, Chore::Start, Chore::Passages]
            .map(|chore| Frame::Chore { chore, span: plan.span, context })
            .into();
        stack.push(Frame::List(Running { steps: plan.steps.clone(), index: 0, context }));
        let tools = Tools { trails: Trails::new(plan.map), effort: Effort::for_map(plan.map), retries: 0 };
        Self { site: Site::new(dungeon), tools, stack, count: 0 }
    }

    /// Runs until there is something to watch; nothing when the level is done.
    pub fn next_deed(&mut self, plan: &Plan) -> Outcome<Option<Deed>> {
        while let Some(frame) = self.stack.pop() {
            match self.resume(frame, plan) {
                Ok(None) => {}
                Ok(deed) => return Ok(deed),
                Err(failure) => return self.retry(failure, plan).map(Some),
            }
        }
        Ok(None)
    }

    /// The steps that are under way, outermost first.
    pub fn trail(&self) -> Vec<Span> {
        let under_way = |frame: &Frame| match frame {
            Frame::List(running) => Some(running.steps[running.index.checked_sub(1)?].whole),
            _ => None,
        };
        self.stack.iter().filter_map(under_way).collect()
    }

    fn job<'a>(&'a mut self, plan: &'a Plan, scope: Scope, span: Span, dice: &'a mut Dice) -> Job<'a> {
        Job { site: &mut self.site, tools: &mut self.tools, plan, scope, span, dice }
    }

    fn resume(&mut self, frame: Frame, plan: &Plan) -> Outcome<Option<Deed>> {
        match frame {
            Frame::List(running) if running.index < running.steps.len() => {
                self.stack.push(Frame::List(Running { index: running.index + 1, ..running.clone() }));
                let stream = running.context.stream.numbered(running.step().stream);
                self.begin(Running { context: Context { stream, ..running.context }, ..running }, plan)
            }
            Frame::List(_) => Ok(None),
            Frame::Retry { running, attempt, before, scope } => {
                let mut dice = running.context.stream.dice();
                // The last attempt stands, since a door in a shared wall needs no lane.
                if !self.may_retry(attempt)
                    || self.job(plan, scope, running.step().span, &mut dice).has_lanes_for_gates()
                {
                    return Ok(None);
                }
                self.start_over(&running, attempt, *before, "a gate's room is shut in", plan).map(Some)
            }
            Frame::Loop { running, mut dice, times, rounds } => {
                let (step, context) = (running.step(), running.context);
                let (is_over, steps) = match &step.action {
                    Operation::RepeatUntil { condition, steps } => {
                        (self.job(plan, context.scope, step.span, &mut dice).holds(condition), steps)
                    }
                    Operation::Repeat { steps, .. } => (Some(rounds) == times, steps),
                    _ => return Ok(None),
                };
                if !is_over {
                    self.stack.push(Frame::Loop { running: running.clone(), dice, times, rounds: rounds + 1 });
                    self.count_one(step.span)?;
                    self.enter(
                        steps,
                        Context { stream: context.stream.numbered(rounds.into()), ..context },
                        step.span,
                    )?;
                }
                Ok(None)
            }
            Frame::Connect { span, scope, mut dice, mut connecting } => {
                self.count_one(span)?;
                let summary = connecting.advance(&mut self.job(plan, scope, span, &mut dice))?;
                self.stack.extend(summary.is_some().then_some(Frame::Connect { span, scope, dice, connecting }));
                Ok(summary.map(|summary| Deed { span, summary, scope }))
            }
            Frame::Chore { chore, span, context } => {
                let mut dice = context.stream.named("at the end").numbered(chore as u64).dice();
                let mut job = self.job(plan, context.scope, span, &mut dice);
                let summary = match chore {
                    Chore::Passages => Some(job.passages(Spot::Natural, 0)?)
                        .filter(|&made| made > 0)
                        .map(|made| counted(made, "passage")),
                    Chore::Start => job.site.dungeon.start.is_none().then(|| job.default_start()).transpose()?,
                    Chore::WayDown => {
                        job.site.dungeon.way_down().is_none().then(|| job.default_way_down()).transpose()?
                    }
                };
                Ok(summary.map(|summary| Deed { span, summary, scope: context.scope }))
            }
        }
    }

    fn begin(&mut self, running: Running, plan: &Plan) -> Outcome<Option<Deed>> {
        let (step, context) = (running.step(), running.context);
        let (span, scope) = (step.span, context.scope);
        self.count_one(span)?;
        let mut dice = context.stream.dice();
        let mut job = self.job(plan, scope, span, &mut dice);
        let summary = match &step.action {
            Operation::Room(room) => job.room(room)?,
            Operation::Remove(room) => job.remove(room)?,
            Operation::Path(path) => job.path(path)?,
            Operation::Passage(link) => job.passage(link)?,
            Operation::NoPassage(first, second) => job.no_passage(first, second)?,
            Operation::Passages { spot, doors } => {
                let door_percent = doors.map_or(0, |percent| job.draw(percent));
                counted(job.passages(*spot, door_percent)?, "passage")
            }
            Operation::Gate(gate) => job.gate(gate)?,
            Operation::Start(place) => job.start(place)?,
            Operation::Contents(contents) => job.contents(contents)?,
            Operation::Reward { from, place } => job.reward(from, place)?,
            Operation::Custom(custom) => job.custom(custom)?,
            _ => return self.begin_group(&running, plan).map(|()| None),
        };
        Ok(Some(Deed { span, summary, scope }))
    }

    /// Begins a step that is made of others.
    fn begin_group(&mut self, running: &Running, plan: &Plan) -> Outcome {
        let (step, context) = (running.step(), running.context);
        let (span, scope) = (step.span, context.scope);
        let mut dice = context.stream.dice();
        let mut job = self.job(plan, scope, span, &mut dice);
        let branch = |number: usize| Context { stream: context.stream.numbered(number as u64), ..context };
        let frame = match &step.action {
            Operation::Connect(connect) => {
                Frame::Connect { span, scope, connecting: Box::new(Connecting::new(&mut job, *connect)), dice }
            }
            Operation::Repeat { times, .. } => {
                Frame::Loop { running: running.clone(), times: Some(job.draw(*times)), dice, rounds: 0 }
            }
            Operation::RepeatUntil { .. } => Frame::Loop { running: running.clone(), times: None, dice, rounds: 0 },
            Operation::Neighborhood { .. } => return self.begin_neighborhood(running, 0, plan),
            Operation::Within { region, steps } => {
                let scope = Scope { region: draw_region(&mut job, region)?, ..scope };
                return self.enter(steps, Context { scope, ..context }, span);
            }
            Operation::If { condition, then, otherwise } => {
                let holds = job.holds(condition);
                return self.enter(if holds { then } else { otherwise }, branch(usize::from(holds)), span);
            }
            Operation::Choose(choices) => {
                let chosen = job.draw_entry(choices);
                return self.enter(&choices[chosen].1, branch(chosen), span);
            }
            Operation::Use(template) => return self.enter(&plan.templates[*template].steps, context, span),
            _ => return Ok(()),
        };
        self.stack.push(frame);
        Ok(())
    }

    fn enter(&mut self, steps: &Steps, outer: Context, span: Span) -> Outcome {
        if outer.depth >= MAX_DEPTH {
            let mistake = rules::too_deep(span).help("a template that uses itself must come to an end sooner");
            return Err(Cause::Limit.at(mistake));
        }
        self.stack.push(Frame::List(Running {
            steps: steps.clone(),
            index: 0,
            context: Context { depth: outer.depth + 1, ..outer },
        }));
        Ok(())
    }

    /// Its stream hangs on its name alone, so that no edit elsewhere reaches it.
    fn begin_neighborhood(&mut self, running: &Running, attempt: u64, plan: &Plan) -> Outcome {
        let (step, outer) = (running.step(), running.context);
        let Operation::Neighborhood { name, region, steps } = &step.action else { return Ok(()) };
        if let Some(id) = outer.scope.neighborhood {
            return Err(
                rules::inside_neighborhood(step.verb, step.span, &self.site.dungeon.neighborhood(id).name).into()
            );
        }
        let stream = Stream::new(self.site.dungeon.seed).named("Neighborhood").named(&name.text).numbered(attempt);
        let region = draw_region(&mut self.job(plan, outer.scope, step.span, &mut stream.dice()), region)?;
        self.require_new_ground(name, region)?;

        self.tools.effort.spend(plan.map.area() / 4 + 50 * self.site.notes.len());
        let before = Box::new(self.site.clone());
        let neighborhoods = &mut self.site.dungeon.neighborhoods;
        let scope = Scope { region, neighborhood: Some(NeighborhoodId(neighborhoods.len())) };
        neighborhoods.push(Neighborhood { name: name.text.clone(), region, span: name.span });
        let context = Context { scope, stream, ..outer };
        self.stack.push(Frame::Retry { running: running.clone(), attempt, before, scope });
        self.stack.push(Frame::Chore { chore: Chore::Passages, span: step.span, context });
        self.enter(steps, context, step.span)
    }

    fn require_new_ground(&self, name: &Name, region: Region) -> Outcome {
        for other in &self.site.dungeon.neighborhoods {
            if other.name == name.text {
                return Err(rules::already(&format!("a neighborhood called {name}"), name.span, other.span).into());
            }
            if let Some(shared) = other.region.overlap(region) {
                return Err(rules::overlapping(name, &other.name, other.span, shared).into());
            }
        }
        Ok(())
    }

    /// Starts the neighborhood over, from a clean site, if that might help.
    fn retry(&mut self, mut failure: Failure, plan: &Plan) -> Outcome<Deed> {
        let innermost_loop = self.stack.iter().rev().find_map(|frame| match frame {
            Frame::Loop { running, times, rounds, .. } => Some((running.step().span, *times, *rounds)),
            _ => None,
        });
        if let Some((span, times, rounds)) = innermost_loop {
            let label = times
                .map_or(format!("in round {rounds} of this loop, whose condition still doesn't hold"), |times| {
                    format!("in round {rounds} of {times}")
                });
            *failure.mistake = failure.mistake.related(span, label);
        }
        while let Some(frame) = self.stack.pop().filter(|_| failure.cause.is_worth_a_retry()) {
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
        attempt + 1 < MOST_ATTEMPTS && self.tools.effort.allows_a_retry()
    }

    fn start_over(&mut self, running: &Running, attempt: u64, before: Site, why: &str, plan: &Plan) -> Outcome<Deed> {
        self.site = before;
        self.tools.retries += 1;
        self.begin_neighborhood(running, attempt + 1, plan)?;
        Ok(Deed { span: running.step().span, summary: format!("start over: {why}"), scope: running.context.scope })
    }

    /// Blames going over a limit on the open-ended loop around it, if there is one.
    fn count_one(&mut self, span: Span) -> Outcome {
        self.count += 1;
        if self.count <= MAX_STEPS && !self.tools.effort.is_spent() {
            return Ok(());
        }
        let loops = self.stack.iter().filter_map(|frame| match frame {
            Frame::Loop { running, times, rounds, .. } => Some((*rounds, times.is_none(), running.step().span)),
            _ => None,
        });
        Err(Cause::Limit.at(match loops.max() {
            Some((rounds, true, span)) => Mistake::new(
                span,
                format!(
                    "this loop never ends, or not in time: after {} rounds its condition still doesn't hold",
                    grouped(rounds)
                ),
            )
            .note(format!(
                "a build is limited to {} steps and loop rounds, and to fewer where they are costly",
                grouped(MAX_STEPS)
            ))
            .help("give it steps that bring the condition about"),
            busiest if self.count > MAX_STEPS => rules::too_many_steps(busiest.map_or(span, |(_, _, span)| span)),
            busiest => {
                Mistake::new(busiest.map_or(span, |(_, _, span)| span), "this is over the limit of work for one build")
                    .help("repeat less, or put the steps in `Within`s, so that each looks at a smaller region")
            }
        }))
    }
}

fn draw_region(job: &mut Job, plan: &RegionPlan) -> Outcome<Region> {
    let corner = job.draw_cell(plan.corner);
    let region = Region::new(corner.x, corner.y, job.draw(plan.width) as i32, job.draw(plan.height) as i32);
    Ok(region.overlap(job.scope.region).ok_or_else(|| rules::outside_active_region(plan.span, job.scope.region))?)
}
