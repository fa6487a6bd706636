//! The commands that open a window.

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::{panic, thread};

use bevy::prelude::*;

use super::arguments::{Depth, Opening, PlayArguments, WindowArguments};
use super::kits::find_kit;
use super::stop::Stop;
use crate::app::{FirstScreen, Launch, add_game, start_engine};
use crate::building::STACK_BYTES;
use crate::campaign::{Campaigns, Run, Store, Subject, daily_seed, own_folder};
use crate::data::Data;
use crate::level::Level;
use crate::random::fresh_seed;
use crate::ui::make_the_fonts;
use crate::workshop::Floors;

pub(super) fn open(opening: Opening, data: Data, saves: Option<PathBuf>) -> Result<(), Stop> {
    let mut app = build_app(opening, data, saves.or_else(Store::default_folder))?;
    #[cfg(windows)]
    super::console::close();
    if app.run().is_success() { Ok(()) } else { Err(Stop::Reported) }
}

pub(super) fn build_app(opening: Opening, data: Data, saves: Option<PathBuf>) -> Result<App, Stop> {
    // The engine keeps only one core busy as it starts, so the game gets ready on another.
    let (app, launch) = thread::scope(|scope| {
        scope.spawn(make_the_fonts);
        let launch =
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || launch_for(opening, data, saves));
        (start_engine(), launch.expect("the system has a thread to spare").join())
    });
    let mut app = app.map_err(Stop::Failed)?;
    add_game(&mut app, launch.unwrap_or_else(|panic| panic::resume_unwind(panic))?);
    Ok(app)
}

/// Finds and reads what the command line names.
fn launch_for(opening: Opening, data: Data, saves: Option<PathBuf>) -> Result<Launch, Stop> {
    let unnamed = WindowArguments { level: None, seed: None, depth: Depth { depth: 1 } };
    let mut kit = None;
    let (first_screen, WindowArguments { level, seed, depth: Depth { depth } }) = match opening {
        Opening::Resume => (FirstScreen::Title, unnamed),
        Opening::Play(PlayArguments { window, kit: name, daily }) => {
            kit = name;
            let seed = window.seed.or(daily.then(|| daily_seed(jiff::Timestamp::now())));
            (FirstScreen::Play, WindowArguments { seed, ..window })
        }
        Opening::Workshop(arguments) => (FirstScreen::Workshop, arguments),
        Opening::Replay(recording) => (FirstScreen::Replay(recording), unnamed),
    };
    let subject = Subject::find(level.as_deref(), &data)?;

    let run = Run::new(seed.unwrap_or_else(fresh_seed), depth, subject.course());
    let file = subject.file_at(depth, run.seed)?.clone();
    let run = run.with_kit(match kit {
        Some(name) => find_kit(&name, &*Level::catalog_of(&file, &data)?)?,
        None => 0,
    });
    let has_a_seed_to_tell = seed.is_none() && level.is_some();
    let campaigns = Campaigns::read(&data)?;
    let floors = match &subject {
        Subject::Campaign { campaign, file, .. } => Some(Floors { campaign: campaign.clone(), file: file.clone() }),
        Subject::Level(_) => None,
    };
    let mut launch = Launch {
        first_screen,
        run,
        has_a_seed_to_tell,
        file,
        floors,
        campaigns,
        data,
        saves_folder: saves.clone(),
        settings_folder: saves,
    };
    if let Subject::Campaign { campaign, own: Some(own), .. } = subject {
        // A mistake in a deep floor is better told now than an hour into the game.
        if launch.is_campaign() {
            campaign.load(&launch.data)?;
        }
        launch.saves_folder = launch.saves_folder.map(|saves| own_folder(&saves, &own, &campaign));
        launch.campaigns.main = campaign;
    }
    Ok(launch)
}
