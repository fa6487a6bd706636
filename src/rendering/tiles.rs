//! Brings the tilemap layers in line with the keyed sprite list.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::camera::Viewport;
use super::geometry::{CELL, centre_of};
use super::lens::Lens;
use super::map::DrawnMap;
use super::pictures::Pictures;
use super::{light, overview};
use crate::dungeon::KindName;
use crate::events::{FloorEntered, Mode};
use crate::grid::{Cell, Region};
use crate::runtime::Sight;
use crate::sprites::Layer;

#[derive(Resource, Default)]
pub(super) struct Layers {
    /// In the order of `Layer::ALL`.
    maps: Vec<Entity>,
    made_for: Option<(Region, KindName, u32)>,
}

/// Looks only at the cells on the screen, and writes only what differs, so the map's size costs nothing.
pub(super) fn draw(
    mut commands: Commands,
    (drawn, viewport, sight, mode): (Res<DrawnMap>, Res<Viewport>, Option<Res<Sight>>, Res<State<Mode>>),
    (mut layers, mut pictures, mut images): (ResMut<Layers>, ResMut<Pictures>, ResMut<Assets<Image>>),
    lens: Res<Lens>,
    mut floors: MessageReader<FloorEntered>,
    mut storages: Query<&mut TileStorage>,
    mut tiles: Query<(&mut TileTextureIndex, &mut TileColor)>,
) {
    let sight = if *mode.get() == Mode::Play && !lens.reveals_all { sight } else { None };
    let (list, region) = (&drawn.list, drawn.list.region());
    let needs_tiles = sight.is_some() || !overview::is_needed(&viewport, region);
    let wanted = needs_tiles.then(|| (region, list.theme.clone(), pictures.edition));
    let starts_over = floors.read().count() > 0 || layers.made_for != wanted;
    if starts_over {
        for map in layers.maps.drain(..) {
            commands.entity(map).despawn();
        }
        layers.made_for = wanted;
    } else if !(drawn.is_changed()
        || viewport.is_changed()
        || mode.is_changed()
        || lens.is_changed()
        || sight.as_ref().is_some_and(Res::is_changed))
    {
        return;
    }

    if layers.made_for.is_none() {
        return;
    }
    let size = TilemapSize { x: region.width as u32, y: region.height as u32 };
    for (index, layer) in Layer::ALL.into_iter().enumerate() {
        let sheet = pictures.sheet(layer, &list.theme, &mut images);
        if starts_over {
            layers.maps.push(commands.spawn_empty().id());
        }
        let map = layers.maps[index];
        let mut new_storage = starts_over.then(|| TileStorage::empty(size));
        let Some(storage) = new_storage.as_mut().or(storages.get_mut(map).ok().map(Mut::into_inner)) else { continue };
        for cell in viewport.cells.overlap(region).into_iter().flat_map(Region::cells) {
            // The tilemap's (0, 0) is its bottom left.
            let position = TilePos { x: (cell.x - region.x) as u32, y: (region.bottom() - 1 - cell.y) as u32 };
            let wanted = list.tile(cell, layer).and_then(|tile| {
                Some((TileTextureIndex(*sheet.slots.get(&tile)?), light::tint(sight.as_deref(), layer.covers(cell))?))
            });
            match (storage.get(&position), wanted) {
                (None, None) => {}
                (None, Some((texture_index, tint))) => {
                    let tile = TileBundle {
                        position,
                        texture_index,
                        tilemap_id: TilemapId(map),
                        color: TileColor(tint),
                        ..default()
                    };
                    storage.set(&position, commands.spawn((tile, ChildOf(map))).id());
                }
                (Some(tile), None) => {
                    storage.remove(&position);
                    commands.entity(tile).despawn();
                }
                (Some(tile), Some((texture_index, tint))) => {
                    if let Some((mut old_index, mut old_tint)) =
                        tiles.get_mut(tile).ok().filter(|(index, color)| index.0 != texture_index.0 || color.0 != tint)
                    {
                        (*old_index, old_tint.0) = (texture_index, tint);
                    }
                }
            }
        }
        if let Some(storage) = new_storage {
            let bottom_left = centre_of(Cell::new(region.x, region.bottom() - 1)) + centre_of(layer.shift()) / 2.0;
            let tile_size = TilemapTileSize { x: CELL, y: CELL };
            let (texture, transform) = (
                TilemapTexture::Single(sheet.image.clone()),
                Transform::from_translation(bottom_left.extend(index as f32)),
            );
            commands.entity(map).insert(TilemapBundle {
                grid_size: tile_size.into(),
                size,
                storage,
                texture,
                tile_size,
                transform,
                ..default()
            });
        }
    }
}
