//! After each save, a thousand seeds are built and proved in the background.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::Bench;
use crate::building::{BuildStatus, BuildStepper, Cause};
use crate::events::Bell;
use crate::level::Level;

pub(super) const SEEDS: u64 = 1000;
/// The new picture comes first, even with few cores.
const HEAD_START: Duration = Duration::from_millis(200);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

/// Dropping it ends its thread.
#[derive(Resource)]
pub(super) struct Survey {
    level: Level,
    depth: u32,
    progress: Arc<Mutex<Progress>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Progress {
    pub tried: u64,
    /// In the order of their seeds.
    pub failures: Vec<(u64, Cause)>,
}

impl Survey {
    fn start(level: &Level, depth: u32, bell: Bell) -> Self {
        let survey = Self { level: level.clone(), depth, progress: Arc::default() };
        let (level, shared) = (level.clone(), Arc::downgrade(&survey.progress));
        thread::spawn(move || {
            thread::sleep(HEAD_START);
            let (mut progress, mut reported) = (Progress::default(), Instant::now());
            while progress.tried < SEEDS && shared.strong_count() > 0 {
                let mut stepper = BuildStepper::new(&level, progress.tried).at_depth(depth);
                _ = stepper.finish();
                progress.failures.extend(stepper.failure().map(|failure| (progress.tried, failure.cause)));
                progress.tried += 1;
                if progress.tried == SEEDS || reported.elapsed() > BETWEEN_REPORTS {
                    if let Some(Ok(mut shown)) = shared.upgrade().as_deref().map(Mutex::lock) {
                        shown.clone_from(&progress);
                    }
                    reported = Instant::now();
                    bell.ring();
                }
            }
        });
        survey
    }

    pub fn progress(&self) -> Progress {
        self.progress.lock().map(|progress| progress.clone()).unwrap_or_default()
    }

    /// The next seed that fails, coming round to the first.
    pub fn failing_after(&self, seed: u64) -> Option<u64> {
        self.progress().failures.iter().map(|&(failing, _)| failing).min_by_key(|&failing| (failing <= seed, failing))
    }
}

pub(super) fn follow(
    mut commands: Commands,
    (status, bench, bell): (Res<BuildStatus>, Res<Bench>, Res<Bell>),
    survey: Option<Res<Survey>>,
) {
    match &status.level {
        Some(level) if survey.as_ref().is_some_and(|survey| survey.level.is(level) && survey.depth == bench.depth) => {}
        Some(level) => commands.insert_resource(Survey::start(level, bench.depth, bell.clone())),
        None => commands.remove_resource::<Survey>(),
    }
}
