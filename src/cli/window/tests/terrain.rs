//! Throwing and danger, by keyboard, mouse and gamepad; and what fire costs the view.

use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::prelude::*;

use super::Session;
use crate::cli::window::tests::playing;
use crate::grid::Cell;
use crate::runtime::{Board, Floor};
use crate::testing::level_text;

/// Dot has her kit's flask.
fn meadow() -> Session {
    let legend = r#"{'@': "start", '>': "way_down", '!': "map", 'v': "Grass", 'y': "Brambles", 'b': "Brazier"}"#;
    let room = format!(r#"Room(Drawn(["@!...vvvvvv", ".yy..b....>"], {legend}), at: (0, 0))"#);
    let mut session = Session::open(playing, &level_text(11, 2, &room));
    session.tap(KeyCode::ArrowRight);
    session
}

impl Session {
    fn ground_at(&self, x: i32, y: i32) -> Option<String> {
        Some(self.app.world().resource::<Floor>().landscape.top(Cell::new(x, y))?.name.to_string())
    }

    pub(super) fn push(&mut self, button: GamepadButton) -> &mut Self {
        let pad = self.app.world_mut().spawn(Gamepad::default()).id();
        for value in [1.0, 0.0] {
            self.app
                .world_mut()
                .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, value)));
            self.frames(2);
        }
        self
    }
}

#[test]
fn a_flask_is_aimed_with_its_outcome_shown_and_thrown_or_put_back() {
    let mut session = meadow();
    assert!(session.press(&[(KeyCode::Digit1, "1")]).text().contains("It will spread to the dotted cells."));
    assert!(!session.tap(KeyCode::Escape).text().contains("Throw the Fire Flask"));
    session.press(&[(KeyCode::Digit1, "1")]);
    for _ in 0..3 {
        session.tap(KeyCode::ArrowLeft);
    }
    assert!(session.text().contains("Dot catches fire.") && session.ground_at(2, 0).is_none());
    session.tap(KeyCode::ArrowRight).tap(KeyCode::ArrowRight).tap(KeyCode::Enter);
    assert_eq!([2, 3].map(|x| session.ground_at(x, 0)), [None, Some("Fire".to_owned())]);
}

#[test]
fn a_gamepad_alone_throws() {
    let mut session = meadow();
    session
        .push(GamepadButton::North)
        .push(GamepadButton::South)
        .push(GamepadButton::DPadRight)
        .push(GamepadButton::South);
    assert_eq!([4, 5].map(|x| session.ground_at(x, 0)), [None, Some("Fire".to_owned())]);
}

#[test]
fn walking_into_danger_asks_once() {
    let mut session = meadow();
    let here = |session: &Session| session.app.world().resource::<Board>().dot_cell();
    assert!(session.tap(KeyCode::ArrowDown).text().contains("Into the brambles?") && here(&session).y == 0);
    assert_eq!(here(session.tap(KeyCode::ArrowDown).tap(KeyCode::ArrowRight)), Cell::new(2, 1));
}

#[test]
fn fire_does_not_rebuild_the_sprite_list() {
    let mut session = meadow();
    let built = |session: &Session| session.app.world().resource_ref::<crate::rendering::DrawnMap>().last_changed();
    let before = built(&session);
    session.press(&[(KeyCode::Digit1, "1")]).tap(KeyCode::Enter).write("........");
    assert_eq!((session.ground_at(8, 0).as_deref(), built(&session)), (Some("Ash"), before));
}
