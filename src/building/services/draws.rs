//! A step's chances.

use rand::RngExt;

use crate::building::effort::Effort;
use crate::grid::Cell;
use crate::level::parts::Weighted;
use crate::level::places::Point;
use crate::random::Dice;
use crate::schema::Amount;

pub(crate) struct Draws<'a> {
    pub dice: &'a mut Dice,
    /// For numbers that grow.
    pub depth: u32,
}

impl Draws<'_> {
    pub fn draw(&mut self, amount: Amount) -> u32 {
        self.dice.random_range(amount.at_depth(self.depth))
    }

    /// The index of an entry, drawn by weight.
    pub fn draw_entry<T>(&mut self, effort: &mut Effort, table: &Weighted<T>) -> usize {
        effort.spend(2 * table.len());
        self.draw_among(table.iter().map(|(weight, _)| Some(*weight))).unwrap_or(0)
    }

    /// One of a `OneOf`. Where none has a weight, it takes just one number.
    pub fn draw_option<'t, T>(&mut self, effort: &mut Effort, options: &'t Weighted<T>) -> &'t T {
        let are_alike = options.iter().all(|(weight, _)| !weight.varies() && weight.min == 1);
        &options[if are_alike { self.pick(options.len()) } else { self.draw_entry(effort, options) }].1
    }

    /// The index of one of those that are allowed, drawn by weight. None if they have no weight at all.
    pub fn draw_among(&mut self, weights: impl IntoIterator<Item = Option<Amount>>) -> Option<usize> {
        let mut total = 0;
        let running = |weight: Option<Amount>| {
            total += weight.map_or(0, |weight| u64::from(self.draw(weight)));
            total
        };
        let totals: Vec<u64> = weights.into_iter().map(running).collect();
        let drawn = (total > 0).then(|| self.dice.random_range(0..total))?;
        Some(totals.partition_point(|&total| total <= drawn))
    }

    /// Draws `count` times, and tells how often each entry came.
    pub fn draw_entries<'t, T>(
        &mut self,
        effort: &mut Effort,
        table: &'t Weighted<T>,
        count: u32,
    ) -> Vec<(&'t T, usize)> {
        if let [(_, only)] = &table[..] {
            return vec![(only, count as usize)];
        }
        let mut tally: Vec<_> = table.iter().map(|(_, entry)| (entry, 0)).collect();
        for _ in 0..count {
            if effort.is_spent() {
                break;
            }
            tally[self.draw_entry(effort, table)].1 += 1;
        }
        tally.retain(|&(_, times)| times > 0);
        tally
    }

    pub fn draw_cell(&mut self, point: Point) -> Cell {
        Cell::new(self.draw(point.x) as i32, self.draw(point.y) as i32)
    }

    /// A random index. Drawn as a `u32`, so that it doesn't depend on the machine's word size.
    #[inline]
    pub fn pick(&mut self, length: usize) -> usize {
        self.dice.random_range(0..length as u32) as usize
    }

    /// Both ends included.
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        self.dice.random_range(least..=most)
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.dice.random_range(0..100) < percent
    }
}
