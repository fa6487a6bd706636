//! The limit on work.

use super::demand::Demand;
use crate::grid::Region;

/// Counts work, roughly in cells looked at, so that a build ends without a clock having a say.
#[derive(Clone, Debug)]
pub(super) struct Effort {
    spent: usize,
    limit: usize,
    /// A build that nobody waits for has no effort left.
    pub demand: Demand,
}

impl Effort {
    pub fn for_map(map: Region) -> Self {
        Self { spent: 0, limit: 60_000_000 + 300 * map.area(), demand: Demand::default() }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.spent = self.spent.saturating_add(work);
    }

    pub fn is_spent(&self) -> bool {
        self.spent > self.limit || !self.demand.lasts()
    }

    /// Retries stop early, so that the error is the real one and not that of too much work.
    pub fn allows_a_retry(&self) -> bool {
        self.spent < self.limit / 2 && self.demand.lasts()
    }
}
