//! Checks `Name(field: value, …)`: finds the form that is meant, and matches the items to its fields.

use super::checker::Checker;
use super::forms::{Field, LeftOut, Type, forms_of};
use super::numbers::Amount;
use super::signature::Signature;
use super::values::{Call, Datum, Name, Value};
use crate::source::{Mistake, Span, closest, did_you_mean};
use crate::syntax::{GroupItem, SyntaxNode, word_at};

/// Items beyond this many in one pair of round brackets are not looked at. No form has nearly so many fields.
const MOST_ITEMS: usize = 50;

impl Checker<'_> {
    /// A misspelt name is reported and then read as what it must mean, so that the mistakes inside it are found too.
    pub(super) fn call<'f>(
        &mut self,
        node: &SyntaxNode,
        noun: &str,
        signatures: impl Iterator<Item = Signature<'f>> + Clone,
    ) -> Option<Call> {
        let Some(span) = node.name_span() else {
            return self.wrong_type(node, &format!("a {noun}, such as `{}`", signatures.clone().next()?.example()));
        };
        let (written, names) = (word_at(self.source, span), signatures.clone().map(|signature| signature.name));
        let mut name = written;
        if !names.clone().any(|known| known == written) {
            self.report(
                Mistake::new(span, format!("there is no {noun} called `{written}`"))
                    .help(did_you_mean(written, names.clone())),
            );
            name = closest(written, names)?;
        }
        let signature = signatures.clone().find(|signature| signature.name == name)?;
        if node.group().is_none() && !signature.fields.is_empty() {
            let help = format!("write `{}`", signature.example());
            return self.refuse(Mistake::new(span, format!("`{name}` needs round brackets after it")).help(help));
        }
        let before = self.mistakes.len();
        let call = self.fields(node, signature);
        // The guess at a misspelt name may be wrong, so it is not blamed for fields that it lacks.
        let of_fields = self.mistakes.split_off(before);
        self.mistakes.extend(of_fields.into_iter().filter(|mistake| name == written || mistake.span != span));
        Some(call)
    }

    /// A form whose name may be left out.
    pub(super) fn tuple(&mut self, node: &SyntaxNode, signature: Signature) -> Option<Call> {
        let is_a_file = signature.name.starts_with(char::is_uppercase);
        match node.group() {
            Some(_) if node.name(self.source).is_none_or(|name| name.eq_ignore_ascii_case(signature.name)) => {
                Some(self.fields(node, signature))
            }
            Some(_) if is_a_file => self.call(node, "kind of file", [signature].into_iter()),
            None if is_a_file => self.wrong_type(node, &format!("`{}`", signature.example())),
            Some(_) | None => {
                self.wrong_type(node, &format!("`({})`", signature.names().collect::<Vec<_>>().join(", ")))
            }
        }
    }

    /// Matches items to fields: by label, or in order where they have none.
    pub(super) fn fields(&mut self, node: &SyntaxNode, signature: Signature) -> Call {
        let (span, items) = (node.name_span().unwrap_or(node.span), node.group().map_or(&[][..], |group| &group.items));
        let mut given: Vec<Option<&SyntaxNode>> = vec![None; signature.fields.len()];
        let mut all_understood = self.doubt.is_none_or(|doubt| node.span.bytes().end <= doubt);
        for (position, item) in items.iter().enumerate().take(MOST_ITEMS) {
            let index = match item.label {
                Some(label) => self.field_named(label, signature),
                None => self.field_at(position, items, signature),
            };
            match index {
                Some(index) if given[index].is_some() => {
                    let title = format!("`{}` is given twice", signature.fields[index].name);
                    self.report(Mistake::new(item.label.unwrap_or(item.node.span), title));
                }
                Some(index) => given[index] = self.without_option(&item.node),
                None => all_understood = false,
            }
        }
        let mut fields = Vec::with_capacity(given.len());
        let is_none = |item: &&GroupItem| self.without_option(&item.node).is_none();
        let nones =
            items.iter().zip(signature.names()).filter(|(item, _)| is_none(item)).map(|(item, by_position)| Name {
                text: item.label.map_or(by_position, |label| word_at(self.source, label)).to_owned(),
                span: item.node.span,
            });
        let nones = nones.collect();
        for (field, node) in signature.fields.iter().zip(given) {
            if node.is_none() && all_understood && field.if_left_out == LeftOut::Mistake {
                let title = format!("`{}` lacks its `{}`", signature.name, field.name);
                self.report(Mistake::new(span, title).help(format!("write `{}`", signature.example())));
            }
            let value = node.map_or_else(
                || Value { span, datum: left_out(field, span) },
                |node| self.check(node, field.holds, field.name),
            );
            fields.push((field.name, value));
        }
        Call { name: signature.name, span, choice: signature.choice, fields, nones }
    }

    fn field_named(&mut self, label: Span, signature: Signature) -> Option<usize> {
        let written = word_at(self.source, label);
        signature.names().position(|name| name == written).or_else(|| {
            let title = format!("`{}` has no field called `{written}`", signature.name);
            self.report(Mistake::new(label, title).help(did_you_mean(written, signature.names())));
            let meant = closest(written, signature.names())?;
            signature.names().position(|name| name == meant)
        })
    }

    fn field_at(&mut self, position: usize, items: &[GroupItem], signature: Signature) -> Option<usize> {
        let (span, name) = (items[position].node.span, signature.name);
        if items[..position].iter().any(|item| item.label.is_some()) {
            let help = "write `name: value`; or is a closing bracket missing before it, or a `[ ]` around a list?";
            return self.refuse(Mistake::new(span, format!("this value in `{name}` has no field name")).help(help));
        }
        if position >= signature.fields.len() {
            let help = format!("write `{}`, with `[ ]` around a list", signature.example());
            return self.refuse(Mistake::new(span, format!("this is one value too many for `{name}`")).help(help));
        }
        Some(position)
    }

    /// Nobody needs to write RON's `Some(…)` and `None`, but they mean what they should.
    fn without_option<'n>(&self, node: &'n SyntaxNode) -> Option<&'n SyntaxNode> {
        match (node.name(self.source), node.group().map(|group| &group.items[..])) {
            (Some("None"), None) => None,
            (Some("Some"), Some([only])) => Some(&only.node),
            _ => Some(node),
        }
    }
}

fn left_out(field: &Field, span: Span) -> Datum {
    match field.if_left_out {
        LeftOut::Mistake => Datum::Broken,
        LeftOut::Nothing | LeftOut::False => Datum::Absent,
        LeftOut::Number(number) => Datum::Amount(Amount::exactly(number)),
        LeftOut::Word(name) => {
            let choice = if let Type::OneOf(family) = field.holds {
                forms_of(family).position(|form| form.name == name)
            } else {
                None
            };
            Datum::Call(Box::new(Call { name, span, choice, fields: Vec::new(), nones: Vec::new() }))
        }
    }
}
