//! Play can't undo the proof, and the proof and the rules agree.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Scene;
use crate::campaign::{Campaign, Campaigns, Course, Run};
use crate::catalog::Class;
use crate::cli::bot;
use crate::cli::bot::{Bot, Outcome};
use crate::data::Data;
use crate::dungeon::{Dungeon, Nature};
use crate::events::Action;
use crate::grid::Direction;
use crate::proof::solve;
use crate::random::{Dice, Stream};
use crate::runtime::creatures::Creature;
use crate::runtime::decor::{Decor, Reward};
use crate::runtime::floor::{Floor, Play};
use crate::runtime::locks::{HoldsKey, KeyRing, Lever};
use crate::runtime::outlook::Outlook;
use crate::runtime::{Fate, Peaceful, sight};
use crate::testing::{SAMPLES, build, built_in, catalog, finish, for_seeds};

/// Three cramped stages with every monster, hazard and puzzle.
pub(crate) fn menagerie(seed: u64) -> Dungeon {
    let catalog = catalog();
    let monsters: Vec<&str> =
        catalog.kinds().filter(|kind| kind.class == Class::Monster).map(|kind| &*kind.name).collect();
    let stage = |index: usize| {
        let kinds: String = monsters.iter().skip(index).step_by(3).map(|name| format!("(1, \"{name}\"),")).collect();
        format!(
            "Neighborhood(\"n{index}\", ({}, 0, 14, 16), [Repeat(3, [Room(Cave(24))]), Connect(doors: 30), Monsters([{kinds}]), Friends([(1, \"CatKeeper\")]),
            Hazards([(3, \"Spikes\"), (1, \"Darkness\")]), Decor([(2, \"Chest\")], [(1, \"health(3,9)\")], [(1, \"poison(1,4)\")]), Reward([\"rock\", \"map\", \"lantern\"])]),",
            14 * index
        )
    };
    let guardian = monsters[seed as usize % monsters.len()];
    let gates = format!(
        "Gate(\"n0\", \"n1\", Guardian(\"{guardian}\")), Gate(\"n1\", \"n2\", OneOf([Key, Buttons(2), Sequence(2), Combination(2)]))"
    );
    build(
        &format!(
            "Level(name: \"Menagerie\", size: (42, 16), steps: [{} {gates}])",
            (0..3).map(stage).collect::<String>()
        ),
        seed,
    )
}

/// Dot with every item, and the health to use them.
pub(crate) fn equipped(dungeon: &Dungeon) -> Scene {
    let mut scene = Scene::of(dungeon).tough();
    for kind in scene
        .world()
        .resource::<Floor>()
        .catalog
        .clone()
        .kinds()
        .filter(|kind| kind.does.is_some() && kind.class == Class::Loot)
    {
        // With the lantern always there, darkness would go untested.
        if !kind.does.as_ref().is_some_and(|power| power.is_carried()) || dungeon.seed.is_multiple_of(2) {
            scene.give(&kind.name, 1).give(&kind.name, 1);
        }
    }
    scene
}

pub(crate) fn random_action(dice: &mut Dice) -> Action {
    let direction = *Direction::ALL.choose(dice).unwrap();
    match dice.random_range(0..20) {
        0 => Action::Wait,
        1 => Action::Query,
        2 | 3 => Action::Use {
            slot: dice.random_range(0..18_u32) as usize,
            aim: dice.random_ratio(9, 10).then_some(direction),
        },
        _ => Action::Move(direction),
    }
}

fn check(scene: &Scene, original: &Dungeon, dice: &mut Dice) {
    let world = scene.world();
    let dungeon = world.dungeon();
    let mut taken = BTreeSet::new();
    for (actor, cell) in
        world.each::<Creature>().map(|(actor, _)| actor).chain([world.dot()]).map(|actor| (actor, world.cell_of(actor)))
    {
        assert!(taken.insert(cell), "two actors are on {cell}");
        let is_solid = |&thing: &_| {
            world.has::<Lever>(thing)
                || world.has::<Reward>(thing)
                || world.get::<Decor>(thing).is_some_and(|decor| decor.kind.blocks)
        };
        assert!(
            dungeon.layout.owner(cell).is_some() && !world.all_at(cell).iter().any(is_solid),
            "somebody is in a wall at {cell}"
        );
        if actor == world.dot() {
            let stage = dungeon.neighborhood_at(cell).map_or(0, |id| id.0);
            assert!(
                original.gates[..stage]
                    .iter()
                    .all(|gate| dungeon.passages.iter().all(|door| door.lock() != Some(gate.lock))),
                "Dot has skipped a gate"
            );
        }
    }
    for key in original.things().filter(|thing| thing.role() == "key") {
        let holders: Vec<_> = world
            .each::<HoldsKey>()
            .filter(|(_, held)| Some(held.0) == key.opens)
            .map(|(holder, _)| world.cell_of(holder))
            .collect();
        let is_won = world.get::<KeyRing>(world.dot()).unwrap().0.contains(&key.opens.unwrap())
            || dungeon.passages.iter().all(|door| door.lock() != key.opens);
        assert_eq!(holders.len(), usize::from(!is_won), "a key is lost or doubled");
        assert!(
            holders.iter().all(|&cell| dungeon.layout.owner(cell) == original.layout.owner(key.at)),
            "a key has left its room"
        );
    }
    let (here, other) =
        (world.dot_cell(), world.dot_cell().shifted(dice.random_range(-8..=8), dice.random_range(-8..=8)));
    assert_eq!(
        sight::in_sight(world, here, other),
        dungeon.layout.owner(other).is_some() && sight::in_sight(world, other, here),
        "{here} and {other}"
    );
}

/// After them the bot must still be able to win, so no way was blocked for good.
#[test]
fn a_million_random_actions_break_nothing() {
    const ACTIONS_A_SEED: usize = 2500;
    for_seeds(0..400, |seed| {
        let (dungeon, mut dice) = (menagerie(seed), Stream::new(seed).dice());
        let mut scene = equipped(&dungeon);
        let mut bot = Bot::new(&Outlook::of(scene.world()));
        for count in 0..ACTIONS_A_SEED {
            if *scene.game.fate() != Fate::Playing {
                scene = equipped(&dungeon);
            }
            scene.game.act(random_action(&mut dice));
            check(&scene, &dungeon, &mut dice);
            // Chance alone would seldom get her past the first gate.
            if count % 8 == 0 && *scene.game.fate() == Fate::Playing {
                let action = bot.choose(&Outlook::of(scene.world()));
                scene.game.act(action);
            }
        }
        scene.game.world.insert_resource(Peaceful);
        for _ in 0..5000 {
            if *scene.game.fate() == Fate::Playing {
                let action = bot.choose(&Outlook::of(scene.world()));
                scene.game.act(action);
            }
        }
        assert_ne!(*scene.game.fate(), Fate::Playing, "seed {seed} can no longer be won: {:#?}", scene.map());
    });
}

#[test]
fn the_proofs_solution_wins_under_the_real_rules() {
    let level = built_in("undercroft");
    for seed in 0..100 {
        let mut dungeon = finish(&level, seed).unwrap();
        // The proof doesn't judge fights, so the guardian has laid its key down.
        dungeon
            .things
            .retain(|thing| thing.opens.is_some() || !matches!(thing.nature, Nature::Monster(_) | Nature::Hazard(_)));
        dungeon
            .things
            .iter_mut()
            .filter(|thing| matches!(thing.nature, Nature::Monster(_)))
            .for_each(|guardian| guardian.nature = Nature::Key);
        let mut scene = Scene::of(&dungeon).tough();
        for leg in solve(&dungeon).unwrap() {
            for &cell in &leg.path {
                // A door takes a move to open.
                for _ in 0..2 {
                    scene.here().direction_to(cell).map(|direction| scene.game.act(Action::Move(direction)));
                }
                assert_eq!(scene.here(), cell, "seed {seed}");
            }
            let pulls = match leg.thing.nature {
                Nature::Lever { setting, answer, .. } => 1 + usize::from(setting.next() != answer),
                _ => 2 * usize::from(leg.thing.blocks()),
            };
            for _ in 0..pulls {
                scene.game.act(Action::Move(scene.here().direction_to(leg.thing.at).unwrap()));
            }
        }
        assert!(scene.has_descended(), "seed {seed}");
    }
}

#[test]
fn a_peaceful_bot_wins_every_sample_and_the_campaign() {
    let samples = SAMPLES.map(|name| (Campaign::of_one(built_in(name)), 100, Course::Trial));
    let campaign = Campaigns::default().main.load(&Data::default()).unwrap();
    for (campaign, seeds, course) in samples.into_iter().chain([(campaign, 4, Course::Campaign)]) {
        for_seeds(0..seeds, |seed| {
            let game =
                bot::play(&campaign, Run::new(seed, 1, course), bot::Manner { is_peaceful: true, is_naive: false })
                    .unwrap();
            assert_eq!(
                (game.outcome, Some(game.depth)),
                (Outcome::Won, campaign.last_depth().or(Some(1))),
                "{}, seed {seed}",
                campaign.name
            )
        });
    }
}
