//! The whole app with no window: keys in, entities out.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use bevy::ecs::resource::IsResource;
use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy_ecs_tilemap::prelude::TilePos;
use tempfile::TempDir;

use super::super::arguments::Depth;
use super::{Opening, WindowArguments, add_game};
use crate::building::BuildStepper;
use crate::data::Data;
use crate::dungeon::{Cell, Dungeon};
use crate::rendering::Overlay;
use crate::runtime::{Clock, Floor, Play};
use crate::testing::{build, built_in_text, level_text};

struct Session {
    app: App,
    folder: TempDir,
}

fn hall(width: i32) -> String {
    level_text(30, 9, &format!("Room(Rectangle({width}, 5), at: (1, 1)), Start(At(3, 3)), WayDown(At({width}, 3))"))
}

fn key(key_code: KeyCode, typed: &str) -> KeyboardInput {
    let logical_key =
        if typed.is_empty() { Key::Unidentified(NativeKey::Unidentified) } else { Key::Character(typed.into()) };
    KeyboardInput {
        key_code,
        logical_key,
        state: ButtonState::Pressed,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    }
}

impl Session {
    fn open(opening: fn(WindowArguments) -> Opening, level: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("a level.ron");
        fs::write(&path, level).unwrap();
        Self::start(opening(WindowArguments { level: Some(path), seed: Some(7), depth: Depth { depth: 1 } }), folder)
    }

    fn start(opening: Opening, folder: TempDir) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, StatesPlugin, AssetPlugin::default(), InputPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)))
            .init_asset::<Image>()
            .init_asset::<Font>()
            .init_asset::<AudioSource>()
            .init_resource::<ClearColor>()
            .init_resource::<UiScale>();
        add_game(&mut app, opening, Data::default(), Some(folder.path().join("saves")));
        let mut session = Self { app, folder };
        session.frames(2);
        session
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("a level.ron")
    }

    fn frames(&mut self, count: usize) -> &mut Self {
        (0..count).for_each(|_| self.app.update());
        self
    }

    fn save(&mut self, level: &str) -> &mut Self {
        fs::write(self.file(), level).unwrap();
        self.frames(3)
    }

    /// All in one frame.
    fn press(&mut self, keys: &[(KeyCode, &str)]) -> &mut Self {
        for &(key_code, typed) in keys {
            self.app.world_mut().write_message(key(key_code, typed));
        }
        self.frames(3)
    }

    fn tap(&mut self, key: KeyCode) -> &mut Self {
        self.press(&[(key, "")])
    }

    /// Clicks the menu's entry that has that label.
    fn choose(&mut self, label: &str) -> &mut Self {
        let world = self.app.world_mut();
        let button =
            world.query::<(&Text, &ChildOf)>().iter(world).find(|(text, _)| text.0 == label).unwrap().1.parent();
        world.entity_mut(button).insert(Interaction::Pressed);
        self.frames(3)
    }

    fn text(&mut self) -> String {
        let world = self.app.world_mut();
        world.query::<&Text>().iter(world).map(|text| text.0.clone() + "\n").collect()
    }

    fn count<F: bevy::ecs::query::QueryFilter>(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query_filtered::<(), F>().iter(world).count()
    }

    fn played(&self) -> &Dungeon {
        self.app.world().dungeon()
    }

    fn stepper(&self) -> &BuildStepper {
        self.app.world().resource()
    }
}

#[test]
fn arrows_wasd_hjkl_and_the_keypad_move_dot_and_the_camera_follows() {
    use KeyCode::*;
    let mut session = Session::open(Opening::Play, &hall(20));
    for keys in [
        [(ArrowRight, ""), (ArrowDown, ""), (ArrowLeft, ""), (ArrowUp, "")],
        // WASD goes by place, as on a French keyboard; hjkl by letter, as on a Dvorak one.
        [(KeyD, "d"), (KeyS, "s"), (KeyA, "q"), (KeyW, "z")],
        [(KeyP, "l"), (KeyC, "j"), (KeyJ, "h"), (KeyV, "k")],
        [(Numpad6, "6"), (Numpad2, "2"), (Numpad4, "4"), (Numpad8, "8")],
    ] {
        assert_eq!(
            keys.map(|key| session.press(&[key]).app.world().dot_cell()),
            [(4, 3), (4, 4), (3, 4), (3, 3)].map(|(x, y)| Cell::new(x, y))
        );
    }
    assert_eq!(session.press(&[(ArrowRight, ""); 9]).frames(20).app.world().dot_cell(), Cell::new(12, 3));
    let world = session.app.world_mut();
    assert_eq!(
        world.query_filtered::<&Transform, With<Camera>>().single(world).unwrap().translation,
        Vec3::new(12.0 * 16.0, -3.0 * 16.0, 0.0)
    );
}

#[test]
fn the_way_down_leads_to_a_new_dungeon() {
    let mut session = Session::open(Opening::Play, &hall(5));
    session.press(&[(KeyCode::Period, ">")]).frames(10);
    assert!(session.played().depth == 2 && session.played().seed != 7);
    assert!(session.text().contains("Floor 2: Test."));
}

#[test]
fn the_view_follows_a_door_that_opens() {
    let rooms = "Room(Rectangle(2, 1), \"a\", (0, 0)), Room(Rectangle(4, 1), \"b\", (2, 0)), Passage(\"a\", \"b\", door: Closed), Start(At(1, 0))";
    let mut session = Session::open(Opening::Play, &level_text(6, 1, rooms));
    let before = session.count::<With<TilePos>>();
    assert!(session.tap(KeyCode::ArrowRight).count::<With<TilePos>>() >= before + 12);
}

#[test]
fn every_way_of_saving_reloads_with_the_same_seed() {
    let mut session = Session::open(Opening::Play, &hall(5));
    let (file, draft) = (session.file(), session.folder.path().join("draft"));
    let check = |session: &mut Session, width: usize| {
        assert_eq!((session.frames(3).played().layout.floor().count(), session.played().seed), (5 * width, 7))
    };
    fs::write(&file, hall(6)).unwrap();
    check(&mut session, 6);

    fs::write(&draft, hall(7)).unwrap();
    session.frames(40);
    fs::rename(&draft, &file).unwrap();
    check(&mut session, 7);

    fs::remove_file(&file).unwrap();
    check(&mut session, 7);
    assert!(session.text().contains("there is no such file"));
    fs::write(&file, hall(8)).unwrap();
    check(&mut session, 8);
    assert!(!session.text().contains("error"));
}

#[test]
fn a_broken_file_shows_the_terminals_error_over_the_last_good_dungeon() {
    for opening in [Opening::Play, Opening::Workshop] {
        let mut session = Session::open(opening, &hall(9));
        let tiles = session.frames(30).count::<With<TilePos>>();
        let text = session.save(&hall(9)[..70]).text();
        let terminal = crate::level::Level::read(session.file()).unwrap_err().to_string();
        assert!(terminal.lines().all(|line| text.contains(line)) && text.contains("a level.ron:2:"), "{text}");
        assert!(tiles > 45 && session.count::<With<TilePos>>() == tiles);
        assert!(!session.save(&hall(9)).text().contains("error"));
    }
}

#[test]
fn play_starts_on_no_broken_or_unwinnable_file_but_on_the_next_good_save() {
    let unwinnable = include_str!("../../../tests/levels/unwinnable-key-behind-door.ron");
    for (level, cause) in [("Level(", "missing bracket"), (unwinnable, "lies behind the door")] {
        let mut session = Session::open(Opening::Play, level);
        assert!(
            session.tap(KeyCode::ArrowRight).text().contains(cause)
                && !session.app.world().contains_resource::<Floor>()
        );
        assert_eq!(session.save(&hall(5)).played().layout.floor().count(), 25);
    }
}

#[test]
fn the_workshop_marks_a_fault_and_will_not_play_it() {
    let mut session =
        Session::open(Opening::Workshop, include_str!("../../../tests/levels/unwinnable-key-behind-door.ron"));
    session.frames(40).tap(KeyCode::Tab);
    let fault = &session.app.world().resource::<Overlay>().fault;
    assert!(
        fault.len() == 25 && fault.iter().all(|cell| cell.x >= 6) && !session.app.world().contains_resource::<Floor>()
    );
}

#[test]
fn the_workshop_paces_pauses_steps_reseeds_and_plays() {
    let text = built_in_text("two-cellars");
    let mut session = Session::open(Opening::Workshop, &text);
    assert!((5..=7).contains(&session.frames(19).stepper().steps_taken()), "about six steps in the first second");
    assert_eq!(
        session.app.world().resource::<Overlay>().outline,
        Some(session.stepper().dungeon().neighborhoods[0].region)
    );

    let paused = session.tap(KeyCode::Space).stepper().steps_taken();
    assert_eq!(session.frames(30).tap(KeyCode::ArrowRight).stepper().steps_taken(), paused + 1);
    session.press(&[(KeyCode::Equal, "+"); 9]).tap(KeyCode::Space);
    assert_eq!(session.stepper().steps_taken(), paused + 4, "one step a frame, however fast");
    assert_eq!(*session.frames(30).stepper().dungeon(), build(&text, 7));

    assert_eq!(session.tap(KeyCode::Tab).played().layout, build(&text, 7).layout);
    assert!(session.tap(KeyCode::Tab).text().contains("new seed"));
    assert_ne!(session.press(&[(KeyCode::KeyN, "n")]).stepper().dungeon().seed, 7);
}

#[test]
fn a_hundred_reloads_leave_as_many_entities_as_one() {
    for opening in [Opening::Play, Opening::Workshop] {
        let level = |round: usize| {
            format!(
                "// {round}\n{}",
                level_text(30, 12, "Repeat(2, [Room(Cave(20))]), Connect(), Decor([(3, \"Chest\")])")
            )
        };
        let mut session = Session::open(opening, &level(0));
        session.press(&[(KeyCode::Equal, "+"); 9]);
        let mut counts = (1..=100).map(|round| session.save(&level(round)).frames(8).count::<Without<IsResource>>());
        let first = counts.next().unwrap();
        assert!(first > 100);
        assert_eq!(counts.last(), Some(first));
    }
}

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
    assert!(session.choose("New game").choose("Start").text().contains("A new game ends that run"));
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
    assert!(push(&[South, DPadDown, South, DPadUp, South, South]).contains("Seed: 99"));
    assert!(push(&[DPadDown, South, South]).contains("seed 99"));
    assert!(push(&[DPadRight, South, North]).contains("carries nothing"));
    assert!(push(&[Start, Start]).contains("Paused"));
    assert_eq!(session.app.world().resource::<Clock>().0, 2);
}

#[test]
fn settings_and_rebound_keys_last_and_a_damaged_file_falls_back_with_a_message() {
    let mut session = Session::open(Opening::Play, &hall(20));
    session
        .tap(KeyCode::Escape)
        .choose("Settings")
        .choose("Mute")
        .choose("Keys")
        .choose("Step east")
        .press(&[(KeyCode::KeyE, "e")]);
    let reopen = |session: Session| {
        let arguments = WindowArguments { level: Some(session.file()), seed: None, depth: Depth { depth: 1 } };
        Session::start(Opening::Play(arguments), session.folder)
    };
    let mut session = reopen(session);
    assert_eq!(session.press(&[(KeyCode::KeyE, "e"), (KeyCode::KeyD, "d")]).app.world().dot_cell(), Cell::new(4, 3));
    assert_eq!(session.app.world().resource::<crate::sound::Loudness>().0, 0.0);

    let saves = session.folder.path().join("saves");
    fs::write(saves.join("settings.ron"), "(volume: lou").unwrap();
    let mut session = reopen(session);
    assert!(session.text().contains("are damaged") && session.app.world().resource::<crate::sound::Loudness>().0 > 0.0);
    assert_eq!(fs::read_to_string(saves.join("settings.damaged-1.ron")).unwrap(), "(volume: lou");
}

#[test]
fn the_query_works_wherever_a_layout_has_its_question_mark() {
    let mut session = Session::open(Opening::Play, &hall(20));
    // American, German, French, Brazilian with AltGr, and Russian.
    session
        .press(&[KeyCode::Slash, KeyCode::Minus, KeyCode::KeyM, KeyCode::KeyW, KeyCode::Digit7].map(|key| (key, "?")));
    assert!(session.text().contains("anything to say. ×5"));
}

#[test]
fn a_held_key_repeats_until_there_is_danger() {
    let steps =
        "Room(Rectangle(28, 1), at: (0, 0)), Start(At(1, 0)), WayDown(At(0, 0)), Monsters([(1, \"Ghost\")], At(27, 0))";
    let mut session = Session::open(Opening::Play, &level_text(30, 1, steps));
    for _ in 0..40 {
        session.app.world_mut().write_message(KeyboardInput { repeat: true, ..key(KeyCode::ArrowRight, "") });
        session.frames(1);
    }
    assert!((12..24).contains(&session.app.world().dot_cell().x) && !session.text().contains("Dot hits"));
}

#[test]
fn death_tells_the_runs_story_in_figures() {
    let steps = "Room(Rectangle(5, 1)), Start(At(0, 0)), Decor(lines: [\"PotEmpty;rock;at(1,0);damage(40,40)\"])";
    let text = Session::open(Opening::Play, &level_text(5, 1, steps)).tap(KeyCode::ArrowRight).text();
    assert!(
        ["Dot has fallen", "hidden trap", "Things found   1", "Health lost    40", "Seed           7"]
            .iter()
            .all(|words| text.contains(words)),
        "{text}"
    );
}
