//! The commands that open a window.

mod display;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use super::arguments::WindowArguments;
use super::{Opening, Stop};
use crate::building::{BuildingPlugin, Status};
use crate::campaign::{self, Archive, Found, Run, Store};
use crate::data::{DEFAULT_LEVEL, Data};
use crate::events::{Mode, Tone};
use crate::interface::{self, HasTitle, Replay, Settings};
use crate::random::fresh_seed;
use crate::rendering::RenderingPlugin;
use crate::runtime::RuntimePlugin;
use crate::sound::SoundPlugin;
use crate::workshop::WorkshopPlugin;

pub(super) fn open(opening: Opening, data: Data, saves: Option<PathBuf>) -> Result<(), Stop> {
    let mut app = display::app().map_err(Stop::Failed)?;
    app.add_systems(Update, quit_on_close);
    add_game(&mut app, opening, data, saves.or_else(Store::default_folder));
    if app.run().is_success() { Ok(()) } else { Err(Stop::Reported) }
}

/// Sent before the frame's end, so that the run is saved in this frame.
fn quit_on_close(mut requests: MessageReader<WindowCloseRequested>, mut exit: MessageWriter<AppExit>) {
    exit.write_batch(requests.read().map(|_| AppExit::Success));
}

/// All of the game that is above the engine.
fn add_game(app: &mut App, opening: Opening, data: Data, saves: Option<PathBuf>) {
    let (named, seed, depth) = match &opening {
        Opening::Play(WindowArguments { level, seed, depth })
        | Opening::Workshop(WindowArguments { level, seed, depth }) => (level.clone(), *seed, depth.depth),
        Opening::Resume | Opening::Replay(_) => (None, None, 1),
    };
    let seed = seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        // The window shows it too, so a closed standard error loses nothing.
        _ = named.as_ref().map(|_| writeln!(io::stderr(), "seed {seed}"));
        seed
    });
    let file = named.as_ref().map_or_else(|| data.built_in(DEFAULT_LEVEL), |level| data.locate_level(level));
    let is_campaign = named.is_none() && matches!(opening, Opening::Play(_) | Opening::Resume);
    app.add_plugins((
        BuildingPlugin { file, data: data.clone() },
        RuntimePlugin,
        campaign::plugin,
        RenderingPlugin { data: data.clone() },
        SoundPlugin { data },
    ));

    // Only the campaign ever opens the save, so no trial can harm it.
    let catalog = app.world().resource::<Status>().catalog.clone();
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
    notices.extend(Settings::load(app.world_mut(), saves.as_deref()));
    let mode = match opening {
        Opening::Workshop(_) => Mode::Workshop,
        Opening::Resume => Mode::Title,
        Opening::Play(_) if is_campaign && (found.snapshot.is_some() || !notices.is_empty()) => Mode::Title,
        Opening::Play(_) | Opening::Replay(_) => Mode::Play,
    };
    app.insert_resource(Archive::new(found, saves))
        .insert_state(mode)
        .add_plugins((interface::plugin, WorkshopPlugin { seed, depth }));
    let world = app.world_mut();
    if is_campaign {
        world.insert_resource(HasTitle);
        return interface::open_campaign(
            world,
            notices,
            matches!(opening, Opening::Play(_)).then(|| Run::new(seed, depth, true)),
        );
    }
    for notice in notices {
        _ = writeln!(io::stderr(), "{notice}");
        world.write_message(Tone::Bad.says(notice));
    }
    match opening {
        Opening::Replay(recording) => world.insert_resource(Replay::new(recording)),
        Opening::Play(_) => Run::new(seed, depth, false).begin(world),
        Opening::Workshop(_) | Opening::Resume => {}
    }
}
