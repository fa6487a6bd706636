//! Health, and the numbers that are derived from a base.

use bevy::prelude::*;

use crate::catalog::{Stat, Stats};

/// One who can be hurt. Strength and Speed are its kind's, plus what it has gained or lost for good.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vitals {
    pub health: u32,
    /// The most that it has had.
    pub full_health: u32,
    base: Stats,
    strength_gained: i64,
    speed_gained: i64,
}

/// Somebody's numbers as they stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sheet {
    pub health: u32,
    pub full_health: u32,
    pub strength: u32,
    pub speed: u32,
}

impl Vitals {
    pub fn new(base: Stats) -> Self {
        Self { health: base.health, full_health: base.health, base, strength_gained: 0, speed_gained: 0 }
    }

    /// Those of one with that base whose sheet reads so.
    pub fn reading(sheet: Sheet, base: Stats) -> Self {
        let mut vitals = Self { health: sheet.health, full_health: sheet.full_health, ..Self::new(base) };
        vitals.bring_to(Stat::Strength, sheet.strength);
        vitals.bring_to(Stat::Speed, sheet.speed);
        vitals
    }

    pub fn sheet(&self) -> Sheet {
        let [strength, speed] = [Stat::Strength, Stat::Speed].map(|stat| self.get(stat));
        Sheet { health: self.health, full_health: self.full_health, strength, speed }
    }

    pub(super) fn get(&self, stat: Stat) -> u32 {
        let derived = |base: u32, gained: i64| (i64::from(base) + gained).clamp(0, u32::MAX.into()) as u32;
        match stat {
            Stat::Health => self.health,
            Stat::Strength => derived(self.base.strength, self.strength_gained),
            Stat::Speed => derived(self.base.speed, self.speed_gained),
        }
    }

    pub(super) fn bring_to(&mut self, stat: Stat, value: u32) {
        let change = i64::from(value) - i64::from(self.get(stat));
        match stat {
            Stat::Health => (self.health, self.full_health) = (value, value.max(self.full_health)),
            Stat::Strength => self.strength_gained += change,
            Stat::Speed => self.speed_gained += change,
        }
    }
}
