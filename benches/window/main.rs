//! The real window's frame, rest, memory and reloading, under Xvfb. `docs/performance.md` has the method.
//!
//! A process can open only one event loop, so each trial is this program run again, and prints its figures.

#[path = "../common/mod.rs"]
mod common;
mod trials;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use common::{median, report};
use tempfile::TempDir;

const TRIAL: &str = "DOTDELVE_TRIAL";
const WATCHED: Duration = Duration::from_secs(6);

/// Ends when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    display: String,
    folder: TempDir,
    _server: Process,
}

impl Desktop {
    fn new() -> Self {
        let (folder, mut server) = (TempDir::new().unwrap(), Command::new("Xvfb"));
        server.arg("-fbdir").arg(folder.path());
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"]).stdout(Stdio::piped());
        let mut server =
            Process(server.stderr(Stdio::null()).spawn().expect("Xvfb is missing: scripts/bench installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), folder, _server: server }
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
            .env("XDG_RUNTIME_DIR", self.folder.path())
            .env("XDG_DATA_HOME", self.folder.path())
            .stderr(Stdio::null());
        command
    }

    fn trial<const N: usize>(&self, name: &str) -> [f64; N] {
        let output = self.command(env::current_exe().unwrap()).env(TRIAL, name).output().unwrap();
        serde_json::from_slice::<Vec<f64>>(&output.stdout).ok().and_then(|all| all.try_into().ok()).expect(name)
    }

    /// Whether the screen has a line of the gold that frames a menu's chosen entry.
    fn shows_gold(&self) -> bool {
        let screen = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let is_gold =
            |pixel: &[u8]| pixel.iter().zip(trials::GOLD.iter().rev()).all(|(seen, gold)| seen.abs_diff(*gold) < 3);
        // The pixels end the file. Every 61st is enough, and leaves the cores to the program that is being timed.
        screen.rchunks_exact(4).step_by(61).any(is_gold)
    }

    /// Milliseconds from starting a program until the screen shows gold.
    fn time_to_show(&self, command: &mut Command) -> f64 {
        let wait_until = |is_shown: bool| {
            let began = Instant::now();
            while self.shows_gold() != is_shown {
                assert!(began.elapsed() < Duration::from_secs(60), "the screen never changed");
                thread::sleep(Duration::from_millis(10));
            }
        };
        wait_until(false);
        let (began, _program) = (Instant::now(), Process(command.spawn().unwrap()));
        wait_until(true);
        began.elapsed().as_secs_f64() * 1000.0
    }

    fn xdotool(&self, arguments: &str) -> Process {
        Process(self.command("xdotool").args(arguments.split(' ')).spawn().expect("xdotool is missing"))
    }
}

/// The share of one core that a process uses, in percent.
fn cpu_of(process: &Process) -> f64 {
    let ticks = || {
        let stat = fs::read_to_string(format!("/proc/{}/stat", process.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap()).sum::<f64>()
    };
    let before = ticks();
    thread::sleep(WATCHED);
    (ticks() - before) / WATCHED.as_secs_f64()
}

fn rest(desktop: &Desktop) {
    const WINDOW: &str = "search --sync --onlyvisible --name Dotdelve";
    // Only a window manager can minimize.
    let _manager = Process(
        desktop
            .command("openbox")
            .stdout(Stdio::null())
            .spawn()
            .expect("openbox is missing: scripts/bench installs it"),
    );
    thread::sleep(Duration::from_secs(1));
    let start = |arguments: [&str; 2]| {
        let game = Process(desktop.command(env!("CARGO_BIN_EXE_dotdelve")).args(arguments).spawn().unwrap());
        desktop.xdotool(&format!("{WINDOW} windowactivate --sync sleep 3")).0.wait().unwrap();
        game
    };
    let game = start(["play", "plain"]);
    let keys = desktop.xdotool("key --delay 400 --repeat 100 space");
    let drawing = cpu_of(&game);
    drop(keys);
    desktop.xdotool("keyup space sleep 3").0.wait().unwrap();
    report("a window where nothing moves, against one drawing", "%", cpu_of(&game), drawing, 0.1);
    drop(game);

    // The workshop is building, so only being minimized can quiet it.
    let game = start(["workshop", "four-stages"]);
    desktop.xdotool(&format!("{WINDOW} key Down Down Down r windowminimize --sync sleep 1")).0.wait().unwrap();
    report("a minimized window, against one drawing", "%", cpu_of(&game), drawing, 0.1);
}

fn start(desktop: &Desktop) {
    let (mut empty, mut game) =
        (desktop.command(env::current_exe().unwrap()), desktop.command(env!("CARGO_BIN_EXE_dotdelve")));
    empty.env(TRIAL, "empty");
    // As it is when installed, with no checkout to read from.
    game.env_remove("CARGO_MANIFEST_DIR");
    let rounds: Vec<[f64; 2]> =
        (0..11).map(|_| [&mut empty, &mut game].map(|command| desktop.time_to_show(command))).collect();
    let [empty, game] = [0, 1].map(|index| median(rounds.iter().map(|round| round[index]).collect()));
    report("from start to the title, against an empty window", "ms", game, empty, 1.2);
}

/// Standing still shows how long an update can take for no reason but a busy machine.
fn stairs_and_saves(desktop: &Desktop) {
    for name in ["standing", "saving", "stairs"] {
        let [usual, longest, worst] = desktop.trial(name);
        report(&format!("{name}: the longest update, against a frame"), "ms", longest, 1000.0 / 60.0, 1.0);
        println!("  the worst of all takes {worst:.1} ms, and a usual update {usual:.1} ms");
    }
}

fn main() {
    if let Ok(name) = env::var(TRIAL) {
        return trials::run(&name);
    }
    if !cfg!(target_os = "linux") {
        return println!("The window's benchmarks need Linux and Xvfb.");
    }
    let desktop = Desktop::new();
    start(&desktop);
    stairs_and_saves(&desktop);
    let rounds: Vec<[f64; 2]> = (0..3).map(|_| ["bare", "play"].map(|name| desktop.trial::<1>(name)[0])).collect();
    let [bare, play] = [0, 1].map(|index| median(rounds.iter().map(|round| round[index]).collect()));
    report("a frame of play, against three bare tile layers", "ms", play, bare, 1.3);
    rest(&desktop);

    let [middle, worst] = desktop.trial("saves");
    report("from a save to its frame, at worst, against 150", "ms", worst, 150.0, 1.0);
    println!("  the median is {middle:.0} ms");
    for name in ["floors", "reloads"] {
        let [early_entities, early_memory, late_entities, late_memory] = desktop.trial(name);
        // Floors differ, and so does what the allocator keeps.
        report(&format!("{name}: entities at the end, against the start"), "", late_entities, early_entities, 1.05);
        report(&format!("{name}: memory at the end, against the start"), "MB", late_memory, early_memory, 1.05);
        report(&format!("{name}: memory at the end, against 400"), "MB", late_memory, 400.0, 1.0);
    }
}
