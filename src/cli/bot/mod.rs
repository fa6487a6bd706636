//! `dotdelve bot`: plays through the same actions as a person, knowing only what Dot has seen.

mod errands;
mod tactics;

use std::collections::BTreeMap;
use std::io::{self, Write};

use errands::Memory;
use rayon::prelude::*;
use serde::Serialize;

use super::arguments::{BotArguments, FiguresFormat, count};
use super::output::progress_bar;
use super::{Stop, read_level};
use crate::building::first_proved;
use crate::campaign::Run;
use crate::data::{DEFAULT_LEVEL, Data};
use crate::events::Action;
use crate::level::Level;
use crate::runtime::{Clock, Fate, Game, Outlook, Peaceful, Play, enter_floor};
use crate::source::{Report, grouped};

/// Games played between two writes of results.
const BATCH: usize = 256;
/// The bot is stuck after this many actions on a floor, and this many more for each of its cells.
const MOST_ACTIONS: (usize, usize) = (2000, 20);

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
}

pub(crate) struct Bot {
    memory: Memory,
}

impl Bot {
    pub fn new(outlook: &Outlook) -> Self {
        Self { memory: Memory::new(outlook) }
    }

    pub fn choose(&mut self, outlook: &Outlook) -> Action {
        let sightings: Vec<_> = outlook.sightings().collect();
        self.memory.note(outlook, &sightings);
        tactics::react(outlook, &sightings, &mut self.memory)
            .unwrap_or_else(|| self.memory.next_step(outlook, &sightings))
    }
}

/// One floor of a level, or the whole campaign.
pub(crate) fn play(level: &Level, mut run: Run, is_peaceful: bool) -> Result<GameJson, Report> {
    let mut game = Game::new();
    if is_peaceful {
        game.world.insert_resource(Peaceful);
    }
    let (outcome, cause) = loop {
        let mut stepper = first_proved(level, &run.floor());
        enter_floor(&mut game.world, stepper.finish()?, level.plan().catalog.clone());
        let mut bot = Bot::new(&Outlook::of(&game.world));
        for _ in 0..MOST_ACTIONS.0 + MOST_ACTIONS.1 * game.world.dungeon().layout.floor().count() {
            let action = bot.choose(&Outlook::of(&game.world));
            game.act(action);
            if *game.fate() != Fate::Playing {
                break;
            }
        }
        match game.fate() {
            Fate::Descended if run.is_campaign && !run.is_on_last_floor() => run = run.one_deeper(),
            Fate::Descended => break (Outcome::Won, None),
            Fate::Died { cause } => break (Outcome::Died, Some(cause.clone())),
            Fate::Playing | Fate::Waiting => break (Outcome::Stuck, None),
        }
    };
    Ok(GameJson { seed: run.seed, outcome, depth: run.depth, turns: game.world.resource::<Clock>().0, cause })
}

pub(super) fn run(arguments: &BotArguments, data: &Data) -> Result<(), Stop> {
    let level = match &arguments.level {
        Some(level) => read_level(level, data)?,
        None => Level::from_files(&data.built_in(DEFAULT_LEVEL).read(), &data.read(crate::data::CATALOG))?,
    };
    let bar = progress_bar(count(&arguments.seeds));
    let mut seeds = arguments.seeds.clone().peekable();
    let mut summary = Summary::default();
    while seeds.peek().is_some() {
        let batch: Vec<u64> = seeds.by_ref().take(BATCH).collect();
        let runs = batch.into_par_iter().map(|seed| Run::new(seed, arguments.depth.depth, arguments.level.is_none()));
        for game in runs.map(|run| play(&level, run, arguments.peaceful)).inspect(|_| bar.inc(1)).collect::<Vec<_>>() {
            let Ok(game) = game.inspect_err(|report| bar.suspend(|| report.show())) else { return Err(Stop::Reported) };
            if arguments.format == FiguresFormat::Json {
                bar.suspend(|| writeln!(io::stdout(), "{}", serde_json::to_string(&game)?))?;
            }
            summary.add(game);
        }
    }
    drop(bar);
    if arguments.format == FiguresFormat::Text {
        summary.write(level.name(), &mut io::stdout().lock())?;
    }
    Ok(())
}

#[derive(Default)]
struct Summary {
    games: u64,
    won: u64,
    turns_to_win: u64,
    /// By floor and cause.
    deaths: BTreeMap<(u32, String), u64>,
    stuck: Vec<u64>,
}

impl Summary {
    fn add(&mut self, game: GameJson) {
        self.games += 1;
        match game.outcome {
            Outcome::Won => (self.won, self.turns_to_win) = (self.won + 1, self.turns_to_win + game.turns),
            Outcome::Died => *self.deaths.entry((game.depth, game.cause.unwrap_or_default())).or_default() += 1,
            Outcome::Stuck => self.stuck.push(game.seed),
        }
    }

    fn write(&self, name: &str, out: &mut impl Write) -> io::Result<()> {
        let died: u64 = self.deaths.values().sum();
        let [games, won, died, stuck] = [self.games, self.won, died, self.stuck.len() as u64].map(grouped);
        writeln!(out, "{name}: the bot won {won} of {games}, died in {died}, and was stuck in {stuck}")?;
        if let Some(mean) = self.turns_to_win.checked_div(self.won) {
            writeln!(out, "A win took {} turns on average.", grouped(mean))?;
        }
        for ((depth, cause), count) in &self.deaths {
            writeln!(out, "{:>9}  on floor {depth}: {cause}", grouped(*count))?;
        }
        if !self.stuck.is_empty() {
            writeln!(
                out,
                "Stuck on seeds {}",
                self.stuck.iter().take(10).map(u64::to_string).collect::<Vec<_>>().join(", ")
            )?;
        }
        Ok(())
    }
}
