//! The mouse in the workshop: dragging the map and the timeline, the wheel, and dropped files.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::bench::Bench;
use super::listing::Listing;
use super::order::Order;
use super::pointer::{is_over, under_the_mouse};
use super::timeline::Track;
use crate::building::BuildView;
use crate::events::PaceRequested;
use crate::grid::Cell;
use crate::rendering::MapView;
use crate::ui::Wheel;

/// A press that moves fewer pixels than this is a click.
const SLACK: f32 = 4.0;
const ROWS_A_NOTCH: isize = 3;

/// A press that began on the map.
pub(super) struct Grip {
    at: Vec2,
    has_moved: bool,
}

pub(super) fn obey(world: &mut World, mut wheel: Local<Wheel>, mut grip: Local<Option<Grip>>) {
    for drop in world.resource_mut::<Messages<FileDragAndDrop>>().drain().collect::<Vec<_>>() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            world.write_message(Order::Dropped(path_buf));
        }
    }
    let notches = wheel.notches(world);
    if notches != 0 && is_over::<Listing>(world) {
        world.write_message(Order::Scroll(-notches as isize * ROWS_A_NOTCH));
    } else if notches != 0 && under_the_mouse(world).is_some() {
        world.resource_mut::<MapView>().zoom(notches > 0, true);
    }
    drag_the_timeline(world);
    drag_the_map(world, &mut grip);
}

fn drag_the_timeline(world: &mut World) {
    let mut tracks = world.query_filtered::<(&Interaction, &RelativeCursorPosition), With<Track>>();
    let held = tracks.iter(world).find(|(interaction, _)| **interaction == Interaction::Pressed);
    // A node's own coordinates run from -0.5 to 0.5.
    let Some(share) = held.and_then(|(_, cursor)| cursor.normalized).map(|at| (at.x + 0.5).clamp(0.0, 1.0)) else {
        return;
    };
    let step = (share * world.resource::<BuildView>().steps().len() as f32).round() as usize;
    if world.resource::<BuildView>().showing().is_some_and(|showing| showing.steps_taken() != step) {
        world.write_message(Order::Pace(PaceRequested::StopAt(step)));
    }
}

fn drag_the_map(world: &mut World, grip: &mut Option<Grip>) {
    const BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
    let at = world.query::<&Window>().iter(world).find_map(Window::physical_cursor_position);
    let (cell, buttons) = (under_the_mouse(world), world.resource::<ButtonInput<MouseButton>>());
    let is_held = buttons.any_pressed(BUTTONS);
    if buttons.any_just_pressed(BUTTONS) && cell.is_some() {
        *grip = at.map(|at| Grip { at, has_moved: false });
    }
    if let Some((grip, at)) = grip.as_mut().zip(at).filter(|(grip, at)| grip.has_moved || grip.at.distance(*at) > SLACK)
    {
        world.resource_mut::<MapView>().pan(grip.at - at);
        *grip = Grip { at, has_moved: true };
    }
    if !is_held && grip.take().is_some_and(|grip| !grip.has_moved) {
        let is_floor = |&cell: &Cell| {
            world.resource::<BuildView>().showing().is_some_and(|showing| showing.dungeon.room_at(cell).is_some())
        };
        let cell = cell.filter(is_floor);
        world.resource_mut::<Bench>().pinned = cell;
    }
}
