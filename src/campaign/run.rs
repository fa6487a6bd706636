//! A run, and the seeds of its floors.

use bevy::prelude::*;

use crate::events::BuildRequested;
use crate::random::Stream;

/// Seeds tried for a floor after its own has failed.
const SPARE_SEEDS: u64 = 8;

/// Where a run's floors come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Course {
    /// One level at every depth, rebuilt when its file changes, and never saved.
    Trial,
    Campaign,
    Endless,
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub seed: u64,
    pub(super) first_depth: u32,
    pub depth: u32,
    pub course: Course,
    /// Its place among the catalog's kits.
    pub kit: usize,
    /// A death has been forgiven in it.
    pub(super) is_forgiven: bool,
}

/// The same for everybody on one day, by the clock of Greenwich: 20270131 on the last of January 2027.
pub(crate) fn daily_seed(now: jiff::Timestamp) -> u64 {
    let today = jiff::tz::Offset::UTC.to_datetime(now);
    (i64::from(today.year()) * 10_000 + i64::from(today.month()) * 100 + i64::from(today.day())).unsigned_abs()
}

impl Run {
    pub fn new(seed: u64, depth: u32, course: Course) -> Self {
        Self { seed, first_depth: depth, depth, course, kit: 0, is_forgiven: false }
    }

    pub fn with_kit(self, kit: usize) -> Self {
        Self { kit, ..self }
    }

    pub fn is_saved(self) -> bool {
        self.course != Course::Trial
    }

    pub fn anew(self, seed: u64) -> Self {
        Self::new(seed, if self.is_saved() { 1 } else { self.first_depth }, self.course).with_kit(self.kit)
    }

    pub fn one_deeper(self) -> Self {
        Self { depth: self.depth.saturating_add(1), ..self }
    }

    /// A trial's first floor has the run's own seed and no other, so that it is the dungeon that `build` shows.
    pub fn floor(self) -> BuildRequested {
        let derived = |attempt| {
            Stream::new(self.seed).named("floor").numbered(self.depth.into()).numbered(attempt).key() % 1_000_000_000
        };
        let is_first = self.depth == self.first_depth;
        let spares = if self.is_saved() || !is_first { SPARE_SEEDS } else { 0 };
        BuildRequested {
            spare_seeds: (1..=spares).map(derived).collect(),
            follows_the_file: !self.is_saved(),
            ..BuildRequested::at_once(if is_first { self.seed } else { derived(0) }).at_depth(self.depth)
        }
    }
}
