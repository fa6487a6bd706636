//! The invented puzzles, from the builder to the last move.

use std::collections::{BTreeSet, VecDeque};
use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use super::Scene;
use super::invariants::{equipped, play_the_solution, random_action};
use crate::bot::Bot;
use crate::campaign::{Course, Run, Snapshot, word};
use crate::dungeon::{Dungeon, Move, Part, Piece, PuzzleKind, Thing};
use crate::events::{Action, PuzzleAction};
use crate::export::text_map;
use crate::grid::Direction;
use crate::level::Level;
use crate::proof::tests::mixed::mixed_dungeon;
use crate::proof::tests::random::is_proved;
use crate::random::Stream;
use crate::runtime::fate::Fate;
use crate::runtime::headless::Game;
use crate::runtime::sight::Knowledge;
use crate::runtime::travel::{Goal, Travel};
use crate::testing::{catalog, finish, for_seeds, from_bytes, level_text};

pub(crate) const PUZZLES: [(&str, RangeInclusive<u32>); 6] = [
    ("Blocks(blocks: 3, pushes: 8..=12)", 8..=12),
    ("Slide(moves: 5..=8)", 5..=8),
    ("Mirrors(turns: 3..=5)", 3..=5),
    ("Lamps(presses: 3..=5)", 3..=5),
    ("Tread(cells: 14..=20)", 14..=20),
    ("Riddle(levers: 3)", 3..=3),
];

pub(crate) fn level_with(puzzle: &str) -> Level {
    let stages = r#"Neighborhood("west", (0, 0, 28, 22), [Repeat(2, [Room(Cave(40))]), Connect()]), Neighborhood("east", (30, 0, 10, 22), [Room(Round(3))])"#;
    from_bytes(level_text(40, 22, &format!(r#"{stages}, Gate("west", "east", {puzzle})"#)).as_bytes()).unwrap()
}

/// Dot has just stepped onto the seal.
pub(crate) fn at_the_entrance(dungeon: &Dungeon) -> Scene {
    let mut scene = Scene::of(dungeon);
    let entrance = scene.floor().wiring().puzzle_rooms[0].ports[0];
    let side = Direction::ALL
        .into_iter()
        .find(|&side| dungeon.passages.between(entrance, entrance.step(side)).is_some())
        .unwrap();
    scene.put(scene.board().dot(), entrance.step(side));
    scene.play(&word(Action::Move(side.opposite()))).says("A puzzle!");
    scene
}

/// By trying every move of the rulebook. Walking is free, and so is the gong.
fn true_shortest(scene: &Scene) -> Option<u32> {
    let (now, start) = (scene.floor().now(), scene.here());
    let room = now.puzzle_room_at(start).unwrap();
    let is_the_gong = |device| now.rulebook.wiring.piece_of(device).unwrap().piece == Piece::Part(Part::Gong);
    let (mut waiting, mut seen) = (VecDeque::from([(0, start, now.facts.clone())]), FxHashSet::default());
    while let Some((length, dot, facts)) = waiting.pop_front() {
        if room.is_solved(&facts) {
            return Some(length);
        }
        for played in if seen.insert((dot, facts.clone())) {
            now.rulebook.moves_from(now.dungeon, dot, &facts)
        } else {
            Vec::new()
        } {
            let mut after = facts.clone();
            let Some(path) = now.rulebook.play(now.dungeon, dot, played, &mut after).filter(|_| played != Move::Reset)
            else {
                continue;
            };
            let to = path.last().copied().unwrap_or(dot);
            match played {
                _ if now.dungeon.layout.owner(to) != Some(room.room) => {}
                Move::Fire { device, .. } if is_the_gong(device) => waiting.push_front((length, to, after)),
                _ if after != facts || !now.dungeon.ice.is_empty() => waiting.push_back((length + 1, to, after)),
                Move::Step(_) | Move::Fire { .. } | Move::Reset => waiting.push_front((length, to, after)),
            }
        }
    }
    None
}

#[test]
fn the_stated_length_is_the_true_shortest_and_the_hints_take_no_more() {
    for (puzzle, lengths) in PUZZLES {
        let level = level_with(puzzle);
        for_seeds(0..30, |seed| {
            let dungeon = finish(&level, seed).unwrap();
            let (mut scene, length) = (at_the_entrance(&dungeon), dungeon.puzzles[0].length);
            let about = format!("{puzzle}, seed {seed}\n{}", text_map(&dungeon));
            assert!(lengths.contains(&length) && true_shortest(&scene) == Some(length), "{about}");
            let mut bot = Bot::new(&scene.outlook());
            for _ in 0..500 {
                if scene.has_a_locked_door() {
                    let action = bot.choose(&scene.outlook());
                    scene.game.act(action);
                }
            }
            let gong = u32::from(dungeon.puzzles[0].kind == PuzzleKind::Riddle);
            assert_eq!((scene.outlook().puzzle().unwrap().moves, scene.carried().len()), (length + gong, 1), "{about}");
            assert!(scene.is_won_by_the_bot(2000), "{about}");
            play_the_solution(&dungeon);
        });
    }
}

#[test]
fn every_size_builds_and_they_differ_from_seed_to_seed() {
    let sizes = [("Slide(", 14), ("Mirrors(", 8), ("Lamps(", 8), ("Tread(", 36), ("Riddle(", 6)];
    let edges = sizes.into_iter().flat_map(|(puzzle, most)| [1, 2, most].map(|length| format!("{puzzle}{length})")));
    for puzzle in edges.chain(["Blocks(1, 1)", "Blocks(1, 3)", "Blocks(5, 22)"].map(str::to_owned)) {
        for_seeds(0..6, |seed| assert_eq!(finish(&level_with(&puzzle), seed).err(), None, "{puzzle}, seed {seed}"));
    }
    for (puzzle, _) in PUZZLES {
        let level = level_with(puzzle);
        let figure = |seed| {
            let dungeon = finish(&level, seed).unwrap();
            let room = &dungeon.layout[dungeon.puzzles[0].room.unwrap()];
            let holds = |cell| dungeon.things().filter(|thing| thing.at == cell).map(Thing::piece).collect::<Vec<_>>();
            format!(
                "{:?}",
                room.cells().iter().map(|&cell| (cell.steps_to(room.cells()[0]), holds(cell))).collect::<Vec<_>>()
            )
        };
        assert!((0..40).map(figure).collect::<BTreeSet<_>>().len() >= 36, "{puzzle}");
    }
}

#[test]
fn a_puzzle_is_seen_whole_is_never_solved_by_exploring_and_gives_no_prize_if_skipped() {
    for (puzzle, _) in PUZZLES {
        let dungeon = finish(&level_with(puzzle), 1).unwrap();
        let mut scene = at_the_entrance(&dungeon);
        let room = scene.floor().now().puzzle_room_at(scene.here()).unwrap().clone();
        assert!(
            dungeon.layout[room.room].cells().iter().all(|&cell| scene.outlook().knowledge(cell) == Knowledge::InSight)
        );
        scene.play("skip").says("keeps its prize");
        assert!(!scene.has_a_locked_door() && scene.carried().is_empty());

        let mut scene = Scene::of(&dungeon);
        for _ in 0..50 {
            let mut travel = Travel::new(Goal::Explore);
            while let Ok(action) = travel.next(&scene.outlook()) {
                scene.game.act(action);
            }
        }
        assert!(room.is_as_built(scene.floor().facts()) && scene.has_a_locked_door(), "{puzzle}");
        assert!(scene.outlook().puzzle().is_some(), "exploring ends at the {puzzle}");
    }
}

/// So undo, reset and hints all survive a save.
#[test]
fn a_game_goes_on_from_a_save_as_it_would_have() {
    let check = |mut scene: Scene, seed: u64| {
        let mut dice = Stream::new(seed).dice();
        let mut any_action = |scene: &Scene| {
            if dice.random_ratio(1, 6) {
                Action::Puzzle(*PuzzleAction::ALL[..3].choose(&mut dice).unwrap())
            } else {
                random_action(&mut dice, &scene.outlook())
            }
        };
        scene.game.world.insert_resource(Run::new(seed, 1, Course::Trial));
        for _ in 0..6 {
            let (mut twin, json) = (Game::new(), Snapshot::of(scene.world()).to_json());
            if *scene.game.fate() == Fate::Playing {
                serde_json::from_str::<Snapshot>(&json).unwrap().restore(&mut twin.world, &catalog()).unwrap();
                for action in [(); 25].map(|()| any_action(&scene)) {
                    scene.game.act(action);
                    twin.act(action);
                }
                assert_eq!(Snapshot::of(&twin.world).to_json(), Snapshot::of(scene.world()).to_json(), "seed {seed}");
            }
        }
    };
    for_seeds(0..1500, |seed| {
        if let Some(dungeon) = Some(mixed_dungeon(seed)).filter(is_proved) {
            check(equipped(&dungeon), seed);
        }
    });
    for (puzzle, _) in PUZZLES {
        for_seeds(0..10, |seed| check(at_the_entrance(&finish(&level_with(puzzle), seed).unwrap()), seed));
    }
}
