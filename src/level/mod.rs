//! The level language: reading a file, and finding every mistake that can be found without building.

mod fitting;
mod flow;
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

use crate::catalog::Catalog;
use crate::data::{CATALOG, Data};
use crate::dungeon::{KindName, Region};
use crate::source::{Contents, Report, Source, Span};

/// A level file that has been read and checked. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Level(Arc<Plan>);

#[derive(Debug)]
pub(crate) struct Plan {
    pub name: String,
    pub span: Span,
    pub map: Region,
    pub theme: KindName,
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
        Self::from_files(&Contents::read(path.as_ref()), &Data::default().read(CATALOG))
    }

    /// Reads a level from text. Errors call it `file_name`.
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Report> {
        Self::from_files(&Contents::new(file_name, text), &Data::default().read(CATALOG))
    }

    /// The name that the file gives it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn from_files(level: &Contents, catalog: &Contents) -> Result<Self, Report> {
        let catalog = Catalog::parse(catalog)?;
        let source = level.decode()?;
        let mut mistakes = Vec::new();
        let plan = syntax::parse(&source, &mut mistakes)
            .and_then(|tree| reader::read(&tree, &source, &catalog, &mut mistakes));
        let Some(mut plan) = plan else { return Err(Report::errors(&source, mistakes)) };
        plan.territories = flow::check(&plan, &mut mistakes);
        if !mistakes.is_empty() {
            return Err(Report::errors(&source, mistakes));
        }
        streams::assign(&mut plan);
        Ok(Self(Arc::new(plan)))
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.0
    }
}
