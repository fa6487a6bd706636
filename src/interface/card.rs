//! The mouse on the map: a card for whatever it points at, and a click to go there.

use std::sync::Arc;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::aiming;
use super::command::Command;
use super::pinning::{Pinned, screen_point};
use crate::catalog::Kind;
use crate::grid::{Cell, Direction};
use crate::narration::{Description, describe, describe_thing};
use crate::rendering::{Overlay, Placement, Viewport};
use crate::runtime::{Identity, Knowledge, Outlook, Sight};
use crate::ui::{FAINT, GOLD, NORMAL, SMALL, TEXT, Wheel, column, label, panel, refill};

#[derive(Component)]
struct Card;

/// Pointing at it shows the item's card.
#[derive(Component, Clone)]
pub(super) struct BagSlot(pub usize);

/// Pointing at it shows the card of that gift or kit.
#[derive(Component, Clone)]
pub(super) struct Explains(pub Arc<Kind>);

/// Pointing at it shows a card with those words.
#[derive(Component, Clone)]
pub(super) struct Tip(pub Description);

/// Points at the thing in sight that is this many from the nearest.
#[derive(Resource)]
pub(super) struct Looking(pub usize);

fn looked_at(world: &World) -> Option<Cell> {
    let (count, outlook) = (world.get_resource::<Looking>()?.0, Outlook::of(world));
    let seen = outlook
        .sightings()
        .filter(|sighting| sighting.cell != outlook.here() && outlook.knowledge(sighting.cell) == Knowledge::InSight);
    let mut cells: Vec<_> = seen
        .map(|sighting| (sighting.foe().is_none(), sighting.cell.steps_to(outlook.here()), sighting.cell))
        .collect();
    cells.sort_unstable();
    cells.dedup();
    Some(cells.get(count % cells.len().max(1)).map_or(outlook.here(), |&(.., cell)| cell))
}

/// The cell under the mouse, unless a panel is in between.
fn pointed(world: &mut World) -> Option<Cell> {
    // The card may lie over the very cell that it describes, so it lets the mouse through.
    let is_over_a_panel = world
        .query_filtered::<&Interaction, Without<Card>>()
        .iter(world)
        .any(|interaction| *interaction != Interaction::None);
    if is_over_a_panel { None } else { world.resource::<Viewport>().pointed }
}

pub(super) fn node() -> impl Bundle {
    (
        Card,
        panel(Node {
            position_type: PositionType::Absolute,
            display: Display::None,
            max_width: px(290),
            ..column(3.0)
        }),
        ZIndex(2),
    )
}

pub(super) fn click(world: &mut World, mut wheel: Local<Wheel>, mut focus: Local<MessageCursor<WindowFocused>>) {
    // The click that brings the window to the front is not meant for Dot.
    let has_come_to_the_front = focus.read(world.resource()).filter(|change| change.focused).count() > 0;
    let notches = wheel.notches(world);
    if notches != 0 {
        world.write_message(Command::Zoom(notches.signum()));
    }
    if world.resource::<ButtonInput<MouseButton>>().just_pressed(MouseButton::Left)
        && !has_come_to_the_front
        && let Some(cell) = pointed(world)
    {
        world.write_message(Command::TravelTo(cell));
    }
}

/// That component of the node under the mouse.
fn hovered<T: Component + Clone>(world: &mut World) -> Option<T> {
    let mut nodes = world.query::<(&Interaction, &T)>();
    nodes.iter(world).find(|(interaction, _)| **interaction != Interaction::None).map(|(_, found)| T::clone(found))
}

/// The item, gift or button under the mouse.
fn describe_what_is_hovered(world: &mut World) -> Option<Description> {
    if let Some(BagSlot(slot)) = hovered::<BagSlot>(world)
        && let Some(item) = Outlook::of(world).bag().item(slot)
    {
        return Some(describe_thing(&Identity::Item(item.clone())));
    }
    if let Some(Explains(kind)) = hovered::<Explains>(world) {
        return Some(describe_thing(&Identity::Relic(kind)));
    }
    hovered::<Tip>(world).map(|tip| tip.0)
}

/// The card follows the mouse once it moves, and goes when the keyboard takes over.
pub(super) fn update(world: &mut World, mut is_pointing: Local<bool>, mut was_at: Local<Option<Vec2>>) {
    let at = world.query::<&Window>().iter(world).find_map(Window::cursor_position);
    let has_moved = std::mem::replace(&mut *was_at, at).is_some_and(|before| Some(before) != at);
    *is_pointing =
        (*is_pointing || has_moved) && world.resource::<ButtonInput<KeyCode>>().get_just_pressed().len() == 0;
    let cell = pointed(world).filter(|&cell| *is_pointing && world.resource::<Sight>().of(cell) > Knowledge::Unseen);
    if let Some(cell) = cell.filter(|_| has_moved) {
        aiming::move_to(world, cell);
    }
    let aim = world.get_resource::<aiming::Aiming>().map(|aiming| aiming.aim.clone());
    // A card would hide the cells that the throw is about to reach.
    let cell = looked_at(world).or(cell).filter(|_| aim.is_none());
    world.resource_mut::<Overlay>().set_if_neq(Overlay { pointer: cell, aim, ..default() });
    let descriptions: Vec<Description> = describe_what_is_hovered(world)
        .map(|description| vec![description])
        .or_else(|| cell.map(|cell| Outlook::of(world).examine(cell).iter().map(describe).collect()))
        .unwrap_or_default();
    let mouse = world.query::<&Window>().iter(world).find_map(Window::physical_cursor_position);
    if let Some(at) = cell.map(|cell| screen_point(world, cell)).or(mouse) {
        // On the side away from Dot, unless the screen ends there.
        let share = at.x / world.resource::<Placement>().screen.x;
        let side = if share < 0.28 || (0.5..0.72).contains(&share) { Direction::East } else { Direction::West };
        let is_low = at.y > world.resource::<Placement>().screen.y / 2.0;
        let side = if cell.is_some() {
            side
        } else if is_low {
            Direction::North
        } else {
            Direction::South
        };
        Pinned { at, side }.pin::<Card>(world);
    }
    refill::<Card, _>(world, descriptions, |card, descriptions| {
        for Description { title, about, facts } in descriptions.iter().take(3) {
            card.spawn(label(title, NORMAL, GOLD));
            if !about.is_empty() {
                card.spawn(label(about, SMALL, TEXT));
            }
            if !facts.is_empty() {
                card.spawn(label(facts.join(" "), SMALL, FAINT));
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::tests::invariants::{equipped, menagerie};

    #[test]
    fn the_card_lets_the_mouse_through_and_other_panels_do_not() {
        let (mut world, cell) = (equipped(&menagerie(0)).game.world, Some(Cell::new(3, 4)));
        world.insert_resource(Viewport { pointed: cell, ..default() });
        world.spawn((Card, Interaction::Hovered));
        assert_eq!(pointed(&mut world), cell);
        world.spawn(Interaction::Hovered);
        assert_eq!(pointed(&mut world), None);
    }
}
