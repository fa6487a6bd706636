//! How alike a level's dungeons are from seed to seed, and how much of their floor is dressed.

use std::collections::{BTreeMap, BTreeSet};

use crate::dungeon::{Dungeon, Look};
use crate::grid::Cell;

/// What the figures need of one dungeon.
pub(crate) struct Specimen {
    /// Counted from its mean cell.
    floor: BTreeSet<Cell>,
    /// The cells that each kind of terrain or prop lies uppermost on.
    cover: Vec<usize>,
}

/// Medians, and but for `kinds` in percent.
#[derive(serde::Serialize)]
pub(crate) struct Variety {
    /// Of each dungeon and the next. None with only one.
    pub likeness: Option<usize>,
    /// Of the floor.
    pub cover: usize,
    pub kinds: usize,
    /// Its share of the cover.
    pub commonest_kind: usize,
}

impl Specimen {
    pub fn of(dungeon: &Dungeon) -> Self {
        let props = dungeon
            .things()
            .filter_map(|thing| if let Look::Prop(id) = thing.look() { Some((thing.at, id)) } else { None });
        let uppermost: BTreeMap<_, _> =
            dungeon.first_terrain().map(|(cell, kind)| (cell, kind.id)).chain(props).collect();
        let mut cover = BTreeMap::new();
        for kind in uppermost.into_values() {
            *cover.entry(kind).or_insert(0) += 1;
        }
        Self { floor: centred(dungeon.layout.floor().collect()), cover: cover.into_values().collect() }
    }

    /// Cells in both over cells in either, at the best of eight turns and mirrors.
    fn likeness(&self, other: &Self) -> usize {
        let shared = |pose: u8| {
            let posed = |&&Cell { x, y }: &&Cell| {
                let (x, y) = if pose & 4 == 0 { (x, y) } else { (y, x) };
                self.floor.contains(&Cell::new(if pose & 1 == 0 { x } else { -x }, if pose & 2 == 0 { y } else { -y }))
            };
            other.floor.iter().filter(posed).count()
        };
        let both = (0..8).map(shared).max().unwrap_or(0);
        percent(both, self.floor.len() + other.floor.len() - both)
    }
}

fn centred(cells: Vec<Cell>) -> BTreeSet<Cell> {
    let mean = |of: fn(&Cell) -> i32| {
        (cells.iter().map(|cell| f64::from(of(cell))).sum::<f64>() / cells.len().max(1) as f64).round() as i32
    };
    let (x, y) = (mean(|cell| cell.x), mean(|cell| cell.y));
    cells.iter().map(|cell| cell.shifted(-x, -y)).collect()
}

fn percent(part: usize, whole: usize) -> usize {
    (100 * part + whole / 2) / whole.max(1)
}

fn median(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}

impl Variety {
    /// The seeds that are enough for it.
    pub const SEEDS: usize = 41;

    pub fn of(specimens: &[Specimen]) -> Option<Self> {
        let covered = |specimen: &Specimen| specimen.cover.iter().sum();
        Some(Self {
            likeness: median(specimens.windows(2).map(|pair| pair[0].likeness(&pair[1]))),
            cover: median(specimens.iter().map(|one| percent(covered(one), one.floor.len())))?,
            kinds: median(specimens.iter().map(|one| one.cover.len()))?,
            commonest_kind: median(
                specimens.iter().map(|one| percent(one.cover.iter().copied().max().unwrap_or(0), covered(one))),
            )?,
        })
    }
}

#[cfg(test)]
mod tests;
