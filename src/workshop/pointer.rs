//! Which cell the designer points at.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::bench::Bench;
use super::order::Popup;
use crate::building::BuildView;
use crate::grid::Cell;
use crate::rendering::{MapArea, Viewport};
use crate::ui::latest_state;

pub(super) fn is_over<Marker: Component>(world: &mut World) -> bool {
    let mut nodes = world.query_filtered::<&RelativeCursorPosition, With<Marker>>();
    nodes.iter(world).any(RelativeCursorPosition::cursor_over)
}

pub(super) fn under_the_mouse(world: &mut World) -> Option<Cell> {
    let is_on_the_map = is_over::<MapArea>(world) && latest_state::<Popup>(world) == Popup::Closed;
    if is_on_the_map { world.resource::<Viewport>().pointed } else { None }
}

/// The cell under the mouse, or else the pinned one.
pub(super) fn pointed(world: &mut World) -> Option<Cell> {
    let map = world.resource::<BuildView>().showing()?.dungeon.map();
    under_the_mouse(world).filter(|&cell| map.contains(cell)).or(world.resource::<Bench>().pinned)
}
