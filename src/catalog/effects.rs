//! Effects and statuses, which items, pains, blows, gifts and spells all share.

use serde::{Deserialize, Serialize};

use super::elements::Element;

/// What one actor can do to another, or to itself, with so many points. Items, pains and bites all use these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Effect {
    Damage,
    /// Health, up to the most that the target has had.
    Mend,
    Raise(Stat),
    Lower(Stat),
    /// The points are turns.
    Inflict(Status),
    Cure(Status),
    /// The points are turns.
    Sleep,
    /// Away from the source. The points are cells.
    Shove,
    /// Toward the source. The points are cells.
    Pull,
    /// The target and the source change places.
    Swap,
    /// The points are cells.
    Leap,
    /// Sets a creature of that kind down beside the target, on the source's side.
    Release(String),
    Chart,
    /// The source takes an item from the target's bag.
    Steal,
    /// A plain blow, if the target is within the source's reach.
    Strike,
    /// Dot's move comes back sooner. The points are turns.
    Recharge,
    /// The points are embers.
    Earn,
    /// These two befall a cell, whoever is on it.
    Bring(Element),
    /// The points are turns.
    Spill(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Stat {
    Health,
    Strength,
    Speed,
}

/// A state that lasts some turns. Saves hold it by these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    /// Loses one Health a turn.
    Poisoned,
    /// Loses its turns, and its armour doesn't count.
    Stunned,
    /// Its spikes or its blade do no harm. It never wears off.
    Blunted,
    /// Loses Health each turn, and lights what it stands in.
    Burning,
    Wet,
    /// Loses its turns. Fire ends it.
    Frozen,
    /// Can't step.
    Held,
    /// Its last step takes longer.
    Mired,
    /// It counts harms, not turns: each costs it one, and no Health.
    Shielded,
    /// Its blows deal double.
    Enraged,
    /// It runs from Dot.
    Afraid,
    /// Monsters don't see her, until she strikes.
    Veiled,
    /// It can't be stunned again before it has had a turn.
    Steady,
}

impl Status {
    pub const ALL: [Self; 13] = [
        Self::Poisoned,
        Self::Stunned,
        Self::Blunted,
        Self::Burning,
        Self::Wet,
        Self::Frozen,
        Self::Held,
        Self::Mired,
        Self::Shielded,
        Self::Enraged,
        Self::Afraid,
        Self::Veiled,
        Self::Steady,
    ];

    /// Terrain inflicts such a one only on coming in, or nobody would ever get out.
    pub fn keeps_in_place(self) -> bool {
        matches!(self, Self::Stunned | Self::Frozen | Self::Held | Self::Mired)
    }
}
