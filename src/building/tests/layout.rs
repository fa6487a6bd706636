//! Shapes, paths and passages; and the faults that other generators have shipped.

use super::promises;
use crate::building::stepper::BuildStepper;
use crate::dungeon::{Door, Dungeon, RoomForm};
use crate::export::text_map;
use crate::grid::{Cell, Region};
use crate::testing::{build, from_bytes, level_text, room, try_build};

/// Builds the steps on many seeds, and checks every promise and then `check` on each.
#[track_caller]
pub(super) fn always(width: i32, height: i32, steps: &str, check: impl Fn(&Dungeon)) {
    let level = from_bytes(level_text(width, height, steps).as_bytes()).unwrap_or_else(|error| panic!("{error}"));
    for seed in 0..60 {
        let mut stepper = BuildStepper::new(&level, seed);
        let dungeon = stepper.finish().unwrap();
        promises::check(dungeon).unwrap_or_else(|broken| panic!("seed {seed}: {broken}\n{}", text_map(dungeon)));
        check(dungeon);
    }
}

fn halls(dungeon: &Dungeon) -> usize {
    dungeon.rooms().filter(|(_, room)| room.is_hall()).count()
}

#[test]
fn each_shape_has_its_cells_and_its_anchor() {
    for (shape, cells, bounds) in [
        ("Diamond(cells: 25)", 25, Region::new(7, 7, 7, 7)),
        ("Diamond(cells: 6)", 6, Region::new(9, 8, 3, 4)),
        ("Round(radius: 2)", 13, Region::new(8, 8, 5, 5)),
        ("Rectangle(width: 4, height: 3..4)", 12, Region::new(10, 10, 4, 3)),
        ("Triangle(size: 4)", 16, Region::new(10, 10, 7, 4)),
        ("Triangle(size: 3, pointing: East)", 9, Region::new(10, 10, 3, 5)),
        ("Drawn(rows: [\" #\", \"...\"])", 3, Region::new(10, 11, 3, 1)),
    ] {
        let dungeon = build(&level_text(30, 30, &format!("Room(name: \"it\", shape: {shape}, at: (10, 10))")), 0);
        assert_eq!((room(&dungeon, "it").cells().len(), room(&dungeon, "it").bounds()), (cells, bounds), "{shape}");
    }
}

#[test]
fn a_triangle_points_where_it_is_told() {
    for (pointing, tip) in [("North", (2, 0)), ("South", (2, 2)), ("West", (0, 2)), ("East", (2, 2))] {
        let dungeon = build(&level_text(9, 9, &format!("Room(Triangle(3, {pointing}), at: (0, 0))")), 0);
        assert_eq!(dungeon.beside(Cell::new(tip.0, tip.1)).count(), 1, "{pointing}");
    }
}

#[test]
fn grown_rooms_go_round_obstacles_and_keep_their_count() {
    for shape in ["Cave", "Squiggle", "Experimental"] {
        let steps = format!(
            "Room(Rectangle(2, 9), at: (6, 0)), Room({shape}(90), \"it\", (5, 2)), Room({shape}(9), \"late\", (6, 3)), Connect()"
        );
        always(14, 12, &steps, |dungeon| {
            assert_eq!([room(dungeon, "it").cells().len(), room(dungeon, "late").cells().len()], [90, 9])
        });
    }
}

#[test]
fn a_placed_room_keeps_its_largest_piece() {
    let dungeon =
        build(&level_text(12, 5, "Room(Rectangle(1, 5), at: (3, 0)), Room(Rectangle(20, 2), \"it\", (1, 1))"), 0);
    assert_eq!(room(&dungeon, "it").bounds(), Region::new(4, 1, 8, 2));
}

#[test]
fn touching_rooms_share_a_wall_and_get_one_passage() {
    for shape in ["Cave(9)", "Round(2)", "Drawn([\"###\", \"#.d\", \"###\"], {'d': \"doorway\"}, true)"] {
        always(20, 20, &format!("Room(Diamond(13), \"a\", (9, 9)), Room({shape}, touching: \"a\")"), |dungeon| {
            assert_eq!(dungeon.passages.iter().len(), 1)
        });
    }
}

#[test]
fn a_drawing_takes_passages_only_at_its_doorway_and_its_rock_is_never_dug() {
    let vault = "Room(Drawn([\"#####\", \"#...d\", \"#####\"], {'d': \"doorway\"}, true), \"vault\")";
    always(20, 16, &format!("Room(Cave(9)), {vault}, Repeat(3, [Room(Cave(12))]), Connect(loops: 2)"), |dungeon| {
        let vault = room(dungeon, "vault");
        let neighbours = vault
            .cells()
            .iter()
            .flat_map(|cell| cell.ring())
            .filter(|cell| !vault.cells().contains(cell) && dungeon.layout.owner(*cell).is_some());
        assert!(neighbours.count() <= 3);
        assert_eq!(
            dungeon
                .passages
                .iter()
                .filter(|way| vault.cells().contains(&way.from) || vault.cells().contains(&way.to))
                .count(),
            1
        );
    });
}

#[test]
fn remove_frees_cells_passages_contents_and_the_name() {
    let steps = "Room(Rectangle(3, 3), \"a\", (0, 0)), Room(Rectangle(3, 3), \"b\", (3, 0)), Passages(), Decor([(2, \"Crate\")], place: In(\"b\")),
        Remove(\"b\"), Room(Rectangle(2, 2), \"b\", (3, 0)), Passage(\"a\", \"b\", door: Hidden)";
    always(6, 3, steps, |dungeon| {
        assert_eq!((dungeon.rooms().count(), dungeon.things.len(), room(dungeon, "b").cells().len()), (2, 1, 4));
        assert_eq!(dungeon.passages.iter().map(|passage| passage.door).collect::<Vec<_>>(), [Some(Door::Hidden)]);
    });
    always(
        20,
        9,
        "Room(Cave(5), \"a\", (2, 4)), Room(Cave(5), \"b\", (17, 4)), Path(\"a\", \"b\", \"p\"), Remove(\"p\"), Path(\"a\", \"b\")",
        |dungeon| assert_eq!(halls(dungeon), 1),
    );
}

#[test]
fn within_limits_rooms_and_hallways() {
    let region = Region::new(10, 5, 15, 12);
    always(40, 30, "Within((10, 5, 15, 12), [Repeat(4, [Room(Cave(12))]), Connect(Paths, Winding, 2)])", |dungeon| {
        assert!(dungeon.layout.floor().all(|cell| region.contains(cell)));
    });
}

const CROSSROADS: &str = "Room(Rectangle(3, 3), \"w\", (0, 7)), Room(Rectangle(3, 3), \"e\", (14, 7)), Room(Rectangle(3, 3), \"n\", (7, 0)), Room(Rectangle(3, 3), \"s\", (7, 14)),";

#[test]
fn a_hallway_that_cuts_the_map_in_two_is_crossed_or_joined() {
    always(17, 17, &format!("{CROSSROADS} Path(\"w\", \"e\"), Path(\"n\", \"s\", one_way: false)"), |dungeon| {
        assert_eq!((halls(dungeon), dungeon.passages.iter().len()), (3, 6));
    });
    always(17, 17, &format!("{CROSSROADS} Path(\"w\", \"e\"), Connect()"), |dungeon| assert_eq!(halls(dungeon), 3));
}

#[test]
fn a_sealed_path_crosses_nothing_and_opens_into_nothing() {
    let error = try_build(
        &level_text(17, 17, &format!("{CROSSROADS} Path(\"w\", \"e\"), Path(\"n\", \"s\", sealed: true)")),
        0,
    )
    .unwrap_err();
    assert!(error.contains("no route from `n` to `s`"), "{error}");
    always(
        17,
        17,
        &format!(
            "{CROSSROADS} Path(\"w\", \"e\", \"p\", sealed: true), Repeat(2, [Room(Cave(12), touching: \"p\")]), Connect(Squiggles)"
        ),
        |dungeon| {
            let path = room(dungeon, "p").cells();
            assert_eq!(
                dungeon.passages.iter().filter(|way| path.contains(&way.from) || path.contains(&way.to)).count(),
                2
            );
        },
    );
}

#[test]
fn a_path_has_its_door_at_its_from_end_and_a_winding_one_turns_more() {
    let turns = |style: &str| {
        let text = level_text(
            40,
            21,
            &format!(
                "Room(Round(2), \"a\", (3, 10)), Room(Round(2), \"b\", (36, 10)), Path(\"a\", \"b\", \"p\", {style}, one_way: true, door: Closed)"
            ),
        );
        let dungeon = build(&text, 3);
        let first = dungeon.passages.iter().next().unwrap();
        assert!(room(&dungeon, "a").cells().contains(&first.from) && first.one_way && first.door == Some(Door::Closed));
        room(&dungeon, "p")
            .cells()
            .windows(3)
            .filter(|cells| cells[0].x != cells[2].x && cells[0].y != cells[2].y)
            .count()
    };
    assert!(turns("Straight") <= 2 && turns("Winding") >= 6);
}

#[test]
fn a_decision_about_a_pair_stands() {
    let rooms = "Room(Rectangle(4, 4), \"a\", (0, 0)), Room(Rectangle(4, 4), \"b\", (4, 0)), Room(Rectangle(8, 2), \"c\", (0, 4)),";
    always(
        8,
        6,
        &format!(
            "{rooms} NoPassage((\"a\", \"b\")), Passage(\"a\", \"c\", door: Open), Passages(doors: 100), Connect(loops: 3), Passages()"
        ),
        |dungeon| {
            assert_eq!(
                dungeon.passages.iter().map(|passage| passage.door).collect::<Vec<_>>(),
                [Some(Door::Open), Some(Door::Closed)]
            );
        },
    );
    let error = try_build(&level_text(8, 6, &format!("{rooms} Passages(),\nPassage(\"b\", \"a\")")), 0).unwrap_err();
    assert!(error.contains("already decided") && error.contains("test.ron:3:1"), "{error}");
}

#[test]
fn a_natural_passage_is_in_the_nook_and_a_random_one_anywhere() {
    let spots = |spot: &str| {
        let text = level_text(
            9,
            6,
            &format!(
                "Room(Drawn([\"...\", \"...\", \"...\", \"...\", \"...\", \"....\"]), at: (0, 0)), Room(Rectangle(4, 5), at: (3, 0)), Passages({spot})"
            ),
        );
        (0..40)
            .map(|seed| build(&text, seed).passages.iter().next().unwrap().to)
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(spots("Natural").into_iter().collect::<Vec<_>>(), [Cell::new(3, 4)]);
    assert_eq!(spots("Random").len(), 5);
}

#[test]
fn loops_add_links_and_squiggles_add_no_hallway() {
    let rooms = "Repeat(8, [Room(Rectangle(3, 3))]),";
    let cycles = |dungeon: &Dungeon| dungeon.passages.iter().len() + 1 - dungeon.rooms().count();
    always(40, 40, &format!("{rooms} Connect(loops: 3)"), |dungeon| assert!(cycles(dungeon) >= 3));
    always(40, 40, &format!("{rooms} Connect(Squiggles)"), |dungeon| {
        assert!(halls(dungeon) == 0 && dungeon.rooms().any(|(_, room)| room.form == RoomForm::Squiggle))
    });
}

#[test]
fn connecting_one_room_or_none_is_fine() {
    always(
        9,
        9,
        "Connect(), Connect(Squiggles, loops: 2), Room(Cave(9)), Connect(loops: 2), Connect(Squiggles)",
        |dungeon| assert_eq!(dungeon.rooms().count(), 1),
    );
}

#[test]
fn a_tiny_or_full_map_gives_whole_rooms_and_stairs_or_says_why_not() {
    always(2, 1, "Room(OneOf([Rectangle(2..=3, 1), Cave(2..=3)]))", |dungeon| {
        assert_eq!(dungeon.layout.floor().count(), 2)
    });
    always(3, 3, "Room(Rectangle(3, 3)), Monsters([(7, \"Cat\")])", |dungeon| assert_eq!(dungeon.things.len(), 8));
    let error = try_build(&level_text(3, 3, "Room(Rectangle(3, 3)), Monsters([(8, \"Cat\")])"), 0).unwrap_err();
    assert!(error.contains("no free cell for the Way Down"), "{error}");
}

#[test]
fn loops_conditions_and_choices_do_as_they_say() {
    let rooms = |steps: &str, seed, depth| {
        let level = from_bytes(
            level_text(30, 30, &format!("Room(Cave(9)), {}, Connect()", steps.replace('@', "[Room(Cave(45))]")))
                .as_bytes(),
        )
        .unwrap();
        BuildStepper::new(&level, seed)
            .at_depth(depth)
            .finish()
            .unwrap()
            .rooms()
            .filter(|(_, room)| !room.is_hall())
            .count()
            - 1
    };
    for (steps, depth, expected) in [
        ("RepeatUntil(RoomsAtLeast(4), @)", 1, 3),
        ("RepeatUntil(Connected, @)", 1, 0),
        ("RepeatUntil(FilledAtLeast(11), @)", 1, 2),
        ("If(DepthAtLeast(3), @)", 2, 0),
        ("If(All([DepthAtLeast(3), Not(Chance(0))]), @)", 3, 1),
        ("If(Any([Chance(0), RoomsAtLeast(2)]), [Passages()], @)", 1, 1),
    ] {
        assert_eq!(rooms(steps, 0, depth), expected, "{steps}");
    }
    let chosen: usize = (0..400).map(|seed| rooms("Choose([(1, @), (3, [Passages()])])", seed, 1)).sum();
    assert!((70..130).contains(&chosen), "{chosen} of 400");
    assert_eq!(
        (0..60).map(|seed| rooms("Repeat(2..5, @)", seed, 1)).collect::<std::collections::BTreeSet<_>>(),
        [2, 3, 4].into()
    );
}

#[test]
fn nothing_from_a_discarded_attempt_is_left() {
    // The second room fits only where the first happens to leave it space.
    let steps = "Neighborhood(\"n\", (0, 0, 16, 6), [Room(Rectangle(4, 6), \"first\"), Decor([(2, \"Crate\")]), Key(\"iron\"), Room(Rectangle(9, 6), \"second\"), Path(\"first\", \"second\", lock: \"iron\")])";
    always(16, 6, steps, |dungeon| {
        assert_eq!(
            (
                dungeon.rooms().count() - halls(dungeon),
                dungeon.things.len(),
                dungeon.neighborhoods.len(),
                dungeon.lock_names.len()
            ),
            (2, 4, 1, 1)
        );
    });
    let level = from_bytes(level_text(16, 6, steps).as_bytes()).unwrap();
    let retries = |seed| {
        let mut stepper = BuildStepper::new(&level, seed);
        stepper.finish().unwrap();
        stepper.retries()
    };
    assert!((0..60).map(retries).sum::<u32>() > 10);
}
