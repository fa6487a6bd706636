//! The builder's one Bevy-facing part: it holds the stepper, paces it, and starts over when the file changes.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::BuildStepper;
use crate::catalog::Catalog;
use crate::data::{CATALOG, Data, LevelFile, Watch};
use crate::dungeon::Cell;
use crate::events::{self, BuildRequested, DungeonReady, FrameSystems, LayoutChanged, LevelChanged, StepTaken};
use crate::level::Level;
use crate::source::{Contents, Report};

const POLL: Duration = Duration::from_millis(30);

pub(crate) struct BuildingPlugin {
    pub file: LevelFile,
    pub data: Data,
}

impl Plugin for BuildingPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        let contents = read(&self.file, &self.data);
        app.world_mut().write_message(LevelChanged(Level::from_files(&contents[0], &contents[1])));
        let catalog = Catalog::parse(&contents[1])
            .or_else(|_| Catalog::parse(&Data::default().read(CATALOG)))
            .expect("the built-in catalog is sound");
        let timer = Timer::new(POLL, TimerMode::Repeating);
        app.insert_resource(Files {
            level: self.file.clone(),
            data: self.data.clone(),
            watch: Watch::new(contents),
            timer,
        })
        .insert_resource(Status { catalog, level: None, request: None, unreadable: None, ending: None })
        .init_resource::<Pace>()
        .add_systems(
            Update,
            (watch_files, start_over, advance.run_if(resource_exists::<BuildStepper>))
                .chain()
                .in_set(FrameSystems::Build),
        );
    }
}

#[derive(Resource)]
struct Files {
    level: LevelFile,
    data: Data,
    watch: Watch,
    timer: Timer,
}

fn read(level: &LevelFile, data: &Data) -> Vec<Contents> {
    vec![level.read(), data.read(CATALOG)]
}

/// How things stand with the level and its build.
#[derive(Resource)]
pub(crate) struct Status {
    /// The last that could be read, or else the built-in one.
    pub catalog: Arc<Catalog>,
    /// The last that could be read.
    pub level: Option<Level>,
    pub request: Option<BuildRequested>,
    /// Why the file as it is now can't be read.
    pub unreadable: Option<Report>,
    /// How the build ends. It is run unseen first, so that a mistake shows at once.
    pub ending: Option<Ending>,
}

pub(crate) struct Ending {
    pub steps: usize,
    /// Any warnings, or the error.
    pub verdict: Result<Option<Report>, Report>,
    pub fault: Vec<Cell>,
}

impl Status {
    pub fn error(&self) -> Option<&Report> {
        self.unreadable.as_ref().or(self.ending.as_ref().and_then(|ending| ending.verdict.as_ref().err()))
    }

    pub fn is_proved(&self) -> bool {
        self.ending.as_ref().is_some_and(|ending| ending.verdict.is_ok())
    }
}

/// How fast a watched build goes. It never takes more than one step a frame.
#[derive(Resource, Debug)]
pub(crate) struct Pace {
    pub is_paused: bool,
    /// An index into `STEPS_A_SECOND`.
    speed: usize,
    single_steps: u32,
    waited: Duration,
}

impl Default for Pace {
    fn default() -> Self {
        Self { is_paused: false, speed: 3, single_steps: 0, waited: Duration::ZERO }
    }
}

impl Pace {
    const STEPS_A_SECOND: [u32; 7] = [1, 2, 4, 6, 12, 30, 120];

    pub fn steps_a_second(&self) -> u32 {
        Self::STEPS_A_SECOND[self.speed]
    }

    pub fn faster(&mut self) {
        self.speed = (self.speed + 1).min(Self::STEPS_A_SECOND.len() - 1);
    }

    pub fn slower(&mut self) {
        self.speed = self.speed.saturating_sub(1);
    }

    pub fn step_once(&mut self) {
        self.is_paused = true;
        self.single_steps += 1;
    }

    fn is_due(&mut self, elapsed: Duration) -> bool {
        if self.is_paused {
            return self.single_steps.checked_sub(1).map(|left| self.single_steps = left).is_some();
        }
        let interval = Duration::from_secs(1) / self.steps_a_second();
        self.waited = (self.waited + elapsed).min(2 * interval);
        self.waited.checked_sub(interval).map(|left| self.waited = left).is_some()
    }
}

fn watch_files(time: Res<Time<Real>>, mut files: ResMut<Files>, mut changes: MessageWriter<LevelChanged>) {
    if files.timer.tick(time.delta()).just_finished() {
        let seen = read(&files.level, &files.data);
        if let Some([level, catalog]) = files.watch.settled(seen) {
            changes.write(LevelChanged(Level::from_files(level, catalog)));
        }
    }
}

fn start_over(
    mut commands: Commands,
    mut changes: MessageReader<LevelChanged>,
    mut requests: MessageReader<BuildRequested>,
    mut status: ResMut<Status>,
    mut pace: ResMut<Pace>,
    mut layouts: MessageWriter<LayoutChanged>,
    mut ready: MessageWriter<DungeonReady>,
) {
    let mut is_stale = false;
    for LevelChanged(level) in changes.read() {
        status.unreadable = level.as_ref().err().cloned();
        if let Ok(level) = level {
            (status.level, status.catalog, is_stale) = (Some(level.clone()), level.plan().catalog.clone(), true);
        }
    }
    if let Some(request) = requests.read().last() {
        (status.request, is_stale) = (Some(request.clone()), true);
    }
    let (true, Some(level), Some(request)) = (is_stale, status.level.clone(), status.request.clone()) else { return };

    let mut stepper = first_proved(&level, &request);
    let verdict = stepper.finish().map(drop).map(|()| stepper.warnings());
    let fault = stepper.failure().map(|failure| failure.cells.clone()).unwrap_or_default();
    status.ending = Some(Ending { steps: stepper.steps_taken(), verdict, fault });

    if request.is_watched {
        stepper = BuildStepper::new(&level, stepper.dungeon().seed).at_depth(request.depth);
        (pace.single_steps, pace.waited) = (0, Duration::ZERO);
        layouts.write(layout_of(&stepper));
    } else if status.is_proved() {
        let LayoutChanged { dungeon, catalog } = layout_of(&stepper);
        ready.write(DungeonReady { dungeon, catalog });
        status.request.take_if(|request| !request.follows_the_file);
    }
    commands.insert_resource(stepper);
}

/// The finished build of the first of the request's seeds that passes; or if none does, of its own.
pub(crate) fn first_proved(level: &Level, request: &BuildRequested) -> BuildStepper {
    let finished = |&seed: &u64| {
        let mut stepper = BuildStepper::new(level, seed).at_depth(request.depth);
        if stepper.finish().is_ok() { Ok(stepper) } else { Err(Box::new(stepper)) }
    };
    finished(&request.seed)
        .unwrap_or_else(|failed| request.spare_seeds.iter().find_map(|seed| finished(seed).ok()).unwrap_or(*failed))
}

fn advance(
    time: Res<Time<Real>>,
    status: Res<Status>,
    mut pace: ResMut<Pace>,
    mut stepper: ResMut<BuildStepper>,
    mut steps: MessageWriter<StepTaken>,
    mut layouts: MessageWriter<LayoutChanged>,
) {
    let only_the_verdict_is_left = status.ending.as_ref().is_some_and(|ending| ending.steps == stepper.steps_taken());
    if stepper.is_over() || !(only_the_verdict_is_left || pace.is_due(time.delta())) {
        return;
    }
    // An error is in the status already.
    steps.write_batch(stepper.step().ok().flatten());
    layouts.write(layout_of(&stepper));
}

fn layout_of(stepper: &BuildStepper) -> LayoutChanged {
    LayoutChanged { dungeon: Arc::new(stepper.dungeon().clone()), catalog: stepper.level().plan().catalog.clone() }
}
