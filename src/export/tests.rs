use std::fs;
use std::io::Cursor;
use std::process::Command;

use image::{GenericImageView, Rgba};
use serde_json::Value;
use tempfile::TempDir;

use super::animation::gif;
use super::files::{Format, png, save};
use super::json::write_json;
use crate::building::BuildStepper;
use crate::data::Data;
use crate::proof::solve;
use crate::sprites::{Art, Picture, SIDE};
use crate::testing::{built_in, finish};

fn finished(name: &str) -> (BuildStepper, Art) {
    let mut build = BuildStepper::new(&built_in(name), 7);
    build.finish().unwrap();
    (build, Art::parse(&Art::files(&Data::default())).unwrap())
}

fn colours(picture: &Picture) -> Vec<[u8; 3]> {
    picture.pixels().map(|&Rgba([red, green, blue, _])| [red, green, blue]).collect()
}

#[test]
fn the_gif_has_a_frame_for_each_step_and_ends_on_the_png() {
    let (build, art) = finished("two-cellars");
    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(Cursor::new(gif(&build, &art).unwrap())).unwrap();
    let mut screen = Picture::new(decoder.width().into(), decoder.height().into());
    let mut frames = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let part = Picture::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec()).unwrap();
        image::imageops::overlay(&mut screen, &part, frame.left.into(), frame.top.into());
        frames += 1;
    }
    assert_eq!(frames, build.steps_taken());
    assert!(colours(&screen) == colours(&image::load_from_memory(&png(&build, &art).unwrap()).unwrap().into()));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Tiled's tmxrasterizer on the PATH")]
fn tiled_itself_draws_the_map_as_the_png_shows_it() {
    ["four-stages", "wilds"].into_iter().for_each(compare_with_tiled);
}

fn compare_with_tiled(name: &str) {
    let ((build, art), folder) = (finished(name), TempDir::new().unwrap());
    let (map, drawn) = (folder.path().join("a map.tmj"), folder.path().join("drawn.png"));
    save(Format::Tiled, &build, &art, &map).unwrap();
    let json: Value = serde_json::from_slice(&fs::read(&map).unwrap()).unwrap();
    let layer = |name: &str| json["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == name).unwrap();
    let objects = |name| layer(name)["objects"].as_array().unwrap().len();
    let dungeon = build.dungeon();
    assert_eq!(
        ["things", "passages", "neighborhoods"].map(objects),
        [dungeon.things().count() + 1, dungeon.passages.iter().len(), dungeon.neighborhoods.len()]
    );

    let mut tiled = Command::new("tmxrasterizer");
    tiled.env("QT_QPA_PLATFORM", "offscreen").args(["--hide-layer", "passages", "--hide-layer", "neighborhoods"]);
    tiled.args(["--hide-layer", "terrain kinds"]);
    assert!(tiled.arg(&map).arg(&drawn).output().expect("scripts/test installs Tiled").status.success());
    let theirs = image::open(drawn).unwrap();
    let ours = image::load_from_memory(&png(&build, &art).unwrap()).unwrap();
    // Ours has a margin of one cell, whose walls reach a little way in, and the two round a blend differently.
    let differs = |(x, y, Rgba(own)): (u32, u32, Rgba<u8>)| {
        let Rgba(other) = theirs.get_pixel(x, y);
        x.min(y) >= SIDE / 4 && other[3] == u8::MAX && own.iter().zip(other).any(|(own, other)| own.abs_diff(other) > 3)
    };
    assert_eq!(
        ours.view(SIDE, SIDE, theirs.width(), theirs.height()).pixels().filter(|&pixel| differs(pixel)).count(),
        0
    );
    let covered = theirs.pixels().filter(|(.., pixel)| pixel[3] == u8::MAX).count();
    assert!(covered > dungeon.layout.floor().count() * 256);
}

#[test]
fn a_failed_export_leaves_no_file() {
    let ((build, art), folder) = (finished("plain"), TempDir::new().unwrap());
    fs::create_dir(folder.path().join("taken.tmj")).unwrap();
    assert!(save(Format::Tiled, &build, &art, &folder.path().join("taken.tmj")).is_err());
    assert!(save(Format::Png, &build, &art, &folder.path().join("missing/map.png")).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn the_json_lists_terrain_puzzles_and_mechanisms() {
    let json = |name: &str| {
        let (dungeon, mut bytes) = (finish(&built_in(name), 1).unwrap(), Vec::new());
        write_json(&dungeon, 0, solve(&dungeon).as_deref(), &mut bytes).unwrap();
        serde_json::from_slice::<serde_json::Value>(&bytes).unwrap()
    };
    let column = |list: &serde_json::Value, field: &str| -> Vec<String> {
        list.as_array().unwrap().iter().filter_map(|entry| Some(entry[field].as_str()?.to_owned())).collect()
    };
    let [plain, temple, garden] = ["plain", "temple", "puzzles"].map(json);
    assert_eq!([&plain["terrain"], &plain["puzzles"]], [&serde_json::json!([]); 2]);
    assert_eq!(
        column(&garden["puzzles"], "kind"),
        ["blocks", "slide", "mirrors", "lamps", "tread", "riddle", "ambush"]
    );
    assert_eq!(column(&garden["terrain"], "kind"), ["Ice"]);
    let sluices = json("sluices");
    assert_eq!(column(&sluices["terrain"], "when"), ["On(\"gold\")", "Off(\"blue\")"]);
    let has_all =
        |found: Vec<String>, wanted: &[&str]| wanted.iter().all(|name| found.iter().any(|found| found == name));
    assert!(has_all(column(&temple["passages"], "door"), &["small_lock", "bolted", "cracked", "window", "barrier"]));
    assert!(has_all(column(&temple["passages"], "back_when"), &["On(\"red\")", "Cleared(\"barracks\")"]));
    assert!(has_all(column(&temple["things"], "kind"), &["small_key", "switch", "block", "plate", "portal"]));
}
