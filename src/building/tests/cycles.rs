//! `Cycles`, and the built-in patterns and vaults.

use std::collections::BTreeSet;

use super::promises;
use super::templates::rooms_with;
use crate::building::{BuildStepper, measure};
use crate::data::Data;
use crate::dungeon::Dungeon;
use crate::level::Level;
use crate::level::figures::Figure;
use crate::runtime::tests::invariants::play_the_solution;
use crate::testing::{built_in, for_seeds, from_bytes, level_text};

#[track_caller]
fn sound(level: &Level, seed: u64, depth: u32) -> Dungeon {
    let mut stepper = BuildStepper::new(level, seed).at_depth(depth);
    let dungeon = stepper.finish().unwrap_or_else(|error| panic!("{error}")).clone();
    assert_eq!(stepper.warnings().map(|report| report.to_string()), None);
    dungeon
}

/// The keys of one of a built-in library's tables, which stand two indents in.
fn names_in(library: &str, opening: &str) -> Vec<String> {
    let text = Data::default().read(&format!("levels/shared/{library}.ron")).decode().unwrap().text().to_owned();
    text.lines().filter_map(|line| Some(line.strip_prefix("        \"")?.strip_suffix(opening)?.to_owned())).collect()
}

#[test]
fn each_pattern_is_sound_alone_and_within_itself_and_its_solution_can_be_played() {
    let patterns = names_in("cycles", "\": (");
    assert!(patterns.len() >= 10);
    for pattern in patterns {
        for steps in [format!("Cycles(7, 1, [\"{pattern}\"])"), format!("Cycles(14, 2, [\"{pattern}\"])")] {
            let level = from_bytes(level_text(70, 56, &steps).as_bytes()).unwrap();
            for_seeds(0..10, |seed| play_the_solution(&sound(&level, seed, 1 + seed as u32)));
        }
    }
}

#[test]
fn it_has_the_rooms_asked_for_and_leads_from_its_entrance_to_its_goal() {
    for_seeds(0..60, |seed| {
        let count = 2 + seed as usize / 2;
        let dungeon =
            sound(&from_bytes(level_text(90, 70, &format!("Cycles(rooms: {count})")).as_bytes()).unwrap(), seed, 1);
        assert_eq!(measure(&dungeon, 0)[Figure::Rooms as usize], count);
        assert_eq!(dungeon.layout.room_at(dungeon.start.unwrap()).unwrap().name(), Some("entrance"));
        assert_eq!(rooms_with(&dungeon, "Way Down"), ["goal"]);
    });
}

#[test]
fn the_sample_has_little_backtracking() {
    let level = built_in("loops");
    let all: Vec<_> = (0..100).map(|seed| measure(&sound(&level, seed, 1), 0)).collect();
    let [retraced, walked] = [Figure::Backtracking, Figure::SolutionLength]
        .map(|figure| all.iter().map(|each| each[figure as usize]).sum::<usize>());
    assert!(100 * retraced < 15 * walked, "{retraced} of {walked}");
}

#[test]
fn a_gate_leaves_by_the_goal_and_arrives_at_the_entrance() {
    let stage =
        |name| format!(r#"Neighborhood("{name}", size: (42, 36), steps: [Cycles(8, room: Rectangle(4..=6, 4..=5))]),"#);
    let steps = format!(r#"{} Gate("a", "b", Key), Gate("b", "c", Lamps(3))"#, ["a", "b", "c"].map(stage).concat());
    let level = from_bytes(level_text(130, 76, &steps).as_bytes()).unwrap();
    for_seeds(0..30, |seed| {
        let dungeon = sound(&level, seed, 1);
        let crossings = dungeon
            .passages
            .iter()
            .filter(|passage| dungeon.neighborhood_at(passage.from) != dungeon.neighborhood_at(passage.to));
        let ends = crossings
            .flat_map(|passage| [passage.from, passage.to])
            .filter_map(|end| dungeon.layout.room_at(end)?.name());
        assert_eq!(ends.collect::<Vec<_>>(), ["goal", "entrance", "goal", "entrance"], "seed {seed}");
    });
}

#[test]
fn a_designers_pattern_nests_and_takes_the_place_of_a_built_in_one() {
    let text = r#"Level(name: "T", patterns: {"ring": (links: [Link("in", "out", via: 1..=2, name: "high", nests: true), Link("out", "in", one_way: true, shortcut: true)],
        steps: [Loot([(1, "map")], In("high"))])}, steps: [Cycles(9, 3, ["ring"], Rectangle(4, 4))])"#;
    let level = from_bytes(text.as_bytes()).unwrap();
    let lengths = (0..30).map(|seed| {
        let dungeon = sound(&level, seed, 1);
        promises::check(&dungeon).unwrap();
        assert_eq!((rooms_with(&dungeon, "map").len(), measure(&dungeon, 0)[Figure::Loops as usize]), (3, 3));
        measure(&dungeon, 0)[Figure::SolutionLength as usize]
    });
    assert!(lengths.collect::<BTreeSet<_>>().len() > 5);
}

fn with_vaults(steps: &str) -> Level {
    from_bytes(
        format!("Level(name: \"T\", size: (80, 64), include: [\"shared/vaults.ron\"], steps: [{steps}])").as_bytes(),
    )
    .unwrap()
}

#[test]
fn each_vault_is_sound_twice_on_a_floor_in_a_graph_and_among_other_rooms() {
    let kinds = ["vault", "shrine", "ambush", "trick", "battleground"];
    let mut vaults = names_in("vaults", "\": [");
    vaults.retain(|name| !kinds.contains(&name.as_str()) && !name.starts_with("vault "));
    assert!(vaults.len() >= 40);
    for vault in vaults {
        let [north, south] = ["north", "south"].map(|name| format!("Use(\"{vault}\", \"{name}\")"));
        let graph = format!(
            r#"Graph([Room(Round(3), "hub"), {north}, {south}], [Link("hub", "north"), Link("hub", "south")])"#
        );
        for level in
            [graph, format!("Repeat(3, [Room(Cave(30))]), {north}, Connect()")].map(|steps| with_vaults(&steps))
        {
            for_seeds(0..4, |seed| play_the_solution(&sound(&level, seed, 1 + 3 * seed as u32)));
        }
    }
}

#[test]
fn a_floor_never_has_the_same_vault_twice_and_deeper_floors_have_others() {
    let level = with_vaults(r#"Cycles(4, 0, side_rooms: [Repeat(3, [Use("vault")]), Use("shrine")])"#);
    let met = |depth| {
        let names = |seed| {
            let dungeon = sound(&level, seed, depth);
            let firsts = dungeon
                .rooms()
                .filter(|(_, room)| room.number > Some(4))
                .filter_map(|(_, room)| room.name()?.split('/').next());
            let names: BTreeSet<String> = firsts.map(str::to_owned).collect();
            assert_eq!(names.len(), 4, "seed {seed}");
            names
        };
        (0..40).flat_map(names).collect::<BTreeSet<String>>()
    };
    assert!(met(12).difference(&met(1)).count() >= 8);
}

#[test]
fn a_hidden_door_beyond_a_portal_is_not_said_to_be_bypassed() {
    let rooms = r#"[Room(Round(2), "a"), Room(Round(2), "b"), Room(Round(2), "c")]"#;
    let steps = format!(r#"Graph({rooms}, [Link("a", "b", by: Portal), Link("b", "c", door: Hidden)])"#);
    assert_eq!(sound(&with_vaults(&steps), 0, 1).rooms().filter(|(_, room)| room.number.is_some()).count(), 3);
}
