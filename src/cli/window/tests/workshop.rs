//! The workshop's timeline, overlays, seeds and trials.

use std::fs;

use bevy::prelude::*;

use super::{Session, hall};
use crate::building::BuildView;
use crate::cli::arguments::Opening;
use crate::data::write_whole;
use crate::grid::Cell;
use crate::rendering::{Annotations, Lens, MapView, Overlay};
use crate::runtime::{Board, Floor};
use crate::testing::{build, built_in_text, level_text, try_build};

#[test]
fn the_workshop_marks_a_fault_and_will_not_play_it() {
    let mut session =
        Session::open(Opening::Workshop, include_str!("../../../../tests/levels/unwinnable-key-behind-door.ron"));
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
    session.press(&[(KeyCode::ArrowUp, ""); 9]).tap(KeyCode::Space);
    assert_eq!(session.stepper().steps_taken(), paused + 4, "one step a frame, however fast");
    assert_eq!(*session.frames(30).stepper().dungeon(), build(&text, 7));

    assert_eq!(session.tap(KeyCode::Tab).played().layout, build(&text, 7).layout);
    assert!(session.tap(KeyCode::Tab).text().contains("new seed"));
    assert_ne!(session.press(&[(KeyCode::KeyN, "n")]).stepper().dungeon().seed, 7);
}

const ROOMS: &str =
    "Room(Rectangle(4, 4), \"hall\", (1, 1)),\nRoom(Rectangle(4, 4), \"vault\", (10, 1)),\nPath(\"hall\", \"vault\"),";

fn labels(session: &Session) -> Vec<String> {
    session.app.world().resource::<Annotations>().labels.iter().map(|label| label.text.clone()).collect()
}

#[test]
fn stepping_back_shows_what_stepping_forward_showed() {
    let mut session = Session::open(Opening::Workshop, &built_in_text("two-cellars"));
    let mut shown = vec![session.tap(KeyCode::Home).stepper().dungeon().clone()];
    while !session.stepper().is_over() {
        shown.push(session.tap(KeyCode::ArrowRight).stepper().dungeon().clone());
    }
    assert!(shown.len() > 10);
    for (step, dungeon) in shown.iter().enumerate().rev().skip(1) {
        assert_eq!(session.tap(KeyCode::ArrowLeft).stepper().steps_taken(), step);
        assert_eq!(session.stepper().dungeon(), dungeon);
    }
}

#[test]
fn a_save_keeps_the_seed_the_camera_the_overlays_and_the_step_and_marks_what_differs() {
    let mut session = Session::open(Opening::Workshop, &level_text(30, 9, ROOMS));
    session.tap(KeyCode::Home).press(&[(KeyCode::ArrowRight, ""); 2]).press(&[(KeyCode::Digit2, "2")]).write("+d");
    let view = *session.app.world().resource::<MapView>();
    let washed = |session: &Session, cell| {
        session.app.world().resource::<Annotations>().washes.iter().any(|wash| wash.0 == cell)
    };
    assert!(!washed(&session, Cell::new(14, 2)));

    session.save(&level_text(30, 9, &ROOMS.replace("(4, 4), \"vault", "(5, 4), \"vault")));
    assert_eq!((session.stepper().dungeon().seed, session.stepper().steps_taken()), (7, 2));
    assert_eq!(*session.app.world().resource::<MapView>(), view);
    assert!(labels(&session).iter().any(|label| label.contains("vault")), "{:?}", labels(&session));
    assert!(washed(&session, Cell::new(14, 2)) && !washed(&session, Cell::new(2, 2)));
}

#[test]
fn clicking_a_line_goes_to_its_step() {
    let mut session = Session::open(Opening::Workshop, &level_text(30, 9, ROOMS));
    for (line, step) in ROOMS.lines().zip([1, 2, 3]) {
        assert_eq!(session.tap(KeyCode::End).choose(line).stepper().steps_taken(), step);
    }
}

#[test]
fn the_solution_is_numbered_in_the_order_of_play() {
    let mut session = Session::open(Opening::Workshop, &built_in_text("two-cellars"));
    let labels = labels(session.tap(KeyCode::End).press(&[(KeyCode::Digit6, "6")]));
    let last = labels.last().unwrap();
    assert!(
        labels[0].starts_with('1') && last.starts_with(&labels.len().to_string()) && last.contains("Way Down"),
        "{labels:?}"
    );
}

#[test]
fn the_survey_counts_the_winnable_seeds_and_leads_to_those_that_fail() {
    let shaky = level_text(30, 9, &ROOMS.replace("Path(\"hall\", \"vault\")", "If(Chance(90), [Connect()])"));
    let failing: Vec<u64> = (0..1000).filter(|&seed| try_build(&shaky, seed).is_err()).collect();
    let mut session = Session::open(Opening::Workshop, &shaky);
    session.until_it_says(&format!("✗ {} of 1,000 winnable", 1000 - failing.len())).write("x");
    assert_eq!(failing.into_iter().find(|&seed| seed > 7), Some(session.stepper().dungeon().seed));
    assert!(session.text().contains("This seed is refused"));
    session.save(&level_text(30, 9, ROOMS)).until_it_says("✓ 1,000 of 1,000 winnable");
}

#[test]
fn a_seed_a_depth_a_thumbnail_and_a_level_are_picked_by_keys_and_a_file_by_dropping_it() {
    let mut session = Session::open(Opening::Workshop, &hall(9));
    let built = session.write("t42").tap(KeyCode::Enter).write("z9").tap(KeyCode::Enter).write("]").stepper().dungeon();
    assert_eq!((built.seed, built.depth), (42, 10));
    session.write("g").until_it_says("✓ seed 53").tap(KeyCode::ArrowDown).tap(KeyCode::Enter);
    assert_eq!(session.stepper().dungeon().seed, 46);
    assert_eq!(session.write("l").choose("plain").stepper().dungeon().name, "Plain");

    let path_buf = session.folder.path().join("dropped.ron");
    fs::write(&path_buf, "Level(name: \"Dropped\", steps: [Room(Cave(9))])").unwrap();
    session.app.world_mut().write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
    assert_eq!(session.frames(3).stepper().dungeon().name, "Dropped");
}

#[test]
fn a_trial_has_a_developers_view_and_comes_back_to_its_step() {
    let mut session = Session::open(Opening::Workshop, &hall(9));
    session.tap(KeyCode::Home).tap(KeyCode::ArrowRight).tap(KeyCode::Tab).tap(KeyCode::ArrowRight).tap(KeyCode::F2);
    assert!(
        session.app.world().resource::<Board>().dot_cell() == Cell::new(4, 3)
            && session.app.world().resource::<Lens>().reveals_all
    );
    assert_eq!(session.tap(KeyCode::Tab).stepper().steps_taken(), 1);
    assert!(!session.app.world().resource::<Lens>().reveals_all);
    assert!(session.write("p").text().contains("Point at a cell first"));
}

#[test]
fn a_slow_build_holds_no_frame_up_and_a_newer_save_ends_it() {
    let mut session = Session::open(Opening::Workshop, &hall(9));
    let slow = level_text(1024, 1024, "Room(Rectangle(1022, 1022)), Decor(kinds: [(1048576, \"Chest\")])");
    let frames_until = |session: &mut Session, is_so: &dyn Fn(&BuildView) -> bool| {
        while !is_so(session.app.world().resource()) {
            session.app.update();
        }
    };
    write_whole(&session.file(), slow.as_bytes()).unwrap();
    frames_until(&mut session, &|view| view.is_building || view.level.as_ref().unwrap().plan().map.width == 1024);
    assert!(session.text().contains("Building") && session.stepper().dungeon().map().width == 30);
    write_whole(&session.file(), hall(12).replace("30", "31").as_bytes()).unwrap();
    frames_until(&mut session, &|view| view.level.as_ref().unwrap().plan().map.width != 30);
    assert_eq!(session.frames(1).stepper().dungeon().map().width, 31);
}

#[test]
fn the_survey_tells_of_warnings_that_this_seed_lacks_and_messages_and_panes_fold() {
    let rooms = "Room(Rectangle(3, 3), \"a\", (0, 0)), Room(Rectangle(3, 3), \"b\", (3, 0)), Room(Rectangle(6, 2), \"c\", (0, 3)), Passage(\"a\", \"c\"),\n\
        Passage(\"a\", \"b\", lock: \"k\"), Key(\"k\", In(\"a\")), If(Chance(90), [NoPassage((\"c\", \"b\"))])";
    let mut session = Session::open(Opening::Workshop, &level_text(9, 9, rooms));
    let text = session.until_it_says("of 1,000 winnable, ").text();
    assert!(
        text.contains("% a lock can be walked around, at line 3")
            && text.contains("dead ends")
            && !text.contains("M shows"),
        "{text}"
    );
    let folded = session.write("x").text();
    assert!(folded.contains("1 warning (M shows all). Line 3") && !folded.contains("on seed"), "{folded}");
    assert!(session.write("m").text().contains("on seed"));
    assert!(!session.write("h").text().contains("dead ends"));
    assert_eq!(session.write("c").text().matches("This seed is proved").count(), 2);
}

#[test]
fn a_wholly_new_file_shows_no_edits() {
    let mut session = Session::open(Opening::Workshop, &level_text(30, 9, ROOMS));
    let marked = |session: &mut Session| session.app.world().resource::<Annotations>().washes.len();
    assert_ne!(marked(session.tap(KeyCode::End).save(&level_text(30, 9, &ROOMS.replace("(10, 1)", "(20, 4)")))), 0);
    assert_eq!(marked(session.save(&built_in_text("two-cellars"))), 0);
}

#[test]
fn esc_and_a_gamepad_go_back_one_thing_at_a_time() {
    let ways: [fn(&mut Session) -> &mut Session; 2] =
        [|session| session.tap(KeyCode::Escape), |session| session.push(GamepadButton::East)];
    for go_back in ways {
        let mut session = Session::start(Opening::Resume, tempfile::TempDir::new().unwrap());
        assert!(session.choose("Workshop").write("vg").text().contains("next twelve"));
        let text = go_back(&mut session).text();
        assert!(text.contains("new seed") && !text.contains("next twelve"));
        assert!(go_back(&mut session).text().contains("new seed"), "that stops the solution");
        assert!(go_back(&mut session).text().contains("New game"));
    }
}
