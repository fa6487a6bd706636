//! `Group`.

use crate::dungeon::Nature;
use crate::testing::{build, for_seeds, from_bytes, level_text};

#[test]
fn a_group_shares_a_room_with_something_to_use_and_its_front_is_nearest_the_way_in() {
    let rooms = r#"Graph([Room(Round(3), "home"), Room(Rectangle(8, 7), "bare"), Room(Rectangle(8, 7), "pool"), Room(Rectangle(2, 2), "closet")],
        [Link("home", "bare"), Link("home", "pool"), Link("home", "closet")]), Terrain("ShallowWater", 6, place: In("pool"))"#;
    let groups = r#"Group([(1, "Beetle")], [(1, "Sapper")], [(1, "Mender")]), Group(front: [(2..=3, "Jackal")])"#;
    for_seeds(0..40, |seed| {
        let dungeon = build(&level_text(50, 40, &format!("{rooms}, {groups}")), seed);
        let monsters: Vec<_> = dungeon.things().filter(|thing| matches!(thing.nature, Nature::Monster(_))).collect();
        for monster in &monsters {
            let wanted = if monster.kind() == "Jackal" { "bare" } else { "pool" };
            assert_eq!(dungeon.layout.room_at(monster.at).unwrap().name(), Some(wanted), "seed {seed}");
        }
        let mut ends = dungeon.passages.iter().flat_map(|passage| [passage.from, passage.to]);
        let door = ends.find(|&end| dungeon.layout.owner(end) == dungeon.layout.owner(monsters[0].at)).unwrap();
        assert!(monsters[0].at.steps_to(door) < monsters[2].at.steps_to(door), "seed {seed}");
    });
}

#[test]
fn a_group_faces_the_way_in_and_not_the_bars_that_it_keeps() {
    let steps = r#"Room(Rectangle(3, 3), "home", (0, 0)), Room(Rectangle(10, 3), "lair", (3, 0)), Room(Rectangle(2, 3), "stair", (13, 0)),
        Passage("lair", "home", open_when: Cleared("lair"), back_when: Always), Passage("lair", "stair", open_when: Cleared("lair")),
        Group([(1, "Beetle")], support: [(1, "Mender")], place: In("lair"))"#;
    for_seeds(0..40, |seed| {
        let dungeon = build(&level_text(15, 3, steps), seed);
        let x_of = |kind| dungeon.things().find(|thing| thing.kind() == kind).unwrap().at.x;
        assert!(x_of("Beetle") < x_of("Mender"), "seed {seed}");
    });
}

#[test]
fn those_of_a_group_who_swim_start_in_the_water() {
    let steps = r#"Room(Round(1), "home"), Room(Rectangle(9, 7), "pool"), Connect(), Terrain("ShallowWater", 6, place: In("pool")),
        Group([(2, "Eel")], place: In("pool"))"#;
    for_seeds(0..40, |seed| {
        let dungeon = build(&level_text(30, 20, steps), seed);
        let eels = dungeon.things().filter(|thing| thing.kind() == "Eel");
        assert_eq!(
            eels.map(|eel| dungeon.terrain_at(eel.at)).collect::<Vec<_>>(),
            [Some("ShallowWater"); 2],
            "seed {seed}"
        );
    });
}

#[test]
fn a_group_with_nobody_or_no_space_is_refused() {
    let empty = from_bytes(level_text(9, 9, "Room(Round(2)), Group()").as_bytes()).err().unwrap().to_string();
    assert!(empty.contains("lacks its `front`"), "{empty}");
    let level = from_bytes(level_text(9, 9, "Room(Rectangle(2, 2)), Group([(9, \"Skull\")])").as_bytes()).unwrap();
    let crowded = crate::testing::finish(&level, 0).unwrap_err().to_string();
    assert!(crowded.contains("all 9 of this group in one room"), "{crowded}");
}
