//! How long puzzles take to invent, and mechanisms to prove. `docs/performance.md` has the method.
//!
//! With `PROVE=FOLDER` it also times the proof of each level file in that folder.

mod common;

use std::fmt::Write;
use std::hint::black_box;
use std::ops::Range;

use common::{mapgen, prover, race, report};
use dotdelve::Level;
use dotdelve::benchmarks::invent_alone;

const ROUNDS: u64 = 11;

/// Eight by five rooms. The hub has four small locks, and each wing beyond has a loop, a drop and a barrier.
fn temple() -> String {
    let name = |x: i32, y: i32| format!("\"r{x}{y}\"");
    let mut steps = String::new();
    for (x, y) in (0..8).flat_map(|x| (0..5).map(move |y| (x, y))) {
        writeln!(steps, "Room(Rectangle(7, 7), {}, ({}, {})),", name(x, y), 7 * x, 7 * y).unwrap();
    }
    let mut join = |from: [i32; 2], to: [i32; 2], how: &str| {
        writeln!(steps, "Passage({}, {}, {how}),", name(from[0], from[1]), name(to[0], to[1])).unwrap();
    };
    for x in 0..7 {
        join([x, 2], [x + 1, 2], "door: Closed");
    }
    // Each wing is a ring of four rooms, above or below the row of the hub.
    let signals = ["red", "blue", "green"];
    for (wing, (x, near, far)) in (0..4).flat_map(|pair| [(2 * pair, 1, 0), (2 * pair, 3, 4)]).enumerate() {
        join([x, 2], [x, near], "door: SmallLock");
        join([x, near], [x, far], "door: Closed");
        join(
            [x, far],
            [x + 1, far],
            &format!(
                "open_when: {}(\"{}\"), shortcut: true",
                if wing % 2 == 0 { "On" } else { "Off" },
                signals[wing % 3]
            ),
        );
        join([x + 1, far], [x + 1, near], "door: Closed");
        join([x, near], [x + 1, near], &format!("open_when: On(\"{}\"), shortcut: true", signals[(wing + 1) % 3]));
        if wing < 7 {
            join([x + 1, near], [x + 1, 2], "one_way: true");
        }
    }
    for (index, signal) in (0..).zip(signals) {
        writeln!(steps, "Switch(\"{signal}\", In({})),", name(3 * index, 2)).unwrap();
    }
    for room in [[0, 2], [2, 2], [4, 2], [7, 2], [1, 0], [3, 4], [5, 0], [1, 4]] {
        writeln!(steps, "SmallKey(In({})),", name(room[0], room[1])).unwrap();
    }
    format!("Level(name: \"Temple\", size: (56, 35), steps: [{steps} Start(In(\"r32\")), WayDown(In(\"r74\"))])")
}

fn inventor(puzzle: &str) -> impl Fn(Range<u64>) + use<> {
    let rooms =
        r#"Room(Rectangle(3, 3), "a", (0, 0)), Room(Rectangle(3, 3), "b", (3, 0)), Passage("a", "b", lock: "iron")"#;
    let level =
        Level::parse("bench.ron", &format!(r#"Level(name: "Pair", steps: [{rooms}, Puzzle("iron", {puzzle})])"#))
            .unwrap();
    move |seeds| {
        for seed in seeds {
            black_box(invent_alone(&level, seed).unwrap());
        }
    }
}

fn prove_folder(folder: &str) {
    let mut times = Vec::new();
    for file in std::fs::read_dir(folder).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let [peer, proof] = race(3, 3, [&mapgen, &prover(&text, 1)]);
        times.push(proof / peer);
    }
    times.sort_by(f64::total_cmp);
    let (mean, at) =
        (times.iter().sum::<f64>() / times.len() as f64, |percent: usize| times[(times.len() - 1) * percent / 100]);
    println!(
        "{} proofs, against mapgen: mean {mean:.1}, median {:.1}, 95% within {:.1}, slowest {:.1}",
        times.len(),
        at(50),
        at(95),
        at(100)
    );
}

fn main() {
    for puzzle in ["Blocks(3, 8..=12)", "Slide(5..=8)", "Mirrors(3..=5)", "Lamps(3..=5)", "Tread(14..=20)", "Riddle(3)"]
    {
        let [peer, own] = race(ROUNDS, 100, [&mapgen, &inventor(puzzle)]);
        report(&format!("{puzzle} invented, against mapgen"), "µs", own, peer, 20.0);
    }
    let [peer, proof] = race(ROUNDS, 40, [&mapgen, &prover(&temple(), 10)]);
    report("a temple of 40 rooms proved, against mapgen", "µs", proof, peer, 40.0);
    if let Ok(folder) = std::env::var("PROVE") {
        prove_folder(&folder);
    }
}
