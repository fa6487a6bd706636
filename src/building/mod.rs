//! Carries out a level's steps.

mod anchors;
mod arranging;
mod demand;
mod effort;
mod failure;
mod figures;
mod frames;
mod inventing;
mod job;
mod machine;
mod marks;
mod pace;
mod plugin;
mod room_names;
mod services;
mod showing;
mod site;
mod status;
mod stepper;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use demand::{Demand, Interest};
pub(crate) use failure::{Cause, Failure};
pub(crate) use figures::measure;
pub(crate) use inventing::invent;
pub(crate) use job::{STACK_BYTES, Timing};
pub use plugin::BuildingPlugin;
pub(crate) use plugin::first_proved;
pub(crate) use showing::Showing;
pub use status::BuildStatus;
pub(crate) use status::BuildView;
pub use stepper::BuildStepper;
