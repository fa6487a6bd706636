//! Small keys, bolts, windows, barriers, relics, blocks, ice, portals and ambushes in play.

use super::Scene;
use crate::campaign::word;
use crate::dungeon::{Door, Mobility, Piece};
use crate::events::Action;
use crate::grid::{Cell, Direction};
use crate::runtime::floor::Wired;
use crate::runtime::guiding::GuidesCourse;
use crate::runtime::travel::{Goal, Halt, Travel};
use crate::runtime::visits::HintMark;

/// `a` and `b` side by side, joined on the middle row. Dot starts beside the passage, and the Way Down is far in `b`.
fn pair(passage: &str, steps: &str) -> Scene {
    let rooms =
        r#"Room(Drawn(["...", "..d", "..."], {'d': "doorway"}), "a", (0, 0)), Room(Rectangle(4, 3), "b", (3, 0))"#;
    Scene::built(7, 3, &format!("{rooms}, Passage({passage}), Start(At(2, 1)), WayDown(At(6, 2)), {steps}"))
}

fn at(x: i32, y: i32) -> Cell {
    Cell::new(x, y)
}

#[test]
fn a_small_key_is_spent_on_its_lock_and_never_by_exploring() {
    let mut scene = pair(r#""a", "b", door: SmallLock"#, r#"SmallKey(At(1, 1), inside: "Chest")"#);
    scene.play("e").says("wants a small key").play("w w").says("finds a small key");
    assert_eq!(scene.outlook().small_keys(), 1);
    assert_eq!(Travel::new(Goal::Explore).next(&scene.outlook()), Err(Halt::OnlyChoicesLeft));
    scene.play("e").says("stays in the lock").play("e w e");
    assert_eq!((scene.here(), scene.outlook().small_keys()), (at(3, 1), 0));
}

#[test]
fn a_bolt_is_drawn_from_one_side_and_a_portal_works_on_stepping_in() {
    let mut scene = pair(r#""b", "a", door: Bolted"#, "Portal(At(1, 1), At(4, 1))");
    assert_eq!(scene.play("e").says("bolted on the other side").play("w").here(), at(4, 1));
    assert_eq!(scene.play(". w w").says("draws the bolt").play("w e e").here(), at(1, 1));
}

#[test]
fn a_hammer_opens_a_cracked_wall_for_good() {
    let mut scene = pair(r#""a", "b", door: Cracked"#, r#"Relic("hammer", At(1, 1))"#);
    scene.play("e").says("A hammer would open it").play("w").says("finds the hammer").play("e e").says("gives way");
    assert_eq!((scene.play("e").here(), scene.carried()), (at(3, 1), vec![]));
}

#[test]
fn a_barrier_is_open_exactly_while_its_signal_is_on() {
    let mut scene = pair(r#""a", "b", open_when: On("red")"#, r#"Switch("red", At(1, 1))"#);
    scene
        .play("e")
        .says("open while the red moon switch is on")
        .play("w")
        .says("1 barrier opens")
        .play("w")
        .says("1 barrier shuts");
    assert_eq!([scene.play("e").here(), scene.play("w e").here()], [at(2, 1), at(3, 1)]);
}

#[test]
fn a_fight_won_through_a_window_counts_only_once_dot_could_get_there() {
    let rooms = r#"Room(Drawn(["..", ".d", ".."], {'d': "doorway"}), "a", (0, 0)), Room(Rectangle(2, 3), "b", (2, 0)), Room(Rectangle(2, 3), "c", (4, 0))"#;
    let ways =
        r#"Passage("a", "b", door: Window), Passage("b", "c", open_when: Cleared("b")), Portal(At(0, 1), At(2, 0))"#;
    let mut scene = Scene::built(
        6,
        3,
        &format!(r#"{rooms}, {ways}, Start(At(1, 1)), WayDown(At(5, 2)), Monsters([(1, "Brazier")], At(3, 1))"#),
    );
    scene.play("e").says("too narrow");
    assert!(
        (0..20).any(|_| scene.give("firecracker", 9).play("0e").crawl.contains("is no more"))
            && !scene.crawl.contains("barrier")
    );
    scene.play("w s").says("1 barrier opens");
}

#[test]
fn a_fight_won_from_the_midst_of_ice_counts_at_once() {
    let steps = r#"Room(Rectangle(9, 9), "a", (0, 0)), Room(Rectangle(2, 2), "b", (9, 0)), Passage("a", "b", open_when: Cleared("a")),
        WayDown(In("b")), Start(At(0, 0)), Monsters([(1, "Brazier")], At(8, 8)), Terrain("Ice", 25, place: In("a"))"#;
    let mut scene = Scene::built(11, 9, steps);
    let is_all_ice =
        |cell: &Cell| cell.sides().into_iter().chain([*cell]).all(|near| scene.dungeon().terrain.contains_key(&near));
    let (dot, midst) = (scene.board().dot(), scene.dungeon().layout.floor().find(is_all_ice).unwrap());
    scene.put(dot, midst);
    scene.give("knives", 0).wound(8, 8, 1).play(". 0@8,8").says("1 barrier opens");
}

#[test]
fn an_ambush_waits_for_dot_shuts_her_in_and_opens_when_it_is_won() {
    let steps = r#"Room(Rectangle(4, 4), "a", (0, 0)), Room(Rectangle(2, 2), "b", (4, 0)), Passage("a", "b", lock: "iron"), WayDown(In("b")), Puzzle("iron", Ambush([(1, "PinkSlime"), (2, "Skull")]))"#;
    let mut scene = Scene::built(20, 20, steps).tough();
    let bars =
        *scene.dungeon().passages.iter().find(|passage| matches!(passage.door, Some(Door::Barrier { .. }))).unwrap();
    let (inward, post) = (bars.to.direction_to(bars.from).unwrap(), scene.cell_of("PinkSlime"));
    scene.put(scene.board().dot(), bars.to);
    assert_eq!(scene.play(". . . . . .").cell_of("PinkSlime"), post);
    scene
        .play(&word(Action::Move(inward)))
        .says("An ambush!")
        .play(&word(Action::Move(inward.opposite())))
        .says("The bars hold");
    assert!(scene.is_won_by_the_bot(500) && scene.all("PinkSlime").is_empty());
}

/// A room of blocks, with the Way Down behind the lock `iron`.
fn yard(rows: &[&str], steps: &str) -> Scene {
    let (lock, plate) =
        if rows.concat().contains('o') { (r#", lock: "iron""#, r#"'o': "plate(iron)","#) } else { ("", "") };
    let legend = format!(r#"{{{plate} '@': "start", 'B': "block", 'd': "doorway", '-': "Ice", 'k': "small_key"}}"#);
    let width = rows[0].len() as i32;
    let rooms = format!(
        r#"Room(Drawn({rows:?}, {legend}), "yard", (0, 0)), Room(Rectangle(2, {}), "end", ({width}, 0))"#,
        rows.len()
    );

    Scene::built(
        width + 2,
        rows.len() as i32,
        &format!(r#"{rooms}, Passage("yard", "end"{lock}), WayDown(At({}, 0)), {steps}"#, width + 1),
    )
}

fn blocks(scene: &Scene) -> Vec<Cell> {
    scene
        .each::<Wired>()
        .filter(|(_, wired)| wired.0.piece == Piece::Block)
        .map(|(block, _)| scene.board().cell_of(block))
        .collect()
}

#[test]
fn plates_are_done_for_good_and_undo_and_reset_bring_back_only_the_pieces() {
    let mut scene = yard(&["@B.o.", "k...d"], "");
    scene.play("undo").says("nothing to undo").play("e e").says("swings open").play("e e").says("won't go");
    assert_eq!((blocks(&scene), scene.play("s w w w").here()), (vec![at(4, 0)], at(0, 1)));
    assert_eq!((scene.play("undo undo").here(), blocks(&scene)), (at(1, 0), vec![at(2, 0)]));
    assert_eq!((scene.play("reset").here(), blocks(&scene)), (at(0, 0), vec![at(1, 0)]));
    assert_eq!((scene.play("undo").here(), blocks(&scene)), (at(1, 0), vec![at(2, 0)]));
    assert!(!scene.has_a_locked_door() && scene.outlook().small_keys() == 1);
    assert_eq!(scene.play("s e e e e w undo").says("nothing to undo").play("n reset").here(), at(4, 1));
}

#[test]
fn a_hint_shows_the_next_push_or_says_to_reset_and_takes_no_turn() {
    let mut scene = yard(&["@....", ".B.o.", "....d"], "");
    let hint = scene.play("hint").outlook().puzzle().unwrap().hint;
    assert_eq!((hint, scene.outlook().turn()), (Some(HintMark { at: at(0, 1), direction: Some(Direction::East) }), 0));
    scene.play("e s hint").says("reset the room").play("skip").says("nothing to skip");
}

#[test]
fn no_creature_stops_a_block_or_a_slide_and_no_leap_skips_a_puzzle() {
    let mut scene = yard(&["@B.o.", "....d"], r#"Friends([(1, "CatKeeper")], At(2, 0))"#);
    assert!(blocks(scene.play("e")) == [at(2, 0)] && ![at(1, 0), at(2, 0)].contains(&scene.cell_of("CatKeeper")));
    let mut scene = yard(&["@---.", "....d"], r#"Friends([(1, "CatKeeper")], At(4, 0))"#);
    assert_eq!((scene.play("e").here(), scene.cell_of("CatKeeper")), (at(4, 0), at(4, 1)));
    assert_eq!(scene.floor().now().leap(at(0, 1), Direction::East, 3, Mobility::Walking), []);
}

#[test]
fn a_slide_ends_at_a_wall_or_on_firm_ground_and_can_be_undone() {
    let mut scene = yard(&["@--.-", "-###d"], "");
    assert_eq!(
        ["e", "e", "undo", "w", "s"].map(|step| scene.play(step).here()),
        [at(3, 0), at(4, 0), at(3, 0), at(0, 0), at(0, 1)]
    );
}

#[test]
fn the_cloud_leads_to_the_switch_and_then_to_the_way_down() {
    let mut scene = pair(r#""a", "b", open_when: On("red")"#, r#"Switch("red", At(0, 0))"#);
    let goal = |scene: &Scene| GuidesCourse::default().goal(scene.floor(), scene.here(), |_| None);
    assert_eq!([goal(&scene), goal(scene.play("n w w"))], [Some(at(0, 0)), Some(at(6, 2))]);
}

#[test]
fn a_slide_into_a_monster_is_a_blow_since_she_may_have_no_other_way_to_get_at_it() {
    let mut scene = yard(&["@---d"], r#"Monsters([(1, "Brazier")], At(4, 0))"#);
    assert_eq!(scene.until("e", "is no more").here(), at(0, 0));
    assert_eq!(scene.play("e").here(), at(4, 0));
}
