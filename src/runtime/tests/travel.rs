//! Exploring and travel.

use super::Scene;
use super::rules::{gated, pair};
use crate::dungeon::PieceRole;
use crate::grid::Cell;
use crate::narration::explain_halt;
use crate::runtime::Caution;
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
fn exploring_searches_what_is_safe_takes_all_loot_and_never_takes_the_way_down() {
    let mut scene = Scene::drawn(
        &["@....c......r..........>", ".......t..m............."],
        &[('r', "rock"), ('c', "Chest;map"), ('t', "Crate;lantern;anywhere;damage(5,5)"), ('m', "Mimic")],
    );
    assert!(run(&mut scene, Goal::Explore).contains("Way Down") && scene.sheet().health == 30);
    assert_eq!(scene.carried(), ["Surveyor's Map", "Rock of Dullness (3 uses)"]);
    assert!(scene.cards(Cell::new(7, 1))[0].facts[0].contains("a trap"));
    assert!(run(&mut scene, Goal::Explore).contains("left 2 suspect containers") && !scene.has_descended());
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
    assert!(run(&mut scene, Goal::Explore).contains("one-way") && scene.here() == Cell::new(2, 0));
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
fn exploring_presses_plain_buttons_but_leaves_a_sequence() {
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
}

#[test]
fn exploring_walks_up_to_what_is_in_its_way() {
    let mut scene = Scene::drawn(&[">@.....s.............."], &[('s', "Skeleton1;damage(5,5)")]);
    assert!(run(&mut scene, Goal::Explore).contains("or a trap"));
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

#[test]
fn exploring_stops_once_for_a_sleeper_or_a_cat_and_goes_round() {
    for kind in ["Brazier", "Cat"] {
        let rows = ["@...........m........", ".###################.", ".#>#################.", "....................."];
        let mut scene = Scene::drawn(&rows, &[('m', kind)]);
        let stops: Vec<String> = (0..6).map(|_| run(&mut scene, Goal::Explore)).collect();
        assert_eq!(stops.iter().filter(|stop| stop.contains(kind)).count(), 1, "{stops:?}");
        assert!(stops[5].contains("nothing left"), "{stops:?}");
    }
}

#[test]
fn travel_never_steps_onto_a_marked_cell() {
    let mut scene = Scene::against("BoneArcher", &["@..x.......>"]);
    scene.play(".").says("takes aim");
    assert!(run(&mut scene, Goal::Cell(Cell::new(2, 0))).contains("heavy blow") && scene.here().x == 0);
}

#[test]
fn her_cloud_neither_stops_her_nor_comes_between_her_and_a_hunter() {
    let mut scene = Scene::drawn(&["@........................>"], &[]);
    assert!(run(scene.give("pathfinder", 0).play("0"), Goal::Explore).contains("Way Down"));
    let mut scene = Scene::fight(&["@......N>"]).tough();
    scene.give("pathfinder", 0).play("0");
    scene.play(&"e ".repeat(12));
    assert!(
        scene.crawl.matches("Dot hits").count() + 1 >= scene.crawl.matches("hits Dot").count()
            && scene.crawl.contains("Dot hits")
    );
}

#[test]
fn a_note_is_read_once_and_a_friend_stays_on_the_map() {
    let steps = "Room(Rectangle(30, 1)), Start(At(1, 0)), WayDown(At(29, 0)), Say(\"Hello.\", At(2, 0)), Friends([(1, \"CatKeeper\")], At(0, 0))";
    let mut scene = Scene::of(&build(&level_text(30, 1, steps), 0));
    scene.play("e").says("Hello.").play("e w").never_says("Hello.").play(&"e ".repeat(15));
    assert_eq!(scene.outlook().memories().map(|friend| friend.cell).collect::<Vec<_>>(), [Cell::new(0, 0)]);
}

#[test]
fn a_route_takes_no_turning_on_ice() {
    let mut scene = Scene::drawn(&[">@......", "........", "........"], &[]);
    scene.give("frostFlask", 0).play("0@4,1");
    let (outlook, goal) = (scene.outlook(), Cell::new(4, 2));
    let route = [vec![outlook.here()], outlook.route(Caution::NONE, |cell| cell == goal).unwrap()].concat();
    assert!(outlook.is_slippery(Cell::new(4, 0)));
    for cells in route.windows(3).filter(|cells| outlook.is_slippery(cells[1])) {
        assert_eq!(cells[0].direction_to(cells[1]), cells[1].direction_to(cells[2]), "{route:?}");
    }
}

#[test]
fn a_route_keeps_off_a_ford_unless_she_is_on_it() {
    let mut scene = Scene::wild(&["@.DDD.>", "..DDD..", "......."]);
    let (dot, midst, bank) = (scene.board().dot(), Cell::new(3, 0), Cell::new(5, 0));
    let route = |scene: &Scene| scene.outlook().route(Caution::NONE, |cell| cell == bank).unwrap();
    scene.throws("frost", 3, 0);
    assert!(scene.outlook().is_slippery(midst) && !route(&scene).contains(&midst));
    scene.put(dot, midst);
    assert_eq!(route(&scene), [Cell::new(4, 0), bank]);
}

#[test]
fn exploring_walks_up_to_the_nearer_of_a_hazard_and_a_drop() {
    for (start, words, end) in [(5, "hazard", 2), (8, "one-way", 11)] {
        let steps = format!(
            r#"Room(Drawn(["r^.........."], {{'r': "rock", '^': "Spikes"}}), "a", (0, 0)), Room(Rectangle(2, 1), "b", (12, 0)),
            Passage("a", "b", one_way: true, door: Closed), Start(At({start}, 0))"#
        );
        let mut scene = Scene::built(14, 1, &steps);
        assert!(run(&mut scene, Goal::Explore).contains(words) && scene.here().x == end, "{start}: {}", scene.here());
    }
}
