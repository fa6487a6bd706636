//! The small parts from which the catalog combines creatures.

use serde::Serialize;

use super::acts::{ACTS, Act, BYTE, NEAR, read_acts};
use super::class::Class;
use super::effects::{Effect, Status};
use super::elements::{ELEMENT, Element, read_element};
use super::powers::{DAMAGE, RADIUS, TURNS};
use super::spells::{EVERY, SPELL, Spell, WITHIN, read_spell};
use super::triggers::{Condition, GIVEN, RULE, Rule, read_given, read_rule};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Type, Value};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Trait {
    // Moving.
    Swift,
    /// Moves only every other turn.
    Plods,
    /// Never does anything.
    Inert,
    Phases,
    Flies,
    Swims,
    KeepsToRoom,
    Guards {
        radius: u32,
    },
    /// Backs off to that distance on every other turn, and comes no nearer than it must.
    KeepsAway {
        cells: u32,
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
    /// Its blows and shots bring that element to the cell that they hit.
    Brings(Element),
    StepsBack,
    Attack(Attack),
    /// Its plain blows reach so far in a straight line, over any heads.
    Reaches {
        cells: u32,
    },
    /// Each such trait whose conditions hold adds the blow's damage once more.
    Doubles(Vec<Condition>),
    Pierces,
    When(Rule),
    // Dot's alone.
    Stealthy,
    Deft,
    Lobs {
        cells: u32,
    },
    // Bosses.
    Boss {
        entrance: String,
    },
    /// At half its Health.
    Becomes(String),
    Leaves(String),

    // Being struck. No defence stops a blow wholly, so whatever carries a key can always be beaten.
    Splits,
    /// Blows deal 1, unless it is stunned.
    Armoured,
    /// Blows deal 1 while one of that kind is in its room.
    ShieldedBy(String),
    Resists(Element),
    /// That kind of terrain does nothing to it.
    AtHomeIn(String),

    // Friends.
    Guides,
    Lures,
    Trades {
        tools: u32,
    },
    Seeks {
        item: String,
        reward: String,
        points: u32,
    },
}

/// What a monster does in place of a plain blow, when it can.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Attack {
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
    Casts(Spell),
    /// At once, on another monster that it sees.
    Tends {
        range: u32,
        every: u32,
        acts: Vec<Act>,
        given: Vec<Condition>,
    },
}

pub(super) const POINTS: Type = Type::Number(Bounds::from_zero(65_535));
const WHICH: &[Field] = &[Field::required("element", ELEMENT, "Which.")];
const FAR: &[Field] = &[Field::required("cells", NEAR, "How far.")];
const RANGE: &[Field] = &[Field::required("range", BYTE, "In cells.")];

/// The catalog's words for them.
pub(super) static TRAITS: Choices<fn(&Call) -> Option<Trait>> = Choices {
    noun: "trait",
    list: &[
        Choice::word("Swift", "Moves twice a turn.", |_| Some(Trait::Swift)),
        Choice::word("Plods", "Moves only every other turn.", |_| Some(Trait::Plods)),
        Choice::word("Inert", "Never does anything.", |_| Some(Trait::Inert)),
        Choice::word("Phases", "Drifts through the walls between rooms, but past no lock.", |_| Some(Trait::Phases)),
        Choice::word(
            "Flies",
            "Crosses deep water and drops, and is out of reach of the ground, though not of flames.",
            |_| Some(Trait::Flies),
        ),
        Choice::word("Swims", "Crosses deep water.", |_| Some(Trait::Swims)),
        Choice::word("KeepsToRoom", "Never leaves its room.", |_| Some(Trait::KeepsToRoom)),
        Choice::new("Guards", "Stays near a key or the Way Down.", RADIUS, |call| {
            Some(Trait::Guards { radius: call["radius"].number()? })
        }),
        Choice::word("Aloof", "Backs away, and hunts only when provoked.", |_| Some(Trait::Aloof)),
        Choice::word("Calm", "Follows, and hunts only when one of its kind is provoked.", |_| Some(Trait::Calm)),
        Choice::word("Feline", "`Charm` makes it a friend.", |_| Some(Trait::Feline)),
        Choice::new("Ambush", "Hides as its `disguise`, and chases only briefly.", TURNS, |call| {
            Some(Trait::Ambush { turns: call["turns"].number()? })
        }),
        Choice::new("Blade", "Adds to its blows until it is blunted.", DAMAGE, |call| {
            Some(Trait::Blade { damage: call["damage"].number()? })
        }),
        Choice::new("Venom", "Its blows poison.", TURNS, |call| {
            Some(Trait::OnHit { effect: Effect::Inflict(Status::Poisoned), points: call["turns"].number()? })
        }),
        Choice::new("Knocks", "Its blows shove.", &[Field::required("cells", BYTE, "How far.")], |call| {
            Some(Trait::OnHit { effect: Effect::Shove, points: call["cells"].number()? })
        }),
        Choice::new("Brings", "Its blows and shots bring an element to the cell that they hit.", WHICH, |call| {
            read_element(&call["element"]).map(Trait::Brings)
        }),
        Choice::word("StepsBack", "Steps back after each blow.", |_| Some(Trait::StepsBack)),
        Choice::word("Steals", "Snatches an item, and flees.", |_| {
            Some(Trait::OnHit { effect: Effect::Steal, points: 0 })
        }),
        Choice::new("Shoots", "Marks a line, and shoots along it a turn later.", RANGE, |call| {
            Some(Trait::Attack(Attack::Shoots { range: call["range"].number()? }))
        }),
        Choice::new("Charges", "Marks a line, and charges down it a turn later.", RANGE, |call| {
            Some(Trait::Attack(Attack::Charges { range: call["range"].number()? }))
        }),
        Choice::word("Smashes", "Marks the cells around it, and smashes them a turn later.", |_| {
            Some(Trait::Attack(Attack::Smashes))
        }),
        Choice::new(
            "Summons",
            "Calls up other monsters while it sees Dot.",
            &[
                Field::required("kind", Type::Text, "A kind of monster."),
                Field::required("every", BYTE, "The turns between two."),
                Field::required("most", BYTE, "How many may be near it."),
            ],
            |call| {
                let (kind, every, most) = (call["kind"].string()?, call["every"].number()?, call["most"].number()?);
                Some(Trait::Attack(Attack::Summons { kind, every, most }))
            },
        ),
        Choice::new("Casts", "Marks cells, and does any acts there a turn later.", SPELL, |call| {
            read_spell(call).map(|spell| Trait::Attack(Attack::Casts(spell)))
        }),
        Choice::new("Tends", "Does any acts to another monster that hunts.", &[WITHIN, EVERY, ACTS, GIVEN], |call| {
            let (range, every) = (call["range"].number()?, call["every"].number()?);
            Some(Trait::Attack(Attack::Tends { range, every, acts: read_acts(call)?, given: read_given(call)? }))
        }),
        Choice::new("KeepsAway", "Backs off every other turn, and comes no nearer than it must.", FAR, |call| {
            Some(Trait::KeepsAway { cells: call["cells"].number()? })
        }),
        Choice::new("Reaches", "Its plain blows reach further, in a straight line.", FAR, |call| {
            Some(Trait::Reaches { cells: call["cells"].number()? })
        }),
        Choice::new("Doubles", "Its blows deal their damage once more.", &[GIVEN], |call| {
            read_given(call).map(Trait::Doubles)
        }),
        Choice::word("Pierces", "Armour doesn't count against its blows.", |_| Some(Trait::Pierces)),
        Choice::new("When", "A rule: on some occasion, some acts follow.", RULE, |call| {
            read_rule(call).map(Trait::When)
        }),
        Choice::word("Stealthy", "A gift: sleepers don't wake by themselves.", |_| Some(Trait::Stealthy)),
        Choice::word("Deft", "A gift: using or throwing an item takes no turn.", |_| Some(Trait::Deft)),
        Choice::new("Lobs", "A gift: flasks burst wider.", FAR, |call| {
            Some(Trait::Lobs { cells: call["cells"].number()? })
        }),
        Choice::new(
            "Boss",
            "Is drawn large, has a bar, never falls, and shrugs off a trick used twice running.",
            &[Field::required("entrance", Type::Text, "What is told when Dot first sees it.")],
            |call| Some(Trait::Boss { entrance: call["entrance"].string()? }),
        ),
        Choice::new(
            "Becomes",
            "At half its Health it turns into another kind, and keeps that Health.",
            &[Field::required("kind", Type::Text, "A kind of monster.")],
            |call| call["kind"].string().map(Trait::Becomes),
        ),
        Choice::new(
            "Leaves",
            "Drops something when it dies. A gift that is left so is never drawn by chance, and not dropped while a pedestal offers it.",
            &[Field::required("kind", Type::Text, "A kind of loot, or a gift.")],
            |call| call["kind"].string().map(Trait::Leaves),
        ),
        Choice::word("Splits", "Splits in two when struck.", |_| Some(Trait::Splits)),
        Choice::word("Armoured", "Blows deal 1, unless it is stunned.", |_| Some(Trait::Armoured)),
        Choice::new(
            "ShieldedBy",
            "Blows deal 1 while a certain monster is in its room.",
            &[Field::required("kind", Type::Text, "That one's kind.")],
            |call| call["kind"].string().map(Trait::ShieldedBy),
        ),
        Choice::new("Resists", "An element does nothing to it.", WHICH, |call| {
            read_element(&call["element"]).map(Trait::Resists)
        }),
        Choice::new(
            "AtHomeIn",
            "A kind of terrain or gas does nothing to it.",
            &[Field::required("kind", Type::Text, "That kind.")],
            |call| call["kind"].string().map(Trait::AtHomeIn),
        ),
        Choice::word("Guides", "A friend: leads Dot to what she needs next.", |_| Some(Trait::Guides)),
        Choice::new(
            "Trades",
            "A friend: sells a gift, a potion and some tools, for embers.",
            &[Field::required("tools", NEAR, "How many kinds, of those with a `price`.")],
            |call| Some(Trait::Trades { tools: call["tools"].number()? }),
        ),
        Choice::word("Lures", "A friend: monsters take it for Dot.", |_| Some(Trait::Lures)),
        Choice::new(
            "Seeks",
            "A friend: rewards the return of an item.",
            &[
                Field::required("item", Type::Text, "The kind of loot that it has lost."),
                Field::required("reward", Type::Text, "The kind that it gives."),
                Field::required("points", POINTS, "Those of the reward."),
            ],
            |call| {
                let (item, reward, points) =
                    (call["item"].string()?, call["reward"].string()?, call["points"].number()?);
                Some(Trait::Seeks { item, reward, points })
            },
        ),
    ],
};

impl Trait {
    /// A gift may change how Dot fights, but never where she can get to.
    pub(super) fn suits(&self, is_a_gift: bool) -> bool {
        match self {
            Self::When(rule) => rule.occasion.comes_to(is_a_gift),
            Self::OnHit { effect, .. } => !is_a_gift || *effect != Effect::Steal,
            Self::Blade { .. }
            | Self::Brings(_)
            | Self::Reaches { .. }
            | Self::Doubles(_)
            | Self::Pierces
            | Self::Resists(_)
            | Self::AtHomeIn(_) => true,
            Self::Stealthy | Self::Deft | Self::Lobs { .. } => is_a_gift,
            Self::Swift
            | Self::Plods
            | Self::Inert
            | Self::Phases
            | Self::Flies
            | Self::Swims
            | Self::KeepsToRoom
            | Self::Guards { .. }
            | Self::KeepsAway { .. }
            | Self::Aloof
            | Self::Calm
            | Self::Feline
            | Self::Ambush { .. }
            | Self::StepsBack
            | Self::Attack(_)
            | Self::Boss { .. }
            | Self::Becomes(_)
            | Self::Leaves(_)
            | Self::Splits
            | Self::Armoured
            | Self::ShieldedBy(_)
            | Self::Guides
            | Self::Lures
            | Self::Trades { .. }
            | Self::Seeks { .. } => !is_a_gift,
        }
    }

    pub fn attack(&self) -> Option<&Attack> {
        if let Self::Attack(attack) = self { Some(attack) } else { None }
    }

    pub fn blade(&self) -> Option<u32> {
        if let Self::Blade { damage } = *self { Some(damage) } else { None }
    }

    /// The kinds that it names, each with the class that it must be of.
    pub(super) fn named_kinds(&self) -> Vec<(&str, Class)> {
        if let Self::Attack(Attack::Summons { kind, .. }) | Self::ShieldedBy(kind) | Self::Becomes(kind) = self {
            vec![(kind, Class::Monster)]
        } else if let Self::Leaves(kind) = self {
            vec![(kind, Class::Loot)]
        } else if let Self::Seeks { item, reward, .. } = self {
            vec![(item, Class::Loot), (reward, Class::Loot)]
        } else {
            Vec::new()
        }
    }
}

pub(super) fn read_trait(value: &Value) -> Option<Trait> {
    value.read_by(&TRAITS)
}
