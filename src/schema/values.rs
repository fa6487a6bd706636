//! A file's values, once they have been held to its schema.
//!
//! Asking a value for what it isn't gives nothing. So does asking one that was left out, or whose mistake has been
//! reported already, and a reader can simply go on to the next.

use std::fmt;
use std::ops::Index;

use super::forms::{Choices, Type};
use super::numbers::Amount;
use crate::source::Span;
use crate::syntax::SyntaxNode;

#[derive(Debug)]
pub(crate) struct Value {
    pub span: Span,
    pub(super) datum: Datum,
}

#[derive(Debug)]
pub(super) enum Datum {
    Absent,
    Broken,
    Flag(bool),
    Text(String),
    Amount(Amount),
    Decimal(f32),
    List(Vec<Value>),
    Table(Vec<[Value; 2]>),
    Call(Box<Call>),
    Template(Box<Template>),
    Written(SyntaxNode),
}

#[derive(Debug)]
pub(super) struct Template {
    /// With nothing where it has an `Arg`.
    pub checked: Value,
    /// Kept only if it has one.
    pub written: Option<SyntaxNode>,
    pub of: Type,
}

/// A form with its fields' values.
#[derive(Debug)]
pub(crate) struct Call {
    pub name: &'static str,
    /// Of the name.
    pub span: Span,
    /// Its place in its family; none for a tuple or a program's own form.
    pub(super) choice: Option<usize>,
    pub(super) fields: Vec<(&'static str, Value)>,
    /// The fields that were left out by writing `None`.
    pub nones: Vec<Name>,
}

impl Index<&str> for Call {
    type Output = Value;

    fn index(&self, field: &str) -> &Value {
        let found = self.fields.iter().find(|(name, _)| *name == field);
        &found.unwrap_or_else(|| panic!("the schema gives `{}` no `{field}`", self.name)).1
    }
}

impl Call {
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.fields.iter().filter(|(_, value)| value.is_given()).map(|(name, value)| (*name, value))
    }
}

impl Value {
    /// Whether it is `[]`.
    pub fn is_an_empty_list(&self) -> bool {
        matches!(&self.datum, Datum::List(items) if items.is_empty())
    }

    /// Whether a built-in form of that name is written anywhere in it.
    pub fn mentions(&self, form: &str) -> bool {
        match &self.datum {
            Datum::List(items) => items.iter().any(|item| item.mentions(form)),
            Datum::Table(entries) => entries.iter().any(|[_, value]| value.mentions(form)),
            Datum::Call(call) => {
                call.choice.is_some() && call.name == form || call.fields.iter().any(|(_, value)| value.mentions(form))
            }
            Datum::Template(template) => template.checked.mentions(form),
            Datum::Absent
            | Datum::Broken
            | Datum::Flag(_)
            | Datum::Text(_)
            | Datum::Amount(_)
            | Datum::Decimal(_)
            | Datum::Written(_) => false,
        }
    }

    pub fn is_given(&self) -> bool {
        !matches!(self.datum, Datum::Absent)
    }

    pub fn flag(&self) -> bool {
        matches!(self.datum, Datum::Flag(true))
    }

    pub fn amount(&self) -> Option<Amount> {
        if let Datum::Amount(amount) = self.datum { Some(amount) } else { None }
    }

    pub fn number(&self) -> Option<u32> {
        self.amount().map(|amount| amount.min)
    }

    pub fn decimal(&self) -> Option<f32> {
        if let Datum::Decimal(decimal) = self.datum { Some(decimal) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Datum::Text(text) = &self.datum { Some(text) } else { None }
    }

    pub fn string(&self) -> Option<String> {
        self.text().map(str::to_owned)
    }

    pub fn name(&self) -> Option<Name> {
        Some(Name { text: self.string()?, span: self.span })
    }

    pub fn items(&self) -> &[Value] {
        if let Datum::List(items) = &self.datum { items } else { &[] }
    }

    /// Keys with their values.
    pub fn entries(&self) -> &[[Value; 2]] {
        if let Datum::Table(entries) = &self.datum { entries } else { &[] }
    }

    pub fn call(&self) -> Option<&Call> {
        if let Datum::Call(call) = &self.datum { Some(call) } else { None }
    }

    /// What it has chosen among `choices`, which must be its type.
    pub fn meaning<Meaning: Copy>(&self, choices: &Choices<Meaning>) -> Option<Meaning> {
        Some(choices.list[self.call()?.choice?].meaning)
    }

    /// Reads it by the function of the form that it has chosen among `choices`.
    pub fn read_by<T: 'static>(&self, choices: &Choices<fn(&Call) -> Option<T>>) -> Option<T> {
        self.meaning(choices)?(self.call()?)
    }
}

/// Text that names something, with its place.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}`", self.text)
    }
}
