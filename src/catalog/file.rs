//! The catalog's file format, and its checks.

use std::sync::Arc;

use serde::Deserialize;

use super::behaviour::{WrittenPower, WrittenTrait};
use super::class::Class;
use super::kinds::{Catalog, Kind, Stats};
use super::powers::{Effect, Power, Usage};
use super::traits::{Attack, Trait};
use crate::source::{Contents, Mistake, Report, Source};

const VERSION: u32 = 1;
/// Words that mean something else in a compact line or a legend.
const RESERVED: [&str; 9] = ["avoid", "room", "at", "anywhere", "start", "way_down", "key", "button", "doorway"];

#[derive(Deserialize)]
#[serde(rename = "Catalog", deny_unknown_fields)]
struct CatalogFile {
    version: u32,
    themes: Vec<String>,
    dot: Stats,
    decor: Vec<Entry>,
    loot: Vec<Entry>,
    pain: Vec<Entry>,
    monsters: Vec<Entry>,
    friends: Vec<Entry>,
    hazards: Vec<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Entry {
    name: String,
    title: Option<String>,
    about: String,
    sprite: Option<String>,
    searched: Option<String>,
    disguise: Option<String>,
    blocks: bool,
    has_lid: bool,
    hides_keys: bool,
    rolled: bool,
    uses: Option<u32>,
    does: Option<WrittenPower>,
    sheet: Option<Stats>,
    sleeps: u32,
    traits: Vec<WrittenTrait>,
}

impl Entry {
    fn into_kind(self, class: Class) -> Kind {
        let plain = Kind::plain(&self.name, class);
        Kind {
            title: self.title.unwrap_or(self.name),
            about: self.about,
            sprite: self.sprite,
            searched: self.searched,
            disguise: self.disguise.map(Arc::from),
            blocks: self.blocks,
            has_lid: self.has_lid,
            hides_keys: self.hides_keys,
            rolled: self.rolled,
            uses: self.uses.unwrap_or(1),
            does: self.does.map(Power::from),
            sheet: self.sheet.or(plain.sheet),
            sleeps: self.sleeps,
            traits: self.traits.into_iter().map(Trait::from).collect(),
            ..plain
        }
    }
}

impl Catalog {
    pub fn parse(contents: &Contents) -> Result<Arc<Self>, Report> {
        let source = contents.decode()?;
        let file: CatalogFile = source.deserialize()?;
        let lists = [
            (Class::Decor, file.decor),
            (Class::Loot, file.loot),
            (Class::Pain, file.pain),
            (Class::Monster, file.monsters),
            (Class::Friend, file.friends),
            (Class::Hazard, file.hazards),
        ];
        let kinds =
            lists.into_iter().flat_map(|(class, entries)| entries.into_iter().map(move |entry| entry.into_kind(class)));
        let catalog = Self::new(file.themes.into_iter().map(Arc::from).collect(), file.dot, kinds.collect());
        let mistakes = catalog.mistakes(file.version, &source);
        if mistakes.is_empty() { Ok(Arc::new(catalog)) } else { Err(Report::errors(&source, mistakes)) }
    }

    fn mistakes(&self, version: u32, source: &Source) -> Vec<Mistake> {
        let whole = [
            (
                version != VERSION,
                "version",
                format!("this catalog is of version {version}, and this Dotdelve reads version {VERSION}"),
            ),
            (self.themes().is_empty(), "themes", "the catalog needs at least one theme".to_owned()),
            (self.dot.health == 0, "dot:", "Dot needs some health".to_owned()),
            (
                !self.kinds().any(|kind| kind.hides_keys),
                "decor:",
                "the keys of gates need some decor with `hides_keys: true`".to_owned(),
            ),
        ];
        let whole = whole
            .into_iter()
            .filter(|(is_wrong, ..)| *is_wrong)
            .map(|(_, text, title)| Mistake::new(source.find(text), title));
        let of_kinds = self.kinds().flat_map(|kind| {
            let span = source.find(&format!("name: \"{}\"", kind.name));
            self.faults_of(kind).into_iter().map(move |fault| Mistake::new(span, format!("`{}` {fault}", kind.name)))
        });
        whole.chain(of_kinds).collect()
    }

    fn faults_of(&self, kind: &Arc<Kind>) -> Vec<String> {
        let name = &*kind.name;
        let is_creature = matches!(kind.class, Class::Monster | Class::Friend);
        let is_misspelt = name.is_empty() || name.trim() != name || name.contains(['(', ')', ';', ',']);
        let hides = kind.find(|part| matches!(part, Trait::Ambush { .. }).then_some(())).is_some();
        let needs_points = kind.does.as_ref().is_some_and(Power::needs_rolled_points);
        let plain = [
            (
                self.kind(name).is_some_and(|other| !Arc::ptr_eq(other, kind)),
                "names two kinds; letter case doesn't tell them apart",
            ),
            (
                RESERVED.contains(&name.to_lowercase().as_str()),
                "is a word of the level language, and can't name a kind",
            ),
            (is_misspelt, "is no name: one can't be empty, start or end with a space, or hold ( ) ; or ,"),
            (
                kind.class != Class::Decor && (kind.blocks || kind.has_lid || kind.hides_keys),
                "is not decor, so it can't block, have a lid or hide keys",
            ),
            (
                kind.rolled && !matches!(kind.class, Class::Loot | Class::Pain),
                "is neither loot nor pain, so it can't be rolled",
            ),
            (
                kind.does.as_ref().is_some_and(|power| power.class() != kind.class),
                "has a `does` that belongs in another list",
            ),
            (
                !is_creature && (kind.sheet.is_some() || !kind.traits.is_empty()),
                "is no creature, so it has no sheet and no traits",
            ),
            (kind.sheet.is_some_and(|sheet| sheet.health == 0), "needs some health"),
            (needs_points && !kind.rolled, "does nothing without `rolled: true`, which gives it its points"),
            (
                kind.class != Class::Friend
                    && kind
                        .traits
                        .iter()
                        .any(|part| matches!(part, Trait::Guides | Trait::Lures | Trait::Seeks { .. })),
                "has a trait that only friends can have",
            ),
            (kind.uses == 0, "needs at least one use"),
            (kind.sleeps > 100, "can't sleep more than 100 percent of the time"),
            (hides != kind.disguise.is_some(), "needs both a `disguise` and the trait `Ambush`, or neither"),
        ];
        let mut named: Vec<(&str, Class)> = kind.disguise.iter().map(|disguise| (&**disguise, Class::Decor)).collect();
        if let Some(Power::Use(Usage { effect: Effect::Release(friend), .. })) = &kind.does {
            named.push((friend, Class::Friend));
        }
        for part in &kind.traits {
            match part {
                Trait::Attack(Attack::Summons { kind, .. }) | Trait::ShieldedBy(kind) => {
                    named.push((kind, Class::Monster))
                }
                Trait::Seeks { item, reward, .. } => {
                    named.extend([(item.as_str(), Class::Loot), (reward.as_str(), Class::Loot)])
                }
                _ => {}
            }
        }
        let unknown = named.into_iter().filter(|&(name, class)| self.kind(name).is_none_or(|kind| kind.class != class));
        let unknown = unknown.map(|(name, class)| format!("names `{name}`, which is no kind of {}", class.noun()));
        plain.into_iter().filter(|(is_wrong, _)| *is_wrong).map(|(_, fault)| fault.to_owned()).chain(unknown).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUILT_IN: &str = include_str!("../../assets/catalog.ron");

    #[test]
    fn a_mistake_in_the_catalog_is_shown_at_its_line() {
        for (old, new, cause) in [
            ("name: \"Crate\"", "name: \"avoid\"", "a word of the level language"),
            ("name: \"Crate\"", "nmae: \"Crate\"", "nmae"),
            ("name: \"Chest\"", "name: \"CRATE\"", "names two kinds"),
            ("disguise: \"Chest\"", "disguise: \"Trunk\"", "which is no kind of decor"),
            ("does: Heal", "does: Damage", "belongs in another list"),
            ("(health: 8,", "(health: 0,", "needs some health"),
            ("version: 1", "version: 2", "of version 2"),
        ] {
            let line = BUILT_IN.lines().position(|line| line.contains(old)).unwrap() + 1;
            let error =
                Catalog::parse(&Contents::new("catalog.ron", BUILT_IN.replace(old, new))).unwrap_err().to_string();
            assert!(error.contains(cause) && error.contains(&format!("catalog.ron:{line}:")), "{error}");
        }
    }
}
