//! The proof can fail, and agrees with a plain search.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Flaw, prove};
use crate::building::BuildStepper;
use crate::dungeon::{Door, Dungeon, Form, LockId, Nature, Passage, Room, Thing};
use crate::grid::{Cell, Direction, Region};
use crate::random::Stream;
use crate::source::{Contents, Span};
use crate::testing::{built_in, finish, from_bytes, level_text, try_build};

fn flaw(dungeon: &Dungeon) -> Option<Flaw> {
    prove(dungeon, &Contents::new("", "").decode().unwrap()).err().map(|fault| fault.flaw)
}

fn thing(at: Cell, nature: Nature, opens: Option<LockId>) -> Thing {
    Thing { at, nature, opens, span: Span::default() }
}

fn a_crate(at: Cell, opens: Option<LockId>) -> Thing {
    thing(at, Nature::Decor { kind: "Crate".into(), blocks: true, loot: None, pain: None }, opens)
}

fn change_passages(dungeon: &mut Dungeon, change: impl Fn(Passage) -> Passage) {
    for passage in std::mem::take(&mut dungeon.passages).iter() {
        dungeon.passages.add(change(*passage));
    }
}

/// Damages sound dungeons. A damage that doesn't apply to one gives `None`.
#[track_caller]
fn catches(flaws: &[Flaw], damage: impl Fn(&mut Dungeon) -> Option<()>) {
    let level = built_in("four-stages");
    let mut damaged = 0;
    for seed in 0..600 {
        let mut dungeon = finish(&level, seed).unwrap();
        if damage(&mut dungeon).is_some() {
            assert!(flaw(&dungeon).is_some_and(|flaw| flaws.contains(&flaw)), "seed {seed}: {:?}", flaw(&dungeon));
            damaged += 1;
        }
    }
    assert!(damaged >= 10, "only {damaged} were damaged");
}

fn gate_path(dungeon: &Dungeon, gate: usize) -> Option<Room> {
    dungeon.rooms().filter(|(_, room)| room.is_sealed()).nth(gate).map(|(_, room)| room.clone())
}

#[test]
fn a_key_moved_behind_its_door_is_caught() {
    catches(&[Flaw::Unwinnable], |dungeon| {
        let (lock, beyond) = (dungeon.gates[0].lock, gate_path(dungeon, 0)?.cells()[0]);
        let key = dungeon.things.iter_mut().find(|thing| thing.opens == Some(lock))?;
        *key = thing(beyond, Nature::Key, Some(lock));
        Some(())
    });
}

#[test]
fn a_passage_turned_one_way_is_caught() {
    // Against Dot, she never arrives. With her, it is sound: she needs nothing from behind.
    catches(&[Flaw::Unwinnable], |dungeon| {
        let last = *gate_path(dungeon, 1)?.cells().last()?;
        change_passages(dungeon, |way| {
            if way.from == last { Passage { from: way.to, to: way.from, one_way: true, ..way } } else { way }
        });
        Some(())
    });
    // Into a dead end, she never gets out.
    catches(&[Flaw::Trap, Flaw::Unwinnable], |dungeon| {
        let ways = |room: &Room| {
            dungeon
                .passages
                .iter()
                .filter(|way| room.cells().contains(&way.from) || room.cells().contains(&way.to))
                .count()
        };
        let is_a_pit = |room: &&Room| ways(room) == 1 && !matches!(room.name(), Some("entry" | "throne"));
        let pit = dungeon.rooms().map(|(_, room)| room).find(is_a_pit)?.cells().to_vec();
        change_passages(dungeon, |way| match (pit.contains(&way.from), pit.contains(&way.to)) {
            (true, _) => Passage { from: way.to, to: way.from, one_way: true, ..way },
            (_, inward) => Passage { one_way: inward, ..way },
        });
        Some(())
    });
}

#[test]
fn a_sealed_path_opened_or_a_gate_walked_around_is_caught() {
    let opens = |is_wanted: fn(&Room, &Room) -> bool| {
        move |dungeon: &mut Dungeon| {
            let is_spot = |&(from, to): &(Cell, Cell)| {
                let rooms = dungeon.layout.room_at(from).zip(dungeon.layout.room_at(to));
                rooms.is_some_and(|(a, b)| a != b && is_wanted(a, b)) && dungeon.passages.between(from, to).is_none()
            };
            let (from, to) =
                dungeon.layout.floor().flat_map(|cell| cell.sides().map(|side| (cell, side))).find(is_spot)?;
            dungeon.passages.add(Passage { from, to, one_way: true, door: Some(Door::Hidden), span: Span::default() });
            Some(())
        }
    };
    catches(&[Flaw::Leak], opens(|from, _| from.is_sealed()));
    catches(&[Flaw::Leak], opens(|from, to| from.neighborhood.is_some() && to.neighborhood > from.neighborhood));
    catches(&[Flaw::Leak], |dungeon| {
        let lock = dungeon.gates[2].lock;
        change_passages(dungeon, |way| if way.lock() == Some(lock) { Passage { door: None, ..way } } else { way });
        Some(())
    });
}

#[test]
fn a_blocked_hallway_is_caught() {
    catches(&[Flaw::Unwinnable], |dungeon| {
        dungeon.things.push(a_crate(gate_path(dungeon, 2)?.heart(), None));
        Some(())
    });
}

#[test]
fn a_puzzle_that_lost_its_clue_or_could_jam_is_caught() {
    let clue = |dungeon: &Dungeon| dungeon.things().position(|thing| matches!(thing.nature, Nature::Clue { .. }));
    catches(&[Flaw::Trap], |dungeon| clue(dungeon).map(|index| _ = dungeon.things.remove(index)));
    catches(&[Flaw::Trap], |dungeon| {
        clue(dungeon).zip(dungeon.start).map(|(index, start)| dungeon.things[index].at = start)
    });
}

#[test]
fn a_lock_that_can_be_walked_around_gets_a_warning() {
    let rooms = "Room(Rectangle(3, 3), \"a\", (0, 0)), Room(Rectangle(3, 3), \"b\", (3, 0)), Room(Rectangle(6, 2), \"c\", (0, 3)),\nPassage(\"a\", \"b\", lock: \"iron\"), Key(\"iron\"),";
    let warnings = |extra: &str| {
        let mut stepper =
            BuildStepper::new(&from_bytes(level_text(6, 5, &format!("{rooms} {extra}")).as_bytes()).unwrap(), 0);
        stepper.finish().unwrap();
        stepper.warnings().map(|report| report.to_string())
    };
    assert!(warnings("").is_some_and(
        |text| text.starts_with("warning: the lock `iron` can be walked around") && text.contains("test.ron:3:1")
    ));
    assert_eq!(warnings("NoPassage((\"b\", \"c\"))"), None);
}

#[test]
fn a_search_that_is_too_large_says_so_and_never_passes() {
    let level = |vaults: usize, drop: bool| {
        let vault = |n| {
            format!(
                "Room(Rectangle(1, 2), \"v{n}\", ({}, 4)), Passage(\"hall\", \"v{n}\", lock: \"l{n}\"), Key(\"l{n}\", In(\"hall\")),\n",
                2 * n
            )
        };
        let vaults: String = (0..vaults).map(vault).collect();
        level_text(
            70,
            6,
            &format!(
                "Room(Rectangle(64, 4), \"hall\", (0, 0)), Room(Rectangle(4, 4), \"end\", (64, 0)), Passage(\"hall\", \"end\", one_way: {drop}), {vaults}"
            ),
        )
    };
    assert!(try_build(&level(8, true), 0).is_ok() && try_build(&level(30, false), 0).is_ok());
    assert!(try_build(&level(30, true), 0).unwrap_err().contains("too large to prove"));
}

/// Nine rooms of two by two cells, with passages, locks, keys and crates strewn by chance.
fn small_random_dungeon(seed: u64) -> Dungeon {
    let mut dice = Stream::new(seed).dice();
    let mut dungeon = Dungeon {
        lock_names: vec!["a".into(), "b".into()],
        ..Dungeon::new("", Region::new(0, 0, 6, 6), "cellar".into(), 8)
    };
    let locks: Vec<LockId> = dungeon.locks().collect();
    for corner in Region::new(0, 0, 3, 3).cells().map(|room| Cell::new(2 * room.x, 2 * room.y)) {
        dungeon.layout.add(Room::new(
            Form::Rectangle,
            Region::new(corner.x, corner.y, 2, 2).cells().collect(),
            Span::default(),
        ));
        for (inside, direction) in [
            (corner.shifted(1, dice.random_range(0..2)), Direction::East),
            (corner.shifted(dice.random_range(0..2), 1), Direction::South),
        ] {
            let mut ends = [inside, inside.step(direction)];
            ends.shuffle(&mut dice);
            let door =
                *[None, None, None, Some(Door::Hidden), Some(Door::Locked(locks[0])), Some(Door::Locked(locks[1]))]
                    .choose(&mut dice)
                    .unwrap();
            if ends.iter().all(|&cell| dungeon.map().contains(cell)) && dice.random_ratio(9, 10) {
                dungeon.passages.add(Passage {
                    from: ends[0],
                    to: ends[1],
                    one_way: dice.random_ratio(1, 4),
                    door,
                    span: Span::default(),
                });
            }
        }
    }
    let mut cells: Vec<Cell> = dungeon.map().cells().collect();
    cells.shuffle(&mut dice);
    dungeon.start = Some(cells[0]);
    dungeon.things = vec![
        thing(cells[1], Nature::WayDown, None),
        thing(cells[2], Nature::Key, Some(locks[0])),
        a_crate(cells[3], Some(locks[1])),
    ];
    dungeon.things.extend(dice.random_ratio(1, 2).then(|| thing(cells[4], Nature::Button, Some(locks[0]))));
    dungeon
}

/// Tries every cell with every set of things used.
fn is_sound_by_plain_search(dungeon: &Dungeon) -> bool {
    type State = (Cell, u8);
    let way_down = dungeon.way_down().unwrap();
    let is_blocked = |cell| dungeon.things().any(|thing| thing.at == cell && thing.blocks());
    let mut moves: BTreeMap<State, Vec<State>> = BTreeMap::new();
    let mut waiting = vec![(dungeon.start.unwrap(), 0)];
    while let Some((cell, used)) = waiting.pop() {
        if moves.contains_key(&(cell, used)) {
            continue;
        }
        let is_open = |lock| {
            dungeon.things().enumerate().all(|(index, thing)| thing.opens != Some(lock) || used >> index & 1 == 1)
        };
        let steps = Direction::ALL.into_iter().filter(|&direction| {
            dungeon.crossing(cell, direction).yields(is_open) && !is_blocked(cell.step(direction))
        });
        let is_at_hand = |thing: &Thing| {
            if thing.blocks() { dungeon.beside(thing.at).any(|side| side == cell) } else { thing.at == cell }
        };
        let uses = dungeon
            .things()
            .enumerate()
            .filter(|(_, thing)| is_at_hand(thing))
            .map(|(index, _)| (cell, used | 1 << index));
        let next: Vec<State> =
            steps.map(|direction| (cell.step(direction), used)).chain(uses).filter(|_| cell != way_down).collect();
        waiting.extend(&next);
        moves.insert((cell, used), next);
    }
    let mut winning: BTreeSet<State> = moves.keys().copied().filter(|state| state.0 == way_down).collect();
    while let Some(more) = Some(
        moves
            .iter()
            .filter(|(state, next)| !winning.contains(state) && next.iter().any(|next| winning.contains(next)))
            .map(|(state, _)| *state)
            .collect::<Vec<_>>(),
    )
    .filter(|more| !more.is_empty())
    {
        winning.extend(more);
    }
    winning.len() == moves.len()
        && dungeon.layout.floor().all(|cell| is_blocked(cell) || moves.keys().any(|state| state.0 == cell))
        && (1..dungeon.things.len()).all(|index| moves.keys().any(|state| state.1 >> index & 1 == 1))
}

#[test]
fn on_small_random_dungeons_it_agrees_with_a_plain_search() {
    let mut verdicts = BTreeMap::new();
    for seed in 0..20_000 {
        let dungeon = small_random_dungeon(seed);
        assert_eq!(
            flaw(&dungeon).is_none(),
            is_sound_by_plain_search(&dungeon),
            "seed {seed}: {:?}\n{}",
            flaw(&dungeon),
            crate::cli::text_map(&dungeon)
        );
        assert!(flaw(&dungeon).is_some() || super::solve(&dungeon).is_some(), "seed {seed} has no solution");
        *verdicts.entry(flaw(&dungeon)).or_insert(0) += 1;
    }
    assert!(
        [None, Some(Flaw::Unwinnable), Some(Flaw::Trap), Some(Flaw::Unreachable)]
            .iter()
            .all(|verdict| verdicts.get(verdict) > Some(&100)),
        "{verdicts:?}"
    );
}
