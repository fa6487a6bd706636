//! What loot, pains and hazards do.

use serde::Serialize;

use super::acts::{ACTS, BYTE, Delivery, NEAR, Technique, read_acts};
use super::class::Class;
use super::effects::{Effect, Stat, Status};
use super::elements::{ELEMENT, Element, SPILL, read_element};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Type};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Power {
    /// Loot that Dot uses.
    Use(Usage),
    /// Loot that she throws at a cell.
    Throw(Flask),
    /// Loot that she uses, aims or throws, or a kit's move.
    Technique(Technique),
    /// Loot whose traits are hers for good.
    Gift,
    /// It stands for one that she lacks, which is drawn when she comes to its floor.
    AnyGift,
    /// Loot that she eats as she gets it, and that mends its rolled points.
    Food,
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Flask {
    pub element: Option<Element>,
    /// A kind of terrain or gas, and its turns.
    pub spills: Option<(String, u8)>,
    pub radius: u32,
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

/// How far aimed items reach, in cells, unless they say.
pub(crate) const RANGE: u32 = 8;
pub(super) const TURNS: &[Field] = &[Field::required("turns", BYTE, "For how many turns.")];
pub(super) const DAMAGE: &[Field] = &[Field::required("damage", BYTE, "The Health that it costs.")];
pub(super) const RADIUS: &[Field] = &[Field::required("radius", BYTE, "In cells.")];
const DISTANCE: &[Field] = &[Field::required("cells", BYTE, "How far.")];

fn usage(effect: Effect, reach: Reach, points: u32) -> Option<Power> {
    Some(Power::Use(Usage { effect, reach, points: Some(points) }))
}

fn potion(effect: Effect) -> Option<Power> {
    Some(Power::Use(Usage { effect, reach: Reach::User, points: None }))
}

fn technique(delivery: Delivery, call: &Call) -> Option<Power> {
    Some(Power::Technique(Technique { delivery, acts: read_acts(call)? }))
}

/// The catalog's words for them.
pub(super) static POWERS: Choices<fn(&Call) -> Option<Power>> = Choices {
    noun: "power",
    list: &[
        Choice::word("Heal", "Loot: adds its rolled points to Health.", |_| potion(Effect::Raise(Stat::Health))),
        Choice::word("Mend", "Loot: the same, but no further than her full Health.", |_| potion(Effect::Mend)),
        Choice::word("Strengthen", "Loot: adds them to Strength.", |_| potion(Effect::Raise(Stat::Strength))),
        Choice::word("Quicken", "Loot: adds them to Speed.", |_| potion(Effect::Raise(Stat::Speed))),
        Choice::word("Cure", "Loot: ends poison.", |_| usage(Effect::Cure(Status::Poisoned), Reach::User, 0)),
        Choice::new(
            "Release",
            "Loot: sets a friend down beside Dot.",
            &[Field::required("friend", Type::Text, "Its kind.")],
            |call| usage(Effect::Release(call["friend"].string()?), Reach::User, 0),
        ),
        Choice::new("Blunt", "Loot: blunts the spikes and blades in sight nearby.", RADIUS, |call| {
            usage(Effect::Inflict(Status::Blunted), Reach::InSight { radius: call["radius"].number()? }, 1)
        }),
        Choice::word("Charm", "Loot, while carried: `Feline` monsters become friends.", |_| {
            Some(Power::Carried(Boon::Charm))
        }),
        Choice::new("Shine", "Loot, while carried: more light, which darkness doesn't stop.", DISTANCE, |call| {
            Some(Power::Carried(Boon::Shine { cells: call["cells"].number()? }))
        }),
        Choice::new("Shove", "Loot, aimed: pushes the first monster in line away.", DISTANCE, |call| {
            usage(Effect::Shove, Reach::FirstInLine, call["cells"].number()?)
        }),
        Choice::new("Envenom", "Loot, aimed: poisons the first monster in line.", TURNS, |call| {
            usage(Effect::Inflict(Status::Poisoned), Reach::FirstInLine, call["turns"].number()?)
        }),
        Choice::new("Leap", "Loot, aimed: Dot jumps over monsters and spikes.", DISTANCE, |call| {
            usage(Effect::Leap, Reach::Ahead, call["cells"].number()?)
        }),
        Choice::word("Swap", "Loot, aimed: Dot changes places with the first monster in line.", |_| {
            usage(Effect::Swap, Reach::FirstInLine, 0)
        }),
        Choice::word("Chart", "Loot: shows the whole floor.", |_| usage(Effect::Chart, Reach::User, 0)),
        Choice::new("Lull", "Loot: every monster in sight sleeps.", TURNS, |call| {
            usage(Effect::Sleep, Reach::InSight { radius: 255 }, call["turns"].number()?)
        }),
        Choice::new("Blast", "Loot, aimed: hurts the first monster in line, and all around it.", DAMAGE, |call| {
            usage(Effect::Damage, Reach::Burst, call["damage"].number()?)
        }),
        Choice::new(
            "Flask",
            "Loot, thrown at any cell in sight: it bursts there.",
            &[
                Field::optional("element", ELEMENT, "What befalls the terrain and the creatures that it reaches."),
                Field::optional("spills", SPILL, "What it leaves there."),
                Field::optional("radius", Type::Number(Bounds::from_zero(8)), "In cells.").or_number(1),
            ],
            |call| {
                let spills = call["spills"]
                    .call()
                    .and_then(|spill| Some((spill["kind"].string()?, spill["turns"].number()? as u8)));
                Some(Power::Throw(Flask {
                    element: read_element(&call["element"]),
                    spills,
                    radius: call["radius"].number()?,
                }))
            },
        ),
        Choice::new("Used", "Loot: any acts, on the spot. Dot is her own other.", &[ACTS], |call| {
            technique(Delivery::OnTheSpot, call)
        }),
        Choice::new(
            "Aimed",
            "Loot or a kit's move: any acts, at the first monster in line.",
            &[Field::required("range", NEAR, "In cells."), ACTS],
            |call| technique(Delivery::InLine { range: call["range"].number()? }, call),
        ),
        Choice::new("Thrown", "Loot: any acts, at any cell in sight.", &[ACTS], |call| {
            technique(Delivery::Thrown, call)
        }),
        Choice::word("Nourish", "Loot: as `Mend`, but she eats it as she picks it up.", |_| Some(Power::Food)),
        Choice::word("AnyGift", "Loot: it turns into a gift that Dot lacks.", |_| Some(Power::AnyGift)),
        Choice::word("Damage", "Pain: takes its rolled points from Health.", |_| Some(Power::Pain(Effect::Damage))),
        Choice::word("Poison", "Pain: poisons for that many turns.", |_| {
            Some(Power::Pain(Effect::Inflict(Status::Poisoned)))
        }),
        Choice::word("Weaken", "Pain: takes them from Strength, down to 1.", |_| {
            Some(Power::Pain(Effect::Lower(Stat::Strength)))
        }),
        Choice::word("Slow", "Pain: takes them from Speed.", |_| Some(Power::Pain(Effect::Lower(Stat::Speed)))),
        Choice::new("Spikes", "Hazard: they rise every fifth turn.", DAMAGE, |call| {
            Some(Power::Hazard(HazardRule::Spikes { damage: call["damage"].number()? }))
        }),
        Choice::new("Darkness", "Hazard: no sight reaches into it or out of it.", RADIUS, |call| {
            Some(Power::Hazard(HazardRule::Darkness { radius: call["radius"].number()? }))
        }),
    ],
};

impl Power {
    pub fn usage(&self) -> Option<&Usage> {
        if let Self::Use(usage) = self { Some(usage) } else { None }
    }

    pub fn boon(&self) -> Option<Boon> {
        if let Self::Carried(boon) = *self { Some(boon) } else { None }
    }

    /// None for what can't be used.
    pub fn delivery(&self) -> Option<Delivery> {
        match self {
            Self::Use(Usage { reach: Reach::Ahead | Reach::FirstInLine | Reach::Burst, .. }) => {
                Some(Delivery::InLine { range: RANGE })
            }
            Self::Use(_) => Some(Delivery::OnTheSpot),
            Self::Throw(_) => Some(Delivery::Thrown),
            Self::Technique(technique) => Some(technique.delivery),
            Self::Gift | Self::AnyGift | Self::Food | Self::Carried(_) | Self::Pain(_) | Self::Hazard(_) => None,
        }
    }

    pub(super) fn needs_rolled_points(&self) -> bool {
        match self {
            Self::Use(usage) => usage.points.is_none(),
            Self::Pain(_) | Self::Food => true,
            Self::Throw(_) | Self::Technique(_) | Self::Gift | Self::AnyGift | Self::Carried(_) | Self::Hazard(_) => {
                false
            }
        }
    }

    pub(super) fn class(&self) -> Class {
        match self {
            Self::Use(_)
            | Self::Throw(_)
            | Self::Technique(_)
            | Self::Gift
            | Self::AnyGift
            | Self::Food
            | Self::Carried(_) => Class::Loot,
            Self::Pain(_) => Class::Pain,
            Self::Hazard(_) => Class::Hazard,
        }
    }
}
