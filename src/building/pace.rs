//! How fast a watched build goes, and where on its timeline it should be.

use std::time::Duration;

use bevy::ecs::resource::Resource;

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
    pub const END: usize = usize::MAX;

    pub fn steps_a_second(&self) -> u32 {
        STEPS_A_SECOND[self.speed]
    }

    pub fn faster(&mut self) {
        self.speed = (self.speed + 1).min(STEPS_A_SECOND.len() - 1);
    }

    pub fn slower(&mut self) {
        self.speed = self.speed.saturating_sub(1);
    }

    pub fn stop_at(&mut self, step: usize) {
        (self.is_paused, self.goal) = (true, Some(step));
    }

    pub(super) fn is_due(&mut self, elapsed: Duration) -> bool {
        let interval = Duration::from_secs(1) / self.steps_a_second();
        self.waited = if self.is_paused { Duration::ZERO } else { (self.waited + elapsed).min(2 * interval) };
        self.waited.checked_sub(interval).map(|left| self.waited = left).is_some()
    }
}
