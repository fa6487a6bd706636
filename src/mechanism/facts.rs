//! The state of a circuit, what can be asked of it, and how it changes.

use std::ops::Index;
use std::sync::Arc;

/// Names one small counter of a circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fact(usize);

/// The value of every fact.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Facts(Vec<u8>);

impl Facts {
    pub(super) fn add(&mut self, value: u8) -> Fact {
        self.0.push(value);
        Fact(self.0.len() - 1)
    }

    /// Goes to a state that firing has led to before, as a save or a search does. Play only ever fires.
    pub fn recall(&mut self, reading: Reading) {
        self.0[reading.fact.0] = reading.value;
    }

    pub(super) fn apply(&mut self, change: Change) {
        match change {
            Change::Set(reading) => self.recall(reading),
            Change::Cycle { fact, values } => self.0[fact.0] = self.0[fact.0].wrapping_add(1) % values,
        }
    }
}

impl Index<Fact> for Facts {
    type Output = u8;

    fn index(&self, fact: Fact) -> &u8 {
        &self.0[fact.0]
    }
}

/// A fact, with one of its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Reading {
    pub fact: Fact,
    pub value: u8,
}

impl Fact {
    pub fn at(self, value: u8) -> Reading {
        Reading { fact: self, value }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Is(Reading),
    IsNot(Reading),
    /// Shared, since every door of a lock asks the same.
    All(Arc<[Test]>),
}

impl Test {
    pub fn all(tests: impl IntoIterator<Item = Test>) -> Self {
        Self::All(tests.into_iter().collect())
    }

    pub fn always() -> Self {
        Self::all([])
    }

    pub fn holds(&self, facts: &Facts) -> bool {
        match self {
            Self::Is(reading) => facts[reading.fact] == reading.value,
            Self::IsNot(reading) => facts[reading.fact] != reading.value,
            Self::All(tests) => tests.iter().all(|test| test.holds(facts)),
        }
    }

    pub(super) fn list_facts(&self, facts: &mut Vec<Fact>) {
        match self {
            Self::Is(reading) | Self::IsNot(reading) => facts.push(reading.fact),
            Self::All(tests) => {
                for test in tests.iter() {
                    test.list_facts(facts);
                }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Set(Reading),
    /// To the next of so many values, and from the last to 0.
    Cycle {
        fact: Fact,
        values: u8,
    },
}

impl Change {
    pub(super) fn fact(self) -> Fact {
        match self {
            Self::Set(Reading { fact, .. }) | Self::Cycle { fact, .. } => fact,
        }
    }
}
