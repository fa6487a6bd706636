//! The builder's one Bevy-facing part: it holds the stepper, paces it, and starts over when the file changes.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::pace::{Pace, change_pace};
use super::showing::Showing;
use super::status::{BuildStatus, BuildView, Ending, publish_view};
use super::stepper::BuildStepper;
use crate::catalog::Catalog;
use crate::data::{CATALOG, Data, LevelFile, Watch};
use crate::events;
use crate::events::{
    Bell, BuildCancelled, BuildRequested, DungeonReady, FrameSystems, LAST_STEP, LayoutChanged, PaceRequested,
    StepTaken,
};
use crate::level::{Language, Level};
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
}

impl BuildingPlugin {
    /// For the level file at that path, or else the built-in level of that name.
    pub fn new(level: impl Into<PathBuf>) -> Self {
        Self::with_data(Data::default().locate_level(&level.into()), Data::default())
    }

    /// Lets the file use steps written in Rust.
    #[must_use]
    pub fn with_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    pub(crate) fn with_data(file: LevelFile, data: Data) -> Self {
        Self { file, data, language: Language::new() }
    }
}

impl Plugin for BuildingPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        let catalog = Catalog::parse(&self.data.read(CATALOG))
            .or_else(|_| Catalog::parse(&Data::default().read(CATALOG)))
            .expect("the built-in catalog is sound");
        let status = BuildStatus {
            file: self.file.clone(),
            catalog,
            level: None,
            request: None,
            unreadable: None,
            ending: None,
        };
        app.insert_resource(Files { data: self.data.clone(), language: self.language.clone(), watch: None })
            .insert_resource(status)
            .init_resource::<Pace>()
            .add_message::<BuildView>()
            .add_systems(
                Update,
                (obey, start_over, advance.run_if(resource_exists::<Showing>), publish_view)
                    .chain()
                    .in_set(FrameSystems::Build),
            );
    }
}

fn obey(
    mut commands: Commands,
    (mut cancellations, mut requests): (MessageReader<BuildCancelled>, MessageReader<PaceRequested>),
    (mut status, mut pace, showing): (ResMut<BuildStatus>, ResMut<Pace>, Option<Res<Showing>>),
) {
    if cancellations.read().count() > 0 {
        status.request = None;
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
}

impl Files {
    /// Reads the level, and watches all the files that it rests on.
    fn read(&mut self, file: &LevelFile, bell: Bell) -> Result<Level, Report> {
        let reading = self.language.load(file, &self.data);
        let (file, data) = (file.clone(), self.data.clone());
        let look = move || {
            let libraries = reading.included.iter().map(|name| data.read_included(&file, name));
            [file.read(), data.read(CATALOG)].into_iter().chain(libraries).collect()
        };
        self.watch = Some(Watch::start(POLL, reading.contents, look, move || bell.ring()));
        reading.level
    }
}

fn start_over(
    mut commands: Commands,
    mut requests: MessageReader<BuildRequested>,
    (mut files, mut status, mut pace): (ResMut<Files>, ResMut<BuildStatus>, ResMut<Pace>),
    (showing, bell): (Option<Res<Showing>>, Res<Bell>),
    mut ready: MessageWriter<DungeonReady>,
) {
    let asked = requests.read().last().cloned();
    if let Some(file) = asked.as_ref().and_then(|asked| asked.file.clone()).filter(|file| *file != status.file) {
        (status.file, status.level, status.ending, files.watch) = (file, None, None, None);
    }
    let mut is_saved = false;
    if files.watch.as_ref().is_none_or(Watch::has_news) {
        match files.read(&status.file, bell.clone()) {
            Ok(level) => {
                status.catalog = level.plan().catalog.clone();
                (status.level, status.unreadable, is_saved) = (Some(level), None, true);
            }
            Err(report) => status.unreadable = Some(report),
        }
    }
    let is_asked = asked.is_some();
    if is_asked {
        status.request = asked;
        commands.remove_resource::<Showing>();
    } else if !is_saved {
        return;
    }
    let (Some(level), Some(request)) = (status.level.clone(), status.request.clone()) else { return };

    let fresh = BuildStepper::new(&level, request.seed).at_depth(request.depth);
    let mut stepper = if request.is_watched { fresh.clone() } else { first_proved(&level, &request) };
    let steps = std::iter::from_fn(|| stepper.step().ok().flatten()).collect();
    let verdict = stepper.finish().map(drop).map(|()| stepper.warnings());
    let mut dungeon = Arc::new(stepper.dungeon().clone());
    status.ending =
        Some(Arc::new(Ending { steps, verdict, failure: stepper.failure().cloned(), dungeon: dungeon.clone() }));

    if request.is_watched {
        let before = if is_asked { None } else { showing };
        let place = before.as_ref().map_or(0, |before| if before.is_over() { LAST_STEP } else { before.steps_taken() });
        pace.goal = pace.goal.or(Some(place));
        commands.insert_resource(Showing {
            before_the_save: before.map(|before| before.dungeon.clone()),
            ..Showing::new(fresh)
        });
    } else if status.is_proved() {
        if let Some(start) = request.start.filter(|&start| dungeon.has_room_for_dot(start)) {
            Arc::make_mut(&mut dungeon).start = Some(start);
        }
        ready.write(DungeonReady { dungeon, catalog: level.plan().catalog.clone() });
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
    (time, status): (Res<Time<Real>>, Res<BuildStatus>),
    (mut pace, mut showing): (ResMut<Pace>, ResMut<Showing>),
    mut steps: MessageWriter<StepTaken>,
    mut layouts: MessageWriter<LayoutChanged>,
) {
    let is_due = !showing.is_over() && pace.is_due(time.delta());
    let Some(goal) = pace.goal.take().or(is_due.then(|| showing.steps_taken() + 1)) else { return };
    let last = status.steps().len();
    // A save's own jump to the place on the timeline starts from step 0, and keeps its marks.
    if showing.steps_taken() > 0 || is_due {
        showing.before_the_save = None;
    }
    steps.write_batch(showing.go_to(goal.min(last), last));
    layouts.write(LayoutChanged { dungeon: showing.dungeon.clone(), catalog: status.catalog.clone() });
}
