//! Seen from far off, a large map is one small picture and not a million tiles.

use bevy::prelude::*;

use super::geometry::{CELL, middle_of};
use super::lens::Lens;
use super::map::DrawnMap;
use super::pictures::{Pictures, to_image};
use super::viewport::Viewport;
use crate::events::Mode;

const MOST_PIXELS: u32 = 2100;

#[derive(Component)]
pub(super) struct Overview {
    edition: u32,
}

pub(super) fn draw(
    mut commands: Commands,
    (drawn, viewport, pictures): (Res<DrawnMap>, Res<Viewport>, Res<Pictures>),
    (mode, lens): (Res<State<Mode>>, Res<Lens>),
    shown: Option<Single<(Entity, &Overview)>>,
    mut images: ResMut<Assets<Image>>,
) {
    let region = drawn.list.region();
    // It would show a player what she hasn't seen.
    let is_wanted = viewport.is_far_from(region) && (*mode.get() != Mode::Play || lens.reveals_all);
    match shown.map(Single::into_inner) {
        Some((_, overview)) if is_wanted && !drawn.is_changed() && overview.edition == pictures.edition => return,
        Some((entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    if is_wanted {
        let picture = pictures.art.map(&drawn.list, &drawn.catalog, region.cell_side_within(MOST_PIXELS));
        let size = Vec2::new(region.width as f32, region.height as f32) * CELL;
        commands.spawn((
            Overview { edition: pictures.edition },
            Sprite { custom_size: Some(size), ..Sprite::from_image(images.add(to_image(picture))) },
            Transform::from_translation(middle_of(region).extend(0.0)),
        ));
    }
}
