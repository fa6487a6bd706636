//! Acts: an effect, and whom it befalls. Tools, moves, spells and the rules of gifts are all lists of them.

use serde::Serialize;

use super::effects::{Effect, Status};
use super::elements::{ELEMENT, read_element};
use crate::schema::{Bounds, Call, Choice, Choices, Field, Type};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Act {
    pub effect: Effect,
    pub points: u32,
    pub whom: Whom,
}

/// "The other" is whoever or whatever cell the act is aimed at, or has set its rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Whom {
    Other,
    Itself,
    /// The other's cell, and all within that radius.
    Over(u32),
    /// The same, without the other's cell.
    Around(u32),
    /// Within that radius of itself, without the other.
    Beside(u32),
    Beyond,
    /// The line toward the other, and on.
    Line,
}

/// Loot that Dot uses, or her move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Technique {
    pub delivery: Delivery,
    pub acts: Vec<Act>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Delivery {
    OnTheSpot,
    /// At the first monster in a direction.
    InLine {
        range: u32,
    },
    /// At any cell in sight.
    Thrown,
}

pub(super) const BYTE: Type = Type::Number(Bounds::from_zero(255));
pub(super) const NEAR: Type = Type::Number(Bounds::size(12));
const SPAN: &[Field] = &[Field::optional("radius", NEAR, "In cells.").or_number(1)];

static WHOMS: Choices<fn(&Call) -> Option<Whom>> = Choices {
    noun: "target",
    list: &[
        Choice::word("Other", "What it is aimed at, or whoever set the rule off.", |_| Some(Whom::Other)),
        Choice::word("Itself", "Whoever acts.", |_| Some(Whom::Itself)),
        Choice::new("Over", "The other's cell, and all around it.", SPAN, |call| {
            call["radius"].number().map(Whom::Over)
        }),
        Choice::new("Around", "Only the cells around the other.", SPAN, |call| {
            call["radius"].number().map(Whom::Around)
        }),
        Choice::new("Beside", "The cells around whoever acts, but not the other's.", SPAN, |call| {
            call["radius"].number().map(Whom::Beside)
        }),
        Choice::word("Beyond", "The cell behind the other.", |_| Some(Whom::Beyond)),
        Choice::word("Line", "Eight cells in the other's direction.", |_| Some(Whom::Line)),
    ],
};

static STATUSES: Choices<Status> = Choices {
    noun: "status",
    list: &[
        Choice::word("Poisoned", "Loses 1 Health a turn.", Status::Poisoned),
        Choice::word("Stunned", "Loses its turns, and its armour doesn't count.", Status::Stunned),
        Choice::word("Burning", "Loses 2 Health a turn.", Status::Burning),
        Choice::word("Wet", "Doesn't burn, but frost and shocks count double.", Status::Wet),
        Choice::word("Frozen", "Loses its turns.", Status::Frozen),
        Choice::word("Held", "Can't step.", Status::Held),
        Choice::word("Shielded", "The next harm does nothing. It counts harms, not turns.", Status::Shielded),
        Choice::word("Enraged", "Its blows deal double.", Status::Enraged),
        Choice::word("Afraid", "A monster runs from Dot.", Status::Afraid),
        Choice::word("Veiled", "Monsters don't see Dot, until she strikes.", Status::Veiled),
    ],
};

pub(super) const STATUS: Field = Field::required("status", Type::OneOf(&STATUSES), "Which.");
const ON: Field = Field::optional("on", Type::OneOf(&WHOMS), "Whom it befalls; the other if left out.");
const HEALTH: &[Field] = &[Field::required("health", BYTE, "How much."), ON];
const CELLS: &[Field] = &[Field::required("cells", BYTE, "How far."), ON];
const LASTING: Field = Field::required("turns", BYTE, "For how many turns.");

pub(super) fn read_status(call: &Call) -> Option<Status> {
    call["status"].meaning(&STATUSES)
}

fn on_other(call: &Call, effect: Effect, points: u32) -> Option<Act> {
    let whom = if call["on"].is_given() { call["on"].read_by(&WHOMS)? } else { Whom::Other };
    Some(Act { effect, points, whom })
}

fn on_itself(effect: Effect, points: u32) -> Option<Act> {
    Some(Act { effect, points, whom: Whom::Itself })
}

static ACT_WORDS: Choices<fn(&Call) -> Option<Act>> = Choices {
    noun: "act",
    list: &[
        Choice::new("Hurt", "Takes Health, whatever the armour.", HEALTH, |call| {
            on_other(call, Effect::Damage, call["health"].number()?)
        }),
        Choice::new("Mend", "Gives Health back.", HEALTH, |call| {
            on_other(call, Effect::Mend, call["health"].number()?)
        }),
        Choice::new("Strike", "A plain blow, if it reaches.", &[ON], |call| on_other(call, Effect::Strike, 0)),
        Choice::new("Inflict", "Gives a status.", &[STATUS, LASTING, ON], |call| {
            on_other(call, Effect::Inflict(read_status(call)?), call["turns"].number()?)
        }),
        Choice::new("Cure", "Ends a status.", &[STATUS, ON], |call| {
            on_other(call, Effect::Cure(read_status(call)?), 0)
        }),
        Choice::new("Lull", "Puts a monster to sleep.", &[LASTING, ON], |call| {
            on_other(call, Effect::Sleep, call["turns"].number()?)
        }),
        Choice::new("Shove", "Pushes away.", CELLS, |call| on_other(call, Effect::Shove, call["cells"].number()?)),
        Choice::new("Pull", "Draws near, or toward the cell that was thrown at.", CELLS, |call| {
            on_other(call, Effect::Pull, call["cells"].number()?)
        }),
        Choice::word("Swap", "Changes places with the other.", |_| {
            Some(Act { effect: Effect::Swap, points: 0, whom: Whom::Other })
        }),
        Choice::new(
            "Leap",
            "Whoever acts jumps in that direction.",
            &[Field::required("cells", BYTE, "How far.")],
            |call| on_itself(Effect::Leap, call["cells"].number()?),
        ),
        Choice::new(
            "Bring",
            "An element befalls cells, and all who are on them.",
            &[Field::required("element", ELEMENT, "Which."), ON],
            |call| on_other(call, Effect::Bring(read_element(&call["element"])?), 0),
        ),
        Choice::new(
            "Spill",
            "Covers cells for a while.",
            &[Field::required("kind", Type::Text, "A kind of terrain that can be walked on, or of gas."), LASTING, ON],
            |call| on_other(call, Effect::Spill(call["kind"].string()?), call["turns"].number()?),
        ),
        Choice::new(
            "Call",
            "A creature comes to its side, unless three such are near.",
            &[Field::required("kind", Type::Text, "A friend for Dot; a monster for a monster.")],
            |call| on_itself(Effect::Release(call["kind"].string()?), 0),
        ),
        Choice::new(
            "Recharge",
            "Dot's move comes back sooner.",
            &[Field::required("turns", BYTE, "By how many.")],
            |call| on_itself(Effect::Recharge, call["turns"].number()?),
        ),
        Choice::new("Earn", "Dot gains embers.", &[Field::required("embers", BYTE, "How many.")], |call| {
            on_itself(Effect::Earn, call["embers"].number()?)
        }),
        Choice::word("Chart", "Shows the whole floor.", |_| on_itself(Effect::Chart, 0)),
    ],
};

static ACT: Type = Type::OneOf(&ACT_WORDS);
pub(super) const ACTS: Field = Field::required("acts", Type::list(&ACT, "acts"), "What is done, in this order.");

pub(super) fn read_acts(call: &Call) -> Option<Vec<Act>> {
    call["acts"].items().iter().map(|act| act.read_by(&ACT_WORDS)).collect()
}
