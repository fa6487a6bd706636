//! After each save, a thousand seeds are built and proved in the background.

use std::sync::{Arc, Mutex};

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::tasks::futures_lite::future::yield_now;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::bench::Bench;
use crate::building::{BuildStepper, BuildView, Cause};
use crate::events::Bell;
use crate::level::Level;

pub(super) const SEEDS: u64 = 1000;
/// The new picture comes first, even with few cores.
const HEAD_START: Duration = Duration::from_millis(200);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

/// Dropping it cancels its task.
#[derive(Resource)]
pub(super) struct Survey {
    level: Level,
    depth: u32,
    progress: Arc<Mutex<Progress>>,
    asked_at: Instant,
    /// None during the head start.
    task: Option<Task<()>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Progress {
    pub tried: u64,
    /// In the order of their seeds.
    pub failures: Vec<(u64, Cause)>,
}

impl Survey {
    fn new(level: &Level, depth: u32) -> Self {
        Self { level: level.clone(), depth, progress: Arc::default(), asked_at: Instant::now(), task: None }
    }

    fn start(&mut self, bell: Bell) {
        let (level, depth, shared) = (self.level.clone(), self.depth, self.progress.clone());
        self.task = Some(AsyncComputeTaskPool::get().spawn(async move {
            let (mut progress, mut reported) = (Progress::default(), Instant::now());
            for seed in 0..SEEDS {
                let mut stepper = BuildStepper::new(&level, seed).at_depth(depth);
                _ = stepper.finish();
                progress.failures.extend(stepper.failure().map(|failure| (seed, failure.cause)));
                progress.tried += 1;
                if progress.tried == SEEDS || reported.elapsed() > BETWEEN_REPORTS {
                    if let Ok(mut shown) = shared.lock() {
                        shown.clone_from(&progress);
                    }
                    reported = Instant::now();
                    bell.ring();
                }
                // The pool may have one thread, which the gallery needs too.
                yield_now().await;
            }
        }));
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
    (status, bench, bell): (Res<BuildView>, Res<Bench>, Res<Bell>),
    survey: Option<ResMut<Survey>>,
) {
    let Some(level) = &status.level else { return commands.remove_resource::<Survey>() };
    match survey.filter(|survey| survey.level.is(level) && survey.depth == bench.depth) {
        Some(mut survey) if survey.task.is_none() && survey.asked_at.elapsed() > HEAD_START => {
            survey.start(bell.clone())
        }
        Some(_) => {}
        None => commands.insert_resource(Survey::new(level, bench.depth)),
    }
}
