//! How the bot fared on each floor.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::footprints::Idleness;
use super::games::{FloorPlayed, GameJson, GameOutcome};
use super::tables::{commonest_first, percent};
use crate::source::{grouped, plainly};

/// A depth may have several levels, so a floor is known by its name too.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FloorKey {
    depth: u32,
    name: String,
}

impl FloorKey {
    pub fn of(played: &FloorPlayed) -> Self {
        Self { depth: played.depth, name: plainly(&played.name) }
    }
}

#[derive(Default)]
pub(super) struct FloorTable(BTreeMap<FloorKey, FloorFigures>);

/// Sums over the games that came to a floor.
#[derive(Default)]
struct FloorFigures {
    arrivals: u64,
    health_on_arrival: u64,
    turns: u64,
    puzzling: u64,
    idleness: Idleness,
    /// By cause.
    deaths: BTreeMap<String, u64>,
}

impl FloorFigures {
    fn died(&self) -> u64 {
        self.deaths.values().sum()
    }
}

impl FloorTable {
    pub fn add(&mut self, game: &GameJson) {
        for played in &game.floors {
            let floor = self.0.entry(FloorKey::of(played)).or_default();
            floor.arrivals += 1;
            floor.health_on_arrival += u64::from(played.health_on_arrival);
            floor.turns += played.turns;
            floor.puzzling += played.puzzling;
            floor.idleness += played.idleness;
        }
        if game.outcome == GameOutcome::Died
            && let Some(last) = game.floors.last()
        {
            let floor = self.0.entry(FloorKey::of(last)).or_default();
            *floor.deaths.entry(game.cause.clone().unwrap_or_default()).or_default() += 1;
        }
    }

    pub fn deaths_by_cause(&self) -> BTreeMap<String, u64> {
        let mut deaths: BTreeMap<String, u64> = BTreeMap::new();
        for (cause, count) in self.0.values().flat_map(|floor| &floor.deaths) {
            *deaths.entry(cause.clone()).or_default() += count;
        }
        deaths
    }

    /// How many of so many arrivals on a floor would die there, if they fared like all who came to it.
    pub fn expected_deaths(&self, key: &FloorKey, arrivals: u64) -> f64 {
        self.0.get(key).map_or(0.0, |floor| arrivals as f64 * floor.died() as f64 / floor.arrivals as f64)
    }

    /// Health and turns are means over the games that came to the floor.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "\nfloor{:25}{:>7}{:>8}{:>7}{:>8}{:>10}{:>7}{:>8}  causes",
            "", "came", "health", "turns", "quiet", "retraced", "died", "share"
        )?;
        for (FloorKey { depth, name }, floor) in &self.0 {
            let died = floor.died();
            let causes: Vec<String> =
                commonest_first(&floor.deaths).iter().map(|(cause, count)| format!("{cause} {count}")).collect();
            let line = format!(
                "{depth:>5} {:<24.24}{:>7}{:>8}{:>7}{:>8}{:>10}{:>7}{:>8}  {}",
                name,
                grouped(floor.arrivals),
                floor.health_on_arrival / floor.arrivals,
                grouped(floor.turns / floor.arrivals),
                percent(floor.idleness.quiet, floor.turns - floor.puzzling),
                percent(floor.idleness.retraced, floor.turns - floor.puzzling),
                grouped(died),
                percent(died, floor.arrivals),
                causes.join(", ")
            );
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
