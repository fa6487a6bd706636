//! The templates, tables and patterns of a level and of its libraries, and which wins where two have one name.

use super::instances::Definition;
use super::state::{KindTable, Reader, TableEntry};
use crate::catalog::Class;
use crate::level::rules;
use crate::level::steps::Steps;
use crate::schema::{Call, Name, Value};
use crate::source::Span;

/// A library that a level includes.
pub(crate) struct Library {
    pub root: Value,
    /// Its names give way to all that come before it.
    pub is_built_in: bool,
}

impl<'a> Reader<'a> {
    /// All the names come first, since templates may use each other. Gives the indices of the level's own templates.
    pub(super) fn declare_all(&mut self, level: &'a Call, libraries: &'a [Library]) -> std::ops::Range<usize> {
        let of = |is_built_in| {
            libraries
                .iter()
                .filter(move |library| library.is_built_in == is_built_in)
                .filter_map(|library| library.root.call())
        };
        of(false).for_each(|library| self.declare(library, false));
        let first = self.definitions.len();
        self.declare(level, false);
        let own = first..self.definitions.len();
        of(true).for_each(|library| self.declare(library, true));
        for index in 0..self.definitions.len() {
            self.add_template(&self.definitions[index].name.text.clone(), Steps::default());
        }
        // Each use of such a template must have patterns of its own.
        self.needs_instances = self.definitions.iter().map(|definition| definition.body.mentions("Cycles")).collect();
        own
    }

    fn is_new(&mut self, noun: &str, name: &Name, first: Option<Span>, gives_way: bool) -> bool {
        if let Some(first) =
            first.filter(|&first| !gives_way || self.source.part_of(first) == self.source.part_of(name.span))
        {
            self.report(rules::already(&format!("a {noun} called {name}"), name.span, first));
        }
        first.is_none()
    }

    fn declare(&mut self, file: &'a Call, gives_way: bool) {
        let named = |field| file[field].entries().iter().filter_map(|[key, body]| Some((key.name()?, body)));
        for (name, body) in named("templates") {
            let first = self.template_names.get(&name.text).map(|&first| self.definitions[first].name.span);
            if self.is_new("template", &name, first, gives_way) {
                self.template_names.insert(name.text.clone(), self.definitions.len());
                self.definitions.push(Definition { name, body });
            }
        }
        for (name, body) in named("patterns") {
            let first = self.patterns.iter().find(|first| first.name.text == name.text).map(|first| first.name.span);
            if self.is_new("pattern", &name, first, gives_way) {
                self.patterns.push(Definition { name, body });
            }
        }
        for (name, body) in named("tables") {
            if self.is_new("table", &name, self.tables.get(&name.text).map(|first| first.name), gives_way) {
                let entries = self.weighted(body, |reader, entry| {
                    let (found, kind) = reader.kind(&entry["kind"], &Class::ALL)?;
                    Some(TableEntry { class: found.class, kind, span: entry["kind"].span })
                });
                self.tables.insert(name.text, KindTable { name: name.span, entries });
            }
        }
    }

    /// Reads those that are used with no name and no arguments.
    ///
    /// The others are checked too, but their rooms, locks and starts don't count as the level's. The exception is an
    /// unused template of the level's own, whose `Use` a designer may have taken out for a moment.
    pub(super) fn read_templates(&mut self, own: std::ops::Range<usize>) {
        let mut is_read = vec![false; self.definitions.len()];
        let mut waiting: Vec<usize> = own.rev().collect();
        while let Some(index) = self.newly_used.pop().or_else(|| self.next_unused(&mut waiting)) {
            if !std::mem::replace(&mut is_read[index], true) {
                self.templates[index].steps = self.steps(self.definitions[index].body.unfilled()).unwrap_or_default();
            }
        }
        let (claims, count) = (std::mem::take(&mut self.claims), self.templates.len());
        self.is_checking_only = true;
        for index in (0..is_read.len()).filter(|&index| !is_read[index]) {
            self.steps(self.definitions[index].body.unfilled());
        }
        self.check_patterns();
        self.claims = claims;
        self.templates.truncate(count);
    }

    fn next_unused(&self, waiting: &mut Vec<usize>) -> Option<usize> {
        let is_unused = |&index: &usize| {
            let Definition { name, body } = &self.definitions[index];
            !body.has_arguments()
                && self.templates[self.definitions.len()..].iter().all(|instance| instance.name != name.text)
        };
        std::iter::from_fn(|| waiting.pop()).find(is_unused)
    }
}
