//! The kinds of decor, loot, pain, monsters, friends and hazards, read from `assets/catalog.ron`.

mod behaviour;
mod file;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use behaviour::{Power, Stats, Trait};

/// The loot that leaves decor empty.
pub(crate) const NOTHING: &str = "nothing";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Decor,
    Loot,
    Pain,
    Monster,
    Friend,
    Hazard,
}

impl Class {
    pub const ALL: [Self; 6] = [Self::Decor, Self::Loot, Self::Pain, Self::Monster, Self::Friend, Self::Hazard];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Decor => "decor",
            Self::Loot => "loot",
            Self::Pain => "pain",
            Self::Monster => "monster",
            Self::Friend => "friend",
            Self::Hazard => "hazard",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub class: Class,
    pub name: Arc<str>,
    /// What players call it.
    pub title: String,
    /// Its rule, in a sentence or two.
    pub about: String,
    pub sprite: Option<String>,
    /// The sprite of decor that has been searched, if it differs.
    pub searched: Option<String>,
    /// The kind that players take a hiding monster for.
    pub disguise: Option<Arc<str>>,
    pub blocks: bool,
    /// Decor that must be opened before it gives.
    pub has_lid: bool,
    /// Whether a gate may hide its key in this decor.
    pub hides_keys: bool,
    /// Whether it is written with points: `health(2,5)`.
    pub rolled: bool,
    pub uses: u8,
    pub does: Option<Power>,
    pub sheet: Option<Stats>,
    /// The percentage that start asleep.
    pub sleeps: u8,
    pub traits: Vec<Trait>,
}

impl Kind {
    /// Stands in for a kind that a save names and the catalog has lost. It does nothing special.
    pub fn unknown(name: &str, class: Class) -> Self {
        file::Entry::named(name).into_kind(class)
    }

    pub fn has(&self, wanted: &Trait) -> bool {
        self.traits.contains(wanted)
    }

    /// The first trait's details that `details` picks out.
    pub fn find<'a, T>(&'a self, details: impl FnMut(&'a Trait) -> Option<T>) -> Option<T> {
        self.traits.iter().find_map(details)
    }
}

#[derive(Debug)]
pub(crate) struct Catalog {
    /// Never empty; the first is the default.
    themes: Vec<Arc<str>>,
    pub dot: Stats,
    kinds: Vec<Arc<Kind>>,
    by_lowercase_name: BTreeMap<String, usize>,
    /// Differs when any number or behaviour does.
    pub fingerprint: u64,
}

impl Catalog {
    /// Letter case doesn't matter.
    pub fn kind(&self, name: &str) -> Option<&Arc<Kind>> {
        self.by_lowercase_name.get(&name.to_lowercase()).map(|&index| &self.kinds[index])
    }

    pub fn kind_or_unknown(&self, name: &str, class: Class) -> Arc<Kind> {
        self.kind(name).cloned().unwrap_or_else(|| Arc::new(Kind::unknown(name, class)))
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.kinds.iter()
    }

    pub fn themes(&self) -> &[Arc<str>] {
        &self.themes
    }
}
