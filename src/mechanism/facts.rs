//! The state of a circuit, what can be asked of it, and how it changes.

use std::ops::Index;
use std::sync::Arc;

use super::beams::Optics;

/// Names one small counter of a circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fact(usize);

/// The value of every fact.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Facts(Vec<u8>);

/// A derived `clone_from` would allocate, which a search feels.
impl Clone for Facts {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Facts {
    pub(super) fn add(&mut self, value: u8) -> Fact {
        self.0.push(value);
        Fact(self.0.len() - 1)
    }

    /// Goes to a state that firing has led to before, as a save or a search does. Play only ever fires.
    pub fn recall(&mut self, reading: Reading) {
        self.0[reading.fact.0] = reading.value;
    }

    pub fn has(&self, reading: Reading) -> bool {
        self[reading.fact] == reading.value
    }

    pub fn count(&self, readings: &[Reading]) -> usize {
        readings.iter().filter(|&&reading| self.has(reading)).count()
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.0.len()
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
    Any(Arc<[Test]>),
    Not(Arc<Test>),
    /// More of the first hold than of the second: small keys found, against those spent.
    Outnumber(Arc<[Reading]>, Arc<[Reading]>),
    /// The beam lights every crystal. Each mirror rises while its fact is 1.
    Shines(Arc<Optics>, Arc<[Fact]>),
}

impl Test {
    pub fn all(tests: impl IntoIterator<Item = Test>) -> Self {
        Self::joined(tests, Self::All)
    }

    pub fn any(tests: impl IntoIterator<Item = Test>) -> Self {
        Self::joined(tests, Self::Any)
    }

    /// A search asks the same few tests over and over, so they are kept flat.
    fn joined(tests: impl IntoIterator<Item = Test>, join: fn(Arc<[Test]>) -> Self) -> Self {
        let tests: Arc<[Test]> = tests.into_iter().collect();
        if let [only] = &*tests { only.clone() } else { join(tests) }
    }

    pub fn opposite(self) -> Self {
        if let Self::Is(reading) = self { Self::IsNot(reading) } else { Self::Not(Arc::new(self)) }
    }

    pub fn always() -> Self {
        Self::all([])
    }

    #[inline]
    pub fn holds(&self, facts: &Facts) -> bool {
        if let Self::Is(reading) = self {
            facts.has(*reading)
        } else if let Self::IsNot(reading) = self {
            !facts.has(*reading)
        } else {
            self.holds_in_depth(facts)
        }
    }

    fn holds_in_depth(&self, facts: &Facts) -> bool {
        match self {
            Self::Is(reading) => facts[reading.fact] == reading.value,
            Self::IsNot(reading) => facts[reading.fact] != reading.value,
            Self::All(tests) => tests.iter().all(|test| test.holds(facts)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(facts)),
            Self::Not(test) => !test.holds(facts),
            Self::Outnumber(more, fewer) => facts.count(more) > facts.count(fewer),
            Self::Shines(optics, mirrors) => optics.lights_all(|mirror| facts[mirrors[mirror]] == 1),
        }
    }

    pub(super) fn list_facts(&self, facts: &mut Vec<Fact>) {
        self.each_fact(true, &mut |fact, _| facts.push(fact));
    }

    /// The facts of which a rise may make the test fail.
    pub fn facts_held_against(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        self.each_fact(true, &mut |fact, is_wanted| facts.extend((!is_wanted).then_some(fact)));
        facts
    }

    fn each_fact(&self, is_wanted: bool, visit: &mut impl FnMut(Fact, bool)) {
        match self {
            Self::Is(reading) => visit(reading.fact, is_wanted),
            Self::IsNot(reading) => visit(reading.fact, !is_wanted),
            Self::All(tests) | Self::Any(tests) => {
                for test in tests.iter() {
                    test.each_fact(is_wanted, visit);
                }
            }
            Self::Not(test) => test.each_fact(!is_wanted, visit),
            Self::Outnumber(more, fewer) => {
                for (readings, is_wanted) in [(more, is_wanted), (fewer, !is_wanted)] {
                    for reading in readings.iter() {
                        visit(reading.fact, is_wanted);
                    }
                }
            }
            Self::Shines(_, mirrors) => {
                for &mirror in mirrors.iter() {
                    visit(mirror, is_wanted);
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
