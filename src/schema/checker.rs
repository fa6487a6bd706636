//! Holds a syntax tree to a type. It reads on after a mistake, so that one pass finds them all.

use super::forms::{ARG, Field, Form, GROWS, LeftOut, OwnForm, Type, forms_of};
use super::numbers::{Amount, Bounds, Growth};
use super::values::{Call, Datum, Name, Template, Value};
use crate::source::{Mistake, Source, Span, closest, did_you_mean};
use crate::syntax::{GroupItem, Syntax, SyntaxNode, word_at};

/// No form has nearly so many fields.
const MOST_ITEMS: usize = 50;

pub(super) struct Checker<'a> {
    pub source: &'a Source,
    pub own_forms: &'a [OwnForm],
    pub doubt: Option<usize>,
    pub mistakes: Vec<Mistake>,
    /// None outside a template.
    pub arguments_met: Option<usize>,
}

/// A form of the schema's or of a program's.
#[derive(Clone, Copy)]
struct Signature<'a> {
    name: &'static str,
    fields: &'a [Field],
    choice: Option<usize>,
}

impl Signature<'_> {
    fn of(form: &Form, choice: Option<usize>) -> Self {
        Self { name: form.name, fields: form.fields, choice }
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        self.fields.iter().map(|field| field.name)
    }

    /// The shortest way to write it: `Room(shape: …)`.
    fn example(self) -> String {
        let required = self.fields.iter().filter(|field| field.if_left_out == LeftOut::Mistake);
        let inside = required.map(|field| format!("{}: …", field.name)).collect::<Vec<_>>().join(", ");
        if self.fields.is_empty() {
            self.name.to_owned()
        } else if self.name.starts_with(char::is_lowercase) {
            format!("({inside})")
        } else {
            format!("{}({inside})", self.name)
        }
    }
}

impl Checker<'_> {
    fn report(&mut self, mistake: Mistake) {
        if !Mistake::are_plenty(&self.mistakes) && self.doubt.is_none_or(|doubt| mistake.span.bytes().start < doubt) {
            self.mistakes.push(mistake);
        }
    }

    fn refuse<T>(&mut self, mistake: Mistake) -> Option<T> {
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

    fn wrong_type<T>(&mut self, node: &SyntaxNode, wanted: &str) -> Option<T> {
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

    fn text(&mut self, node: &SyntaxNode) -> Option<String> {
        if !matches!(node.value, Syntax::Text) {
            return self.wrong_type(node, "text in \"quotes\"");
        }
        let written = self.source.slice(node.span);
        if written.starts_with('\'') {
            let mistake =
                || Mistake::new(node.span, "single quotes hold just one letter").help("put text in \"double quotes\"");
            return ron::from_str::<char>(written).ok().map(String::from).or_else(|| self.refuse(mistake()));
        }
        let mistake = || {
            Mistake::new(node.span, "this text has a backslash that means nothing")
                .help("write `\\\\` for a backslash and `\\\"` for a quote")
        };
        ron::from_str(written).ok().or_else(|| self.refuse(mistake()))
    }

    fn decimal(&mut self, node: &SyntaxNode, field: &str) -> Option<f32> {
        let written = self.source.slice(node.span);
        match (&node.value, ron::from_str(written)) {
            (Syntax::Number | Syntax::Word, Ok(decimal)) => Some(decimal),
            (Syntax::Number, Err(_)) => {
                self.refuse(Mistake::new(node.span, format!("`{written}` is not a number")).help("write it as `0.25`"))
            }
            _ => self.wrong_type(node, &format!("a number for `{field}`, such as `0.25`")),
        }
    }

    fn number(&mut self, node: &SyntaxNode, bounds: Bounds, field: &str) -> Option<Amount> {
        if !matches!(node.value, Syntax::Number | Syntax::Group(_)) {
            return self.wrong_type(node, &format!("a whole number for `{field}`"));
        }
        let amount = self.amount(node, bounds, field)?;
        if amount.varies() {
            let found = if amount.growth.is_some() { "and can't grow" } else { "not a range" };
            return self.refuse(Mistake::new(node.span, format!("`{field}` is one number here, {found}")));
        }
        Some(amount)
    }

    fn amount(&mut self, node: &SyntaxNode, bounds: Bounds, field: &str) -> Option<Amount> {
        let name = node.name(self.source);
        let written = match &node.value {
            Syntax::Number => self.source.slice(node.span).to_owned(),
            Syntax::Group(_)
                if matches!(name, Some("Range" | "RangeInclusive"))
                    || name.is_none() && node.has_label("start", self.source) =>
            {
                self.spelled_out_range(node)?
            }
            Syntax::Group(_) if name.is_some() => return self.growing(node, bounds),
            Syntax::Group(_) | Syntax::Text | Syntax::Word | Syntax::List(_) | Syntax::Map(_) | Syntax::Broken => {
                return self.wrong_type(node, &format!("a number or a range for `{field}`, such as `5` or `3..=6`"));
            }
        };
        bounds.read(&written, node.span, field).map_err(|mistake| self.report(mistake)).ok()
    }

    /// RON's `(start: 3, end: 6)`, which includes its end unless it is called `Range`.
    fn spelled_out_range(&mut self, node: &SyntaxNode) -> Option<String> {
        let fields = ["start", "end"].map(|name| Field::required(name, Type::Number(Bounds::from_zero(u32::MAX)), ""));
        let ends = self.fields(node, Signature { name: "range", fields: &fields, choice: None });
        let dots = if node.name(self.source) == Some("Range") { ".." } else { "..=" };
        Some(format!("{}{dots}{}", ends["start"].number()?, ends["end"].number()?))
    }

    fn growing(&mut self, node: &SyntaxNode, bounds: Bounds) -> Option<Amount> {
        // What it starts from and where it stops are held to the bounds of the field that it stands in.
        let mut fields = GROWS.fields.to_vec();
        for field in &mut fields {
            match field.name {
                "from" => {
                    field.holds =
                        Type::Amount(if bounds.may_draw_zero { Bounds::from_zero(bounds.most) } else { bounds })
                }
                "most" => field.holds = Type::Number(Bounds::size(bounds.most)),
                _ => {}
            }
        }
        let call = self.call(
            node,
            "kind of number",
            [Signature { name: GROWS.name, fields: &fields, choice: None }].into_iter(),
        )?;
        let (first, most) = (call["from"].amount()?, call["most"].number().unwrap_or(bounds.most));
        if first.growth.is_some() {
            return self
                .refuse(Mistake::new(call["from"].span, "`from` is a number or a range, which `Grows` then raises"));
        }
        if most < first.max {
            let title = format!("`most` is {most}, but this starts from up to {}", first.max);
            return self.refuse(Mistake::new(call["most"].span, title).help("`most` is where the growth stops"));
        }
        let growth = Growth {
            first_max: first.max,
            by: call["by"].number()?,
            every: call["every"].number()?,
            after: call["after"].number()?,
        };
        Some(Amount { min: first.min, max: most, growth: Some(growth) })
    }

    /// A misspelt name is reported and then read as what it must mean, so that the mistakes inside it are found too.
    fn call<'f>(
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
    fn tuple(&mut self, node: &SyntaxNode, signature: Signature) -> Option<Call> {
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
    fn fields(&mut self, node: &SyntaxNode, signature: Signature) -> Call {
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
