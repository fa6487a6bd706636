//! What the machine's stack is made of.

use super::site::{Scope, Site};
use super::steps::connect::Connecting;
use super::steps::draft::Draft;
use super::steps::finishing::Finishing;
use super::steps::graphs::Digging;
use crate::level::drawing::Inset;
use crate::level::steps::{Condition, Step, Steps};
use crate::random::{Dice, Stream};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub(super) struct FrameContext {
    pub scope: Scope,
    pub stream: Stream,
    /// How many lists of steps lie around it.
    pub depth: usize,
}

/// A step, and where it runs.
#[derive(Clone, Debug)]
pub(super) struct Running {
    pub steps: Steps,
    pub index: usize,
    pub context: FrameContext,
}

impl Running {
    pub fn step(&self) -> &Step {
        &self.steps[self.index]
    }
}

#[derive(Clone, Debug)]
pub(super) enum Frame {
    /// A list, and the next of its steps.
    List(Running),
    /// A step that has waited for its graph.
    Deferred(Running),
    Loop(Looping),
    Connect {
        span: Span,
        scope: Scope,
        dice: Dice,
        connecting: Box<Connecting>,
    },
    /// Lies under the steps of a `Use` that has a name, which no room after them may get.
    Named,
    /// Lies under the steps that are gathered into a graph.
    Gathered {
        span: Span,
        context: FrameContext,
    },
    Graph {
        span: Span,
        context: FrameContext,
        digging: Box<Digging>,
    },
    /// A template that runs in a block of a drawing.
    Inset {
        inset: Box<Inset>,
        context: FrameContext,
    },
    /// Lies under a neighborhood's steps, with the site as it was before them.
    Retry {
        running: Running,
        attempt: u64,
        before: Box<Site>,
        scope: Scope,
    },
    Finishing {
        finishing: Finishing,
        span: Span,
        context: FrameContext,
    },
}

impl Frame {
    pub fn as_loop(&self) -> Option<&Looping> {
        if let Self::Loop(looping) = self { Some(looping) } else { None }
    }
}

/// A `Repeat` or a `RepeatUntil` under way.
#[derive(Clone, Debug)]
pub(super) struct Looping {
    pub running: Running,
    pub steps: Steps,
    pub until: Until,
    pub dice: Dice,
    /// Those that have begun.
    pub rounds: u32,
}

#[derive(Clone, Debug)]
pub(super) enum Until {
    Rounds(u32),
    Holds(Condition),
}

impl Looping {
    pub fn span(&self) -> Span {
        self.running.step().span
    }

    pub fn is_open_ended(&self) -> bool {
        matches!(self.until, Until::Holds(_))
    }

    /// How far it has got, for a mistake within it.
    pub fn progress(&self) -> String {
        let rounds = self.rounds;
        match self.until {
            Until::Rounds(times) => format!("in round {rounds} of {times}"),
            Until::Holds(_) => format!("in round {rounds} of this loop, whose condition still doesn't hold"),
        }
    }
}

/// A graph whose steps are being gathered, and those of them that must wait for it.
#[derive(Clone, Debug)]
pub(super) struct Gathering {
    pub draft: Draft,
    pub deferred: Vec<Running>,
}
