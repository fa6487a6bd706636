//! The syntax tree. Its nodes hold spans of the source, and no text.

use crate::source::{Mistake, Source, Span};

/// Steps within steps, templates included.
pub(crate) const MAX_DEPTH: usize = 32;
/// A `Choose` takes four brackets for one level of steps, and shapes and conditions nest too.
pub(crate) const MAX_BRACKETS: usize = 6 * MAX_DEPTH;

pub(crate) struct Tree {
    pub root: SyntaxNode,
    pub mistakes: Vec<Mistake>,
    /// From this byte on, the structure is a guess, since a bracket or a quote is wrong.
    pub doubt: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct SyntaxNode {
    pub span: Span,
    pub value: Syntax,
}

#[derive(Clone, Debug)]
pub(crate) enum Syntax {
    Number,
    Text,
    /// A name with no brackets after it, such as `North` or `true`.
    Word,
    List(Box<[SyntaxNode]>),
    /// Keys and values by turns.
    Map(Box<[SyntaxNode]>),
    Group(Box<Group>),
    /// Already reported.
    Broken,
}

/// `Name(label: value, …)`; the name and the labels may be absent.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub name: Option<Span>,
    pub items: Vec<GroupItem>,
}

#[derive(Clone, Debug)]
pub(crate) struct GroupItem {
    pub label: Option<Span>,
    pub node: SyntaxNode,
}

/// A name as it is meant: `r#Room` is `Room`.
pub(crate) fn word_at(source: &Source, span: Span) -> &str {
    let written = source.slice(span);
    written.strip_prefix("r#").unwrap_or(written)
}

impl SyntaxNode {
    pub fn group(&self) -> Option<&Group> {
        if let Syntax::Group(group) = &self.value { Some(group) } else { None }
    }

    /// Where the name of a word or of a named group stands.
    pub fn name_span(&self) -> Option<Span> {
        if matches!(self.value, Syntax::Word) { Some(self.span) } else { self.group()?.name }
    }

    pub fn name<'a>(&self, source: &'a Source) -> Option<&'a str> {
        self.name_span().map(|span| word_at(source, span))
    }

    pub fn has_label(&self, label: &str, source: &Source) -> bool {
        let mut labels = self.group().into_iter().flat_map(|group| &group.items).filter_map(|item| item.label);
        labels.any(|span| word_at(source, span) == label)
    }
}
