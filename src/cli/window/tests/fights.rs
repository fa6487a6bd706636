//! Dot's move, the trader and the question at the stairs, by keyboard and gamepad.

use bevy::prelude::*;

use super::{Session, playing};
use crate::runtime::{Board, Clock, Fate, Outlook, Talents};
use crate::testing::level_text;

fn hall(row: &str) -> Session {
    let legend = r#"{'@': "start", '>': "way_down", 'o': "Ogre", 'X': "Chasm", 'p': "Pedlar", 'g': "spear", 'b': "Brazier", 'T': "OldTusker"}"#;
    Session::open(playing, &level_text(row.len() as i32, 1, &format!("Room(Drawn([{row:?}], {legend}), at: (0, 0))")))
}

#[test]
fn her_move_shows_its_outcome_and_is_made_by_the_same_direction_again() {
    let mut session = hall(">b@oX");
    assert!(
        session
            .write("f")
            .tap(KeyCode::ArrowUp)
            .tap(KeyCode::ArrowRight)
            .text()
            .contains("The Ogre plunges into the chasm!")
    );
    assert_eq!(session.app.world().resource::<Clock>().0, 0);
    assert!(session.tap(KeyCode::ArrowRight).write("f").text().contains("It is back in 2 turns."));
    assert_eq!(Outlook::of(session.app.world()).talents().embers, 3);
}

#[test]
fn a_gamepad_alone_makes_her_move() {
    let mut session = hall(">@oX");
    assert!(
        session.push(GamepadButton::LeftTrigger2).push(GamepadButton::South).text().contains("The Ogre is no more.")
    );
}

#[test]
fn the_panels_tell_what_monsters_will_do_and_what_a_boss_is_wise_to() {
    let mut session = hall(">@T");
    assert!(session.tap(KeyCode::Space).text().contains("marks cells for a heavy attack"));
    assert!(session.write("ff").text().contains("Wise to the Gauntlet"));
}

#[test]
fn walking_into_a_trader_opens_her_wares() {
    let mut session = hall(">@p.");
    let dot = session.app.world().resource::<Board>().dot();
    session.app.world_mut().get_mut::<Talents>(dot).unwrap().embers = 500;
    assert!(session.tap(KeyCode::ArrowRight).text().contains("Dot has 500."));
    let text = session.tap(KeyCode::ArrowDown).tap(KeyCode::Enter).text();
    assert!(text.contains("Embers for wares") && !text.contains("(a gift)"), "{text}");
    let gift = Outlook::of(session.app.world()).talents().gifts[0].clone();
    assert!(session.tap(KeyCode::Escape).write("g").text().contains(&gift.title));
}

#[test]
fn the_stairs_ask_once_about_a_gift_that_is_left() {
    let mut session = hall("g.@..>");
    let depth = |session: &Session| (session.played().depth, session.app.world().resource::<Fate>().clone());
    assert!(session.write(">").frames(10).text().contains("Leave the Long Spear behind?"));
    assert_eq!(depth(&session), (1, Fate::Playing));
    assert_eq!(depth(session.write(">").frames(10)), (2, Fate::Playing));
}
