//! Random dungeons that mix all the mechanisms, on which the proof is held to a plain search.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::plain::PlainSearch;
use crate::catalog::Surface;
use crate::dungeon::{
    Door, Dungeon, FLIPPERS, HAMMER, Laid, Laying, LockId, Nature, Passage, Piece, PuzzleRoom, Question, Questions,
    RelicId, RolledKind, Room, RoomForm, Rulebook, Signal, Thing,
};
use crate::export::text_map;
use crate::grid::{Cell, Direction, Region};
use crate::proof::fault::Flaw;
use crate::proof::solution::solve;
use crate::proof::verdict::prove;
use crate::random::{Dice, Stream};
use crate::source::{Contents, Span};
use crate::testing::{catalog, for_seeds};

const ROOM: Region = Region::new(0, 0, 3, 3);
const SIGNALS: usize = 2;

/// Six rooms of three by three. It has a few of the mechanisms, since with all at once it would never be sound.
pub(crate) fn mixed_dungeon(seed: u64) -> Dungeon {
    let dice = &mut Stream::new(seed).named("mixed").dice();
    let map = Region::new(0, 0, 3 * ROOM.width, 2 * ROOM.height);
    let mut dungeon = Dungeon {
        seed,
        lock_names: vec!["a".into(), "b".into()],
        relics: vec![HAMMER.into(), FLIPPERS.into()],
        ..Dungeon::new("", map, "cellar".into(), 8)
    };
    dungeon.signals = Signal::all().zip(["red".into(), "blue".into()]).collect();
    let rooms: Vec<Region> = Region::new(0, 0, 3, 2)
        .cells()
        .map(|cell| Region { x: cell.x * ROOM.width, y: cell.y * ROOM.height, ..ROOM })
        .collect();
    for room in &rooms {
        dungeon.layout.add(Room::new(RoomForm::Rectangle, room.cells().collect(), Span::default()));
    }
    for (room, side) in rooms.iter().flat_map(|room| [Direction::East, Direction::South].map(|side| (room, side))) {
        let spots: Vec<Cell> = room.cells().filter(|&cell| dungeon.layout.sides(cell).other_room.has(side)).collect();
        let count = *[0, 1, 1, 1, 1, 1, 1, 2].choose(dice).unwrap();
        for &cell in spots.sample(dice, count).collect::<Vec<_>>() {
            let mut ends = [cell, cell.step(side)];
            ends.shuffle(dice);
            let door = any_door(&mut dungeon, &rooms, dice);
            let one_way = door != Some(Door::Window) && dice.random_ratio(1, 8);
            dungeon.passages.add(Passage { one_way, door, ..Passage::plain(ends[0], ends[1]) });
        }
    }
    let spreads = if seed % 2 == 1 { spreads(&mut dungeon, &rooms, dice) } else { Vec::new() };
    // Its tests must be there before the things that they ask about, and its cells after them.
    dungeon.terrain = spreads.iter().cloned().collect();
    strew(&mut dungeon, &rooms, dice);
    let is_firm = |cell: Cell| {
        dungeon.start == Some(cell) || dungeon.things().any(|thing| thing.at == cell && thing.nature.is_obstacle())
    };
    let mut terrain: BTreeMap<Cell, Laid> = spreads.into_iter().filter(|(cell, _)| !is_firm(*cell)).collect();
    terrain.extend(dungeon.ice.iter().map(|&cell| (cell, Laid { base: Some(laying("Ice")), when: None })));
    Dungeon { terrain, ..dungeon }
}

fn laying(name: &str) -> Laying {
    Laying { kind: catalog().terrain.named(name).unwrap().clone(), span: Span::default() }
}

/// A few lines of terrain, most of which come and go.
fn spreads(dungeon: &mut Dungeon, rooms: &[Region], dice: &mut Dice) -> Vec<(Cell, Laid)> {
    let mut cells = Vec::new();
    for _ in 0..dice.random_range(1..=3) {
        let gap = laying(["DeepWater", "DeepWater", "DeepWater", "Chasm", "Glass", "Ice"].choose(dice).unwrap());
        let laid = if dice.random_ratio(1, 3) {
            Laid { base: Some(gap), when: None }
        } else {
            let (test, question) = (dungeon.barriers.len(), any_question(rooms, dice));
            dungeon.barriers.push(Questions { forth: question.clone(), back: question });
            match dice.random_range(0..6) {
                0 | 1 => Laid { base: Some(gap), when: Some((test, laying("Bridge"))) },
                2 => Laid { base: Some(gap), when: Some((test, laying("DeepWater"))) },
                _ => Laid { base: None, when: Some((test, gap)) },
            }
        };
        let (first, side) =
            (dungeon.map().cells().collect::<Vec<_>>().choose(dice).copied(), *Direction::ALL.choose(dice).unwrap());
        let line =
            std::iter::successors(first, |cell| Some(cell.step(side)).filter(|&next| dungeon.map().contains(next)));
        cells.extend(line.take(dice.random_range(1..=4_u32) as usize).map(|cell| (cell, laid.clone())));
    }
    cells
}

fn any_door(dungeon: &mut Dungeon, rooms: &[Region], dice: &mut Dice) -> Option<Door> {
    Some(match dice.random_range(0..20) {
        0 | 1 => Door::SmallLock,
        2 => Door::Bolted,
        3 => Door::Cracked,
        4 => Door::Window,
        5 | 6 => Door::Locked(LockId::new(dice.random_range(0..2_u32) as usize)?),
        7 => Door::Closed,
        8..=11 => {
            let forth = any_question(rooms, dice);
            let back = if dice.random_ratio(1, 4) { any_question(rooms, dice) } else { forth.clone() };
            dungeon.barriers.push(Questions { forth, back });
            Door::Barrier { index: dungeon.barriers.len() - 1, is_open: false }
        }
        _ => return None,
    })
}

fn any_question(rooms: &[Region], dice: &mut Dice) -> Question {
    match dice.random_range(0..13) {
        0..=3 => Question::On(Signal::all().nth(dice.random_range(0..SIGNALS as u32) as usize).unwrap()),
        4 => Question::Has(RelicId(0)),
        5 => Question::Cleared(rooms.choose(dice).unwrap().centre()),
        6 => Question::Opened(LockId::new(dice.random_range(0..2_u32) as usize).unwrap()),
        7 => Question::always(),
        8..=10 => Question::Not(Box::new(any_question(rooms, dice))),
        11 => Question::All(vec![any_question(rooms, dice), any_question(rooms, dice)]),
        _ => Question::Any(vec![any_question(rooms, dice), any_question(rooms, dice)]),
    }
}

/// What the doors ask for, mostly; and now and then blocks, ice, portals and pedestals.
fn strew(dungeon: &mut Dungeon, rooms: &[Region], dice: &mut Dice) {
    let mut cells: Vec<Cell> = dungeon.map().cells().collect();
    cells.shuffle(dice);
    dungeon.start = cells.pop();
    let mut things = Vec::new();
    let mut take =
        |region: Region| cells.iter().position(|&cell| region.contains(cell)).map(|index| cells.remove(index));
    let (map, yard, rink) = (dungeon.map(), *rooms.choose(dice).unwrap(), *rooms.choose(dice).unwrap());
    let ice: Vec<Cell> =
        (0..if dice.random_ratio(1, 4) { dice.random_range(1..6) } else { 0 }).filter_map(|_| take(rink)).collect();
    let mut add = |region, nature, opens, holds| {
        things.extend(take(region).map(|at| Thing { holds, ..Thing::new(at, nature, opens, Span::default()) }));
    };
    let count = |door: Door| dungeon.passages.iter().filter(|passage| passage.door == Some(door)).count();
    let is_asked = |question: Question| dungeon.questions().any(|asked| *asked == question);
    let chest = Nature::Decor { kind: "Chest".into(), blocks: true, loot: None, pain: None };
    add(map, Nature::WayDown, None, None);
    for _ in 0..count(Door::SmallLock).saturating_sub(dice.random_ratio(1, 5).into()) {
        match dice.random_ratio(1, 4) {
            true => add(map, chest.clone(), None, Some(Piece::SmallKey)),
            false => add(map, Nature::Piece(Piece::SmallKey), None, None),
        }
    }
    if count(Door::Cracked) > 0 || is_asked(Question::Has(RelicId(0))) {
        add(map, Nature::Relic { kind: HAMMER.into(), id: RelicId(0) }, None, None);
    }
    if dungeon.terrain.values().filter_map(Laid::hindrance).any(|laying| laying.kind.surface == Surface::Deep)
        && dice.random_ratio(1, 2)
    {
        add(map, Nature::Relic { kind: FLIPPERS.into(), id: RelicId(1) }, None, None);
    }
    for signal in Signal::all().take(SIGNALS).filter(|&signal| is_asked(Question::On(signal))) {
        for _ in 0..dice.random_range(1..=2) {
            add(map, Nature::Piece(Piece::Switch(signal)), None, None);
        }
    }
    for &room in rooms.iter().filter(|room| is_asked(Question::Cleared(room.centre()))) {
        for _ in 0..dice.random_range(0..=2) {
            add(
                room,
                Nature::Monster((*["Ghost", "Boar", "Filcher", "PinkSlime"].choose(dice).unwrap()).into()),
                None,
                None,
            );
        }
    }
    let mut blocks = if dice.random_ratio(1, 5) { dice.random_range(1..=2) } else { 0 };
    for lock in dungeon.locks().filter(|&lock| count(Door::Locked(lock)) > 0) {
        let natures = [Nature::Piece(Piece::Key), Nature::Piece(Piece::Button), Nature::Monster("Boar".into())];
        if lock.index() == 0 && dice.random_ratio(1, 2) {
            blocks = blocks.max(1);
            add(yard, Nature::Piece(Piece::Plate), Some(lock), None);
        } else {
            add(map, natures.choose(dice).unwrap().clone(), Some(lock), None);
        }
    }
    for block in 0..blocks {
        add(if block == 0 { yard.grown(-1) } else { yard }, Nature::Piece(Piece::Block), None, None);
    }
    if dice.random_ratio(1, 4) {
        for leads in [true, dice.random_ratio(2, 3)] {
            add(map, Nature::Piece(Piece::Portal { pair: 0, leads }), None, None);
        }
    }
    if dice.random_ratio(1, 8) {
        add(map, Nature::Reward { loot: RolledKind { kind: "map".into(), points: None }, choice: 0 }, None, None);
    }
    if dice.random_ratio(1, 4) {
        add(yard, Nature::Monster("Skull".into()), None, None);
    }
    (dungeon.things, dungeon.ice) = (things, ice.into_iter().collect());
}

#[test]
fn on_ten_thousand_dungeons_of_all_mechanisms_it_agrees_with_a_plain_search() {
    let verdicts = std::sync::Mutex::new(BTreeMap::new());
    for_seeds(0..10_000, |seed| {
        let (dungeon, source) = (mixed_dungeon(seed), Contents::new("", "").decode().unwrap());
        let rulebook = Rulebook::of(&dungeon);
        let (fault, mut search) = (prove(&dungeon, &source).err(), PlainSearch::from_the_start(&dungeon, &rulebook));
        let about = || format!("seed {seed}: {fault:?}\n{}{:?}", text_map(&dungeon), dungeon.barriers);
        // Two things are refused even where Dot could do without: plates that can't be covered, and a block on a way in.
        let is_on_a_port =
            |room: &PuzzleRoom| room.ports.iter().any(|&port| room.has_a_block(port, rulebook.wiring.circuit.start()));
        let is_amiss = rulebook.wiring.puzzle_rooms.iter().any(is_on_a_port)
            || fault.is_some() && !search.ever_covers_all_plates();
        assert_eq!(fault.is_none(), !is_amiss && search.is_sound(), "{}", about());
        assert!(fault.is_some() || solve(&dungeon).is_some(), "no solution for {}", about());
        *verdicts.lock().unwrap().entry(fault.map(|fault| fault.flaw)).or_insert(0) += 1;
    });
    let (verdicts, kinds) =
        (verdicts.into_inner().unwrap(), [None, Some(Flaw::Unwinnable), Some(Flaw::Trap), Some(Flaw::Unreachable)]);
    assert!(kinds.iter().all(|verdict| verdicts.get(verdict) > Some(&500)), "{verdicts:?}");
}
