//! The title screen, runs and settings.

use std::fs;

use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::TilePos;
use tempfile::TempDir;

use super::{Session, hall};
use crate::building::BuildStatus;
use crate::campaign::Recording;
use crate::cli::arguments::{Depth, Opening, WindowArguments};
use crate::cli::window::tests::playing;
use crate::data::Data;
use crate::grid::Cell;
use crate::rendering::Pictures;
use crate::runtime::{Board, Clock, Floor};
use crate::testing::catalog;

#[test]
fn the_campaign_is_continued_and_no_trial_touches_its_save() {
    let mut session = Session::start(Opening::Resume, TempDir::new().unwrap());
    session.tap(KeyCode::Enter).tap(KeyCode::Enter);
    session.press(&[(KeyCode::Space, ""); 3]).app.world_mut().write_message(AppExit::Success);
    let Session { app, folder } = {
        session.frames(1);
        session
    };
    drop(app);
    let save = folder.path().join("saves/run.json");
    let saved = fs::read(&save).unwrap();

    let mut trial = Session::start(
        Opening::Workshop(WindowArguments { level: None, seed: None, depth: Depth { depth: 1 } }),
        folder,
    );
    assert_eq!(trial.tap(KeyCode::Tab).press(&[(KeyCode::Space, ""); 12]).app.world().resource::<Clock>().0, 12);
    assert_eq!(fs::read(&save).unwrap(), saved);

    let mut session = Session::start(Opening::Resume, trial.folder);
    assert!(session.text().contains("floor 1, turn 3"));
    assert!(session.choose("New game").choose("Start with the Gauntlet").text().contains("A new game ends that run"));
    assert_eq!(session.tap(KeyCode::Enter).frames(30).app.world().resource::<Clock>().0, 3);
    assert!(session.count::<With<TilePos>>() < 400, "the title screen's dungeon is gone");
}

#[test]
fn the_title_screen_builds_one_dungeon_after_another_and_leads_to_the_workshop_and_back() {
    let mut session = Session::start(Opening::Resume, TempDir::new().unwrap());
    let first = session.frames(40).stepper().dungeon().seed;
    assert!(session.count::<With<TilePos>>() > 100);
    assert_ne!(session.frames(400).stepper().dungeon().seed, first);
    assert!(session.choose("Workshop").text().contains("one step"));
    assert!(session.tap(KeyCode::Escape).text().contains("New game"));
}

#[test]
fn a_gamepad_alone_picks_a_seed_starts_a_game_and_plays() {
    use GamepadButton::{DPadDown, DPadRight, DPadUp, North, South, Start};
    let mut session = Session::start(Opening::Resume, TempDir::new().unwrap());
    let pad = session.app.world_mut().spawn(Gamepad::default()).id();
    let mut push = |buttons: &[GamepadButton]| {
        for (&button, value) in buttons.iter().flat_map(|button| [(button, 1.0), (button, 0.0)]) {
            session
                .app
                .world_mut()
                .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, value)));
            session.frames(2);
        }
        session.text()
    };
    assert!(push(&[South, DPadUp, DPadUp, South, DPadUp, South, South]).contains("Seed: 99"));
    push(&[DPadDown, South, South]);
    assert!(push(&[DPadRight, South, North]).contains("Fire Flask"));
    let menu = push(&[Start, Start]);
    assert!(menu.contains("Paused") && menu.contains("99"), "{menu}");
    assert_eq!(session.app.world().resource::<Clock>().0, 2);
}

#[test]
fn settings_and_rebound_keys_last_and_a_damaged_file_falls_back_with_a_message() {
    let mut session = Session::open(playing, &hall(20));
    session
        .tap(KeyCode::Escape)
        .choose("Settings")
        .choose("Mute")
        .choose("Keys")
        .choose("Step east")
        .press(&[(KeyCode::KeyE, "e")]);
    let reopen = |session: Session| {
        let arguments = WindowArguments { level: Some(session.file()), seed: None, depth: Depth { depth: 1 } };
        Session::start(playing(arguments), session.folder)
    };
    let mut session = reopen(session);
    assert_eq!(
        session.press(&[(KeyCode::KeyE, "e"), (KeyCode::KeyD, "d")]).app.world().resource::<Board>().dot_cell(),
        Cell::new(4, 3)
    );
    assert_eq!(session.app.world().resource::<crate::sound::Loudness>().0, 0.0);

    let saves = session.folder.path().join("saves");
    fs::write(saves.join("settings.ron"), "(volume: lou").unwrap();
    let mut session = reopen(session);
    assert!(session.text().contains("are damaged") && session.app.world().resource::<crate::sound::Loudness>().0 > 0.0);
    assert_eq!(fs::read_to_string(saves.join("settings.damaged-1.ron")).unwrap(), "(volume: lou");
}

#[test]
fn a_campaign_of_ones_own_goes_floor_by_floor_to_its_ending_and_is_saved_apart() {
    let folder = TempDir::new().unwrap();
    let campaign = "Campaign(name: \"Mine\", floors: [\"a.ron\", \"b.ron\"], ending: \"Home at last.\")";
    for (name, text) in [("a.ron", hall(5)), ("b.ron", hall(6)), ("mine.ron", campaign.to_owned())] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let arguments =
        WindowArguments { level: Some(folder.path().join("mine.ron")), seed: Some(1), depth: Depth { depth: 1 } };
    let mut session = Session::start(playing(arguments), folder);
    assert_eq!(session.write(">").frames(10).played().layout.floor().count(), 30);
    let saves = session.folder.path().join("saves");
    let own = saves.join("campaigns").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(own.join("run.json").exists() && !saves.join("run.json").exists());
    assert!(
        session.frames(10).tap(KeyCode::F2).app.world().resource::<crate::rendering::Lens>().eq(&default()),
        "a saved run can't peek"
    );
    assert!(session.write(">").frames(10).text().contains("Home at last."));
}

#[test]
fn endless_keeps_its_best_depth() {
    let mut session = Session::start(Opening::Resume, TempDir::new().unwrap());
    session.choose("Endless").choose("Start with the Gauntlet");
    for depth in 2..=3 {
        session.app.insert_resource(crate::runtime::Fate::Descended);
        assert_eq!(session.frames(3).played().depth, depth);
    }
    let Session { app, folder } = session;
    drop(app);
    let mut session = Session::start(Opening::Resume, folder);
    assert!(session.text().contains("best: floor 3"));
    assert_eq!(
        session.choose("Continue").app.world().resource::<crate::campaign::Run>().course,
        crate::campaign::Course::Endless
    );
}

fn released(path: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(path)
}

#[test]
fn the_first_releases_settings_open_whole_and_are_written_back_the_same() {
    let folder = TempDir::new().unwrap();
    let (level, settings) = (folder.path().join("hall.ron"), folder.path().join("saves/settings.ron"));
    fs::write(&level, hall(20)).unwrap();
    fs::create_dir(folder.path().join("saves")).unwrap();
    fs::copy(released("settings.ron"), &settings).unwrap();
    let arguments = WindowArguments { level: Some(level), seed: Some(1), depth: Depth { depth: 1 } };
    let mut session = Session::start(playing(arguments), folder);
    assert_eq!(session.write("u").app.world().resource::<Board>().dot_cell(), Cell::new(3, 2));
    assert!(session.tap(KeyCode::F2).text().contains("How to play"));

    fs::remove_file(&settings).unwrap();
    session.tap(KeyCode::Escape).tap(KeyCode::Escape).choose("Settings").choose("Mute").choose("Mute");
    let read = |path| fs::read_to_string(path).unwrap().trim().to_owned();
    assert_eq!(read(settings), read(released("settings.ron")));
}

#[test]
fn the_first_releases_data_folder_is_played_with_its_own_kinds_and_art() {
    let data = Data::in_folder(released("data"));
    let mut session = Session::start_with(Opening::Resume, data, TempDir::new().unwrap());
    assert!(session.tap(KeyCode::Enter).tap(KeyCode::Enter).text().contains("The Pantry"));
    assert!(session.app.world().resource::<Pictures>().trouble.is_none());
    assert!(session.app.world().resource::<Floor>().catalog.kind("Wasp").is_some());
}

#[test]
fn the_first_releases_recording_is_watched_under_a_notice_on_its_own_floors_alone() {
    let recording = Recording::read(&released("recording.jsonl"), &catalog()).unwrap();
    let mut session = Session::start(Opening::Replay(recording), TempDir::new().unwrap());
    assert!(session.frames(2).text().contains("it may come out otherwise"));
    session.until_it_says("The recording ends here");
    assert_eq!(session.played().depth, 3);
    assert!(session.app.world().resource::<BuildStatus>().request.is_none(), "a floor was built");
}
