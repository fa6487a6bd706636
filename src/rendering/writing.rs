//! Numbers and words on the map.

use bevy::prelude::*;

use super::geometry::{CELL, Placement};

/// Marks a sprite of text. Its pixels are finer than the map's, and still cover whole ones of the screen.
#[derive(Component)]
pub(super) struct Writing;

pub(super) fn keep_sharp(placement: Res<Placement>, mut writings: Query<&mut Transform, With<Writing>>) {
    let zoom = placement.cell_side / CELL;
    let scale = Vec2::splat((zoom * 0.75).round().max(1.0) / zoom).extend(1.0);
    for mut transform in writings.iter_mut().filter(|transform| transform.scale != scale) {
        transform.scale = scale;
    }
}
