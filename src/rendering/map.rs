//! What there is to draw of the rooms and doors.

use std::sync::Arc;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use crate::catalog::Catalog;
use crate::events::{FloorEntered, LayoutChanged};
use crate::runtime::{Happened, Happening, Outlook};
use crate::sprites::SpriteList;

/// What there is to draw. It is made anew whenever the layout changes.
#[derive(Resource)]
pub(super) struct DrawnMap {
    pub list: SpriteList,
    pub catalog: Arc<Catalog>,
}

pub(super) fn derive_map(mut commands: Commands, mut changes: MessageReader<LayoutChanged>) {
    if let Some(change) = changes.read().last() {
        commands.insert_resource(DrawnMap { list: SpriteList::of(&change.dungeon), catalog: change.catalog.clone() });
    }
}

pub(super) fn derive_map_in_play(
    world: &mut World,
    (mut floors, mut happenings): (Local<MessageCursor<FloorEntered>>, Local<MessageCursor<Happened>>),
) {
    let is_of_a_door =
        |happened: &&Happened| matches!(happened.what, Happening::DoorFound | Happening::DoorOpened { .. });
    if floors.read(world.resource()).count() + happenings.read(world.resource()).filter(is_of_a_door).count() > 0 {
        let outlook = Outlook::of(world);
        world
            .insert_resource(DrawnMap { list: SpriteList::of(&outlook.scenery()), catalog: outlook.catalog().clone() });
    }
}
