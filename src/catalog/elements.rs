//! Elements and spills, which terrain, traits and powers share.

use serde::Serialize;

use crate::schema::{Bounds, Choice, Choices, Field, Form, Type, Value};

static ELEMENTS: Choices<Element> = Choices {
    noun: "element",
    list: &[
        Choice::word("Fire", "Sets alight those who are dry, and dries or thaws the others.", Element::Fire),
        Choice::word("Frost", "Freezes, and for longer those who are wet.", Element::Frost),
        Choice::word("Water", "Wets, and puts out those who burn.", Element::Water),
        Choice::word("Shock", "Hurts, and twice as much those who are wet.", Element::Shock),
        Choice::word("Tread", "Somebody steps off it. It does nothing to creatures.", Element::Tread),
    ],
};

pub(super) const ELEMENT: Type = Type::OneOf(&ELEMENTS);

static SPILL_FORM: Form = Form {
    name: "spill",
    help: "Terrain that covers a cell for a while, or a gas.",
    fields: &[
        Field::required("kind", Type::Text, "A kind of terrain that can be walked on, or of gas."),
        Field::required(
            "turns",
            Type::Number(Bounds::size(255)),
            "How long it lasts. A gas spreads half as many cells.",
        ),
    ],
};

pub(super) const SPILL: Type = Type::Tuple(&SPILL_FORM);

pub(super) fn read_element(value: &Value) -> Option<Element> {
    value.meaning(&ELEMENTS)
}

/// What terrain reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) enum Element {
    Fire,
    Frost,
    Water,
    Shock,
    /// Somebody steps off it.
    Tread,
}
