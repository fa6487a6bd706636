//! The small parts from which the catalog combines items, hazards and creatures.

use serde::Deserialize;

/// Health, Strength and Speed, as a creature starts with them.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stats {
    pub health: u16,
    pub strength: u16,
    pub speed: u16,
}

/// What a kind of loot, pain or hazard does. Those with no number of their own use the rolled points.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub(crate) enum Power {
    Heal,
    Strengthen,
    Quicken,
    Cure,
    /// Sets a friend of that kind down beside Dot.
    Release(String),
    Blunt {
        radius: u8,
    },
    /// Carried: `Feline` monsters become friends.
    Charm,
    /// Carried: more light, which darkness doesn't stop.
    Shine {
        cells: u8,
    },
    Shove {
        cells: u8,
    },
    Envenom {
        turns: u8,
    },
    Leap {
        cells: u8,
    },
    Swap,
    Chart,
    Lull {
        turns: u8,
    },
    Blast {
        damage: u8,
    },

    Damage,
    Poison,
    Weaken,
    Slow,

    Spikes {
        damage: u8,
    },
    Darkness {
        radius: u8,
    },
}

impl Power {
    pub fn is_aimed(&self) -> bool {
        matches!(self, Self::Shove { .. } | Self::Envenom { .. } | Self::Leap { .. } | Self::Swap | Self::Blast { .. })
    }

    pub fn is_carried(&self) -> bool {
        matches!(self, Self::Charm | Self::Shine { .. })
    }

    pub(super) fn class(&self) -> super::Class {
        match self {
            Self::Damage | Self::Poison | Self::Weaken | Self::Slow => super::Class::Pain,
            Self::Spikes { .. } | Self::Darkness { .. } => super::Class::Hazard,
            _ => super::Class::Loot,
        }
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub(crate) enum Trait {
    // Moving.
    Swift,
    /// Moves only every other turn.
    Plods,
    /// Never does anything.
    Inert,
    Phases,
    KeepsToRoom,
    Guards {
        radius: u8,
    },

    // Temper.
    /// Backs away, and hunts only when provoked.
    Aloof,
    /// Follows, and hunts only when one of its kind is provoked.
    Calm,
    Feline,
    /// Hides as its disguise, and chases for so many turns.
    Ambush {
        turns: u8,
    },

    // Attacking.
    Blade {
        damage: u8,
    },
    Venom {
        turns: u8,
    },
    StepsBack,
    Steals,
    Shoots {
        range: u8,
    },
    Charges {
        range: u8,
    },
    Smashes,
    Summons {
        kind: String,
        every: u8,
        most: u8,
    },

    // Being struck. No defence stops a blow wholly, so whatever carries a key can always be beaten.
    Splits,
    /// Blows deal 1, unless it is stunned.
    Armoured,
    /// Blows deal 1 while one of that kind is in its room.
    ShieldedBy(String),

    // Friends.
    Guides,
    Lures,
    Seeks {
        item: String,
        reward: String,
        points: u16,
    },
}
