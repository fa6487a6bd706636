//! What the walk knows at a step: what lies around it, and what has been made before it.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::Region;
use crate::level::plan::{Plan, Territory};
use crate::level::rules;
use crate::schema::Name;
use crate::source::{Mistake, Span};

#[derive(Clone, Copy)]
pub(super) struct FlowContext<'a> {
    pub region: Region,
    pub neighborhood: Option<&'a str>,
    pub depth: usize,
    /// How many of the steps around this one might not run it.
    pub branches: usize,
    /// Whether the step may run again, or later than it is written, so that it may name what is built after it.
    pub in_loop: bool,
    /// The `EachRoom` around this step.
    pub each_room: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RoomName<'a> {
    pub room: &'a str,
    pub neighborhood: Option<&'a str>,
}

/// Something that can be made only once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim<'a> {
    Room(RoomName<'a>),
    Neighborhood(&'a str),
    Pair(RoomName<'a>, RoomName<'a>),
    Start,
    WayDown,
}

impl Claim<'_> {
    pub fn what(self) -> String {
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
pub(super) struct Known<'a> {
    /// What is sure to have been made whenever the current step runs.
    pub certain: BTreeMap<Claim<'a>, Span>,
    /// The same in order, so that leaving a branch can forget it.
    pub trail: Vec<Claim<'a>>,
    /// For each room name, the neighborhoods that may have built one by now.
    pub possible: BTreeMap<&'a str, BTreeSet<Option<&'a str>>>,
    /// Names used with nothing built to match: a mistake of order if one is built later.
    pub wanted: BTreeMap<(&'static str, &'a str), &'a Name>,
    pub territories: BTreeMap<Span, Territory>,
    /// The step of each named path, whose decision goes when the path is removed.
    pub paths: BTreeMap<RoomName<'a>, Span>,
}

#[derive(Clone, Copy)]
pub(super) struct TemplateUse {
    /// Among the level's templates.
    pub index: usize,
    /// The `branches` of the context in which it was entered.
    pub branches: usize,
}

pub(super) struct Flow<'a, 'm> {
    pub plan: &'a Plan,
    pub known: Known<'a>,
    /// The templates being walked, outermost first.
    pub templates: Vec<TemplateUse>,
    /// The work done so far, at about one for each step. The walk stops when there has been too much.
    pub visits: u32,
    /// The places that have a mistake already.
    pub blamed: BTreeSet<Span>,
    pub mistakes: &'m mut Vec<Mistake>,
}

impl<'a> Flow<'a, '_> {
    pub fn report(&mut self, mistake: Mistake) {
        // A mistake in a template is met at every use.
        self.visits += 100;
        if self.blamed.insert(mistake.span) {
            self.mistakes.push(mistake);
        }
    }

    pub fn claim(&mut self, claim: Claim<'a>, span: Span) {
        match self.known.certain.get(&claim) {
            Some(&first) => self.report(rules::already(&claim.what(), span, first)),
            None => {
                self.known.certain.insert(claim, span);
                self.known.trail.push(claim);
            }
        }
    }

    /// Takes back the claims of the trail from that index on.
    pub fn forget(&mut self, from: usize) {
        for claim in self.known.trail.drain(from..) {
            self.known.certain.remove(&claim);
        }
    }

    /// Reports an earlier step that named this before it was there.
    pub fn built(&mut self, noun: &'static str, name: &'a Name) {
        if let Some(early) = self.known.wanted.remove(&(noun, name.text.as_str())) {
            self.report(rules::not_built(noun, early).related(name.span, "it is built later, here"));
        }
    }
}
