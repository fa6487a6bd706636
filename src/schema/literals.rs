//! Checks texts, numbers, ranges and `Grows`.

use super::checker::Checker;
use super::forms::{Field, GROWS, Type};
use super::numbers::{Amount, Bounds, Growth};
use super::signature::Signature;
use crate::source::Mistake;
use crate::syntax::{Syntax, SyntaxNode};

impl Checker<'_> {
    pub(super) fn text(&mut self, node: &SyntaxNode) -> Option<String> {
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

    pub(super) fn decimal(&mut self, node: &SyntaxNode, field: &str) -> Option<f32> {
        let written = self.source.slice(node.span);
        match (&node.value, ron::from_str(written)) {
            (Syntax::Number | Syntax::Word, Ok(decimal)) => Some(decimal),
            (Syntax::Number, Err(_)) => {
                self.refuse(Mistake::new(node.span, format!("`{written}` is not a number")).help("write it as `0.25`"))
            }
            _ => self.wrong_type(node, &format!("a number for `{field}`, such as `0.25`")),
        }
    }

    pub(super) fn number(&mut self, node: &SyntaxNode, bounds: Bounds, field: &str) -> Option<Amount> {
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

    pub(super) fn amount(&mut self, node: &SyntaxNode, bounds: Bounds, field: &str) -> Option<Amount> {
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
}
