//! How fast a watched build goes, and where on its timeline it should be.

use std::time::Duration;

use bevy::prelude::*;

use super::showing::Showing;
use crate::events::PaceRequested;

const STEPS_A_SECOND: [u32; 7] = [1, 2, 4, 6, 12, 30, 120];

/// Left to itself, a build never takes more than one step a frame.
#[derive(Resource, Debug)]
pub(crate) struct Pace {
    pub is_paused: bool,
    /// The number of steps to jump to, forward or back. Any beyond the last is the end.
    pub goal: Option<usize>,
    /// An index into `STEPS_A_SECOND`.
    speed: usize,
    waited: Duration,
}

impl Default for Pace {
    fn default() -> Self {
        Self { is_paused: false, goal: None, speed: 3, waited: Duration::ZERO }
    }
}

impl Pace {
    pub fn steps_a_second(&self) -> u32 {
        STEPS_A_SECOND[self.speed]
    }

    fn stop_at(&mut self, step: usize) {
        (self.is_paused, self.goal) = (true, Some(step));
    }

    pub(super) fn is_due(&mut self, elapsed: Duration) -> bool {
        let interval = Duration::from_secs(1) / self.steps_a_second();
        self.waited = if self.is_paused { Duration::ZERO } else { (self.waited + elapsed).min(2 * interval) };
        self.waited.checked_sub(interval).map(|left| self.waited = left).is_some()
    }
}

/// `last` is the number of steps in the whole build.
pub(super) fn change_pace(pace: &mut Pace, request: PaceRequested, showing: Option<&Showing>, last: usize) {
    let (taken, is_over) = showing.map_or((0, false), |showing| (showing.steps_taken(), showing.is_over()));
    match request {
        PaceRequested::Reset => *pace = Pace::default(),
        PaceRequested::PlayOrPause if !is_over => pace.is_paused = !pace.is_paused,
        PaceRequested::PlayOrPause | PaceRequested::Again => (pace.is_paused, pace.goal) = (false, Some(0)),
        PaceRequested::Resume => pace.is_paused = false,
        PaceRequested::Step(steps) => {
            let goal = pace.goal.unwrap_or(taken).min(last).saturating_add_signed(steps);
            pace.stop_at(goal);
        }
        PaceRequested::StopAt(step) => pace.stop_at(step),
        PaceRequested::JumpTo(step) => pace.goal = Some(step),
        PaceRequested::Slower => pace.speed = pace.speed.saturating_sub(1),
        PaceRequested::Faster => pace.speed = (pace.speed + 1).min(STEPS_A_SECOND.len() - 1),
    }
}
