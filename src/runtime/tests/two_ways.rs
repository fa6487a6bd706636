//! The proof and the game agree, both ways, on random circuits.

use super::invariants::{equipped, play_the_solution, random_action};
use crate::dungeon::{Mobility, Passing};
use crate::export::text_map;
use crate::grid::distances;
use crate::proof::tests::random::{is_proved, small_random_dungeon, with_winning_states};
use crate::random::Stream;
use crate::runtime::floor::Wired;
use crate::runtime::turn::Fate;
use crate::testing::for_seeds;

const SEEDS: std::ops::Range<u64> = 0..12_000;

#[test]
fn every_solution_wins_in_the_real_runtime() {
    for_seeds(SEEDS, |seed| {
        let dungeon = small_random_dungeon(seed);
        if is_proved(&dungeon) {
            play_the_solution(&dungeon);
        }
    });
}

#[test]
fn after_every_random_action_dot_is_in_a_state_that_the_proof_can_win_from() {
    for_seeds(SEEDS, |seed| {
        let (dungeon, mut dice) = (small_random_dungeon(seed), Stream::new(seed).named("actions").dice());
        if !is_proved(&dungeon) {
            return;
        }
        with_winning_states(&dungeon, |is_winning| {
            let mut scene = equipped(&dungeon);
            for _ in 0..300 {
                if *scene.game.fate() != Fate::Playing {
                    break;
                }
                let (here, floor) = (scene.here(), scene.floor());
                assert!(is_winning(here, floor.facts()), "seed {seed}: lost at {here}\n{}", text_map(&dungeon));
                // The proof looks for a key where it was placed, so whoever holds it must stay within reach of there.
                for (holder, Wired(key)) in scene.each::<Wired>() {
                    let is_open = |cell, side| floor.now().step(cell, side, Mobility::Route) == Passing::Clear;
                    let cell = scene.board().cell_of(holder);
                    let is_near = cell == key.at || distances(dungeon.map(), key.at, is_open)[cell].is_some();
                    assert!(is_near, "seed {seed}: the key has strayed to {cell}\n{}", text_map(&dungeon));
                }
                scene.game.act(random_action(&mut dice));
            }
        });
    });
}
