//! Drawings of several rooms, and legends that leave something to chance.

use std::collections::BTreeSet;

use super::templates::rooms_with;
use crate::dungeon::{Door, Dungeon};
use crate::grid::Cell;
use crate::testing::{build, for_seeds, level_text};

fn rooms(dungeon: &Dungeon) -> usize {
    dungeon.rooms().filter(|(_, room)| !room.is_hall()).count()
}

#[test]
fn inner_doors_part_a_drawing_into_rooms_however_it_is_turned() {
    let steps = r#"Room(Drawn(["..#..#i.", "@.+.GL.>", "..#..#..", "?#####b#", "..W.....", "..#.....", ], {'@': "start", '>': "way_down", '+': "door", '?': "door(hidden)",
        'L': "door(brass)", 'W': "window", 'b': "door(closed)", 'G': Guardian("Cat", "brass"), 'i': "room(inner)"}, true), "house"), Loot([(3, "rock")], In("inner"))"#;
    for_seeds(0..24, |seed| {
        let dungeon = build(&level_text(14, 14, steps), seed);
        let doors: Vec<&str> = dungeon.passages.iter().filter_map(|passage| passage.door.map(Door::name)).collect();
        assert_eq!((rooms(&dungeon), doors), (5, vec!["closed", "locked", "hidden", "closed", "window"]));
        assert_eq!(rooms_with(&dungeon, "rock"), ["inner"; 3]);
        let hidden = dungeon.passages.iter().find(|passage| passage.door == Some(Door::Hidden)).unwrap();
        assert_eq!(dungeon.layout.owner(hidden.from), dungeon.layout.owner(dungeon.start.unwrap()));
    });
}

#[test]
fn a_room_behind_an_inner_door_gets_no_other_way_in() {
    let steps = r#"Room(Drawn(["....#..", "k...L..", "....#.."], {'L': "door(brass)", 'k': "key(brass)"}), "safe", (5, 4)), Repeat(6, [Room(Cave(20))]), Connect(loops: 4)"#;
    for_seeds(0..40, |seed| {
        let dungeon = build(&level_text(20, 14, steps), seed);
        let inner = dungeon.layout.owner(Cell::new(10, 5));
        assert_eq!(
            dungeon
                .passages
                .iter()
                .filter(|passage| [passage.from, passage.to].map(|end| dungeon.layout.owner(end)).contains(&inner))
                .count(),
            1
        );
    });
}

#[test]
fn a_floor_in_pieces_is_several_rooms_for_a_portal_or_a_hallway_to_join() {
    let drawn = r#"Room(Drawn(["a..   b..", "...   ..."], {'a': "room(a)", 'b': "room(b)"}), at: (0, 0))"#;
    for (join, passages) in [(r#"Portal(In("a"), In("b"))"#, 0), ("Connect()", 2)] {
        let dungeon = build(&level_text(9, 2, &format!("{drawn}, {join}")), 0);
        assert_eq!((rooms(&dungeon), dungeon.passages.iter().len()), (2, passages));
    }
}

#[test]
fn a_letter_may_be_drawn_for_each_cell_or_once_for_all() {
    let text = |meaning: &str| {
        let tables = r#"tables: {"gear": [(1, "rock"), (1, "map"), (Grows(from: 0), "lantern")]}"#;
        format!(
            r#"Level(name: "T", {tables}, steps: [Room(Drawn(["xxxxxxxxxxxx", "@..........>"], {{'x': {meaning}, '@': "start", '>': "way_down"}}))])"#
        )
    };
    let kinds = |meaning: &str, seed| {
        let dungeon = build(&text(meaning), seed);
        let terrain = dungeon.terrain().into_iter().map(|terrain| terrain.kind);
        let all: BTreeSet<String> = dungeon
            .things()
            .map(|thing| thing.kind().to_owned())
            .chain(terrain)
            .filter(|kind| kind != "Way Down")
            .collect();
        all.into_iter().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(kinds(r#"From("gear")"#, 0), "map rock");
    assert_eq!(kinds(r#"OneOf([(2, ["Grass", "Cat"]), "nothing", (Grows(from: 0), "Mud")])"#, 0), "Cat Grass");
    let alike: BTreeSet<String> = (0..12).map(|seed| kinds(r#"OneOf(["Mud", "Lava"], alike: true)"#, seed)).collect();
    assert_eq!(alike.into_iter().collect::<Vec<_>>(), ["Lava", "Mud"]);
}

#[test]
fn a_block_of_letters_runs_a_template_of_contents_or_of_rooms() {
    let text = r#"Level(name: "T", size: (12, 12), templates: {"pen": [Monsters([(4, Arg("kind"))])], "hut": [Room(Rectangle(3, 3)), Loot([(2, "rock")])]},
        steps: [Room(Drawn(["@.......pp", "..hhh...pp", "..hhh.....", "..hhh...pp", ">.......pp"],
        {'@': "start", '>': "way_down", 'p': Use("pen", with: {"kind": "Cat"}), 'h': Use("hut", "hut")}, true), "yard", private: true)])"#;
    for_seeds(0..16, |seed| {
        let dungeon = build(text, seed);
        assert_eq!(
            (rooms_with(&dungeon, "Cat"), rooms_with(&dungeon, "rock")),
            (vec!["yard".to_owned(); 8], vec!["hut".to_owned(); 2])
        );
        assert!(
            dungeon
                .things()
                .filter(|thing| thing.kind() == "Cat")
                .all(|cat| cat.at.steps_to(dungeon.start.unwrap()) >= 8)
        );
    });
}
