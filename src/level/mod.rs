//! The level language: reading a file, and finding every mistake that can be found without building.

mod custom;
mod fitting;
mod flow;
mod language;
pub(crate) mod limits;
mod reader;
pub(crate) mod rules;
pub(crate) mod steps;
mod streams;
mod syntax;
#[cfg(test)]
pub(crate) mod tests;

use std::path::Path;
use std::sync::Arc;

use steps::{RoomRef, Steps};

pub(crate) use custom::{Builder, CustomPlan};
pub use custom::{StepError, StepSite};
pub use language::Language;
pub(crate) use syntax::first_word;

use crate::catalog::Catalog;
use crate::data::{Data, LevelFile};
use crate::dungeon::KindName;
use crate::grid::Region;
use crate::source::{Report, Source, Span};

/// A level file that has been read and checked. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Level(Arc<Plan>);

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

impl Level {
    /// Reads a level file, in UTF-8 or UTF-16, against the built-in catalog.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Report> {
        Language::new().read(path)
    }

    /// Reads a level from text. Errors call it `file_name`. It can include only the built-in libraries.
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Report> {
        Language::new().parse(file_name, text)
    }

    /// The name that the file gives it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn load(file: &LevelFile, data: &Data) -> Result<Self, Report> {
        Language::new().load(file, data).level
    }

    /// Whether both come from the same reading of a file.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.0
    }
}
