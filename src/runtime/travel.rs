//! Exploring by one key, and travel to a cell or the Way Down.
//!
//! An errand only chooses actions. They go through the same door as key presses.

use bevy::prelude::*;

use super::floor::Play;
use super::hazards::Hazard;
use super::outlook::{Caution, Outlook, Sighting};
use super::sight::{Knowledge, Sight};
use super::{Fate, describing};
use crate::catalog::Class;
use crate::dungeon::Look;
use crate::events::Action;
use crate::grid::Cell;
use crate::source::counted;

/// With a hunter this many steps off, one more press of the key would walk her into its blows.
const TOO_NEAR_TO_EXPLORE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Explore,
    Cell(Cell),
    WayDown,
}

#[derive(Resource, Clone, Debug)]
pub(crate) struct Errand {
    goal: Goal,
    /// Her health at the last step; none before the first, which she takes whatever is in sight.
    health: Option<u32>,
    is_done: bool,
}

impl Errand {
    pub fn new(goal: Goal) -> Self {
        Self { goal, health: None, is_done: false }
    }

    /// The next action; or else the errand is over, perhaps with something to say about why.
    pub fn next(&mut self, world: &World) -> Result<Action, Option<String>> {
        if self.is_done || *world.resource::<Fate>() != Fate::Playing {
            return Err(None);
        }
        let outlook = Outlook::of(world);
        let health = outlook.sheet().health;
        let has_set_out = self.health.is_some();
        if let Some(before) = self.health.replace(health) {
            if let Some(news) = &world.resource::<Sight>().news {
                return Err(Some(format!("Dot stops. Newly in sight: {news}.")));
            }
            if health < before || outlook.sightings().any(|sighting| sighting.is_hunting()) {
                return Err(None);
            }
        }
        let is_at_her_heels =
            |foe: &Sighting| foe.is_hunting() && foe.cell.steps_to(outlook.here()) <= TOO_NEAR_TO_EXPLORE;
        if let Some(foe) = outlook.sightings().find(is_at_her_heels).filter(|_| self.goal == Goal::Explore) {
            return Err(Some(format!(
                "Dot can't explore with {} so near. Fight, or step away.",
                describing::the(world, foe.entity)
            )));
        }
        let targets = self.targets(&outlook)?;
        let is_goal = |cell| {
            targets.contains(&cell) || (self.goal == Goal::Explore && outlook.knowledge(cell) == Knowledge::Unseen)
        };
        let caution = Caution { hazards: true, one_way_passages: self.goal == Goal::Explore, monsters: true };
        let route = outlook
            .route(Caution { one_way_passages: true, ..caution }, is_goal)
            .or_else(|| outlook.route(caution, is_goal))
            // She walks up to what is in the way, to show where it is.
            .or_else(|| {
                let risky = outlook.route(Caution { hazards: false, ..caution }, is_goal)?;
                (self.goal == Goal::Explore && outlook.is_passable(risky[0], caution)).then_some(risky)
            });
        let Some(route) = route else { return Err(self.excuse(&outlook, is_goal)) };

        let (here, next) = (outlook.here(), route[0]);
        let direction = here.direction_to(next).ok_or(None)?;
        let is_hazard = world.those_at::<Hazard>(next).iter().any(|&hazard| !world.has::<super::Blunted>(hazard));
        // She enters a hazard only if it was pointed at from right beside it.
        if is_hazard && outlook.knowledge(next) > Knowledge::Unseen && (has_set_out || self.goal != Goal::Cell(next)) {
            return Err(Some("Dot stops short of the hazard.".to_owned()));
        }
        self.is_done = self.goal != Goal::Explore && route.len() == 1 && outlook.is_open(direction);
        Ok(Action::Move(direction))
    }

    fn targets(&self, outlook: &Outlook) -> Result<Vec<Cell>, Option<String>> {
        let cells_of = |is_wanted: &dyn Fn(&Look) -> bool| {
            outlook
                .sightings()
                .filter(|sighting| is_wanted(&sighting.look))
                .map(|sighting| sighting.cell)
                .collect::<Vec<_>>()
        };
        match self.goal {
            Goal::Cell(cell) if cell == outlook.here() || outlook.knowledge(cell) == Knowledge::Unseen => Err(None),
            Goal::Cell(cell) => Ok(vec![cell]),
            Goal::WayDown => Some(cells_of(&|look| *look == Look::WayDown))
                .filter(|cells| !cells.is_empty())
                .ok_or(Some("Dot hasn't found the Way Down yet.".to_owned())),
            Goal::Explore => {
                let is_loot = |name: &str| outlook.catalog().kind(name).is_some_and(|kind| kind.class == Class::Loot);
                let mut cells =
                    cells_of(&|look| matches!(look, Look::Key(_)) || matches!(look, Look::Kind(name) if is_loot(name)));
                cells.extend(
                    outlook
                        .sightings()
                        // Not a clue that she has read, nor a button whose turn matters.
                        .filter(|sighting| {
                            matches!(sighting.look, Look::Clue | Look::Button { pressed: false, .. })
                                && !sighting.is_flagged
                        })
                        .map(|sighting| sighting.cell),
                );
                cells.retain(|&cell| {
                    outlook.is_passable(cell, Caution { hazards: true, one_way_passages: true, monsters: true })
                });
                Ok(cells)
            }
        }
    }

    fn excuse(&self, outlook: &Outlook, is_goal: impl Fn(Cell) -> bool) -> Option<String> {
        let would_do = |hazards, one_way_passages, monsters| {
            outlook.route(Caution { hazards, one_way_passages, monsters }, &is_goal).is_some()
        };
        let is_decor = |name: &str| outlook.catalog().kind(name).is_some_and(|kind| kind.class == Class::Decor);
        let is_unsearched =
            |thing: &Sighting| matches!(&thing.look, Look::Kind(name) | Look::Opened(name, _) if is_decor(name));
        let unsearched = outlook.sightings().filter(is_unsearched).count();
        let words = match self.goal {
            _ if would_do(true, true, false) => "A monster is in the way.",
            _ if would_do(false, true, false) => {
                "The way on leads over a hazard or something unsearched. Dot leaves that step to you."
            }
            _ if would_do(false, false, false) => {
                "The way on leads through a one-way passage. Dot leaves that step to you."
            }
            Goal::Explore if unsearched > 0 => {
                return Some(format!(
                    "Dot has seen all that she can, but has left {} unsearched.",
                    counted(unsearched, "thing")
                ));
            }
            Goal::Explore if outlook.locks_met().is_empty() => "There is nothing left to explore.",
            Goal::Explore => "Dot has seen all that she can. What the locked door wants is somewhere among it.",
            Goal::Cell(_) | Goal::WayDown => "Dot knows no way there.",
        };
        Some(words.to_owned())
    }
}
