//! The catalog in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::class::Class;
use super::powers::{Flask, HazardRule, Power};
use super::terrain::{TerrainKind, TerrainKinds};
use super::traits::Trait;
use crate::random::Stream;

/// The loot that leaves decor empty.
pub(crate) const NOTHING: &str = "nothing";
/// For a monster that gives no sheet.
const PLAIN_MONSTER: Stats = Stats { health: 6, strength: 2, speed: 2 };

/// Health, Strength and Speed, as a creature starts with them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Stats {
    pub health: u32,
    pub strength: u32,
    pub speed: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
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
    pub uses: u32,
    pub does: Option<Power>,
    pub sheet: Option<Stats>,
    /// The percentage that start asleep.
    pub sleeps: u32,
    pub traits: Vec<Trait>,
}

impl Kind {
    /// One that does nothing special. It also stands in for a kind that a save names and the catalog has lost.
    pub fn plain(name: &str, class: Class) -> Self {
        Self {
            class,
            name: name.into(),
            title: name.to_owned(),
            about: String::new(),
            sprite: None,
            searched: None,
            disguise: None,
            blocks: false,
            has_lid: false,
            hides_keys: false,
            rolled: false,
            uses: 1,
            does: None,
            sheet: (class == Class::Monster).then_some(PLAIN_MONSTER),
            sleeps: 0,
            traits: Vec::new(),
        }
    }

    pub fn has(&self, wanted: &Trait) -> bool {
        self.traits.contains(wanted)
    }

    /// The first trait's details that `details` picks out.
    pub fn find<'a, T>(&'a self, details: impl FnMut(&'a Trait) -> Option<T>) -> Option<T> {
        self.traits.iter().find_map(details)
    }

    pub fn guard_radius(&self) -> Option<u32> {
        self.find(|part| if let Trait::Guards { radius } = *part { Some(radius) } else { None })
    }

    pub fn ambush_turns(&self) -> Option<u32> {
        self.find(|part| if let Trait::Ambush { turns } = *part { Some(turns) } else { None })
    }

    pub fn blade(&self) -> Option<u32> {
        self.find(|part| if let Trait::Blade { damage } = *part { Some(damage) } else { None })
    }

    /// The names of the kinds that shield it.
    pub fn shields(&self) -> impl Iterator<Item = &str> {
        self.traits
            .iter()
            .filter_map(|part| if let Trait::ShieldedBy(name) = part { Some(name.as_str()) } else { None })
    }

    /// Whether it takes no harm from that terrain, and isn't held by it.
    pub fn is_at_home_in(&self, terrain: &TerrainKind) -> bool {
        self.traits.iter().any(|part| matches!(part, Trait::AtHomeIn(name) if name.eq_ignore_ascii_case(&terrain.name)))
    }

    pub fn flask(&self) -> Option<&Flask> {
        if let Some(Power::Throw(flask)) = &self.does { Some(flask) } else { None }
    }

    pub fn hazard_rule(&self) -> Option<HazardRule> {
        if let Some(Power::Hazard(rule)) = self.does { Some(rule) } else { None }
    }
}

#[derive(Debug)]
pub(crate) struct Catalog {
    /// Never empty; the first is the default.
    themes: Vec<Arc<str>>,
    pub dot: Stats,
    pub terrain: TerrainKinds,
    kinds: Vec<Arc<Kind>>,
    by_lowercase_name: BTreeMap<String, usize>,
}

impl Catalog {
    pub(super) fn new(themes: Vec<Arc<str>>, dot: Stats, kinds: Vec<Kind>, terrain: TerrainKinds) -> Self {
        let by_lowercase_name =
            kinds.iter().enumerate().map(|(index, kind)| (kind.name.to_lowercase(), index)).collect();
        Self { themes, dot, terrain, kinds: kinds.into_iter().map(Arc::new).collect(), by_lowercase_name }
    }

    /// Letter case doesn't matter.
    pub fn kind(&self, name: &str) -> Option<&Arc<Kind>> {
        self.by_lowercase_name.get(&name.to_lowercase()).map(|&index| &self.kinds[index])
    }

    pub fn kind_or_plain(&self, name: &str, class: Class) -> Arc<Kind> {
        self.kind(name).cloned().unwrap_or_else(|| Arc::new(Kind::plain(name, class)))
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.kinds.iter()
    }

    pub fn themes(&self) -> &[Arc<str>] {
        &self.themes
    }

    /// Differs when any number or behaviour does.
    pub fn fingerprint(&self) -> u64 {
        let rules: Vec<_> = self
            .kinds()
            .map(|kind| (&*kind.name, kind.has_lid, kind.uses, &kind.does, kind.sheet, &kind.traits))
            .collect();
        let terrain: Vec<&TerrainKind> = self.terrain.iter().map(|kind| &**kind).collect();
        Stream::new(0)
            .named(&serde_json::to_string(&(self.dot, rules, terrain)).expect("the rules are plain data"))
            .key()
    }
}
