//! One file for each kind of step. Steps are functions over the services.

pub(super) mod choices;
pub(super) mod conditions;
pub(super) mod connect;
pub(super) mod contents;
pub(super) mod context;
pub(super) mod custom;
pub(super) mod cycles;
pub(super) mod draft;
mod drawings;
pub(super) mod encounters;
pub(super) mod furnishing;
pub(super) mod gates;
pub(super) mod graphs;
mod outlining;
pub(super) mod passages;
pub(super) mod paths;
pub(super) mod puzzle_rooms;
pub(super) mod puzzles;
pub(super) mod rivers;
pub(super) mod rooms;
pub(super) mod settling;
mod sketches;
mod snags;
pub(super) mod terrain;
mod yards;
