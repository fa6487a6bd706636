//! A map in Tiled's JSON format, version 1.10.

use serde_json::{Value, json};

use super::terrain::{TerrainEntry, terrain_entries};
use super::tile_set::{Key, PIXELS, TileSet, object, properties, thin_wall};
use crate::building::BuildStepper;
use crate::dungeon::{Door, Dungeon, KindName, Look, Part, Passage, Piece, Room, RoomId, Thing};
use crate::grid::{Cell, Direction, Region};
use crate::sprites::{Art, Layer, Picture, SIDE, SpriteList, TerrainView, Tier, sheet};

/// The layers above the ground and the terrain, with their names in Tiled.
const WALL_LAYERS: [(Layer, &str); 6] = [
    (Layer::Crag, "cave walls"),
    (Layer::EastWall, "east walls"),
    (Layer::SouthWall, "south walls"),
    (Layer::Corner, "corners"),
    (Layer::EastPassage, "east doors"),
    (Layer::SouthPassage, "south doors"),
];
const TERRAIN_LAYERS: [(Tier, &str); 3] =
    [(Tier::Shore, "shores"), (Tier::Spanned, "under bridges"), (Tier::Base, "terrain")];

/// The map, and the picture that it expects beside it under `image_name`.
pub(super) fn map(build: &BuildStepper, art: &Art, image_name: &str) -> (Value, Picture) {
    let (dungeon, list, catalog) = (build.dungeon(), SpriteList::of(build.dungeon()), &build.level().plan().catalog);
    let Region { width, height, .. } = dungeon.map();
    let is_used = |theme: &&KindName| dungeon.neighborhoods.iter().any(|stage| stage.theme.as_ref() == Some(theme));
    let other_themes: Vec<&KindName> = catalog.themes().iter().filter(is_used).collect();
    let mut tiles = TileSet::new(art, catalog, &list.theme, &other_themes);
    let mut tile_layer = |name: &str, shift: Cell, key: &dyn Fn(Cell) -> Option<Key>| {
        let data: Vec<usize> = dungeon.map().cells().map(|cell| key(cell).map_or(0, |key| tiles.id(key))).collect();
        json!({
            "type": "tilelayer", "name": name, "width": width, "height": height, "data": data,
            "offsetx": shift.x * PIXELS / 2, "offsety": shift.y * PIXELS / 2,
        })
    };
    let stone = |cell, layer| Some(Key::Tile(list.tile(cell, layer)?, list.theme_at(cell).clone()));
    let mut layers = vec![tile_layer("ground", Cell::default(), &|cell| stone(cell, Layer::Ground))];
    let view = TerrainView { kinds: &catalog.terrain, ground: |cell| list.ground(cell), beat: 0 };
    for (tier, name) in TERRAIN_LAYERS.into_iter().filter(|_| !dungeon.terrain.is_empty()) {
        let piece = |cell| view.pieces(cell).into_iter().find(|piece| piece.tier == tier);
        layers.push(tile_layer(name, Cell::default(), &|cell| {
            piece(cell).map(|piece| Key::Terrain(piece.kind, piece.tile))
        }));
    }
    // Half of each tile of the column before the map's first lies on the map.
    let edge = |cell: Cell| {
        let outside = Some(cell.shifted(-1, 0)).filter(|_| cell.x == 0)?;
        Some(Key::EastHalf(list.tile(outside, Layer::Crag)?, list.theme_at(outside).clone()))
    };
    layers.push(tile_layer("west cave walls", Cell::default(), &edge));
    layers.extend(WALL_LAYERS.map(|(layer, name)| tile_layer(name, layer.shift(), &|cell| stone(cell, layer))));

    let patches: Vec<Value> = terrain_entries(dungeon).iter().flat_map(terrain_objects).collect();
    let mut things: Vec<Value> = dungeon.things().map(|found| thing(found, dungeon, &mut tiles)).collect();
    things.extend(dungeon.start.map(|start| tile_object("Dot", "start", start, tiles.id(Key::Look(Look::Dot)))));
    let passages = dungeon.passages.iter().map(|found| passage(found, dungeon)).collect();
    let stages =
        dungeon.neighborhoods.iter().map(|stage| rectangle(&stage.name, "neighborhood", stage.region)).collect();
    let mut object_ids = 1..;
    for (name, mut objects) in [("things", things), ("passages", passages), ("neighborhoods", stages)]
        .into_iter()
        .chain((!patches.is_empty()).then_some(("terrain kinds", patches)))
        .chain([("rooms", dungeon.rooms().map(|found| room(found, dungeon)).collect()), ("collision", walls(dungeon))])
    {
        for object in &mut objects {
            object["id"] = json!(object_ids.next());
        }
        layers.push(json!({"type": "objectgroup", "name": name, "draworder": "index", "objects": objects}));
    }

    for (id, layer) in (1..).zip(&mut layers) {
        // These two would cover the map in Tiled.
        let is_shown = layer["name"] != "rooms" && layer["name"] != "collision";
        for (field, value) in
            [("id", json!(id)), ("x", json!(0)), ("y", json!(0)), ("opacity", json!(1)), ("visible", json!(is_shown))]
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
        "tiles": tiles.descriptions(),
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
    object(name, class, Region::new(x, y, width, height))
}

/// Splits cells, sorted by column and then by row, into unbroken runs down a column.
fn runs_down(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|above, below| above.shifted(0, 1) == *below)
}

/// A room's bounds, with its cells as runs down a column: `x,y,length`.
fn room((id, room): (RoomId, &Room), dungeon: &Dungeon) -> Value {
    let mut cells = room.cells().to_vec();
    cells.sort_unstable_by_key(|cell| (cell.x, cell.y));
    let runs: Vec<String> = runs_down(&cells).map(|run| format!("{},{},{}", run[0].x, run[0].y, run.len())).collect();
    let mut object =
        rectangle(room.name().unwrap_or_default(), if room.is_hall() { "hallway" } else { "room" }, room.bounds());
    object["properties"] = properties([
        ("room", json!(id.index())),
        ("neighborhood", json!(room.neighborhood.map(|stage| &dungeon.neighborhood(stage).name))),
        ("cells", json!(runs.join(" "))),
    ]);
    object
}

/// A rectangle for each run of rock beside the floor, and for each stretch of wall or window between two rooms.
fn walls(dungeon: &Dungeon) -> Vec<Value> {
    let is_floor = |cell| dungeon.layout.owner(cell).is_some();
    let mut rock: Vec<Cell> = dungeon.layout.floor().flat_map(Cell::ring).filter(|&cell| !is_floor(cell)).collect();
    rock.sort_unstable_by_key(|cell| (cell.y, cell.x));
    rock.dedup();
    let runs = rock.chunk_by(|left, right| left.shifted(1, 0) == *right);
    let mut walls: Vec<Value> = runs.map(|run| rectangle("", "rock", Region::around(run.iter().copied()))).collect();
    for (cell, side) in dungeon.layout.floor().flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]) {
        let next = cell.step(side);
        if is_floor(next) && !dungeon.has_a_way(cell, side) && !dungeon.has_a_way(next, side.opposite()) {
            let wall = thin_wall(side);
            walls.push(object("", "wall", Region { x: wall.x + cell.x * PIXELS, y: wall.y + cell.y * PIXELS, ..wall }));
        }
    }
    walls
}

/// An object for each run of cells down a column.
fn terrain_objects(entry: &TerrainEntry) -> Vec<Value> {
    let run = |cells: &[Cell]| {
        let mut object = rectangle(entry.kind, "terrain", Region::around(cells.iter().copied()));
        object["properties"] = properties([
            ("walkable", json!(entry.is_walkable)),
            ("when", json!(entry.when)),
            ("otherwise", json!(entry.otherwise)),
        ]);
        object
    };
    runs_down(&entry.cells).map(run).collect()
}

/// An object that shows a tile. Tiled places these by their bottom left corner, hence the shift of one cell.
fn tile_object(name: &str, class: &str, cell: Cell, tile: usize) -> Value {
    let mut object = rectangle(name, class, Region::around([cell.shifted(0, 1)]));
    object["gid"] = json!(tile);
    object
}

fn thing(thing: &Thing, dungeon: &Dungeon, tiles: &mut TileSet) -> Value {
    let mut object = tile_object(thing.kind(), thing.nature.class(), thing.at, tiles.id(Key::Look(thing.look())));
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

/// A rectangle over both cells of the passage.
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
