//! The level language's schema, and how each of its forms becomes a step.
//!
//! Each file here holds some forms, each with the function that reads it. Those give `None` after a mistake has been
//! reported, and their callers read on, so that one pass finds them all.

mod conditions;
mod contents;
pub(super) mod definitions;
pub(super) mod file;
mod gates;
mod graphs;
mod instances;
mod kinds;
mod legends;
mod lines;
mod links;
mod mechanisms;
mod names;
mod phrase;
mod places;
mod puzzles;
mod shapes;
mod state;
pub(super) mod steps;
pub(super) mod symbols;
mod templates;
mod terrain;
