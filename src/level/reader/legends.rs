//! What the letters of a drawing stand for. `symbols.rs` reads the meanings that are written as text.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::contents::OPENS;
use super::kinds::KINDS;
use super::links::INNER_DOOR;
use super::phrase::Phrase;
use super::state::{Lowering, Reader, TableEntry, WEIGHT};
use super::templates::USE;
use crate::catalog::{Class, Surface, Trait};
use crate::dungeon::{Laying, Nature, Piece};
use crate::level::drawing::{Insert, Meaning, Symbol};
use crate::level::parts::ThingPlan;
use crate::level::steps::{Operation, Step, nature_of};
use crate::schema::{Call, Choice, Choices, Field, Form, Type, Value};
use crate::source::Mistake;

const MOST_MEANINGS: usize = 4;

static SEVERAL: Type = Type::list_or_none(&Type::Either(&[Type::Text, Type::OneOf(&FORMS)]), "meanings");
static MEANING: Type = Type::Either(&[Type::Text, SEVERAL, Type::OneOf(&FORMS)]);
pub(super) static LEGEND: Type = Type::Table { key: &Type::Text, value: &MEANING, example: "{'c': \"Chest\"}" };
static WEIGHTED: Form = Form {
    name: "weighted meaning",
    help: "A meaning that is drawn more or less often than others.",
    fields: &[WEIGHT, Field::required("what", MEANING, "The meaning.")],
};

static FORMS: Choices<Lowering<Symbol>> = Choices {
    noun: "meaning",
    list: &[
        Choice::new(
            "OneOf",
            "One of several, at random. `\"nothing\"` is plain floor.",
            &[
                Field::required(
                    "options",
                    Type::list(&Type::Either(&[MEANING, Type::Tuple(&WEIGHTED)]), "meanings"),
                    "Each is as likely, unless it has a weight.",
                ),
                Field::flag("alike", "Whether all the cells of this letter get the same."),
            ],
            |reader, call| reader.one_of(call),
        ),
        Choice::new(
            "From",
            "A kind drawn from a table.",
            &[Field::required("table", Type::Name, "Its name.")],
            |reader, call| reader.drawn_from(call),
        ),
        Choice::new(
            "Guardian",
            "A monster that carries a key.",
            &[Field::required("monster", KINDS, "Its kind."), OPENS],
            |reader, call| {
                let options = reader
                    .guardians(call)?
                    .into_iter()
                    .map(|(weight, thing)| (weight, vec![Arc::new(Symbol::Thing(thing))]));
                Some(Symbol::OneOf { options: options.collect(), is_alike: false })
            },
        ),
        Choice::new("Door", "An inner door or barrier, with the fields of a `Passage`.", INNER_DOOR, |reader, call| {
            Some(Symbol::Door { way: reader.way(call), is_outward: call["outward"].flag() })
        }),
        Choice::new("Use", "Runs a template in each rectangle of this letter.", USE, |reader, call| {
            let usage = reader.usage(call, true)?;
            Some(Symbol::Use(Insert { digs: reader.digs(usage.template), usage, span: call.span }))
        }),
    ],
};

/// A letter that has no symbol stands for plain floor, or was reported.
pub(super) type Legend = BTreeMap<char, Meaning>;

impl Reader<'_> {
    pub(super) fn legend(&mut self, value: &Value) -> Legend {
        let mut legend = Legend::new();
        for [key, meaning] in value.entries() {
            let symbols = self.meaning(meaning);
            let Some(text) = key.text() else { continue };
            let title = match text.parse::<char>() {
                Err(_) => "a legend's key is one letter, such as 'c'".to_owned(),
                Ok('.' | '#' | ' ') => format!("'{text}' has a fixed meaning in a drawing: choose another letter"),
                Ok(letter) if legend.insert(letter, symbols).is_some() => format!("'{text}' is in the legend twice"),
                Ok(_) => continue,
            };
            self.report(Mistake::new(key.span, title));
        }
        legend
    }

    fn meaning(&mut self, meaning: &Value) -> Meaning {
        let is_one = meaning.text().is_some() || meaning.call().is_some();
        let written = if is_one { std::slice::from_ref(meaning) } else { meaning.items() };
        if written.len() > MOST_MEANINGS {
            self.report(Mistake::new(
                meaning.span,
                format!("this is over the limit of {MOST_MEANINGS} things on one cell"),
            ));
            return Vec::new();
        }
        let mut symbol = |value: &Value| match value.text() {
            Some(text) => self.symbol(Phrase::of(text, value.span, self.source)),
            None => self.lower(value, &FORMS),
        };
        let symbols: Vec<Symbol> = written.iter().filter_map(&mut symbol).collect();
        if symbols.len() > 1 && symbols.iter().any(|symbol| symbol.is_a_door() || matches!(symbol, Symbol::Use(_))) {
            self.report(Mistake::new(meaning.span, "a door or a `Use` shares its cell with nothing"));
        }
        self.check_ground(meaning, &symbols);
        symbols.into_iter().map(Arc::new).collect()
    }

    fn check_ground(&mut self, meaning: &Value, symbols: &[Symbol]) {
        let mut terrain =
            symbols.iter().filter_map(|symbol| if let Symbol::Terrain(laying) = symbol { Some(laying) } else { None });
        let Some(Laying { kind, span }) = terrain.next() else { return };
        let needs_firm_ground = |symbol: &Symbol| match symbol {
            Symbol::Start(_) | Symbol::Thing(ThingPlan { nature: Nature::Piece(Piece::Block | Piece::Plate), .. }) => {
                !kind.surface.is_walkable()
            }
            Symbol::Thing(ThingPlan { nature: Nature::Monster(name) | Nature::Friend(name), .. })
                if matches!(kind.surface, Surface::Deep | Surface::Drop) =>
            {
                let has = |gift| self.catalog.kind(name).is_some_and(|creature| creature.has(&gift));
                !(has(Trait::Flies) || kind.surface == Surface::Deep && has(Trait::Swims))
            }
            Symbol::Thing(thing) => {
                matches!(kind.surface, Surface::Slick | Surface::Solid)
                    || thing.nature.is_obstacle() && kind.surface != Surface::Firm
            }
            Symbol::Doorway(_)
            | Symbol::Label(_)
            | Symbol::Terrain(_)
            | Symbol::Door { .. }
            | Symbol::Use(_)
            | Symbol::OneOf { .. } => false,
        };
        if let Some(second) = terrain.next() {
            self.report(Mistake::new(second.span, "a cell has only one kind of terrain").related(*span, "the first"));
        } else if symbols.iter().flat_map(Symbol::outcomes).any(needs_firm_ground) {
            let help = match kind.surface {
                Surface::Slick => "ice takes only blocks and plates",
                Surface::Deep => "deep water takes only loot, and creatures that swim or fly",
                Surface::Drop => "a drop takes only creatures that fly",
                Surface::Firm | Surface::Solid => "it fills its cell",
            };
            self.report(Mistake::new(meaning.span, format!("that can't stand on `{}`", kind.name)).help(help));
        }
    }

    fn one_of(&mut self, call: &Call) -> Option<Symbol> {
        let before = self.mistakes.len();
        let options = self.options(&call["options"], |reader, option| Some(reader.meaning(option)))?;
        let is_a_door = |(_, meaning): &(_, Meaning)| meaning.iter().any(|symbol| symbol.is_a_door());
        let is_fixed =
            |symbol: &Arc<Symbol>| matches!(**symbol, Symbol::Doorway(_) | Symbol::Label(_) | Symbol::Use(_));
        let is_mixed = options.iter().any(is_a_door) && !options.iter().all(is_a_door) && self.mistakes.len() == before;
        if is_mixed || options.iter().flat_map(|(_, meaning)| meaning).any(is_fixed) {
            let help = "doorways, names and a `Use` can't be left to chance, and a door only among doors; for other rooms, draw `OneOf` several shapes";
            return self.refuse(Mistake::new(call.span, "this would leave the drawing's rooms to chance").help(help));
        }
        Some(Symbol::OneOf { options, is_alike: call["alike"].flag() })
    }

    fn drawn_from(&mut self, call: &Call) -> Option<Symbol> {
        let name = call["table"].name()?;
        let mut options = Vec::new();
        for (weight, TableEntry { class, kind, span }) in self.table(&name)? {
            if class == Class::Pain {
                let title =
                    format!("the table {name} holds `{}`, a kind of pain, which can't lie on a cell", kind.kind);
                return self.refuse(Mistake::new(name.span, title).related(span, "this entry"));
            }
            let nature = if class == Class::Relic {
                Some(self.relic_of(kind.kind))
            } else {
                nature_of(self.catalog.kind(&kind.kind)?, kind)
            };
            options.push((
                weight,
                Vec::from_iter(nature.map(|nature| Arc::new(Symbol::Thing(ThingPlan::new(nature, None, call.span))))),
            ));
        }
        Some(Symbol::OneOf { options, is_alike: false })
    }

    /// Whether a template that was read for one use digs any room.
    fn digs(&self, template: usize) -> bool {
        fn any(steps: &[Step]) -> bool {
            steps.iter().any(|step| {
                matches!(step.action, Operation::Room(_) | Operation::Cycles(_))
                    || step.action.clone().blocks_mut().into_iter().any(|block| any(block))
            })
        }
        // All that it uses were read after it.
        self.templates[template..].iter().any(|template| any(&template.steps))
    }
}
