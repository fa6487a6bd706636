//! Each trial runs an app with a probe in it, which ends it with a JSON list of figures.

use std::sync::mpsc::channel;
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use bevy::asset::RenderAssetUsages;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::WinitSettings;
use bevy_ecs_tilemap::prelude::*;
use dotdelve::benchmarks::{descend, window_app};
use dotdelve::{DungeonReady, LayoutChanged};

use crate::common::median;

const LEVEL: &str = include_str!("../../levels/four-stages.ron");
pub const GOLD: [u8; 3] = [245, 193, 55];
const WARM_UP: usize = 60;
const FRAMES: usize = 180;
/// The frames that are watched after each change, which is long enough for a floor to be built and shown.
const AFTERMATH: usize = 40;

pub fn run(name: &str) {
    fs::write("level.ron", LEVEL).unwrap();
    let game = |command| window_app(&["dotdelve", command, "level.ron", "--seed", "1"]).unwrap();
    let campaign = || window_app(&["dotdelve", "play", "--seed", "1", "--saves", name]).unwrap();
    match name {
        "empty" => empty().run(),
        "standing" => time_updates(campaign(), |_| {}),
        "stairs" => time_updates(campaign(), descend),
        "saving" => time_updates(campaign(), |world| {
            for _ in 0..5 {
                press(world, KeyCode::Space, Key::Space);
            }
        }),
        "bare" => bare().add_systems(Last, time_frames).run(),
        "play" => game("play").add_systems(First, pace_about).add_systems(Last, time_frames).run(),
        "saves" => time_saves(game("workshop")),
        "floors" => weigh(game("play"), 100, |world, _| descend(world)),
        _ => weigh(game("workshop"), 1000, |world, round| {
            press(world, KeyCode::End, Key::End);
            save(round);
        }),
    };
}

fn finish(figures: &[f64]) -> ! {
    println!("{figures:?}");
    process::exit(0)
}

fn save(round: usize) {
    fs::write("level.ron", format!("// {round}\n{LEVEL}")).unwrap();
}

fn press(world: &mut World, key_code: KeyCode, logical_key: Key) {
    let (state, window) = (ButtonState::Pressed, Entity::PLACEHOLDER);
    world.write_message(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window });
}

/// A window that shows nothing but gold.
fn empty() -> App {
    let mut app = App::new();
    app.add_plugins(DefaultPlugins).insert_resource(ClearColor(Color::srgb_u8(GOLD[0], GOLD[1], GOLD[2])));
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app
}

/// Three full layers of 64 by 56 tiles, in a window of the game's size, and like it with no antialiasing.
fn bare() -> App {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), TilemapPlugin));
    let world = app.world_mut();
    world.insert_resource(WinitSettings::continuous());
    world.spawn((Camera2d, Msaa::Off));
    let extent = Extent3d { width: 16, height: 16, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    let image = Image::new_fill(extent, TextureDimension::D2, &[90, 80, 70, 255], format, RenderAssetUsages::all());
    let texture = TilemapTexture::Single(world.add_asset(image));
    let (size, tile_size) = (TilemapSize { x: 64, y: 56 }, TilemapTileSize { x: 16.0, y: 16.0 });
    for layer in 0..3 {
        let (mut commands, mut storage) = (world.commands(), TileStorage::empty(size));
        let map = commands.spawn_empty().id();
        fill_tilemap(TileTextureIndex(0), size, TilemapId(map), &mut commands, &mut storage);
        commands.entity(map).insert(TilemapBundle {
            grid_size: tile_size.into(),
            size,
            storage,
            texture: texture.clone(),
            tile_size,
            anchor: TilemapAnchor::Center,
            transform: Transform::from_xyz(0.0, 0.0, layer as f32),
            ..default()
        });
    }
    world.flush();
    app
}

/// A step every sixth frame, to and fro.
fn pace_about(world: &mut World, mut frame: Local<usize>) {
    *frame += 1;
    match *frame % 12 {
        0 => press(world, KeyCode::ArrowLeft, Key::ArrowLeft),
        6 => press(world, KeyCode::ArrowRight, Key::ArrowRight),
        _ => {}
    }
}

fn time_frames(mut ends: Local<Vec<Instant>>) {
    ends.push(Instant::now());
    if ends.len() > WARM_UP + FRAMES {
        finish(&[ends[WARM_UP].elapsed().as_secs_f64() * 1000.0 / FRAMES as f64]);
    }
}

/// Makes a change eleven times. Gives the median update, and the median and the worst of the longest after each change.
fn time_updates(mut app: App, change: fn(&mut World)) -> AppExit {
    #[derive(Resource)]
    struct Began(Instant);
    let begin = move |world: &mut World, mut frame: Local<usize>| {
        world.insert_resource(Began(Instant::now()));
        // It keeps the window awake.
        world.write_message(WindowEvent::RequestRedraw(RequestRedraw));
        if frame.checked_sub(WARM_UP).is_some_and(|frame| frame % AFTERMATH == 0) {
            change(world);
        }
        *frame += 1;
    };
    let end = |began: Res<Began>, mut times: Local<Vec<f64>>| {
        times.push(began.0.elapsed().as_secs_f64() * 1000.0);
        if times.len() == WARM_UP + 11 * AFTERMATH {
            let most = |times: &[f64]| times.iter().copied().fold(0.0, f64::max);
            let longest: Vec<f64> = times[WARM_UP..].chunks(AFTERMATH).map(most).collect();
            finish(&[median(times[WARM_UP..].to_vec()), median(longest.clone()), most(&longest)]);
        }
    };
    app.add_systems(First, begin).add_systems(Last, end).run()
}

/// From the write of the file to the end of the frame that holds the new dungeon, with the window asleep or awake.
fn time_saves(mut app: App) -> AppExit {
    let (sender, shown) = channel();
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(6));
        let times = (0..12).map(|round| {
            thread::sleep(Duration::from_millis(if round % 2 == 0 { 4000 } else { 1000 }));
            shown.try_iter().count();
            let began = Instant::now();
            save(round);
            shown.recv().unwrap();
            began.elapsed().as_secs_f64() * 1000.0
        });
        let times: Vec<f64> = times.collect();
        finish(&[median(times.clone()), times.into_iter().fold(0.0, f64::max)])
    });
    press(app.world_mut(), KeyCode::End, Key::End);
    let tell = move |mut changes: MessageReader<LayoutChanged>| changes.read().for_each(|_| sender.send(()).unwrap());
    app.add_systems(Last, tell).run()
}

/// Makes a change after each has shown, and gives the median entities and megabytes of the second tenth and the last.
fn weigh(mut app: App, rounds: usize, change: fn(&mut World, usize)) -> AppExit {
    let probe = move |world: &mut World, mut weights: Local<Vec<[f64; 2]>>, mut frames_since: Local<Option<u32>>| {
        // The workshop shows a layout, and play a dungeon that is ready.
        let has_shown = !world.resource::<Messages<LayoutChanged>>().is_empty()
            || !world.resource::<Messages<DungeonReady>>().is_empty();
        *frames_since = frames_since.map(|frames| frames + 1).or(has_shown.then_some(0));
        if frames_since.take_if(|frames| *frames == 1).is_none() {
            return;
        }
        weights.push([world.entities().count_spawned().into(), resident_megabytes()]);
        if weights.len() > rounds {
            let tenth = |nth: usize, figure: usize| {
                median(weights.iter().skip(nth * rounds / 10).take(rounds / 10).map(|weight| weight[figure]).collect())
            };
            finish(&[tenth(1, 0), tenth(1, 1), tenth(9, 0), tenth(9, 1)]);
        }
        world.resource_mut::<Messages<LayoutChanged>>().clear();
        world.resource_mut::<Messages<DungeonReady>>().clear();
        change(world, weights.len());
    };
    app.add_systems(Last, probe).run()
}

fn resident_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_matches(|letter: char| !letter.is_ascii_digit()).parse::<f64>().unwrap() * 1024.0 / 1e6
}
