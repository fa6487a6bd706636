//! The level language: reading a file, and finding every mistake that can be found without building.

mod additions;
mod custom;
pub(crate) mod drawing;
pub(crate) mod figures;
mod fitting;
mod flow;
pub(crate) mod graphs;
mod interiors;
mod language;
pub(crate) mod limits;
pub(crate) mod parts;
pub(crate) mod places;
mod plan;
mod reader;
pub(crate) mod rules;
pub(crate) mod steps;
mod streams;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use additions::{ADDED_ART, ADDED_CATALOGS, ADDED_SOUNDS, additions_of, catalog_with, check_the_art};
pub(crate) use custom::{Builder, CustomPlan};
pub use custom::{StepError, StepSite};
pub use language::{Language, Level};
pub(crate) use language::{PATTERNS, additions_in};
pub(crate) use plan::{GateEnd, Plan, Territory};
pub(crate) use reader::file::{LEVEL_FILE, LIBRARY_FILE};
pub(crate) use reader::symbols::{is_a_sort_of_door, legend_words};
