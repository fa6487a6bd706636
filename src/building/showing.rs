//! Where a watched build stands on its timeline.

use std::sync::Arc;

use bevy::prelude::*;

use super::stepper::BuildStepper;
use crate::dungeon::Dungeon;
use crate::events::StepTaken;

/// Where a watched build stands.
#[derive(Resource, Clone)]
pub(crate) struct Showing {
    pub stepper: BuildStepper,
    pub dungeon: Arc<Dungeon>,
    pub before_the_step: Arc<Dungeon>,
    /// What was shown until the file was saved. It is kept until the build moves on.
    pub before_the_save: Option<Arc<Dungeon>>,
}

impl Showing {
    pub(super) fn new(stepper: BuildStepper) -> Self {
        let dungeon = Arc::new(stepper.dungeon().clone());
        Self { stepper, before_the_step: dungeon.clone(), dungeon, before_the_save: None }
    }

    pub fn steps_taken(&self) -> usize {
        self.stepper.steps_taken()
    }

    pub fn is_over(&self) -> bool {
        self.stepper.is_over()
    }

    /// Going back is building again, which needs no memory of the steps between.
    pub(super) fn go_to(&mut self, goal: usize, last: usize) -> Option<StepTaken> {
        let Dungeon { seed, depth, .. } = *self.dungeon;
        if goal < self.steps_taken() {
            *self = Self::new(BuildStepper::new(self.stepper.level(), seed).at_depth(depth));
        }
        let mut taken = None;
        // An error is in the status already.
        while self.steps_taken() < goal && !self.is_over() {
            if self.steps_taken() + 1 == goal {
                self.before_the_step = Arc::new(self.stepper.dungeon().clone());
            }
            taken = self.stepper.step().ok().flatten();
        }
        if goal == last {
            _ = self.stepper.step();
        }
        self.dungeon = Arc::new(self.stepper.dungeon().clone());
        taken
    }
}
