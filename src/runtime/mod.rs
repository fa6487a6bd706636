//! The rules of play. Dot, monsters, decor and loot are entities, and a turn is a schedule.
//!
//! It runs with no window, and knows no builder, no renderer and no words: what happens is sent as [`Happened`].

mod actors;
mod asking;
mod attacks;
mod board;
mod clearing;
mod dangers;
mod decor;
mod devices;
mod effects;
mod entering;
mod examining;
mod exposure;
mod fights;
mod floor;
mod friends;
mod guiding;
mod happenings;
mod hazards;
mod headless;
mod hurling;
mod identity;
mod inventory;
mod item;
mod landscape;
mod meeting;
mod minds;
mod moving;
mod notes;
mod odds;
mod outlook;
mod planning;
mod plugin;
mod reactions;
mod rewards;
mod routes;
mod rules;
mod shifting;
mod sight;
mod sightings;
mod statuses;
mod stepping;
mod temper;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod throwing;
mod trails;
mod travel;
mod turn;
mod using;
mod visits;
mod vitals;

pub(crate) use actors::{Creature, Friend, Intent, Mind, Mood, Threat, Who};
pub(crate) use board::{Board, Dot, Position, WayDown};
pub(crate) use decor::{Decor, Pain};
pub(crate) use entering::{lay_floor, settle_in};
pub(crate) use exposure::Exposed;
pub(crate) use floor::{Floor, Quarry, Wired};
pub(crate) use happenings::{
    Affected, Behaviour, FiredPiece, Fumble, GroundEvent, Happened, Happening, Origin, PuzzleEvent, Story, Upshot,
};
pub(crate) use hazards::Hazard;
pub(crate) use headless::Game;
pub(crate) use identity::{Appraisal, Bearing, Demand, Examined, Identity, Need, Odds, Search};
pub(crate) use item::{Haul, Inventory, Item};
pub(crate) use landscape::{Alteration, Landscape};
pub(crate) use notes::Note;
pub(crate) use outlook::{Outlook, Whereabouts};
pub(crate) use planning::PlannedMove;
pub(crate) use plugin::RuntimePlugin;
pub(crate) use rewards::Reward;
pub(crate) use routes::Caution;
pub(crate) use sight::{Knowledge, Sight, Unnoticed};
pub(crate) use sightings::Sighting;
pub(crate) use statuses::Statuses;
pub(crate) use throwing::{Forecast, Victim};
pub(crate) use travel::{Goal, Halt, Travel};
pub(crate) use turn::{Clock, Fate, Killer, Peaceful, RULES_VERSION, TurnTaken, take_turns};
pub(crate) use visits::{HintMark, PuzzleView, Standing, Visit};
pub(crate) use vitals::{Sheet, Vitals};
