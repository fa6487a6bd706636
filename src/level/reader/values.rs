//! Reads the small values: text, lists, and calls with their fields.

use super::Reader;
use crate::level::steps::Name;
use crate::level::syntax::{Item, Node, Value};
use crate::source::{Mistake, Span, closest, did_you_mean};

/// A name and its fields in order. A field that ends in `?` may be left out.
pub(super) type Signature = (&'static str, &'static [&'static str]);

/// Something written as `Name(field: value, …)`, its fields matched to its signature.
pub(super) struct Call<'a> {
    pub name: &'static str,
    pub span: Span,
    fields: Vec<(&'static str, &'a Node)>,
}

impl<'a> Call<'a> {
    pub fn get(&self, field: &str) -> Option<&'a Node> {
        self.fields.iter().find(|(name, _)| *name == field).map(|(_, node)| *node)
    }
}

impl<'a> Reader<'a> {
    pub(super) fn wrong_type<T>(&mut self, node: &Node, wanted: &str) -> Option<T> {
        let found = match node.value {
            Value::Broken => return None,
            Value::Number => "a number",
            Value::Text => "text in quotes",
            Value::Word => "a word with no quotes",
            Value::List(_) => "a list",
            Value::Map(_) => "a table in `{ }`",
            Value::Group(_) => "something in round brackets",
        };
        let name =
            if let Value::Group(group) = &node.value { group.name.map(|name| self.source.slice(name)) } else { None };
        if name == Some("From") {
            let help =
                "a table is drawn from with a count, as in `kinds: [(3, From(\"foes\"))]`, or in a gate's `Guardian`";
            return self.refuse(Mistake::new(node.span, format!("expected {wanted}, but this is a `From`")).help(help));
        }
        self.refuse(Mistake::new(node.span, format!("expected {wanted}, but this is {found}")))
    }

    /// Reads one of `signatures`. A misspelt name is reported and then read as what it must mean,
    /// so that the mistakes inside it are found too.
    pub(super) fn call(&mut self, node: &'a Node, noun: &str, signatures: &[Signature]) -> Option<Call<'a>> {
        let (span, items) = match &node.value {
            Value::Word => (node.span, None),
            Value::Group(group) if group.name.is_some() => (group.name?, Some(&group.items[..])),
            _ => return self.wrong_type(node, &format!("a {noun}, such as `{}`", example(signatures[0]))),
        };
        let written = self.source.slice(span);
        let names = || signatures.iter().map(|(name, _)| *name);
        let name = match names().find(|name| *name == written) {
            Some(name) => name,
            None => {
                self.report(
                    Mistake::new(span, format!("there is no {noun} called `{written}`"))
                        .help(did_you_mean(written, names())),
                );
                closest(written, names())?
            }
        };
        let signature = *signatures.iter().find(|signature| signature.0 == name)?;
        if items.is_none() && !signature.1.is_empty() {
            let help = format!("write `{}`", example(signature));
            return self.refuse(Mistake::new(span, format!("`{name}` needs round brackets after it")).help(help));
        }
        let before = self.mistakes.len();
        let call = self.fields(span, items.unwrap_or_default(), signature);
        // The guess at a misspelt name may be wrong, so it is not blamed for fields that it lacks.
        let of_fields = self.mistakes.split_off(before);
        self.mistakes.extend(of_fields.into_iter().filter(|mistake| name == written || mistake.span != span));
        Some(call)
    }

    /// Reads `(…)` with no name before it.
    pub(super) fn tuple(&mut self, node: &'a Node, signature: Signature) -> Option<Call<'a>> {
        match &node.value {
            Value::Group(group)
                if group.name.is_none_or(|name| self.source.slice(name).eq_ignore_ascii_case(signature.0)) =>
            {
                Some(self.fields(group.name.unwrap_or(node.span), &group.items, signature))
            }
            _ => self.wrong_type(node, &format!("`({})`", field_names(signature.1).collect::<Vec<_>>().join(", "))),
        }
    }

    /// Matches items to fields: by label, or in order where they have none.
    fn fields(&mut self, span: Span, items: &'a [Item], (name, fields): Signature) -> Call<'a> {
        let mut call = Call { name, span, fields: Vec::new() };
        let mut all_understood = true;
        for (position, item) in items.iter().enumerate().take(50) {
            let field = match item.label {
                Some(label) => self.field_named(label, (name, fields)),
                None => self.field_at(position, items, (name, fields)),
            };
            match (field, self.without_option(&item.node)) {
                (Some(field), _) if call.get(field).is_some() => {
                    self.report(Mistake::new(
                        item.label.unwrap_or(item.node.span),
                        format!("`{field}` is given twice"),
                    ));
                }
                (Some(field), Some(node)) => call.fields.push((field, node)),
                (Some(_), None) => {}
                (None, _) => all_understood = false,
            }
        }
        for field in fields.iter().filter(|field| all_understood && !field.ends_with('?') && call.get(field).is_none())
        {
            let help = format!("write `{}`", example((name, fields)));
            self.report(Mistake::new(span, format!("`{name}` lacks its `{field}`")).help(help));
        }
        call
    }

    fn field_named(&mut self, label: Span, (name, fields): Signature) -> Option<&'static str> {
        let written = self.source.slice(label);
        field_names(fields).find(|field| *field == written).or_else(|| {
            let help = did_you_mean(written, field_names(fields));
            self.report(Mistake::new(label, format!("`{name}` has no field called `{written}`")).help(help));
            closest(written, field_names(fields))
        })
    }

    fn field_at(&mut self, position: usize, items: &[Item], (name, fields): Signature) -> Option<&'static str> {
        let span = items[position].node.span;
        if items[..position].iter().any(|item| item.label.is_some()) {
            let help = "write `name: value`; or is a closing bracket missing before it, or a `[ ]` around a list?";
            return self.refuse(Mistake::new(span, format!("this value in `{name}` has no field name")).help(help));
        }
        field_names(fields).nth(position).or_else(|| {
            let help = format!("write `{}`, with `[ ]` around a list", example((name, fields)));
            self.refuse(Mistake::new(span, format!("this is one value too many for `{name}`")).help(help))
        })
    }

    /// Nobody needs to write RON's `Some(…)` and `None`, but they mean what they should.
    fn without_option(&self, node: &'a Node) -> Option<&'a Node> {
        match &node.value {
            Value::Word if self.source.slice(node.span) == "None" => None,
            Value::Group(group)
                if group.items.len() == 1 && group.name.is_some_and(|name| self.source.slice(name) == "Some") =>
            {
                Some(&group.items[0].node)
            }
            _ => Some(node),
        }
    }

    /// Reads a field, if it is there.
    pub(super) fn field<T>(
        &mut self,
        call: &Call<'a>,
        field: &str,
        read: impl FnOnce(&mut Self, &'a Node) -> Option<T>,
    ) -> Option<T> {
        read(self, call.get(field)?)
    }

    /// Reads a field that is one of a few bare words.
    pub(super) fn choice<T: Copy>(
        &mut self,
        call: &Call<'a>,
        field: &str,
        noun: &str,
        choices: &[(&'static str, T)],
    ) -> Option<T> {
        let signatures: Vec<Signature> = choices.iter().map(|(name, _)| (*name, &[][..])).collect();
        let chosen = self.call(call.get(field)?, noun, &signatures)?.name;
        choices.iter().find(|(name, _)| *name == chosen).map(|(_, value)| *value)
    }

    pub(super) fn flag(&mut self, call: &Call<'a>, field: &str) -> bool {
        self.choice(call, field, "yes-or-no value", &[("true", true), ("false", false)]).unwrap_or(false)
    }

    /// Reads every item, so that all their mistakes are found, and leaves out the broken ones.
    pub(super) fn list<T>(
        &mut self,
        node: &'a Node,
        plural: &str,
        mut read: impl FnMut(&mut Self, &'a Node) -> Option<T>,
    ) -> Option<Vec<T>> {
        let Value::List(nodes) = &node.value else {
            return self.wrong_type(node, &format!("a list of {plural} in `[ ]`"));
        };
        if nodes.is_empty() {
            let help = match plural {
                "steps" => {
                    "put at least one in it; to do something only sometimes, use `If(condition: Chance(50), then: […])`"
                }
                _ => "put at least one in it, or leave it out",
            };
            return self.refuse(Mistake::new(node.span, format!("this list of {plural} is empty")).help(help));
        }
        let mut values = Vec::new();
        for node in nodes {
            if Mistake::are_plenty(&self.mistakes) {
                return None;
            }
            values.extend(read(self, node));
        }
        Some(values).filter(|values| !values.is_empty())
    }

    pub(super) fn table(&mut self, node: &'a Node, example: &str) -> &'a [[Node; 2]] {
        match &node.value {
            Value::Map(nodes) => nodes.as_chunks().0,
            _ => self.wrong_type(node, &format!("a table such as `{example}`")).unwrap_or_default(),
        }
    }

    pub(super) fn text(&mut self, node: &Node) -> Option<String> {
        if !matches!(node.value, Value::Text) {
            return self.wrong_type(node, "text in \"quotes\"");
        }
        let written = self.source.slice(node.span);
        let in_single_quotes = written.starts_with('\'');
        let decoded =
            if in_single_quotes { ron::from_str::<char>(written).map(String::from) } else { ron::from_str(written) };
        decoded.ok().or_else(|| {
            self.refuse(if in_single_quotes {
                Mistake::new(node.span, "single quotes hold just one letter").help("put text in \"double quotes\"")
            } else {
                Mistake::new(node.span, "this text has a backslash that means nothing")
                    .help("write `\\\\` for a backslash and `\\\"` for a quote")
            })
        })
    }

    pub(super) fn name(&mut self, node: &Node) -> Option<Name> {
        let text = self.text(node)?;
        if text.trim().is_empty() {
            return self.refuse(Mistake::new(node.span, "this text is empty"));
        }
        Some(Name { text, span: node.span })
    }
}

pub(super) fn field_names(fields: &'static [&'static str]) -> impl Iterator<Item = &'static str> {
    fields.iter().map(|field| field.trim_end_matches('?'))
}

/// The shortest way to write a call: `Room(shape: …)`.
fn example((name, fields): Signature) -> String {
    let required: Vec<String> =
        fields.iter().filter(|field| !field.ends_with('?')).map(|field| format!("{field}: …")).collect();
    match fields {
        [] => name.to_owned(),
        _ if name.starts_with(char::is_lowercase) => format!("({})", required.join(", ")),
        _ => format!("{name}({})", required.join(", ")),
    }
}
