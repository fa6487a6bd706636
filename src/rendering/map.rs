//! What there is to draw of the rooms and doors.

use std::sync::Arc;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::pictures::{PictureKey, image_of};
use crate::catalog::Catalog;
use crate::dungeon::Passage;
use crate::events::{FloorEntered, LayoutChanged};
use crate::runtime::{Happened, Happening, Outlook};
use crate::sprites::SpriteList;

/// What there is to draw. It is made anew whenever the layout changes.
#[derive(Resource)]
pub(crate) struct DrawnMap {
    pub list: SpriteList,
    pub catalog: Arc<Catalog>,
}

/// Shows this in place of the dungeon as it was built, until the layout next changes.
#[derive(Message, Clone)]
pub(crate) struct Staged(pub SpriteList);

/// That picture, painted from the catalog of the map that is drawn.
pub(super) fn image(world: &mut World, key: &PictureKey) -> Handle<Image> {
    let catalog = world.resource::<DrawnMap>().catalog.clone();
    image_of(world, key, &catalog)
}

pub(super) fn stage(mut staged: MessageReader<Staged>, mut drawn: ResMut<DrawnMap>) {
    if let Some(Staged(list)) = staged.read().last() {
        drawn.list = list.clone();
    }
}

pub(super) fn derive_map(mut commands: Commands, mut changes: MessageReader<LayoutChanged>) {
    if let Some(change) = changes.read().last() {
        commands.insert_resource(DrawnMap { list: SpriteList::of(&change.dungeon), catalog: change.catalog.clone() });
    }
}

pub(super) fn derive_map_in_play(
    world: &mut World,
    (mut floors, mut happenings): (Local<MessageCursor<FloorEntered>>, Local<MessageCursor<Happened>>),
    mut barriers: Local<Vec<Passage>>,
) {
    let (mut is_stale, mut has_happened) = (floors.read(world.resource()).count() > 0, false);
    for Happened { what, .. } in happenings.read(world.resource()) {
        has_happened = true;
        is_stale |= matches!(
            what,
            Happening::DoorFound | Happening::DoorOpened { .. } | Happening::DoorTried { opens: true, .. }
        );
    }
    if is_stale || has_happened && *barriers != Outlook::of(world).barriers() {
        let outlook = Outlook::of(world);
        *barriers = outlook.barriers();
        world.insert_resource(DrawnMap {
            list: SpriteList::of_scenery(&outlook.scenery()),
            catalog: outlook.catalog().clone(),
        });
    }
}
