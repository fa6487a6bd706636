//! Arguments, the names that are a template's own, places that combine, weights and empty lists.

use std::collections::BTreeSet;

use crate::building::BuildStepper;
use crate::dungeon::{Dungeon, Nature};
use crate::testing::{build, for_seeds, from_bytes, level_text, try_build};

fn with_templates(templates: &str, steps: &str) -> String {
    format!(
        "Level(name: \"T\", size: (40, 30), templates: {{{templates}}}, tables: {{\"gear\": [(1, \"rock\"), (1, \"map\"), (1, \"lantern\"), (Grows(from: 0, every: 9), \"strawDoll\")]}}, steps: [{steps}])"
    )
}

/// The names of the rooms that things of that kind lie in.
pub(super) fn rooms_with(dungeon: &Dungeon, kind: &str) -> Vec<String> {
    let things = dungeon.things().filter(|thing| thing.kind() == kind);
    let mut names: Vec<String> =
        things.map(|thing| dungeon.layout.room_at(thing.at).unwrap().name().unwrap_or("?").to_owned()).collect();
    names.sort();
    names
}

const SAFE: &str = r#""safe": [Room(Rectangle(Arg("side", 4), 4), "outer"), Room(Rectangle(3, 3), "inner", touching: "outer"),
    Key("brass", In("outer")), Passage("outer", "inner", lock: "brass"), Switch("red", In("outer")),
    Terrain("Mud", 2, place: In("outer"), when: On("red")),
    Loot([(Arg("count", 1), Arg("prize"))], In("inner")), Path("hall", "outer", sealed: true), NoPassage(("hall", "inner"))]"#;

#[test]
fn a_named_template_is_used_twice_with_rooms_locks_and_signals_of_its_own() {
    let steps = r#"Within((14, 0, 12, 30), [Room(Round(3), "hall")]), Within((0, 0, 26, 30), [Use("safe", "north", {"prize": "lantern", "count": 2})]),
        Within((14, 0, 26, 30), [Use("safe", name: "south", with: {"prize": From("gear"), "side": 5..=6})]), Monsters([(1, "Cat")], In("south/inner"))"#;
    let dungeon = build(&with_templates(SAFE, steps), 1);
    assert!(rooms_with(&dungeon, "lantern").starts_with(&["north/inner".to_owned(), "north/inner".to_owned()]));
    assert_eq!(rooms_with(&dungeon, "Cat"), ["south/inner"]);
    assert_eq!(dungeon.lock_names, ["north/brass", "south/brass"]);
    assert_eq!(
        dungeon.signals.values().collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>(),
        ["north/red", "south/red"]
    );
}

#[test]
fn an_argument_is_any_value_and_a_name_in_it_is_the_givers() {
    let templates = r#""wing": [Room(Arg("shape"), "inner"), Use("guard", "post", {"where": In("inner"), "foes": [(2, Arg("foe"))]}), Arg("then", If(Chance(0), []))],
        "guard": [Room(Round(1), "inner"), Monsters(Arg("foes"), Arg("where")), Loot([(1, Arg("prize", "rock"))], Arg("spot", None))]"#;
    let steps = r#"Use("wing", "a", {"shape": Cave(30), "foe": "Cat", "prize": "map"}),
        Use("wing", "b", {"shape": Round(3), "foe": "Boar", "then": Friends([(1, "Cloud")], In("a/post/inner"))}), Connect()"#;
    let dungeon = build(&with_templates(templates, steps), 0);
    assert_eq!([rooms_with(&dungeon, "Cat"), rooms_with(&dungeon, "Boar")], [["a/inner"; 2], ["b/inner"; 2]]);
    assert_eq!(rooms_with(&dungeon, "Cloud"), ["a/post/inner"]);
    assert_eq!(["map", "rock"].map(|kind| rooms_with(&dungeon, kind).len()), [1, 1]);
}

#[test]
fn templates_that_double_at_each_level_are_refused_at_the_limit() {
    let level = |index: usize| {
        format!(
            "\"t{index}\": [Use(\"t{0}\", \"a\", {{\"x\": [Arg(\"x\"), Arg(\"x\")]}}), Use(\"t{0}\", \"b\")],",
            index + 1
        )
    };
    let templates = format!("{} \"t28\": [Say(\"x\")]", (0..28).map(level).collect::<String>());
    let error = try_build(&with_templates(&templates, r#"Room(Round(2)), Use("t0", with: {"x": 1})"#), 0).unwrap_err();
    assert!(error.contains("over the limit of 2,000,000 values"), "{error}");
}

const HOUSE: &str = r#"Graph([Room(Round(2), "hall"), Room(Round(2), "den", tags: ["dark"]), Room(Round(2), "attic", tags: ["dark", "high"]),
    Room(Round(2), "safe", tags: ["locked"], private: true)], [Link("hall", "den", gap: 2), Link("den", "attic"), Link("attic", "safe")])"#;

#[test]
fn places_combine_and_a_private_room_gets_only_what_names_it() {
    for (place, rooms) in [
        ("Anywhere", "attic den hall"),
        (r#"Tagged("dark")"#, "attic den"),
        (r#"Near("den")"#, "attic hall"),
        (r#"Near("attic")"#, "den"),
        (r#"Not(Tagged("dark"))"#, "hall"),
        (r#"All([Tagged("dark"), Not(Tagged("high"))])"#, "den"),
        (r#"Any([In("hall"), Tagged("locked")])"#, "hall safe"),
        (r#"All([Farthest, Avoid("attic")])"#, "den"),
        ("DeadEnd", "hall"),
    ] {
        let text = level_text(40, 30, &format!("{HOUSE}, Loot([(4, \"rock\")], {place})"));
        let found: BTreeSet<String> = (0..12).flat_map(|seed| rooms_with(&build(&text, seed), "rock")).collect();
        assert_eq!(found.into_iter().collect::<Vec<_>>().join(" "), rooms, "{place}");
    }
    let steps = format!(
        r#"Neighborhood("a", (0, 0, 30, 30), [{HOUSE}]), Neighborhood("b", (30, 0, 30, 30), [{HOUSE}]), Gate("a", "b", Sequence(4)), SmallKey()"#
    );
    for_seeds(0..30, |seed| {
        let dungeon = build(&level_text(60, 30, &steps), seed);
        assert!(
            dungeon.things().all(|thing| dungeon.layout.room_at(thing.at).unwrap().name() != Some("safe")),
            "seed {seed}"
        );
    });
}

#[test]
fn one_of_takes_weights_and_rewards_and_guardians_take_tables() {
    let text = with_templates(
        "",
        r#"Room(OneOf([(9, Rectangle(6, 6)), Rectangle(7, 7), (Grows(from: 0), Round(9))])), Reward(From("gear"))"#,
    );
    let sizes: Vec<usize> = (0..100).map(|seed| build(&text, seed).layout.floor().count()).collect();
    assert!(
        (3..=20).contains(&sizes.iter().filter(|&&size| size == 49).count()) && sizes.iter().all(|&size| size <= 49)
    );
    let offered = |thing: &crate::dungeon::Thing| {
        if let Nature::Reward { loot, .. } = &thing.nature { Some(loot.kind.to_string()) } else { None }
    };
    assert_eq!(
        build(&text, 0).things().filter_map(offered).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>(),
        ["lantern", "map", "rock"]
    );
    let text = r#"Level(name: "T", include: ["shared/depths.ron"], steps: [Graph([Room(Round(3), "a"), Room(Round(3), "b")], [Link("a", "b", lock: "x")]),
        Guardian(From("brutes"), "x")])"#;
    let guardian = |seed| build(text, seed).things().find(|thing| thing.opens.is_some()).unwrap().kind().to_owned();
    assert_eq!((0..30).map(guardian).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>(), ["Boar", "Sentinel"]);
}

#[test]
fn an_empty_list_is_allowed_where_its_meaning_is_plain() {
    let text = r#"Level(name: "T", include: [], expect: [], templates: {"idle": []}, steps: [Room(Round(3), tags: []), Use("idle"), Repeat(2, []),
        If(All([]), [Loot([(1, "rock")])], []), If(Any([]), [Loot([(1, "map")])]), Choose([(1, []), (1, [])]), Monsters([]), Within((0, 0, 9, 9), []),
        Decor([(1, "Chest")], loot: [], pain: []), Decor(lines: []), Graph([], [])])"#;
    assert_eq!(build(text, 0).things().map(|thing| thing.kind()).collect::<Vec<_>>(), ["rock", "Chest", "Way Down"]);
}

#[test]
fn a_choice_that_is_taken_once_is_never_the_same_twice_however_it_is_reached() {
    let templates = r#""any": [Choose([(1, [Use("few")]), (1, [Use("one")])])], "one": [Choose([(1, [Loot([(1, "map")])])], true)],
        "few": [Choose([(9, [Loot([(1, "rock")])]), (1, [Loot([(1, "lantern")])])], once: true)]"#;
    for_seeds(0..20, |seed| {
        let dungeon = build(&with_templates(templates, r#"Room(Round(3)), Repeat(3, [Use("any")])"#), seed);
        assert_eq!(["map", "rock", "lantern"].map(|kind| rooms_with(&dungeon, kind).len()), [1; 3]);
    });
    assert!(
        try_build(&with_templates(templates, r#"Room(Round(3)), Repeat(4, [Use("any")])"#), 0)
            .unwrap_err()
            .contains("nothing is left to choose")
    );
}

#[test]
fn the_built_in_libraries_go_together_and_the_first_or_the_designers_own_wins() {
    let potion = |include: &str, tables: &str| {
        let text = format!(
            r#"Level(name: "T", include: [{include}, "shared/vaults.ron", "shared/cycles.ron"], tables: {{{tables}}}, steps: [Room(Round(3)), Loot([(1, From("potions"))])])"#
        );
        let points = |seed| {
            build(&text, seed).things().find_map(|thing| thing.nature.effects()[0].map(ToString::to_string)).unwrap()
        };
        (0..20).map(points).collect::<BTreeSet<_>>().pop_first().unwrap()
    };
    let [dressing, depths] = ["\"shared/dressing.ron\"", "\"shared/depths.ron\""];
    assert_eq!(potion(&format!("{dressing}, {depths}"), ""), "health(3,6)");
    assert_eq!(potion(&format!("{depths}, {dressing}"), ""), "health(4,7)");
    assert_eq!(potion(depths, r#""potions": [(1, "health(1,2)")]"#), "health(1,2)");
}

#[test]
fn a_seed_outside_what_the_level_expects_fails() {
    let level = from_bytes(br#"Level(name: "T", expect: [("rooms", 3..=4), (dead_ends, 0..=9)], steps: [Repeat(2..=5, [Room(Round(2))]), Connect()])"#).unwrap();
    let verdict = |seed| {
        let mut stepper = BuildStepper::new(&level, seed);
        let has_passed = stepper.finish().is_ok();
        (stepper.dungeon().rooms().filter(|(_, room)| !room.is_hall()).count(), has_passed)
    };
    assert_eq!(
        (0..40).map(verdict).collect::<BTreeSet<_>>(),
        BTreeSet::from([(2, false), (3, true), (4, true), (5, false)])
    );
}

#[test]
fn an_argument_is_passed_on_under_its_own_name() {
    let templates = r#""a": [Use("b", with: {"x": Arg("x", "rock")})], "b": [Loot([(1, Arg("x"))])]"#;
    for (usage, loot) in [(r#"Use("a")"#, "rock"), (r#"Use("a", with: {"x": "map"})"#, "map")] {
        let dungeon = build(&with_templates(templates, &format!(r#"Room(Round(3), "hall"), {usage}"#)), 0);
        assert_eq!(rooms_with(&dungeon, loot), ["hall"]);
    }
}

#[test]
fn a_puzzle_in_a_legend_goes_into_its_private_room() {
    let rows = ["@......#.", ".xxxxx.L.", ".xxxxx.#.", ".xxxxx.#.", ".......#>"];
    let legend = r#"{'@': "start", '>': "way_down", 'x': Use("dials"), 'L': "door(brass)"}"#;
    let steps = format!(r#"Room(Drawn({rows:?}, {legend}), "safe", private: true)"#);
    let dungeon = build(&with_templates(r#""dials": [Puzzle("brass", Combination(2))]"#, &steps), 0);
    assert_eq!(rooms_with(&dungeon, "lever"), ["safe", "safe"]);
}
