//! What the reader knows as it goes through a level.

use std::collections::BTreeMap;

use super::instances::{Definition, Instance};
use super::names::{NameSort, Names};
use crate::catalog::{Catalog, Class};
use crate::dungeon::{KindName, RolledKind, Signal};
use crate::grid::Region;
use crate::level::custom::CustomStep;
use crate::level::limits::MAX_STEPS;
use crate::level::parts::Weighted;
use crate::level::places::RoomRef;
use crate::level::plan::{GateEnd, Template};
use crate::level::steps::Puzzle;
use crate::schema::{Amount, Bounds, Call, Choices, Field, Name, OwnForm, Type, Value};
use crate::source::{Mistake, Source, Span};

pub(super) const WEIGHT: Field =
    Field::required("weight", Type::Amount(Bounds::count(MAX_STEPS)), "How often it is drawn, against the others.");

/// How a form is read.
pub(super) type Lowering<T> = fn(&mut Reader, &Call) -> Option<T>;

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub catalog: &'a Catalog,
    pub custom_steps: &'a [CustomStep],
    /// Absent when `size` is wrong, so that this isn't blamed on every coordinate.
    pub map: Option<Region>,
    pub own_forms: &'a [OwnForm],
    /// The templates as they are written, the index of each by its name, and whether each use must read it anew.
    pub definitions: Vec<Definition<'a>>,
    pub template_names: BTreeMap<String, usize>,
    pub needs_instances: Vec<bool>,
    /// One for each definition, and then one for each use that is read anew.
    pub templates: Vec<Template>,
    pub patterns: Vec<Definition<'a>>,
    /// The uses under way, outermost first.
    pub instances: Vec<Instance>,
    /// The name of every `Arg` met so far, to suggest one for an argument that no `Arg` takes.
    pub arguments_asked: Vec<String>,
    /// How many more values of templates may be read.
    pub budget: usize,
    /// This is the first reading of a template, which only finds the names that it makes.
    pub is_rehearsing: bool,
    /// The level doesn't use what is being read, so an argument may be missing.
    pub is_checking_only: bool,
    /// The templates whose `Use` has been met, and that are yet to be read.
    pub newly_used: Vec<usize>,
    pub tables: BTreeMap<String, KindTable>,
    pub claims: Claims,
    /// How many lists of steps lie around what is being read.
    pub depth: usize,
    /// Whether its brackets and quotes all match. If not, what seems to be missing may stand beyond a wrong one.
    pub is_whole: bool,
    pub mistakes: Vec<Mistake>,
}

/// What the steps that are read make and ask for.
#[derive(Default)]
pub(super) struct Claims {
    pub names: Names,
    pub gate_ends: Vec<GateEnd>,
    pub gate_puzzles: Vec<(String, Puzzle)>,
    pub signals: BTreeMap<Signal, String>,
    pub pending_signals: Vec<String>,
    pub relics: Vec<KindName>,
    /// How often each pattern has been read.
    pub patterns_used: BTreeMap<String, usize>,
    pub warnings: Vec<Mistake>,
    pub sets_start: bool,
}

pub(super) struct KindTable {
    pub name: Span,
    /// None if it has a mistake.
    pub entries: Option<Weighted<TableEntry>>,
}

#[derive(Clone)]
pub(super) struct TableEntry {
    pub class: Class,
    pub kind: RolledKind,
    pub span: Span,
}

impl Reader<'_> {
    pub fn report(&mut self, mistake: Mistake) {
        if !Mistake::are_plenty(&self.mistakes) && !self.mistakes.contains(&mistake) {
            self.mistakes.push(mistake);
        }
    }

    pub fn refuse<T>(&mut self, mistake: Mistake) -> Option<T> {
        self.report(mistake);
        None
    }

    /// For something that is missing, which is reported only if the file is whole.
    pub fn refuse_unknown<T>(&mut self, mistake: Mistake) -> Option<T> {
        if self.is_whole { self.refuse(mistake) } else { None }
    }

    /// Reads a value by the function of the form that it has chosen.
    pub fn lower<T>(&mut self, value: &Value, choices: &Choices<Lowering<T>>) -> Option<T> {
        value.meaning(choices)?(self, value.call()?)
    }

    /// Reads every item, so that all their mistakes are found, and leaves out the broken ones. Empty only if it was.
    pub fn list<T>(&mut self, value: &Value, mut read: impl FnMut(&mut Self, &Value) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        for item in value.items() {
            if Mistake::are_plenty(&self.mistakes) {
                return None;
            }
            items.extend(read(self, item));
        }
        (!items.is_empty() || value.is_an_empty_list()).then_some(items)
    }

    /// The same, but none if any item is broken.
    pub fn whole_list<T>(&mut self, value: &Value, read: impl FnMut(&mut Self, &Value) -> Option<T>) -> Option<Vec<T>> {
        self.list(value, read).filter(|items| items.len() == value.items().len())
    }

    /// Reads `[(weight, …), …]`.
    pub fn weighted<T>(
        &mut self,
        value: &Value,
        mut read: impl FnMut(&mut Self, &Call) -> Option<T>,
    ) -> Option<Weighted<T>> {
        let table = self.list(value, |reader, item| {
            let entry = item.call()?;
            let value = read(reader, entry)?;
            Some((entry["weight"].amount()?, value))
        })?;
        self.with_some_weight(value, table)
    }

    /// Reads a list in which each is `(weight, what)`, or else just `what`, of weight 1.
    pub fn options<T>(
        &mut self,
        value: &Value,
        mut read: impl FnMut(&mut Self, &Value) -> Option<T>,
    ) -> Option<Weighted<T>> {
        let table = self.list(value, |reader, item| {
            match item.call().filter(|call| call.name.starts_with(char::is_lowercase)) {
                Some(pair) => {
                    // Read first, so that its mistakes are found even if the weight is wrong.
                    let what = read(reader, &pair["what"])?;
                    Some((pair["weight"].amount()?, what))
                }
                None => Some((Amount::exactly(1), read(reader, item)?)),
            }
        })?;
        self.with_some_weight(value, table)
    }

    fn with_some_weight<T>(&mut self, value: &Value, table: Weighted<T>) -> Option<Weighted<T>> {
        if table.len() == value.items().len() && table.iter().all(|(weight, _)| weight.min == 0) {
            let title = "all these weights can be zero at once, which would leave nothing to draw";
            return self.refuse(Mistake::new(value.span, title).help("let one of them start from 1"));
        }
        Some(table)
    }

    pub fn new_room_name(&mut self, value: &Value) -> Option<Name> {
        let name = self.new_name(value)?;
        Some(self.give_room(name))
    }

    pub fn give_room(&mut self, name: Name) -> Name {
        let name = self.own(NameSort::Room, name);
        self.claims.names.give_room(&name);
        name
    }

    pub fn use_room(&mut self, name: Name) -> RoomRef {
        let name = self.meant(NameSort::Room, name);
        self.claims.names.use_room(name)
    }

    /// The lock that a key or the like is for.
    pub fn open_lock(&mut self, name: Name) -> Name {
        let name = self.meant(NameSort::Lock, name);
        self.claims.names.open_lock(&name);
        name
    }

    pub fn new_name(&mut self, value: &Value) -> Option<Name> {
        let name = value.name()?;
        if name.text.contains('/') {
            let help = "`/` joins the name of a neighborhood or of a `Use` to that of a room in it";
            return self.refuse(Mistake::new(value.span, "a name can't hold a `/`").help(help));
        }
        Some(name)
    }

    pub fn new_lock(&mut self, name: &str, span: Span, of_a_gate: bool) {
        if let Err(mistake) = self.claims.names.give_lock(name, span, of_a_gate) {
            self.report(mistake);
        }
    }
}
