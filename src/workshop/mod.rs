//! The designer's side of the window: the whole map, its build on a timeline, and the source beside it.

mod exports;
mod gallery;
mod inspector;
mod listing;
mod mouse;
mod orders;
mod overlays;
mod popups;
mod screen;
mod survey;
mod timeline;
mod trial;

use bevy::prelude::*;

use orders::Order;
use overlays::Overlays;
use popups::Popup;

use crate::building::Pace;
use crate::data::{Data, LevelFile};
use crate::events;
use crate::events::{BuildRequested, FrameSystems, Mode};
use crate::grid::Cell;
use crate::interface::widgets;
use crate::rendering::{Annotations, Overlay};

pub(crate) struct WorkshopPlugin {
    pub file: LevelFile,
    pub data: Data,
    pub seed: u64,
    pub depth: u32,
}

impl Plugin for WorkshopPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        let bench = Bench {
            file: self.file.clone(),
            data: self.data.clone(),
            seed: self.seed,
            depth: self.depth,
            pinned: None,
            notice: None,
        };
        let is_open = || in_state(Mode::Workshop);
        let input = (orders::read_keys, widgets::press::<Order>, mouse::obey.run_if(is_open()), orders::obey);
        let work = (survey::follow, gallery::follow, exports::follow, overlays::mark_the_map);
        let show = (screen::update, timeline::update, inspector::update, listing::update, popups::update);
        app.add_message::<Order>()
            .add_message::<FileDragAndDrop>()
            .insert_resource(bench)
            .init_resource::<Overlays>()
            .init_resource::<listing::Scroll>()
            .init_resource::<inspector::Origins>()
            .add_plugins(trial::plugin)
            .add_systems(OnEnter(Mode::Workshop), (screen::spawn, begin))
            .add_systems(OnExit(Mode::Workshop), tidy_up)
            .add_systems(Last, exports::wait.run_if(on_message::<AppExit>))
            .add_systems(Update, input.chain().in_set(FrameSystems::Input))
            .add_systems(Update, (work, show.chain()).chain().in_set(FrameSystems::Play).run_if(is_open()));
    }
}

/// What is being built.
#[derive(Resource)]
struct Bench {
    file: LevelFile,
    data: Data,
    seed: u64,
    depth: u32,
    /// The cell that was clicked, which stands in for the pointed one while the mouse is elsewhere.
    pinned: Option<Cell>,
    /// The answer to the last order, if it needs one.
    notice: Option<(String, Color)>,
}

impl Bench {
    fn request(&self) -> BuildRequested {
        BuildRequested { file: Some(self.file.clone()), ..BuildRequested::watched(self.seed).at_depth(self.depth) }
    }
}

fn begin(mut commands: Commands, bench: Res<Bench>, trial: Option<Res<trial::Trial>>, mut pace: ResMut<Pace>) {
    pace.goal = trial.map(|trial| trial.left_at_step);
    commands.remove_resource::<trial::Trial>();
    commands.write_message(bench.request());
}

fn tidy_up(world: &mut World) {
    world.insert_resource(Annotations::default());
    world.insert_resource(Overlay::default());
    world.remove_resource::<Popup>();
    world.remove_resource::<survey::Survey>();
}
