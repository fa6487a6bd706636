//! What the language promises of every dungeon, checked without the builder's or the proof's help.

use std::collections::{BTreeMap, BTreeSet};

use crate::catalog::Surface;
use crate::dungeon::{Dungeon, Footing, Nature, Piece, Thing};
use crate::grid::{Cell, Direction, pieces};

macro_rules! promise {
    ($holds:expr, $($broken:tt)*) => { if !$holds { return Err(format!($($broken)*)); } };
}

pub(super) fn check(dungeon: &Dungeon) -> Result<(), String> {
    rooms(dungeon)?;
    passages(dungeon)?;
    things(dungeon)
}

fn rooms(dungeon: &Dungeon) -> Result<(), String> {
    for (id, room) in dungeon.rooms() {
        let owns = |cell: Cell| dungeon.layout.owner(cell) == Some(id);
        promise!(room.cells().iter().all(|&cell| owns(cell)), "{room} shares a cell");
        promise!(room.cells().iter().collect::<BTreeSet<_>>().len() == room.cells().len(), "{room} has a cell twice");
        promise!(pieces(room.cells()).len() == 1, "{room} is not in one piece");
        if room.is_hall() {
            promise!(
                room.cells().iter().all(|cell| cell.sides().into_iter().filter(|&side| owns(side)).count() <= 2),
                "{room} is more than a cell wide"
            );
        }
        match room.neighborhood {
            Some(id) => {
                promise!(dungeon.neighborhood(id).region.encloses(room.bounds()), "{room} leaves its neighborhood")
            }
            None if dungeon.neighborhoods.is_empty() => {}
            None => {
                let crossed = dungeon.neighborhoods.iter().filter(|stage| room.cells_in(stage.region).next().is_some());
                promise!(room.is_sealed() && crossed.count() <= 2, "{room} is in no neighborhood, or crosses a third");
            }
        }
    }
    Ok(())
}

fn passages(dungeon: &Dungeon) -> Result<(), String> {
    let mut pairs = BTreeSet::new();
    let mut ways = BTreeMap::new();
    for passage in dungeon.passages.iter() {
        let [Some(from), Some(to)] = [passage.from, passage.to].map(|cell| dungeon.layout.owner(cell)) else {
            return Err("a passage leads into rock".into());
        };
        promise!(
            from != to && passage.from.steps_to(passage.to) == 1,
            "the passage at {} is not between two rooms",
            passage.from
        );
        promise!(
            pairs.insert((from.min(to), from.max(to))),
            "the passage at {} is the second of its pair",
            passage.from
        );
        for room in [from, to] {
            *ways.entry(room).or_insert(0) += 1;
        }
    }
    for (id, room) in dungeon.rooms().filter(|(_, room)| room.is_sealed()) {
        promise!(ways.get(&id) <= Some(&2), "{room} is sealed but has more than its two ends");
    }
    Ok(())
}

fn things(dungeon: &Dungeon) -> Result<(), String> {
    let blocked: BTreeSet<Cell> =
        dungeon.things().filter(|thing| thing.nature.footing() == Footing::Solid).map(|thing| thing.at).collect();
    let (Some(start), Some(way_down)) = (dungeon.start, dungeon.way_down()) else {
        return Err("no start or no Way Down".into());
    };
    promise!(start != way_down && !blocked.contains(&start), "Dot starts on something");
    promise!(dungeon.things().filter(|thing| thing.nature == Nature::WayDown).count() == 1, "there are two Ways Down");
    let reached = reach(dungeon, start, |cell| cell != way_down && !blocked.contains(&cell));
    for cell in dungeon.layout.floor() {
        if reached.contains(&cell) {
            continue;
        }
        let here: Vec<&Thing> = dungeon.things().filter(|thing| thing.at == cell).collect();
        // A drawing may pack its furniture tight, and keep monsters in a pool.
        let is_fixed_furniture = |thing: &&Thing| matches!(thing.nature, Nature::Prop(_)) && !thing.is_loose;
        let is_deep = dungeon.terrain.get(&cell).is_some_and(|laid| laid.base_surface() == Surface::Deep);
        let is_in_a_pool = |thing: &&Thing| is_deep && matches!(thing.nature, Nature::Monster(_));
        promise!(
            here.iter().any(is_fixed_furniture) || !dungeon.is_walkable(cell) && here.iter().all(is_in_a_pool),
            "{cell} is cut off"
        );
    }
    for thing in dungeon.things() {
        promise!(dungeon.layout.owner(thing.at).is_some(), "the {} is in rock", thing.kind());
        promise!(
            !thing.blocks() || dungeon.things().filter(|other| other.at == thing.at).count() == 1,
            "something shares the {}'s cell",
            thing.kind()
        );
    }
    Ok(())
}

/// The cells that Dot can get onto or at, if every door opens, every sluice drains and all relics are hers.
fn reach(dungeon: &Dungeon, start: Cell, leads_on: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let can_swim = dungeon.things().any(|thing| thing.kind() == "flippers");
    let may_bear = |cell| {
        let laid = dungeon.terrain.get(&cell);
        dungeon.is_walkable(cell)
            || laid.is_some_and(|laid| laid.when.is_some() || can_swim && laid.base_surface() == Surface::Deep)
    };
    let portal = |thing: &Thing| {
        if let Some(Piece::Portal { pair, .. }) = thing.piece() { Some((thing.at, pair)) } else { None }
    };
    let portals: BTreeMap<Cell, u16> = dungeon.things().filter_map(portal).collect();
    let (mut reached, mut waiting) = (BTreeSet::from([start]), vec![start]);
    while let Some(cell) = waiting.pop() {
        let sides =
            Direction::ALL.into_iter().filter(|&side| dungeon.has_a_way(cell, side)).map(|side| cell.step(side));
        let ends = portals.iter().filter(|&(_, pair)| portals.get(&cell) == Some(pair)).map(|(&end, _)| end);
        waiting.extend(sides.chain(ends).filter(|&next| may_bear(next) && reached.insert(next) && leads_on(next)));
    }
    reached
}
