//! The bot: it plays through the same actions as a person, knowing only what Dot has seen.

use super::exploring::Memory;
use super::{puzzling, tactics};
use crate::events::Action;
use crate::runtime::Outlook;

pub(crate) struct Bot {
    pub(super) memory: Memory,
    pub is_naive: bool,
    /// Whether anything in sight was hunting Dot when it last chose.
    pub is_hunted: bool,
}

impl Bot {
    pub fn new(outlook: &Outlook) -> Self {
        Self { memory: Memory::new(outlook), is_naive: false, is_hunted: false }
    }

    pub fn choose(&mut self, outlook: &Outlook) -> Action {
        let sightings: Vec<_> = outlook.sightings().collect();
        self.memory.note(outlook, &sightings);
        self.is_hunted = sightings.iter().any(|sighting| sighting.is_hunting());
        if let Some(action) = puzzling::follow_the_hint(outlook) {
            self.memory.idle = 0;
            return action;
        }
        let react = if self.is_naive { tactics::rush } else { tactics::react };
        react(outlook, &sightings, &mut self.memory).unwrap_or_else(|| self.memory.next_step(outlook, &sightings))
    }
}
