//! The rules of play. Dot, monsters, decor and loot are entities, and a turn is a schedule.
//!
//! It runs with no window, and knows no builder, no renderer and no words: what happens is sent as [`Happened`].

mod actors;
mod asking;
mod attacks;
mod board;
mod decor;
mod devices;
mod effects;
mod entering;
mod examining;
mod fights;
mod floor;
mod friends;
mod guiding;
mod happenings;
mod hazards;
mod headless;
mod identity;
mod inventory;
mod item;
mod meeting;
mod minds;
mod moving;
mod notes;
mod odds;
mod outlook;
mod plugin;
mod rewards;
mod routes;
mod rules;
mod sight;
mod sightings;
mod statuses;
mod stepping;
mod temper;
#[cfg(test)]
pub(crate) mod tests;
mod trails;
mod travel;
mod turn;
mod using;
mod vitals;

pub(crate) use actors::{Creature, Friend, Intent, Mind, Mood, Threat, Who};
pub(crate) use board::{Board, Dot, Position, WayDown};
pub(crate) use decor::{Decor, Pain};
pub(crate) use entering::{lay_floor, settle_in};
pub(crate) use floor::{Floor, Wired};
pub(crate) use happenings::{Affected, Behaviour, FiredPiece, Fumble, Happened, Happening, Origin, Story, Upshot};
pub(crate) use hazards::Hazard;
pub(crate) use headless::Game;
pub(crate) use identity::{Appraisal, Bearing, Examined, Identity, Need, Odds, Search};
pub(crate) use item::{Haul, Inventory, Item};
pub(crate) use notes::Note;
pub(crate) use outlook::{Outlook, Whereabouts};
pub(crate) use plugin::RuntimePlugin;
pub(crate) use rewards::Reward;
pub(crate) use routes::Caution;
pub(crate) use sight::{Knowledge, Sight};
pub(crate) use sightings::Sighting;
pub(crate) use statuses::Statuses;
pub(crate) use travel::{Goal, Halt, Travel};
pub(crate) use turn::{Clock, Fate, Killer, Peaceful, RULES_VERSION, TurnTaken, take_turns};
pub(crate) use vitals::{Sheet, Vitals};
