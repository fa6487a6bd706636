//! Why a build stopped.

use crate::grid::Cell;
use crate::proof::{Fault, Flaw, Leg};
use crate::source::{Mistake, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    NoSpace,
    NoRoute,
    NoCell,
    /// A step asks for what the language forbids, or names what isn't there.
    Rule,
    Limit,
    Unexpected,
    Proof(Flaw),
}

impl Cause {
    /// Whether laying the rooms out anew might help. A thing that finds no cell is no reason, since changing a level's
    /// contents must never move its rooms.
    pub(super) fn is_worth_a_retry(self) -> bool {
        matches!(self, Self::NoSpace | Self::NoRoute)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::NoSpace => "no space for a room",
            Self::NoRoute => "no route between rooms",
            Self::NoCell => "no cell for a thing",
            Self::Rule => "a step breaks a rule",
            Self::Limit => "over a limit",
            Self::Unexpected => "a figure is not as expected",
            Self::Proof(Flaw::Unwinnable) => "can't be won",
            Self::Proof(Flaw::Trap) => "Dot can get stuck",
            Self::Proof(Flaw::Unreachable) => "something can't be reached",
            Self::Proof(Flaw::Leak) => "a stage leaks",
            Self::Proof(Flaw::TooLargeToProve) => "too large to prove",
        }
    }

    pub(super) fn at(self, mistake: Mistake) -> Failure {
        Failure { cause: self, mistake: Box::new(mistake), cells: Vec::new(), story: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub cause: Cause,
    pub mistake: Box<Mistake>,
    /// Where to look on the map.
    pub cells: Vec<Cell>,
    /// A play that shows it.
    pub story: Vec<Leg>,
}

pub(super) type Outcome<T = ()> = Result<T, Failure>;

pub(super) fn too_much_work(span: Span) -> Mistake {
    Mistake::new(span, "this is over the limit of work for one build")
}

impl From<Mistake> for Failure {
    fn from(mistake: Mistake) -> Self {
        Cause::Rule.at(mistake)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { cause: Cause::Proof(fault.flaw), mistake: fault.mistake, cells: fault.cells, story: fault.story }
    }
}
