//! A bot that plays the real rules, and the figures of its games. It sees only `Outlook`, and reads no words.

mod choosing;
mod exploring;
mod floors;
mod footprints;
mod games;
mod gifts;
mod items;
mod puzzling;
mod summary;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
mod weighing;

#[cfg(test)]
pub(crate) use choosing::Bot;
#[cfg(test)]
pub(crate) use games::GameOutcome;
pub(crate) use games::{Manner, play_game};
pub(crate) use summary::Summary;
