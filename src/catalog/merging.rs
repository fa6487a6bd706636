//! Lays the catalogs of a level and its campaign over the game's own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::file::{CATALOG_FILE, KIND_LISTS, read_kinds, read_stats, sprites_named_in};
use super::kinds::{Catalog, Kind, SpritesNamed};
use super::terrain_file;
use crate::data::Added;
use crate::schema::{Call, Value};
use crate::source::{Mistake, Report, Source};

/// One added file.
struct Layer<'a> {
    file: &'a Call,
    is_borrowed: bool,
}

impl Catalog {
    /// The files may name each other's kinds. An added kind takes the place of one of its name, or else comes last.
    pub fn with(&self, added: &[Added]) -> Result<Self, Report> {
        let (mut source, mut roots, mut mistakes): (Option<Arc<Source>>, _, _) = (None, Vec::new(), Vec::new());
        let mut is_whole = true;
        for file in added {
            let text = file.contents.decode()?;
            let all = source.insert(source.as_ref().map_or(text.clone(), |before| before.followed_by(&text)));
            let mut analysis = CATALOG_FILE.analyse(all, &[]);
            is_whole &= analysis.is_whole();
            mistakes.append(&mut analysis.mistakes);
            roots.push(analysis.root);
        }
        let layer =
            |(root, added): (_, &Added)| Some(Layer { file: Value::call(root)?, is_borrowed: added.is_borrowed });
        let layers: Vec<Layer> = roots.iter().zip(added).filter_map(layer).collect();
        let mut catalog = self.overlaid_with(if is_whole { &layers } else { &[] }, &mut mistakes);
        let Some(source) = source else { return Ok(catalog) };
        let names = layers.iter().flat_map(|layer| sprites_named_in(layer.file)).collect();
        catalog.sprites_named.push(SpritesNamed { source: source.clone(), names });
        if mistakes.is_empty() { Ok(catalog) } else { Err(Report::errors(&source, mistakes)) }
    }

    fn overlaid_with(&self, layers: &[Layer], mistakes: &mut Vec<Mistake>) -> Self {
        let own = read_kinds(winners(layers, &KIND_LISTS, |name| self.kind(name).is_some()), mistakes);
        let mut kinds: Vec<Kind> = self.kinds().map(|kind| Kind::clone(kind)).collect();
        let mut places: BTreeMap<_, _> = self.kinds().map(|kind| kind.name.to_lowercase()).zip(0..).collect();
        let mut entries = Vec::new();
        for (kind, entry) in own {
            // A second of one name comes last, where the checks find it.
            let place = places.remove(&kind.name.to_lowercase()).unwrap_or(kinds.len());
            match kinds.get_mut(place) {
                Some(former) if former.class != kind.class => {
                    let title = format!("`{}` is already a kind of {}", kind.name, former.class.noun());
                    mistakes.push(Mistake::new(entry["name"].span, title).help("give yours another name"));
                    continue;
                }
                Some(former) => *former = kind,
                None => kinds.push(kind),
            }
            entries.push((place, entry));
        }
        let mut themes = self.themes().to_vec();
        let mut known: BTreeSet<String> = themes.iter().map(|theme| theme.to_ascii_lowercase()).collect();
        let named = layers.iter().flat_map(|layer| layer.file["themes"].items()).filter_map(Value::text);
        themes.extend(named.filter(|theme| known.insert(theme.to_ascii_lowercase())).map(Arc::from));
        let dot =
            layers.iter().rev().filter(|layer| !layer.is_borrowed).find_map(|layer| read_stats(&layer.file["dot"]));
        let is_a_style = |name: &str| self.terrain.styles.iter().any(|style| style.name.eq_ignore_ascii_case(name));
        let terrain = terrain_file::read(
            winners(layers, &terrain_file::LISTS, |name| self.terrain.named(name).is_some()),
            winners(layers, &[("styles", ())], is_a_style).into_iter().map(|((), style)| style),
            Some(&self.terrain),
            mistakes,
        );
        let mut catalog = Self::new(themes, dot.unwrap_or(self.dot), kinds, terrain);
        catalog.sprites_named.clone_from(&self.sprites_named);
        if let Some((_, entry)) = entries.first() {
            catalog.check_keys_can_be_hidden(entry.span, mistakes);
        }
        catalog.check_entries(entries, mistakes);
        catalog
    }
}

/// The entries that count for one name.
struct Winner<'a, Tag> {
    /// How many other names came before this one first did.
    order: usize,
    /// The index of the layer that the entries are from.
    layer: usize,
    /// Several only if that layer gives the name twice, which the checks then report.
    entries: Vec<(Tag, &'a Call)>,
}

/// The entries that count, each with its list's tag, in the order in which their names first come.
///
/// A later layer takes a name from an earlier one, unless it is borrowed: such a layer only adds new names.
fn winners<'a, Tag: Copy>(
    layers: &[Layer<'a>],
    lists: &[(&str, Tag)],
    is_known: impl Fn(&str) -> bool,
) -> Vec<(Tag, &'a Call)> {
    let mut by_name: BTreeMap<String, Winner<'a, Tag>> = BTreeMap::new();
    for (index, layer) in layers.iter().enumerate() {
        for &(list, tag) in lists {
            for entry in layer.file[list].items().iter().filter_map(Value::call) {
                let Some(name) = entry["name"].text().filter(|name| !(layer.is_borrowed && is_known(name))) else {
                    continue;
                };
                let fresh = Winner { order: by_name.len(), layer: index, entries: Vec::new() };
                let winner = by_name.entry(name.to_lowercase()).or_insert(fresh);
                if winner.layer != index && !layer.is_borrowed {
                    winner.layer = index;
                    winner.entries.clear();
                }
                if winner.layer == index {
                    winner.entries.push((tag, entry));
                }
            }
        }
    }
    let mut found: Vec<_> = by_name.into_values().collect();
    found.sort_by_key(|winner| winner.order);
    found.into_iter().flat_map(|winner| winner.entries).collect()
}
