//! What the tables of the bot's summary share.

use super::games::FloorPlayed;
use crate::source::plainly;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FloorKey {
    pub depth: u32,
    pub name: String,
}

impl FloorKey {
    pub fn of(played: &FloorPlayed) -> Self {
        Self { depth: played.depth, name: plainly(&played.name) }
    }
}

pub(super) fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}
