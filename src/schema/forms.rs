//! The parts that a schema is written in.

use super::numbers::{Bounds, MAX_COUNT};

/// `Name(field: value, …)`.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    /// In small letters for one that is written with no name, such as `(x: 1, y: 2)`.
    pub name: &'static str,
    pub help: &'static str,
    /// In the order in which they may be given with no names.
    pub fields: &'static [Field],
}

#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub name: &'static str,
    pub holds: Type,
    pub if_left_out: LeftOut,
    pub help: &'static str,
}

/// What leaving a field out means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LeftOut {
    Mistake,
    Nothing,
    False,
    Number(u32),
    Word(&'static str),
}

impl Field {
    pub const fn required(name: &'static str, holds: Type, help: &'static str) -> Self {
        Self { name, holds, if_left_out: LeftOut::Mistake, help }
    }

    pub const fn optional(name: &'static str, holds: Type, help: &'static str) -> Self {
        Self { name, holds, if_left_out: LeftOut::Nothing, help }
    }

    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self { name, holds: Type::Flag, if_left_out: LeftOut::False, help }
    }

    pub const fn or_number(self, number: u32) -> Self {
        Self { if_left_out: LeftOut::Number(number), ..self }
    }

    pub const fn or_word(self, word: &'static str) -> Self {
        Self { if_left_out: LeftOut::Word(word), ..self }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Type {
    Flag,
    Text,
    /// Text that isn't empty.
    Name,
    /// Text, with or without its quotes.
    Word,
    Number(Bounds),
    /// A number, a range or `Grows`.
    Amount(Bounds),
    Decimal,
    List {
        of: &'static Type,
        plural: &'static str,
        may_be_empty: bool,
    },
    Table {
        key: &'static Type,
        value: &'static Type,
        example: &'static str,
    },
    Tuple(&'static Form),
    OneOf(&'static dyn Family),
    /// Whichever of these it is written like; the first if it is like none.
    Either(&'static [Type]),
    /// That, with `Arg` in the place of any value.
    Template(&'static Type),
    /// The value of an argument. It is held to a type only where it is put.
    Any,
}

impl Type {
    pub const fn list(of: &'static Type, plural: &'static str) -> Self {
        Self::List { of, plural, may_be_empty: false }
    }

    pub const fn list_or_none(of: &'static Type, plural: &'static str) -> Self {
        Self::List { of, plural, may_be_empty: true }
    }
}

/// The forms among which a value may choose, whatever they mean.
pub(crate) trait Family: Sync {
    fn noun(&self) -> &'static str;
    fn form(&self, index: usize) -> Option<&Form>;
}

pub(super) fn forms_of(family: &dyn Family) -> impl Iterator<Item = &Form> + Clone {
    (0..).map_while(|index| family.form(index))
}

/// A family in which each form comes with its meaning: a value, or the function that reads it.
pub(crate) struct Choices<Meaning: 'static> {
    pub noun: &'static str,
    pub list: &'static [Choice<Meaning>],
}

pub(crate) struct Choice<Meaning> {
    form: Form,
    pub(super) meaning: Meaning,
}

impl<Meaning> Choice<Meaning> {
    pub const fn new(name: &'static str, help: &'static str, fields: &'static [Field], meaning: Meaning) -> Self {
        Self { form: Form { name, help, fields }, meaning }
    }

    /// One with no fields.
    pub const fn word(name: &'static str, help: &'static str, meaning: Meaning) -> Self {
        Self::new(name, help, &[], meaning)
    }
}

impl<Meaning: Sync> Family for Choices<Meaning> {
    fn noun(&self) -> &'static str {
        self.noun
    }

    fn form(&self, index: usize) -> Option<&Form> {
        self.list.get(index).map(|choice| &choice.form)
    }
}

/// A form that a program adds to the family of that noun. It outranks a built-in one of its name.
pub(crate) struct OwnForm {
    pub noun: &'static str,
    pub name: &'static str,
    pub fields: Vec<Field>,
}

pub(super) static GROWS: Form = Form {
    name: "Grows",
    help: "A number or a range that rises with depth.",
    fields: &[
        Field::required("from", Type::Amount(Bounds::from_zero(MAX_COUNT)), "What it is at first."),
        Field::optional("by", Type::Number(Bounds::size(MAX_COUNT)), "How much it rises each time.").or_number(1),
        Field::optional("every", Type::Number(Bounds::size(MAX_COUNT)), "The floors between two rises.").or_number(1),
        Field::optional(
            "most",
            Type::Number(Bounds::size(MAX_COUNT)),
            "Where it stops; the field's own limit if left out.",
        ),
        Field::optional("after", Type::Number(Bounds::size(MAX_COUNT)), "The depth from which the floors are counted.")
            .or_number(1),
    ],
};

pub(super) static ARG: Form = Form {
    name: "Arg",
    help: "In a template, the value that its `Use` gives.",
    fields: &[
        Field::required("name", Type::Name, "As in the `with` of that `Use`, or of one around it."),
        Field::optional("or", Type::Any, "The value if none is given."),
    ],
};

impl std::fmt::Debug for Type {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a type")
    }
}
