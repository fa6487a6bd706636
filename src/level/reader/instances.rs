//! Templates as they are written, and their uses while these are read.

use std::collections::BTreeSet;

use super::names::NameSort;
use crate::schema::{Name, Value, Written};
use crate::source::Span;

/// A template or a pattern, as it is written.
pub(super) struct Definition<'a> {
    pub name: Name,
    pub body: &'a Value,
}

/// One use of a template, while it is being read.
pub(super) struct Instance {
    pub body: Span,
    /// Among the level's templates.
    pub index: usize,
    pub arguments: Vec<Argument>,
    /// Only one that has a name has names of its own.
    pub scope: Option<Scope>,
}

pub(super) struct Argument {
    pub name: Name,
    pub value: Written,
    pub is_used: bool,
}

pub(super) struct Scope {
    /// Such as `north/`, with those of the scopes around it.
    pub prefix: String,
    pub own: BTreeSet<(NameSort, String)>,
}
