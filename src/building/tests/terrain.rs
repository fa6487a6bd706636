//! Patches, rivers and furniture, and what the proof makes of terrain.

use super::promises;
use crate::catalog::Stratum;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, pieces};
use crate::testing::{build, catalog, finish, for_seeds, from_bytes, level_text, room, try_build};

const ROOMS: &str = "Repeat(3, [Room(Cave(40..=70))]), Repeat(2, [Room(Rectangle(5..=9, 4..=7))]), Connect(doors: 40)";
const THINGS: &str = r#"Monsters([(4, "Skull")]), Loot([(3, "rock")]), Decor([(3, "Chest")])"#;

fn for_dungeons(steps: &str, seeds: u64, check: impl Fn(&Dungeon) + Send + Sync) {
    let level = from_bytes(level_text(44, 30, steps).as_bytes()).unwrap();
    for_seeds(0..seeds, |seed| {
        let dungeon = finish(&level, seed).unwrap_or_else(|error| panic!("{error}"));
        promises::check(&dungeon).unwrap_or_else(|broken| panic!("{steps}, seed {seed}: {broken}"));
        check(&dungeon);
    });
}

fn cells_of(dungeon: &Dungeon, kind: &str) -> Vec<Cell> {
    dungeon.terrain().into_iter().filter(|terrain| terrain.kind == kind).flat_map(|terrain| terrain.cells).collect()
}

#[test]
fn patches_of_every_kind_have_the_cells_asked_for_and_cut_nothing_off_in_any_order() {
    for kind in catalog().terrain.names(Stratum::Ground).filter(|&kind| kind != "Ice") {
        let step = format!("Terrain(\"{kind}\", 9, patches: 3)");
        for steps in [format!("{ROOMS}, {step}, {THINGS}"), format!("{ROOMS}, {THINGS}, {step}")] {
            for_dungeons(&steps, 30, |dungeon| {
                assert_eq!(cells_of(dungeon, kind).len(), 27, "{kind}, seed {}", dungeon.seed)
            });
        }
    }
}

#[test]
fn terrain_laid_before_the_passages_is_bridged_or_moved() {
    let rooms = ROOMS.replace("Connect", r#"River("Lava", 3), Terrain("Chasm", 12, 3), Terrain("Ice", 8), Connect"#);
    for_dungeons(&format!("{rooms}, {THINGS}"), 300, |dungeon| assert!(!cells_of(dungeon, "Chasm").is_empty()));
}

#[test]
fn nothing_placed_later_shuts_a_web_in() {
    let steps =
        r#"Terrain("Web", 2, 12), Terrain("Chasm", 4, 4), Repeat(5, [Furnish("grotto")]), Decor([(12, "Chest")])"#;
    for_dungeons(&format!("{ROOMS}, {steps}"), 200, |dungeon| assert!(cells_of(dungeon, "Web").len() > 12));
}

#[test]
fn a_pool_is_in_one_piece_and_has_a_shore() {
    for_dungeons(r#"Room(Rectangle(16, 12), at: (0, 0)), Terrain("DeepWater", 20), Start(At(0, 0))"#, 50, |dungeon| {
        assert_eq!(pieces(&cells_of(dungeon, "DeepWater")).len(), 1);
        assert!(cells_of(dungeon, "ShallowWater").len() >= 10);
    });
}

#[test]
fn a_river_crosses_its_room_and_has_the_bridges_asked_for() {
    for_dungeons(r#"Room(Rectangle(30, 16), at: (0, 0)), River("DeepWater", 2, bridges: 3)"#, 50, |dungeon| {
        let bridges = cells_of(dungeon, "Bridge");
        let band = [cells_of(dungeon, "DeepWater"), bridges.clone()].concat();
        assert!(pieces(&band).len() == 1 && (0..30).all(|x| band.iter().any(|cell| cell.x == x)));
        assert!(pieces(&bridges).len() >= 3, "seed {}", dungeon.seed);
    });
}

#[test]
fn every_style_furnishes_and_blocks_no_way_and_hides_no_thing() {
    assert!(catalog().terrain.styles.len() >= 10);
    for style in &catalog().terrain.styles {
        let steps = format!("{ROOMS}, Repeat(5, [Furnish(\"{}\")]), {THINGS}", style.name);
        for_dungeons(&steps, 30, |dungeon| {
            let props: Vec<Cell> = dungeon
                .things()
                .filter(|thing| catalog().terrain.named(thing.kind()).is_some())
                .map(|thing| thing.at)
                .collect();
            assert!(props.len() >= 20, "{}, seed {}", style.name, dungeon.seed);
            assert_eq!(dungeon.things().filter(|thing| props.contains(&thing.at)).count(), props.len());
        });
    }
}

#[test]
fn a_rooms_floor_is_all_of_it_and_nothing_else() {
    let dungeon = build(
        &level_text(
            9,
            3,
            r#"Room(Rectangle(4, 3), "a", (0, 0), floor: "Mud"), Room(Rectangle(5, 3), "b", (4, 0)), Passage("a", "b")"#,
        ),
        0,
    );
    assert!(room(&dungeon, "a").cells().iter().all(|&cell| dungeon.terrain_at(cell) == Some("Mud")));
    assert_eq!(cells_of(&dungeon, "Mud").len(), 12);
}

#[test]
fn the_proof_judges_drawn_terrain_and_what_comes_and_goes() {
    let legend =
        r#"{'@': "start", '>': "way_down", 'D': "DeepWater", 'X': "Chasm", 'F': "flippers", 'Y': "switch(gold)"}"#;
    let verdict = |row: &str, steps: &str| {
        try_build(&level_text(8, 1, &format!("Room(Drawn([\"{row}\"], {legend}), at: (0, 0)), {steps}")), 0).map(drop)
    };
    let bridge = r#"Terrain("Bridge", place: At(3, 0), when: On("gold"))"#;
    assert_eq!([verdict("@F.D.>", ""), verdict("Y@.X.>", bridge)], [Ok(()), Ok(())]);
    for (row, steps, blamed) in [("@..DF>", "", "deep water"), ("@F.X.>", "", "Chasm"), (">@.XY", bridge, "reached")] {
        let error = verdict(row, steps).unwrap_err();
        assert!(error.contains(blamed), "{error}");
    }
}

#[test]
fn flippers_and_the_switch_of_a_sluice_settle_on_her_side_of_the_water() {
    let rooms = r#"Room(Rectangle(8, 5), "a", (1, 1)), Room(Rectangle(6, 5), "b", (13, 1)), Room(Rectangle(2, 5), "c", (19, 1)),
        Connect(), WayDown(In("c")), Terrain("DeepWater", place: In("b")"#;
    for rest in [r#"), Relic("flippers")"#, r#", when: Off("red")), Switch("red")"#] {
        for_seeds(0..30, |seed| {
            let dungeon = build(&level_text(22, 7, &format!("{rooms}{rest}")), seed);
            assert!(dungeon.things().any(|thing| thing.piece().is_some() && thing.at.x < 9));
        });
    }
}

#[test]
fn patches_at_one_cell_add_up() {
    let steps = r#"Room(Rectangle(10, 1)), Terrain("Mud", 2, patches: 2, place: At(6, 0))"#;
    assert_eq!(cells_of(&build(&level_text(10, 1, steps), 0), "Mud").len(), 4);
}

#[test]
fn a_swimmer_starts_in_water_where_there_is_any() {
    for_dungeons(&format!(r#"{ROOMS}, Terrain("ShallowWater", 6, 3), Monsters([(2, "Eel")])"#), 20, |dungeon| {
        assert!(dungeon.things().filter(|thing| thing.kind() == "Eel").all(|eel| dungeon.terrain_at(eel.at).is_some()));
    });
}
