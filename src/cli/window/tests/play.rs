//! Keys in play, and what the player sees.

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::TilePos;

use super::{Session, hall, key};
use crate::cli::window::tests::playing;
use crate::grid::Cell;
use crate::runtime::Board;
use crate::testing::level_text;

#[test]
fn arrows_wasd_hjkl_and_the_keypad_move_dot_and_the_camera_follows() {
    use KeyCode::*;
    let mut session = Session::open(playing, &hall(20));
    for keys in [
        [(ArrowRight, ""), (ArrowDown, ""), (ArrowLeft, ""), (ArrowUp, "")],
        // WASD goes by place, as on a French keyboard; hjkl by letter, as on a Dvorak one.
        [(KeyD, "d"), (KeyS, "s"), (KeyA, "q"), (KeyW, "z")],
        [(KeyP, "l"), (KeyC, "j"), (KeyJ, "h"), (KeyV, "k")],
        [(Numpad6, "6"), (Numpad2, "2"), (Numpad4, "4"), (Numpad8, "8")],
    ] {
        assert_eq!(
            keys.map(|key| session.press(&[key]).app.world().resource::<Board>().dot_cell()),
            [(4, 3), (4, 4), (3, 4), (3, 3)].map(|(x, y)| Cell::new(x, y))
        );
    }
    assert_eq!(
        session.press(&[(ArrowRight, ""); 9]).frames(20).app.world().resource::<Board>().dot_cell(),
        Cell::new(12, 3)
    );
    let world = session.app.world_mut();
    assert_eq!(
        world.query_filtered::<&Transform, With<Camera>>().single(world).unwrap().translation,
        Vec3::new(12.0 * 16.0, -3.0 * 16.0, 0.0)
    );
}

#[test]
fn the_way_down_leads_to_a_new_dungeon() {
    let mut session = Session::open(playing, &hall(5));
    session.press(&[(KeyCode::Period, ">")]).frames(10);
    assert!(session.played().depth == 2 && session.played().seed != 7);
    assert!(session.text().contains("Floor 2: Test."));
}

#[test]
fn the_view_follows_a_door_that_opens() {
    let rooms = "Room(Rectangle(2, 1), \"a\", (0, 0)), Room(Rectangle(4, 1), \"b\", (2, 0)), Passage(\"a\", \"b\", door: Closed), Start(At(1, 0))";
    let mut session = Session::open(playing, &level_text(6, 1, rooms));
    let before = session.count::<With<TilePos>>();
    assert!(session.tap(KeyCode::ArrowRight).count::<With<TilePos>>() >= before + 12);
}

#[test]
fn the_query_works_wherever_a_layout_has_its_question_mark() {
    let mut session = Session::open(playing, &hall(20));
    // American, German, French, Brazilian with AltGr, and Russian.
    session
        .press(&[KeyCode::Slash, KeyCode::Minus, KeyCode::KeyM, KeyCode::KeyW, KeyCode::Digit7].map(|key| (key, "?")));
    assert!(session.text().contains("anything to say. ×5"));
}

#[test]
fn a_held_key_repeats_until_there_is_danger() {
    let steps =
        "Room(Rectangle(28, 1), at: (0, 0)), Start(At(1, 0)), WayDown(At(0, 0)), Monsters([(1, \"Ghost\")], At(27, 0))";
    let mut session = Session::open(playing, &level_text(30, 1, steps));
    for _ in 0..40 {
        session.app.world_mut().write_message(KeyboardInput { repeat: true, ..key(KeyCode::ArrowRight, "") });
        session.frames(1);
    }
    assert!(
        (12..24).contains(&session.app.world().resource::<Board>().dot_cell().x)
            && !session.text().contains("Dot hits")
    );
}

#[test]
fn death_tells_the_runs_story_in_figures() {
    let steps = "Room(Rectangle(5, 1)), Start(At(0, 0)), Decor(lines: [\"PotEmpty;rock;at(1,0);damage(40,40)\"])";
    let text = Session::open(playing, &level_text(5, 1, steps)).tap(KeyCode::ArrowRight).text();
    assert!(
        ["Dot has fallen", "hidden trap", "Things found\nHealth lost\nSeed", "1\n40\n7"]
            .iter()
            .all(|words| text.contains(words)),
        "{text}"
    );
}
