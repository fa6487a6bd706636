//! Keys, switches and relics with no fixed place.

use std::collections::BTreeSet;

use crate::dungeon::Piece;
use crate::testing::{build, built_in, finish, for_seeds, from_bytes, level_text};

#[test]
fn three_small_locks_and_three_keys_give_a_sound_floor_on_every_seed() {
    let places = [("hall", 20, 20), ("a", 4, 20), ("b", 36, 20), ("c", 52, 20), ("d", 20, 40), ("e", 4, 4)];
    let rooms: String =
        places.map(|(name, x, y)| format!("Room(Rectangle(4..=6, 4..=6), \"{name}\", ({x}, {y})),")).concat();
    let path = |from, to, door| format!("Path(\"{from}\", \"{to}\", sealed: true, door: {door}),");
    let paths = [
        path("hall", "a", "SmallLock"),
        path("hall", "b", "SmallLock"),
        path("b", "c", "SmallLock"),
        path("hall", "d", "Closed"),
        path("a", "e", "Closed"),
    ];
    let steps = format!("{rooms} {} Start(In(\"hall\")), WayDown(In(\"c\")), Repeat(3, [SmallKey()])", paths.concat());
    let level = from_bytes(level_text(64, 56, &steps).as_bytes()).unwrap();
    let spread = std::sync::atomic::AtomicU32::new(0);
    for_seeds(0..300, |seed| {
        let dungeon = finish(&level, seed).unwrap();
        let keys = dungeon.things().filter(|thing| thing.kind() == "small_key");
        let rooms: BTreeSet<_> = keys.filter_map(|key| dungeon.layout.room_at(key.at)?.name()).collect();
        spread.fetch_add(u32::from(rooms.len() == 3), std::sync::atomic::Ordering::Relaxed);
    });
    assert!(spread.into_inner() > 270, "the keys should mostly lie in rooms of their own");
}

#[test]
fn the_temples_switch_and_hammer_move_from_seed_to_seed() {
    let (level, mut places) = (built_in("temple"), BTreeSet::new());
    for seed in 0..40 {
        let dungeon = finish(&level, seed).unwrap();
        let loose = dungeon.things().filter(|thing| matches!(thing.piece(), Some(Piece::Switch(_) | Piece::Relic(_))));
        places.extend(loose.map(|thing| (thing.kind().to_owned(), dungeon.layout.owner(thing.at))));
    }
    assert!(places.len() >= 8, "{places:?}");
}

#[test]
fn blocks_and_plates_with_no_place_come_together_before_their_door_and_can_be_solved() {
    let rooms = r#"Room(Rectangle(6, 6), "a", (0, 0)), Room(Rectangle(6, 6), "b", (6, 0)), Room(Rectangle(6, 6), "c", (12, 0)), Passage("b", "c", lock: "k")"#;
    for pieces in [r#"Block(), Plate("k")"#, r#"Repeat(3, [Plate("k"), Block()])"#, r#"Plate("k", At(8, 2)), Block()"#]
    {
        let level = from_bytes(level_text(18, 6, &format!("{rooms}, {pieces}")).as_bytes()).unwrap();
        for_seeds(0..60, |seed| assert_eq!(finish(&level, seed).err(), None));
    }
}

#[test]
fn a_puzzle_lies_a_short_walk_from_its_door_and_not_just_behind_a_wall() {
    let steps = r#"Room(Rectangle(30, 2), "out", (1, 14)), Room(Rectangle(2, 4), "bend", (31, 14)), Room(Rectangle(30, 2), "back", (1, 16)),
        Room(Rectangle(1, 2), "stair", (0, 16)), Passage("out", "bend"), Passage("bend", "back"), Passage("back", "stair", lock: "iron"),
        Passages(Declared), WayDown(In("stair")), Puzzle("iron", Lamps(2))"#;
    for_seeds(0..30, |seed| {
        let dungeon = build(&level_text(34, 32, steps), seed);
        assert!(dungeon.layout[dungeon.puzzles[0].room.unwrap()].bounds().y > 17, "seed {seed}");
    });
}
