//! `dotdelve bot`: plays through the same actions as a person, knowing only what Dot has seen.

mod errands;
mod footprints;
mod summary;
mod tactics;

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use errands::Memory;
use footprints::{Footprints, Idleness};
use summary::Summary;

use super::Stop;
use super::arguments::{BotArguments, FiguresFormat, count};
use super::output::progress_bar;
use super::subject::Subject;
use crate::building::first_proved;
use crate::campaign::{Campaign, Course, Run};
use crate::data::Data;
use crate::events::Action;
use crate::level::Level;
use crate::runtime::{Clock, Fate, Game, Outlook, Peaceful, Play, enter_floor};
use crate::source::Report;

/// Games played between two writes of results.
const BATCH: usize = 256;
/// The bot is stuck after this many actions on a floor, and this many more for each of its cells.
const MOST_ACTIONS: (usize, usize) = (2000, 20);
/// A run with no end counts as won after this many floors.
const MOST_FLOORS: u32 = 100;

#[derive(Serialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Won,
    Died,
    Stuck,
}

#[derive(Serialize, Debug)]
pub(crate) struct GameJson {
    pub seed: u64,
    pub outcome: Outcome,
    pub depth: u32,
    pub turns: u64,
    pub cause: Option<String>,
    #[serde(skip)]
    floors: Vec<FloorPlayed>,
}

#[derive(Debug)]
struct FloorPlayed {
    depth: u32,
    health_on_arrival: u32,
    turns: u64,
    idleness: Idleness,
}

/// How a game is played.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manner {
    pub is_peaceful: bool,
    /// It only walks at enemies, and uses nothing.
    pub is_naive: bool,
}

pub(crate) struct Bot {
    memory: Memory,
    is_naive: bool,
    /// Whether anything in sight was hunting Dot when it last chose.
    is_hunted: bool,
}

impl Bot {
    pub fn new(outlook: &Outlook) -> Self {
        Self { memory: Memory::new(outlook), is_naive: false, is_hunted: false }
    }

    pub fn choose(&mut self, outlook: &Outlook) -> Action {
        let sightings: Vec<_> = outlook.sightings().collect();
        self.memory.note(outlook, &sightings);
        self.is_hunted = sightings.iter().any(|sighting| sighting.is_hunting());
        let react = if self.is_naive { tactics::rush } else { tactics::react };
        react(outlook, &sightings, &mut self.memory).unwrap_or_else(|| self.memory.next_step(outlook, &sightings))
    }
}

/// A trial's one floor, or a whole campaign.
pub(crate) fn play(campaign: &Campaign<Level>, mut run: Run, manner: Manner) -> Result<GameJson, Report> {
    let mut game = Game::new();
    if manner.is_peaceful {
        game.world.insert_resource(Peaceful);
    }
    let mut floors = Vec::new();
    let (outcome, cause) = loop {
        let level = campaign.floor_at(run.depth);
        enter_floor(&mut game.world, first_proved(level, &run.floor()).finish()?, level.plan().catalog.clone());
        floors.push(play_floor(&mut game, manner));
        let has_given_proof = campaign.last_depth().is_none() && floors.len() as u32 == MOST_FLOORS;
        match game.fate() {
            Fate::Descended if run.course == Course::Trial || campaign.ends_at(run.depth) || has_given_proof => {
                break (Outcome::Won, None);
            }
            Fate::Descended => run = run.one_deeper(),
            Fate::Died { cause } => break (Outcome::Died, Some(cause.clone())),
            Fate::Playing | Fate::Waiting => break (Outcome::Stuck, None),
        }
    };
    Ok(GameJson { seed: run.seed, outcome, depth: run.depth, turns: game.world.resource::<Clock>().0, cause, floors })
}

fn play_floor(game: &mut Game, manner: Manner) -> FloorPlayed {
    let (outlook, dungeon) = (Outlook::of(&game.world), game.world.dungeon());
    let (depth, health_on_arrival, first_turn) = (dungeon.depth, outlook.sheet().health, outlook.turn());
    let mut bot = Bot { is_naive: manner.is_naive, ..Bot::new(&outlook) };
    let mut footprints = Footprints::new(outlook.map());
    let mut was_silent = false;
    for _ in 0..MOST_ACTIONS.0 + MOST_ACTIONS.1 * dungeon.layout.floor().count() {
        let outlook = Outlook::of(&game.world);
        let action = bot.choose(&outlook);
        footprints.note(outlook.here(), was_silent && !bot.is_hunted && !bot.memory.has_seen_new_ground);
        was_silent = game.act(action).is_empty();
        if *game.fate() != Fate::Playing {
            break;
        }
    }
    FloorPlayed {
        depth,
        health_on_arrival,
        turns: game.world.resource::<Clock>().0 - first_turn,
        idleness: footprints.idleness,
    }
}

pub(super) fn run(arguments: &BotArguments, data: &Data) -> Result<(), Stop> {
    let (subject, depth) = (Subject::find(arguments.level.as_deref(), data)?, arguments.depth.depth);
    let first = subject.file_at(depth)?;
    let campaign = match &subject {
        Subject::Level(_) => Campaign::of_one(Level::load(first, data)?),
        Subject::Campaign { campaign, .. } => campaign.load(data)?,
    };
    let manner = Manner { is_peaceful: arguments.peaceful, is_naive: arguments.naive };
    let bar = progress_bar(count(&arguments.seeds));
    let mut seeds = arguments.seeds.clone().peekable();
    let mut summary = Summary::default();
    while seeds.peek().is_some() {
        let batch: Vec<u64> = seeds.by_ref().take(BATCH).collect();
        let games = batch.into_par_iter().map(|seed| play(&campaign, Run::new(seed, depth, subject.course()), manner));
        for game in games.inspect(|_| bar.inc(1)).collect::<Vec<_>>() {
            let Ok(game) = game.inspect_err(|report| bar.suspend(|| report.show())) else { return Err(Stop::Reported) };
            if arguments.format == FiguresFormat::Json {
                bar.suspend(|| writeln!(io::stdout(), "{}", serde_json::to_string(&game)?))?;
            }
            summary.add(game);
        }
    }
    drop(bar);
    if arguments.format == FiguresFormat::Text {
        summary.write(&campaign, manner, &mut io::stdout().lock())?;
    }
    Ok(())
}
