//! Carries out a level's steps.

mod effort;
mod failure;
mod machine;
mod pace;
mod plugin;
mod services;
mod site;
mod stepper;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use failure::{Cause, Failure};
pub(crate) use pace::Pace;
pub use plugin::{BuildStatus, BuildingPlugin};
pub(crate) use plugin::{Showing, first_proved};
pub use stepper::BuildStepper;
