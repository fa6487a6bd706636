//! A map in Tiled's JSON format, version 1.10.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::terrain::{TerrainEntry, terrain_entries};
use crate::building::BuildStepper;
use crate::catalog::Catalog;
use crate::dungeon::{Door, Dungeon, KindName, Look, Part, Passage, Piece, Thing};
use crate::grid::{Cell, Region};
use crate::sprites::{Art, Layer, Picture, SIDE, SpriteList, TerrainPiece, TerrainView, Tile, sheet};

const PIXELS: i32 = SIDE as i32;
/// Cave walls are painted into the ground's and the terrain's tiles, so every map has these same layers.
const LAYERS: [(Layer, &str); 6] = [
    (Layer::Ground, "ground"),
    (Layer::EastWall, "east walls"),
    (Layer::SouthWall, "south walls"),
    (Layer::Corner, "corners"),
    (Layer::EastPassage, "east doors"),
    (Layer::SouthPassage, "south doors"),
];

/// A tile is one or more of these, laid over each other.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Tile(Tile, KindName),
    Terrain(TerrainPiece),
    Look(Look),
    /// Part of a cave wall's tile, which lies so many pixels to the east.
    Crag(Tile, KindName, i32),
}

/// The pictures that the map uses, in the order of their first use.
struct TileSet<'a> {
    art: &'a Art,
    catalog: &'a Catalog,
    ids: HashMap<Vec<Key>, usize>,
    pictures: Vec<Picture>,
}

impl TileSet<'_> {
    /// Tiled counts from 1, and keeps 0 for an empty cell.
    fn id(&mut self, keys: impl IntoIterator<Item = Key>) -> usize {
        let keys = Vec::from_iter(keys);
        if keys.is_empty() {
            return 0;
        }
        *self.ids.entry(keys).or_insert_with_key(|keys| {
            let mut picture = Picture::new(SIDE, SIDE);
            for key in keys {
                let (part, east) = match key {
                    Key::Tile(tile, theme) => (self.art.tile(*tile, theme), 0),
                    Key::Crag(tile, theme, east) => (self.art.tile(*tile, theme), *east),
                    Key::Terrain(piece) => (self.art.terrain_tile(&self.catalog.terrain[piece.kind], piece.tile), 0),
                    Key::Look(look) => (self.art.look(look, self.catalog), 0),
                };
                image::imageops::overlay(&mut picture, &part, east.into(), 0);
            }
            self.pictures.push(picture);
            self.pictures.len()
        })
    }
}

/// The map, and the picture that it expects beside it under `image_name`.
pub(super) fn map(build: &BuildStepper, art: &Art, image_name: &str) -> (Value, Picture) {
    let (dungeon, list) = (build.dungeon(), SpriteList::of(build.dungeon()));
    let Region { width, height, .. } = dungeon.map();
    let mut tiles = TileSet { art, catalog: &build.level().plan().catalog, ids: HashMap::new(), pictures: Vec::new() };
    let view = TerrainView { kinds: &tiles.catalog.terrain, ground: |cell| list.ground(cell), beat: 0 };
    let crags = |cell: Cell, are_shown: bool| {
        [(cell.shifted(-1, 0), -PIXELS / 2), (cell, PIXELS / 2)].map(|(cell, east)| {
            Some(Key::Crag(list.tile(cell, Layer::Crag).filter(|_| are_shown)?, list.theme_at(cell).clone(), east))
        })
    };
    let tile_layer = |(layer, name): (Layer, &str)| {
        let tile = |cell| {
            let own = list.tile(cell, layer).map(|tile| Key::Tile(tile, list.theme_at(cell).clone()));
            let crags = crags(cell, layer == Layer::Ground && view.pieces(cell).is_empty());
            tiles.id(own.into_iter().chain(crags.into_iter().flatten()))
        };
        let data: Vec<usize> = dungeon.map().cells().map(tile).collect();
        json!({
            "type": "tilelayer", "name": name, "width": width, "height": height, "data": data,
            "offsetx": layer.shift().x * PIXELS / 2, "offsety": layer.shift().y * PIXELS / 2,
        })
    };
    let mut layers: Vec<Value> = LAYERS.into_iter().map(tile_layer).collect();

    let mut patches = Vec::new();
    // A map with no terrain keeps the layers that it always had.
    if !dungeon.terrain.is_empty() {
        let tile = |cell| {
            let pieces = view.pieces(cell);
            let crags = crags(cell, !pieces.is_empty());
            tiles.id(pieces.into_iter().map(Key::Terrain).chain(crags.into_iter().flatten()))
        };
        let data: Vec<usize> = dungeon.map().cells().map(tile).collect();
        layers
            .insert(1, json!({"type": "tilelayer", "name": "terrain", "width": width, "height": height, "data": data}));
        patches = terrain_entries(dungeon).iter().flat_map(runs).collect();
    }
    let mut things: Vec<Value> = dungeon.things().map(|found| thing(found, dungeon, &mut tiles)).collect();
    things.extend(dungeon.start.map(|start| tile_object("Dot", "start", start, tiles.id([Key::Look(Look::Dot)]))));
    let passages = dungeon.passages.iter().map(|found| passage(found, dungeon)).collect();
    let stages =
        dungeon.neighborhoods.iter().map(|stage| rectangle(&stage.name, "neighborhood", stage.region)).collect();
    let mut object_ids = 1..;
    for (name, mut objects) in [("things", things), ("passages", passages), ("neighborhoods", stages)]
        .into_iter()
        .chain((!patches.is_empty()).then_some(("terrain kinds", patches)))
    {
        for object in &mut objects {
            object["id"] = json!(object_ids.next());
        }
        layers.push(json!({"type": "objectgroup", "name": name, "draworder": "index", "objects": objects}));
    }

    for (id, layer) in (1..).zip(&mut layers) {
        for (field, value) in
            [("id", json!(id)), ("x", json!(0)), ("y", json!(0)), ("opacity", json!(1)), ("visible", json!(true))]
        {
            layer[field] = value;
        }
    }

    let (image, [red, green, blue, _]) = (sheet(&tiles.pictures), art.background().0);
    let tile_set = json!({
        "firstgid": 1, "name": &*list.theme, "image": image_name,
        "imagewidth": image.width(), "imageheight": image.height(),
        "tilewidth": SIDE, "tileheight": SIDE, "margin": 0, "spacing": 0,
        "columns": image.width() / SIDE, "tilecount": image.width() / SIDE * (image.height() / SIDE),
    });
    let about =
        [("name", json!(dungeon.name)), ("seed", json!(dungeon.seed.to_string())), ("depth", json!(dungeon.depth))];
    let map = json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
        "width": width, "height": height, "tilewidth": SIDE, "tileheight": SIDE,
        "infinite": false, "compressionlevel": -1, "backgroundcolor": format!("#{red:02x}{green:02x}{blue:02x}"),
        "nextlayerid": layers.len() + 1, "nextobjectid": object_ids.next(),
        "properties": properties(about), "tilesets": [tile_set], "layers": layers,
    });
    (map, image)
}

fn rectangle(name: &str, class: &str, region: Region) -> Value {
    let [x, y, width, height] = [region.x, region.y, region.width, region.height].map(|cells| cells * PIXELS);
    json!({"name": name, "type": class, "x": x, "y": y, "width": width, "height": height, "rotation": 0, "visible": true})
}

/// An object for each run of cells down a column.
fn runs(entry: &TerrainEntry) -> Vec<Value> {
    let run = |cells: &[Cell]| {
        let mut object = rectangle(entry.kind, "terrain", Region::around(cells.iter().copied()));
        object["properties"] = properties([
            ("walkable", json!(entry.is_walkable)),
            ("when", json!(entry.when)),
            ("otherwise", json!(entry.otherwise)),
        ]);
        object
    };
    entry.cells.chunk_by(|above, below| above.shifted(0, 1) == *below).map(run).collect()
}

/// Such an object hangs by its bottom left corner.
fn tile_object(name: &str, class: &str, cell: Cell, tile: usize) -> Value {
    let mut object = rectangle(name, class, Region::around([cell.shifted(0, 1)]));
    object["gid"] = json!(tile);
    object
}

fn thing(thing: &Thing, dungeon: &Dungeon, tiles: &mut TileSet) -> Value {
    let mut object = tile_object(thing.kind(), thing.nature.class(), thing.at, tiles.id([Key::Look(thing.look())]));
    let [loot, pain] = thing.nature.effects().map(|effect| json!(effect.map(ToString::to_string)));
    object["properties"] = properties([
        ("blocks", json!(thing.blocks())),
        ("loot", if thing.holds.is_some() { json!(dungeon.carried_by(thing)) } else { loot }),
        ("pain", pain),
        ("opens", json!(thing.opens.map(|lock| dungeon.lock_name(lock)))),
        ("text", json!(dungeon.writing_on(thing))),
        ("signal", json!(dungeon.signal_of(thing))),
        ("to_x", json!(dungeon.exit_of(thing).map(|exit| exit.x))),
        ("to_y", json!(dungeon.exit_of(thing).map(|exit| exit.y))),
        ("state", json!(thing.piece().and_then(Piece::part).and_then(Part::state))),
    ]);
    object
}

/// It covers both of its cells.
fn passage(passage: &Passage, dungeon: &Dungeon) -> Value {
    let [open_when, back_when] = dungeon.tests_of(passage);
    let mut object = rectangle("", "passage", Region::around([passage.from, passage.to]));
    object["properties"] = properties([
        ("from_x", json!(passage.from.x)),
        ("from_y", json!(passage.from.y)),
        ("to_x", json!(passage.to.x)),
        ("to_y", json!(passage.to.y)),
        ("one_way", json!(passage.one_way)),
        ("door", json!(passage.door.map(Door::name))),
        ("lock", json!(passage.lock().map(|lock| dungeon.lock_name(lock)))),
        ("open_when", json!(open_when)),
        ("back_when", json!(back_when)),
    ]);
    object
}

/// Tiled has no null, so those are left out.
fn properties(values: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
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
