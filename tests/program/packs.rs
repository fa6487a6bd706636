//! Mods: making one, packing it, and playing it somewhere else.

use std::fs;
use std::path::Path;

use image::{Rgba, RgbaImage};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use super::{Ran, run};

const PINK: Rgba<u8> = Rgba([251, 7, 201, 255]);

fn write(folder: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
}

#[track_caller]
fn says(folder: &Path, command: &str, status: i32, words: &[&str]) -> Ran {
    let ran = run(folder, &command.split(' ').collect::<Vec<_>>());
    assert!(
        ran.status == status && words.iter().all(|word| ran.err.contains(word) || ran.out.contains(word)),
        "{ran:?}"
    );
    ran
}

fn level(fields: &str, steps: &str) -> String {
    format!("Level(name: \"A\", size: (9, 9), {fields} steps: [Room(Rectangle(7, 7), at: (1, 1)), {steps}])")
}

/// Its second floor lies outside the campaign's folder, and adds a catalog of its own.
fn a_mod() -> TempDir {
    let folder = tempdir().unwrap();
    write(
        folder.path(),
        &[
            (
                "mod/c.ron",
                r#"Campaign(name: "C", floors: ["1.ron", "../far/2.ron", "plain"], catalog: ["k.ron"], art: ["art/crab.png"], sounds: "s.ron")"#,
            ),
            (
                "mod/k.ron",
                r#"Catalog(monsters: [(name: "Crab", sprite: "crab", traits: [AtHomeIn("Kelp")])], terrain: [(name: "Kelp", sprite: "grass")])"#,
            ),
            ("mod/s.ron", "{Step: []}"),
            ("mod/unused.ron", "secret"),
            ("mod/1.ron", &level("", r#"Monsters([(1, "Crab")]), Terrain("Kelp", 5)"#)),
            (
                "far/2.ron",
                &level(
                    r#"catalog: ["../mod/k.ron", "k.ron"], include: ["lib.ron"],"#,
                    r#"Use("t"), Monsters([(1, "Crab"), (1, "Ghost")])"#,
                ),
            ),
            ("far/k.ron", r#"Catalog(monsters: [(name: "crab", sprite: "ghost")])"#),
            ("far/lib.ron", r#"Library(templates: {"t": [Terrain("Kelp", 5)]})"#),
            ("mod/art/.keep", ""),
        ],
    );
    RgbaImage::from_pixel(16, 16, PINK).save(folder.path().join("mod/art/crab.png")).unwrap();
    folder
}

#[test]
fn a_pack_builds_elsewhere_what_its_files_built_and_unpacks_to_them() {
    let (home, away) = (a_mod(), tempdir().unwrap());
    let (home, away) = (home.path(), away.path());
    says(home, "pack mod/c.ron --output c.dotdelve --seeds 0..3", 0, &["floor 3: ok", "with 8 files"]);
    fs::copy(home.join("c.dotdelve"), away.join("c.dotdelve")).unwrap();
    says(away, "unpack c.dotdelve --output out", 0, &["workshop out/mod/c.ron"]);
    for depth in 1..=3 {
        let json =
            |folder, name| says(folder, &format!("build {name} --seed 1 --depth {depth} --format json"), 0, &[]).out;
        assert_eq!(
            [json(away, "c.dotdelve"), json(away, "out/mod/c.ron")],
            [json(home, "mod/c.ron"), json(home, "mod/c.ron")]
        );
    }
    // The second floor's crab replaces the first's there, and only there.
    let pink = |depth| {
        says(away, &format!("build c.dotdelve --seed 1 --depth {depth} --format png --output a.png"), 0, &[]);
        image::open(away.join("a.png")).unwrap().into_rgba8().pixels().filter(|&&pixel| pixel == PINK).count()
    };
    assert_eq!([pink(1), pink(2)], [256, 0]);
    says(away, "bot c.dotdelve --peaceful --seeds 0..2", 0, &["won 2 of 2"]);

    fs::write(away.join("out/far/2.ron"), "mine").unwrap();
    fs::remove_file(away.join("out/far/k.ron")).unwrap();
    says(away, "unpack c.dotdelve --output out", 1, &["already exists, so nothing was written"]);
    assert!(fs::read_to_string(away.join("out/far/2.ron")).unwrap() == "mine" && !away.join("out/far/k.ron").exists());
    assert!(!away.join("out/mod/unused.ron").exists());
}

#[cfg(unix)]
#[test]
fn unpack_follows_no_link_out_of_its_folder() {
    let (folder, outside) = (tempdir().unwrap(), tempdir().unwrap());
    std::os::unix::fs::symlink(outside.path(), folder.path().join("shared")).unwrap();
    says(folder.path(), "unpack 01-porch --output .", 1, &["shared already exists"]);
    assert_eq!(outside.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_mistake_in_what_is_added_names_its_file() {
    for (file, text, status, words) in [
        (
            "mod/k.ron",
            r#"Catalog(monsters: [(name: "Crab", sprite: "carb")], terrain: [(name: "Kelp")])"#,
            0,
            &["warning", "k.ron:1:43", "did you mean `crab`?"][..],
        ),
        ("mod/k.ron", r#"Catalog(monsters: [(name: "Chest")])"#, 1, &["k.ron:1", "already a kind of decor"]),
        ("mod/k.ron", r#"Catalog(monsters: [(name: "Crab"), (name: "CRAB")])"#, 1, &["k.ron:1", "names two kinds"]),
        ("mod/art/crab.png", "text", 1, &["crab.png as a PNG"]),
        ("mod/s.ron", "{Stpe: []}", 1, &["s.ron:1:2"]),
        (
            "mod/c.ron",
            r#"Campaign(name: "C", floors: ["plain"], art: ["eel.png"])"#,
            1,
            &["c.ron:1:46", "no such file"],
        ),
    ] {
        let folder = a_mod();
        write(folder.path(), &[(file, text)]);
        says(folder.path(), "check mod/c.ron --seeds 0", status, words);
        says(folder.path(), "check mod/c.ron --seeds 0 --deny-warnings", 1, words);
    }
    let folder = a_mod();
    RgbaImage::new(16, 17).save(folder.path().join("mod/art/crab.png")).unwrap();
    says(folder.path(), "pack mod/c.ron --output c.dotdelve", 1, &["is 16 by 17 pixels"]);
    write(
        folder.path(),
        &[
            (
                "a.ron",
                &level(&format!("include: [{:?}],", folder.path().join("far/lib.ron")), "")
                    .replace("lib.ron", "empty.ron"),
            ),
            ("far/empty.ron", "Library()"),
        ],
    );
    says(folder.path(), "pack a.ron --output c.dotdelve", 1, &["reads nothing outside itself"]);
    says(folder.path(), "pack a.ron --output a.ron", 2, &["ends in .dotdelve"]);
    assert!(!folder.path().join("c.dotdelve").exists());
}

#[test]
fn what_is_built_in_comes_out_as_files_that_work() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    says(folder, "new shore --pack", 0, &["workshop shore/campaign.ron"]);
    says(folder, "check shore/campaign.ron shore/2-grotto.ron --deny-warnings --seeds 0..200", 0, &[]);
    says(folder, "new shore --pack", 1, &["already exists"]);
    says(folder, "unpack campaign --output long", 0, &[]);
    let porch = fs::read_to_string(folder.join("long/01-porch.ron")).unwrap();
    write(folder, &[("long/01-porch.ron", &porch.replace("The Porch", "Mine"))]);
    says(folder, "build long/campaign.ron --seed 1", 0, &["Mine, seed 1"]);
    says(folder, "unpack data --output all", 0, &["--data all"]);
    says(folder, "--data all check campaign --seeds 0 --deny-warnings", 0, &[]);
    says(folder, "unpack campain --output x", 1, &["did you mean `campaign`?"]);
}

#[test]
fn fmt_keeps_the_dungeon_and_the_line_ends_and_leaves_other_files_alone() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    says(folder, "unpack 02-mill --output .", 0, &[]);
    let squashed =
        fs::read_to_string(folder.join("02-mill.ron")).unwrap().replace("\n    ", "\n").replace('\n', "\r\n");
    write(folder, &[("02-mill.ron", &squashed), ("theirs.ron", "Scene(a:1)"), ("broken.ron", "Level(name: \"a\"")]);
    let json = || says(folder, "build 02-mill.ron --seed 1 --format json", 0, &[]).out;
    let before = json();
    says(folder, "fmt --check 02-mill.ron", 1, &["02-mill.ron: would be"]);
    says(
        folder,
        "fmt theirs.ron broken.ron 02-mill.ron shared/vaults.ron",
        1,
        &["theirs.ron is no level", "broken.ron:1"],
    );
    says(folder, "fmt --check 02-mill.ron shared/vaults.ron", 0, &[]);
    let text = fs::read_to_string(folder.join("02-mill.ron")).unwrap();
    assert_eq!((json(), text.matches('\n').count()), (before, text.matches("\r\n").count()));
    assert_eq!(fs::read_to_string(folder.join("theirs.ron")).unwrap(), "Scene(a:1)");
}

#[test]
fn no_command_sends_a_names_escape_code_to_the_terminal() {
    let folder = tempdir().unwrap();
    let (folder, odd) = (folder.path(), r"a\u{1b}[31m\u{9b}\rb");
    let steps = format!(
        r#"Room(Rectangle(3, 3), "{odd}", (0, 0)), Room(Rectangle(3, 3), "b", (3, 0)), Passage("{odd}", "b", lock: "{odd}"),
        Room(Rectangle(6, 2), "c", (0, 3)), Passage("{odd}", "c"), Passage("c", "b"),
        Key("{odd}", In("{odd}")), Monsters([(1, "{odd}")], In("b")), Terrain("t{odd}", 2)"#
    );
    let catalog = format!(
        r#"Catalog(monsters: [(name: "{odd}", sprite: "{odd}", sheet: (99, 99, 9))], terrain: [(name: "t{odd}")])"#
    );
    write(
        folder,
        &[
            ("a.ron", &format!(r#"Level(name: "{odd}", catalog: ["k.ron"], steps: [{steps}])"#)),
            ("k.ron", &catalog),
            ("c.ron", &format!(r#"Campaign(name: "{odd}", floors: [OneOf(["a.ron", "plain"])])"#)),
        ],
    );
    says(folder, "pack c.ron --output c.dotdelve --seeds 0", 0, &[]);
    for command in [
        "check a.ron --seeds 0",
        "survey a.ron --seeds 0..3",
        "build a.ron --seed 1 --solution",
        "bot a.ron --seeds 0..3",
        "bot c.dotdelve --seeds 0..4",
    ] {
        let Ran { out, err, .. } = says(folder, command, 0, &[]);
        assert!(!(out + &err).contains(|letter: char| letter.is_control() && letter != '\n'), "{command}");
    }
    let json: Value = serde_json::from_str(&says(folder, "build a.ron --seed 1 --format json", 0, &[]).out).unwrap();
    assert_eq!(json["name"], "a\u{1b}[31m\u{9b}\rb");
}

#[test]
fn a_picture_can_be_scaled_cropped_or_a_contact_sheet() {
    let folder = tempdir().unwrap();
    write(folder.path(), &[("a.ron", "Level(name: \"A\", size: (20, 10), steps: [Room(Rectangle(4, 3))])")]);
    let size = |flags: &str| {
        says(folder.path(), &format!("build a.ron --format png --output a.png {flags}"), 0, &[]);
        image::open(folder.path().join("a.png")).unwrap().into_rgba8().dimensions()
    };
    let sizes = ["--seed 1", "--seed 1 --scale 2", "--seed 1 --crop --scale 0.5", "--seeds 0..5 --crop"].map(size);
    assert_eq!(sizes, [(352, 192), (704, 384), (48, 40), (3 * 96, 2 * (80 + 16))]);
    says(folder.path(), "build a.ron --crop", 2, &["png and gif"]);
    says(folder.path(), "build a.ron --format png --scale 1.5", 2, &["whole number"]);
    says(folder.path(), "build a.ron --format png --seeds 0..257", 2, &["at most 256"]);
}
