//! What each seed gives and how whole games go, as hashes. A change that is not meant to alter them leaves them alone.

use std::fmt::Write;

use rayon::prelude::*;

use crate::bot::Bot;
use crate::building::{BuildStepper, first_proved};
use crate::campaign::{Campaign, Campaigns, Course, Run};
use crate::data::{Data, built_in_levels};
use crate::events::Action;
use crate::export::write_json;
use crate::level::Level;
use crate::narration::narrate;
use crate::proof::solve;
use crate::random::Stream;
use crate::runtime::tests::invariants::{equipped, menagerie, random_action};
use crate::runtime::{Fate, Game, Outlook};
use crate::testing::built_in;

const SEEDS: u64 = 200;
/// For the campaigns' levels, which take many times as long.
const SEEDS_OF_A_FLOOR: u64 = 60;
/// One game in Endless can outlast all the others together.
const MOST_FLOORS: u32 = 15;
const MOST_ACTIONS_A_FLOOR: usize = 6000;

fn hash(text: &str) -> String {
    format!("{:016x}", Stream::new(0).named(text).key())
}

fn json(level: &Level, seed: u64) -> String {
    let mut stepper = BuildStepper::new(level, seed).at_depth(1 + (seed % 12) as u32);
    stepper.finish().unwrap();
    let mut bytes = Vec::new();
    write_json(stepper.dungeon(), stepper.steps_taken(), solve(stepper.dungeon()).as_deref(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_shipped_levels_json() {
    let mut names: Vec<&str> = built_in_levels().collect();
    names.sort_unstable();
    let mut lines = String::new();
    for name in names {
        let level = built_in(name);
        let is_a_floor = name.starts_with(char::is_numeric) || name.starts_with("endless");
        let seeds = if is_a_floor { SEEDS_OF_A_FLOOR } else { SEEDS };
        let all: String = (0..seeds).into_par_iter().map(|seed| json(&level, seed)).collect();
        writeln!(lines, "{name} {}", hash(&all)).unwrap();
    }
    insta::assert_snapshot!(lines);
}

/// Plays an action, and notes it with all that the player is told and how Dot then stands.
fn act(game: &mut Game, action: Action, transcript: &mut String) {
    for line in game.act(action).iter().flat_map(|happened| narrate(happened).lines) {
        writeln!(transcript, "{}", line.text).unwrap();
    }
    let outlook = Outlook::of(&game.world);
    writeln!(transcript, "{} {} {}", crate::campaign::word(action), outlook.here(), outlook.sheet().health).unwrap();
}

fn bot_game(campaign: &Campaign<Level>, mut run: Run) -> String {
    let (mut game, mut transcript) = (Game::new(), String::new());
    loop {
        let level = campaign.floor_at(run.depth, run.seed);
        game.enter(first_proved(level, &run.floor()).finish().unwrap(), &level.plan().catalog);
        let mut bot = Bot::new(&Outlook::of(&game.world));
        for _ in 0..MOST_ACTIONS_A_FLOOR {
            if *game.fate() == Fate::Playing {
                let action = bot.choose(&Outlook::of(&game.world));
                act(&mut game, action, &mut transcript);
            }
        }
        if *game.fate() != Fate::Descended || campaign.ends_at(run.depth) || run.depth == MOST_FLOORS {
            let turns = Outlook::of(&game.world).turn();
            return format!(
                "{}, seed {}: floor {}, turn {turns}, {}\n",
                campaign.name,
                run.seed,
                run.depth,
                hash(&transcript)
            );
        }
        run = run.one_deeper();
    }
}

#[test]
fn whole_bot_games() {
    let Campaigns { main, endless } = Campaigns::default();
    let mut lines = String::new();
    for (campaign, course, games) in [(main, Course::Campaign, 10), (endless, Course::Endless, 6)] {
        let campaign = campaign.load(&Data::default()).unwrap();
        let played = (0..games).into_par_iter().map(|seed| bot_game(&campaign, Run::new(seed, 1, course)));
        lines += &played.collect::<String>();
    }
    insta::assert_snapshot!(lines);
}

/// The bot alone would leave most items and many slips untried.
#[test]
fn games_of_every_item_and_monster_half_at_random() {
    let game = |seed| {
        let (mut game, mut dice) = (equipped(&menagerie(seed)).game, Stream::new(seed).dice());
        let (mut bot, mut transcript) = (Bot::new(&Outlook::of(&game.world)), String::new());
        for count in 0..800 {
            let action = if count % 4 == 0 {
                random_action(&mut dice, &Outlook::of(&game.world))
            } else {
                bot.choose(&Outlook::of(&game.world))
            };
            act(&mut game, action, &mut transcript);
        }
        format!("seed {seed}: {}\n", hash(&transcript))
    };
    insta::assert_snapshot!((0..48).into_par_iter().map(game).collect::<String>());
}
