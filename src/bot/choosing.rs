//! The bot: it plays through the same actions as a person, knowing only what Dot has seen.

use super::exploring::{MOST_IDLE, Memory};
use super::weighing::Stages;
use super::{items, puzzling, tactics, weighing};
use crate::events::Action;
use crate::runtime::Outlook;

pub(crate) struct Bot {
    pub(super) memory: Memory,
    stages: Stages,
    pub(super) is_naive: bool,
    /// Whether anything in sight was hunting Dot when it last chose.
    pub(super) is_hunted: bool,
}

impl Bot {
    pub fn new(outlook: &Outlook) -> Self {
        Self { memory: Memory::new(outlook), stages: Stages::default(), is_naive: false, is_hunted: false }
    }

    pub fn choose(&mut self, outlook: &Outlook) -> Action {
        let sightings: Vec<_> = outlook.sightings().collect();
        self.memory.note(outlook, &sightings);
        self.is_hunted = sightings.iter().any(|sighting| sighting.is_hunting());
        if let Some(action) = puzzling::follow_the_hint(outlook) {
            self.memory.idle = 0;
            return action;
        }
        if !self.is_naive
            && let Some(ware) = outlook.wares().and_then(|wares| items::ware_to_buy(outlook, wares))
        {
            return Action::Buy(ware);
        }

        let react = if self.is_naive { tactics::rush } else { tactics::react };
        let habit = react(outlook, &sightings, &mut self.memory)
            .unwrap_or_else(|| self.memory.next_step(outlook, &sightings, !self.is_naive));
        match self.is_hunted && !self.is_naive && self.memory.idle <= MOST_IDLE {
            true => weighing::best_action(outlook, &sightings, habit, &mut self.stages),
            false => habit,
        }
    }

    /// What keeps it on this floor, as far as it can tell.
    pub fn obstacle(&self, outlook: &Outlook) -> String {
        let foes = outlook.sightings().filter(|sighting| sighting.is_hunting() || sighting.is_guardian());
        let nearest = foes.min_by_key(|foe| foe.cell.steps_to(outlook.here()));
        if let Some((cell, kind)) = nearest.as_ref().and_then(|foe| Some((foe.cell, foe.kind()?))) {
            format!("the {} at {cell}", kind.title)
        } else if outlook.puzzle().is_some_and(|puzzle| !puzzle.is_solved) {
            "a puzzle".to_owned()
        } else if let Some(goal) = self.memory.goal() {
            format!("the way to {goal}")
        } else if let Some((lock, _)) = outlook.locks_met().first() {
            format!("the {} door", lock.mark())
        } else {
            "finding a way on".to_owned()
        }
    }
}
