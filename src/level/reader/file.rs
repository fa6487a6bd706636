//! A whole level, with the templates and tables of its own and of the libraries that it includes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::definitions::Library;
use super::graphs::PATTERN;
use super::state::{Claims, Reader, WEIGHT};
use super::steps::STEP_LIST;
use super::terrain::THEMES;
use crate::catalog::Catalog;
use crate::grid::Region;
use crate::level::additions::{ADDED_ART, ADDED_CATALOGS, ADDED_SOUNDS};
use crate::level::custom::CustomStep;
use crate::level::figures::{Expectation, Figure};
use crate::level::limits::{MAX_LIBRARIES, MAX_LIGHT, MAX_SIDE, MAX_TEMPLATE_VALUES};
use crate::level::plan::Plan;
use crate::level::rules;
use crate::schema::{Analysis, Bounds, Call, Field, FileKind, Form, Name, OwnForm, Type, Value};
use crate::source::{Mistake, Source};

const DEFAULT_MAP: Region = Region::new(0, 0, 64, 56);
const SIDE: Type = Type::Number(Bounds::size(MAX_SIDE));

static TEMPLATES: Field = Field::optional(
    "templates",
    Type::Table { key: &Type::Name, value: &Type::Template(&STEP_LIST), example: "{\"name\": [steps]}" },
    "Named lists of steps, for `Use`.",
);
static PATTERNS: Field = Field::optional(
    "patterns",
    Type::Table {
        key: &Type::Name,
        value: &Type::Template(&Type::Tuple(&PATTERN)),
        example: "{\"name\": (links: […])}",
    },
    "Named loops, for `Cycles`.",
);

static BOUND: Form = Form {
    name: "bound",
    help: "What one of the survey's figures must be.",
    fields: &[
        Field::required("figure", Type::Word, "As the survey's JSON calls it, such as `dead_ends`."),
        Field::required("within", Type::Amount(Bounds::from_zero(u32::MAX)), "Such as `0..=4`."),
    ],
};

static ENTRIES: Type = Type::list(&Type::Tuple(&WEIGHTED_KIND), "`(weight, \"kind\")` pairs");
static TABLES: Field = Field::optional(
    "tables",
    Type::Table { key: &Type::Name, value: &ENTRIES, example: "{\"name\": [(3, \"Ghost\")]}" },
    "Named lists of kinds, for `From`.",
);

static WEIGHTED_KIND: Form = Form {
    name: "entry",
    help: "One kind of a table.",
    fields: &[WEIGHT, Field::required("kind", Type::Text, "A kind of the catalog.")],
};

static SIZE: Form = Form {
    name: "size",
    help: "The size of the map.",
    fields: &[Field::required("width", SIDE, "In cells."), Field::required("height", SIDE, "In cells.")],
};

static LEVEL: Form = Form {
    name: "Level",
    help: "What a dungeon is built from.",
    fields: &[
        Field::required("name", Type::Name, "Players see it."),
        Field::required("steps", STEP_LIST, "They run in order."),
        Field::optional("version", Type::Number(Bounds::size(u32::MAX)), "Of the language.").or_number(1),
        Field::optional("size", Type::Tuple(&SIZE), "64 by 56 if left out."),
        Field::optional("theme", THEMES, "Its colours; of a list, one is drawn. The catalog's first if left out."),
        Field::optional("light", Type::Number(Bounds::size(MAX_LIGHT)), "How far Dot sees, in cells.").or_number(8),
        TEMPLATES,
        TABLES,
        Field::optional(
            "include",
            Type::list_or_none(&Type::Name, "files"),
            "Libraries, by their paths from this file.",
        ),
        Field::optional(
            "expect",
            Type::list_or_none(&Type::Tuple(&BOUND), "`(\"figure\", range)` pairs"),
            "A seed that is outside one of these fails.",
        ),
        PATTERNS,
        ADDED_CATALOGS,
        ADDED_ART,
        ADDED_SOUNDS,
    ],
};

static LIBRARY: Form = Form {
    name: "Library",
    help: "Templates, tables and patterns for levels to include.",
    fields: &[TEMPLATES, TABLES, PATTERNS],
};

pub(crate) static LEVEL_FILE: FileKind = FileKind {
    noun: "level",
    root: Type::Tuple(&LEVEL),
    version: 1,
    how_to_start: "a level starts with `Level(name: \"…\", steps: [`; `dotdelve new FILE` writes one to start from",
};

pub(crate) static LIBRARY_FILE: FileKind = FileKind {
    noun: "library",
    root: Type::Tuple(&LIBRARY),
    version: 1,
    how_to_start: "a library starts with `Library(templates: {`",
};

/// The files that a level includes.
pub(crate) fn included(level: &Value, mistakes: &mut Vec<Mistake>) -> Vec<Name> {
    let Some(list) = level.call().map(|level| &level["include"]) else { return Vec::new() };
    if list.items().len() > MAX_LIBRARIES {
        mistakes.push(Mistake::new(list.span, format!("this is over the limit of {MAX_LIBRARIES} included files")));
        return Vec::new();
    }
    let mut names: Vec<Name> = Vec::new();
    for name in list.items().iter().filter_map(Value::name) {
        if names.iter().any(|other| other.text == name.text) {
            mistakes.push(Mistake::new(name.span, format!("{name} is included twice")));
        } else {
            names.push(name);
        }
    }
    names
}

/// As much of the level as could be read; none if its brackets don't match. It must not be built if there is any mistake.
pub(crate) fn read_plan(
    analysis: &Analysis,
    libraries: &[Library],
    custom_steps: &[CustomStep],
    own_forms: &[OwnForm],
    source: &Arc<Source>,
    catalog: &Arc<Catalog>,
    mistakes: &mut Vec<Mistake>,
) -> Option<Plan> {
    let level = analysis.root.call()?;
    let size = |size: &Call| Some(Region::new(0, 0, size["width"].number()? as i32, size["height"].number()? as i32));
    // In a broken file, the size may be written where it could not be found.
    let map = if level["size"].is_given() {
        level["size"].call().and_then(size)
    } else {
        analysis.is_whole().then_some(DEFAULT_MAP)
    };
    let mut reader = Reader {
        is_whole: analysis.is_whole(),
        source,
        catalog,
        custom_steps,
        map,
        own_forms,
        definitions: Vec::new(),
        template_names: BTreeMap::new(),
        needs_instances: Vec::new(),
        templates: Vec::new(),
        patterns: Vec::new(),
        newly_used: Vec::new(),
        instances: Vec::new(),
        arguments_asked: Vec::new(),
        budget: MAX_TEMPLATE_VALUES,
        is_rehearsing: false,
        is_checking_only: false,
        tables: BTreeMap::new(),
        claims: Claims::default(),
        depth: 0,
        mistakes: Vec::new(),
    };
    let own = reader.declare_all(level, libraries);
    let themes = reader.themes(&level["theme"]).unwrap_or_else(|| catalog.themes()[..1].to_vec());
    let steps = reader.steps(&level["steps"]).unwrap_or_default();
    let expectations = reader.list(&level["expect"], Reader::expectation).unwrap_or_default();
    reader.read_templates(own);
    // A template that is read again has the mistakes of its text again.
    reader.mistakes.retain(|mistake| !mistakes.contains(mistake));
    if !analysis.is_whole() {
        mistakes.extend(reader.mistakes.into_iter().filter(|mistake| analysis.is_sure_of(mistake.span)));
        return None;
    }
    let Reader { claims, templates, mistakes: of_meaning, .. } = reader;
    mistakes.extend(of_meaning);
    claims.names.check(mistakes);
    Some(Plan {
        name: level["name"].string().unwrap_or_default(),
        span: level.span,
        map: map.unwrap_or(Region::new(0, 0, MAX_SIDE as i32, MAX_SIDE as i32)),
        themes,
        light: level["light"].number().unwrap_or(MAX_LIGHT),
        steps,
        templates,
        is_staged: claims.names.has_neighborhoods(),
        territories: Vec::new(),
        gate_ends: claims.gate_ends,
        gate_puzzles: claims.gate_puzzles,
        signals: claims.signals,
        pending_signals: claims.pending_signals,
        expectations,
        warnings: claims.warnings,
        missing_sprites: Vec::new(),
        relics: claims.relics,
        sets_start: claims.sets_start,
        source: source.clone(),
        catalog: catalog.clone(),
    })
}

impl Reader<'_> {
    fn expectation(&mut self, value: &Value) -> Option<Expectation> {
        let (name, within) = (value.call()?["figure"].name()?, value.call()?["within"].amount()?);
        let Some(figure) =
            Figure::ALL.into_iter().find(|figure| figure.key() == name.text || figure.title() == name.text)
        else {
            return self.refuse(rules::unknown("figure", &name.text, name.span, Figure::ALL.map(Figure::key)));
        };
        Some(Expectation { figure, within, span: value.span })
    }
}
