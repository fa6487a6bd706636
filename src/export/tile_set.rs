//! The tile set of a Tiled map. It holds all that any map of its theme can show, so that all of them share it.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::catalog::{Catalog, Class, Stratum, TerrainId};
use crate::dungeon::{
    Emblem, KindName, LockId, Look, PartLook, PieceLook, PuzzleKind, RelicId, Saying, Setting, Signal, Wear,
};
use crate::grid::{Direction, Region};
use crate::sprites::{Art, Fitting, Layer, Picture, SIDE, TerrainTile, Tile};

pub(super) const PIXELS: i32 = SIDE as i32;
/// A wall between two rooms has no cell of its own.
const THIN_WALL: i32 = 2;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Tile(Tile, KindName),
    /// Moved half a cell to the west.
    EastHalf(Tile, KindName),
    Terrain(TerrainId, TerrainTile),
    Look(Look),
}

/// What a game is told of a tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TileType {
    name: &'static str,
    terrain: Option<TerrainId>,
    /// In the tile's own pixels.
    collision: Option<[i32; 4]>,
}

pub(super) struct TileSet<'a> {
    art: &'a Art,
    catalog: &'a Catalog,
    ids: HashMap<Key, usize>,
    /// Many keys come to the same tile.
    by_picture: HashMap<(TileType, Vec<u8>), usize>,
    types: Vec<TileType>,
    pub pictures: Vec<Picture>,
}

impl<'a> TileSet<'a> {
    /// The first theme's tiles have the same ids whatever the others are.
    pub fn new(art: &'a Art, catalog: &'a Catalog, theme: &KindName, others: &[&KindName]) -> Self {
        let (ids, by_picture) = Default::default();
        let mut set = Self { art, catalog, ids, by_picture, types: Vec::new(), pictures: Vec::new() };
        let stone = |theme: &KindName| {
            let whole = Layer::ALL.into_iter().flat_map(Layer::tiles).map(|tile| Key::Tile(tile, theme.clone()));
            whole
                .chain(Layer::Crag.tiles().into_iter().map(|tile| Key::EastHalf(tile, theme.clone())))
                .collect::<Vec<_>>()
        };
        let ground = catalog.terrain.iter().filter(|kind| kind.stratum == Stratum::Ground);
        let terrain =
            ground.flat_map(|kind| TerrainTile::all(kind).into_iter().map(|tile| Key::Terrain(kind.id, tile)));
        let things = first_looks(catalog).into_iter().map(Key::Look);
        for key in stone(theme).into_iter().chain(terrain).chain(things).chain(others.iter().copied().flat_map(stone)) {
            set.id(key);
        }
        set
    }

    /// Tiled counts from 1, and keeps 0 for an empty cell.
    pub fn id(&mut self, key: Key) -> usize {
        *self.ids.entry(key).or_insert_with_key(|key| {
            let plain = |name| TileType { name, terrain: None, collision: None };
            let (own_type, picture) = match *key {
                Key::Tile(tile, ref theme) => (type_of(tile), self.art.tile(tile, theme)),
                Key::Terrain(id, tile) => (
                    TileType { terrain: Some(id), ..plain("terrain") },
                    self.art.terrain_tile(&self.catalog.terrain[id], tile),
                ),
                Key::EastHalf(tile, ref theme) => {
                    let mut half = Picture::new(SIDE, SIDE);
                    image::imageops::replace(&mut half, &self.art.tile(tile, theme), (-PIXELS / 2).into(), 0);
                    (type_of(tile), half)
                }
                Key::Look(ref look) => (plain("thing"), self.art.look(look, self.catalog)),
            };
            *self.by_picture.entry((own_type, picture.to_vec())).or_insert_with(|| {
                self.types.push(own_type);
                self.pictures.push(picture);
                self.pictures.len()
            })
        })
    }

    /// The `tiles` of Tiled's format.
    pub fn descriptions(&self) -> Vec<Value> {
        let describe = |(id, own_type): (usize, &TileType)| {
            let mut tile = json!({"id": id, "type": own_type.name});
            if let Some(kind) = own_type.terrain.map(|id| &self.catalog.terrain[id]) {
                tile["properties"] =
                    properties([("kind", json!(*kind.name)), ("walkable", json!(kind.surface.is_walkable()))]);
            }
            if let Some([x, y, width, height]) = own_type.collision {
                let mut shape = object("", "wall", Region::new(x, y, width, height));
                shape["id"] = json!(1);
                tile["objectgroup"] = json!({
                    "type": "objectgroup", "name": "", "draworder": "index", "objects": [shape],
                    "x": 0, "y": 0, "opacity": 1, "visible": true,
                });
            }
            tile
        };
        self.types.iter().enumerate().map(describe).collect()
    }
}

/// The wall on that side of a cell, in pixels from the cell's corner.
pub(super) fn thin_wall(side: Direction) -> Region {
    let near = if matches!(side, Direction::East | Direction::South) { PIXELS } else { 0 } - THIN_WALL / 2;
    match side {
        Direction::East | Direction::West => Region::new(near, 0, THIN_WALL, PIXELS),
        Direction::North | Direction::South => Region::new(0, near, PIXELS, THIN_WALL),
    }
}

fn type_of(tile: Tile) -> TileType {
    // Such a tile lies across the border, half a cell on.
    let across = |side| {
        let Region { x, y, width, height } = thin_wall(side);
        Some([(x - PIXELS / 2).max(0), (y - PIXELS / 2).max(0), width, height])
    };
    let (name, collision) = match tile {
        Tile::Floor { .. } => ("floor", None),
        Tile::Rock { .. } | Tile::Bed { .. } => ("rock", Some([0, 0, PIXELS, PIXELS])),
        Tile::Wall { side, hides_a_door: false } => ("wall", across(side)),
        Tile::Wall { hides_a_door: true, .. } => ("hidden door", None),
        Tile::Fitted { side, fitting: Fitting::Window } => ("window", across(side)),
        Tile::Passage { door: None, .. } => ("passage", None),
        Tile::Passage { .. } | Tile::Fitted { .. } => ("door", None),
        Tile::Crag(_) | Tile::Glimmer | Tile::Post | Tile::Jamb | Tile::Arrow(_) => ("trim", None),
    };
    TileType { name, terrain: None, collision }
}

/// How anything can look before Dot has touched it.
fn first_looks(catalog: &Catalog) -> Vec<Look> {
    let mut looks = vec![Look::Dot, Look::WayDown, Look::Note];
    for kind in catalog.kinds().filter(|kind| !matches!(kind.class, Class::Pain | Class::Kit)) {
        looks.push(Look::Kind(kind.name.clone()));
        looks.extend((kind.class == Class::Monster).then(|| Look::Guardian(kind.name.clone())));
        looks.extend((kind.class == Class::Loot).then(|| Look::Reward(kind.name.clone())));
    }
    looks.extend(catalog.terrain.iter().filter(|kind| kind.stratum == Stratum::Prop).map(|kind| Look::Prop(kind.id)));
    let mut pieces = vec![PieceLook::Clue, PieceLook::Pedestal, PieceLook::SmallKey, PieceLook::Quarry];
    pieces.extend([PieceLook::Relic(RelicId(0)), PieceLook::Block { is_on_a_plate: false }]);
    pieces.extend(Signal::all().map(|signal| PieceLook::Switch { signal, is_on: false }));
    for lock in (0..).map_while(LockId::new) {
        let seal = PartLook::Seal { kind: PuzzleKind::Blocks, is_solved: false };
        pieces.extend([PieceLook::Key(lock), PieceLook::Plate { lock, is_done: false }, PieceLook::Part(lock, seal)]);
        pieces.extend([false, true].map(|leads| PieceLook::Portal { pair: lock.index() as u16, leads }));
        for emblem in Emblem::ALL {
            pieces.push(PieceLook::Button { lock, emblem, pressed: false });
            pieces.extend(Setting::ALL.map(|setting| PieceLook::Lever { lock, emblem, setting }));
        }
    }
    let both_ways = [false, true].into_iter().flat_map(|is_so| {
        [PartLook::Lamp { is_lit: is_so }, PartLook::Mirror { is_rising: is_so }, PartLook::Crystal { is_lit: is_so }]
    });
    let others = [PartLook::Tile(Wear::Whole), PartLook::Gong].into_iter().chain(Direction::ALL.map(PartLook::Beacon));
    pieces.extend(
        both_ways
            .chain(others)
            .chain([PartLook::Tablet(Saying::Count(0, Setting::Left))])
            .map(|part| PieceLook::Part(LockId::default(), part)),
    );
    looks.into_iter().chain(pieces.into_iter().map(Look::Piece)).collect()
}

/// In pixels.
pub(super) fn object(name: &str, class: &str, Region { x, y, width, height }: Region) -> Value {
    json!({"name": name, "type": class, "x": x, "y": y, "width": width, "height": height, "rotation": 0, "visible": true})
}

/// Tiled has no null, so those are left out.
pub(super) fn properties(values: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let property = |(name, value): (&str, Value)| {
        let kind = match value {
            Value::Null => return None,
            Value::Bool(_) => "bool",
            Value::Number(_) => "int",
            Value::String(_) | Value::Array(_) | Value::Object(_) => "string",
        };
        Some(json!({"name": name, "type": kind, "value": value}))
    };
    values.into_iter().filter_map(property).collect()
}
