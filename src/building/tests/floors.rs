//! What the campaign's floors promise a player.

use std::collections::BTreeSet;

use crate::building::BuildStepper;
use crate::campaign::{Campaign, Campaigns};
use crate::data::built_in_levels;
use crate::dungeon::{Dungeon, Nature, PuzzleKind, Room, RoomForm};
use crate::level::Level;
use crate::survey::{Specimen, Variety};

fn campaign() -> Campaign<Level> {
    Campaigns::default().main.load(&Default::default()).unwrap()
}

fn dungeons(level: &Level, depth: u32, seeds: u64) -> Vec<Dungeon> {
    (0..seeds).map(|seed| BuildStepper::new(level, seed).at_depth(depth).finish().unwrap().clone()).collect()
}

#[test]
fn a_run_meets_twelve_of_twenty_floors_and_none_twice() {
    let (campaign, mut all) = (campaign(), BTreeSet::new());
    assert_eq!(campaign.last_depth(), Some(12));
    for seed in 0..50 {
        let met: BTreeSet<&str> = (1..=12).map(|depth| campaign.floor_at(depth, seed).name()).collect();
        assert_eq!(met.len(), 12, "seed {seed}");
        all.extend(met);
    }
    assert_eq!(all.len(), 20);
}

#[test]
fn the_released_names_are_still_levels() {
    let released = "01-porch 02-warren 03-wallow 04-cistern 05-treasury 06-foundry 07-falls 08-archive 09-ossuary \
        10-throne endless-halls endless-caves endless-lair";
    for name in released.split_whitespace() {
        assert!(built_in_levels().any(|level| level == name), "{name}");
    }
}

#[test]
fn every_floor_is_varied_and_dressed_and_has_a_puzzle_and_no_empty_room() {
    let (campaign, mut names, mut likenesses, mut puzzles) = (campaign(), BTreeSet::new(), Vec::new(), BTreeSet::new());
    for (depth, level) in campaign.floors_from(1).filter(|(_, level)| names.insert(level.name())) {
        let dungeons = dungeons(level, depth, 15);
        for dungeon in &dungeons {
            let title = format!("{}, seed {}", level.name(), dungeon.seed);
            let with_a_room = dungeon.puzzles.iter().filter(|puzzle| puzzle.room.is_some());
            assert!(with_a_room.clone().any(|puzzle| puzzle.kind != PuzzleKind::Ambush), "{title}");
            puzzles.extend(with_a_room.map(|puzzle| puzzle.kind.name()));

            // A drawing's porches and nooks count as rooms too, and are only a part of its set piece.
            let is_plain = |room: &&Room| !room.is_hall() && room.form != RoomForm::Drawn;
            for room in dungeon.rooms().map(|(_, room)| room).filter(is_plain) {
                let mut things = dungeon.things().filter(|thing| room.cells().contains(&thing.at));
                let is_a_mechanism = room
                    .cells()
                    .iter()
                    .any(|cell| dungeon.terrain.get(cell).is_some_and(|laid| laid.hindrance().is_some()));
                assert!(
                    is_a_mechanism || things.any(|thing| !matches!(thing.nature, Nature::Prop(_))),
                    "{title}: {room}"
                );
            }
        }
        let variety = Variety::of(&dungeons.iter().map(Specimen::of).collect::<Vec<_>>()).unwrap();
        assert!(variety.cover > 35 && variety.kinds >= 3 && variety.commonest_kind <= 50, "{}", level.name());
        likenesses.extend(variety.likeness);
    }
    likenesses.sort_unstable();
    assert!(likenesses[likenesses.len() / 2] < 40, "{likenesses:?}");
    assert_eq!(puzzles.len(), 7, "{puzzles:?}");
}

#[test]
fn the_puzzles_of_endless_grow_with_depth() {
    let level = crate::testing::built_in("endless-halls");
    let lengths = [1, 10, 30].map(|depth| {
        dungeons(&level, depth, 20)
            .iter()
            .flat_map(|dungeon| dungeon.puzzles.iter().map(|puzzle| puzzle.length as usize))
            .sum::<usize>()
    });
    assert!(lengths.is_sorted_by(|a, b| a < b), "{lengths:?}");
}

#[test]
fn a_puzzle_is_dug_off_another_room_where_the_last_is_hemmed_in() {
    for seed in [2510, 18331] {
        assert_eq!(crate::testing::finish(&crate::testing::built_in("endless-caves"), seed).err(), None);
    }
}
