//! After each save, a thousand seeds are built and proved in the background.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::bench::Bench;
use crate::building::{BuildStepper, BuildView, Interest};
use crate::events::Bell;
use crate::level::Level;
use crate::survey::{Reporting, SEEDS, Tally};

/// The survey waits this long after a save, so that with few cores it does not delay the new map.
const HEAD_START: Duration = Duration::from_millis(200);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

/// Dropping it cancels its work.
#[derive(Resource)]
pub(super) struct Survey {
    level: Level,
    depth: u32,
    progress: Arc<Mutex<Arc<Progress>>>,
    asked_at: Instant,
    /// None during the head start.
    interest: Option<Interest>,
}

#[derive(Clone, Default)]
pub(super) struct Progress {
    pub tally: Tally,
    /// In order.
    pub failing: Vec<u64>,
    pub warned: Vec<u64>,
}

impl Survey {
    fn new(level: &Level, depth: u32) -> Self {
        Self { level: level.clone(), depth, progress: Arc::default(), asked_at: Instant::now(), interest: None }
    }

    /// On a thread of its own, since one slow seed would hold up all of a task pool.
    fn start(&mut self, bell: Bell) {
        let (level, depth, shared) = (self.level.clone(), self.depth, self.progress.clone());
        let demand = self.interest.insert(Interest::default()).demand();
        std::thread::spawn(move || {
            let (mut progress, mut reporting) = (Progress::default(), Reporting::every(BETWEEN_REPORTS));
            for seed in (0..SEEDS).take_while(|_| demand.lasts()) {
                let mut stepper = BuildStepper::new(&level, seed).at_depth(depth).on_demand(demand.clone());
                progress.failing.extend(stepper.finish().is_err().then_some(seed));
                progress.warned.extend((!stepper.oddities().is_empty()).then_some(seed));
                progress.tally = progress.tally.add(stepper);
                if reporting.is_due_after(seed) {
                    if let Ok(mut shown) = shared.lock() {
                        *shown = Arc::new(progress.clone());
                    }
                    bell.ring();
                }
            }
        });
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn progress(&self) -> Arc<Progress> {
        self.progress.lock().map(|progress| progress.clone()).unwrap_or_default()
    }

    /// The next seed that fails, or if none does, that has a warning; coming round to the first.
    pub fn troubled_after(&self, seed: u64) -> Option<u64> {
        let progress = self.progress();
        let seeds = if progress.failing.is_empty() { &progress.warned } else { &progress.failing };
        seeds.iter().copied().min_by_key(|&other| (other <= seed, other))
    }
}

pub(super) fn follow(
    mut commands: Commands,
    (view, bench, bell): (Res<BuildView>, Res<Bench>, Res<Bell>),
    survey: Option<ResMut<Survey>>,
) {
    let Some(level) = &view.level else { return commands.remove_resource::<Survey>() };
    match survey.filter(|survey| survey.level.is(level) && survey.depth == bench.depth) {
        Some(mut survey) if survey.interest.is_none() && survey.asked_at.elapsed() > HEAD_START && !view.is_busy => {
            survey.start(bell.clone())
        }
        Some(_) => {}
        None => commands.insert_resource(Survey::new(level, bench.depth)),
    }
}
