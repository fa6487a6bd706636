//! How alike a level's dungeons are from seed to seed, and how much of their floor is dressed.

use std::collections::{BTreeMap, BTreeSet};

use crate::dungeon::{Dungeon, Look};
use crate::grid::Cell;

/// What the figures need of one dungeon.
pub(crate) struct Specimen {
    /// Its floor, shifted so that the mean of its cells is the origin.
    floor: BTreeSet<Cell>,
    /// For each kind of terrain or prop, the number of cells on which it lies uppermost.
    cover: Vec<usize>,
}

/// Medians over the dungeons. All but `kinds` are percentages.
#[derive(serde::Serialize)]
pub(crate) struct Variety {
    /// How alike each dungeon's floor is to the next one's. None if there is only one.
    pub likeness: Option<usize>,
    /// The share of the floor that has terrain or a prop.
    pub cover: usize,
    pub kinds: usize,
    /// The commonest kind's share of the cover.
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
    /// How many seeds give steady medians.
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
