//! `Graph`, neighborhoods that give a size, and what became of paths that meet.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::promises;
use crate::building::BuildStepper;
use crate::dungeon::{Door, Dungeon, Nature, Room};
use crate::grid::{Cell, Region};
use crate::random::Stream;
use crate::testing::{build, finish, for_seeds, from_bytes, level_text, room, try_build};

type Pairs = BTreeSet<[String; 2]>;

fn pair(a: impl ToString, b: impl ToString) -> [String; 2] {
    let mut pair = [a.to_string(), b.to_string()];
    pair.sort();
    pair
}

/// The rooms between which one can walk with no other room between. Every hallway must have just two passages.
pub(super) fn joined(dungeon: &Dungeon) -> Pairs {
    let at = |cell| dungeon.layout.room_at(cell).unwrap();
    let name = |room: &Room| room.name().unwrap_or("?").to_owned();
    let ends: Vec<[&Room; 2]> = dungeon.passages.iter().map(|passage| [at(passage.from), at(passage.to)]).collect();
    let through = |(_, hall): (_, &Room)| {
        let sides =
            ends.iter().filter_map(|&[a, b]| [(a, b), (b, a)].into_iter().find(|(own, _)| std::ptr::eq(*own, hall)));
        let [a, b] = <[String; 2]>::try_from(sides.map(|(_, other)| name(other)).collect::<Vec<_>>()).unwrap();
        pair(a, b)
    };
    let direct = ends.iter().filter(|[a, b]| !a.is_hall() && !b.is_hall()).map(|[a, b]| pair(name(a), name(b)));
    dungeon.rooms().filter(|(_, room)| room.is_hall()).map(through).chain(direct).collect()
}

/// A spanning tree and some more of the edges of a triangle in which each new room parts a face in three.
fn random_planar(count: usize, seed: u64) -> Vec<[usize; 2]> {
    let (mut dice, mut faces, mut all) = (Stream::new(seed).dice(), vec![[0, 1, 2]], vec![[0, 1], [1, 2], [0, 2]]);
    for new in 3..count {
        let [a, b, c] = faces.swap_remove(dice.random_range(0..faces.len() as u32) as usize);
        faces.extend([[a, b, new], [b, c, new], [a, c, new]]);
        all.extend([[a, new], [b, new], [c, new]]);
    }
    all.shuffle(&mut dice);
    let (mut kept, mut groups): (Vec<[usize; 2]>, Vec<usize>) = (Vec::new(), (0..count).collect());
    let links = |kept: &[[usize; 2]], room| kept.iter().filter(|edge| edge.contains(&room)).count();
    for (must_join, most) in [(true, 6), (true, count), (false, 8)] {
        for &[a, b] in &all {
            let is_wanted = if must_join {
                groups[a] != groups[b]
            } else {
                kept.len() < count * 13 / 10 && !kept.contains(&[a, b])
            };
            if is_wanted && links(&kept, a).max(links(&kept, b)) < most {
                let (from, to) = (groups[a], groups[b]);
                groups.iter_mut().filter(|group| **group == from).for_each(|group| *group = to);
                kept.push([a, b]);
            }
        }
    }
    kept
}

fn graph(count: usize, shape: &str, edges: &[[usize; 2]], more: &str) -> String {
    let rooms: String = (0..count).map(|room| format!("Room({shape}, \"{room}\"),")).collect();
    let links: String = edges.iter().map(|[a, b]| format!("Link(\"{a}\", \"{b}\"),")).collect();
    format!("Graph([{rooms}], [{links}], {more})")
}

fn extent(dungeon: &Dungeon) -> Region {
    Region::around(dungeon.layout.floor())
}

#[test]
fn random_planar_graphs_are_laid_out_exactly_with_few_hallways_and_in_the_middle() {
    for_seeds(0..48, |seed| {
        let count = [4, 9, 16, 25, 40, 70][seed as usize % 6];
        let (edges, side) = (random_planar(count, seed), (220 * count as i32).isqrt());
        let dungeon = build(&level_text(side, side, &graph(count, "Rectangle(4..=6, 4..=6)", &edges, "")), seed);
        promises::check(&dungeon).unwrap();
        assert_eq!(joined(&dungeon), edges.iter().map(|[a, b]| pair(a, b)).collect(), "seed {seed}");
        let halls: usize = dungeon.rooms().filter(|(_, room)| room.is_hall()).map(|(_, hall)| hall.cells().len()).sum();
        assert!(4 * halls < dungeon.layout.floor().count(), "seed {seed}");
        assert!(extent(&dungeon).centre().steps_to(dungeon.map().centre()) <= 2, "seed {seed}");
    });
}

#[test]
fn rooms_of_every_shape_are_linked_and_drawn_ones_only_at_their_doorways() {
    let shapes = r##"OneOf([Cave(20..=40), Squiggle(14), Diamond(25), Round(2..=3), Triangle(4, East),
        Drawn(["#d#d#", "d...d", "#...#", "d...d", "#d#d#"], {'d': ["Mud", "doorway"]}, true)])"##;
    for_seeds(0..60, |seed| {
        let edges = random_planar(10, seed);
        let dungeon = build(&level_text(56, 48, &graph(10, shapes, &edges, "")), seed);
        assert_eq!(joined(&dungeon), edges.iter().map(|[a, b]| pair(a, b)).collect(), "seed {seed}");
        for end in dungeon.passages.iter().flat_map(|passage| [passage.from, passage.to]) {
            let is_drawn = dungeon.layout.room_at(end).unwrap().form.shape() == Some("drawn");
            assert!(!is_drawn || dungeon.terrain_at(end) == Some("Mud"), "seed {seed}");
        }
    });
}

#[test]
fn a_link_that_names_a_doorway_ends_there() {
    let steps = r#"Graph([Room(Round(2), "a"), Room(Drawn(["w...e"], {'w': ["Mud", "doorway(west)"], 'e': "doorway(east)"}, true), "b"), Room(Round(2), "c")],
        [Link("west", "a", door: Closed), Link("east", "c")])"#;
    for_seeds(0..30, |seed| {
        let dungeon = build(&level_text(30, 30, steps), seed);
        assert_eq!(
            dungeon.terrain_at(dungeon.passages.iter().find(|passage| passage.door.is_some()).unwrap().from),
            Some("Mud")
        );
    });
}

#[test]
fn a_gap_is_the_length_of_each_hallway_of_a_tree() {
    for_seeds(0..30, |seed| {
        let gap = seed as usize % 6;
        let edges = [[0, 1], [0, 2], [1, 3], [1, 4], [2, 5], [5, 6]];
        let dungeon =
            build(&level_text(60, 60, &graph(7, "Rectangle(4..=6, 4..=6)", &edges, &format!("gap: {gap}"))), seed);
        let lengths: Vec<usize> =
            dungeon.rooms().filter(|(_, room)| room.is_hall()).map(|(_, hall)| hall.cells().len()).collect();
        assert_eq!(lengths, vec![gap; if gap == 0 { 0 } else { 6 }], "seed {seed}");
    });
}

#[test]
fn spread_gives_a_larger_outline() {
    let area = |more: &str| {
        let text = |seed| level_text(100, 100, &graph(24, "Rectangle(5, 5)", &random_planar(24, seed)[..23], more));
        (0..12).map(|seed| extent(&build(&text(seed), seed)).area()).sum::<usize>()
    };
    assert!(10 * area("spread: true") > 12 * area(""));
}

#[test]
fn a_graph_that_cannot_lie_flat_names_links_that_mend_it_as_portals() {
    let edges: Vec<[usize; 2]> = (0..6).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    let mut steps = graph(6, "Rectangle(6, 6)", &edges, "");
    let error = try_build(&level_text(60, 60, &steps), 0).unwrap_err();
    let advice = error.lines().find(|line| line.contains("`by: Portal`")).unwrap();
    let named: Vec<&[usize; 2]> = edges.iter().filter(|[a, b]| advice.contains(&format!("`{a}` to `{b}`"))).collect();
    assert_eq!(named.len(), 3, "{error}");
    for [a, b] in named {
        steps = steps.replace(&format!("Link(\"{a}\", \"{b}\")"), &format!("Link(\"{a}\", \"{b}\", by: Portal)"));
    }
    let dungeon = build(&level_text(60, 60, &steps), 0);
    assert_eq!((joined(&dungeon).len(), dungeon.things().filter(|thing| thing.piece().is_some()).count()), (12, 6));
}

const TEMPLE: &str = r#"Level(name: "T", size: (50, 40), templates: {"cell": [Room(Cave(30), "inner"), CONTENTS]}, steps: [Graph(
    rooms: [Room(Round(3), "hub"), Use("cell", "north"),
        Use("cell", "south")],
    links: [Link("hub", "north"),
        Link("hub", "south/inner"), Link("south", "north", door: Bolted, shortcut: true)]), Connect(loops: 3)])"#;

#[test]
fn a_change_to_a_rooms_contents_moves_nothing_and_connect_adds_no_link() {
    for_seeds(0..20, |seed| {
        let [bare, full] =
            ["", r#"Repeat(2, [Decor([(3, "Chest")], place: In("inner"))]), Terrain("Grass", 9, place: In("inner"))"#]
                .map(|contents| build(&TEMPLE.replace("CONTENTS", contents), seed));
        let plan = |dungeon: &Dungeon| {
            (
                dungeon.layout.floor().collect::<Vec<Cell>>(),
                dungeon.passages.iter().map(|passage| passage.from).collect::<Vec<_>>(),
            )
        };
        assert_eq!(plan(&bare), plan(&full));
        assert_eq!(
            joined(&full),
            Pairs::from([pair("hub", "north/inner"), pair("hub", "south/inner"), pair("north/inner", "south/inner")])
        );
        assert_eq!(
            full.things()
                .filter(|thing| room(&full, "south/inner").cells().contains(&thing.at) && thing.kind() == "Chest")
                .count(),
            6
        );
    });
}

#[test]
fn each_room_and_each_link_is_a_step_at_its_own_line() {
    let mut stepper = BuildStepper::new(&from_bytes(TEMPLE.replace("CONTENTS", "").as_bytes()).unwrap(), 1);
    let steps: Vec<(usize, usize)> =
        (0..6).map(|_| (stepper.step().unwrap().unwrap().line, joined(stepper.dungeon()).len())).collect();
    assert_eq!(steps, [(2, 0), (1, 0), (1, 0), (4, 1), (5, 2), (5, 3)]);
}

#[test]
fn a_graph_keeps_clear_of_what_is_there_and_leaves_a_lane_for_a_gate() {
    let wheel = graph(
        7,
        "Rectangle(4..=5, 4..=5)",
        &[[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [2, 3], [3, 4], [4, 5], [5, 6]],
        "",
    );
    let steps = format!(
        r#"Neighborhood("a", (0, 0, 50, 34), [Room(Rectangle(6, 6), at: (18, 14)), {wheel}, Connect()]),
        Neighborhood("b", (50, 0, 30, 34), [{wheel}]), Gate("a", "b", Key, "6", "0")"#
    );
    for_seeds(0..60, |seed| promises::check(&build(&level_text(80, 34, &steps), seed)).unwrap());
}

#[test]
fn neighborhoods_with_a_size_lie_beside_those_that_they_have_gates_with() {
    let stage = |name| {
        format!(r#"Neighborhood("{name}", size: (20, 14..=16), steps: [Repeat(3, [Room(Cave(25))]), Connect()]),"#)
    };
    let gates = r#"Gate("a", "c", Key), Gate("c", "b", Key), Gate("b", "d", Key)"#;
    let level =
        from_bytes(level_text(64, 50, &format!("{} {gates}", ["a", "b", "c", "d"].map(stage).concat())).as_bytes())
            .unwrap();
    let corner = |seed| {
        let dungeon = finish(&level, seed).unwrap();
        for gate in &dungeon.gates {
            let [from, to] = [gate.from, gate.to].map(|id| dungeon.neighborhood(id).region);
            assert!(from.overlap(to).is_none() && from.grown(1).overlap(to).unwrap().area() >= 8, "seed {seed}");
        }
        dungeon.neighborhoods[0].region.centre()
    };
    assert!((0..40).map(corner).collect::<BTreeSet<Cell>>().len() > 8);
}

fn warnings(text: &str) -> String {
    let mut stepper = BuildStepper::new(&from_bytes(text.as_bytes()).unwrap(), 0);
    stepper.finish().unwrap();
    stepper.warnings().map(|report| report.to_string()).unwrap_or_default()
}

const CROSS: &str = r#"Room(Rectangle(3, 3), "n", (6, 0)), Room(Rectangle(3, 3), "s", (6, 12)),
    Room(Rectangle(3, 3), "w", (0, 6)), Room(Rectangle(3, 3), "e", (12, 6)), Path("n", "s"), Path("w", "e")"#;

#[test]
fn paths_that_run_together_get_a_warning_and_one_that_is_cut_off_names_the_cause() {
    assert!(warnings(&level_text(15, 15, CROSS)).contains("this path runs into another, and so joins `w` to `n`"));
    assert_eq!(
        warnings(&level_text(
            15,
            15,
            &CROSS.replace(
                r#"Path("n", "s"), Path("w", "e")"#,
                r#"Path("n", "s", "main"), Path("w", "main"), Path("e", "main")"#
            )
        )),
        ""
    );
    let error = try_build(&level_text(15, 15, &CROSS.replace("\"s\"),", "\"s\", sealed: true),")), 0).unwrap_err();
    assert!(
        error.contains("is shut in by the hallway at")
            && error.contains("this is in the way")
            && !error.contains("more space"),
        "{error}"
    );
}

const ROW: &str =
    r#"Room(Rectangle(3, 3), "a", (0, 0)), Room(Rectangle(3, 3), "b", (3, 0)), Room(Rectangle(6, 2), "c", (0, 3))"#;

#[test]
fn declared_passages_are_only_those_asked_for_wherever_the_step_stands() {
    let asked = r#"Passage("a", "b"), Passage("b", "c")"#;
    for steps in [format!("{ROW}, {asked}, Passages(spot: Declared)"), format!("Passages(Declared), {ROW}, {asked}")] {
        assert_eq!(joined(&build(&level_text(6, 5, &steps), 0)), Pairs::from([pair("a", "b"), pair("b", "c")]));
    }
    assert_eq!(joined(&build(&level_text(6, 5, &format!("{ROW}, Connect(), Passages(Declared)")), 0)).len(), 2);
    let idle = level_text(6, 5, &format!("{ROW}, Passages(spot: None)"));
    assert!(joined(&build(&idle, 0)).len() == 3 && warnings(&idle).contains("`spot: Declared`"));
}

#[test]
fn a_hallway_of_one_cell_gets_one_door() {
    let dungeon = build(
        &level_text(11, 5, "Room(Rectangle(4, 3), at: (1, 1)), Room(Rectangle(4, 3), at: (6, 1)), Connect(doors: 100)"),
        0,
    );
    assert_eq!(dungeon.passages.iter().filter(|passage| passage.door == Some(Door::Closed)).count(), 1);
}

#[test]
fn monsters_placed_at_random_keep_off_the_start_while_there_is_other_space() {
    let nearest = |text: &str, seed| {
        let dungeon = build(text, seed);
        dungeon
            .things()
            .filter(|thing| matches!(thing.nature, Nature::Monster(_)))
            .map(|thing| thing.at.steps_to(dungeon.start.unwrap()))
            .min()
    };
    let roomy = level_text(40, 26, r#"Repeat(5, [Room(Cave(35))]), Connect(), Monsters([(30, "Minotaur")])"#);
    for_seeds(0..100, |seed| assert!(nearest(&roomy, seed) > Some(3), "seed {seed}"));
    assert_eq!(
        nearest(
            &level_text(
                4,
                1,
                r#"Room(Rectangle(4, 1)), Start(At(0, 0)), WayDown(At(3, 0)), Monsters([(1, "Minotaur")])"#
            ),
            0
        ),
        Some(2)
    );
}

#[test]
fn graphs_lie_toward_their_gate_however_roomy_their_regions() {
    let stage =
        |name| format!(r#"Neighborhood("{name}", size: (50, 50), steps: [Cycles(3, 0, room: Rectangle(5, 5))])"#);
    let steps = format!(r#"{}, {}, Gate("old", "new", Key)"#, stage("old"), stage("new"));
    for_seeds(0..40, |seed| {
        let dungeon = build(&level_text(100, 100, &steps), seed);
        let (_, path) = dungeon.rooms().find(|(_, room)| room.neighborhood.is_none()).unwrap();
        assert!(path.cells().len() < 16, "seed {seed}: {}", path.cells().len());
    });
}
