//! The small parts from which the catalog combines items, hazards and creatures.

use serde::Deserialize;

use super::powers::{Boon, Effect, HazardRule, Power, Reach, Stat, Status, Usage};
use super::traits::{Attack, Trait};

/// What a kind of loot, pain or hazard does. Those with no number of their own use the rolled points.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub(crate) enum WrittenPower {
    Heal,
    Strengthen,
    Quicken,
    Cure,
    /// Sets a friend of that kind down beside Dot.
    Release(String),
    Blunt {
        radius: u32,
    },
    /// Carried: `Feline` monsters become friends.
    Charm,
    /// Carried: more light, which darkness doesn't stop.
    Shine {
        cells: u32,
    },
    Shove {
        cells: u32,
    },
    Envenom {
        turns: u32,
    },
    Leap {
        cells: u32,
    },
    Swap,
    Chart,
    Lull {
        turns: u32,
    },
    Blast {
        damage: u32,
    },

    Damage,
    Poison,
    Weaken,
    Slow,

    Spikes {
        damage: u32,
    },
    Darkness {
        radius: u32,
    },
}

#[derive(Clone, Debug, Deserialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub(crate) enum WrittenTrait {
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
    Venom {
        turns: u32,
    },
    StepsBack,
    Steals,
    Shoots {
        range: u32,
    },
    Charges {
        range: u32,
    },
    Smashes,
    Summons {
        kind: String,
        every: u32,
        most: u32,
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
        points: u32,
    },
}

impl From<WrittenPower> for Power {
    fn from(written: WrittenPower) -> Self {
        let usage = |effect, reach, points| Self::Use(Usage { effect, reach, points });
        match written {
            WrittenPower::Heal => usage(Effect::Raise(Stat::Health), Reach::User, None),
            WrittenPower::Strengthen => usage(Effect::Raise(Stat::Strength), Reach::User, None),
            WrittenPower::Quicken => usage(Effect::Raise(Stat::Speed), Reach::User, None),
            WrittenPower::Cure => usage(Effect::Cure(Status::Poisoned), Reach::User, Some(0)),
            WrittenPower::Release(kind) => usage(Effect::Release(kind), Reach::User, Some(0)),
            WrittenPower::Blunt { radius } => {
                usage(Effect::Inflict(Status::Blunted), Reach::InSight { radius }, Some(1))
            }
            WrittenPower::Charm => Self::Carried(Boon::Charm),
            WrittenPower::Shine { cells } => Self::Carried(Boon::Shine { cells }),
            WrittenPower::Shove { cells } => usage(Effect::Shove, Reach::FirstInLine, Some(cells)),
            WrittenPower::Envenom { turns } => {
                usage(Effect::Inflict(Status::Poisoned), Reach::FirstInLine, Some(turns))
            }
            WrittenPower::Leap { cells } => usage(Effect::Leap, Reach::Ahead, Some(cells)),
            WrittenPower::Swap => usage(Effect::Swap, Reach::FirstInLine, Some(0)),
            WrittenPower::Chart => usage(Effect::Chart, Reach::User, Some(0)),
            WrittenPower::Lull { turns } => usage(Effect::Sleep, Reach::InSight { radius: 255 }, Some(turns)),
            WrittenPower::Blast { damage } => usage(Effect::Damage, Reach::Burst, Some(damage)),
            WrittenPower::Damage => Self::Pain(Effect::Damage),
            WrittenPower::Poison => Self::Pain(Effect::Inflict(Status::Poisoned)),
            WrittenPower::Weaken => Self::Pain(Effect::Lower(Stat::Strength)),
            WrittenPower::Slow => Self::Pain(Effect::Lower(Stat::Speed)),
            WrittenPower::Spikes { damage } => Self::Hazard(HazardRule::Spikes { damage }),
            WrittenPower::Darkness { radius } => Self::Hazard(HazardRule::Darkness { radius }),
        }
    }
}
impl From<WrittenTrait> for Trait {
    fn from(written: WrittenTrait) -> Self {
        match written {
            WrittenTrait::Swift => Self::Swift,
            WrittenTrait::Plods => Self::Plods,
            WrittenTrait::Inert => Self::Inert,
            WrittenTrait::Phases => Self::Phases,
            WrittenTrait::KeepsToRoom => Self::KeepsToRoom,
            WrittenTrait::Guards { radius } => Self::Guards { radius },
            WrittenTrait::Aloof => Self::Aloof,
            WrittenTrait::Calm => Self::Calm,
            WrittenTrait::Feline => Self::Feline,
            WrittenTrait::Ambush { turns } => Self::Ambush { turns },
            WrittenTrait::Blade { damage } => Self::Blade { damage },
            WrittenTrait::StepsBack => Self::StepsBack,
            WrittenTrait::Splits => Self::Splits,
            WrittenTrait::Armoured => Self::Armoured,
            WrittenTrait::ShieldedBy(name) => Self::ShieldedBy(name),
            WrittenTrait::Guides => Self::Guides,
            WrittenTrait::Lures => Self::Lures,
            WrittenTrait::Seeks { item, reward, points } => Self::Seeks { item, reward, points },
            WrittenTrait::Shoots { range } => Self::Attack(Attack::Shoots { range }),
            WrittenTrait::Charges { range } => Self::Attack(Attack::Charges { range }),
            WrittenTrait::Smashes => Self::Attack(Attack::Smashes),
            WrittenTrait::Summons { kind, every, most } => Self::Attack(Attack::Summons { kind, every, most }),
            WrittenTrait::Venom { turns } => Self::OnHit { effect: Effect::Inflict(Status::Poisoned), points: turns },
            WrittenTrait::Steals => Self::OnHit { effect: Effect::Steal, points: 0 },
        }
    }
}
