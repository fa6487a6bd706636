//! Puzzle rooms by keyboard, mouse and gamepad, and solutions in the workshop.

use bevy::prelude::*;

use super::Session;
use crate::cli::window::Opening;
use crate::cli::window::tests::playing;
use crate::grid::Cell;
use crate::rendering::Annotations;
use crate::runtime::Board;
use crate::testing::level_text;

fn yard() -> String {
    let yard = r#"Room(Drawn(["@B..o", "....d"], {'@': "start", 'B': "block", 'o': "plate(iron)", 'd': "doorway"}), "yard", (0, 0))"#;
    level_text(7, 2, &format!(r#"{yard}, Room(Rectangle(2, 2), "end", (5, 0)), Passage("yard", "end", lock: "iron")"#))
}

#[test]
fn undo_reset_and_hint_work_by_keyboard_mouse_and_gamepad() {
    let by_key = |session: &mut Session, which: usize| _ = session.write(["z", "r", "t"][which]);
    let by_mouse = |session: &mut Session, which: usize| _ = session.choose(["undo", "reset", "hint"][which]);
    let by_menu = |session: &mut Session, which: usize| {
        session.tap(KeyCode::Escape).choose(["Undo, in a puzzle", "Reset the puzzle", "Ask for a hint"][which]);
    };
    let by_gamepad = |session: &mut Session, which: usize| {
        let button = [GamepadButton::LeftTrigger2, GamepadButton::LeftThumb, GamepadButton::RightThumb][which];
        session.push(button);
    };
    for ask in [&by_key as &dyn Fn(&mut Session, usize), &by_mouse, &by_menu, &by_gamepad] {
        let mut session = Session::open(playing, &yard());
        session.tap(KeyCode::ArrowRight).tap(KeyCode::ArrowRight);
        for (which, column) in [1, 0, 0].into_iter().enumerate() {
            ask(&mut session, which);
            assert_eq!(session.app.world().resource::<Board>().dot_cell(), Cell::new(column, 0));
        }
        assert!(session.text().contains("Hint: go east"), "{}", session.text());
    }
}

#[test]
fn skipping_takes_its_setting() {
    let mut session = Session::open(playing, &yard());
    assert!(session.write("p").text().contains("first allow that in the settings"));
    session.tap(KeyCode::Escape).choose("Settings").choose("Skip puzzles").tap(KeyCode::Escape).tap(KeyCode::Escape);
    assert!(session.write("p").text().contains("nothing to skip"));
}

#[test]
fn the_workshop_plays_a_solution_and_draws_and_plays_the_story_of_a_refusal() {
    let mut session = Session::open(Opening::Workshop, &yard());
    session
        .write("v")
        .until_it_says("1 of 2: push a block onto every plate for `iron`")
        .until_it_says("2 of 2: take the Way Down");

    let rooms = r#"Room(Rectangle(2, 2), "cellar", (0, 0)), Room(Rectangle(3, 2), "hall", (2, 0)), Room(Rectangle(2, 2), "vault", (5, 0))"#;
    let doors =
        r#"Passage("hall", "vault", door: SmallLock), Passage("hall", "cellar", door: SmallLock), SmallKey(At(3, 0))"#;
    let mut session = Session::open(
        Opening::Workshop,
        &level_text(7, 2, &format!("{rooms}, {doors}, Start(At(3, 1)), WayDown(At(6, 1))")),
    );
    session.write("v").until_it_says("2 of 2: spend her only small key on the door to `cellar`");
    assert!(session.app.world().resource::<Annotations>().labels.iter().any(|label| label.text == "2 small lock"));
}
