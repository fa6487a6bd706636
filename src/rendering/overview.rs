//! Seen from far off, a large map is one small picture and not a million tiles.

use bevy::prelude::*;

use super::camera::Viewport;
use super::geometry::{CELL, middle_of};
use super::lens::Lens;
use super::map::DrawnMap;
use super::pictures::{Pictures, to_image};
use crate::events::Mode;
use crate::grid::Region;

const MOST_CELLS_AS_TILES: usize = 40_000;
const MOST_PIXELS: u32 = 2100;

#[derive(Component)]
pub(super) struct Overview {
    edition: u32,
}

pub(super) fn is_needed(viewport: &Viewport, map: Region) -> bool {
    viewport.cells.overlap(map).is_some_and(|shown| shown.area() > MOST_CELLS_AS_TILES)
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
    let is_wanted = is_needed(&viewport, region) && (*mode.get() != Mode::Play || lens.reveals_all);
    match shown.map(Single::into_inner) {
        Some((_, overview)) if is_wanted && !drawn.is_changed() && overview.edition == pictures.edition => return,
        Some((entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    if is_wanted {
        let picture = pictures.art.map(&drawn.list, &drawn.catalog, drawn.list.cell_side_within(MOST_PIXELS));
        let size = Vec2::new(region.width as f32, region.height as f32) * CELL;
        commands.spawn((
            Overview { edition: pictures.edition },
            Sprite { custom_size: Some(size), ..Sprite::from_image(images.add(to_image(picture))) },
            Transform::from_translation(middle_of(region).extend(0.0)),
        ));
    }
}
