//! All that a level file asks for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::steps::{Puzzle, RoomRef, Steps};
use crate::catalog::Catalog;
use crate::dungeon::{KindName, Signal};
use crate::grid::Region;
use crate::source::{Source, Span};

#[derive(Debug)]
pub(crate) struct Plan {
    pub name: String,
    pub span: Span,
    pub map: Region,
    /// One of these is drawn. Never empty.
    pub themes: Vec<KindName>,
    pub light: u32,
    pub steps: Steps,
    pub templates: Vec<Template>,
    /// Whether it has neighborhoods.
    pub is_staged: bool,
    pub territories: Vec<Territory>,
    pub gate_ends: Vec<GateEnd>,
    /// The puzzle of each gate, by the neighborhood that must leave space for it.
    pub gate_puzzles: Vec<(String, Puzzle)>,
    pub signals: BTreeMap<Signal, String>,
    pub relics: Vec<KindName>,
    /// Whether any step says where Dot starts.
    pub sets_start: bool,
    pub source: Arc<Source>,
    pub catalog: Arc<Catalog>,
}

#[derive(Debug)]
pub(crate) struct Template {
    pub name: String,
    pub steps: Steps,
}

/// Where a neighborhood may come to be, so that a gate built before it can keep out.
#[derive(Debug)]
pub(crate) struct Territory {
    pub name: String,
    pub region: Region,
}

/// A room that a gate names, so that its neighborhood can leave a way to it.
#[derive(Debug)]
pub(crate) struct GateEnd {
    pub neighborhood: String,
    pub room: RoomRef,
    pub other: String,
}
