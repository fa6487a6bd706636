//! Figures over many seeds. Tallies merge in any order to the same result, and don't grow with the seeds.

use std::collections::BTreeMap;

use crate::building::{BuildStepper, Cause, measure};
use crate::dungeon::Dungeon;
use crate::level::figures::Figure;
use crate::proof::Oddity;
use crate::source::{Report, Span};

const SEEDS_KEPT: usize = 5;

/// How many dungeons had each value.
#[derive(Clone, Default)]
pub(crate) struct Spread(BTreeMap<usize, u64>);

pub(crate) struct Bar {
    pub from: usize,
    pub to: usize,
    pub count: u64,
}

impl Spread {
    pub fn min(&self) -> usize {
        self.0.keys().next().copied().unwrap_or(0)
    }

    pub fn max(&self) -> usize {
        self.0.keys().next_back().copied().unwrap_or(0)
    }

    fn total(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn mean(&self) -> f64 {
        let sum: u128 = self.0.iter().map(|(&value, &count)| value as u128 * u128::from(count)).sum();
        sum as f64 / self.total().max(1) as f64
    }

    pub fn median(&self) -> usize {
        let (half, mut seen) = (self.total().div_ceil(2), 0);
        let reaches_half = |(_, count): &(&usize, &u64)| {
            seen += **count;
            seen >= half
        };
        self.0.iter().find(reaches_half).map_or(0, |(&value, _)| value)
    }

    /// Bars of equal width from the least value to the greatest.
    pub fn histogram(&self, most_bars: usize) -> Vec<Bar> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let width = (self.max() - self.min() + 1).div_ceil(most_bars);
        let bar = |from| Bar {
            from,
            to: from + width - 1,
            count: self.0.range(from..from + width).map(|(_, count)| count).sum(),
        };
        (self.min()..=self.max()).step_by(width).map(bar).collect()
    }
}

/// The seeds that went wrong in one way, at one line.
#[derive(Clone)]
pub(crate) struct Trouble {
    pub count: u64,
    /// The lowest few.
    pub seeds: Vec<u64>,
    /// That of the lowest seed.
    pub report: Report,
}

impl Trouble {
    fn merge(&mut self, other: Self) {
        if other.seeds[0] < self.seeds[0] {
            self.report = other.report;
        }
        self.count += other.count;
        self.seeds.extend(other.seeds);
        self.seeds.sort_unstable();
        self.seeds.truncate(SEEDS_KEPT);
    }
}

#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub passed: u64,
    /// Of the dungeons that passed, in the order of `Figure::ALL`.
    pub spreads: [Spread; Figure::ALL.len()],
    pub failures: BTreeMap<(Cause, Span), Trouble>,
    pub warnings: BTreeMap<(Oddity, Span), Trouble>,
}

impl Tally {
    pub fn add(mut self, mut stepper: BuildStepper) -> Self {
        let trouble = |report: Report, dungeon: &Dungeon| Trouble { count: 1, seeds: vec![dungeon.seed], report };
        match (stepper.finish().err(), stepper.failure()) {
            (Some(report), Some(failure)) => {
                note(&mut self.failures, (failure.cause, failure.mistake.span), trouble(report, stepper.dungeon()))
            }
            _ => {
                self.passed += 1;
                for (spread, value) in self.spreads.iter_mut().zip(measure(stepper.dungeon(), stepper.retries())) {
                    *spread.0.entry(value).or_default() += 1;
                }
                // A step in a loop may be odd several times on one seed.
                let distinct: BTreeMap<_, _> = stepper
                    .oddities()
                    .iter()
                    .map(|warning| ((warning.oddity, warning.mistake.span), warning))
                    .collect();
                for (key, warning) in distinct {
                    note(&mut self.warnings, key, trouble(stepper.report_of(warning), stepper.dungeon()));
                }
            }
        }
        self
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.passed += other.passed;
        for (spread, more) in self.spreads.iter_mut().zip(other.spreads) {
            for (value, count) in more.0 {
                *spread.0.entry(value).or_default() += count;
            }
        }
        for (key, trouble) in other.failures {
            note(&mut self.failures, key, trouble);
        }
        for (key, trouble) in other.warnings {
            note(&mut self.warnings, key, trouble);
        }
        self
    }

    pub fn tried(&self) -> u64 {
        self.passed + self.failed()
    }

    pub fn failed(&self) -> u64 {
        self.failures.values().map(|trouble| trouble.count).sum()
    }
}

fn note<Key: Ord>(troubles: &mut BTreeMap<Key, Trouble>, key: Key, trouble: Trouble) {
    match troubles.get_mut(&key) {
        Some(known) => known.merge(trouble),
        None => drop(troubles.insert(key, trouble)),
    }
}
