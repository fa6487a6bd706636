//! The commands that open a window.

#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::arguments::{Depth, Opening, WindowArguments};
use super::stop::Stop;
use super::subject::Subject;
use crate::app::{FirstScreen, Launch, add_game, start_engine};
use crate::campaign::{Campaigns, Run, Store, daily_seed};
use crate::catalog::Catalog;
use crate::cli::arguments::PlayArguments;
use crate::cli::subject::find_kit;
use crate::data::{CATALOG, Data};
use crate::random::{Stream, fresh_seed};

pub(super) fn open(opening: Opening, data: Data, saves: Option<PathBuf>) -> Result<(), Stop> {
    let mut app = build_app(opening, data, saves.or_else(Store::default_folder))?;
    if app.run().is_success() { Ok(()) } else { Err(Stop::Reported) }
}

/// A campaign of one's own is saved apart, in a folder for its file, so that it replaces no other run.
fn own_folder(saves: &Path, campaign: &Path) -> PathBuf {
    let whole = campaign.canonicalize().unwrap_or_else(|_| campaign.to_owned());
    let key = Stream::new(0).named(&whole.to_string_lossy()).key() as u32;
    saves.join("campaigns").join(format!("{}-{key:08x}", campaign.file_stem().unwrap_or_default().display()))
}

pub(super) fn build_app(opening: Opening, data: Data, saves: Option<PathBuf>) -> Result<App, Stop> {
    let mut app = start_engine().map_err(Stop::Failed)?;
    add_game(&mut app, launch_for(opening, data, saves)?);
    Ok(app)
}

/// Finds and reads what the command line names.
fn launch_for(opening: Opening, data: Data, saves: Option<PathBuf>) -> Result<Launch, Stop> {
    let unnamed = WindowArguments { level: None, seed: None, depth: Depth { depth: 1 } };
    let mut kit = 0;
    let (first_screen, WindowArguments { level, seed, depth: Depth { depth } }) = match opening {
        Opening::Resume => (FirstScreen::Title, unnamed),
        Opening::Play(PlayArguments { window, kit: name, daily }) => {
            if let Some(name) = name {
                kit = find_kit(&name, &*Catalog::parse(&data.read(CATALOG))?)?;
            }
            let seed = window.seed.or(daily.then(|| daily_seed(jiff::Timestamp::now())));
            (FirstScreen::Play, WindowArguments { seed, ..window })
        }
        Opening::Workshop(arguments) => (FirstScreen::Workshop, arguments),
        Opening::Replay(recording) => (FirstScreen::Replay(recording), unnamed),
    };
    let subject = Subject::find(level.as_deref(), &data)?;

    let run = Run::new(seed.unwrap_or_else(fresh_seed), depth, subject.course()).with_kit(kit);
    let file = subject.file_at(depth, run.seed)?.clone();
    if seed.is_none() && level.is_some() {
        // The window shows it too, so a closed standard error loses nothing.
        _ = writeln!(io::stderr(), "seed {}", run.seed);
    }
    let campaigns = Campaigns::read(&data)?;
    let mut launch =
        Launch { first_screen, run, file, campaigns, data, saves_folder: saves.clone(), settings_folder: saves };
    if let Subject::Campaign { campaign, own: Some(own), .. } = subject {
        // A mistake in a deep floor is better told now than an hour into the game.
        if launch.is_campaign() {
            campaign.load(&launch.data)?;
        }
        launch.campaigns.main = campaign;
        launch.saves_folder = launch.saves_folder.map(|saves| own_folder(&saves, &own));
    }
    Ok(launch)
}
