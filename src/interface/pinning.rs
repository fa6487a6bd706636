//! Keeps a panel beside the thing that it speaks of, and on the screen.

use bevy::prelude::*;

use crate::grid::{Cell, Direction};
use crate::rendering::Placement;

/// In the screen's own pixels.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) struct Pinned {
    pub at: Vec2,
    pub side: Direction,
}

pub(super) fn screen_point(world: &World, cell: Cell) -> Vec2 {
    world.resource::<Placement>().middle_of(cell)
}

impl Pinned {
    pub fn pin<Marker: Component>(self, world: &mut World) {
        if let Ok(node) = world.query_filtered::<Entity, With<Marker>>().single(world) {
            world.entity_mut(node).insert(self);
        }
    }
}

/// A panel's size is known only a frame after it is filled, so it is hidden until it has come to rest.
pub(super) fn follow(
    placement: Res<Placement>,
    mut panels: Query<(&Pinned, Ref<Children>, &ComputedNode, &mut Node, &mut Visibility)>,
) {
    for (pinned, children, computed, mut node, mut visibility) in &mut panels {
        let (size, toward) = (computed.size(), Cell::default().step(pinned.side));
        let middle = pinned.at + Vec2::new(toward.x as f32, toward.y as f32) * (size / 2.0 + 0.8 * placement.cell_side);
        let corner = (middle - size / 2.0).min(placement.screen - size).max(Vec2::ZERO).round()
            * computed.inverse_scale_factor();
        if (node.left, node.top) != (px(corner.x), px(corner.y)) {
            (node.left, node.top) = (px(corner.x), px(corner.y));
        }
        visibility.set_if_neq(if children.is_changed() { Visibility::Hidden } else { Visibility::Inherited });
    }
}
