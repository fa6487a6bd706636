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
use crate::events::Mode;
use crate::interface::{self, Replay};
use crate::random::fresh_seed;
use crate::rendering::RenderingPlugin;
use crate::runtime::RuntimePlugin;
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
    app.insert_state(if matches!(opening, Opening::Workshop(_)) { Mode::Workshop } else { Mode::Play }).add_plugins((
        BuildingPlugin { file, data: data.clone() },
        RuntimePlugin,
        campaign::plugin,
        RenderingPlugin { data },
        interface::plugin,
    ));

    // Only the campaign ever opens the save, so no trial can harm it.
    let recordings = saves.as_ref().map(|folder| folder.join("recordings"));
    match opening {
        Opening::Replay(recording) => _ = app.insert_resource(Replay::new(recording)),
        Opening::Workshop(_) => {
            _ = app.insert_resource(Archive::new(None, recordings)).add_plugins(WorkshopPlugin { seed, depth })
        }
        Opening::Play(_) if named.is_some() => {
            Run::new(seed, depth, false).begin(app.insert_resource(Archive::new(None, recordings)).world_mut())
        }
        Opening::Play(_) | Opening::Resume => {
            let homeless = || Found {
                notices: vec![
                    "There is no data folder; name one with --saves. This game will not be saved.".to_owned(),
                ],
                ..default()
            };
            let catalog = app.world().resource::<Status>().catalog.clone();
            let Found { store, snapshot, notices } =
                saves.map_or_else(homeless, |folder| Store::open(&folder, &catalog));
            app.insert_resource(Archive::new(store, recordings));
            interface::offer_saved_run(app.world_mut(), snapshot, notices, Run::new(seed, depth, true));
        }
    }
}
