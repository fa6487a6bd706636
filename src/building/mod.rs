//! Carries out a level's steps.

mod conditions;
mod connect;
mod contents;
mod failure;
mod gates;
mod graph;
mod growth;
mod job;
mod lanes;
mod machine;
mod passages;
mod paths;
mod placing;
mod plugin;
mod puzzles;
mod rooms;
mod route;
mod site;
mod stamps;
mod stepper;

pub(crate) use failure::Cause;
pub(crate) use plugin::{BuildingPlugin, Pace, Status, first_proved};
pub use stepper::BuildStepper;

#[cfg(test)]
mod tests;
