//! The builder's one Bevy-facing part: it holds the stepper, paces it, and starts over when the file changes.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::demand::Demand;
use super::job::{Job, Timing};
use super::pace::{Pace, change_pace};
use super::showing::Showing;
use super::status::{BuildStatus, BuildView, Ending};
use super::stepper::BuildStepper;
use crate::catalog::Catalog;
use crate::data::{CATALOG, Data, DataFile, LevelFile, Watch};
use crate::events::{
    self, Bell, BuildCancelled, BuildRequested, DungeonReady, FrameSystems, LAST_STEP, LayoutChanged, PaceRequested,
    StepTaken,
};
use crate::level::{Language, Level, catalog_with};
use crate::source::Report;

const POLL: Duration = Duration::from_millis(20);

/// Builds a level file inside a Bevy app, and again each time that the file is saved. It draws nothing.
///
/// Send it a [`BuildRequested`]. It answers with [`StepTaken`] and [`LayoutChanged`], or with [`DungeonReady`], and
/// keeps any error in [`BuildStatus`]. It needs Bevy's `TimePlugin`. `examples/own_drawing.rs` is a whole app.
#[derive(Debug)]
pub struct BuildingPlugin {
    file: LevelFile,
    data: Data,
    language: Language,
    timing: Timing,
}

impl BuildingPlugin {
    /// For the level file at that path, or else the built-in level of that name.
    pub fn new(level: impl Into<PathBuf>) -> Self {
        Self::with_data(Data::default().locate_level(&level.into()).into(), Data::default(), Timing::InTheFrame)
    }

    /// Lets the file use steps written in Rust.
    #[must_use]
    pub fn with_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    pub(crate) fn with_data(file: LevelFile, data: Data, timing: Timing) -> Self {
        Self { file, data, language: Language::new(), timing }
    }
}

impl Plugin for BuildingPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        let catalog = catalog_with(&self.file.inherited, &self.data)
            .or_else(|_| Catalog::parse(&Data::default().read(CATALOG)))
            .expect("the built-in catalog is sound");
        let status = BuildStatus {
            file: self.file.clone(),
            catalog,
            level: None,
            request: None,
            unreadable: None,
            ending: None,
            is_building: false,
        };
        app.insert_resource(Files {
            data: self.data.clone(),
            language: self.language.clone(),
            watch: None,
            level: None,
        })
        .insert_resource(Jobs { timing: self.timing, reading: None, is_asked: false, build: None, move_on: None })
        .insert_resource(status)
        .init_resource::<Pace>()
        .add_message::<BuildView>()
        .add_systems(
            Update,
            (obey, start_over, take_the_build, advance.run_if(resource_exists::<Showing>), publish_view)
                .chain()
                .in_set(FrameSystems::Build),
        );
    }
}

fn obey(
    mut commands: Commands,
    (mut cancellations, mut requests): (MessageReader<BuildCancelled>, MessageReader<PaceRequested>),
    (mut status, mut pace, showing): (ResMut<BuildStatus>, ResMut<Pace>, Option<Res<Showing>>),
    mut jobs: ResMut<Jobs>,
) {
    if cancellations.read().count() > 0 {
        (status.request, status.is_building) = (None, false);
        (jobs.is_asked, jobs.build, jobs.move_on) = (false, None, None);
        commands.remove_resource::<Showing>();
    }
    for &request in requests.read() {
        change_pace(&mut pace, request, showing.as_deref(), status.steps().len());
    }
}

#[derive(Resource)]
struct Files {
    data: Data,
    language: Language,
    /// None until the level has been read.
    watch: Option<Watch>,
    /// The last save that could be read. The status gets it with its build, so that the two always agree.
    level: Option<Level>,
}

#[derive(Resource)]
struct Jobs {
    timing: Timing,
    reading: Option<Job<Read>>,
    /// A request is waiting for that.
    is_asked: bool,
    build: Option<Job<Built>>,
    /// Along the timeline, with the goal that was asked for, if any.
    move_on: Option<(Option<usize>, Job<(Showing, Option<StepTaken>)>)>,
}

/// A whole build, run unseen.
struct Built {
    level: Level,
    ending: Ending,
    /// At its first step, if it is to be watched.
    showing: Option<Showing>,
}

/// A level, and a watch on all the files that it rests on.
struct Read {
    level: Result<Level, Report>,
    watch: Watch,
}

fn read(file: LevelFile, data: Data, language: &Language, bell: Bell) -> Read {
    let reading = language.load(&file, &data);
    let look = move || reading.sources.files(&file, &data).iter().map(DataFile::read).collect();
    Read { level: reading.level, watch: Watch::start(POLL, reading.contents, look, move || bell.ring()) }
}

fn start_over(
    mut commands: Commands,
    mut requests: MessageReader<BuildRequested>,
    (mut files, mut status, mut pace): (ResMut<Files>, ResMut<BuildStatus>, ResMut<Pace>),
    (showing, bell, mut jobs): (Option<Res<Showing>>, Res<Bell>, ResMut<Jobs>),
    mut has_begun: Local<bool>,
) {
    // Nothing holds up the first frame of all.
    let may_wait = std::mem::replace(&mut *has_begun, true);
    if let Some(asked) = requests.read().last().cloned() {
        if let Some(file) = asked.file.clone().filter(|file| *file != status.file) {
            (status.file, status.level, status.ending) = (file, None, None);
            (files.watch, files.level, jobs.reading) = (None, None, None);
        }
        (status.request, status.is_building) = (Some(asked), true);
        (jobs.is_asked, jobs.build, jobs.move_on) = (true, None, None);
        commands.remove_resource::<Showing>();
    }
    if jobs.reading.is_none() && files.watch.as_ref().is_none_or(Watch::has_news) {
        let (file, data, language, own_bell) =
            (status.file.clone(), files.data.clone(), files.language.clone(), bell.clone());
        let reading = Job::start(jobs.timing, &bell, move |_| read(file, data, &language, own_bell));
        jobs.reading =
            Some(reading.awaited_if(may_wait && status.request.as_ref().is_some_and(|request| request.is_watched)));
    }
    let mut is_saved = false;
    if let Some(reading) = &mut jobs.reading {
        let Some(Read { level, watch }) = reading.take() else { return };
        (jobs.reading, files.watch) = (None, Some(watch));
        match level {
            Ok(level) => {
                status.catalog = level.plan().catalog.clone();
                (files.level, status.unreadable, is_saved) = (Some(level), None, true);
            }
            Err(report) => status.unreadable = Some(report),
        }
    }
    let is_asked = std::mem::take(&mut jobs.is_asked);
    if !is_asked && !is_saved {
        return;
    }
    (status.is_building, jobs.build, jobs.move_on) = (false, None, None);
    let (Some(level), Some(request)) = (files.level.clone(), status.request.clone()) else {
        return status.level.clone_from(&files.level);
    };
    let before = showing.filter(|_| !is_asked).map(|showing| showing.clone());
    if request.is_watched {
        let place = before.as_ref().map_or(0, |before| if before.is_over() { LAST_STEP } else { before.steps_taken() });
        pace.goal = pace.goal.or(Some(place));
    }
    let is_watched = request.is_watched;
    let job = Job::start(jobs.timing, &bell, move |demand| build(level, &request, before, &demand));
    (jobs.build, status.is_building) = (Some(job.awaited_if(is_watched)), true);
}

fn build(level: Level, request: &BuildRequested, before_the_save: Option<Showing>, demand: &Demand) -> Built {
    let fresh = || BuildStepper::new(&level, request.seed).at_depth(request.depth);
    let mut stepper =
        if request.is_watched { fresh().on_demand(demand.clone()) } else { first_proved(&level, request) };
    let steps = std::iter::from_fn(|| stepper.step().ok().flatten()).collect();
    let verdict = stepper.finish().map(drop).map(|()| stepper.warnings());
    let ending =
        Ending { steps, verdict, failure: stepper.failure().cloned(), dungeon: Arc::new(stepper.dungeon().clone()) };
    Built { showing: request.is_watched.then(|| Showing::new(fresh(), before_the_save)), ending, level }
}

fn take_the_build(
    mut commands: Commands,
    (mut jobs, mut status): (ResMut<Jobs>, ResMut<BuildStatus>),
    mut ready: MessageWriter<DungeonReady>,
) {
    let Some(Built { level, ending, showing }) = jobs.build.as_mut().and_then(Job::take) else { return };
    let (mut dungeon, catalog) = (ending.dungeon.clone(), level.plan().catalog.clone());
    (jobs.build, status.is_building, status.level, status.ending) = (None, false, Some(level), Some(Arc::new(ending)));
    if let Some(showing) = showing {
        commands.insert_resource(showing);
    } else if let Some(request) = status.request.as_ref().filter(|_| status.is_proved()) {
        if let Some(start) = request.start.filter(|&start| dungeon.has_room_for_dot(start)) {
            Arc::make_mut(&mut dungeon).start = Some(start);
        }
        ready.write(DungeonReady { dungeon, catalog });
        status.request.take_if(|request| !request.follows_the_file);
    }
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
    (time, status, bell): (Res<Time<Real>>, Res<BuildStatus>, Res<Bell>),
    (mut pace, mut showing, mut jobs): (ResMut<Pace>, ResMut<Showing>, ResMut<Jobs>),
    mut steps: MessageWriter<StepTaken>,
    mut layouts: MessageWriter<LayoutChanged>,
) {
    if status.is_building {
        return;
    }
    // A move that is under way gives way to another goal.
    if jobs.move_on.as_ref().is_none_or(|(goal, _)| pace.goal.is_some() && pace.goal != *goal) {
        let is_due = !showing.is_over() && pace.is_due(time.delta());
        let Some(goal) = pace.goal.or(is_due.then(|| showing.steps_taken() + 1)) else { return };
        let (from, last) = (showing.clone(), status.steps().len());
        let job = Job::start(jobs.timing, &bell, move |demand| from.at_step(goal.min(last), last, demand));
        jobs.move_on = Some((pace.goal, job.awaited_if(true)));
    }
    let Some((moved, step)) = jobs.move_on.as_mut().and_then(|(_, job)| job.take()) else { return };
    (jobs.move_on, pace.goal, *showing) = (None, None, moved);
    steps.write_batch(step);
    layouts.write(LayoutChanged {
        dungeon: showing.dungeon.clone(),
        catalog: showing.stepper.level().plan().catalog.clone(),
    });
}

fn publish_view(
    (status, pace, showing, jobs): (Res<BuildStatus>, Res<Pace>, Option<Res<Showing>>, Res<Jobs>),
    mut last: Local<Option<BuildView>>,
    mut views: MessageWriter<BuildView>,
) {
    let view = last.get_or_insert_with(|| BuildView::new(&status));
    let has_moved = showing.as_ref().map_or(view.showing.is_some(), Res::is_changed);
    if has_moved {
        view.showing = showing.map(|showing| Arc::new(showing.clone()));
    }
    let is_busy = jobs.reading.is_some() || jobs.build.is_some() || jobs.move_on.is_some();
    let pace = (pace.is_paused, pace.steps_a_second(), is_busy);
    if has_moved || status.is_changed() || pace != (view.is_paused, view.steps_a_second, view.is_busy) {
        view.status = status.clone();
        (view.is_paused, view.steps_a_second, view.is_busy) = pace;
        views.write(view.clone());
    }
}
