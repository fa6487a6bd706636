//! Approval tests of messages: each is a level and what the designer reads.

use std::fmt::Write;

use crate::testing::{level_text, try_build};

const TWO_ROOMS: &str = "Room(name: \"hall\", shape: Rectangle(4, 4), at: (1, 1)),\nRoom(name: \"vault\", shape: Rectangle(4, 4), at: (5, 1)),\n";
const TWO_STAGES: &str = "Neighborhood(\"west\", (0, 0, 12, 12), [Room(Round(3), \"well\")]),\nNeighborhood(\"east\", (12, 0, 12, 12), [Room(Round(3), \"well\")]),\n";

/// Each case is some steps, with `ROOMS` and `STAGES` standing for those above, or else a whole file.
fn messages(cases: &[&str]) -> String {
    let mut all = String::new();
    for case in cases {
        let steps = case.replace("ROOMS ", TWO_ROOMS).replace("STAGES ", TWO_STAGES);
        let text = if case.starts_with("Level") || case.is_empty() { steps } else { level_text(24, 12, &steps) };
        let error = try_build(&text, 0).err().unwrap_or_else(|| panic!("{case} was accepted"));
        writeln!(all, "{error}\n\n{}", "=".repeat(40)).unwrap();
    }
    all
}

#[test]
fn punctuation() {
    insta::assert_snapshot!(messages(&[
        "",
        "Room(shape: Cave(cells: 9))\nConnect(),",
        "Room(shape: Cave(cells: 9),\nConnect(),",
        "    Room(shape: Cave(cells: 9))),\n    Connect(),",
        "Level(\n    name: \"x\",\n    steps: [\n        Repeat(times: 2, steps: [\n            Room(shape: Cave(cells: 9)),\n    ],\n)",
        "Level(name: \"x\", steps: [\n    Room(shape: Ca",
        "Room(name: “hall”, shape: Cave(cells: 9)),",
        "Room(name: \"hall, shape: Cave(cells: 9)),\nRemove(room: \"hall\"),",
        "Room(name: hall\", shape: Cave(cells: 9)),",
        "Room(shape = Cave(cells 9)),",
        "# a comment",
        "Connect,",
    ]));
}

#[test]
fn misspellings() {
    insta::assert_snapshot!(messages(&[
        "Rom(shape: Cave(cells: 9)),",
        "Room(shape: Diamnod(cell: 9)),",
        "ROOMS Path(from: \"hal\", to: \"vault\", style: winding),",
        "ROOMS Monsters(kinds: [(1, \"PinkSlim\"), (1, \"Chest\")]),",
        "ROOMS Decor(lines: [\"Chest; helth(4,4); avoid(valt)\"]),",
        "ROOMS Passage(\"hall\", \"vault\", lock: \"brass\"), Key(opens: \"bras\"),",
        "Level(name: \"x\", theme: \"cript\", templates: {\"warren\": [Connect()]}, steps: [Use(template: \"waren\")])",
        "STAGES Gate(from: \"west\", to: \"eats\", puzzle: Buttons(2)),",
    ]));
}

#[test]
fn numbers_and_lists() {
    insta::assert_snapshot!(messages(&[
        "Room(shape: Rectangle(width: 0, height: -3)),",
        "Room(shape: Cave(cells: 99999999999999999999)),",
        "Repeat(times: 5..5, steps: [Room(shape: Round(radius: 2.5))]),",
        "Room(shape: OneOf([])),",
        "Within(region: (x: 20, y: 0, width: 10, height: 5), steps: [Room(Cave(9), at: (3, 40))]),",
        "ROOMS Decor(kinds: [(1, \"Chest\")], loot: [(2, \"health(5,2)\"), (2, \"rock\")]),",
        "Room(shape: Drawn(rows: [\"..x\"])), Room(shape: Drawn(rows: [\".#.\"])),",
        "ROOMS Reward(from: [\"rock\", \"map\"]),",
        "Level(name: \"x\", version: 2, steps: [Teleporter()])",
    ]));
}

#[test]
fn mistakes_of_order_in_any_branch() {
    insta::assert_snapshot!(messages(&[
        "ROOMS If(Chance(0), [Path(\"hall\", \"vault\"), NoPassage((\"vault\", \"hall\")), Room(Cave(5000))]),",
        "Start(In(\"hall\")),\nRoom(Cave(9), \"hall\"),",
        "Repeat(2, [\nRoom(Cave(9), \"hall\")]),",
        "Level(name: \"x\", templates: {\"a\": [Use(\"a\")]}, steps: [Use(\"a\")])",
        "STAGES Room(Cave(9)),\nPath(\"west/well\", \"east/well\"),\nStart(In(\"well\")),",
        "STAGES Neighborhood(\"mid\", (10, 0, 4, 4), [Neighborhood(\"in\", (10, 0, 2, 2), [Connect()])]),",
    ]));
}

#[test]
fn steps_that_cannot_be_carried_out() {
    insta::assert_snapshot!(messages(&[
        "Room(Rectangle(2, 12), at: (10, 0)),\nRoom(Cave(200)),",
        "Repeat(9, [\nRoom(Round(5))]),",
        "Connect(),",
        "Room(Rectangle(1, 1)),",
        "ROOMS Monsters([(40, \"Cat\")], In(\"vault\")),",
        "ROOMS Loot([(1, \"rock\")], At(20, 10)),",
        "ROOMS Room(Cave(4), \"far\", (20, 8)),\nPassage(\"hall\", \"far\"),",
        "Room(Cave(9), \"a\", (1, 1)), Room(Drawn([\"###\", \"#.#\", \"###\"]), \"cell\", (9, 5)),\nConnect(),",
    ]));
}

#[test]
fn refusals_by_the_proof() {
    insta::assert_snapshot!(messages(&[
        include_str!("../../../tests/levels/unwinnable-key-behind-door.ron").trim_start_matches(|letter| letter != 'L'),
        "ROOMS NoPassage((\"hall\", \"vault\")),",
        "ROOMS Passage(\"vault\", \"hall\", one_way: true), WayDown(In(\"vault\")),",
        "ROOMS Room(Rectangle(4, 4), \"exit\", (9, 1)),\nPassage(\"hall\", \"vault\", one_way: true),\nPassage(\"vault\", \"exit\", lock: \"iron\"),\nKey(\"iron\", In(\"hall\")),",
        "ROOMS Room(Rectangle(4, 4), \"crypt\", (1, 5)),\nPassage(\"hall\", \"vault\", lock: \"a\"), Passage(\"hall\", \"crypt\", lock: \"b\"),\nKey(\"a\", In(\"crypt\")),\nKey(\"b\", In(\"vault\")),",
        "Room(Rectangle(9, 1), at: (1, 1)), Start(At(1, 1)),\nDecor(lines: [\"Crate;at(5,1)\"]),",
        "STAGES Gate(\"east\", \"west\", Key),",
    ]));
}

#[test]
fn growth_tables_and_libraries() {
    insta::assert_snapshot!(messages(&[
        "Room(shape: Cave(cells: Grows(from: 20..=30, most: 25)))",
        "Room(Cave(9)), Monsters([(1, From(\"foes\"))])",
        "Level(name: \"x\", light: Grows(3), tables: {\"foes\": [(1, \"Ghost\")]}, steps: [\n    Room(Cave(9)),\n    Monsters([From(\"foes\")]),\n    Monsters([(1, \"foes\")]),\n    Start(At(Grows(3), 3)),\n])",
        "Level(name: \"x\", tables: {\"foes\": [(1, \"Chest\")]},\n    steps: [Room(Cave(9)), Monsters([(1, From(\"foes\"))])])",
        "Level(name: \"x\", tables: {\"foes\": [(0..=1, \"Ghost\")]}, steps: [Room(Cave(9))])",
        "Level(name: \"x\", include: [\"shared/dresing.ron\"], steps: [Use(\"stores\")])",
        "Level(name: \"x\", templates: {\"stores\": [], \"stores\": []}, steps: [Room(Cave(9))])",
    ]));
}

#[test]
fn terrain_and_furniture() {
    insta::assert_snapshot!(messages(&[
        "ROOMS Terrain(kind: \"Gras\", cells: 5),",
        "ROOMS Terrain(kind: \"MarshGas\", cells: 5),",
        "ROOMS Terrain(kind: \"Grass\", patches: 3),",
        "ROOMS Terrain(kind: \"Chasm\", cells: 40),",
        "River(kind: \"DeepWater\"),",
        "ROOMS Furnish(style: \"libary\"),",
        "ROOMS Passage(\"hall\", \"vault\"), Terrain(kind: \"Lava\", cells: 2, when: On(\"red\")),",
        "Room(Drawn([\"@.XX.>\"], {'@': \"start\", '>': \"way_down\", 'X': \"Chasm\"})),",
        "Room(Drawn([\"@.D.F>\"], {'@': \"start\", '>': \"way_down\", 'D': \"DeepWater\", 'F': \"flippers\"})),",
        "Room(Drawn([\"Y@...>\"], {'@': \"start\", '>': \"way_down\", 'Y': \"switch(red)\"}), at: (0, 0)),\nTerrain(\"Lava\", 1, place: At(3, 0), when: Off(\"red\")), Terrain(\"Lava\", 1, place: At(4, 0), when: On(\"red\")),",
        "ROOMS Connect(), Terrain(kind: \"Lava\"),",
        "ROOMS Hazards([(2, \"Lava\")]), Decor([(2, \"Bookshelf\")]),",
        "Room(Drawn([\"..xy\"], {'x': [\"Chasm\", \"Boar\"], 'y': [\"Glass\", \"rock\"]})),",
        "Room(Rectangle(4, 3)), River(\"Lava\", 9),",
    ]));
}

#[test]
fn whole_rooms() {
    insta::assert_snapshot!(messages(&[
        "ROOMS EachRoom(Anywhere, [If(Chance(50), [Connect()])]),",
        "ROOMS EachRoom(Farthest, []), Terrain(\"Mud\", share: 5, place: At(2, 2)),",
        "ROOMS Terrain(\"Mud\", cells: 5, share: 5), Loot([(1, \"rock\")], Not(Middle)),",
        "ROOMS EachRoom(In(\"hall\"), [Loot([(1, \"rock\")], In(\"vault\"))]),",
        "ROOMS EachRoom(In(\"hall\"), [Loot([(1, \"rock\")], At(6, 2))]),",
        "Room(Round(2)), Monsters([(1, \"Skull\")], Unguarded),",
    ]));
}

#[test]
fn graphs_and_cycles() {
    let pair = "Room(Round(1), \"a\"), Room(Round(1), \"b\")";
    insta::assert_snapshot!(messages(&[
        &format!("Graph([{pair}], [Link(\"a\", \"c\")]),"),
        &format!("Graph([{pair}], [Link(\"a\", \"b\"),\nLink(\"b\", \"a\")]),"),
        &format!("Graph([{pair}], [Link(\"a\", \"b\", by: Portal, lock: \"x\")]), Key(\"x\"),"),
        &format!("ROOMS Graph([{pair}], [Link(\"a\", \"hall\")]),"),
        "Graph([Room(Round(1), at: (3, 3))]),",
        "Graph([Repeat(9, [Room(Rectangle(6, 5))])]),",
        "Graph([Repeat(201, [Room(Rectangle(1, 1))])]),",
        &format!(
            "Graph([{pair},\nRoom(Drawn([\"###\", \"#.d\", \"###\"], {{'d': \"doorway\"}}), \"c\")],\n[Link(\"a\", \"c\"), Link(\"b\", \"c\")]),"
        ),
        "Cycles(rooms: 6, cycles: 4),",
        "Cycles(rooms: 6, patterns: [\"drawbrige\"]),",
        "Neighborhood(\"a\", steps: [Room(Round(2))]),",
        "Neighborhood(\"a\", size: (14, 12), steps: [Room(Round(2))]),\nNeighborhood(\"b\", size: (14, 12), steps: [Room(Round(2))]),",
    ]));
}

#[test]
fn arguments_and_drawings() {
    let level = |steps: &str| {
        format!(
            "Level(name: \"x\", templates: {{\"den\": [\nRoom(Round(Arg(\"size\")), \"inner\")]}}, steps: [\n{steps}])"
        )
    };
    insta::assert_snapshot!(messages(&[
        &level("Use(\"den\")"),
        &level("Use(\"den\", with: {\"size\": \"big\"})"),
        &level("Use(\"den\", with: {\"size\": 2, \"sise\": 3})"),
        &level("Use(\"den\", \"a\", {\"size\": 2}), Say(\"x\", In(\"a/iner\"))"),
        "Room(Round(Arg(\"size\"))),",
        "Level(name: \"x\", templates: {\"t\": [If(Chance(5), [Use(\"t\", \"again\")])]}, steps: [Room(Round(2)), Use(\"t\", \"a\")])",
        "Room(Drawn([\"..+..\", \".....\"], {'+': \"door\"})),",
        "Room(Drawn([\"..+..\"], {'+': OneOf([\"door\", \"Chest\"])})),",
        "ROOMS Loot([(1, \"rock\")], Not(Farthest)), Loot([(1, \"rock\")], Tagged(\"dark\")),",
        "Level(name: \"x\", expect: [(\"room\", 1..=2)], steps: [Room(Round(2))])",
        "Level(name: \"x\", expect: [(\"rooms\", 2..=3)], steps: [Room(Round(2))])",
    ]));
}
