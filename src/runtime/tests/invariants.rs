//! Play can't undo the proof, and the proof and the rules agree.

use std::collections::BTreeMap;

use bevy::prelude::{Entity, Or, With};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Scene;
use crate::bot::{Bot, GameOutcome, Manner, play_game};
use crate::campaign::{Campaign, Campaigns, Course, Run};
use crate::catalog::{Class, Stratum};
use crate::data::Data;
use crate::dungeon::{Dungeon, Gate, Mobility, Move, Piece, Rulebook};
use crate::events::{Action, PuzzleAction};
use crate::export::text_map;
use crate::grid::Direction;
use crate::proof::solve;
use crate::random::{Dice, Stream};
use crate::runtime::actors::{ActorParts, Creature};
use crate::runtime::board::{Position, Stands};
use crate::runtime::fate::{Fate, Peaceful};
use crate::runtime::floor::{Floor, Quarry, Wired};
use crate::runtime::hazards::Hazard;
use crate::runtime::outlook::Outlook;
use crate::testing::{SAMPLES, build, built_in, catalog, finish, for_seeds};

/// Three cramped stages with half of the monsters, every hazard and puzzle, and on three seeds of four, terrain of every kind.
pub(crate) fn menagerie(seed: u64) -> Dungeon {
    let catalog = catalog();
    let monsters: Vec<&str> =
        catalog.kinds().filter(|kind| kind.class == Class::Monster).map(|kind| &*kind.name).collect();
    let grounds: Vec<&str> = catalog.terrain.names(Stratum::Ground).filter(|&name| name != "Bridge").collect();
    let terrain = |index: usize| {
        let turn = seed as usize + 5 * index;
        let patch = |nth: usize| format!("Terrain(\"{}\", 3..=5),", grounds[(turn + 4 * nth) % grounds.len()]);
        let river = ["DeepWater", "Lava", "Chasm", "TallGrass", "Oil"][turn % 5];
        let style = &catalog.terrain.styles[turn % catalog.terrain.styles.len()].name;
        format!("River(\"{river}\", 1), {} Furnish(\"{style}\"),", (0..3).map(patch).collect::<String>())
    };
    let stage = |index: usize| {
        let terrain = if seed.is_multiple_of(4) { String::new() } else { terrain(index) };
        let kinds: String = monsters
            .iter()
            .skip(index + 3 * (seed as usize % 2))
            .step_by(6)
            .map(|name| format!("(1, \"{name}\"),"))
            .collect();
        format!(
            "Neighborhood(\"n{index}\", ({}, 0, 14, 16), [Repeat(3, [Room(Cave(30))]), Connect(doors: 30), {terrain} Monsters([{kinds}]), Friends([(1, \"CatKeeper\"), (1, \"Pedlar\")]),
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

/// Dot with every item, one of the kits, a third of the gifts, and the health to use them.
pub(crate) fn equipped(dungeon: &Dungeon) -> Scene {
    let mut scene = Scene::of(dungeon).tough();
    scene.talents().kit = scene.floor().catalog.kit(dungeon.seed as usize % 3);
    let mut dice = Stream::new(dungeon.seed).named("gifts").dice();
    for kind in scene
        .world()
        .resource::<Floor>()
        .catalog
        .clone()
        .kinds()
        .filter(|kind| kind.does.is_some() && kind.class == Class::Loot)
    {
        if kind.is_a_gift() {
            scene.talents().gifts.extend(dice.random_ratio(1, 3).then(|| kind.clone()));
        // With the lantern always there, darkness would go untested.
        } else if kind.does.as_ref().is_none_or(|power| power.boon().is_none()) || dungeon.seed.is_multiple_of(2) {
            scene.give(&kind.name, 1).give(&kind.name, 1);
        }
    }
    scene
}

pub(crate) fn random_action(dice: &mut Dice, outlook: &Outlook) -> Action {
    let direction = *Direction::ALL.choose(dice).unwrap();
    match dice.random_range(0..20) {
        0 => Action::Wait,
        1 => Action::Query,
        5 | 6 => Action::Feat(direction),
        7 if outlook.wares().is_some() => Action::Buy(dice.random_range(0..6_u32) as usize),
        4 => Action::Throw {
            slot: dice.random_range(0..42_u32) as usize,
            at: outlook.here().shifted(dice.random_range(-4..=4), dice.random_range(-4..=4)),
        },
        2 | 3 => Action::Use {
            slot: dice.random_range(0..42_u32) as usize,
            aim: dice.random_ratio(9, 10).then_some(direction),
        },
        _ => Action::Move(direction),
    }
}

fn check(scene: &Scene, dice: &mut Dice) {
    let (floor, board, dungeon) = (scene.floor(), scene.board(), scene.dungeon());
    for (actor, &Position(cell)) in
        scene.each::<Position>().filter(|&(thing, _)| scene.world().entity(thing).contains::<Stands>())
    {
        assert_eq!((board.actor_at(cell), board.cell_of(actor)), (Some(actor), cell), "two actors are on {cell}");
        let actor = scene.world().entity(actor).get_components::<ActorParts>().unwrap();
        assert!(
            dungeon.layout.owner(cell).is_some()
                && [Mobility::Dot, Mobility::Flying].iter().any(|&way| floor.now().admits(cell, way)),
            "somebody is in a wall at {cell}"
        );
        assert!(
            floor.bears(&actor) || *scene.game.fate() != Fate::Playing,
            "nothing bears {:?} at {cell}",
            actor.who()
        );
    }
    let stage = dungeon.neighborhood_at(scene.here()).map_or(0, |id| id.0);
    let is_open = |gate: &Gate| floor.now().passages().all(|door| door.lock() != Some(gate.lock));
    assert!(dungeon.gates[..stage].iter().all(is_open), "Dot has skipped a gate");
    for key in floor.wiring().pieces.iter().filter(|wired| wired.piece == Piece::Key) {
        let holders = scene.each::<Wired>().filter(|(_, held)| held.0.device == key.device);
        let rooms: Vec<_> = holders.map(|(holder, _)| dungeon.layout.owner(board.cell_of(holder))).collect();
        let expected = if floor.is_solved(key.device) { Vec::new() } else { vec![dungeon.layout.owner(key.at)] };
        assert_eq!(rooms, expected, "a key is lost, doubled or out of its room");
    }
    let (here, other) = (scene.here(), scene.here().shifted(dice.random_range(-8..=8), dice.random_range(-8..=8)));
    assert_eq!(
        floor.sees(here, other),
        dungeon.layout.owner(other).is_some() && floor.sees(other, here),
        "{here} and {other}"
    );
}

/// After them the bot must still be able to win, so no way was blocked for good.
#[test]
fn a_million_random_actions_break_nothing() {
    const ACTIONS_A_SEED: usize = 2500;
    let flasks: Vec<_> = catalog().kinds().filter(|kind| kind.flask().is_some()).cloned().collect();
    for_seeds(0..400, |seed| {
        let (dungeon, mut dice) = (menagerie(seed), Stream::new(seed).dice());
        let mut scene = equipped(&dungeon);
        let mut bot = Bot::new(&scene.outlook());
        for count in 0..ACTIONS_A_SEED {
            if *scene.game.fate() != Fate::Playing {
                scene = equipped(&dungeon);
            }
            // She never runs out of flasks.
            if count % 100 == 99 {
                scene.give(&flasks.choose(&mut dice).unwrap().name, 0);
            }
            let action = random_action(&mut dice, &scene.outlook());
            scene.game.act(action);
            check(&scene, &mut dice);
            // Chance alone would seldom get her past the first gate.
            if count % 8 == 0 && *scene.game.fate() == Fate::Playing {
                let action = bot.choose(&scene.outlook());
                scene.game.act(action);
            }
        }
        scene.game.world.insert_resource(Peaceful);
        for _ in 0..5000 {
            if *scene.game.fate() == Fate::Playing {
                let action = bot.choose(&scene.outlook());
                scene.game.act(action);
            }
        }
        assert_ne!(
            *scene.game.fate(),
            Fate::Playing,
            "seed {seed} is stuck on {}: {:#?}",
            bot.obstacle(&scene.outlook()),
            scene.map()
        );
    });
}

#[track_caller]
pub(crate) fn play_the_solution(dungeon: &Dungeon) {
    let (mut scene, map) =
        (Scene::of(dungeon).tough(), format!("seed {}\n{}{:?}", dungeon.seed, text_map(dungeon), dungeon.barriers));
    // The proof doesn't judge fights, so the monsters step off the board, and each falls when the solution says.
    let world = &mut scene.game.world;
    let mut monsters =
        world.query_filtered::<(Entity, Option<&Wired>, Option<&Quarry>), Or<(With<Creature>, With<Hazard>)>>();
    let mut fights = BTreeMap::new();
    for (monster, key, quarry) in
        monsters.iter(world).map(|(monster, key, quarry)| (monster, key.copied(), quarry.copied())).collect::<Vec<_>>()
    {
        world.despawn(monster);
        world.spawn_batch(key.map(|key| (key, Position(key.0.at))));
        fights.extend(quarry.map(|quarry| (quarry.0.device, world.spawn(quarry).id())));
    }
    let (rulebook, mut here) = (Rulebook::of(dungeon), dungeon.start.unwrap());
    let mut facts = rulebook.wiring.circuit.start().clone();
    rulebook.tread(here, &mut facts);
    for leg in solve(dungeon).unwrap() {
        let mut path = Vec::new();
        for played in leg.moves {
            let from = here;
            path.extend(
                rulebook
                    .play(dungeon, from, played, &mut facts)
                    .unwrap_or_else(|| panic!("{played:?} at {from}, on {map}")),
            );
            here = path.last().copied().unwrap_or(here);
            let (action, fact) = match played {
                Move::Step(direction) => (Action::Move(direction), None),
                Move::Reset => (Action::Puzzle(PuzzleAction::Reset), None),
                Move::Fire { device, at } => {
                    fights.remove(&device).map(|monster| scene.game.world.despawn(monster));
                    (
                        from.direction_to(at).map_or(Action::Wait, Action::Move),
                        Some(rulebook.wiring.circuit[device].solved.fact),
                    )
                }
            };
            // A door takes a move to open, and so do a lid and a look at a reward.
            let is_done = (0..4).any(|_| {
                scene.game.act(action);
                scene.here() == here && fact.is_none_or(|fact| scene.floor().facts()[fact] == facts[fact])
            });
            assert!(is_done, "{played:?} at {from}, on {map}");
        }
        assert_eq!(path, leg.path, "{map}");
    }
    assert!(scene.has_descended(), "{map}");
}

#[test]
fn the_proofs_solution_wins_under_the_real_rules() {
    let level = built_in("undercroft");
    for seed in 0..100 {
        play_the_solution(&finish(&level, seed).unwrap());
    }
}

#[test]
fn a_peaceful_bot_wins_every_sample_and_the_campaign() {
    let samples = SAMPLES.map(|name| (Campaign::of_one(built_in(name)), 100, Course::Trial));
    let campaign = Campaigns::default().main.load(&Data::default()).unwrap();
    for (campaign, seeds, course) in samples.into_iter().chain([(campaign, 4, Course::Campaign)]) {
        for_seeds(0..seeds, |seed| {
            let game =
                play_game(&campaign, Run::new(seed, 1, course), Manner { is_peaceful: true, is_naive: false }).unwrap();
            assert_eq!(
                (game.outcome, Some(game.depth)),
                (GameOutcome::Won, campaign.last_depth().or(Some(1))),
                "{}, seed {seed}",
                campaign.name
            )
        });
    }
}

#[test]
fn the_bot_looks_below_a_one_way_passage_for_a_guardian_that_the_map_does_not_show() {
    let rooms = "Room(Rectangle(3, 3), \"top\", (0, 0)), Room(Rectangle(6, 3), \"den\", (3, 0)), Room(Rectangle(2, 3), \"end\", (9, 0))";
    let ways = "Passage(\"top\", \"den\", one_way: true, door: Closed), Passage(\"den\", \"end\", lock: \"iron\")";
    let mut scene = Scene::built(11, 3, &format!("{rooms}, {ways}, Guardian(\"Brazier\", \"iron\", In(\"den\"))"));
    assert!(scene.give("map", 0).play("0").is_won_by_the_bot(200));
}

/// On floor 5 of this seed a guardian mirrors Dot from behind two of her friends.
#[test]
fn the_bot_is_not_led_in_a_dance_by_a_guardian() {
    let campaign = Campaigns::default().main.load(&Data::default()).unwrap();
    let game = play_game(&campaign, Run::new(982, 1, Course::Campaign), Manner::default()).unwrap();
    assert!(game.depth >= 5 && game.outcome != GameOutcome::Stuck, "{game:?}");
}
