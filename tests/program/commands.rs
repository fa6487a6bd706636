//! Commands, exit statuses and JSON.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::tempdir;

use super::{Ran, checkout, dotdelve, run};

fn ran(arguments: &str) -> Ran {
    run(tempdir().unwrap().path(), &arguments.split(' ').collect::<Vec<_>>())
}

fn objects(arguments: &str) -> Vec<Value> {
    ran(arguments).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_has_one_line_a_seed_in_the_agreed_form() {
    let dungeons = objects("build two-cellars --seeds 6..9 --format json");
    assert_eq!(dungeons.iter().map(|dungeon| dungeon["seed"].as_u64().unwrap()).collect::<Vec<_>>(), [6, 7, 8]);
    let dungeon = &dungeons[1];
    assert_eq!(*dungeon, objects("build two-cellars --seed 7 --format json")[0]);
    assert_eq!(
        [&dungeon["version"], &dungeon["size"], &dungeon["start"]],
        [&json!(1), &json!([64, 56]), &json!([10, 10])]
    );
    assert_eq!(dungeon["neighborhoods"][0], json!({"name": "west", "region": [0, 0, 30, 56]}));

    let first = |list: &str, key: &str, value: Value, without: &[&str]| {
        let mut found = dungeon[list].as_array().unwrap().iter().find(|entry| entry[key] == value).unwrap().clone();
        without.iter().for_each(|key| assert!(found.as_object_mut().unwrap().remove(*key).is_some()));
        found
    };
    assert_eq!(
        first("rooms", "id", json!(0), &["cells"]),
        json!({"id": 0, "name": "entry", "kind": "room", "shape": "diamond", "sealed": false, "neighborhood": "west"})
    );
    assert_eq!(
        first("rooms", "sealed", json!(true), &["id", "cells"]),
        json!({"name": null, "kind": "hall", "shape": null, "sealed": true, "neighborhood": null})
    );
    assert_eq!(
        first("passages", "door", json!("locked"), &["from", "to"]),
        json!({"one_way": false, "door": "locked", "lock": "west-east"})
    );
    let potion = json!({"kind": "health", "min": 4, "max": 4});
    assert_eq!(
        first("things", "loot", potion.clone(), &["at", "kind", "blocks"]),
        json!({"class": "decor", "loot": potion, "pain": null, "opens": null})
    );
    assert_eq!(first("things", "opens", json!("west-east"), &[])["loot"]["kind"], "key");
}

#[test]
fn until_step_stops_early_with_no_proof_and_the_last_step_gives_the_whole() {
    let whole = &objects("build plain --seed 1 --format json")[0];
    assert_eq!(*whole, objects(&format!("build plain --seed 1 --format json --until-step {}", whole["steps"]))[0]);
    let early = &objects("build plain --seed 1 --format json --until-step 3")[0];
    assert_eq!(
        (early["rooms"].as_array().unwrap().len(), &early["steps"], &early["start"]),
        (3, &json!(3), &Value::Null)
    );
    let unwinnable = checkout("tests/levels/unwinnable-key-behind-door.ron");
    assert_eq!(
        run(tempdir().unwrap().path(), &["build", unwinnable.to_str().unwrap(), "--until-step", "99"]).status,
        0
    );
}

#[test]
fn an_unwinnable_level_is_refused_with_status_1_and_the_other_levels_are_still_checked() {
    let (folder, level) = (tempdir().unwrap(), checkout("tests/levels/unwinnable-key-behind-door.ron"));
    for command in ["check", "build", "survey", "bot"] {
        let Ran { status, err, .. } = run(folder.path(), &[command, level.to_str().unwrap()]);
        assert!(
            status == 1
                && err.contains("the key for `brass` (line 9) lies behind the door that it opens")
                && err.contains("door.ron:9:9"),
            "{err}"
        );
        assert!(!err.contains('\x1b'), "colour off a terminal");
    }
    let Ran { status, out, .. } = run(folder.path(), &["check", level.to_str().unwrap(), "plain"]);
    assert_eq!((status, out.as_str()), (1, "plain: ok, proved winnable on all 100 seeds\n"));
}

#[test]
fn wrong_usage_is_status_2_and_every_command_has_an_example() {
    for arguments in [
        "build",
        "build plain --seeds 5..5",
        "build plain --seed 1 --seeds 0..2",
        "check plain --depth 0",
        "build plain --seeds 0..2 --format gif",
        "build plain --output map.png",
        "dig",
    ] {
        assert_eq!(ran(arguments).status, 2, "{arguments}");
    }
    for command in ["play", "workshop", "new", "check", "build", "survey", "bot", "replay", "completions"] {
        assert!(ran(&format!("{command} --help")).out.contains(&format!("Example:\n  dotdelve {command} ")));
    }
    assert!(ran("build plian").err.contains("did you mean `plain`?"));
}

#[test]
fn new_writes_a_level_that_passes_and_never_overwrites() {
    let (folder, name) = (tempdir().unwrap(), "my first level.txt");
    assert_eq!(
        [run(folder.path(), &["new", name]).status, run(folder.path(), &["check", name, "--seeds", "0..500"]).status],
        [0, 0]
    );
    fs::write(folder.path().join(name), "mine").unwrap();
    assert_eq!(
        (run(folder.path(), &["new", name]).status, fs::read_to_string(folder.path().join(name)).unwrap()),
        (1, "mine".to_owned())
    );
}

#[test]
fn output_goes_to_its_file_whole_or_not_at_all() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.ron"), "Level(name: \"x\", steps: [Connect()])").unwrap();
    assert_eq!(run(folder.path(), &["build", "bad.ron", "--output", "map.txt"]).status, 1);
    assert_eq!(run(folder.path(), &["build", "bad.ron", "--output", "bad.ron"]).status, 2);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert_eq!(run(folder.path(), &["build", "plain", "--format", "png", "--output", "map.png"]).out, "");
    assert_eq!(image::image_dimensions(folder.path().join("map.png")).unwrap(), (66 * 16, 58 * 16));
}

#[test]
fn a_folder_on_disk_overrides_the_catalog() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("assets")).unwrap();
    let catalog = fs::read_to_string(checkout("assets/catalog.ron")).unwrap();
    fs::write(
        folder.path().join("assets/catalog.ron"),
        catalog.replace("monsters: [", "monsters: [(name: \"Newt\", sprite: \"cat\", traits: [Swift]),"),
    )
    .unwrap();
    fs::write(folder.path().join("newt.ron"), "Level(name: \"x\", steps: [Room(Cave(9)), Monsters([(1, \"newt\")])])")
        .unwrap();
    assert_eq!(
        [
            run(folder.path(), &["check", "newt.ron"]).status,
            run(folder.path(), &["bot", "newt.ron", "--data", "."]).status
        ],
        [1, 0]
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = tempdir().unwrap();
    let mut child = dotdelve(folder.path())
        .args(["build", "plain", "--seeds", "0..1000000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let Ran { status, err, .. } = child.wait_with_output().unwrap().into();
    assert_eq!((status, err.as_str()), (0, ""));
}

#[test]
fn a_survey_gives_failures_by_cause_whatever_the_number_of_threads() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("shaky.ron"),
        "Level(name: \"x\", steps: [Repeat(3, [Room(Cave(30))]),\nIf(Chance(80), [Connect()])])",
    )
    .unwrap();
    let survey = |threads| {
        Ran::from(
            dotdelve(folder.path())
                .args(["survey", "shaky.ron", "--seeds", "0..300", "--format", "json"])
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap(),
        )
    };
    let (one, many) = (survey("1"), survey("7"));
    assert_eq!((one.status, &one.out, &one.err), (1, &many.out, &many.err));

    let figures: Value = serde_json::from_str(&one.out).unwrap();
    let (failure, passed) = (&figures["failures"][0], figures["passed"].as_u64().unwrap());
    assert!((210..270).contains(&passed) && figures["failed"] == 300 - passed && failure["cause"] == "can't be won");
    assert_eq!(figures["figures"]["rooms"]["histogram"], json!([{"from": 3, "to": 3, "count": passed}]));
    assert_eq!(run(folder.path(), &["build", "shaky.ron", "--seed", &failure["seeds"][0].to_string()]).status, 1);
}

#[test]
fn the_bot_gives_one_object_a_game() {
    let games = objects("bot two-cellars --seeds 3..5 --format json --peaceful");
    assert_eq!(
        games[1],
        json!({"seed": 4, "outcome": "won", "depth": 1, "turns": games[1]["turns"].as_u64().unwrap(), "cause": null,
            "kit": "leap", "gifts": [], "stuck": null})
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_windows_commands_say_so_in_a_line() {
    for (arguments, display) in [(&[][..], None), (&["play", "plain"], None), (&["workshop"], Some(":9876"))] {
        let folder = tempdir().unwrap();
        let mut command = dotdelve(folder.path());
        command.env("XDG_RUNTIME_DIR", folder.path()).envs(display.map(|display| ("DISPLAY", display)));
        let Ran { status, err, .. } = command.args(arguments).output().unwrap().into();
        assert!(status == 1 && err.lines().count() == 1 && err.contains("display"), "{err}");
    }
}

#[test]
fn each_export_is_written_whole_or_leaves_nothing() {
    for (format, files) in [("png", 1), ("gif", 1), ("tiled", 2)] {
        let folder = tempdir().unwrap();
        let export = |path| run(folder.path(), &["build", "two-cellars", "--format", format, "--output", path]);
        let count = || folder.path().read_dir().unwrap().count();
        fs::create_dir(folder.path().join("taken")).unwrap();
        for path in ["no/such/folder/map", "taken"] {
            let Ran { status, err, .. } = export(path);
            assert!(status == 1 && err.contains(path) && count() == 1, "{format} to {path}: {err}");
        }
        assert_eq!((export("map").status, count()), (0, 1 + files));
    }
}

#[test]
fn check_takes_a_campaign_floor_by_floor() {
    let Ran { status, out, .. } = ran("check campaign --seeds 0..2");
    assert_eq!((status, out.matches("proved winnable").count()), (0, 31), "{out}");
    let deep = ran("check endless --depth 30 --seeds 0..1").out;
    assert!(deep.starts_with("endless, floor 30,") && deep.lines().count() == 20, "{deep}");
}

#[test]
fn the_bot_plays_the_campaign_to_its_end_and_tells_the_figures() {
    let games = objects("bot --seeds 0..2 --peaceful --format json");
    assert!(games.len() == 2 && games.iter().all(|game| game["outcome"] == "won" && game["depth"] == 12), "{games:?}");
    let text = ran("bot --seeds 0..4 --naive").out;
    assert!(["The Porch", "retrace", "cause", "in wins"].iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = ran(&format!("completions {shell}")).out;
        assert!(script.contains("workshop") && script.contains("until-step"), "{shell}");
    }
}

#[test]
fn output_never_replaces_what_a_designer_wrote() {
    let folder = tempdir().unwrap();
    for (name, text) in
        [("catalog.ron", "()"), ("floor.txt", "// Mine.\nLevel()"), ("kit", "Library()"), ("mine", "Campaign()")]
    {
        fs::write(folder.path().join(name), text).unwrap();
        assert_eq!(run(folder.path(), &["build", "plain", "--output", name]).status, 2);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let (folder, closed) = (tempdir().unwrap(), std::io::pipe().unwrap().1);
    fs::write(
        folder.path().join("shaky.ron"),
        "Level(name: \"x\", steps: [Repeat(3, [Room(Cave(9))]), If(Chance(20), [Connect()])])",
    )
    .unwrap();
    for arguments in ["check shaky.ron plain", "build shaky.ron --seeds 0..40", "survey shaky.ron --seeds 0..40"] {
        let output =
            dotdelve(folder.path()).args(arguments.split(' ')).stdout(closed.try_clone().unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn output_goes_through_a_link_keeps_permissions_and_shares_no_tiles() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempdir().unwrap();
    let target = folder.path().join("target");
    symlink(&target, folder.path().join("floor.1")).unwrap();
    for format in ["text", "tiled"] {
        fs::write(&target, "").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
        assert_eq!(run(folder.path(), &["build", "plain", "--format", format, "--output", "floor.1"]).status, 0);
        let written = target.metadata().unwrap();
        assert!(written.len() > 0 && written.permissions().mode() & 0o777 == 0o600, "{format}");
    }
    assert!(folder.path().join("floor.1.tiles.png").exists());
}

#[cfg(windows)]
#[test]
fn a_pattern_is_expanded_though_no_shell_does_it() {
    let folder = tempdir().unwrap();
    for name in ["a.ron", "b.ron"] {
        assert_eq!(run(folder.path(), &["new", name]).status, 0);
    }
    let ran = run(folder.path(), &["check", "*.ron"]);
    assert!(ran.status == 0 && ran.out.contains("a.ron") && ran.out.contains("b.ron"), "{ran:?}");
}
