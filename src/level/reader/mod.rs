//! From the syntax tree to steps.
//!
//! Every reader gives `None` after reporting a mistake, and its caller reads on before giving up,
//! so that one pass finds them all.

mod contents;
mod libraries;
mod names;
mod numbers;
mod phrase;
mod shapes;
mod steps;
mod values;

use std::collections::BTreeMap;
use std::sync::Arc;

use libraries::{Draft, KindTable};
use names::Names;
use numbers::Bounds;
use values::{Call, Signature};

use super::custom::CustomStep;
use super::language::Language;
use super::limits::{MAX_LIGHT, MAX_SIDE};
use super::steps::Name;
use super::syntax::{Node, Value};
use super::{GateEnd, Plan};
use crate::catalog::Catalog;
use crate::dungeon::KindName;
use crate::grid::Region;
use crate::source::{Mistake, Source, did_you_mean};

const VERSION: u32 = 1;
const DEFAULT_MAP: Region = Region::new(0, 0, 64, 56);
const DEFAULT_LIGHT: u32 = 8;
const LEVEL: Signature =
    ("Level", &["name", "steps", "version?", "size?", "theme?", "light?", "templates?", "tables?", "include?"]);

struct Reader<'a> {
    source: &'a Source,
    catalog: &'a Catalog,
    /// Absent when `size` is wrong, so that this isn't blamed on every coordinate.
    map: Option<Region>,
    custom_steps: &'a [CustomStep],
    /// Indices into `drafts`.
    templates: BTreeMap<String, usize>,
    drafts: Vec<Draft<'a>>,
    newly_used: Vec<usize>,
    tables: BTreeMap<String, KindTable>,
    names: Names,
    depth: usize,
    gate_ends: Vec<GateEnd>,
    sets_start: bool,
    mistakes: Vec<Mistake>,
}

/// The files that a level includes. Any mistake in the list is left for [`read`] to report.
pub(super) fn included(tree: &Node, source: &Source, catalog: &Catalog) -> Vec<Name> {
    let mut reader = Reader::new(source, catalog, &[]);
    reader.level(tree).and_then(|call| reader.field(&call, "include", Reader::included)).unwrap_or_default()
}

/// As much of the level as could be read. It must not be built if any mistake was added.
pub(super) fn read(
    tree: &Node,
    libraries: &[Node],
    language: &Language,
    source: &Arc<Source>,
    catalog: &Arc<Catalog>,
    mistakes: &mut Vec<Mistake>,
) -> Option<Plan> {
    let mut reader = Reader { mistakes: std::mem::take(mistakes), ..Reader::new(source, catalog, &language.steps) };
    let plan = reader.level(tree).map(|call| {
        if call.get("size").is_some() {
            reader.map = reader.field(&call, "size", Reader::size);
        }
        reader.field(&call, "include", Reader::included);
        reader.declare(&call, libraries);
        Plan {
            name: reader
                .field(&call, "name", |reader, node| reader.name(node))
                .map(|name| name.text)
                .unwrap_or_default(),
            span: call.span,
            map: reader.map.unwrap_or(Region::new(0, 0, MAX_SIDE as i32, MAX_SIDE as i32)),
            themes: reader.field(&call, "theme", Reader::themes).unwrap_or_else(|| catalog.themes()[..1].to_vec()),
            light: reader.number(&call, "light", Bounds::size(MAX_LIGHT)).unwrap_or(DEFAULT_LIGHT),
            steps: reader.field(&call, "steps", Reader::steps).unwrap_or_default(),
            templates: reader.read_templates(),
            territories: Vec::new(),
            gate_ends: std::mem::take(&mut reader.gate_ends),
            sets_start: reader.sets_start,
            is_staged: reader.names.has_neighborhoods(),
            source: source.clone(),
            catalog: catalog.clone(),
        }
    });
    reader.names.check(&mut reader.mistakes);
    *mistakes = reader.mistakes;
    plan
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, catalog: &'a Catalog, custom_steps: &'a [CustomStep]) -> Self {
        Self {
            source,
            catalog,
            map: Some(DEFAULT_MAP),
            custom_steps,
            templates: BTreeMap::new(),
            drafts: Vec::new(),
            newly_used: Vec::new(),
            tables: BTreeMap::new(),
            names: Names::default(),
            depth: 0,
            gate_ends: Vec::new(),
            sets_start: false,
            mistakes: Vec::new(),
        }
    }

    fn report(&mut self, mistake: Mistake) {
        if !Mistake::are_plenty(&self.mistakes) {
            self.mistakes.push(mistake);
        }
    }

    fn refuse<T>(&mut self, mistake: Mistake) -> Option<T> {
        self.report(mistake);
        None
    }

    fn level(&mut self, tree: &'a Node) -> Option<Call<'a>> {
        let before = self.mistakes.len();
        let call = match &tree.value {
            Value::Group(group) if group.name.is_none() => self.tuple(tree, LEVEL)?,
            Value::Group(group) if group.name.is_some_and(|name| self.source.slice(name) == "Library") => {
                let help = "name it in a level's `include: [\"…\"]`, and check that level";
                return self.refuse(Mistake::new(tree.span, "this is a library, not a level").help(help));
            }
            Value::Group(_) => self.call(tree, "kind of file", &[LEVEL])?,
            _ => return self.wrong_type(tree, "`Level(name: \"…\", steps: […])`"),
        };
        match self.number(&call, "version", Bounds::size(u32::MAX)) {
            Some(version) if version > VERSION => {
                // A later language has words that this one would only misjudge.
                self.mistakes.truncate(before);
                let title = format!("this level is of version {version}, and this Dotdelve reads version {VERSION}");
                self.refuse(Mistake::new(call.get("version")?.span, title).help("get a newer Dotdelve"))
            }
            _ => Some(call),
        }
    }

    fn size(&mut self, node: &'a Node) -> Option<Region> {
        let call = self.tuple(node, ("size", &["width", "height"]))?;
        let [width, height] = ["width", "height"].map(|field| self.number(&call, field, Bounds::size(MAX_SIDE)));
        Some(Region::new(0, 0, width? as i32, height? as i32))
    }

    fn themes(&mut self, node: &'a Node) -> Option<Vec<KindName>> {
        match node.value {
            Value::List(_) => self.list(node, "themes", Self::theme),
            _ => Some(vec![self.theme(node)?]),
        }
    }

    fn theme(&mut self, node: &'a Node) -> Option<KindName> {
        let written = match node.value {
            Value::Word => self.source.slice(node.span).to_owned(),
            _ => self.text(node)?,
        };
        let themes = self.catalog.themes();
        themes.iter().find(|theme| theme.to_lowercase() == written.trim().to_lowercase()).cloned().or_else(|| {
            let help = did_you_mean(&written, themes.iter().map(|theme| &**theme));
            self.refuse(Mistake::new(node.span, format!("there is no theme called `{written}`")).help(help))
        })
    }
}
