//! The bot's games in figures.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::floors::FloorTable;
use super::footprints::Idleness;
use super::games::{GameJson, GameOutcome, Manner, Stuck};
use super::gifts::GiftFigures;
use super::tables::{commonest_first, percent};
use crate::campaign::Campaign;
use crate::level::Level;
use crate::source::{grouped, plainly};

#[derive(Default)]
pub(crate) struct Summary {
    games: u64,
    turns_of_wins: Vec<u64>,
    idleness_of_wins: Idleness,
    puzzling_of_wins: u64,
    floors: FloorTable,
    /// A line for each.
    stuck: Vec<String>,
    kits: BTreeMap<String, KitFigures>,
    gifts: GiftFigures,
}

#[derive(Default)]
struct KitFigures {
    games: u64,
    wins: u64,
}

impl Summary {
    pub fn add(&mut self, game: GameJson) {
        self.games += 1;
        self.floors.add(&game);
        self.gifts.add(&game);
        let kit = self.kits.entry(game.kit).or_default();
        (kit.games, kit.wins) = (kit.games + 1, kit.wins + u64::from(game.outcome == GameOutcome::Won));
        match game.outcome {
            GameOutcome::Won => {
                self.turns_of_wins.push(game.turns);
                for played in &game.floors {
                    self.idleness_of_wins += played.idleness;
                    self.puzzling_of_wins += played.puzzling;
                }
            }
            GameOutcome::Died => {}
            GameOutcome::Stuck => self.stuck.extend(game.stuck.map(|Stuck { at: [x, y], on }| {
                format!("{} (floor {}), at ({x}, {y}), on {on}", game.seed, game.depth)
            })),
        }
    }

    pub fn write(&self, campaign: &Campaign<Level>, manner: Manner, out: &mut impl Write) -> io::Result<()> {
        let deaths = self.floors.deaths_by_cause();
        let (won, died) = (self.turns_of_wins.len() as u64, deaths.values().sum::<u64>());
        let bot = if manner.is_naive { "naive bot" } else { "bot" };
        let [games, wins, losses, stuck] = [self.games, won, died, self.stuck.len() as u64].map(grouped);
        writeln!(
            out,
            "{}: the {bot} won {wins} of {games}, died in {losses}, and was stuck in {stuck}",
            plainly(&campaign.name)
        )?;
        if let Some((&least, &most)) = self.turns_of_wins.iter().min().zip(self.turns_of_wins.iter().max()) {
            let turns: u64 = self.turns_of_wins.iter().sum();
            let [mean, least, most] = [turns / won, least, most].map(grouped);
            writeln!(
                out,
                "It won {}. A win took {mean} turns on average, from {least} to {most}.",
                percent(won, self.games)
            )?;
            let [retraced, quiet] = [self.idleness_of_wins.retraced, self.idleness_of_wins.quiet]
                .map(|idle| percent(idle, turns - self.puzzling_of_wins));
            writeln!(
                out,
                "Of those turns, {retraced} retraced known ground with nothing happening; {quiet} were quiet, counting new steps too."
            )?;
            if self.puzzling_of_wins > 0 {
                writeln!(
                    out,
                    "That leaves out the {} that were spent in unsolved puzzles.",
                    percent(self.puzzling_of_wins, turns)
                )?;
            }
        }
        if self.kits.len() > 1 {
            let shares: Vec<String> = self
                .kits
                .iter()
                .map(|(kit, figures)| format!("{kit} {}", percent(figures.wins, figures.games)))
                .collect();
            writeln!(out, "Won by kit: {}.", shares.join(", "))?;
        }
        self.floors.write(out)?;
        if died > 0 {
            writeln!(out, "\nDeaths by cause")?;
        }
        for (cause, count) in commonest_first(&deaths) {
            writeln!(out, "{:>9}{:>8}  {cause}", grouped(count), percent(count, died))?;
        }
        self.gifts.write(won, &self.floors, out)?;
        if !self.stuck.is_empty() {
            writeln!(out, "\nStuck on seeds")?;
            self.stuck.iter().take(10).try_for_each(|line| writeln!(out, "  {line}"))?;
        }
        Ok(())
    }
}
