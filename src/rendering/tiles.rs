//! Brings the tilemap layers in line with the keyed sprite list, and with the terrain as Dot remembers it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::geometry::{CELL, centre_of};
use super::lens::Lens;
use super::light;
use super::map::DrawnMap;
use super::pictures::{Pictures, TileSheet};
use super::sheets::{SheetKey, TileKey};
use super::viewport::Viewport;
use crate::catalog::{Ground, TerrainId};
use crate::events::{FloorEntered, Mode};
use crate::grid::{Cell, Region};
use crate::runtime::{Floor, Knowledge, Landscape, Sight};
use crate::sprites::{Layer, TerrainPiece, TerrainView, Tier};

const BEATS_A_SECOND: f32 = 4.0;

/// A tilemap is made when its first tile is wanted, since each theme and each kind of terrain needs its own.
#[derive(Resource, Default)]
pub(super) struct Layers {
    maps: HashMap<MapKey, Entity>,
    tiles: HashMap<Cell, Vec<(Wanted, Entity)>>,
    /// The cells whose terrain moves.
    moving: HashSet<Cell>,
    beat: u8,
    made_for: Option<(Region, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct MapKey {
    sheet: SheetKey,
    tier: Option<Tier>,
}

#[derive(Clone, PartialEq)]
struct Wanted {
    map: MapKey,
    tile: TileKey,
    tint: Color,
}

impl MapKey {
    fn place(&self, region: Region) -> Vec3 {
        let (shift, depth) = match (self.sheet.clone(), self.tier) {
            (SheetKey::Stone(layer, _), _) => (layer.shift(), f32::from(layer as u8)),
            (SheetKey::Terrain(id), tier) => {
                // Gas lies over all but the creatures and their marks, and all else under the walls.
                let depth =
                    if tier == Some(Tier::Gas) { 12.7 } else { 0.1 + 0.2 * tier.map_or(0, |tier| tier as u8) as f32 };
                (Cell::default(), depth + 0.1 * id.index() as f32 / TerrainId::LIMIT as f32)
            }
        };
        (centre_of(Cell::new(region.x, region.bottom() - 1)) + centre_of(shift) / 2.0).extend(depth)
    }
}

/// What the tiles are drawn from.
struct Sources<'a> {
    drawn: &'a DrawnMap,
    /// None where all is shown.
    sight: Option<&'a Sight>,
    /// In the developer's view of a floor in play.
    landscape: Option<&'a Landscape>,
    beat: u8,
}

impl Sources<'_> {
    fn ground(&self, cell: Cell) -> Option<Ground> {
        let built = self.drawn.list.ground(cell)?;
        match self.sight {
            Some(sight) => (sight.of(cell) > Knowledge::Unseen).then(|| sight.ground_of(cell)),
            None => Some(self.landscape.map_or(built, |landscape| landscape.at(cell))),
        }
    }

    /// The cell's tiles, and whether any of them is animated. What Dot only remembers stands still.
    fn tiles_of(&self, cell: Cell) -> (Vec<Wanted>, bool) {
        let (list, kinds) = (&self.drawn.list, &self.drawn.catalog.terrain);
        let stone = |layer: Layer| {
            let tile = match self.sight {
                Some(sight) => list.tile_as_known(cell, layer, |cell| sight.of(cell) > Knowledge::Unseen),
                None => list.tile(cell, layer),
            };
            let (tile, tint) = (TileKey::Stone(tile?), Color::WHITE);
            Some(Wanted {
                map: MapKey { sheet: SheetKey::Stone(layer, list.theme_at(cell).clone()), tier: None },
                tile,
                tint,
            })
        };
        let mut wanted: Vec<Wanted> = Layer::ALL.into_iter().filter_map(stone).collect();
        let is_watched = self.sight.is_none_or(|sight| sight.shows_the_ground_of(cell));
        let view =
            TerrainView { kinds, ground: |cell| self.ground(cell), beat: if is_watched { self.beat } else { 0 } };
        let mut moves = false;
        for TerrainPiece { tier, kind, tile } in view.pieces(cell) {
            // All but gas lies under the light.
            let light = light::tint(self.sight.filter(|_| tier == Tier::Gas), cell);
            let gas = self.ground(cell).and_then(|ground| ground.gas).filter(|_| tier == Tier::Gas);
            let tint = light.with_alpha(gas.map_or(1.0, |gas| {
                (0.2 + 0.05 * f32::from(gas.turns)).min(0.5) + if kinds[kind].hides { 0.3 } else { 0.0 }
            }));
            wanted.push(Wanted {
                map: MapKey { sheet: SheetKey::Terrain(kind), tier: Some(tier) },
                tile: TileKey::Terrain(tile),
                tint,
            });
            moves |= is_watched && kinds[kind].appearance.moves;
        }
        (wanted, moves)
    }
}

/// Looks only at the cells on the screen, and writes only what differs, so the map's size costs nothing.
pub(super) fn draw(
    mut commands: Commands,
    (drawn, viewport, mode, lens): (Res<DrawnMap>, Res<Viewport>, Res<State<Mode>>, Res<Lens>),
    (sight, floor, time): (Option<Res<Sight>>, Option<Res<Floor>>, Res<Time<Real>>),
    (mut layers, mut pictures, mut images): (ResMut<Layers>, ResMut<Pictures>, ResMut<Assets<Image>>),
    mut floors: MessageReader<FloorEntered>,
) {
    let (is_playing, region) = (*mode.get() == Mode::Play, drawn.list.region().grown(1));
    let has_looked = is_playing && sight.as_ref().is_some_and(Res::is_changed);
    let sight = sight.as_deref().filter(|_| is_playing && !lens.reveals_all);
    let needs_tiles = if sight.is_some() { !lens.shows_whole_map } else { !viewport.is_far_from(drawn.list.region()) };
    let made_for = needs_tiles.then_some((region, pictures.edition));
    let starts_over = floors.read().count() > 0 || layers.made_for != made_for;
    if starts_over {
        for (_, map) in layers.maps.drain() {
            commands.entity(map).despawn();
        }
        *layers = Layers { made_for, ..default() };
    }
    let beat = if lens.is_still { 0 } else { (time.elapsed_secs_wrapped() * BEATS_A_SECOND) as u32 as u8 };
    let is_a_new_beat = std::mem::replace(&mut layers.beat, beat) != beat;
    let shown = viewport.cells.overlap(region).filter(|_| needs_tiles).unwrap_or_default();
    let cells: Vec<Cell> = if starts_over
        || has_looked
        || drawn.is_changed()
        || viewport.is_changed()
        || mode.is_changed()
        || lens.is_changed()
    {
        shown.cells().collect()
    } else if is_a_new_beat {
        layers.moving.iter().copied().filter(|&cell| shown.contains(cell)).collect()
    } else {
        return;
    };
    // A floor that is being left may have another catalog than the map that is drawn.
    let in_play = floor.as_deref().filter(|floor| is_playing && Arc::ptr_eq(&floor.catalog, &drawn.catalog));
    if sight.is_some() && in_play.is_none() {
        return;
    }
    let sources = Sources { drawn: &drawn, sight, landscape: in_play.map(|floor| &floor.landscape), beat };
    for cell in cells {
        let (wanted, moves) = sources.tiles_of(cell);
        _ = if moves { layers.moving.insert(cell) } else { layers.moving.remove(&cell) };
        layers.show(cell, wanted, &drawn, &mut pictures, &mut images, &mut commands);
    }
}

impl Layers {
    fn show(
        &mut self,
        cell: Cell,
        wanted: Vec<Wanted>,
        drawn: &DrawnMap,
        pictures: &mut Pictures,
        images: &mut Assets<Image>,
        commands: &mut Commands,
    ) {
        if self.tiles.get(&cell).into_iter().flatten().map(|(shown, _)| shown).eq(&wanted) {
            return;
        }
        let (region, mut former) = (drawn.list.region().grown(1), self.tiles.remove(&cell).unwrap_or_default());
        for wanted in wanted {
            let sheet = pictures.sheet(&wanted.map.sheet, &drawn.catalog, images);
            let Some(&slot) = sheet.slots.get(&wanted.tile) else { continue };
            let (texture_index, color) = (TileTextureIndex(slot), TileColor(wanted.tint));
            let tile = match former.extract_if(.., |(shown, _)| shown.map == wanted.map).next() {
                Some((shown, tile)) if shown == wanted => tile,
                Some((_, tile)) => commands.entity(tile).insert((texture_index, color)).id(),
                None => {
                    let map = *self
                        .maps
                        .entry(wanted.map.clone())
                        .or_insert_with(|| commands.spawn(tilemap(&wanted.map, sheet, region)).id());
                    // The tilemap's (0, 0) is its bottom left.
                    let position = TilePos { x: (cell.x - region.x) as u32, y: (region.bottom() - 1 - cell.y) as u32 };
                    commands
                        .spawn((
                            TileBundle { position, texture_index, tilemap_id: TilemapId(map), color, ..default() },
                            ChildOf(map),
                        ))
                        .id()
                }
            };
            self.tiles.entry(cell).or_default().push((wanted, tile));
        }
        for (_, tile) in former {
            commands.entity(tile).despawn();
        }
    }
}

/// Its storage stays empty: drawing needs none, and one for each layer of a large map would be 8 MB.
fn tilemap(key: &MapKey, sheet: &TileSheet, region: Region) -> TilemapBundle {
    let (size, tile_size) =
        (TilemapSize { x: region.width as u32, y: region.height as u32 }, TilemapTileSize { x: CELL, y: CELL });
    let (texture, transform) =
        (TilemapTexture::Single(sheet.image.clone()), Transform::from_translation(key.place(region)));
    TilemapBundle { grid_size: tile_size.into(), size, texture, tile_size, transform, ..default() }
}
