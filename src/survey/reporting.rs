//! When a survey in the background, the workshop's or an editor's, tells how far it has got.

use std::time::{Duration, Instant};

/// Such a survey tries so many, from 0.
pub(crate) const SEEDS: u64 = 1000;

pub(crate) struct Reporting {
    period: Duration,
    last: Instant,
}

impl Reporting {
    pub fn every(period: Duration) -> Self {
        Self { period, last: Instant::now() }
    }

    /// Now and then, and after the last seed.
    pub fn is_due_after(&mut self, seed: u64) -> bool {
        let is_due = seed + 1 == SEEDS || self.last.elapsed() > self.period;
        if is_due {
            self.last = Instant::now();
        }
        is_due
    }
}
