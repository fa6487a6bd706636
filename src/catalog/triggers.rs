//! Rules: when something happens and some conditions hold, some acts follow. Gifts and monsters are made of them.

use serde::Serialize;

use super::acts::{ACTS, Act, STATUS, read_acts, read_status};
use super::effects::Status;
use crate::schema::{Call, Choice, Choices, Field, Type, Value};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Rule {
    pub occasion: Occasion,
    pub acts: Vec<Act>,
    pub given: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Occasion {
    Hits,
    IsStruck,
    Steps,
    Arrives,
    Dies,
    Dodges,
    Slays,
    Slams,
    Moves,
    Waits,
}

/// Of the other, unless it is wrapped in `Own`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Condition {
    Is(Status),
    On(String),
    Unaware,
    Unhurt,
    Wounded,
    Cornered,
    Flanked,
    Worthy,
    AfterAStep,
    AfterAWait,
    Own(Box<Self>),
    Not(Box<Self>),
}

static OCCASIONS: Choices<Occasion> = Choices {
    noun: "occasion",
    list: &[
        Choice::word("Hits", "Its plain blow lands on the other.", Occasion::Hits),
        Choice::word("IsStruck", "The other's plain blow lands on it.", Occasion::IsStruck),
        Choice::word("Steps", "It takes a step. The other is the cell that it left.", Occasion::Steps),
        Choice::word("Arrives", "Dot comes to a floor, or a boss makes its entrance.", Occasion::Arrives),
        Choice::word("Dies", "A creature meets its end. It is its own other.", Occasion::Dies),
        Choice::word("Dodges", "Dot dodges the other's blow.", Occasion::Dodges),
        Choice::word("Slays", "The other, a monster, meets its end in Dot's sight.", Occasion::Slays),
        Choice::word("Slams", "The other, a monster, is slammed or crashes in Dot's sight.", Occasion::Slams),
        Choice::word("Moves", "Dot uses her move, on the other if there is one.", Occasion::Moves),
        Choice::word("Waits", "Dot waits while a monster hunts her.", Occasion::Waits),
    ],
};

static CONDITION: Type = Type::OneOf(&CONDITIONS);
static INNER: [Field; 1] = [Field::required("condition", Type::OneOf(&CONDITIONS), "Which.")];

static CONDITIONS: Choices<fn(&Call) -> Option<Condition>> = Choices {
    noun: "circumstance",
    list: &[
        Choice::new("Is", "The other has a status.", &[STATUS], |call| read_status(call).map(Condition::Is)),
        Choice::new(
            "On",
            "It stands in a kind of terrain or gas.",
            &[Field::required("kind", Type::Text, "That kind.")],
            |call| call["kind"].string().map(Condition::On),
        ),
        Choice::word("Unaware", "It is asleep, or has not noticed Dot.", |_| Some(Condition::Unaware)),
        Choice::word("Unhurt", "It has all its Health.", |_| Some(Condition::Unhurt)),
        Choice::word("Wounded", "It has half of it, or less.", |_| Some(Condition::Wounded)),
        Choice::word("Cornered", "It has its back to a wall or an obstacle.", |_| Some(Condition::Cornered)),
        Choice::word("Flanked", "A third creature stands beside it.", |_| Some(Condition::Flanked)),
        Choice::word("Worthy", "It was neither called up nor split off.", |_| Some(Condition::Worthy)),
        Choice::word("AfterAStep", "Dot's last turn was a step.", |_| Some(Condition::AfterAStep)),
        Choice::word("AfterAWait", "Her last turn was a wait.", |_| Some(Condition::AfterAWait)),
        Choice::new("Own", "It holds of the rule's owner, in place of the other.", &INNER, |call| {
            Some(Condition::Own(Box::new(read_condition(&call["condition"])?)))
        }),
        Choice::new("Not", "It doesn't hold.", &INNER, |call| {
            Some(Condition::Not(Box::new(read_condition(&call["condition"])?)))
        }),
    ],
};

pub(super) const GIVEN: Field =
    Field::optional("given", Type::list_or_none(&CONDITION, "circumstances"), "All of these must hold.");
pub(super) const RULE: &[Field] =
    &[Field::required("occasion", Type::OneOf(&OCCASIONS), "What sets it off."), ACTS, GIVEN];

fn read_condition(value: &Value) -> Option<Condition> {
    value.read_by(&CONDITIONS)
}

pub(super) fn read_given(call: &Call) -> Option<Vec<Condition>> {
    call["given"].items().iter().map(read_condition).collect()
}

pub(super) fn read_rule(call: &Call) -> Option<Rule> {
    Some(Rule { occasion: call["occasion"].meaning(&OCCASIONS)?, acts: read_acts(call)?, given: read_given(call)? })
}

impl Occasion {
    /// Whether it can happen to Dot, if `is_dot`, or else to a creature.
    pub(super) fn comes_to(self, is_dot: bool) -> bool {
        match self {
            Self::Hits | Self::IsStruck | Self::Steps | Self::Arrives => true,
            Self::Dies => !is_dot,
            Self::Dodges | Self::Slays | Self::Slams | Self::Moves | Self::Waits => is_dot,
        }
    }
}
