//! The drawn frames of panels and buttons.

use bevy::prelude::*;
use bevy::ui::VisualBox;

use crate::building::BuildView;
use crate::rendering::{FRAME_CORNER, PictureKey, Pictures, image_of};

/// The interface's pixels for each of the art's.
const ZOOM: f32 = 2.0;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    Panel,
    Button,
    Chosen,
    Slot,
    Speech,
    Danger,
}

impl Frame {
    pub fn of_a_button(is_chosen: bool) -> Self {
        if is_chosen { Self::Chosen } else { Self::Button }
    }

    fn sprite(self, is_pointed_at: bool) -> &'static str {
        match self {
            Self::Button | Self::Slot if is_pointed_at => "frame_button_lit",
            Self::Panel => "frame_panel",
            Self::Button => "frame_button",
            Self::Chosen => "frame_chosen",
            Self::Slot => "frame_slot",
            Self::Speech => "frame_speech",
            Self::Danger => "frame_danger",
        }
    }
}

/// What a node's frame was last painted from.
#[derive(Component, Clone, Copy, PartialEq)]
struct Painted {
    sprite: &'static str,
    edition: u32,
    zoom: f32,
}

/// The screen's own pixels for each of the interface's.
pub(crate) fn screen_scale(world: &mut World) -> f32 {
    world.query::<&Window>().iter(world).next().map_or(1.0, Window::scale_factor)
        * world.get_resource::<UiScale>().map_or(1.0, |scale| scale.0)
}

pub(super) fn paint(world: &mut World) {
    let scale = screen_scale(world);
    let (zoom, edition) = ((ZOOM * scale).floor().max(1.0) / scale, world.resource::<Pictures>().edition);
    let mut frames = world.query::<(Entity, &Frame, Option<&Interaction>, Option<&Painted>)>();
    let stale = frames.iter(world).filter_map(|(node, frame, interaction, painted)| {
        let sprite = frame.sprite(interaction.is_some_and(|interaction| *interaction != Interaction::None));
        Some((node, Painted { sprite, edition, zoom })).filter(|(_, wanted)| painted != Some(wanted))
    });
    for (node, wanted) in stale.collect::<Vec<_>>() {
        let slicer =
            TextureSlicer { border: BorderRect::all(FRAME_CORNER as f32), max_corner_scale: zoom, ..default() };
        let catalog = world.resource::<BuildView>().catalog.clone();
        let image = ImageNode::new(image_of(world, &PictureKey::Frame(wanted.sprite), &catalog))
            .with_mode(NodeImageMode::Sliced(slicer));
        world.entity_mut(node).insert((ImageNode { visual_box: VisualBox::BorderBox, ..image }, wanted));
    }
}
