//! Reads what a level and the libraries that it includes can name: templates, and tables of kinds.

use super::Reader;
use super::numbers::Bounds;
use super::values::{Call, Signature};
use crate::catalog::Class;
use crate::dungeon::RolledKind;
use crate::level::limits::{MAX_LIBRARIES, MAX_STEPS};
use crate::level::steps::{Amount, Name, Table};
use crate::level::syntax::{Node, Value};
use crate::level::{Template, rules};
use crate::source::{Mistake, Span};

const LIBRARY: Signature = ("Library", &["templates?", "tables?"]);

/// A template that has its name, and is read only when it is known whether the level uses it.
pub(super) struct Draft<'a> {
    name: Name,
    body: &'a Node,
    is_used: bool,
}

pub(super) struct KindTable {
    name: Span,
    /// None if it has a mistake.
    entries: Option<Table<(Class, RolledKind, Span)>>,
}

impl<'a> Reader<'a> {
    pub(super) fn included(&mut self, node: &'a Node) -> Option<Vec<Name>> {
        let names = self.list(node, "files", |reader, node| reader.name(node))?;
        if names.len() > MAX_LIBRARIES {
            return self
                .refuse(Mistake::new(node.span, format!("this is over the limit of {MAX_LIBRARIES} included files")));
        }
        let twice =
            names.iter().enumerate().find(|(index, name)| names[..*index].iter().any(|other| other.text == name.text));
        match twice {
            Some((_, name)) => self.refuse(Mistake::new(name.span, format!("{name} is included twice"))),
            None => Some(names),
        }
    }

    /// All the names come first, since templates may use each other.
    pub(super) fn declare(&mut self, level: &Call<'a>, libraries: &'a [Node]) {
        for library in libraries {
            if let Some(call) = self.call(library, "kind of file to include", &[LIBRARY]) {
                self.declare_from(&call, false);
            }
        }
        self.declare_from(level, true);
    }

    fn declare_from(&mut self, file: &Call<'a>, is_used: bool) {
        for [key, body] in file.get("templates").map_or(&[][..], |node| self.table(node, "{\"name\": [steps]}")) {
            let Some(name) = self.name(key) else { continue };
            if let Some(&first) = self.templates.get(&name.text) {
                self.report(twice("template", &name, self.drafts[first].name.span));
            } else {
                self.templates.insert(name.text.clone(), self.drafts.len());
                self.drafts.push(Draft { name, body, is_used });
            }
        }
        for [key, body] in file.get("tables").map_or(&[][..], |node| self.table(node, "{\"name\": [(3, \"Ghost\")]}")) {
            let entries =
                self.weighted(body, "`(weight, \"kind\")` pairs", ("entry", &["weight", "kind"]), |reader, entry| {
                    let node = entry.get("kind")?;
                    reader.kind_among(node, &Class::ALL).map(|(kind, effect)| (kind.class, effect, node.span))
                });
            let Some(name) = self.name(key) else { continue };
            if let Some(first) = self.tables.insert(name.text.clone(), KindTable { name: name.span, entries }) {
                self.report(twice("table", &name, first.name));
            }
        }
    }

    /// A library's unused templates are checked too, but their rooms, locks and starts don't count as the level's.
    pub(super) fn read_templates(&mut self) -> Vec<Template> {
        let mut steps = vec![None; self.drafts.len()];
        let mut waiting: Vec<usize> = (0..self.drafts.len()).filter(|&index| self.drafts[index].is_used).collect();
        while let Some(index) = waiting.pop().or_else(|| self.newly_used.pop()) {
            if steps[index].is_none() {
                steps[index] = Some(self.steps(self.drafts[index].body).unwrap_or_default());
            }
        }
        let own = (std::mem::take(&mut self.names), std::mem::take(&mut self.gate_ends), self.sets_start);
        for index in (0..steps.len()).filter(|&index| steps[index].is_none()) {
            self.steps(self.drafts[index].body);
        }
        (self.names, self.gate_ends, self.sets_start) = own;
        let template = |(draft, steps): (&Draft, Option<_>)| Template {
            name: draft.name.text.clone(),
            steps: steps.unwrap_or_default(),
        };
        self.drafts.iter().zip(steps).map(template).collect()
    }

    pub(super) fn template(&mut self, node: &Node) -> Option<usize> {
        let name = self.name(node)?;
        let Some(&index) = self.templates.get(&name.text) else {
            return self.refuse(rules::unknown(
                "template",
                &name.text,
                name.span,
                self.templates.keys().map(String::as_str),
            ));
        };
        self.newly_used.push(index);
        Some(index)
    }

    /// Reads `"Ghost"`, or `From("table")`.
    pub(super) fn kinds(&mut self, node: &'a Node, class: Class) -> Option<Table<RolledKind>> {
        if !matches!(node.value, Value::Group(_)) {
            return Some(vec![(Amount::exactly(1), self.kind(node, class)?.1)]);
        }
        let name = self
            .call(node, "way to draw a kind", &[("From", &["table"])])?
            .get("table")
            .and_then(|node| self.name(node))?;
        let Some(table) = self.tables.get(&name.text) else {
            return self.refuse(rules::unknown("table", &name.text, name.span, self.tables.keys().map(String::as_str)));
        };
        let entries = table.entries.clone()?;
        if let Some((_, (other, effect, span))) = entries.iter().find(|(_, (other, ..))| *other != class) {
            let title = format!(
                "the table {name} holds `{}`, a kind of {}, but a kind of {} goes here",
                effect.kind,
                other.noun(),
                class.noun()
            );
            return self.refuse(Mistake::new(name.span, title).related(*span, "this entry"));
        }
        Some(entries.into_iter().map(|(weight, (_, effect, _))| (weight, effect)).collect())
    }

    /// Reads `[(weight, …), …]`.
    pub(super) fn weighted<T>(
        &mut self,
        node: &'a Node,
        plural: &str,
        entry: Signature,
        mut read: impl FnMut(&mut Self, &Call<'a>) -> Option<T>,
    ) -> Option<Table<T>> {
        let before = self.mistakes.len();
        let table = self.list(node, plural, |reader, node| {
            let call = reader.tuple(node, entry)?;
            let value = read(reader, &call);
            Some((reader.amount(&call, "weight", Bounds::count(MAX_STEPS))?, value?))
        })?;
        if self.mistakes.len() == before && table.iter().all(|(weight, _)| weight.min == 0) {
            let title = "all these weights can be zero at once, which would leave nothing to draw";
            return self.refuse(Mistake::new(node.span, title).help("let one of them start from 1"));
        }
        Some(table)
    }
}

fn twice(noun: &str, name: &Name, first: Span) -> Mistake {
    Mistake::new(name.span, format!("there is already a {noun} called {name}")).related(first, "the first is here")
}
