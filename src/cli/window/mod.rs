//! The commands that open a window.

mod display;
mod rest;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use super::arguments::WindowArguments;
use super::subject::Subject;
use super::{Opening, Stop};
use crate::building::{BuildStatus, BuildingPlugin};
use crate::campaign::{Archive, CampaignPlugin, Campaigns, Course, Found, Run, Store, begin_run};
use crate::data::Data;
use crate::events::{Mode, Tone};
use crate::interface;
use crate::interface::{HasTitle, Replay, Settings, open_campaign};
use crate::narration::NarrationPlugin;
use crate::random::{Stream, fresh_seed};
use crate::rendering::RenderingPlugin;
use crate::runtime::RuntimePlugin;
use crate::sound::SoundPlugin;
use crate::workshop::WorkshopPlugin;

pub(super) fn open(opening: Opening, data: Data, saves: Option<PathBuf>) -> Result<(), Stop> {
    let mut app = app(opening, data, saves.or_else(Store::default_folder))?;
    if app.run().is_success() { Ok(()) } else { Err(Stop::Reported) }
}

pub(super) fn app(opening: Opening, data: Data, saves: Option<PathBuf>) -> Result<App, Stop> {
    let mut app = display::app().map_err(Stop::Failed)?;
    app.add_plugins(rest::plugin).add_systems(Update, quit_on_close);
    add_game(&mut app, opening, data, saves)?;
    Ok(app)
}

/// Sent before the frame's end, so that the run is saved in this frame.
fn quit_on_close(mut requests: MessageReader<WindowCloseRequested>, mut exit: MessageWriter<AppExit>) {
    exit.write_batch(requests.read().map(|_| AppExit::Success));
}

/// A campaign of one's own is saved apart, in a folder for its file, so that it replaces no other run.
fn own_folder(saves: &Path, campaign: &Path) -> PathBuf {
    let whole = campaign.canonicalize().unwrap_or_else(|_| campaign.to_owned());
    let key = Stream::new(0).named(&whole.to_string_lossy()).key() as u32;
    saves.join("campaigns").join(format!("{}-{key:08x}", campaign.file_stem().unwrap_or_default().display()))
}

/// All of the game that is above the engine.
fn add_game(app: &mut App, opening: Opening, data: Data, saves: Option<PathBuf>) -> Result<(), Stop> {
    let (named, seed, depth) = match &opening {
        Opening::Play(WindowArguments { level, seed, depth })
        | Opening::Workshop(WindowArguments { level, seed, depth }) => (level.clone(), *seed, depth.depth),
        Opening::Resume | Opening::Replay(_) => (None, None, 1),
    };
    let subject = Subject::find(named.as_deref(), &data)?;
    let (file, course) = (subject.file_at(depth)?.clone(), subject.course());
    let seed = seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        // The window shows it too, so a closed standard error loses nothing.
        _ = named.as_ref().map(|_| writeln!(io::stderr(), "seed {seed}"));
        seed
    });
    let is_campaign = course != Course::Trial && matches!(opening, Opening::Play(_) | Opening::Resume);
    let (mut campaigns, settings) = (Campaigns::read(&data)?, saves.clone());
    let mut saves = saves;
    if let Subject::Campaign { campaign, own: Some(own), .. } = subject {
        // A mistake in a deep floor is better told now than an hour into the game.
        is_campaign.then(|| campaign.load(&data)).transpose()?;
        (campaigns.main, saves) = (campaign, saves.map(|saves| own_folder(&saves, &own)));
    }
    app.insert_resource(campaigns).add_plugins((
        BuildingPlugin::with_data(file.clone(), data.clone()),
        RuntimePlugin,
        NarrationPlugin,
        CampaignPlugin,
        RenderingPlugin { data: data.clone() },
        SoundPlugin { data: data.clone() },
    ));

    // Only the campaign ever opens the save, so no trial can harm it.
    let catalog = app.world().resource::<BuildStatus>().catalog.clone();
    let homeless = || Found {
        notices: vec!["There is no data folder; name one with --saves. This game will not be saved.".to_owned()],
        ..default()
    };
    let mut found = if is_campaign {
        saves.as_ref().map_or_else(homeless, |folder| Store::open(folder, &catalog))
    } else {
        Found::default()
    };
    let mut notices = std::mem::take(&mut found.notices);
    notices.extend(Settings::load(app.world_mut(), settings.as_deref()));
    let mode = match opening {
        Opening::Workshop(_) => Mode::Workshop,
        Opening::Resume => Mode::Title,
        Opening::Play(_) if is_campaign && (found.snapshot.is_some() || !notices.is_empty()) => Mode::Title,
        Opening::Play(_) | Opening::Replay(_) => Mode::Play,
    };
    app.insert_resource(Archive::new(found, saves))
        .insert_state(mode)
        .add_plugins((interface::plugin, WorkshopPlugin { file, data, seed, depth }));
    let world = app.world_mut();
    if is_campaign {
        world.insert_resource(HasTitle);
        open_campaign(world, notices, matches!(opening, Opening::Play(_)).then(|| Run::new(seed, depth, course)));
        return Ok(());
    }
    for notice in notices {
        _ = writeln!(io::stderr(), "{notice}");
        world.write_message(Tone::Bad.says(notice));
    }
    match opening {
        Opening::Replay(recording) => world.insert_resource(Replay::new(recording)),
        Opening::Play(_) => begin_run(world, Run::new(seed, depth, course)),
        Opening::Workshop(_) | Opening::Resume => {}
    }
    Ok(())
}
