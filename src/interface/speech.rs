//! Bubbles: what a note, a door or a creature says is shown beside it.

use bevy::prelude::*;

use super::aiming::Aiming;
use super::crawl::History;
use super::pinning::{Pinned, screen_point};
use crate::grid::{Cell, Direction};
use crate::rendering::{Lens, PictureKey};
use crate::runtime::Outlook;
use crate::ui::{Frame, INK, NORMAL, column, icon, label, picture, refill};

#[derive(Component)]
struct Bubble;

pub(super) fn bubble() -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        display: Display::None,
        max_width: px(260),
        padding: UiRect::axes(px(10), px(8)),
        ..column(4.0)
    };
    (Bubble, node, Frame::Speech, ZIndex(1))
}

pub(super) fn update(world: &mut World) {
    let is_in_the_way = world.resource::<Lens>().shows_whole_map || world.contains_resource::<Aiming>();
    let speech = if is_in_the_way { Vec::new() } else { world.resource::<History>().speech() };
    // The bubble goes on the side away from Dot, so that it does not hide her.
    let side = |at: Cell| if Outlook::of(world).here().y < at.y { Direction::South } else { Direction::North };
    let place = speech.first().and_then(|said| said.at).map(|at| (at, side(at)));
    let tail = picture(world, PictureKey::Sprite("speech_tail"));
    refill::<Bubble, _>(world, (speech, place), |bubble, (speech, _)| {
        let Some((_, side)) = place else { return };
        for said in speech {
            bubble.spawn(label(&said.text, NORMAL, INK));
        }
        let middle =
            Node { position_type: PositionType::Absolute, left: percent(50), margin: px(-16).left(), ..default() };
        let (node, flip_y) = if side == Direction::North {
            (Node { bottom: px(-30), ..middle }, false)
        } else {
            (Node { top: px(-30), ..middle }, true)
        };
        bubble.spawn(icon(&tail, 32.0)).insert((node, ImageNode { flip_y, ..ImageNode::new(tail.clone()) }));
    });
    if let Some((at, side)) = place {
        // A boss is two cells tall.
        let is_a_boss =
            Outlook::of(world).sightings().any(|one| one.cell == at && one.kind().is_some_and(|kind| kind.is_a_boss()));
        let head = if is_a_boss && side == Direction::North { at.step(side) } else { at };
        Pinned { at: screen_point(world, head), side }.pin::<Bubble>(world);
    }
}
