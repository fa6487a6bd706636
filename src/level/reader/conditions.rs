//! The conditions of `If` and `RepeatUntil`.

use super::state::{Lowering, Reader};
use crate::level::limits::{MAX_CELLS, MAX_STEPS};
use crate::level::steps::Condition;
use crate::schema::{Bounds, Call, Choice, Choices, Field, Type};

pub(super) static CONDITION: Field = Field::required("condition", Type::OneOf(&CONDITIONS), "What is asked.");
static SEVERAL: &[Field] = &[Field::required(
    "conditions",
    Type::list_or_none(&Type::OneOf(&CONDITIONS), "conditions"),
    "They are asked in order.",
)];

pub(super) static CONDITIONS: Choices<Lowering<Condition>> = Choices {
    noun: "condition",
    list: &[
        Choice::new(
            "Chance",
            "It holds at random.",
            &[Field::required("percent", Type::Amount(Bounds::PERCENT), "How often.")],
            |_, call| call["percent"].amount().map(Condition::Chance),
        ),
        Choice::word("Connected", "All the rooms of the active region are joined.", |_, _| Some(Condition::Connected)),
        Choice::new(
            "RoomsAtLeast",
            "The active region has so many rooms.",
            &[Field::required("n", Type::Amount(Bounds::size(MAX_CELLS)), "Hallways don't count.")],
            |_, call| call["n"].amount().map(Condition::RoomsAtLeast),
        ),
        Choice::new(
            "FilledAtLeast",
            "So much of the active region is floor.",
            &[Field::required("percent", Type::Amount(Bounds::size(100)), "Of its cells.")],
            |_, call| call["percent"].amount().map(Condition::FilledAtLeast),
        ),
        Choice::new(
            "DepthAtLeast",
            "The floor lies so deep.",
            &[Field::required("n", Type::Amount(Bounds::size(MAX_STEPS)), "The first floor is 1.")],
            |_, call| call["n"].amount().map(Condition::DepthAtLeast),
        ),
        Choice::new("Not", "Another one doesn't hold.", &[CONDITION], |reader, call| {
            Some(Condition::Not(Box::new(reader.condition(call)?)))
        }),
        Choice::new("All", "Each of several holds.", SEVERAL, |reader, call| {
            reader.conditions(call).map(Condition::All)
        }),
        Choice::new("Any", "At least one of several holds.", SEVERAL, |reader, call| {
            reader.conditions(call).map(Condition::Any)
        }),
    ],
};

impl Reader<'_> {
    pub(super) fn condition(&mut self, call: &Call) -> Option<Condition> {
        self.lower(&call["condition"], &CONDITIONS)
    }

    fn conditions(&mut self, call: &Call) -> Option<Vec<Condition>> {
        self.list(&call["conditions"], |reader, item| reader.lower(item, &CONDITIONS))
    }
}
