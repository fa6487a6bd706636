//! The real window, under Xvfb: real keys go in, and the picture is looked at.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use image::RgbImage;
use tempfile::tempdir;

use super::{Ran, checkout, dotdelve, run};

/// Only a failing test waits this many looks.
const PATIENCE: usize = 300;

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Screen {
    display: String,
    _server: Process,
}

impl Screen {
    fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(command.spawn().expect("Xvfb is missing: scripts/test installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), _server: server }
    }

    fn command(&self, folder: &Path, arguments: &[&str]) -> Command {
        let mut command = dotdelve(folder);
        command.args(arguments).env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", folder);
        command
    }

    fn start(&self, folder: &Path, arguments: &[&str]) -> Process {
        Process(self.command(folder, arguments).stderr(Stdio::null()).spawn().unwrap())
    }

    fn tool(&self, name: &str, arguments: &str) -> Vec<u8> {
        Command::new(name).args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap().stdout
    }

    /// With no window manager, nothing else gives the window the keyboard.
    fn press(&self, keys: &str) {
        self.tool(
            "xdotool",
            &format!("search --onlyvisible --name Dotdelve windowfocus --sync key --delay 100 {keys}"),
        );
    }

    fn click(&self, x: u32, y: u32) {
        self.tool("xdotool", &format!("mousemove {x} {y} sleep 0.4 mousedown 1 sleep 0.3 mouseup 1"));
    }

    fn picture(&self) -> Option<RgbImage> {
        image::load_from_memory(&self.tool("import", "-silent -window root png24:-"))
            .ok()
            .map(|picture| picture.to_rgb8())
    }

    #[track_caller]
    fn wait_for(&self, what: &str, is_shown: impl Fn(&RgbImage) -> bool) {
        for _ in 0..PATIENCE {
            if self.picture().is_some_and(|picture| is_shown(&picture)) {
                return;
            }
            sleep(Duration::from_millis(100));
        }
        panic!("the window never showed {what}");
    }
}

/// The mean column of the pixels of a colour, give or take the light; none if there are too few to be a sprite.
fn column_of(picture: &RgbImage, colour: [u8; 3], tolerance: u8) -> Option<u32> {
    let matching = picture
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel.0.iter().zip(colour).all(|(seen, wanted)| seen.abs_diff(wanted) <= tolerance));
    let columns: Vec<u32> = matching.map(|(x, ..)| x).collect();
    (columns.len() >= 20).then(|| columns.iter().sum::<u32>() / columns.len() as u32)
}

fn jar(picture: &RgbImage) -> Option<u32> {
    column_of(picture, [0x56, 0x2c, 0x7b], 14)
}

fn has_dot(picture: &RgbImage) -> bool {
    column_of(picture, [0xd8, 0x36, 0x3c], 1).is_some()
}

fn has_error(picture: &RgbImage) -> bool {
    column_of(picture, [140, 51, 56], 1).is_some()
}

fn hall(more: &str) -> String {
    format!(
        "Level(name: \"Hall\", size: (14, 5), steps: [Room(shape: Rectangle(width: 12, height: 3), at: (1, 1)), Start(place: At(3, 2)), {more}])"
    )
}

const JAR: &str = "Loot(kinds: [(1, \"pathfinder\")], place: At(6, 2))";

#[test]
fn the_picture_follows_the_keys_and_the_level_file() {
    let (screen, folder) = (Screen::new(), tempdir().unwrap());
    let (level, draft) = (folder.path().join("hall.ron"), folder.path().join("draft"));
    fs::write(&level, hall("Rom()")).unwrap();
    let _game = screen.start(folder.path(), &["play", "hall.ron", "--seed", "1"]);
    screen.wait_for("the error of the file that it started on", has_error);

    // Dot is in the middle of the window, and a cell is 48 pixels wide.
    let jar_is_ahead =
        |cells: u32| move |picture: &RgbImage| jar(picture).is_some_and(|x| x.abs_diff(640 + 48 * cells) < 12);
    fs::write(&draft, hall(JAR)).unwrap();
    fs::rename(&draft, &level).unwrap();
    screen
        .wait_for("the jar of the good save, with no error", |picture| jar_is_ahead(3)(picture) && !has_error(picture));
    screen.press("Right l");
    screen.wait_for("the jar two steps nearer", jar_is_ahead(1));
    screen.click(1176, 657);
    screen.wait_for("a step back, by the on-screen button", jar_is_ahead(2));

    fs::write(&level, &hall(JAR)[..60]).unwrap();
    screen.wait_for("an error over the same dungeon", |picture| has_error(picture) && jar_is_ahead(2)(picture));
    fs::remove_file(&level).unwrap();
    fs::write(&level, hall("")).unwrap();
    screen.wait_for("the level without its jar", |picture| jar(picture).is_none() && !has_error(picture));
}

#[test]
fn the_workshop_rebuilds_on_a_save_steps_back_and_plays() {
    let (screen, folder) = (Screen::new(), tempdir().unwrap());
    fs::write(folder.path().join("hall.ron"), hall("")).unwrap();
    let _game = screen.start(folder.path(), &["workshop", "hall.ron"]);
    screen.wait_for("Dot's red hood", |picture| has_dot(picture) && jar(picture).is_none());
    fs::write(folder.path().join("hall.ron"), hall(JAR)).unwrap();
    screen.wait_for("the jar left of the middle", |picture| jar(picture).is_some_and(|x| x < 640));
    screen.press("End Left Left");
    screen.wait_for("Dot with no jar, two steps back", |picture| has_dot(picture) && jar(picture).is_none());
    screen.press("Right");
    screen.wait_for("the jar again, a step on", |picture| jar(picture).is_some());
    screen.press("Tab");
    screen.wait_for("the jar ahead of Dot, in play", |picture| jar(picture).is_some_and(|x| x > 700));
    screen.press("Right Right Right Right Right 2 Return");
    screen.wait_for("the jar used up", |picture| jar(picture).is_none());

    let recording = folder.path().join("dotdelve/recordings").read_dir().unwrap().next().unwrap().unwrap().path();
    let verified = run(folder.path(), &["replay", recording.to_str().unwrap(), "--verify"]);
    assert!(verified.status == 0 && verified.out.contains("play out as recorded"), "{verified:?}");
}

/// The top left corner of the gold frame around a menu's first entry, if a menu is open.
fn menu(picture: &RgbImage) -> Option<(u32, u32)> {
    let is_gold = |x, y| {
        picture
            .get_pixel_checked(x, y)
            .is_some_and(|pixel| pixel.0.iter().zip([245, 193, 55]).all(|(seen, gold)| seen.abs_diff(gold) < 3))
    };
    picture.enumerate_pixels().map(|(x, y, _)| (x, y)).find(|&(x, y)| (0..250).all(|along| is_gold(x + along, y)))
}

/// Starts a campaign of one small room, fights, drinks a potion, quits, and continues.
fn play_a_run(choose: impl Fn(&Screen, u32), step_east: impl Fn(&Screen), drink_and_open_the_menu: impl Fn(&Screen)) {
    let (screen, folder) = (Screen::new(), tempdir().unwrap());
    fs::create_dir(folder.path().join("levels")).unwrap();
    let catalog = fs::read_to_string(checkout("assets/catalog.ron")).unwrap();
    fs::create_dir(folder.path().join("assets")).unwrap();
    // One blow is then too few and two are enough.
    let catalog = catalog
        .replace("dot: (health: 30, strength: 4", "dot: (health: 30, strength: 1")
        .replace("(health: 5, strength: 0", "(health: 2, strength: 0");
    fs::write(folder.path().join("assets/catalog.ron"), catalog).unwrap();
    let things = "Monsters([(1, \"Brazier\")], At(4, 2)), Loot([(1, \"vigour(40,40)\")], At(4, 2)), Loot([(1, \"pathfinder\")], At(7, 2))";
    fs::write(folder.path().join("levels/01-porch.ron"), hall(things)).unwrap();
    let jar_is_ahead = |cells: u32| {
        move |picture: &RgbImage| {
            menu(picture).is_none() && jar(picture).is_some_and(|x| x.abs_diff(640 + 48 * cells) < 12)
        }
    };
    let choose = |entry| {
        screen.wait_for("a menu", |picture| menu(picture).is_some());
        choose(&screen, entry);
    };

    let mut game = screen.start(folder.path(), &["--data", "."]);
    choose(0);
    screen.wait_for("the new game's menu", |picture| menu(picture).is_some_and(|(x, _)| x > 300));
    choose(0);
    screen.wait_for("the floor", jar_is_ahead(4));
    // Two blows break the brazier, and then she steps onto the potion.
    (0..3).for_each(|_| step_east(&screen));
    screen.wait_for("Dot where the brazier was", jar_is_ahead(3));
    drink_and_open_the_menu(&screen);
    choose(7);
    assert!((0..PATIENCE).any(|_| {
        sleep(Duration::from_millis(100));
        game.0.try_wait().unwrap().is_some_and(|status| status.success())
    }));
    let save = fs::read_to_string(folder.path().join("dotdelve/run.json")).unwrap();
    assert!(save.contains("\"slain\":1") && save.contains("\"health\":70"), "{save}");

    let _game = screen.start(folder.path(), &["--data", "."]);
    choose(0);
    screen.wait_for("the run as it was left", jar_is_ahead(3));
}

#[test]
fn a_run_is_played_quit_and_continued_by_keys() {
    play_a_run(
        |screen, entry| screen.press(&("Down ".repeat(entry as usize) + "Return")),
        |screen| screen.press("Right"),
        |screen| screen.press("2 Escape"),
    );
}

#[test]
fn a_run_is_played_quit_and_continued_by_mouse() {
    let choose = |screen: &Screen, entry| {
        let (x, y) = menu(&screen.picture().unwrap()).unwrap();
        screen.click(x + 100, y + 12 + 32 * entry);
    };
    play_a_run(
        choose,
        |screen| screen.click(688, 360),
        |screen| {
            screen.click(138, 686);
            screen.click(1047, 29);
        },
    );
}

/// Boxes in place of letters would look the same for both names.
#[test]
fn letters_that_the_games_font_lacks_come_from_the_systems() {
    let (screen, folder) = (Screen::new(), tempdir().unwrap());
    let ink_of = |name: &str| {
        fs::write(folder.path().join("hall.ron"), hall(JAR).replace("Hall", name)).unwrap();
        let _game = screen.start(folder.path(), &["play", "hall.ron", "--seed", "1"]);
        let ink = |picture: &RgbImage| {
            let name = (18..120).flat_map(|x| (18..38).map(move |y| (x, y)));
            name.filter(|&(x, y)| picture.get_pixel(x, y).0[0] > 200).collect::<Vec<_>>()
        };
        screen.wait_for("the level's name", |picture| jar(picture).is_some() && !ink(picture).is_empty());
        ink(&screen.picture().unwrap())
    };
    let first = ink_of("ầש");
    screen.wait_for("an empty screen", |picture| jar(picture).is_none());
    assert_ne!(first, ink_of("ốל"));
}

#[test]
fn told_to_end_it_saves_first() {
    let (screen, folder) = (Screen::new(), tempdir().unwrap());
    fs::create_dir(folder.path().join("levels")).unwrap();
    fs::write(folder.path().join("levels/01-porch.ron"), hall(JAR)).unwrap();
    let mut game = screen.start(folder.path(), &["--data", ".", "play"]);
    screen.wait_for("the floor", |picture| jar(picture).is_some_and(|x| x > 760));
    screen.press("Right");
    screen.wait_for("the jar a step nearer", |picture| jar(picture).is_some_and(|x| x < 760));
    screen.tool("kill", &format!("-TERM {}", game.0.id()));
    assert!(game.0.wait().unwrap().code().is_some(), "the signal killed it");
    let save = fs::read_to_string(folder.path().join("dotdelve/run.json")).unwrap();
    assert!(save.contains("\"turn\":1,"), "{save}");
}

#[test]
fn with_no_gpu_it_says_so_in_a_line() {
    let (screen, folder) = (Screen::new(), tempdir().unwrap());
    let mut command = screen.command(folder.path(), &["play"]);
    let Ran { status, err, .. } =
        command.env("VK_ICD_FILENAMES", "/nowhere").env("VK_DRIVER_FILES", "/nowhere").output().unwrap().into();
    assert!(status == 1 && err.lines().count() == 1 && err.contains("no GPU"), "{err}");
}
