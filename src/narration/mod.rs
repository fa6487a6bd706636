//! What happened, as lines for the crawl and cues for sound; and what things say of themselves. It changes nothing.

mod cards;
mod effects;
mod fights;
mod forecasts;
mod ground;
mod lines;
mod mechanisms;
mod names;
mod pieces;
mod telling;

pub(crate) use cards::{describe, describe_thing, explain_halt};
pub(crate) use effects::status_fact;
pub(crate) use fights::{ask_about_leaving, intention_words, wisdom};
pub(crate) use forecasts::describe_forecast;
pub(crate) use ground::ask_about_danger;
pub(crate) use lines::Description;
pub(crate) use mechanisms::describe_puzzle;
pub(crate) use names::{cause_of_death, item_label};
pub(crate) use pieces::wants;
#[cfg(test)]
pub(crate) use telling::narrate;
pub(crate) use telling::{NarrationPlugin, announce_happenings};
