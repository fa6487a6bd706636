//! Holds a syntax tree to a type. It reads on after a mistake, so that one pass finds them all.
//!
//! This file picks the check for each type. `literals.rs` checks texts and numbers, and `calls.rs` forms.

use super::forms::{ARG, OwnForm, Type, forms_of};
use super::signature::Signature;
use super::values::{Call, Datum, Template, Value};
use crate::source::{Mistake, Source};
use crate::syntax::{Syntax, SyntaxNode, word_at};

pub(super) struct Checker<'a> {
    pub source: &'a Source,
    pub own_forms: &'a [OwnForm],
    /// From this byte on the structure is a guess, so no mistake is reported.
    pub doubt: Option<usize>,
    pub mistakes: Vec<Mistake>,
    /// How many `Arg`s the current template has so far. None outside a template.
    pub arguments_met: Option<usize>,
}

impl Checker<'_> {
    pub fn report(&mut self, mistake: Mistake) {
        if !Mistake::are_plenty(&self.mistakes) && self.doubt.is_none_or(|doubt| mistake.span.bytes().start < doubt) {
            self.mistakes.push(mistake);
        }
    }

    pub fn refuse<T>(&mut self, mistake: Mistake) -> Option<T> {
        self.report(mistake);
        None
    }

    /// `field` is what messages call the value.
    pub fn check(&mut self, node: &SyntaxNode, wanted: Type, field: &str) -> Value {
        let datum = if Mistake::are_plenty(&self.mistakes) { None } else { self.datum(node, wanted, field) };
        Value { span: node.span, datum: datum.unwrap_or(Datum::Broken) }
    }

    pub fn is_an_argument(&self, node: &SyntaxNode) -> bool {
        node.group().is_some()
            && node.name(self.source) == Some(ARG.name)
            && self.own_forms.iter().all(|own| own.name != ARG.name)
    }

    pub fn argument(&mut self, node: &SyntaxNode) -> Call {
        self.fields(node, Signature::of(&ARG, None))
    }

    fn meet_argument(&mut self, node: &SyntaxNode) {
        match &mut self.arguments_met {
            Some(count) => *count += 1,
            None => self
                .report(Mistake::new(node.span, "an `Arg` stands only in a template").help("write the value itself")),
        }
        self.argument(node);
    }

    /// Looks only for the `Arg`s of a value that has no type yet.
    fn skim(&mut self, node: &SyntaxNode) {
        match &node.value {
            Syntax::Group(_) if self.is_an_argument(node) => self.meet_argument(node),
            Syntax::Group(group) => group.items.iter().for_each(|item| self.skim(&item.node)),
            Syntax::List(nodes) | Syntax::Map(nodes) => nodes.iter().for_each(|node| self.skim(node)),
            Syntax::Number | Syntax::Text | Syntax::Word | Syntax::Broken => {}
        }
    }

    fn datum(&mut self, node: &SyntaxNode, wanted: Type, field: &str) -> Option<Datum> {
        match wanted {
            Type::Template(of) => {
                let outer = self.arguments_met.replace(0);
                let checked = self.check(node, *of, field);
                let has_arguments = std::mem::replace(&mut self.arguments_met, outer) > Some(0);
                Some(Datum::Template(Box::new(Template {
                    checked,
                    written: has_arguments.then(|| node.clone()),
                    of: *of,
                })))
            }
            Type::Any => {
                self.skim(node);
                Some(Datum::Written(node.clone()))
            }
            _ if self.is_an_argument(node) => {
                self.meet_argument(node);
                None
            }
            Type::Flag => {
                let words = ["true", "false"].map(|name| Signature { name, fields: &[], choice: None });
                self.call(node, "yes-or-no value", words.into_iter()).map(|call| Datum::Flag(call.name == "true"))
            }
            Type::Word if matches!(node.value, Syntax::Word) => {
                Some(Datum::Text(word_at(self.source, node.span).to_owned()))
            }
            Type::Text | Type::Word => self.text(node).map(Datum::Text),
            Type::Name => match self.text(node)? {
                text if text.trim().is_empty() => self.refuse(Mistake::new(node.span, "this text is empty")),
                text => Some(Datum::Text(text)),
            },
            Type::Amount(bounds) => self.amount(node, bounds, field).map(Datum::Amount),
            Type::Number(bounds) => self.number(node, bounds, field).map(Datum::Amount),
            Type::Decimal => self.decimal(node, field).map(Datum::Decimal),
            Type::List { of, plural, may_be_empty } => {
                let Syntax::List(nodes) = &node.value else {
                    return self.wrong_type(node, &format!("a list of {plural} in `[ ]`"));
                };
                if nodes.is_empty() && !may_be_empty {
                    let help = "put at least one in it, or leave it out";
                    return self.refuse(Mistake::new(node.span, format!("this list of {plural} is empty")).help(help));
                }
                Some(Datum::List(nodes.iter().map(|node| self.check(node, *of, field)).collect()))
            }
            Type::Table { key, value, example } => {
                let Syntax::Map(nodes) = &node.value else {
                    return self.wrong_type(node, &format!("a table such as `{example}`"));
                };
                let entries = nodes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|[left, right]| [self.check(left, *key, field), self.check(right, *value, field)]);
                Some(Datum::Table(entries.collect()))
            }
            Type::Tuple(form) => self.tuple(node, Signature::of(form, None)).map(|call| Datum::Call(Box::new(call))),
            Type::OneOf(family) => {
                let own = self.own_forms.iter().filter(|own| own.noun == family.noun());
                let own = own.map(|own| Signature { name: own.name, fields: &own.fields, choice: None });
                let built_in = forms_of(family).enumerate().map(|(index, form)| Signature::of(form, Some(index)));
                let kept = built_in.filter(|form| own.clone().all(|own| own.name != form.name));
                self.call(node, family.noun(), kept.chain(own.clone())).map(|call| Datum::Call(Box::new(call)))
            }
            Type::Either(types) => {
                let like = types.iter().filter(|&&each| is_written_like(node, each));
                let is_named = node.name_span().is_some();
                let like = like.min_by_key(|each| matches!(each, Type::Tuple(_)) == is_named).unwrap_or(&types[0]);
                self.datum(node, *like, field)
            }
        }
    }

    pub fn wrong_type<T>(&mut self, node: &SyntaxNode, wanted: &str) -> Option<T> {
        let found = match node.value {
            Syntax::Broken => return None,
            Syntax::Group(_) if node.name(self.source) == Some("From") => {
                let help = "a table is drawn from with a count, as in `kinds: [(3, From(\"foes\"))]`, or in a gate's `Guardian`";
                return self
                    .refuse(Mistake::new(node.span, format!("expected {wanted}, but this is a `From`")).help(help));
            }
            Syntax::Number => "a number",
            Syntax::Text => "text in quotes",
            Syntax::Word => "a word with no quotes",
            Syntax::List(_) => "a list",
            Syntax::Map(_) => "a table in `{ }`",
            Syntax::Group(_) => "something in round brackets",
        };
        self.refuse(Mistake::new(node.span, format!("expected {wanted}, but this is {found}")))
    }
}

fn is_written_like(node: &SyntaxNode, wanted: Type) -> bool {
    match wanted {
        Type::Text | Type::Name => matches!(node.value, Syntax::Text),
        Type::Word => matches!(node.value, Syntax::Text | Syntax::Word),
        Type::Flag => matches!(node.value, Syntax::Word),
        Type::Number(_) | Type::Decimal => matches!(node.value, Syntax::Number),
        Type::Amount(_) => matches!(node.value, Syntax::Number | Syntax::Group(_)),
        Type::List { .. } => matches!(node.value, Syntax::List(_)),
        Type::Table { .. } => matches!(node.value, Syntax::Map(_)),
        Type::Tuple(_) | Type::OneOf(_) => matches!(node.value, Syntax::Group(_)),
        Type::Either(types) => types.iter().any(|&each| is_written_like(node, each)),
        Type::Template(of) => is_written_like(node, *of),
        Type::Any => true,
    }
}
