//! States that last some turns.

use bevy::prelude::*;

use crate::catalog::Status;

/// The turns that are left of each status.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statuses([u32; Status::ALL.len()]);

impl Statuses {
    pub fn turns(self, status: Status) -> u32 {
        self.0[status as usize]
    }

    pub fn has(self, status: Status) -> bool {
        self.turns(status) > 0
    }

    /// A new dose doesn't add to an old one: the longer holds.
    pub fn inflict(&mut self, status: Status, turns: u32) {
        self.0[status as usize] = turns.max(self.turns(status));
    }

    pub(super) fn cure(&mut self, status: Status) {
        self.0[status as usize] = 0;
    }

    /// Tells whether there was a turn of it left.
    pub(super) fn wear_off(&mut self, status: Status) -> bool {
        let had_it = self.has(status);
        self.0[status as usize] -= u32::from(had_it);
        had_it
    }
}
