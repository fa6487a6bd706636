//! All of the game that is above the engine.

use std::io::{self, Write};
use std::path::PathBuf;

use bevy::prelude::*;

use super::desktop;
use crate::building::{BuildView, BuildingPlugin, Timing};
use crate::campaign::{Archive, CampaignPlugin, Campaigns, Found, Journal, Recording, Run, Shelf, Store, begin_run};
use crate::data::{Data, LevelFile};
use crate::events::{HasTitle, Mode, Tone};
use crate::interface;
use crate::interface::{Replay, Settings, open_campaign};
use crate::narration::NarrationPlugin;
use crate::rendering::RenderingPlugin;
use crate::runtime::RuntimePlugin;
use crate::sound::SoundPlugin;
use crate::ui;
use crate::workshop::{Floors, WorkshopPlugin};

/// What the window opens on.
pub(crate) enum FirstScreen {
    Title,
    Play,
    Workshop,
    Replay(Recording),
}

/// What the window is started with.
pub(crate) struct Launch {
    pub first_screen: FirstScreen,
    /// The run to play, which also gives the workshop its seed and depth.
    pub run: Run,
    /// A level was named and its seed was not, so the designer is told which was drawn.
    pub has_a_seed_to_tell: bool,
    /// The level of that run's first floor.
    pub file: LevelFile,
    /// The campaign that the workshop moves through.
    pub floors: Option<Floors>,
    pub campaigns: Campaigns,
    pub data: Data,
    pub saves_folder: Option<PathBuf>,
    pub settings_folder: Option<PathBuf>,
}

impl Launch {
    /// Only a campaign ever opens the save, so no trial can harm it.
    pub fn is_campaign(&self) -> bool {
        self.run.is_saved() && matches!(self.first_screen, FirstScreen::Title | FirstScreen::Play)
    }
}

pub(crate) fn add_game(app: &mut App, launch: Launch) {
    let is_campaign = launch.is_campaign();
    let Launch { first_screen, run, has_a_seed_to_tell, file, floors, campaigns, data, saves_folder, settings_folder } =
        launch;
    if has_a_seed_to_tell {
        // The window shows it too, so a closed standard error loses nothing.
        _ = writeln!(io::stderr(), "seed {}", run.seed);
    }
    app.insert_resource(Journal::open(saves_folder.as_deref()));
    app.insert_resource(Shelf::new(
        data.clone(),
        settings_folder.clone(),
        campaigns.main.clone(),
        saves_folder.clone(),
    ));
    app.insert_resource(campaigns).add_plugins((
        BuildingPlugin::with_data(file.clone(), data.clone(), Timing::InTheBackground),
        RuntimePlugin,
        NarrationPlugin,
        CampaignPlugin,
        RenderingPlugin { data: data.clone() },
        SoundPlugin { data: data.clone() },
    ));

    let view = BuildView::new(app.world().resource());
    let mut found = match &saves_folder {
        _ if !is_campaign => Found::default(),
        Some(folder) => Store::open(folder, &view.catalog),
        None => {
            let notice = "There is no data folder; name one with --saves. This game will not be saved.";
            Found { notices: vec![notice.to_owned()], ..default() }
        }
    };
    let mut notices = std::mem::take(&mut found.notices);
    notices.extend(Settings::load(app.world_mut(), settings_folder.as_deref()));
    let mode = match first_screen {
        FirstScreen::Workshop => Mode::Workshop,
        FirstScreen::Title => Mode::Title,
        FirstScreen::Play if is_campaign && (found.snapshot.is_some() || !notices.is_empty()) => Mode::Title,
        FirstScreen::Play | FirstScreen::Replay(_) => Mode::Play,
    };
    app.insert_resource(Archive::new(found, saves_folder)).insert_resource(view).insert_state(mode).add_plugins((
        desktop::plugin,
        ui::plugin,
        interface::plugin,
        WorkshopPlugin { file, floors, data, seed: run.seed, depth: run.depth },
    ));

    let world = app.world_mut();
    if is_campaign {
        world.insert_resource(HasTitle);
        return open_campaign(world, notices, matches!(first_screen, FirstScreen::Play).then_some(run));
    }
    for notice in notices {
        _ = writeln!(io::stderr(), "{notice}");
        world.write_message(Tone::Bad.says(notice));
    }
    match first_screen {
        FirstScreen::Replay(recording) => world.insert_resource(Replay::new(recording)),
        FirstScreen::Play => begin_run(world, run),
        FirstScreen::Workshop | FirstScreen::Title => {}
    }
}
