//! The small parts from which the catalog combines creatures.

use serde::Serialize;

use super::powers::Effect;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
        radius: u32,
    },

    // Temper.
    /// Backs away, and hunts only when provoked.
    Aloof,
    /// Follows, and hunts only when one of its kind is provoked.
    Calm,
    Feline,
    /// Hides as its disguise, and chases for so many turns.
    Ambush {
        turns: u32,
    },

    // Attacking.
    Blade {
        damage: u32,
    },
    /// What a blow that lands does besides.
    OnHit {
        effect: Effect,
        points: u32,
    },
    StepsBack,
    Attack(Attack),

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
        points: u32,
    },
}

/// What a monster does in place of a plain blow, when it can.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Attack {
    Shoots { range: u32 },
    Charges { range: u32 },
    Smashes,
    Summons { kind: String, every: u32, most: u32 },
}
