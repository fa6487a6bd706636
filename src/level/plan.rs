//! All that a level file asks for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::figures::Expectation;
use super::graphs::Role;
use super::places::{RoomRef, Size};
use super::steps::{Puzzle, Steps};
use crate::catalog::Catalog;
use crate::dungeon::{KindName, Signal};
use crate::grid::Region;
use crate::source::{Mistake, Source, Span};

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
    /// The names of templates' own signals, by `Signal::pending_index`.
    pub pending_signals: Vec<String>,
    pub expectations: Vec<Expectation>,
    pub warnings: Vec<Mistake>,
    pub missing_sprites: Vec<Mistake>,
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
#[derive(Clone, Debug)]
pub(crate) struct Territory {
    pub name: String,
    pub region: Region,
    /// If it has only a size, which the builder finds a place within that region.
    pub size: Option<Size>,
    /// Of its name.
    pub span: Span,
}

/// One end of a gate, so that its neighborhood can leave a way to it.
#[derive(Debug)]
pub(crate) struct GateEnd {
    pub neighborhood: String,
    /// If the gate names none, it takes the room that has that role, or else any.
    pub room: Option<RoomRef>,
    pub role: Role,
    pub other: String,
}
