//! The minimap: a chart of the cells around Dot.

use bevy::prelude::*;

use super::chart::{NIGHT, chart};
use super::command::Command;
use crate::grid::Region;
use crate::rendering::{Pictures, to_image};
use crate::runtime::{Outlook, Sight};
use crate::ui::{Crisp, Frame};

const CELLS: IVec2 = IVec2::new(37, 23);
const PIXELS_A_CELL: i32 = 5;

#[derive(Component)]
struct Minimap;

pub(super) fn node() -> impl Bundle {
    let pixels = (CELLS * PIXELS_A_CELL).as_vec2();
    let picture = (Minimap, ImageNode::default(), Crisp { pixels, wanted: pixels.x });
    (
        Button,
        Command::WholeMap,
        Frame::Panel,
        Node { flex_shrink: 0.0, padding: px(7).all(), align_self: AlignSelf::FlexStart, ..default() },
        children![picture],
    )
}

pub(super) fn update(world: &mut World) {
    let Ok((node, shown)) = world.query_filtered::<(Entity, &ImageNode), With<Minimap>>().single(world) else { return };
    if shown.image == ImageNode::default().image || world.is_resource_changed::<Sight>() {
        let outlook = Outlook::of(world);
        let view = Region::new(outlook.here().x - CELLS.x / 2, outlook.here().y - CELLS.y / 2, CELLS.x, CELLS.y);
        let picture = chart(&outlook, &world.resource::<Pictures>().art, view, PIXELS_A_CELL, &NIGHT).picture;
        let image = world.resource_mut::<Assets<Image>>().add(to_image(picture));
        world.entity_mut(node).insert(ImageNode::new(image));
    }
}
