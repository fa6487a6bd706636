//! What a written form is checked against.

use super::forms::{Field, Form, LeftOut};

/// A form's name and fields, whether it is the schema's or one that a program has added.
#[derive(Clone, Copy)]
pub(super) struct Signature<'a> {
    pub name: &'static str,
    pub fields: &'a [Field],
    /// Its index in its family; none for a form that is in no family of the schema.
    pub choice: Option<usize>,
}

impl Signature<'_> {
    pub fn of(form: &Form, choice: Option<usize>) -> Self {
        Self { name: form.name, fields: form.fields, choice }
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.fields.iter().map(|field| field.name)
    }

    /// The shortest way to write it: `Room(shape: …)`.
    pub fn example(self) -> String {
        let required = self.fields.iter().filter(|field| field.if_left_out == LeftOut::Mistake);
        let inside = required.map(|field| format!("{}: …", field.name)).collect::<Vec<_>>().join(", ");
        if self.fields.is_empty() {
            self.name.to_owned()
        } else if self.name.starts_with(char::is_lowercase) {
            format!("({inside})")
        } else {
            format!("{}({inside})", self.name)
        }
    }
}
