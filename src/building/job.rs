//! What one step has to work with.

use rand::RngExt;

use super::route::Trails;
use super::site::{Scope, Site};
use crate::dungeon::RoomId;
use crate::grid::{Cell, Region};
use crate::level::Plan;
use crate::level::steps::{Point, Weighted};
use crate::random::Dice;
use crate::schema::Amount;
use crate::source::Span;

pub(super) struct Job<'a> {
    pub site: &'a mut Site,
    pub tools: &'a mut Tools,
    pub plan: &'a Plan,
    pub scope: Scope,
    /// The step being carried out.
    pub span: Span,
    pub dice: &'a mut Dice,
}

/// What outlasts a retry.
#[derive(Clone, Debug)]
pub(super) struct Tools {
    pub trails: Trails,
    pub effort: Effort,
    /// Shapes drawn again, and neighborhoods started over.
    pub retries: u32,
}

/// Counts work, roughly in cells looked at, so that a build ends without a clock having a say.
#[derive(Clone, Debug)]
pub(super) struct Effort {
    spent: usize,
    limit: usize,
}

impl Effort {
    pub fn for_map(map: Region) -> Self {
        Self { spent: 0, limit: 60_000_000 + 300 * map.area() }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.spent = self.spent.saturating_add(work);
    }

    pub fn is_spent(&self) -> bool {
        self.spent > self.limit
    }

    /// Retries stop early, so that the error is the real one and not that of too much work.
    pub fn allows_a_retry(&self) -> bool {
        self.spent < self.limit / 2
    }
}

impl Job<'_> {
    pub fn draw(&mut self, amount: Amount) -> u32 {
        self.dice.random_range(amount.at_depth(self.site.dungeon.depth))
    }

    /// The index of an entry, drawn by weight.
    pub fn draw_entry<T>(&mut self, table: &Weighted<T>) -> usize {
        self.tools.effort.spend(2 * table.len());
        let totals: Vec<u64> = table
            .iter()
            .scan(0, |total, (weight, _)| {
                *total += u64::from(self.draw(*weight));
                Some(*total)
            })
            .collect();
        let drawn = self.dice.random_range(0..totals[totals.len() - 1]);
        totals.partition_point(|&total| total <= drawn)
    }

    /// Draws `count` times, and tells how often each entry came.
    pub fn draw_entries<'t, T>(&mut self, table: &'t Weighted<T>, count: u32) -> Vec<(&'t T, usize)> {
        if let [(_, only)] = &table[..] {
            return vec![(only, count as usize)];
        }
        let mut tally: Vec<_> = table.iter().map(|(_, entry)| (entry, 0)).collect();
        for _ in 0..count {
            if self.tools.effort.is_spent() {
                break;
            }
            tally[self.draw_entry(table)].1 += 1;
        }
        tally.retain(|&(_, times)| times > 0);
        tally
    }

    pub fn draw_cell(&mut self, point: Point) -> Cell {
        Cell::new(self.draw(point.x) as i32, self.draw(point.y) as i32)
    }

    /// A random index. Drawn as a `u32`, so that it doesn't depend on the machine's word size.
    pub fn pick(&mut self, length: usize) -> usize {
        self.dice.random_range(0..length as u32) as usize
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.dice.random_range(0..100) < percent
    }

    /// The rooms and hallways with any cell in the active region, in the order of building.
    pub fn rooms(&mut self) -> Vec<RoomId> {
        let Scope { region, neighborhood } = self.scope;
        self.tools.effort.spend(4 * self.site.dungeon.layout.id_count());
        let rooms =
            self.site.dungeon.rooms().filter(|(_, room)| neighborhood.is_none() || room.neighborhood == neighborhood);
        rooms.filter(|(_, room)| room.cells_in(region).next().is_some()).map(|(id, _)| id).collect()
    }

    /// Of `rooms`, those that are not hallways; or all, if there are only hallways.
    pub fn without_halls(&self, mut rooms: Vec<RoomId>) -> Vec<RoomId> {
        if rooms.iter().any(|&id| !self.site.room(id).is_hall()) {
            rooms.retain(|&id| !self.site.room(id).is_hall());
        }
        rooms
    }

    /// The active region, for messages.
    pub fn where_in_words(&self) -> String {
        match self.scope.neighborhood.map(|id| self.site.dungeon.neighborhood(id)) {
            Some(neighborhood) if neighborhood.region == self.scope.region => format!("in `{}`", neighborhood.name),
            _ if self.scope.region == self.plan.map => "on the map".to_owned(),
            _ => format!("in the region {}", self.scope.region),
        }
    }
}
