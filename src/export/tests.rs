use std::fs;
use std::io::Cursor;
use std::process::Command;

use image::{GenericImageView, Rgba};
use serde_json::Value;
use tempfile::TempDir;

use super::animation::gif;
use super::files::{Format, save};
use super::json::write_json;
use super::png;
use crate::building::BuildStepper;
use crate::data::Data;
use crate::grid::Direction;
use crate::level::Level;
use crate::proof::solve;
use crate::sprites::{Art, Picture, SIDE, SpriteList};
use crate::testing::{built_in, built_in_text, finish};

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
    let mut decoder = options.read_info(Cursor::new(gif(&build, &art, Default::default()).unwrap())).unwrap();
    let mut screen = Picture::new(decoder.width().into(), decoder.height().into());
    let mut frames = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let part = Picture::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec()).unwrap();
        image::imageops::overlay(&mut screen, &part, frame.left.into(), frame.top.into());
        frames += 1;
    }
    assert_eq!(frames, build.steps_taken());
    assert!(
        colours(&screen)
            == colours(&image::load_from_memory(&png(&build, &art, Default::default()).unwrap()).unwrap().into())
    );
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
    let ours = image::load_from_memory(&png(&build, &art, Default::default()).unwrap()).unwrap();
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

fn tiled(build: &BuildStepper, art: &Art) -> (Value, Picture) {
    super::tiled::map(build, art, "tiles.png")
}

fn layer<'a>(map: &'a Value, name: &str) -> &'a Value {
    map["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == name).unwrap()
}

#[test]
fn all_maps_of_a_theme_have_one_tile_set_and_other_themes_only_add_to_it() {
    let (plain, art) = finished("plain");
    let (map, sheet) = tiled(&plain, &art);
    for name in ["four-stages", "temple", "puzzles", "sluices", "wilds", "02-mill"] {
        let text = built_in_text(name).replacen(
            &format!("theme: {:?}", finished(name).0.dungeon().theme),
            "theme: \"cellar\"",
            1,
        );
        let mut build = BuildStepper::new(&Level::parse(name, &text).unwrap(), 1);
        let has_one_theme = build.finish().unwrap().neighborhoods.iter().all(|stage| stage.theme.is_none());
        let (other, other_sheet) = tiled(&build, &art);
        let [own, others] = [&map, &other].map(|map| map["tilesets"][0]["tiles"].as_array().unwrap());
        assert!(others.starts_with(own), "{name}");
        assert_eq!(has_one_theme, other["tilesets"] == map["tilesets"] && other_sheet == sheet, "{name}");
    }
}

#[test]
fn a_step_is_stopped_by_a_collision_shape_exactly_where_the_dungeon_has_a_wall() {
    for name in ["temple", "caverns", "four-stages"] {
        let (build, art) = finished(name);
        let ((map, _), dungeon) = (tiled(&build, &art), build.dungeon());
        let bounds = |object: &Value| ["x", "y", "width", "height"].map(|side| object[side].as_i64().unwrap() as i32);
        let of_the_layer: Vec<[i32; 4]> =
            layer(&map, "collision")["objects"].as_array().unwrap().iter().map(bounds).collect();
        let mut of_the_tiles = Vec::new();
        for tiles in ["ground", "east walls", "south walls"].map(|name| layer(&map, name)) {
            let [left, top] = ["offsetx", "offsety"].map(|side| tiles[side].as_i64().unwrap() as i32);
            for (cell, id) in dungeon.map().cells().zip(tiles["data"].as_array().unwrap()).filter(|(_, id)| **id != 0) {
                let shapes =
                    map["tilesets"][0]["tiles"][id.as_u64().unwrap() as usize - 1]["objectgroup"]["objects"].as_array();
                let placed =
                    |[x, y, width, height]: [i32; 4]| [16 * cell.x + left + x, 16 * cell.y + top + y, width, height];
                of_the_tiles.extend(shapes.into_iter().flatten().map(bounds).map(placed));
            }
        }
        for (cell, side) in dungeon.layout.floor().flat_map(|cell| Direction::ALL.map(|side| (cell, side))) {
            let next = cell.step(side);
            // The middle of the border between them.
            let (x, y) = (8 * (cell.x + next.x + 1), 8 * (cell.y + next.y + 1));
            let stops = |shapes: &[[i32; 4]]| {
                shapes.iter().any(|&[left, top, width, height]| {
                    (left..=left + width).contains(&x) && (top..=top + height).contains(&y)
                })
            };
            let is_a_wall = !dungeon.has_a_way(cell, side)
                && (dungeon.room_at(next).is_none() || !dungeon.has_a_way(next, side.opposite()));
            assert_eq!(stops(&of_the_layer), is_a_wall, "{name} {cell} {side:?}");
            assert!(!dungeon.map().contains(next) || stops(&of_the_tiles) == is_a_wall, "{name} {cell} {side:?}");
        }
        assert_eq!(layer(&map, "rooms")["objects"].as_array().unwrap().len(), dungeon.rooms().count());
    }
}

#[test]
fn a_picture_that_is_painted_in_bands_has_no_seams() {
    let (build, art) = finished("10-throne");
    let whole = art.map(&SpriteList::of(build.dungeon()), &build.level().plan().catalog, SIDE);
    assert!(whole.width() * whole.height() > super::picture::PIXELS_A_BAND);
    assert!(image::load_from_memory(&png(&build, &art, Default::default()).unwrap()).unwrap().into_rgba8() == whole);
}
