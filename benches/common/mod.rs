//! Levels, timing and reporting that the benchmarks share.
#![allow(dead_code, reason = "not every benchmark uses all of it")]

use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use dotdelve::benchmarks::prove_again;
use dotdelve::{BuildStepper, Level};
use mapgen::{
    AreaStartingPosition, CullUnreachable, DistantExit, MapBuilder, NearestCorridors, SimpleRooms, XStart, YStart,
};
use rand08::SeedableRng;

/// `plain`, with that many rooms on a map of that size.
pub fn plain_text(width: u32, height: u32, rooms: u32) -> String {
    format!(
        "Level(name: \"Plain\", size: ({width}, {height}), steps: [
            Repeat(times: {rooms}, steps: [Room(shape: Rectangle(width: 4..=9, height: 4..=9))]),
            Connect(by: Paths),
        ])"
    )
}

/// Rooms and caves with a loop for every fourth, on a square map.
fn looped_text(side: u32, rooms: u32) -> String {
    let room = "Room(OneOf([Cave(30..=50), Rectangle(4..=8, 4..=6)]))";
    format!(
        "Level(name: \"Loops\", size: ({side}, {side}), steps: [Repeat({rooms}, [{room}]), Connect(loops: {}, doors: 30)])",
        rooms / 4
    )
}

/// `plain`, with a patch of each of three kinds of terrain for every room.
fn overgrown_text(width: u32, height: u32, rooms: u32) -> String {
    let patches = |kind| format!("Terrain(kind: \"{kind}\", cells: 4..=8, patches: {rooms}),");
    plain_text(width, height, rooms).replace(
        "Connect(by: Paths),",
        &format!("Connect(), {}", ["Grass", "ShallowWater", "Chasm"].map(patches).concat()),
    )
}

/// A level, and another with ten times as much of something.
pub struct Tenfold {
    pub what: &'static str,
    pub small: String,
    pub large: String,
}

pub fn tenfold_levels() -> [Tenfold; 3] {
    [
        Tenfold { what: "area and rooms", small: plain_text(64, 56, 14), large: plain_text(202, 177, 140) },
        Tenfold { what: "area, rooms and loops", small: looped_text(190, 120), large: looped_text(600, 1200) },
        Tenfold {
            what: "area, rooms and terrain",
            small: overgrown_text(64, 56, 14),
            large: overgrown_text(202, 177, 140),
        },
    ]
}

/// One line: a figure, the baseline that it is held against, and whether their ratio is within the target.
pub fn report(work: &str, unit: &str, figure: f64, baseline: f64, most: f64) {
    let (ratio, verdict) = (figure / baseline, if figure / baseline <= most { "met" } else { "MISSED" });
    println!(
        "{work:<52}{figure:>10.1} {unit:<3} against {baseline:>9.1}: {ratio:>6.2} times, at most {most:<5.2} {verdict}"
    );
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Microseconds for each seed. The contenders take turns, so that a busy moment slows them all, and each gets its median round.
pub fn race<const N: usize>(rounds: u64, seeds_a_round: u64, contenders: [&dyn Fn(Range<u64>); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for round in 0..rounds {
        for (contender, times) in contenders.iter().zip(&mut times) {
            let began = Instant::now();
            contender(round * seeds_a_round..(round + 1) * seeds_a_round);
            times.push(began.elapsed().as_secs_f64() * 1e6 / seeds_a_round as f64);
        }
    }
    times.map(median)
}

pub fn mapgen(seeds: Range<u64>) {
    let mut builder = MapBuilder::new(64, 56);
    builder
        .with(SimpleRooms::new())
        .with(NearestCorridors::new())
        .with(AreaStartingPosition::new(XStart::CENTER, YStart::CENTER))
        .with(CullUnreachable::new())
        .with(DistantExit::new());
    for seed in seeds {
        black_box(builder.build_with_rng(&mut rand08::rngs::StdRng::seed_from_u64(seed)));
    }
}

/// The proof alone, of dungeons that are built beforehand.
pub fn prover(text: &str, builds: u64) -> impl Fn(Range<u64>) + use<> {
    let level = Level::parse("bench.ron", text).unwrap();
    let mut builds: Vec<_> = (0..builds).map(|seed| BuildStepper::new(&level, seed)).collect();
    for build in &mut builds {
        build.finish().unwrap();
    }
    move |seeds| {
        for seed in seeds {
            assert!(prove_again(black_box(&builds[seed as usize % builds.len()])));
        }
    }
}
