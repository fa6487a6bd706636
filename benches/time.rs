//! How long building, proving and a turn take, each beside its baseline. `docs/performance.md` has the method.

mod common;

use std::hint::black_box;
use std::ops::Range;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use common::{Tenfold, mapgen, median, plain_text, prover, race, report, tenfold_levels};
use dotdelve::benchmarks::{Arena, campaign_floors};
use dotdelve::{BuildStepper, Cell, Direction, Level};

const ROUNDS: u64 = 21;

fn builder(text: &str) -> impl Fn(Range<u64>) + use<> {
    let level = Level::parse("bench.ron", text).unwrap();
    move |seeds| {
        for seed in seeds {
            black_box(BuildStepper::new(&level, seed).finish().unwrap());
        }
    }
}

fn program(command: &'static str, threads: &'static str) -> impl Fn(Range<u64>) {
    move |seeds| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_dotdelve"));
        program.args([command, "four-stages", "--seeds", &format!("{seeds:?}")]).env("RAYON_NUM_THREADS", threads);
        assert!(program.stdout(Stdio::null()).status().unwrap().success());
    }
}

/// The most that two cores can give: two programs that share nothing, each with half of the seeds.
fn two_programs(seeds: Range<u64>) {
    let middle = seeds.start.midpoint(seeds.end);
    std::thread::scope(|scope| {
        scope.spawn(|| program("check", "1")(seeds.start..middle));
        program("check", "1")(middle..seeds.end);
    });
}

fn turns() {
    // A few more than 200, since Dot fells some.
    let text = r#"Level(name: "Arena", light: 12, steps: [
        Room(shape: Rectangle(width: 26, height: 22), at: (2, 2)),
        Start(place: At(15, 13)),
        Monsters(kinds: [(80, "Ghost"), (70, "Skull"), (40, "Wraith"), (30, "Filcher")]),
    ])"#;
    let level = Level::parse("arena.ron", text).unwrap();
    let (mut times, mut fewest_awake, mut hunting) = (Vec::new(), usize::MAX, 0);
    for seed in 0..ROUNDS {
        let mut arena = Arena::new(&level, seed).unwrap();
        let began = Instant::now();
        for turn in 0..20 {
            arena.step(Direction::ALL[turn / 2 % 4]);
        }
        times.push(began.elapsed().as_secs_f64() * 1e6 / 20.0);
        let [awake, hunters] = arena.awake_and_hunting();
        (fewest_awake, hunting) = (fewest_awake.min(awake), hunting + hunters);
    }
    report("a turn with 200 monsters, against a frame", "µs", median(times), 1e6 / 60.0, 1.0 / 16.0);
    println!("  at the end, at least {fewest_awake} were awake, and {} hunting on average", hunting / ROUNDS as usize);
}

/// Dot stands between a blaze and a cloud, both renewed between the turns, and creatures are in and around both.
fn turns_in_a_blaze() {
    let text = r#"Level(name: "Blaze", light: 12, steps: [
        Room(shape: Rectangle(width: 44, height: 26), at: (2, 2), floor: "Grass"), Start(place: At(24, 15)),
        Monsters(kinds: [(70, "Ghost"), (50, "Ogre"), (60, "Wraith"), (50, "Salamander"), (70, "Sentinel")]),
    ])"#;
    let level = Level::parse("blaze.ron", text).unwrap();
    let (mut times, mut fewest) = (Vec::new(), [usize::MAX; 3]);
    for seed in 0..ROUNDS {
        let (mut arena, mut spent) = (Arena::new(&level, seed).unwrap(), Duration::ZERO);
        for turn in 0..5 {
            let burning = arena.spill("Fire", [Cell::new(2, 2), Cell::new(19, 27)], 300);
            let gassed = arena.spill("Smoke", [Cell::new(28, 2), Cell::new(45, 27)], 300);
            let began = Instant::now();
            arena.step(Direction::ALL[turn % 4]);
            spent += began.elapsed();
            let counts = [arena.awake_and_hunting()[0], burning, gassed];
            fewest = std::array::from_fn(|index| fewest[index].min(counts[index]));
        }
        times.push(spent.as_secs_f64() * 1e6 / 5.0);
    }
    report("the same with fire and gas, against a frame", "µs", median(times), 1e6 / 60.0, 1.0 / 8.0);
    let [awake, burning, gassed] = fewest;
    println!("  in every turn at least {awake} were awake, {burning} cells burnt and {gassed} had gas");
}

/// `GRAPH_LEVEL` may name the file of another level to time in place of the 41 rooms.
fn graphs() {
    let rooms: String = (1..=41).map(|_| "Room(Rectangle(4..=6, 4..=6)),").collect();
    let tree = (2..=41).map(|room| [room, if room % 5 == 0 { room - 3 } else { room - 1 }]);
    let links: String =
        tree.chain([[2, 7], [12, 18], [22, 28], [32, 37]]).map(|[a, b]| format!("Link({a}, {b}),")).collect();
    let own = format!("Level(name: \"Graph\", size: (95, 95), steps: [Graph([{rooms}], [{links}])])");
    let graph = std::env::var("GRAPH_LEVEL").map_or(own, |path| std::fs::read_to_string(path).unwrap());
    let [peer, graph, cycles] =
        race(ROUNDS, 20, [&mapgen, &builder(&graph), &builder(include_str!("../levels/loops.ron"))]);
    report("a graph of 41 rooms, built and proved, against mapgen", "µs", graph, peer, 40.0);
    println!("loops takes {cycles:.0} µs, {:.1} of mapgen's", cycles / peer);
}

fn campaign() {
    let floors_of = campaign_floors().unwrap();
    let runs = |seeds: Range<u64>| {
        for seed in seeds {
            for (level, depth) in floors_of(seed).iter().zip(1..) {
                black_box(BuildStepper::new(level, seed).at_depth(depth).finish().unwrap());
            }
        }
    };
    let count = floors_of(0).len() as u64;
    let [peer, own] = race(ROUNDS, 10, [&|seeds| mapgen(count * seeds.start..count * seeds.end), &runs]);
    report("the mean campaign floor, against mapgen", "µs", own / count as f64, peer / count as f64, 30.0);
}

fn growth() {
    for (Tenfold { what, small, large }, seeds) in tenfold_levels().into_iter().zip([200, 3, 30]) {
        let [small, large] = race(ROUNDS, seeds, [&builder(&small), &builder(&large)]);
        report(&format!("ten times the {what}"), "µs", large, small, 12.0);
    }
}

fn main() {
    let (plain, staged) =
        (builder(include_str!("../levels/plain.ron")), builder(include_str!("../levels/four-stages.ron")));
    let [peer, small, stages] = race(ROUNDS, 200, [&mapgen, &plain, &staged]);
    report("plain, built and proved, against mapgen", "µs", small, peer, 0.5);
    report("four-stages, built and proved, against mapgen", "µs", stages, peer, 1.5);
    campaign();
    growth();
    let [peer, proof] = race(ROUNDS, 200, [&mapgen, &prover(include_str!("../levels/four-stages.ron"), 200)]);
    println!("the proof of four-stages alone takes {proof:.1} µs, {:.2} of mapgen's", proof / peer);
    let [huge] = race(3, 1, [&builder(&plain_text(1024, 1024, 2000))]);
    println!("1,024 by 1,024 with 2,000 rooms takes {:.0} ms", huge / 1000.0);

    let [own, check, survey, check_on_two, survey_on_two, apart] = race(
        11,
        2000,
        [
            &staged,
            &program("check", "1"),
            &program("survey", "1"),
            &program("check", "2"),
            &program("survey", "2"),
            &two_programs,
        ],
    );
    // "The same" is taken to be within a tenth.
    report("check, a seed, against the builder", "µs", check, own, 1.1);
    report("survey, a seed, against the builder", "µs", survey, own, 1.1);
    report("check on two cores, against one", "µs", check_on_two, check, 1.0 / 1.8);
    report("survey on two cores, against one", "µs", survey_on_two, survey, 1.0 / 1.8);
    println!("  two programs side by side take {:.2} times as long as one", apart / check);
    turns();
    turns_in_a_blaze();
    graphs();
}
