//! Other keyboards, sticks and monitors, and saves that go wrong.

use std::fs;

use bevy::input::ButtonState;
use bevy::input::gamepad::{GamepadAxis, GamepadButton};
use bevy::input::mouse::{AccumulatedMouseScroll, MouseButtonInput, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::{OnMonitor, WindowFocused};
use tempfile::TempDir;

use super::{Session, hall, playing};
use crate::cli::arguments::Opening;
use crate::grid::Cell;
use crate::interface::Settings;
use crate::rendering::Viewport;
use crate::runtime::Clock;
use crate::ui::Wheel;

impl Session {
    fn turn(&self) -> u64 {
        self.app.world().resource::<Clock>().0
    }

    fn in_a_run() -> Self {
        let mut session = Self::start(Opening::Resume, TempDir::new().unwrap());
        session.tap(KeyCode::Enter).tap(KeyCode::Enter);
        session
    }

    fn saved(&self) -> String {
        fs::read_to_string(self.folder.path().join("saves/run.json")).unwrap()
    }
}

#[test]
fn the_window_outlives_its_monitor() {
    let mut session = Session::open(playing, &hall(9));
    let world = session.app.world_mut();
    let monitor = world.spawn_empty().id();
    let window = world.spawn((Window::default(), OnMonitor(monitor))).id();
    assert!(session.frames(1).app.world_mut().despawn(monitor));
    assert!(session.app.world().get_entity(window).is_ok());
}

#[test]
fn the_run_is_saved_when_the_player_rests_or_looks_away() {
    let mut session = Session::in_a_run();
    let first = session.saved();
    assert_eq!(session.tap(KeyCode::Space).saved(), first);
    let second = session.frames(35).saved();
    session
        .tap(KeyCode::Space)
        .app
        .world_mut()
        .write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    assert!(second != first && session.frames(1).saved() != second);
}

#[test]
fn the_click_that_brings_the_window_to_the_front_sends_dot_nowhere() {
    for (brings_it_forward, turns) in [(true, 0), (false, 2)] {
        let mut session = Session::open(playing, &hall(9));
        let point = |mut viewport: ResMut<Viewport>| viewport.pointed = Some(Cell::new(5, 3));
        let world = session.app.add_systems(PreUpdate, point).world_mut();
        let window = Entity::PLACEHOLDER;
        world.write_message_batch(brings_it_forward.then_some(WindowFocused { window, focused: true }));
        world.write_message(MouseButtonInput { button: MouseButton::Left, state: ButtonState::Pressed, window });
        assert_eq!(session.frames(20).turn(), turns);
    }
}

#[test]
fn a_swipe_counts_for_the_same_on_a_screen_with_smaller_pixels() {
    for (scale, pixels) in [(1.0, 110.0), (2.0, 220.0)] {
        let (mut world, mut window) = (World::new(), Window::default());
        window.resolution.set_scale_factor(scale);
        world.spawn(window);
        world.insert_resource(AccumulatedMouseScroll { unit: MouseScrollUnit::Pixel, delta: Vec2::new(0.0, pixels) });
        assert_eq!(Wheel::default().notches(&mut world), 2);
    }
}

#[test]
fn f11_and_alt_enter_fill_the_screen_and_take_no_turn() {
    let mut session = Session::open(playing, &hall(9));
    assert!(session.tap(KeyCode::F11).app.world().resource::<Settings>().full_screen);
    session.press(&[(KeyCode::AltLeft, ""), (KeyCode::Enter, "")]);
    assert_eq!((session.app.world().resource::<Settings>().full_screen, session.turn()), (false, 0));
}

#[test]
fn a_shortcut_takes_no_turn_but_altgr_still_types() {
    for (modifier, turns) in [(KeyCode::ControlLeft, 0), (KeyCode::SuperLeft, 0), (KeyCode::AltRight, 1)] {
        assert_eq!(Session::open(playing, &hall(9)).press(&[(modifier, ""), (KeyCode::KeyS, "s")]).turn(), turns);
    }
}

#[test]
fn letter_keys_go_by_their_places_on_a_layout_that_is_not_latin() {
    let mut session = Session::open(playing, &hall(9));
    assert_eq!(session.press(&[(KeyCode::Period, "ю"), (KeyCode::KeyL, "λ"), (KeyCode::KeyL, "é")]).turn(), 2);
    assert!(session.press(&[(KeyCode::KeyI, "ш")]).text().contains("Inventory"));
}

#[test]
fn a_wavering_thumb_takes_one_step_and_a_window_in_the_background_none() {
    for waver in [[Vec2::new(0.62, 0.0), Vec2::new(0.58, 0.0)], [Vec2::new(0.71, 0.69), Vec2::new(0.69, 0.71)]] {
        let mut session = Session::open(playing, &hall(20));
        let pad = session.app.world_mut().spawn(Gamepad::default()).id();
        for tilt in waver.into_iter().cycle().take(6) {
            let mut stick = session.frames(1).app.world_mut().get_mut::<Gamepad>(pad).unwrap();
            stick.analog_mut().set(GamepadAxis::LeftStickX, tilt.x);
            stick.analog_mut().set(GamepadAxis::LeftStickY, tilt.y);
        }
        assert_eq!(session.frames(1).turn(), 1);
    }
    let mut session = Session::open(playing, &hall(9));
    session.app.world_mut().spawn(Window { focused: false, ..default() });
    assert_eq!(session.push(GamepadButton::South).turn(), 0);
}

#[test]
fn the_menu_says_whether_the_run_is_being_saved_and_a_deleted_folder_is_made_again() {
    let mut session = Session::in_a_run();
    let saves = session.folder.path().join("saves");
    let menu = |session: &mut Session| {
        let text = session.press(&[(KeyCode::Space, ""); 5]).tap(KeyCode::Escape).text();
        session.tap(KeyCode::Escape);
        text
    };
    fs::remove_dir_all(&saves).unwrap();
    fs::write(&saves, "in the way").unwrap();
    let text = menu(&mut session);
    assert!(text.contains("The run is not being saved") && text.contains("There is no earlier save"), "{text}");
    fs::remove_file(&saves).unwrap();
    assert!(menu(&mut session).contains("The run saves itself") && saves.join("run.json").exists());
}

#[test]
fn with_both_saves_damaged_the_start_of_the_floor_is_offered() {
    let mut session = Session::in_a_run();
    session.press(&[(KeyCode::Space, ""); 5]);
    let Session { app, folder } = session;
    drop(app);
    ["run.json", "run.previous.json"]
        .iter()
        .for_each(|name| fs::write(folder.path().join("saves").join(name), "x").unwrap());
    let mut session = Session::start(Opening::Resume, folder);
    assert_eq!(session.choose("Continue from the last whole save").played().depth, 1);
}
