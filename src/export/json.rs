//! `build --format json`. These types are the format, apart from those in memory.

use std::io::{self, Write};

use serde::Serialize;

use super::terrain::terrain_entries;
use crate::dungeon::{Door, Dungeon, Emblem, Nature, Part, Passage, Piece, RolledKind, RoomId, Thing};
use crate::grid::{Cell, Region};
use crate::proof::Leg;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct DungeonJson<'a> {
    version: u32,
    name: &'a str,
    seed: u64,
    size: [i32; 2],
    steps: usize,
    start: Option<[i32; 2]>,
    neighborhoods: Vec<NeighborhoodJson<'a>>,
    rooms: Vec<RoomJson<'a>>,
    passages: Vec<PassageJson<'a>>,
    things: Vec<ThingJson<'a>>,
    terrain: Vec<TerrainJson<'a>>,
    puzzles: Vec<PuzzleJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<LegJson>>,
}

#[derive(Serialize)]
struct NeighborhoodJson<'a> {
    name: &'a str,
    region: [i32; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    theme: Option<&'a str>,
}

#[derive(Serialize)]
struct RoomJson<'a> {
    id: usize,
    name: Option<&'a str>,
    kind: &'static str,
    shape: Option<&'static str>,
    sealed: bool,
    neighborhood: Option<&'a str>,
    cells: Vec<[i32; 2]>,
}

#[derive(Serialize)]
struct PassageJson<'a> {
    from: [i32; 2],
    to: [i32; 2],
    one_way: bool,
    door: Option<&'static str>,
    lock: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open_when: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    back_when: Option<String>,
}

#[derive(Serialize)]
struct TerrainJson<'a> {
    kind: &'a str,
    walkable: bool,
    cells: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    when: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    present: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    otherwise: Option<&'a str>,
}

#[derive(Serialize)]
struct PuzzleJson<'a> {
    kind: &'static str,
    lock: &'a str,
    room: Option<usize>,
    length: u32,
    prize: Option<EffectJson<'a>>,
}

#[derive(Serialize)]
struct ThingJson<'a> {
    at: [i32; 2],
    class: &'static str,
    kind: &'a str,
    blocks: bool,
    loot: Option<EffectJson<'a>>,
    pain: Option<EffectJson<'a>>,
    opens: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emblem: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reward: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    signal: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'static str>,
}

#[derive(Serialize)]
struct EffectJson<'a> {
    kind: &'a str,
    min: Option<u32>,
    max: Option<u32>,
}

#[derive(Serialize)]
struct LegJson {
    action: String,
    at: [i32; 2],
    path: Vec<[i32; 2]>,
}

pub(crate) fn write_json(
    dungeon: &Dungeon,
    steps: usize,
    solution: Option<&[Leg]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let neighborhoods = dungeon.neighborhoods.iter().map(|neighborhood| {
        let Region { x, y, width, height } = neighborhood.region;
        NeighborhoodJson {
            name: &neighborhood.name,
            region: [x, y, width, height],
            theme: neighborhood.theme.as_deref(),
        }
    });
    let rooms = dungeon.rooms().map(|(id, room)| RoomJson {
        id: id.index(),
        name: room.name(),
        kind: if room.is_hall() { "hall" } else { "room" },
        shape: room.form.shape(),
        sealed: room.is_sealed(),
        neighborhood: room.neighborhood.map(|id| dungeon.neighborhood(id).name.as_str()),
        cells: pairs(room.cells()),
    });
    let leg = |leg: &Leg| LegJson { action: leg.instruction(dungeon), at: pair(leg.at), path: pairs(&leg.path) };
    let terrain = terrain_entries(dungeon).into_iter().map(|entry| TerrainJson {
        kind: entry.kind,
        walkable: entry.is_walkable,
        cells: pairs(&entry.cells),
        present: entry.when.is_some().then_some(entry.is_present),
        when: entry.when,
        otherwise: entry.otherwise,
    });
    let puzzles = dungeon.puzzles.iter().map(|puzzle| PuzzleJson {
        kind: puzzle.kind.name(),
        lock: dungeon.lock_name(puzzle.lock),
        room: puzzle.room.map(RoomId::index),
        length: puzzle.length,
        prize: puzzle.prize.as_ref().map(effect),
    });
    let json = DungeonJson {
        version: VERSION,
        name: &dungeon.name,
        seed: dungeon.seed,
        size: [dungeon.map().width, dungeon.map().height],
        steps,
        start: dungeon.start.map(pair),
        neighborhoods: neighborhoods.collect(),
        rooms: rooms.collect(),
        passages: dungeon.passages.iter().map(|passage| passage_json(passage, dungeon)).collect(),
        things: dungeon.things().map(|thing| thing_json(thing, dungeon)).collect(),
        terrain: terrain.collect(),
        puzzles: puzzles.collect(),
        solution: solution.map(|legs| legs.iter().map(leg).collect()),
    };
    serde_json::to_writer(&mut *out, &json)?;
    writeln!(out)
}

fn pair(cell: Cell) -> [i32; 2] {
    [cell.x, cell.y]
}

fn pairs(cells: &[Cell]) -> Vec<[i32; 2]> {
    cells.iter().copied().map(pair).collect()
}

fn passage_json<'a>(passage: &Passage, dungeon: &'a Dungeon) -> PassageJson<'a> {
    let door = passage.door.map(Door::name);
    let lock = passage.lock().map(|lock| dungeon.lock_name(lock));
    let [open_when, back_when] = dungeon.tests_of(passage);
    PassageJson {
        from: pair(passage.from),
        to: pair(passage.to),
        one_way: passage.one_way,
        door,
        lock,
        open_when,
        back_when,
    }
}

fn effect(effect: &RolledKind) -> EffectJson<'_> {
    EffectJson {
        kind: &effect.kind,
        min: effect.points.map(|points| points.min),
        max: effect.points.map(|points| points.max),
    }
}

fn thing_json<'a>(thing: &'a Thing, dungeon: &'a Dungeon) -> ThingJson<'a> {
    let [loot, pain] = match dungeon.carried_by(thing) {
        Some(kind) => [Some(EffectJson { kind, min: None, max: None }), None],
        None => thing.nature.effects().map(|found| found.map(effect)),
    };
    let emblem = thing.piece().and_then(Piece::emblem).map(Emblem::name);
    ThingJson {
        at: pair(thing.at),
        class: thing.nature.class(),
        kind: if thing.nature == Nature::WayDown { "way_down" } else { thing.kind() },
        blocks: thing.blocks(),
        loot,
        pain,
        opens: thing.opens.map(|lock| dungeon.lock_name(lock)),
        text: dungeon.writing_on(thing),
        emblem,
        signal: dungeon.signal_of(thing),
        to: dungeon.exit_of(thing).map(pair),
        state: thing.piece().and_then(Piece::part).and_then(Part::state),
        reward: if let Nature::Reward { choice, .. } = thing.nature { Some(choice) } else { None },
    }
}
