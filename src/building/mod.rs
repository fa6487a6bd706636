//! Carries out a level's steps.

mod conditions;
mod connect;
mod contents;
mod custom;
mod failure;
mod gates;
mod graph;
mod groups;
mod growth;
mod job;
mod lanes;
mod machine;
mod offers;
mod pace;
mod passages;
mod paths;
mod placing;
mod plugin;
mod puzzles;
mod rooms;
mod route;
mod site;
mod space;
mod stamps;
mod stepper;

pub(crate) use failure::{Cause, Failure};
pub(crate) use pace::Pace;
pub use plugin::{BuildStatus, BuildingPlugin};
pub(crate) use plugin::{Showing, first_proved};
pub use stepper::BuildStepper;

#[cfg(test)]
mod tests;
