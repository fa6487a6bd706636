//! A file's values with its comments attached, which is what the formatter lays out.

use std::collections::VecDeque;

use super::tokens::{Token, Tokens};
use super::tree::{Syntax, SyntaxNode};
use crate::source::{Source, Span};

pub(super) enum Shape<'a> {
    Atom(&'a str),
    Nest(Nest<'a>),
}

/// Anything in brackets.
pub(super) struct Nest<'a> {
    pub name: &'a str,
    pub brackets: [char; 2],
    pub items: Vec<Item<'a>>,
    /// The comments after its last item.
    pub tail: Vec<Remark<'a>>,
}

pub(super) struct Item<'a> {
    pub above: Vec<Remark<'a>>,
    pub follows_a_gap: bool,
    /// A field's name, or a table's key.
    pub label: Option<&'a str>,
    pub shape: Shape<'a>,
    /// The comments that follow it on its line.
    pub beside: Vec<&'a str>,
}

pub(super) struct Remark<'a> {
    pub text: &'a str,
    pub follows_a_gap: bool,
}

pub(super) struct Attacher<'a> {
    source: &'a Source,
    comments: VecDeque<Span>,
}

impl<'a> Attacher<'a> {
    pub fn new(source: &'a Source) -> Self {
        let mut tokens = Tokens::new(source.text(), 0, false);
        while tokens.next().is_ok_and(|(token, _)| token != Token::End) {}
        Self { source, comments: tokens.comments.into() }
    }

    /// Whether an empty line comes just before.
    fn follows_a_gap(&self, span: Span) -> bool {
        let before = &self.source.text()[..span.bytes().start];
        before[before.trim_end().len()..].matches('\n').count() > 1
    }

    /// The comments that start before that byte.
    pub fn remarks(&mut self, before: usize) -> Vec<Remark<'a>> {
        let mut remarks = Vec::new();
        while let Some(span) = self.comments.pop_front_if(|comment| comment.bytes().start < before) {
            remarks.push(Remark { text: self.source.slice(span).trim_end(), follows_a_gap: self.follows_a_gap(span) });
        }
        remarks
    }

    /// `next` is where the next item or the closing bracket starts. A comment in an odd place moves above its item.
    pub fn item(&mut self, label: Option<Span>, node: &SyntaxNode, next: usize) -> Item<'a> {
        let above = self.remarks(node.span.bytes().start);
        let follows_a_gap = self.follows_a_gap(label.unwrap_or(node.span));
        let shape = self.shape(node);
        let (source, row, mut beside) = (self.source, self.source.row(node.span.end()), Vec::new());
        while let Some(span) =
            self.comments.pop_front_if(|next_one| next_one.bytes().start < next && source.row(*next_one) == row)
        {
            beside.push(source.slice(span).trim_end());
        }
        Item { above, follows_a_gap, label: label.map(|label| source.slice(label)), shape, beside }
    }

    fn shape(&mut self, node: &SyntaxNode) -> Shape<'a> {
        let (brackets, parts): (_, Vec<(Option<Span>, &SyntaxNode)>) = match &node.value {
            Syntax::Number | Syntax::Text | Syntax::Word | Syntax::Broken => {
                return Shape::Atom(self.source.slice(node.span));
            }
            Syntax::List(nodes) => (['[', ']'], nodes.iter().map(|node| (None, node)).collect()),
            Syntax::Map(nodes) => {
                (['{', '}'], nodes.as_chunks().0.iter().map(|[key, value]| (Some(key.span), value)).collect())
            }
            Syntax::Group(group) => (['(', ')'], group.items.iter().map(|item| (item.label, &item.node)).collect()),
        };
        let end = node.span.bytes().end;
        let starts = parts.iter().map(|(label, node)| label.unwrap_or(node.span).bytes().start);
        let nexts = starts.skip(1).chain([end]);
        let items = parts.iter().zip(nexts).map(|(&(label, node), next)| self.item(label, node, next)).collect();
        let name = node.name_span().map_or("", |name| self.source.slice(name));
        Shape::Nest(Nest { name, brackets, items, tail: self.remarks(end) })
    }
}
