//! Exploring and travel.

use super::Scene;
use super::rules::{gated, pair};
use crate::dungeon::PieceRole;
use crate::grid::Cell;
use crate::narration::explain_halt;
use crate::runtime::floor::Wired;
use crate::runtime::travel::{Goal, Travel};
use crate::testing::{build, level_text};

/// Runs a travel to its end, and gives what it says then.
pub(super) fn run(scene: &mut Scene, goal: Goal) -> String {
    let mut travel = Travel::new(goal);
    for _ in 0..500 {
        match travel.next(&scene.outlook()) {
            Ok(action) => drop(scene.game.act(action)),
            Err(why) => return explain_halt(&why).unwrap_or_default(),
        }
    }
    panic!("the travel never ends");
}

#[test]
fn exploring_stops_at_each_new_thing_picks_up_loot_and_never_takes_the_way_down() {
    let mut scene = Scene::drawn(&["@...........r..........>"], &[('r', "rock")]);
    assert!(run(&mut scene, Goal::Explore).contains("Rock of Dullness") && scene.here().x == 4);
    assert!(run(&mut scene, Goal::Explore).contains("Way Down") && scene.carried().len() == 1);
    assert!(run(&mut scene, Goal::Explore).contains("nothing left") && !scene.has_descended());
    run(&mut scene, Goal::WayDown);
    assert!(scene.has_descended());
}

#[test]
fn travel_stops_when_a_monster_comes_into_sight() {
    let mut scene = Scene::drawn(&[">@............b"], &[('b', "Brazier")]);
    assert!(run(&mut scene, Goal::Cell(Cell::new(9, 0))).contains("Ghost Brazier") && scene.here().x == 6);
}

#[test]
fn travel_goes_round_a_known_hazard_or_stops_short() {
    let mut scene = Scene::drawn(&["@.^.s.>", "......."], &[('s', "Skeleton1;damage(5,5)")]);
    scene.play(". .");
    run(&mut scene, Goal::Cell(Cell::new(5, 0)));
    assert_eq!((scene.here(), scene.sheet().health), (Cell::new(5, 0), 30));

    let mut scene = Scene::drawn(&["@.^..>"], &[]);
    assert!(run(&mut scene, Goal::WayDown).contains("hazard") && scene.here().x < 2);
    assert!(run(&mut scene, Goal::Cell(Cell::new(2, 0))).contains("hazard") && scene.here().x == 1);
}

#[test]
fn travel_opens_doors_but_exploring_takes_no_one_way_passage() {
    let mut scene = pair("door: Closed", "");
    assert!(run(&mut scene, Goal::WayDown).contains("hasn't found"));
    assert!(run(&mut scene, Goal::Explore).contains("Way Down"));
    let mut scene = pair("one_way: true, door: Closed", "");
    assert!(run(&mut scene, Goal::Explore).contains("one-way") && scene.here().x < 3);
}

#[test]
fn exploring_is_refused_beside_a_hunter_and_takes_no_turn() {
    let mut scene = Scene::drawn(&[">...@s..............."], &[('s', "Skull")]);
    scene.play(". .");
    assert!(run(&mut scene, Goal::Explore).contains("with the Skull so near") && scene.here().x == 4);
}

#[test]
fn a_note_that_reads_itself_does_not_stop_exploring() {
    let steps = "Room(Rectangle(30, 1), \"hall\"), Start(At(1, 0)), WayDown(At(0, 0)), Within((15, 0, 15, 1), [Say(\"Hello.\", In(\"hall\"))])";
    let mut scene = Scene::of(&build(&level_text(30, 1, steps), 0));
    assert!(run(&mut scene, Goal::Explore).contains("nothing left"));
}

#[test]
fn exploring_presses_plain_buttons_but_leaves_a_sequence_and_tells_what_is_unsearched() {
    for (puzzle, opens) in [("Buttons(2)", true), ("Sequence(2)", false)] {
        let (mut scene, _) = gated(puzzle);
        for _ in 0..10 {
            run(&mut scene, Goal::Explore);
        }
        assert_eq!(!scene.has_a_locked_door(), opens, "{puzzle}");
        assert_eq!(
            scene
                .each::<Wired>()
                .any(|(_, Wired(wired))| wired.piece.role() == PieceRole::Switch
                    && scene.floor().is_solved(wired.device)),
            opens,
            "{puzzle}"
        );
    }
    let mut scene = Scene::drawn(&[">@..c"], &[('c', "Chest")]);
    assert!(run(&mut scene, Goal::Explore).contains("left 1 thing unsearched"));
}

#[test]
fn exploring_walks_up_to_what_is_in_its_way() {
    let mut scene = Scene::drawn(&[">@.....s.............."], &[('s', "Skeleton1;damage(5,5)")]);
    assert!(run(&mut scene, Goal::Explore).contains("something unsearched"));
    assert_eq!((scene.here().x, scene.sheet().health), (6, 30));
}

#[test]
fn a_calm_follower_that_comes_back_into_sight_is_no_news() {
    let mut scene = Scene::drawn(&["t@..............................>"], &[('t', "Toadstool")]);
    let (dot, far) = (scene.board().dot(), Cell::new(14, 0));
    scene.put(dot, far);
    scene.play(".");
    assert_eq!((run(&mut scene, Goal::Cell(Cell::new(5, 0))), scene.here().x), (String::new(), 5));
}
