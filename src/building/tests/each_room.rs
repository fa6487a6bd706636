//! Filling rooms one by one: `EachRoom`, a `share` of terrain, `Unguarded` and `Middle`.

use super::promises;
use crate::dungeon::{Dungeon, Nature, Thing};
use crate::testing::{build, for_seeds, level_text, room};

const ROOMS: &str = r#"Graph(
    [Room(Rectangle(5, 5), "home"), Room(Rectangle(10, 5), "hall"), Room(Rectangle(5, 4), "den"),
        Room(Rectangle(5, 5), "safe", private: true)],
    [Link("home", "hall"), Link("hall", "den"), Link("den", "safe")], gap: 2)"#;

fn with(steps: &str, seed: u64) -> Dungeon {
    let dungeon = build(&level_text(50, 40, &format!("{ROOMS}, {steps}")), seed);
    promises::check(&dungeon).unwrap_or_else(|broken| panic!("seed {seed}: {broken}"));
    dungeon
}

/// The names of the rooms that hold that kind, one for each thing.
fn rooms_of<'a>(dungeon: &'a Dungeon, kind: &str) -> Vec<&'a str> {
    let things = dungeon.things().filter(|thing| thing.kind() == kind);
    let mut names: Vec<&str> = things.map(|thing| dungeon.layout.room_at(thing.at).unwrap().name().unwrap()).collect();
    names.sort_unstable();
    names
}

#[test]
fn each_room_of_the_place_gets_the_steps_once_and_a_private_one_only_by_name() {
    let steps = r#"EachRoom(Anywhere, [Loot([(1, "rock")])]), EachRoom(In("safe"), [Loot([(2, "map")])]),
        Friends([(1, "Pedlar")], In("den")), EachRoom(Unguarded, [Group([(2, "Skull")])]),
        EachRoom(Unguarded, [Monsters([(1, "Ogre")])])"#;
    for_seeds(0..30, |seed| {
        let dungeon = with(steps, seed);
        assert_eq!(rooms_of(&dungeon, "rock"), ["den", "hall", "home"]);
        assert_eq!(rooms_of(&dungeon, "map"), ["safe", "safe"]);
        assert_eq!(rooms_of(&dungeon, "Skull"), ["hall", "hall"]);
        assert!(rooms_of(&dungeon, "Ogre").is_empty());
    });
}

#[test]
fn what_is_chosen_once_may_fall_to_any_room() {
    let steps = r#"EachRoom(Anywhere, [Choose([(1000, [Loot([(1, "map")])]), (1, [])], once: true)])"#;
    let mut lucky: Vec<String> = (0..30).map(|seed| rooms_of(&with(steps, seed), "map").concat()).collect();
    lucky.sort_unstable();
    lucky.dedup();
    assert_eq!(lucky, ["den", "hall", "home"]);
}

#[test]
fn a_share_is_of_each_room_and_what_does_not_fit_is_left_out() {
    let cells_by_room = |dungeon: &Dungeon| {
        let laid = |name| room(dungeon, name).cells().iter().filter(|cell| dungeon.terrain.contains_key(cell)).count();
        ["home", "hall", "den", "safe"].map(laid)
    };
    for_seeds(0..30, |seed| {
        assert_eq!(cells_by_room(&with(r#"Terrain("Mud", share: 40, patches: 3)"#, seed)), [10, 20, 8, 0]);
        let [_, hall, ..] = cells_by_room(&with(r#"Terrain("Chasm", share: 100, place: In("hall"))"#, seed));
        assert!((15..50).contains(&hall), "seed {seed}: {hall}");
    });
}

#[test]
fn what_is_said_in_each_room_is_read_on_coming_in() {
    let dungeon = with(r#"EachRoom(In("hall"), [Say("Hello."), Say("Just here.", Middle)])"#, 0);
    let fills =
        |thing: &Thing| if let Nature::Note { fills_room, .. } = thing.nature { Some(fills_room) } else { None };
    assert_eq!(dungeon.things().filter_map(fills).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn the_middle_is_taken_first() {
    for_seeds(0..30, |seed| {
        let dungeon = with(r#"Loot([(5, "rock")], All([Middle, In("safe")]))"#, seed);
        let middle = room(&dungeon, "safe").bounds().centre();
        let rocks = dungeon.things().filter(|thing| thing.kind() == "rock");
        assert_eq!(rocks.map(|rock| rock.at.steps_to(middle)).sum::<u32>(), 4);
    });
}
