//! The tests of barriers, and the steps that place switches, relics, small keys and portals.

use super::names::NameSort;
use super::places::{PLACE, PLACES, ROOM};
use super::state::{Lowering, Reader};
use crate::catalog::Class;
use crate::dungeon::{KindName, Nature, Piece, Question, RelicId, Signal, Thing};
use crate::grid::Cell;
use crate::level::places::RoomRef;
use crate::level::rules;
use crate::level::steps::{Operation, nature_of};
use crate::schema::{Call, Choice, Choices, Field, Name, Type};

pub(super) type Asked = Question<RoomRef, Name>;

pub(super) const INSIDE: Field =
    Field::optional("inside", Type::Text, "A kind of decor, in a new piece of which it lies.");
const SIGNAL: Field =
    Field::required("signal", Type::Name, "Its name. One that is a colour, such as `red`, is drawn in it.");
const RELIC: Field = Field::required("kind", Type::Text, "A relic of the catalog, such as `hammer`.");

pub(super) static SWITCH: &[Field] = &[SIGNAL, PLACE];
pub(super) static RELIC_STEP: &[Field] = &[RELIC, PLACE, INSIDE];
pub(super) static PORTAL: &[Field] = &[
    Field::required("from", Type::OneOf(&PLACES), "Where one end goes."),
    Field::required("to", Type::OneOf(&PLACES), "Where the other goes."),
    Field::flag("one_way", "Whether it leads only from `from` to `to`."),
];

static SEVERAL: &[Field] = &[Field::required("tests", Type::list_or_none(&Type::OneOf(&TESTS), "tests"), "Its parts.")];

pub(super) static TESTS: Choices<Lowering<Asked>> = Choices {
    noun: "test",
    list: &[
        Choice::new("On", "That signal is on.", &[SIGNAL], |reader, call| reader.asked_signal(call)),
        Choice::new("Off", "That signal is off, as all are at the start.", &[SIGNAL], |reader, call| {
            Some(Question::Not(Box::new(reader.asked_signal(call)?)))
        }),
        Choice::new("Has", "Dot has found that relic.", &[RELIC], |reader, call| {
            let (_, relic) = reader.kind(&call["kind"], &[Class::Relic])?;
            Some(Question::Has(reader.relic_id(&relic.kind)))
        }),
        Choice::new(
            "Cleared",
            "The monsters that were built in that room are beaten or charmed.",
            &[Field::required("room", ROOM, "Its name or number.")],
            |reader, call| reader.room(&call["room"]).map(Question::Cleared),
        ),
        Choice::new(
            "Opened",
            "That lock has yielded.",
            &[Field::required("lock", Type::Name, "Its name.")],
            |reader, call| {
                let name = reader.meant(NameSort::Lock, call["lock"].name()?);
                reader.claims.names.ask_about_lock(&name);
                Some(Question::Opened(name))
            },
        ),
        Choice::word("Always", "It always holds.", |_, _| Some(Question::always())),
        Choice::new(
            "Not",
            "Another one doesn't hold.",
            &[Field::required("test", Type::OneOf(&TESTS), "That one.")],
            |reader, call| Some(Question::Not(Box::new(reader.lower(&call["test"], &TESTS)?))),
        ),
        Choice::new("All", "Each of several holds.", SEVERAL, |reader, call| Some(Question::All(reader.tests(call)))),
        Choice::new("Any", "At least one of several holds.", SEVERAL, |reader, call| {
            Some(Question::Any(reader.tests(call)))
        }),
    ],
};

impl Reader<'_> {
    fn tests(&mut self, call: &Call) -> Vec<Asked> {
        self.list(&call["tests"], |reader, test| reader.lower(test, &TESTS)).unwrap_or_default()
    }

    fn asked_signal(&mut self, call: &Call) -> Option<Asked> {
        let name = self.meant(NameSort::Signal, call["signal"].name()?);
        self.claims.names.ask_about_signal(&name);
        self.signal(&name).map(Question::On)
    }

    /// Templates may name more signals than a dungeon can have, so theirs get a number only when they are built.
    fn signal(&mut self, name: &Name) -> Option<Signal> {
        let (pending, is_a_templates) = (&mut self.claims.pending_signals, name.text.contains('/'));
        let signal = if is_a_templates || self.is_checking_only {
            let index = pending.iter().position(|known| *known == name.text).unwrap_or(pending.len());
            if index == pending.len() {
                pending.push(name.text.clone());
            }
            Signal::pending(index)
        } else {
            Signal::named(&name.text, &mut self.claims.signals)
        };
        signal.or_else(|| self.refuse(rules::too_many_signals(name.span)))
    }

    pub(super) fn switch_for(&mut self, name: &Name) -> Option<Nature> {
        let name = self.own(NameSort::Signal, name.clone());
        self.claims.names.give_signal(&name);
        self.signal(&name).map(|signal| Nature::Piece(Piece::Switch(signal)))
    }

    fn relic_id(&mut self, kind: &KindName) -> RelicId {
        let relics = &mut self.claims.relics;
        let index = relics.iter().position(|known| known == kind).unwrap_or(relics.len());
        if index == relics.len() {
            relics.push(kind.clone());
        }
        RelicId(index as u16)
    }

    pub(super) fn relic_of(&mut self, kind: KindName) -> Nature {
        Nature::Relic { id: self.relic_id(&kind), kind }
    }

    pub(super) fn switch(&mut self, call: &Call) -> Option<Operation> {
        let switch = call["signal"].name().and_then(|name| self.switch_for(&name));
        self.single(call, switch, None)
    }

    pub(super) fn relic(&mut self, call: &Call) -> Option<Operation> {
        let relic = self.kind(&call["kind"], &[Class::Relic]).map(|(_, relic)| self.relic_of(relic.kind));
        self.portable(call, relic, None)
    }

    /// A key or a relic, which may lie inside decor.
    pub(super) fn portable(&mut self, call: &Call, nature: Option<Nature>, opens: Option<Name>) -> Option<Operation> {
        let Some((kind, decor)) = self.kind(&call["inside"], &[Class::Decor]) else {
            return self.single(call, nature, opens);
        };
        let holds = nature.and_then(|nature| Thing::new(Cell::default(), nature, None, call.span).piece());
        let mut operation = self.single(call, nature_of(kind, decor), opens)?;
        if let Operation::Contents(contents) = &mut operation {
            for thing in
                contents.batches.iter_mut().flat_map(|batch| &mut batch.things).filter_map(|(_, thing)| thing.as_mut())
            {
                thing.holds = holds.filter(|&piece| piece != Piece::Key);
            }
        }
        Some(operation)
    }

    pub(super) fn portal(&mut self, call: &Call) -> Option<Operation> {
        let [from, to] = ["from", "to"].map(|end| self.lower(&call[end], &PLACES));
        Some(Operation::Portal { from: from?, to: to?, one_way: call["one_way"].flag() })
    }
}
