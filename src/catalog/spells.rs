//! Attacks that mark cells a turn ahead, and do any acts there.

use serde::Serialize;

use super::acts::{ACTS, Act, BYTE, NEAR, read_acts};
use crate::schema::{Call, Choice, Choices, Field, Type};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Spell {
    pub marks: Marks,
    pub range: u32,
    pub every: u32,
    pub acts: Vec<Act>,
    /// What the monster is seen to do as it marks them: "lights a fuse".
    pub warning: String,
}

/// On open floor, one step or one wait gets Dot clear of each, except a wide ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Marks {
    Line,
    Spot,
    Across,
    Noose,
    Chequer,
    Ring,
}

static MARKS: Choices<Marks> = Choices {
    noun: "pattern of marks",
    list: &[
        Choice::word("Line", "A straight line on which Dot is the first.", Marks::Line),
        Choice::word("Spot", "Her cell, over any heads.", Marks::Spot),
        Choice::word("Across", "Her cell and one to each side, over any heads.", Marks::Across),
        Choice::word("Noose", "The cells around her, but not her own.", Marks::Noose),
        Choice::word("Chequer", "Every other cell within two of her, her own among them.", Marks::Chequer),
        Choice::word("Ring", "The cells around the monster, once she is on one.", Marks::Ring),
    ],
};

pub(super) const EVERY: Field = Field::required("every", BYTE, "The turns between two.");
pub(super) const WITHIN: Field = Field::required("range", NEAR, "In cells.");
pub(super) const SPELL: &[Field] = &[
    Field::required("marks", Type::OneOf(&MARKS), "Which cells."),
    WITHIN,
    EVERY,
    ACTS,
    Field::optional("warning", Type::Text, "What it is seen to do: `\"lights a fuse\"`."),
];

pub(super) fn read_spell(call: &Call) -> Option<Spell> {
    Some(Spell {
        marks: call["marks"].meaning(&MARKS)?,
        range: call["range"].number()?,
        every: call["every"].number()?,
        acts: read_acts(call)?,
        warning: call["warning"].string().unwrap_or_else(|| "begins a spell".to_owned()),
    })
}
