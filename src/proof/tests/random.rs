//! Small random dungeons with every kind of piece, on which the proof is held to a plain search.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::plain::PlainSearch;
use crate::dungeon::{
    Door, Dungeon, Emblem, LockId, Nature, Passage, Piece, RolledKind, Room, RoomForm, Rulebook, Setting, Thing,
};
use crate::export::text_map;
use crate::grid::{Cell, Direction, Region};
use crate::proof::fault::Flaw;
use crate::proof::solution::solve;
use crate::random::Stream;
use crate::source::Span;

/// Rooms of one, two or four cells, with passages, locks and things strewn by chance. A lock may have no opener, a
/// thing may stand in a doorway, and a key may lie under Dot.
pub(crate) fn small_random_dungeon(seed: u64) -> Dungeon {
    let mut dice = Stream::new(seed).dice();
    let map = Region::new(0, 0, 6, 4);
    let mut dungeon =
        Dungeon { seed, lock_names: vec!["a".into(), "b".into()], ..Dungeon::new("", map, "cellar".into(), 8) };
    let locks: Vec<LockId> = dungeon.locks().collect();
    for block in Region::new(0, 0, 3, 2).cells() {
        let cells: Vec<Cell> = Region::new(2 * block.x, 2 * block.y, 2, 2).cells().collect();
        for room in cells.chunks(*[4, 4, 4, 2, 1].choose(&mut dice).unwrap()) {
            dungeon.layout.add(Room::new(RoomForm::Rectangle, room.to_vec(), Span::default()));
        }
    }
    for (cell, side) in map.cells().flat_map(|cell| [Direction::East, Direction::South].map(|side| (cell, side))) {
        if dungeon.layout.sides(cell).other_room.has(side) && dice.random_ratio(2, 3) {
            let mut ends = [cell, cell.step(side)];
            ends.shuffle(&mut dice);
            let doors = [None, None, Some(Door::Hidden), Some(Door::Locked(locks[0])), Some(Door::Locked(locks[1]))];
            let (one_way, door) = (dice.random_ratio(1, 3), *doors.choose(&mut dice).unwrap());
            dungeon.passages.add(Passage { one_way, door, ..Passage::plain(ends[0], ends[1]) });
        }
    }

    let mut cells: Vec<Cell> = map.cells().collect();
    cells.shuffle(&mut dice);
    let start = cells.pop().unwrap();
    dungeon.start = Some(start);
    let mut add = |at: Option<Cell>, nature, opens| {
        dungeon.things.push(Thing::new(at.or_else(|| cells.pop()).unwrap(), nature, opens, Span::default()));
    };
    let decor = |kind: &str, blocks| Nature::Decor { kind: kind.into(), blocks, loot: None, pain: None };
    let (emblem, other) = (Emblem::Star, Emblem::Moon);
    add(None, Nature::WayDown, None);
    for lock in locks.into_iter().map(Some) {
        let pieces = match dice.random_range(0..10) {
            0 => Vec::new(),
            1 => {
                add(
                    Some(start),
                    [Nature::Piece(Piece::Key), decor("Skeleton1", false)].choose(&mut dice).unwrap().clone(),
                    lock,
                );
                Vec::new()
            }
            2 | 3 => vec![[decor("Chest", true), decor("Skeleton1", false)].choose(&mut dice).unwrap().clone()],
            4 => vec![Nature::Monster((*["Ghost", "Boar", "Filcher"].choose(&mut dice).unwrap()).into())],
            5 => [Piece::Key, Piece::Button].map(Nature::Piece).into(),
            6 => {
                let buttons =
                    [Piece::SequenceButton { emblem, turn: 0 }, Piece::SequenceButton { emblem: other, turn: 1 }];
                buttons.into_iter().chain([Piece::Clue { lever: None }]).map(Nature::Piece).collect()
            }
            7 => {
                let lever = Piece::Lever { emblem, setting: Setting::Left, answer: Setting::Right };
                [lever, Piece::Clue { lever: Some(emblem) }].map(Nature::Piece).into()
            }
            _ => vec![Nature::Piece(Piece::Key)],
        };
        for nature in pieces {
            add(None, nature, lock);
        }
    }
    for _ in 0..dice.random_range(0..3) {
        add(None, Nature::Reward { loot: RolledKind { kind: "map".into(), points: None }, choice: 0 }, None);
    }
    if dice.random_ratio(1, 4) {
        add(None, decor("Crate", true), None);
    }
    dungeon
}

pub(crate) fn is_proved(dungeon: &Dungeon) -> bool {
    super::flaw(dungeon).is_none()
}

#[test]
fn on_small_random_dungeons_it_agrees_with_a_plain_search() {
    let mut verdicts = BTreeMap::new();
    for seed in 0..20_000 {
        let dungeon = small_random_dungeon(seed);
        let flaw = super::flaw(&dungeon);
        // It asks more of a puzzle with a clue: that all its parts lie together.
        let has_a_clue = dungeon.things().any(|thing| thing.kind() == "clue");
        if flaw.is_none() || !has_a_clue {
            assert_eq!(
                flaw.is_none(),
                PlainSearch::from_the_start(&dungeon, &Rulebook::of(&dungeon)).is_sound(),
                "seed {seed}: {flaw:?}\n{}",
                text_map(&dungeon)
            );
        }
        assert!(flaw.is_some() || solve(&dungeon).is_some(), "seed {seed} has no solution");
        *verdicts.entry(flaw).or_insert(0) += 1;
    }
    let kinds = [None, Some(Flaw::Unwinnable), Some(Flaw::Trap), Some(Flaw::Unreachable)];
    assert!(kinds.iter().all(|verdict| verdicts.get(verdict) > Some(&100)), "{verdicts:?}");
}
