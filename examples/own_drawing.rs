//! A Bevy app that takes its dungeons from `BuildingPlugin`, and draws them in a way of its own.
//!
//! `cargo run --example own_drawing [LEVEL]`. Space builds the next seed, and saving the file builds it again.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use dotdelve::{BuildRequested, BuildStatus, BuildingPlugin, Cell, Direction, LayoutChanged};

#[derive(Component)]
struct Drawn;

fn main() -> AppExit {
    let level = std::env::args().nth(1).unwrap_or_else(|| "four-stages".to_owned());
    App::new()
        .add_plugins((DefaultPlugins, BuildingPlugin::new(level)))
        .add_systems(Startup, begin)
        .add_systems(Update, (next_seed, draw, complain.run_if(resource_changed::<BuildStatus>)))
        .run()
}

fn begin(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.write_message(BuildRequested::watched(0));
}

fn next_seed(keys: Res<ButtonInput<KeyCode>>, mut seed: Local<u64>, mut requests: MessageWriter<BuildRequested>) {
    if keys.just_pressed(KeyCode::Space) {
        *seed += 1;
        requests.write(BuildRequested::watched(*seed));
    }
}

fn complain(status: Res<BuildStatus>) {
    if let Some(report) = status.error() {
        eprintln!("{report}");
    }
}

/// A cell is one unit wide. The dungeon's y runs down, and Bevy's runs up.
fn position(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, -cell.y as f32)
}

fn patch(colour: Color, at: Vec2, size: Vec2, layer: f32) -> impl Bundle {
    (Drawn, Sprite::from_color(colour, size), Transform::from_translation(at.extend(layer)))
}

fn draw(
    mut commands: Commands,
    mut changes: MessageReader<LayoutChanged>,
    drawn: Query<Entity, With<Drawn>>,
    camera: Single<Entity, With<Camera>>,
) {
    let Some(dungeon) = changes.read().last().map(LayoutChanged::dungeon) else { return };
    drawn.iter().for_each(|entity| commands.entity(entity).despawn());

    let far_corner = position(Cell::new(dungeon.map().width, dungeon.map().height));
    let scaling_mode = ScalingMode::AutoMin { min_width: far_corner.x + 2.0, min_height: 2.0 - far_corner.y };
    commands.entity(*camera).insert((
        Projection::Orthographic(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }),
        Transform::from_translation((far_corner / 2.0).extend(0.0)),
    ));

    for (index, (_, room)) in dungeon.rooms().enumerate() {
        let colour = Color::hsl(index as f32 * 47.0 % 360.0, if room.is_hall() { 0.0 } else { 0.45 }, 0.4);
        for &cell in room.cells() {
            commands.spawn(patch(colour, position(cell), Vec2::ONE, 0.0));
            // Rooms may touch, so a wall or a locked door is a line between two cells.
            for side in Direction::ALL
                .into_iter()
                .filter(|&side| !dungeon.leads(cell, side) || dungeon.lock_on(cell, side).is_some())
            {
                let colour =
                    if dungeon.lock_on(cell, side).is_some() { Color::srgb(1.0, 0.2, 0.2) } else { Color::WHITE };
                let outward = position(cell.step(side)) - position(cell);
                let size = Vec2::splat(1.15) - outward.abs();
                commands.spawn(patch(colour, position(cell) + outward / 2.0, size, 1.0));
            }
        }
    }
    for thing in dungeon.things() {
        commands.spawn(patch(Color::srgb(1.0, 0.8, 0.2), position(thing.at()), Vec2::splat(0.5), 2.0));
    }
}
