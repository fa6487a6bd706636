//! Puts values in the places of a template's `Arg`s, and holds the result to its type.
//!
//! Each value keeps its span, so a mistake in one is shown where it was given.

use super::checker::Checker;
use super::forms::OwnForm;
use super::values::{Datum, Name, Value};
use crate::source::{Mistake, Source};
use crate::syntax::{Group, GroupItem, MAX_BRACKETS, Syntax, SyntaxNode};

/// The value of an argument, as it was written.
#[derive(Clone)]
pub(crate) struct Written(SyntaxNode);

pub(crate) struct Filling<'a> {
    pub source: &'a Source,
    pub own_forms: &'a [OwnForm],
    /// Gives the value of the argument of that name.
    pub given: &'a mut dyn FnMut(&str) -> Option<Written>,
    /// How many more values may be copied. It is left at 0 if they are not enough.
    pub budget: &'a mut usize,
    /// The arguments that have no value, and no `or`.
    pub missing: Vec<Name>,
    pub mistakes: Vec<Mistake>,
}

impl Value {
    /// The value of a template, with nothing where it has an `Arg`.
    pub fn unfilled(&self) -> &Value {
        if let Datum::Template(template) = &self.datum { &template.checked } else { self }
    }

    pub fn has_arguments(&self) -> bool {
        matches!(&self.datum, Datum::Template(template) if template.written.is_some())
    }

    pub fn written(&self) -> Option<Written> {
        if let Datum::Written(node) = &self.datum { Some(Written(node.clone())) } else { None }
    }
}

impl Filling<'_> {
    /// None if the template has no `Arg`.
    pub fn fill(&mut self, template: &Value) -> Option<Value> {
        let Datum::Template(template) = &template.datum else { return None };
        let filled = self.copy(template.written.as_ref()?, 0, false);
        let mut checker = self.checker();
        let value = checker.check(&filled, template.of, "template");
        self.mistakes = checker.mistakes;
        Some(value)
    }

    fn checker<'c>(&self) -> Checker<'c>
    where
        Self: 'c,
    {
        Checker {
            source: self.source,
            own_forms: self.own_forms,
            doubt: None,
            mistakes: Vec::new(),
            arguments_met: Some(0),
        }
    }

    /// An `Arg` that is left within a given value was its giver's, so it can only take its `or`.
    fn copy(&mut self, node: &SyntaxNode, depth: usize, is_given: bool) -> SyntaxNode {
        *self.budget = if depth > MAX_BRACKETS { 0 } else { self.budget.saturating_sub(1) };
        let mut all = |nodes: &[SyntaxNode]| nodes.iter().map(|node| self.copy(node, depth + 1, is_given)).collect();
        let value = match &node.value {
            Syntax::List(nodes) => Syntax::List(all(nodes)),
            Syntax::Map(nodes) => Syntax::Map(all(nodes)),
            _ if *self.budget == 0 => Syntax::Broken,
            Syntax::Group(_) if self.checker().is_an_argument(node) => match self.value_of(node, is_given) {
                Some((value, is_given)) => return self.copy(&value, depth + 1, is_given),
                None => Syntax::Broken,
            },
            Syntax::Group(group) => {
                let item = |item: &GroupItem| GroupItem {
                    label: item.label,
                    node: self.copy(&item.node, depth + 1, is_given),
                };
                Syntax::Group(Box::new(Group { name: group.name, items: group.items.iter().map(item).collect() }))
            }
            Syntax::Number | Syntax::Text | Syntax::Word | Syntax::Broken => node.value.clone(),
        };
        SyntaxNode { span: node.span, value }
    }

    fn value_of(&mut self, argument: &SyntaxNode, is_given: bool) -> Option<(SyntaxNode, bool)> {
        let call = self.checker().argument(argument);
        let name = call["name"].name()?;
        let none = call.nones.first().map(|none| Written(SyntaxNode { span: none.span, value: Syntax::Word }));
        let given = if is_given { None } else { (self.given)(&name.text) };
        let is_given = is_given || given.is_some();
        let value = given.or_else(|| call["or"].written()).or(none);
        self.missing.extend(value.is_none().then_some(name));
        Some((value?.0, is_given))
    }
}
