//! The catalog in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::acts::{Delivery, Technique};
use super::class::Class;
use super::effects::{Effect, Stat};
use super::powers::{Flask, HazardRule, Power, Usage};
use super::spells::Spell;
use super::terrain::{TerrainKind, TerrainKinds};
use super::traits::{Attack, Trait};
use crate::data::Added;
use crate::random::Stream;
use crate::schema::Name;
use crate::source::Source;

/// The loot that leaves decor empty.
pub(crate) const NOTHING: &str = "nothing";
/// The loot that stands for a gift that Dot lacks.
pub(crate) const ANY_GIFT: &str = "gift";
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
    /// In embers. A trader sells only loot that has one.
    pub price: Option<u32>,
    /// Of a kit: the turns from one use of its move to the next, for one with no Speed.
    pub cooldown: u32,
    /// Of a kit: the loot that Dot starts with.
    pub bag: Vec<String>,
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
            price: None,
            cooldown: 7,
            bag: Vec::new(),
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

    pub fn is_a_gift(&self) -> bool {
        self.does == Some(Power::Gift)
    }

    /// What is told when Dot first sees it, if it is a boss.
    pub fn entrance(&self) -> Option<&str> {
        self.find(|part| if let Trait::Boss { entrance } = part { Some(entrance.as_str()) } else { None })
    }

    pub fn is_a_boss(&self) -> bool {
        self.entrance().is_some()
    }

    pub fn next_phase(&self) -> Option<&str> {
        self.find(|part| if let Trait::Becomes(name) = part { Some(name.as_str()) } else { None })
    }

    pub fn legacy(&self) -> Option<&str> {
        self.find(|part| if let Trait::Leaves(name) = part { Some(name.as_str()) } else { None })
    }

    pub fn attacks(&self) -> impl Iterator<Item = &Attack> + Clone {
        self.traits.iter().filter_map(Trait::attack)
    }

    /// By its place among its attacks.
    pub fn spell(&self, index: usize) -> Option<&Spell> {
        if let Attack::Casts(spell) = self.attacks().nth(index)? { Some(spell) } else { None }
    }

    pub fn technique(&self) -> Option<&Technique> {
        if let Some(Power::Technique(technique)) = &self.does { Some(technique) } else { None }
    }

    pub fn delivery(&self) -> Option<Delivery> {
        self.does.as_ref()?.delivery()
    }

    /// Whether it gives Health back.
    pub fn is_a_potion(&self) -> bool {
        matches!(self.does, Some(Power::Use(Usage { effect: Effect::Mend | Effect::Raise(Stat::Health), .. })))
    }

    /// The names of the kinds that shield it.
    pub fn shields(&self) -> impl Iterator<Item = &str> {
        self.traits
            .iter()
            .filter_map(|part| if let Trait::ShieldedBy(name) = part { Some(name.as_str()) } else { None })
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
    /// What was added with its kinds, for whatever draws and plays them.
    pub art: Vec<Added>,
    pub sounds: Vec<Added>,
    pub sprites_named: Vec<SpritesNamed>,
}

/// The sprites that a user's catalog asks for.
#[derive(Clone, Debug)]
pub(crate) struct SpritesNamed {
    pub source: Arc<Source>,
    pub names: Vec<Name>,
}

impl Catalog {
    pub(super) fn new(themes: Vec<Arc<str>>, dot: Stats, kinds: Vec<Kind>, terrain: TerrainKinds) -> Self {
        let by_lowercase_name =
            kinds.iter().enumerate().map(|(index, kind)| (kind.name.to_lowercase(), index)).collect();
        let kinds = kinds.into_iter().map(Arc::new).collect();
        Self {
            themes,
            dot,
            terrain,
            kinds,
            by_lowercase_name,
            art: Vec::new(),
            sounds: Vec::new(),
            sprites_named: Vec::new(),
        }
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

    /// In the order in which they are offered.
    pub fn kits(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.kinds().filter(|kind| kind.class == Class::Kit)
    }

    /// The first, if there are not so many.
    pub fn kit(&self, index: usize) -> Arc<Kind> {
        self.kits().nth(index).or(self.kits().next()).cloned().unwrap_or_else(|| Arc::new(Kind::plain("", Class::Kit)))
    }

    /// Letter case doesn't matter.
    pub fn kit_index(&self, name: &str) -> Option<usize> {
        self.kits().position(|kit| kit.name.to_lowercase() == name.to_lowercase())
    }

    /// Those that pedestals and traders offer.
    pub fn common_gifts(&self) -> Vec<&Arc<Kind>> {
        let left: Vec<&str> = self.kinds().filter_map(|kind| kind.legacy()).collect();
        self.kinds()
            .filter(|kind| kind.is_a_gift() && !left.iter().any(|name| name.eq_ignore_ascii_case(&kind.name)))
            .collect()
    }

    pub fn themes(&self) -> &[Arc<str>] {
        &self.themes
    }

    /// Differs when any number or behaviour does.
    pub fn fingerprint(&self) -> u64 {
        let rules: Vec<_> = self
            .kinds()
            .map(|kind| {
                (&*kind.name, kind.has_lid, kind.uses, &kind.does, kind.sheet, &kind.traits, kind.price, kind.cooldown)
            })
            .collect();
        let terrain: Vec<&TerrainKind> = self.terrain.iter().map(|kind| &**kind).collect();
        Stream::new(0)
            .named(&serde_json::to_string(&(self.dot, rules, terrain)).expect("the rules are plain data"))
            .key()
    }
}
