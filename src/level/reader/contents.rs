//! The steps that place things.

use super::kinds::PAIRS;
use super::phrase::Phrase;
use super::places::PLACE;
use super::state::Reader;
use crate::catalog::{ANY_GIFT, Class, NOTHING};
use crate::dungeon::{Nature, Piece, RolledKind};
use crate::level::parts::{ThingPlan, Weighted};
use crate::level::places::Place;
use crate::level::rules;
use crate::level::steps::{Batch, ContentsPlan, GroupPlan, Operation, REWARDS_OFFERED, Share, nature_of};
use crate::schema::{Amount, Call, Field, Name, Type, Value};
use crate::source::Mistake;

pub(super) const OPENS: Field = Field::required("opens", Type::Name, "The name of its lock.");
pub(super) static COUNTED: &[Field] = &[Field::required("kinds", PAIRS, "How many of each kind."), PLACE];

pub(super) static GROUP: &[Field] = &[
    Field::optional("front", PAIRS, "How many of each kind stand nearest to the ways in."),
    Field::optional("shooters", PAIRS, "Those behind them."),
    Field::optional("support", PAIRS, "Those at the back."),
    PLACE,
];
pub(super) static DECOR: &[Field] = &[
    Field::optional("kinds", PAIRS, "How many of each kind."),
    Field::optional("loot", PAIRS, "What is dealt out over them, one to each at most."),
    Field::optional("pain", PAIRS, "The same, for what searching them costs."),
    PLACE,
    Field::optional(
        "lines",
        Type::list_or_none(&Type::Text, "lines"),
        "In place of the first three: `\"kind; loot; where; pain\"` for each.",
    ),
];

impl Reader<'_> {
    /// A step that places one thing, which may belong to a lock.
    pub(super) fn single(&mut self, call: &Call, nature: Option<Nature>, opens: Option<Name>) -> Option<Operation> {
        let place = self.place(call);
        let opens = opens.map(|name| self.open_lock(name));
        let batch = Batch::single(ThingPlan::new(nature?, opens, call.span), place);
        Some(Operation::Contents(ContentsPlan { batches: vec![batch], ..ContentsPlan::default() }))
    }

    pub(super) fn piece(&mut self, call: &Call, piece: Piece) -> Option<Operation> {
        self.single(call, Some(Nature::Piece(piece)), call["opens"].name())
    }

    pub(super) fn guardian(&mut self, call: &Call) -> Option<Operation> {
        let (place, things) = (self.place(call), self.guardians(call)?);
        let things = things.into_iter().map(|(weight, thing)| (weight, Some(thing))).collect();
        let batches = vec![Batch { count: Amount::exactly(1), things, place }];
        Some(Operation::Contents(ContentsPlan { batches, ..ContentsPlan::default() }))
    }

    /// The monsters of which one carries the key.
    pub(super) fn guardians(&mut self, call: &Call) -> Option<Weighted<ThingPlan>> {
        let opens = call["opens"].name().map(|name| self.open_lock(name));
        let thing = |monster: RolledKind| ThingPlan::new(Nature::Monster(monster.kind), opens.clone(), call.span);
        Some(
            self.kinds(&call["monster"], Class::Monster)?
                .into_iter()
                .map(|(weight, monster)| (weight, thing(monster)))
                .collect(),
        )
    }

    pub(super) fn note(&mut self, call: &Call) -> Option<Operation> {
        let fills_room = call["place"].call().is_some_and(|place| place.name == "In");
        self.single(call, call["text"].text().map(|text| Nature::Note { text: text.into(), fills_room }), None)
    }

    pub(super) fn reward(&mut self, call: &Call) -> Option<Operation> {
        let (place, list) = (self.place(call), &call["from"]);
        if !list.is_given() {
            let gift = RolledKind { kind: ANY_GIFT.into(), points: None };
            return Some(Operation::Reward { from: vec![(Amount::exactly(1), gift); REWARDS_OFFERED], place });
        }
        let mut from = match list.call() {
            Some(_) => self.kinds(list, Class::Loot)?,
            None => self.whole_list(list, |reader, item| reader.kinds(item, Class::Loot))?.concat(),
        };
        from.retain(|(_, loot)| &*loot.kind != NOTHING);
        if from.len() < REWARDS_OFFERED {
            let title = format!("a reward is one of {REWARDS_OFFERED}, but this list has only {}", from.len());
            return self
                .refuse(Mistake::new(list.span, title).help("list more loot; of a longer list, three are drawn"));
        }
        Some(Operation::Reward { from, place })
    }

    pub(super) fn counted(&mut self, call: &Call, class: Class) -> Option<Operation> {
        let place = self.place(call);
        let batches = self.batches(&call["kinds"], class, &place)?;
        Some(Operation::Contents(ContentsPlan { batches, ..ContentsPlan::default() }))
    }

    pub(super) fn group(&mut self, call: &Call) -> Option<Operation> {
        const ROLES: [&str; 3] = ["front", "shooters", "support"];
        if !ROLES.iter().any(|&role| call[role].is_given()) {
            let help = "write `Group(front: [(1, \"Beetle\")], shooters: [(1, \"BoneArcher\")])`";
            return self
                .refuse(Mistake::new(call.span, "`Group` lacks its `front`, `shooters` or `support`").help(help));
        }
        let place = self.place(call);
        let [front, shooters, support] =
            ROLES.map(|role| self.batches(&call[role], Class::Monster, &place).unwrap_or_default());
        Some(Operation::Group(GroupPlan { front, shooters, support, place }))
    }

    fn batches(&mut self, kinds: &Value, class: Class, place: &Place) -> Option<Vec<Batch>> {
        let batches = self.shares(kinds, class)?.into_iter().map(|Share { count, effects, span }| {
            let thing = |rolled: RolledKind| {
                Some(ThingPlan::new(nature_of(self.catalog.kind(&rolled.kind)?, rolled)?, None, span))
            };
            Batch {
                count,
                things: effects.into_iter().map(|(weight, rolled)| (weight, thing(rolled))).collect(),
                place: place.clone(),
            }
        });
        Some(batches.collect())
    }

    pub(super) fn decor(&mut self, call: &Call) -> Option<Operation> {
        let place = self.place(call);
        if call["lines"].is_given() {
            return self.decor_lines(call, &place);
        }
        if !call["kinds"].is_given() {
            let help = "write `Decor(kinds: [(2, \"Chest\")])` or `Decor(lines: [\"Chest;health(4,4)\"])`";
            self.report(Mistake::new(call.span, "`Decor` lacks its `kinds` or its `lines`").help(help));
        }
        let batches = self.batches(&call["kinds"], Class::Decor, &place);
        let whole = batches.as_ref().filter(|batches| batches.len() == call["kinds"].items().len());
        let most_decor = whole.map(|batches| batches.iter().map(|batch| u64::from(batch.count.max)).sum());
        let [loot, pain] = [("loot", Class::Loot), ("pain", Class::Pain)].map(|(field, class)| {
            let shares = self.shares(&call[field], class).unwrap_or_default();
            let least = shares.iter().map(|share| u64::from(share.count.min)).sum();
            if let Some(decor) = most_decor
                && least > decor
            {
                self.report(rules::too_much_to_deal(field, least, decor, shares[0].span));
            }
            shares
        });
        Some(Operation::Contents(ContentsPlan { batches: batches?, loot, pain }))
    }

    fn decor_lines(&mut self, call: &Call, place: &Place) -> Option<Operation> {
        if let Some(extra) = ["kinds", "loot", "pain"].into_iter().find(|&field| call[field].is_given()) {
            let title = format!("`Decor` takes `lines` or `{extra}`, not both");
            self.report(Mistake::new(call.span, title).help("write two `Decor` steps"));
        }
        let batches = self.list(&call["lines"], |reader, item| {
            let (thing, own_place) =
                reader.line(Phrase::of(item.text()?, item.span, reader.source), &[Class::Decor], &[])?;
            Some(Batch::single(thing, own_place.map_or_else(|| place.clone(), |(place, _)| place)))
        })?;
        Some(Operation::Contents(ContentsPlan { batches, ..ContentsPlan::default() }))
    }
}
