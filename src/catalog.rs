//! The kinds of decor, loot, pain, monsters and hazards, read from `assets/catalog.ron`.

use std::sync::Arc;

use ron::extensions::Extensions;
use serde::Deserialize;

use crate::source::{Contents, Mistake, Report, Source, Span};

const VERSION: u32 = 1;
/// Words that mean something else in a compact line or a legend.
const RESERVED: [&str; 9] = ["avoid", "room", "at", "anywhere", "start", "way_down", "key", "button", "doorway"];
/// The loot that leaves decor empty.
pub(crate) const NOTHING: &str = "nothing";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Decor,
    Loot,
    Pain,
    Monster,
    Hazard,
}

impl Class {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Decor => "decor",
            Self::Loot => "loot",
            Self::Pain => "pain",
            Self::Monster => "monster",
            Self::Hazard => "hazard",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub class: Class,
    pub name: Arc<str>,
    /// What players read.
    pub title: String,
    pub sprite: Option<String>,
    /// The sprite of decor that has been searched, if it differs.
    pub searched: Option<String>,
    /// The kind that players take a monster for.
    pub disguise: Option<Arc<str>>,
    pub blocks: bool,
    /// Whether a gate may hide its key in this decor.
    pub hides_keys: bool,
    /// Whether it is written with points: `health(2,5)`.
    pub rolled: bool,
}

#[derive(Debug)]
pub(crate) struct Catalog {
    /// Never empty; the first is the default.
    themes: Vec<Arc<str>>,
    kinds: Vec<Kind>,
}

impl Catalog {
    pub fn parse(contents: &Contents) -> Result<Arc<Self>, Report> {
        let source = contents.decode()?;
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let file: CatalogFile = options.from_str(source.text()).map_err(|error| {
            let span = source.span_at(error.span.start.line, error.span.start.col);
            Report::errors(&source, vec![Mistake::new(span, error.code.to_string())])
        })?;
        let version = file.version;
        let catalog = Self::from(file);
        let mistakes = catalog.mistakes(version, &source);
        if mistakes.is_empty() { Ok(Arc::new(catalog)) } else { Err(Report::errors(&source, mistakes)) }
    }

    /// Letter case doesn't matter.
    pub fn kind(&self, name: &str) -> Option<&Kind> {
        let folded = || name.chars().flat_map(char::to_lowercase);
        self.kinds.iter().find(|kind| kind.name.chars().flat_map(char::to_lowercase).eq(folded()))
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.iter()
    }

    pub fn themes(&self) -> &[Arc<str>] {
        &self.themes
    }

    /// What players read for a kind.
    pub fn title<'a>(&'a self, name: &'a str) -> &'a str {
        self.kind(name).map_or(name, |kind| &kind.title)
    }

    fn mistakes(&self, version: u32, source: &Source) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        let mut blame = |text: &str, title: String| {
            let span = source.text().rfind(text).map_or_else(Span::default, |at| Span::new(at..at + text.len()));
            mistakes.push(Mistake::new(span, title));
        };
        if version != VERSION {
            blame(
                "version",
                format!("this catalog is of version {version}, and this Dotdelve reads version {VERSION}"),
            );
        }
        if self.themes.is_empty() {
            blame("themes", "the catalog needs at least one theme".to_owned());
        }
        if !self.kinds().any(|kind| kind.hides_keys) {
            blame("decor", "the catalog needs some decor with `hides_keys: true`, for the keys of gates".to_owned());
        }
        for kind in &self.kinds {
            let (name, quoted) = (&kind.name, format!("\"{}\"", kind.name));
            if self.kind(name).is_some_and(|first| !std::ptr::eq(first, kind)) {
                blame(&quoted, format!("two kinds are named `{name}`; letter case doesn't tell them apart"));
            }
            if RESERVED.contains(&name.to_lowercase().as_str()) {
                blame(&quoted, format!("`{name}` is a word of the level language, and can't name a kind"));
            }
            if name.is_empty() || name.trim() != &**name || name.contains(['(', ')', ';', ',']) {
                blame(
                    &quoted,
                    "a kind's name can't be empty, start or end with a space, or hold ( ) ; or ,".to_owned(),
                );
            }
            if kind.class != Class::Decor && (kind.blocks || kind.hides_keys) {
                blame(&quoted, format!("`{name}` is not decor, so it can't block its cell or hide keys"));
            }
            if kind.rolled && !matches!(kind.class, Class::Loot | Class::Pain) {
                blame(&quoted, format!("`{name}` is neither loot nor pain, so it can't be rolled"));
            }
            if let Some(disguise) = kind.disguise.as_ref().filter(|disguise| self.kind(disguise).is_none()) {
                blame(&format!("\"{disguise}\""), format!("`{name}` is disguised as `{disguise}`, which is no kind"));
            }
        }
        mistakes
    }
}

#[derive(Deserialize)]
#[serde(rename = "Catalog", deny_unknown_fields)]
struct CatalogFile {
    version: u32,
    themes: Vec<String>,
    decor: Vec<Entry>,
    loot: Vec<Entry>,
    pain: Vec<Entry>,
    monsters: Vec<Entry>,
    hazards: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    title: Option<String>,
    sprite: Option<String>,
    searched: Option<String>,
    disguise: Option<String>,
    #[serde(default)]
    blocks: bool,
    #[serde(default)]
    hides_keys: bool,
    #[serde(default)]
    rolled: bool,
}

impl From<CatalogFile> for Catalog {
    fn from(file: CatalogFile) -> Self {
        let lists = [
            (Class::Decor, file.decor),
            (Class::Loot, file.loot),
            (Class::Pain, file.pain),
            (Class::Monster, file.monsters),
            (Class::Hazard, file.hazards),
        ];
        let kinds = lists.into_iter().flat_map(|(class, entries)| {
            entries.into_iter().map(move |entry| Kind {
                class,
                name: entry.name.as_str().into(),
                title: entry.title.unwrap_or(entry.name),
                sprite: entry.sprite,
                searched: entry.searched,
                disguise: entry.disguise.map(Arc::from),
                blocks: entry.blocks,
                hides_keys: entry.hides_keys,
                rolled: entry.rolled,
            })
        });
        Self { themes: file.themes.into_iter().map(Arc::from).collect(), kinds: kinds.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUILT_IN: &str = include_str!("../assets/catalog.ron");

    #[test]
    fn a_mistake_in_the_catalog_is_shown_at_its_line() {
        for (old, new, cause) in [
            ("name: \"Crate\"", "name: \"CHEST\"", "two kinds are named `CHEST`"),
            ("name: \"Crate\"", "name: \"avoid\"", "a word of the level language"),
            ("name: \"Crate\"", "nmae: \"Crate\"", "nmae"),
            ("disguise: \"Chest\"", "disguise: \"Trunk\"", "which is no kind"),
            ("version: 1", "version: 2", "of version 2"),
        ] {
            let line = BUILT_IN.lines().position(|line| line.contains(old)).unwrap() + 1;
            let error =
                Catalog::parse(&Contents::new("catalog.ron", BUILT_IN.replace(old, new))).unwrap_err().to_string();
            assert!(error.contains(cause) && error.contains(&format!("catalog.ron:{line}:")), "{error}");
        }
    }
}
