//! What the machine's stack is made of.

use super::site::{Scope, Site};
use super::steps::connect::Connecting;
use super::steps::draft::Draft;
use super::steps::finishing::Finishing;
use super::steps::graphs::Digging;
use crate::level::steps::{Condition, Step, Steps};
use crate::random::{Dice, Stream};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub(super) struct FrameContext {
    pub scope: Scope,
    pub stream: Stream,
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
    Loop {
        running: Running,
        steps: Steps,
        until: Option<Condition>,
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
        inset: Box<crate::level::drawing::Inset>,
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

/// A loop under way.
pub(super) struct Round {
    pub span: Span,
    /// None for one that runs until a condition holds.
    pub times: Option<u32>,
    pub rounds: u32,
}

impl Frame {
    pub fn round(&self) -> Option<Round> {
        let Self::Loop { running, times, rounds, .. } = self else { return None };
        Some(Round { span: running.step().span, times: *times, rounds: *rounds })
    }
}

/// A graph whose steps are being gathered, and those of them that must wait for it.
#[derive(Clone, Debug)]
pub(super) struct Gathering {
    pub draft: Draft,
    pub deferred: Vec<Running>,
}
