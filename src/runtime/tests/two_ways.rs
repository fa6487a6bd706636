//! The proof and the game agree, both ways, on random circuits.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Scene;
use super::invariants::{equipped, play_the_solution, random_action};
use crate::Cell;
use crate::catalog::Class;
use crate::dungeon::{Dungeon, Mobility, Passing, Piece};
use crate::events::{Action, PuzzleAction};
use crate::export::text_map;
use crate::grid::distances;
use crate::proof::next_legs;
use crate::proof::tests::mixed::mixed_dungeon;
use crate::proof::tests::plain::PlainSearch;
use crate::proof::tests::random::{is_proved, small_random_dungeon};
use crate::random::{Dice, Stream};
use crate::runtime::Creature;
use crate::runtime::actors::spawn_creature;
use crate::runtime::fate::{Fate, Peaceful};
use crate::runtime::floor::{Quarry, Wired};
use crate::testing::for_seeds;

const SEEDS: std::ops::Range<u64> = 0..10_000;

fn for_proved_dungeons(check: impl Fn(&Dungeon) + Send + Sync) {
    for_seeds(SEEDS, |seed| {
        [small_random_dungeon(seed), mixed_dungeon(seed)].iter().filter(|dungeon| is_proved(dungeon)).for_each(&check)
    });
}

#[test]
fn every_solution_wins_in_the_real_runtime() {
    for_proved_dungeons(play_the_solution);
}

#[test]
fn after_every_random_action_both_the_proof_and_a_plain_search_can_win() {
    for_proved_dungeons(|dungeon| {
        let (mut scene, mut dice) = (equipped(dungeon), Stream::new(dungeon.seed).named("actions").dice());
        let about = || format!("seed {}\n{}{:?}", dungeon.seed, text_map(dungeon), dungeon.barriers);
        let mut seen = BTreeSet::new();
        let_monsters_in(&mut scene, &mut dice);
        for _ in 0..300 {
            if *scene.game.fate() != Fate::Playing {
                break;
            }
            let (here, floor) = (scene.floor().now().foothold(scene.here()), scene.floor());
            if seen.insert((floor.facts().clone(), here)) {
                assert!(PlainSearch::can_win(floor.now(), here), "lost at {here}, {}", about());
                assert!(
                    !floor.wiring().has_mechanisms() || next_legs(floor.now(), here, 1).is_some(),
                    "no way from {here}, {}",
                    about()
                );
            }
            assert_holders_are_in_reach(&scene, &about);
            let action = if dice.random_ratio(1, 10) {
                Action::Puzzle(*PuzzleAction::ALL.choose(&mut dice).unwrap())
            } else {
                random_action(&mut dice, &scene.outlook())
            };
            scene.game.act(action);
        }
    });
}

/// Up to two of any kind, on any cell that a creature can be on.
fn let_monsters_in(scene: &mut Scene, dice: &mut Dice) {
    let catalog = scene.floor().catalog.clone();
    let kinds: Vec<_> = catalog.kinds().filter(|kind| kind.class == Class::Monster).collect();
    for _ in 0..dice.random_range(0..3) {
        let vacancies: Vec<Cell> =
            scene.dungeon().layout.floor().filter(|&cell| scene.floor().is_vacant(cell, scene.board())).collect();
        if let Some((&kind, &cell)) = kinds.choose(dice).zip(vacancies.choose(dice)) {
            spawn_creature(&mut scene.game.world.commands(), Creature::new(kind.clone(), &catalog), cell, false);
            scene.game.world.flush();
        }
    }
}

/// The proof looks for a key or a monster where it was placed, and takes the blocks to be where the facts say.
fn assert_holders_are_in_reach(scene: &Scene, about: &dyn Fn() -> String) {
    let (floor, layout) = (scene.floor(), &scene.dungeon().layout);
    let quarry = scene.each::<Quarry>().map(|(holder, Quarry(wired))| (holder, wired));
    for (holder, wired) in scene.each::<Wired>().map(|(holder, Wired(wired))| (holder, wired)).chain(quarry) {
        let cell = scene.board().cell_of(holder);
        let is_open = |cell, side| floor.now().step(cell, side, Mobility::Route) == Passing::Clear;
        let is_right = match floor.now().puzzle_room_at(wired.at) {
            Some(room) if wired.piece == Piece::Block => {
                room.has_a_block(cell, floor.facts()) && scene.board().actor_at(cell).is_none()
            }
            Some(_) => layout.owner(cell) == layout.owner(wired.at),
            None => cell == wired.at || distances(layout.map(), wired.at, is_open)[cell].is_some(),
        };
        assert!(is_right, "the {} has strayed to {cell}, {}", wired.piece.name(), about());
    }
}

#[test]
fn a_peaceful_bot_wins_every_proved_dungeon_of_mechanisms() {
    for_seeds(0..4000, |seed| {
        let dungeon = mixed_dungeon(seed);
        if is_proved(&dungeon) {
            let mut scene = Scene::of(&dungeon);
            scene.game.world.insert_resource(Peaceful);
            assert!(
                scene.is_won_by_the_bot(2000),
                "seed {seed}, at {}\n{}{:?}",
                scene.here(),
                text_map(&dungeon),
                dungeon.barriers
            );
        }
    });
}
