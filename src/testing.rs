//! Helpers that the tests of several modules share.

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};
use rayon::prelude::*;

use crate::building::BuildStepper;
use crate::catalog::Catalog;
use crate::data::{CATALOG, Data, DataFile};
use crate::dungeon::{Dungeon, Room};
use crate::level::Level;
use crate::source::Contents;

pub(crate) const SAMPLES: [&str; 9] =
    ["plain", "caverns", "two-cellars", "four-stages", "temple", "puzzles", "wilds", "sluices", "loops"];

/// The same cases on every run.
pub(crate) fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// On all cores, in a pool of its own so that a failure's words go to the test that it belongs to.
pub(crate) fn for_seeds(seeds: std::ops::Range<u64>, check: impl Fn(u64) + Send + Sync) {
    rayon::ThreadPoolBuilder::new().build().unwrap().install(|| seeds.into_par_iter().for_each(check));
}

pub(crate) fn catalog() -> Arc<Catalog> {
    static CATALOG_READ: LazyLock<Arc<Catalog>> =
        LazyLock::new(|| Catalog::parse(&Data::default().read(CATALOG)).unwrap());
    CATALOG_READ.clone()
}

pub(crate) fn built_in_text(name: &str) -> String {
    Data::default().built_in(name).read().decode().unwrap().text().to_owned()
}

pub(crate) fn built_in(name: &str) -> Level {
    Level::parse(name, &built_in_text(name)).unwrap()
}

pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Level, String> {
    Level::load(&DataFile::InMemory(Contents::new("test.ron", bytes)).into(), &Data::default())
        .map_err(|report| report.to_string())
}

/// A level of that size around some steps, which start on line 2.
pub(crate) fn level_text(width: i32, height: i32, steps: &str) -> String {
    format!("Level(name: \"Test\", size: ({width}, {height}), steps: [\n{steps}\n])")
}

pub(crate) fn finish(level: &Level, seed: u64) -> Result<Dungeon, String> {
    BuildStepper::new(level, seed).finish().cloned().map_err(|report| report.to_string())
}

pub(crate) fn try_build(text: &str, seed: u64) -> Result<Dungeon, String> {
    finish(&from_bytes(text.as_bytes())?, seed)
}

#[track_caller]
pub(crate) fn build(text: &str, seed: u64) -> Dungeon {
    try_build(text, seed).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub(crate) fn room<'a>(dungeon: &'a Dungeon, name: &str) -> &'a Room {
    dungeon.rooms().map(|(_, room)| room).find(|room| room.name() == Some(name)).unwrap()
}
