//! The designer's side of the window: the whole map, its build on a timeline, and the source beside it.

mod bench;
mod buttons;
mod editor;
mod exports;
mod floors;
mod gallery;
mod inspector;
mod keys;
mod listing;
mod mouse;
mod notes;
mod order;
mod orders;
mod overlays;
mod pointer;
mod popups;
mod screen;
mod survey;
mod timeline;
mod trial;
mod verdicts;
mod walkthrough;

use bevy::prelude::*;

use bench::Bench;
pub(crate) use bench::Floors;
use order::{Order, Popup};
use overlays::Overlays;

use crate::data::{Data, LevelFile};
use crate::events;
use crate::events::{FrameSystems, Mode, PaceRequested};
use crate::rendering::{Annotations, Overlay};
use crate::ui::{press, set_state};

pub(crate) struct WorkshopPlugin {
    pub file: LevelFile,
    pub floors: Option<Floors>,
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
            floors: self.floors.clone(),
            folded: Vec::new(),
            gallery_columns: 4,
        };
        let is_open = || in_state(Mode::Workshop);
        let input = (
            keys::read_keys,
            keys::read_gamepads.run_if(is_open()),
            press::<Order>,
            mouse::obey.run_if(is_open()),
            orders::obey,
        );
        let work = (
            floors::follow,
            survey::follow,
            gallery::follow,
            exports::follow,
            overlays::mark_the_map,
            walkthrough::play,
        );
        let show =
            (screen::update, verdicts::update, timeline::update, inspector::update, listing::update, popups::update);
        app.add_message::<Order>()
            .add_message::<FileDragAndDrop>()
            .insert_resource(bench)
            .init_state::<Popup>()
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

fn begin(mut commands: Commands, bench: Res<Bench>, trial: Option<Res<trial::Trial>>) {
    commands.write_message(PaceRequested::JumpTo(trial.map_or(0, |trial| trial.left_at_step)));
    commands.remove_resource::<trial::Trial>();
    commands.write_message(bench.request());
}

fn tidy_up(world: &mut World) {
    world.insert_resource(Annotations::default());
    world.insert_resource(Overlay::default());
    set_state(world, Popup::Closed);
    world.remove_resource::<survey::Survey>();
    world.remove_resource::<walkthrough::Walkthrough>();
}
