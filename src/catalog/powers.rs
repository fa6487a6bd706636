//! What loot, pains and hazards do.

use serde::{Deserialize, Serialize};

use super::class::Class;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Power {
    /// Loot that Dot uses.
    Use(Usage),
    /// Loot that works by being in her bag.
    Carried(Boon),
    /// It befalls Dot, with the pain's rolled points.
    Pain(Effect),
    Hazard(HazardRule),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Usage {
    pub effect: Effect,
    pub reach: Reach,
    /// With none, those that were rolled for the item.
    pub points: Option<u32>,
}

/// What one actor can do to another, or to itself, with so many points. Items, pains and bites all use these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Effect {
    Damage,
    Raise(Stat),
    Lower(Stat),
    /// The points are turns.
    Inflict(Status),
    Cure(Status),
    /// The points are turns.
    Sleep,
    /// Away from the source. The points are cells.
    Shove,
    /// The target and the source change places.
    Swap,
    /// The points are cells.
    Leap,
    /// Sets a friend of that kind down beside the target.
    Release(String),
    Chart,
    /// The source takes an item from the target's bag.
    Steal,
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
    /// Loses its turns, and can't dodge.
    Stunned,
    /// Its spikes or its blade do no harm. It never wears off.
    Blunted,
}

impl Status {
    pub const ALL: [Self; 3] = [Self::Poisoned, Self::Stunned, Self::Blunted];
}

/// Whom an item affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Reach {
    User,
    /// The user, in a direction.
    Ahead,
    FirstInLine,
    /// The first monster in line, and everybody around it.
    Burst,
    InSight {
        radius: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Boon {
    /// `Feline` monsters become friends.
    Charm,
    /// More light, which darkness doesn't stop.
    Shine { cells: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum HazardRule {
    Spikes { damage: u32 },
    Darkness { radius: u32 },
}

impl Power {
    pub fn usage(&self) -> Option<&Usage> {
        if let Self::Use(usage) = self { Some(usage) } else { None }
    }

    pub fn boon(&self) -> Option<Boon> {
        if let Self::Carried(boon) = *self { Some(boon) } else { None }
    }

    pub fn is_aimed(&self) -> bool {
        self.usage().is_some_and(|usage| match usage.reach {
            Reach::Ahead | Reach::FirstInLine | Reach::Burst => true,
            Reach::User | Reach::InSight { .. } => false,
        })
    }

    pub(super) fn needs_rolled_points(&self) -> bool {
        match self {
            Self::Use(usage) => usage.points.is_none(),
            Self::Pain(_) => true,
            Self::Carried(_) | Self::Hazard(_) => false,
        }
    }

    pub(super) fn class(&self) -> Class {
        match self {
            Self::Use(_) | Self::Carried(_) => Class::Loot,
            Self::Pain(_) => Class::Pain,
            Self::Hazard(_) => Class::Hazard,
        }
    }
}
