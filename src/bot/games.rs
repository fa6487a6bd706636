//! Whole games, played by the bot.

use serde::Serialize;

use super::choosing::Bot;
use super::footprints::{Footprints, Idleness, is_an_event};
use crate::building::first_proved;
use crate::campaign::{Campaign, Course, Run};
use crate::level::Level;
use crate::narration::cause_of_death;
use crate::runtime::{ChosenKit, Fate, Game, Peaceful};
use crate::source::Report;

/// The bot is stuck after this many actions on a floor, and some more for each of its cells.
const MOST_ACTIONS: usize = 2000;
const MORE_ACTIONS_A_CELL: usize = 20;
/// A run with no end counts as won after this many floors.
const MOST_FLOORS: u32 = 100;

#[derive(Serialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameOutcome {
    Won,
    Died,
    Stuck,
}

#[derive(Serialize, Debug)]
pub(crate) struct GameJson {
    pub seed: u64,
    pub outcome: GameOutcome,
    pub depth: u32,
    pub turns: u64,
    pub cause: Option<String>,
    pub kit: String,
    pub gifts: Vec<String>,
    pub stuck: Option<Stuck>,
    #[serde(skip)]
    pub(super) floors: Vec<FloorPlayed>,
}

#[derive(Serialize, Clone, Debug)]
pub(crate) struct Stuck {
    pub at: [i32; 2],
    pub on: String,
}

#[derive(Debug, Default)]
pub(super) struct FloorPlayed {
    pub stuck: Option<Stuck>,
    pub depth: u32,
    pub health_on_arrival: u32,
    pub name: String,
    /// Those that she came with.
    pub gifts: Vec<String>,
    pub turns: u64,
    /// Those of them in the room of an unsolved puzzle, which are never idle.
    pub puzzling: u64,
    pub idleness: Idleness,
}

/// How a game is played.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manner {
    pub is_peaceful: bool,
    /// It only walks at enemies, and uses nothing.
    pub is_naive: bool,
}

/// A trial's one floor, or a whole campaign.
pub(crate) fn play_game(campaign: &Campaign<Level>, mut run: Run, manner: Manner) -> Result<GameJson, Report> {
    let mut game = Game::new();
    game.world.insert_resource(ChosenKit(run.kit));
    if manner.is_peaceful {
        game.world.insert_resource(Peaceful);
    }
    let mut floors = Vec::new();
    let (outcome, cause) = loop {
        let level = campaign.floor_at(run.depth, run.seed);
        let mut build = first_proved(level, &run.floor());
        let dungeon = build.finish()?;
        game.enter(dungeon, &level.plan().catalog);
        floors.push(play_floor(&mut game, manner, MOST_ACTIONS + MORE_ACTIONS_A_CELL * dungeon.layout.floor().count()));
        let has_given_proof = campaign.last_depth().is_none() && floors.len() as u32 == MOST_FLOORS;
        match game.fate() {
            Fate::Descended if run.course == Course::Trial || campaign.ends_at(run.depth) || has_given_proof => {
                break (GameOutcome::Won, None);
            }
            Fate::Descended => run = run.one_deeper(),
            Fate::Died(killer) => break (GameOutcome::Died, Some(cause_of_death(killer).to_owned())),
            Fate::Playing | Fate::Waiting => break (GameOutcome::Stuck, None),
        }
    };
    let stuck = floors.last().and_then(|floor| floor.stuck.clone());
    let (kit, gifts) = (game.outlook().talents().kit.name.to_string(), gifts_of(&game));
    Ok(GameJson {
        seed: run.seed,
        kit,
        gifts,
        stuck,
        outcome,
        depth: run.depth,
        turns: game.outlook().turn(),
        cause,
        floors,
    })
}

fn gifts_of(game: &Game) -> Vec<String> {
    game.outlook().talents().gifts.iter().map(|gift| gift.name.to_string()).collect()
}

fn play_floor(game: &mut Game, manner: Manner, most_actions: usize) -> FloorPlayed {
    let (outlook, gifts) = (game.outlook(), gifts_of(game));
    let (depth, health_on_arrival, first_turn) = (outlook.whereabouts().depth, outlook.sheet().health, outlook.turn());
    let mut bot = Bot::new(&outlook);
    bot.is_naive = manner.is_naive;
    let mut footprints = Footprints::new(outlook.map());
    let (name, mut was_uneventful, mut puzzling) = (outlook.whereabouts().name.to_owned(), false, 0);
    for _ in 0..most_actions {
        let outlook = game.outlook();
        let action = bot.choose(&outlook);
        let (turn, is_puzzling) = (outlook.turn(), outlook.puzzle().is_some_and(|puzzle| !puzzle.is_solved));
        footprints
            .note(outlook.here(), was_uneventful && !is_puzzling && !bot.is_hunted && !bot.memory.has_seen_new_ground);
        was_uneventful = !game.act(action).iter().any(is_an_event);
        puzzling += if is_puzzling { game.outlook().turn() - turn } else { 0 };
        if *game.fate() != Fate::Playing {
            break;
        }
    }
    let outlook = game.outlook();
    let stuck = (*game.fate() == Fate::Playing)
        .then(|| Stuck { at: [outlook.here().x, outlook.here().y], on: bot.obstacle(&outlook) });
    FloorPlayed {
        depth,
        health_on_arrival,
        name,
        gifts,
        puzzling,
        stuck,
        turns: game.outlook().turn() - first_turn,
        idleness: footprints.idleness,
    }
}
