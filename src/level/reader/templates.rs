//! The `Use` of a template: its arguments, and the names that are its own.
//!
//! A template that is given a name or arguments is read anew for that use, and so is every template that it uses. A name
//! belongs to the template in whose text it is written, so one that comes as an argument is the giver's.

use std::collections::BTreeSet;

use super::instances::{Argument, Instance, Scope};
use super::names::NameSort;
use super::state::{Claims, Reader};
use crate::level::limits::MAX_TEMPLATE_VALUES;
use crate::level::parts::Usage;
use crate::level::plan::Template;
use crate::level::rules;
use crate::level::steps::Steps;
use crate::schema::{Call, Field, Filling, Name, Type, Value};
use crate::source::{Mistake, Span, did_you_mean, grouped};

pub(super) static USE: &[Field] = &[
    Field::required("template", Type::Name, "Its name."),
    Field::optional(
        "name",
        Type::Name,
        "It makes the template's rooms, locks and signals its own, as in `\"north/inner\"`, and names its first room.",
    ),
    Field::optional(
        "with",
        Type::Table { key: &Type::Name, value: &Type::Any, example: "{\"prize\": \"lantern\"}" },
        "The values of its `Arg`s, and of those in the templates that it uses.",
    ),
];

impl<'a> Reader<'a> {
    /// The full name of what a step makes.
    pub(super) fn own(&mut self, sort: NameSort, name: Name) -> Name {
        let depth = self.depth_of(name.span);
        let Some(scope) = self.instances[..depth].iter_mut().rev().find_map(|instance| instance.scope.as_mut()) else {
            return name;
        };
        scope.own.insert((sort, name.text.clone()));
        Name { text: format!("{}{}", scope.prefix, name.text), ..name }
    }

    /// The full name of what a step refers to: the nearest template's that makes one so called, or else the level's.
    pub(super) fn meant(&self, sort: NameSort, name: Name) -> Name {
        // In `north/inner`, it is the room `north` that a template must have made.
        let (sort, first) = name.text.split_once('/').map_or((sort, &*name.text), |(first, _)| (NameSort::Room, first));
        let key = (sort, first.to_owned());
        let mut scopes =
            self.instances[..self.depth_of(name.span)].iter().rev().filter_map(|instance| instance.scope.as_ref());
        match scopes.find(|scope| scope.own.contains(&key)) {
            Some(scope) => Name { text: format!("{}{}", scope.prefix, name.text), ..name },
            None => name,
        }
    }

    /// How many of the uses under way lie around that text.
    fn depth_of(&self, span: Span) -> usize {
        self.instances
            .iter()
            .rposition(|instance| instance.body.bytes().contains(&span.bytes().start))
            .map_or(0, |index| index + 1)
    }

    /// A plain template is read once, after the level's own steps. With `at_once` it is read now, for this use.
    pub(super) fn usage(&mut self, call: &Call, at_once: bool) -> Option<Usage> {
        let written = call["template"].name()?;
        let Some(&index) = self.template_names.get(&written.text) else {
            return self.refuse_unknown(rules::unknown(
                "template",
                &written.text,
                written.span,
                self.template_names.keys().map(String::as_str),
            ));
        };
        let (body, name) = (self.definitions[index].body, self.new_room_name(&call["name"]));
        let arguments = self.arguments(&call["with"]);
        let is_plain = !call["name"].is_given() && !call["with"].is_given();
        if is_plain && self.instances.is_empty() && !body.has_arguments() && !at_once && !self.needs_instances[index] {
            self.newly_used.push(index);
            return Some(Usage { template: index, name });
        }
        if let Some(outer) = self.instances.iter().rposition(|instance| instance.body == body.span) {
            if is_plain
                && self.instances[outer + 1..]
                    .iter()
                    .all(|between| between.scope.is_none() && between.arguments.is_empty())
            {
                return Some(Usage { template: self.instances[outer].index, name });
            }
            let title =
                format!("the template {written} uses itself, so it can't be given a `name` or a `with` on the way");
            return self.refuse(Mistake::new(written.span, title).help("give them where it is first used"));
        }
        let template = self.add_template(&written.text, Steps::default());
        let instance = Instance { body: body.span, index: template, arguments, scope: None };
        let steps = self.instantiate(instance, name.as_ref(), &written, body, |reader, body| reader.steps(body))?;
        self.templates[template].steps = steps;
        Some(Usage { template, name })
    }

    pub(super) fn add_template(&mut self, name: &str, steps: Steps) -> usize {
        self.templates.push(Template { name: name.to_owned(), steps });
        self.templates.len() - 1
    }

    pub(super) fn is_reading(&self, body: &Value) -> bool {
        self.instances.iter().any(|instance| instance.body == body.span)
    }

    /// Reads a pattern, with names of its own that start with `name`.
    pub(super) fn within_scope<T>(
        &mut self,
        name: &Name,
        body: &Value,
        read: impl Fn(&mut Self, &Value) -> Option<T>,
    ) -> Option<T> {
        self.instantiate(
            Instance { body: body.span, index: 0, arguments: Vec::new(), scope: None },
            Some(name),
            name,
            body,
            read,
        )
    }

    fn arguments(&mut self, with: &Value) -> Vec<Argument> {
        let mut arguments: Vec<Argument> = Vec::new();
        for [key, value] in with.entries() {
            let (Some(name), Some(value)) = (key.name(), value.written()) else { continue };
            match arguments.iter().find(|other| other.name.text == name.text) {
                Some(first) => {
                    self.report(rules::already(&format!("an argument called {name}"), name.span, first.name.span))
                }
                None => arguments.push(Argument { name, value, is_used: false }),
            }
        }
        arguments
    }

    fn instantiate<T>(
        &mut self,
        mut instance: Instance,
        name: Option<&Name>,
        written: &Name,
        body: &Value,
        read: impl Fn(&mut Self, &Value) -> Option<T>,
    ) -> Option<T> {
        instance.scope = name.map(|name| Scope { prefix: format!("{}/", name.text), own: BTreeSet::new() });
        let asked_before = self.arguments_asked.len();
        self.instances.push(instance);
        let filled = self.fill(written, body);
        let body = filled.as_ref().unwrap_or(body.unfilled());
        // A name may be used before the step that makes it, so a first reading only finds which are its own.
        if name.is_some() && !self.is_rehearsing && self.budget > 0 {
            self.rehearse(|reader| drop(read(reader, body)));
        }
        let result = (self.budget > 0).then(|| read(self, body)).flatten();
        for Argument { name, .. } in self.instances.pop()?.arguments.into_iter().filter(|argument| !argument.is_used) {
            if result.is_some() && !self.is_checking_only {
                let help = did_you_mean(
                    &name.text,
                    self.arguments_asked[asked_before..].iter().map(String::as_str).collect::<BTreeSet<_>>(),
                );
                self.report(
                    Mistake::new(name.span, format!("the template {written} takes no argument called {name}"))
                        .help(help),
                );
            }
        }
        result
    }

    /// Reads something, and keeps nothing that this claims, makes or finds wrong.
    fn rehearse(&mut self, read: impl FnOnce(&mut Self)) {
        let (claims, mistakes, templates) =
            (std::mem::take(&mut self.claims), self.mistakes.len(), self.templates.len());
        self.claims = Claims { patterns_used: claims.patterns_used.clone(), ..Claims::default() };
        self.is_rehearsing = true;
        read(self);
        (self.claims, self.is_rehearsing) = (claims, false);
        self.templates.truncate(templates);
        // Going over the limit is found only once.
        self.mistakes.truncate(if self.budget == 0 { usize::MAX } else { mistakes });
    }

    fn fill(&mut self, written: &Name, body: &Value) -> Option<Value> {
        let had_budget = self.budget > 0;
        self.budget = self.budget.saturating_sub(10 + body.span.bytes().len() / 8);
        let (instances, asked) = (&mut self.instances, &mut self.arguments_asked);
        let mut given = |name: &str| {
            asked.push(name.to_owned());
            let mut all = instances.iter_mut().rev().flat_map(|instance| &mut instance.arguments);
            let argument = all.find(|argument| argument.name.text == name)?;
            argument.is_used = true;
            Some(argument.value.clone())
        };
        let (source, own_forms) = (self.source, self.own_forms);
        let mut filling = Filling {
            source,
            own_forms,
            given: &mut given,
            budget: &mut self.budget,
            missing: Vec::new(),
            mistakes: Vec::new(),
        };
        let filled = filling.fill(body);
        let Filling { missing, mistakes, .. } = filling;
        if self.budget == 0 && had_budget {
            let title = format!(
                "this is over the limit of {} values in all the uses of templates",
                grouped(MAX_TEMPLATE_VALUES as u64)
            );
            self.report(
                Mistake::new(written.span, title).help("use fewer templates within each other, or `Repeat` one"),
            );
        }
        for mistake in mistakes {
            self.report(mistake);
        }
        if let Some(argument) = missing.first().filter(|_| !self.is_checking_only) {
            let mistake =
                Mistake::new(written.span, format!("the template {written} needs an argument called {argument}"));
            self.report(
                mistake
                    .related(argument.span, "asked for here")
                    .help(format!("add `with: {{\"{}\": …}}`", argument.text)),
            );
        }
        filled
    }
}
