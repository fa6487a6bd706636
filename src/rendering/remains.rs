//! What the dead leave on the floor. No rule reads it, and it is not saved.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::geometry::centre_of;
use super::map::image;
use super::pictures::PictureKey;
use crate::events::{FloorEntered, Mode};
use crate::grid::Cell;
use crate::runtime::{Happened, Happening};

const SPRITES: [&str; 3] = ["remains_1", "remains_2", "remains_3"];
/// On the bare floor, under all terrain.
const DEPTH: f32 = 0.05;

#[derive(Component)]
struct Remains(Cell);

pub(super) fn leave(
    world: &mut World,
    (mut floors, mut happenings): (Local<MessageCursor<FloorEntered>>, Local<MessageCursor<Happened>>),
) {
    let is_a_new_floor = floors.read(world.resource()).count() > 0;
    let deaths = happenings
        .read(world.resource())
        .filter(|happened| happened.is_seen && matches!(happened.what, Happening::Slain { .. }));
    let cells: Vec<Cell> = deaths.map(|death| death.at).filter(|_| !is_a_new_floor).collect();
    if !is_a_new_floor && cells.is_empty() {
        return;
    }
    let mut remains = world.query::<(Entity, &Remains)>();
    let gone = remains.iter(world).filter(|(_, Remains(cell))| is_a_new_floor || cells.contains(cell));
    for entity in gone.map(|(entity, _)| entity).collect::<Vec<_>>() {
        world.despawn(entity);
    }
    for cell in cells {
        let picture =
            image(world, &PictureKey::Sprite(SPRITES[(cell.x + 2 * cell.y).unsigned_abs() as usize % SPRITES.len()]));
        world.spawn((
            Remains(cell),
            Sprite::from_image(picture),
            Transform::from_translation(centre_of(cell).extend(DEPTH)),
            DespawnOnExit(Mode::Play),
        ));
    }
}
