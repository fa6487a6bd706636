//! Kinds that are drawn from tables, and counted lists of them.

use super::state::{Reader, TableEntry};
use crate::catalog::Class;
use crate::dungeon::RolledKind;
use crate::level::limits::MAX_CELLS;
use crate::level::parts::Weighted;
use crate::level::rules;
use crate::level::steps::Share;
use crate::schema::{Amount, Bounds, Choice, Choices, Field, Form, Name, Type, Value};
use crate::source::Mistake;

pub(super) static FROM: Choices<()> = Choices {
    noun: "way to draw a kind",
    list: &[Choice::new(
        "From",
        "A kind drawn from a table, anew each time.",
        &[Field::required("table", Type::Name, "Its name.")],
        (),
    )],
};

/// `"Ghost"`, or `From("table")`.
pub(super) const KINDS: Type = Type::Either(&[Type::Text, Type::OneOf(&FROM)]);

static PAIR: Form = Form {
    name: "pair",
    help: "So many of one kind.",
    fields: &[
        Field::required("count", Type::Amount(Bounds::count(MAX_CELLS)), "How many."),
        Field::required("kind", KINDS, "A kind of the catalog, with its points if it is rolled: `\"health(2,5)\"`."),
    ],
};

pub(super) static PAIRS: Type = Type::list_or_none(&Type::Tuple(&PAIR), "`(count, \"kind\")` pairs");
pub(super) static SOME_PAIRS: Type = Type::list(&Type::Tuple(&PAIR), "`(count, \"kind\")` pairs");

impl Reader<'_> {
    pub(super) fn kinds(&mut self, value: &Value, class: Class) -> Option<Weighted<RolledKind>> {
        let Some(from) = value.call() else {
            return Some(vec![(Amount::exactly(1), self.kind(value, &[class])?.1)]);
        };
        let name = from["table"].name()?;
        let entries = self.table(&name)?;
        if let Some((_, other)) = entries.iter().find(|(_, entry)| entry.class != class) {
            let (kind, found, wanted) = (&other.kind.kind, other.class.noun(), class.noun());
            let title = format!("the table {name} holds `{kind}`, a kind of {found}, but a kind of {wanted} goes here");
            return self.refuse(Mistake::new(name.span, title).related(other.span, "this entry"));
        }
        Some(entries.into_iter().map(|(weight, entry)| (weight, entry.kind)).collect())
    }

    pub(super) fn table(&mut self, name: &Name) -> Option<Weighted<TableEntry>> {
        match self.tables.get(&name.text) {
            Some(table) => table.entries.clone(),
            None => self.refuse_unknown(rules::unknown(
                "table",
                &name.text,
                name.span,
                self.tables.keys().map(String::as_str),
            )),
        }
    }

    /// Reads `[(count, "what"), …]`.
    pub(super) fn shares(&mut self, value: &Value, class: Class) -> Option<Vec<Share>> {
        self.list(value, |reader, item| {
            let pair = item.call()?;
            let effects = reader.kinds(&pair["kind"], class)?;
            Some(Share { count: pair["count"].amount()?, effects, span: item.span })
        })
    }
}
