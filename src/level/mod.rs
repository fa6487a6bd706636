//! The level language: reading a file, and finding every mistake that can be found without building.

mod custom;
mod fitting;
mod flow;
mod language;
pub(crate) mod limits;
mod plan;
mod reader;
pub(crate) mod rules;
pub(crate) mod steps;
mod streams;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use custom::{Builder, CustomPlan};
pub use custom::{StepError, StepSite};
pub use language::{Language, Level};
pub(crate) use plan::{GateEnd, Plan};
pub(crate) use reader::file::{LEVEL_FILE, LIBRARY_FILE};
