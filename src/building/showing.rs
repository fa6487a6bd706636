//! Where a watched build stands on its timeline.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;

use super::demand::Demand;
use super::stepper::BuildStepper;
use crate::dungeon::{Difference, Dungeon};
use crate::events::StepTaken;
use crate::grid::Cell;
use crate::level::Level;

/// Where a watched build stands. Cloning it is cheap.
#[derive(Resource, Clone)]
pub(crate) struct Showing {
    pub stepper: Arc<BuildStepper>,
    pub dungeon: Arc<Dungeon>,
    /// The cells that the last step changed.
    pub changed: Arc<[Cell]>,
    /// How it differs from what was shown before the file was saved. It is kept until the build moves on.
    pub edits: Option<Arc<[(Cell, Difference)]>>,
    /// What was shown before the file was saved, until the new build has got to the same step.
    before_the_save: Option<Box<Self>>,
}

impl Showing {
    pub(super) fn new(stepper: BuildStepper, before_the_save: Option<Self>) -> Self {
        Self {
            dungeon: Arc::new(stepper.dungeon().clone()),
            stepper: Arc::new(stepper),
            changed: Arc::default(),
            edits: None,
            before_the_save: before_the_save
                .map(|before| before.before_the_save.clone().unwrap_or_else(|| Box::new(before))),
        }
    }

    pub fn steps_taken(&self) -> usize {
        self.stepper.steps_taken()
    }

    pub fn is_over(&self) -> bool {
        self.stepper.is_over()
    }

    /// Moves to where `goal` steps are taken, of the build's `last`, and gives the last step that this took. To go
    /// back it builds again from the start, so no earlier step has to be kept.
    pub(super) fn at_step(self, goal: usize, last: usize, demand: Demand) -> (Self, Option<StepTaken>) {
        let Dungeon { seed, depth, .. } = *self.dungeon;
        let stepper = match goal < self.steps_taken() {
            true => BuildStepper::new(self.stepper.level(), seed).at_depth(depth),
            false => Arc::unwrap_or_clone(self.stepper),
        };
        let (mut stepper, mut taken, mut before_the_step) = (stepper.on_demand(demand), None, None);
        // An error is in the status already.
        while stepper.steps_taken() < goal && !stepper.is_over() {
            if stepper.steps_taken() + 1 == goal {
                before_the_step = Some(stepper.dungeon().clone());
            }
            taken = stepper.step().ok().flatten();
        }
        if goal == last {
            _ = stepper.step();
        }
        let mut showing = Self::new(stepper.on_demand(Demand::default()), None);
        showing.edits = self.before_the_save.and_then(|before| showing.edits_since(&before));
        showing.changed = match before_the_step {
            Some(before) => showing.dungeon.changes_since(&before).into_iter().map(|(cell, _)| cell).collect(),
            None if goal == 0 => Arc::default(),
            None => self.changed,
        };
        (showing, taken)
    }

    /// Empty if the file now holds another level altogether, since nearly every cell would be marked.
    fn edits_since(&self, before: &Self) -> Option<Arc<[(Cell, Difference)]>> {
        let edits = self.dungeon.changes_since(&before.dungeon);
        let moved = edits.iter().filter(|(_, difference)| *difference != Difference::Altered).count();
        let is_mostly_other = 2 * moved > self.dungeon.layout.floor().count();
        let is_new = is_mostly_other && are_strangers(self.stepper.level(), before.stepper.level());
        Some(if is_new { Arc::default() } else { edits.into() })
    }
}

/// Whether two levels have different names, or no step in common.
fn are_strangers(one: &Level, other: &Level) -> bool {
    let steps = |level: &Level| {
        let plan = level.plan();
        plan.steps
            .iter()
            .map(|step| plan.source.slice(plan.source.line_span(plan.source.row(step.span))).trim().to_owned())
            .collect()
    };
    let [own, others]: [BTreeSet<String>; 2] = [one, other].map(steps);
    one.name() != other.name() || own.len().min(others.len()) > 1 && own.is_disjoint(&others)
}
