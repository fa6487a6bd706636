//! Steps, doors, sight, decor, puzzles and hazards.

use super::Scene;
use crate::dungeon::{Dungeon, Mobility, Nature, Piece};
use crate::grid::Cell;
use crate::runtime::fate::{Clock, Fate, Killer};
use crate::runtime::outlook::Outlook;
use crate::runtime::rewards::Reward;
use crate::runtime::sight::{Knowledge, Sight};
use crate::runtime::vitals::Vitals;
use crate::testing::{build, catalog, level_text};

/// Two rooms of three by two, wall to wall, whose passage can only be in the top row.
pub(super) fn pair(passage: &str, more: &str) -> Scene {
    let rooms =
        "Room(Drawn([\"..d\", \"...\"], {'d': \"doorway\"}), \"a\", (0, 0)), Room(Rectangle(3, 2), \"b\", (3, 0))";
    Scene::built(
        6,
        2,
        &format!("{rooms}, Passage(\"a\", \"b\", {passage}), Start(At(1, 1)), WayDown(At(5, 1)), {more}"),
    )
}

fn knowledge(scene: &Scene, x: i32, y: i32) -> Knowledge {
    scene.world().resource::<Sight>().of(Cell::new(x, y))
}

#[test]
fn dot_changes_rooms_only_through_a_passage_and_a_wall_costs_no_turn() {
    let mut scene = pair("", "");
    scene.play("e e e s").shows(&["......", "..@..>"]);
    assert_eq!(scene.world().resource::<Clock>().0, 1);
    scene.play("n e").shows(&["...@..", ".....>"]);
}

#[test]
fn a_one_way_passage_has_no_way_back() {
    pair("one_way: true", "").play("n e e w").shows(&["...@..", ".....>"]).says("only the other way");
}

#[test]
fn a_closed_door_stops_sight_until_it_is_opened_and_what_was_seen_is_remembered() {
    let mut scene = pair("door: Closed", "");
    scene.play("n e");
    assert_eq!(knowledge(&scene, 4, 0), Knowledge::Unseen);
    scene.play("e").shows(&["..@...", ".....>"]);
    assert_eq!(knowledge(&scene, 4, 0), Knowledge::InSight);
    scene.play("s");
    assert_eq!(knowledge(&scene, 5, 0), Knowledge::Remembered);
}

#[test]
fn sight_ends_at_the_light_limit_and_memory_holds_no_monsters() {
    let mut scene = Scene::drawn(&["b.@..........>"], &[('b', "Brazier")]);
    assert_eq!([knowledge(&scene, 10, 0), knowledge(&scene, 11, 0)], [Knowledge::InSight, Knowledge::Unseen]);
    assert_eq!(scene.cards(Cell::new(0, 0)).len(), 1);
    scene.play(&"e ".repeat(8));
    assert_eq!((knowledge(&scene, 0, 0), scene.cards(Cell::new(0, 0))), (Knowledge::Remembered, Vec::new()));
}

#[test]
fn standing_beside_a_hidden_door_reveals_it() {
    pair("door: Hidden", "").play("n e").says("hidden door").play("e e").shows(&["...@..", ".....>"]);
}

#[test]
fn a_locked_door_says_what_it_wants_and_yields_to_all_of_it() {
    let mut scene = pair("lock: \"iron\"", "Key(\"iron\", At(0, 1)), Button(\"iron\", At(0, 0))");
    scene.play("n e e").says("It wants the gold star key and 1 gold button pressed (0 so far)");
    scene.play("w w").says("1 of 1").play("e e e").says("It wants the gold star key.");
    scene
        .play("s w w")
        .says("finds the gold star key")
        .play("n e e e")
        .says("unlocks")
        .play("e")
        .shows(&["...@..", ".....>"]);
}

pub(super) fn gated(puzzle: &str) -> (Scene, Dungeon) {
    let stage = |name: &str, x| format!("Neighborhood(\"{name}\", ({x}, 0, 9, 9), [Room(Rectangle(9, 9))]),");
    let dungeon =
        build(&level_text(18, 9, &format!("{} {} Gate(\"a\", \"b\", {puzzle})", stage("a", 0), stage("b", 9))), 0);
    (Scene::of(&dungeon), dungeon)
}

/// Steps or bumps into a cell from beside it.
fn touch(scene: &mut Scene, cell: Cell) {
    let beside = scene.dungeon().beside(cell).find(|&side| scene.floor().now().admits(side, Mobility::Route)).unwrap();
    let dot = scene.board().dot();
    scene.put(dot, beside);
    scene.play(&beside.direction_to(cell).unwrap().name()[..1]);
}

#[test]
fn a_wrong_press_resets_a_sequence_and_the_inscription_gives_the_right_one() {
    let (mut scene, dungeon) = gated("Sequence(3)");
    let button = |wanted| {
        dungeon
            .things()
            .find(|thing| matches!(thing.nature, Nature::Piece(Piece::SequenceButton { turn, .. }) if turn == wanted))
            .unwrap()
    };
    touch(&mut scene, dungeon.things().find(|thing| thing.kind() == "clue").unwrap().at);
    let names = [0, 1, 2].map(|turn| {
        if let Nature::Piece(Piece::SequenceButton { emblem, .. }) = button(turn).nature { emblem.name() } else { "" }
    });
    scene.says(&names.join(", then the "));
    for (turn, words) in
        [(0, "1 of 3"), (2, "spring back"), (1, "spring back"), (0, "1 of 3"), (1, "2 of 3"), (2, "swings open")]
    {
        touch(&mut scene, button(turn).at);
        scene.says(words);
    }
}

#[test]
fn levers_come_round_again_and_stick_once_all_are_right() {
    let (mut scene, dungeon) = gated("Combination(1)");
    let lever = dungeon.things().find(|thing| thing.kind() == "lever").unwrap().at;
    let opened = (0..2).any(|_| {
        touch(&mut scene, lever);
        scene.crawl.contains("swings open")
    });
    assert!(opened);
    touch(&mut scene, lever);
    scene.says("won't move");
}

#[test]
fn a_chest_opens_first_then_gives_once_and_costs_its_pain() {
    let mut scene = Scene::drawn(&["c@.>"], &[('c', "Chest;health(4,4);damage(3,3)")]);
    scene.play("w").says("opens");
    assert_eq!((scene.carried().len(), scene.sheet().health), (0, 30));
    scene.play("w w w").shows(&[".@.>"]);
    assert_eq!((scene.carried(), scene.sheet().health), (vec!["Health Potion (+4)".to_owned()], 27));
}

#[test]
fn each_pain_does_its_harm_and_a_speed_of_zero_is_legal() {
    let mut scene = Scene::drawn(
        &["@abc.......>"],
        &[('a', "Skeleton1;weakness(9,9)"), ('b', "PotEmpty;lethargy(9,9)"), ('c', "Skeleton2;poison(3,3)")],
    );
    scene.play("e e e e e e e");
    let sheet = scene.sheet();
    assert_eq!((sheet.strength, sheet.speed, sheet.health), (1, 0, 27));
}

#[test]
fn every_thing_in_a_cell_has_its_say_and_one_refusal_keeps_dot_out() {
    let mut scene = Scene::built(
        4,
        1,
        "Room(Rectangle(4, 1)), Start(At(0, 0)), Monsters([(1, \"Brazier\")], At(1, 0)), Decor(lines: [\"Skeleton1;rock;at(1,0)\"])",
    );
    scene.play("e").says("Dot hits").says("Rock of Dullness").shows(&["@?.>"]);
}

#[test]
fn nothing_is_hit_used_or_queried_through_a_wall() {
    let mut scene = pair("door: Closed", "Monsters([(1, \"Ogre\")], At(3, 1)), Decor(lines: [\"Chest;at(0,1)\"])");
    scene.play("?").says("Chest (west)").play("e e e ?").says("Nothing beside Dot");
    assert_eq!((scene.sheet().health, scene.the::<Vitals>("Ogre").health), (30, 14));
}

#[test]
fn the_query_takes_a_turn_and_pointing_gives_the_damage() {
    let mut scene = Scene::drawn(&[">@b"], &[('b', "Brazier")]);
    scene.play("?").says("Way Down (west)").says("Ghost Brazier (east)");
    assert_eq!(scene.world().resource::<Clock>().0, 1);
    let scene = Scene::drawn(&[">@..g"], &[('g', "Ghost")]);
    let card = &scene.cards(Cell::new(4, 0))[0];
    assert_eq!(card.facts, ["Wandering. Health 6 of 6.", "Dot's blow deals 4.", "Its blow deals 3."]);
}

#[test]
fn spikes_keep_a_rhythm_that_can_be_timed() {
    let mut timed = Scene::drawn(&["@^^^.>"], &[]);
    assert_eq!(timed.play("e e e e").sheet().health, 30);
    let mut late = Scene::drawn(&["@^^^.>"], &[]);
    late.play(". . .");
    assert!(Outlook::of(late.world()).spikes_threaten(Cell::new(1, 0)));
    assert_eq!(late.play("e").says("stab Dot").sheet().health, 27);
}

#[test]
fn darkness_hides_what_is_in_it_and_behind_it() {
    let scene = Scene::drawn(&["@...d...>"], &[('d', "Darkness")]);
    assert_eq!(
        [2, 3, 4, 6].map(|x| knowledge(&scene, x, 0)),
        [Knowledge::InSight, Knowledge::Remembered, Knowledge::Unseen, Knowledge::Unseen]
    );
}

#[test]
fn a_note_for_a_room_is_read_once_on_coming_in() {
    let mut scene = pair("", "Say(\"Mind the step.\", In(\"b\"))");
    assert!(!scene.play("n e").crawl.contains("Mind"));
    scene.play("e").says("Mind the step.");
}

#[test]
fn taking_one_reward_crumbles_the_other_two() {
    let mut scene = Scene::built(
        7,
        7,
        "Room(Rectangle(7, 7)), Reward([\"rock\", \"map\", \"lantern\"], At(3, 3)), Start(At(3, 4))",
    );
    assert_eq!(scene.play("n").says("again to take it").carried().len(), 0);
    assert_eq!(scene.play("n").says("crumble").carried().len(), 1);
    assert_eq!(scene.each::<Reward>().count(), 0);
}

#[test]
fn sheet_and_inventory_go_down_the_stairs_but_not_past_death() {
    let next = build(&level_text(5, 5, "Room(Cave(9))"), 0);
    let mut scene = Scene::drawn(&["@s>"], &[('s', "Skeleton1;rock;damage(5,5)")]);
    assert!(scene.play("e e").has_descended());
    scene.game.enter(&next, &catalog());
    assert_eq!((scene.sheet().health, scene.carried().len()), (25, 1));

    let mut scene = Scene::drawn(&["@s.>"], &[('s', "Skeleton1;rock;damage(99,99)")]);
    assert_eq!(*scene.play("e e e").game.fate(), Fate::Died(Killer::Kind(catalog().kind("damage").unwrap().clone())));
    scene.game.enter(&next, &catalog());
    assert_eq!((scene.sheet().health, scene.carried()), (30, vec!["Fire Flask (2 uses)".to_owned()]));
}

#[test]
fn what_lies_under_dot_is_hers_however_she_comes_there() {
    let key = pair("lock: \"iron\"", "Key(\"iron\", At(1, 1))");
    assert_eq!(key.outlook().keys().count(), 1);
    assert!(!pair("lock: \"iron\"", "Button(\"iron\", At(1, 1))").has_a_locked_door());
    assert_eq!(pair("", "Decor(lines: [\"Skeleton1;rock;at(1,1)\"])").carried().len(), 1);
    Scene::drawn(&["@...s.>"], &[('s', "Skeleton1;rock")]).give("springBoots", 0).play("0e").says("Dot gets: Rock");
}

#[test]
fn a_lock_with_no_opener_on_this_seed_stands_open() {
    let mut scene = pair("lock: \"iron\"", "If(DepthAtLeast(2), [Key(\"iron\")])");
    assert!(!scene.has_a_locked_door());
    scene.play("n e e").shows(&["...@..", ".....>"]);
}

#[test]
fn blows_and_missiles_cross_a_one_way_passage_both_ways_but_nobody_comes_back_up() {
    let below = || pair("one_way: true", "Monsters([(1, \"IronWarden\")], At(3, 0))").tough();
    below().play("n e").until("e", "smashes Dot");

    let above = |kind: &str| {
        let mut scene = pair("one_way: true", &format!("Monsters([(1, \"{kind}\")], At(2, 0))")).tough();
        scene.put(scene.board().dot(), Cell::new(3, 0));
        scene
    };
    above("Skull").until(".", "hits Dot").until("w", "is no more").play("w").says("only the other way");
    above("Brazier").give("snakeStaff", 0).play("0w").says("is poisoned");
    assert_eq!(above("Brazier").give("swapCharm", 0).play("0w").says("could not walk there").here().x, 3);
}
