//! Exploring by one key, and travel to a cell or the Way Down.
//!
//! Travel only chooses actions. They go through the same door as key presses.

use bevy::prelude::*;

use super::fate::Fate;
use super::identity::Identity;
use super::outlook::Outlook;
use super::routes::Caution;
use super::sight::{Knowledge, News};
use super::sightings::Sighting;
use crate::dungeon::SpikesLook;
use crate::events::{Action, PuzzleAction};
use crate::grid::Cell;

/// With a hunter this many steps off, one more press of the key would walk her into its blows.
const TOO_NEAR_TO_EXPLORE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Explore,
    Cell(Cell),
    WayDown,
}

#[derive(Resource, Clone, Debug)]
pub(crate) struct Travel {
    goal: Goal,
    /// Her health at the last step; none before the first, which she takes whatever is in sight.
    health: Option<u32>,
    is_done: bool,
}

/// Why travel ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// She has arrived, been hurt or is hunted, which the player can see.
    Obvious,
    NewThing(Identity),
    NewLockedDoor,
    HunterNear(Identity),
    AtHazard,
    AtMarkedCell,
    WayDownUnknown,
    MonsterInTheWay,
    HazardOnTheWay,
    DropOnTheWay,
    LeftUnsearched(usize),
    AllExplored,
    OnlyLocksLeft,
    /// She is at a puzzle, which is the player's to solve.
    AtPuzzle,
    /// A switch, a portal, a small lock or the like may lead on.
    OnlyChoicesLeft,
    NoWay,
}

impl Travel {
    pub fn new(goal: Goal) -> Self {
        Self { goal, health: None, is_done: false }
    }

    pub fn has_arrived(&self) -> bool {
        self.is_done
    }

    pub fn next(&mut self, outlook: &Outlook) -> Result<Action, Halt> {
        if self.is_done || *outlook.fate() != Fate::Playing {
            return Err(Halt::Obvious);
        }
        let sightings: Vec<Sighting> = outlook.sightings().collect();
        let (here, health, has_set_out) = (outlook.here(), outlook.sheet().health, self.health.is_some());
        let is_exploring = self.goal == Goal::Explore;
        let is_puzzling = outlook.puzzle().is_some_and(|puzzle| puzzle.can_be_skipped);
        if let Some(before) = self.health.replace(health) {
            if is_exploring && is_puzzling && outlook.news().is_some() {
                return Err(Halt::AtPuzzle);
            }
            match outlook.news() {
                Some(News::Thing(thing)) => {
                    let seen = sightings.into_iter().find(|sighting| sighting.entity == thing);
                    return Err(seen.map_or(Halt::Obvious, |sighting| Halt::NewThing(sighting.identity)));
                }
                Some(News::LockedDoor) => return Err(Halt::NewLockedDoor),
                None if health < before || sightings.iter().any(Sighting::is_hunting) => return Err(Halt::Obvious),
                None => {}
            }
        }
        let is_at_her_heels = |foe: &&Sighting| foe.is_hunting() && foe.cell.steps_to(here) <= TOO_NEAR_TO_EXPLORE;
        if is_exploring && let Some(foe) = sightings.iter().find(is_at_her_heels) {
            return Err(Halt::HunterNear(foe.identity.clone()));
        }

        let targets = self.targets(outlook, &sightings)?;
        let is_goal = |cell| targets.contains(&cell) || (is_exploring && outlook.knowledge(cell) == Knowledge::Unseen);
        let caution = Caution { hazards: true, one_way_passages: is_exploring, monsters: true };
        let route = outlook
            .route(Caution { one_way_passages: true, ..caution }, is_goal)
            .or_else(|| outlook.route(caution, is_goal));
        // She walks up to the nearest thing that is in the way, to show where it is.
        let is_a_seal = |cell| sightings.iter().any(|thing| thing.cell == cell && thing.is_an_unsolved_puzzle());
        let risky = (route.is_none() && is_exploring && !is_puzzling)
            .then(|| {
                outlook.route(Caution { monsters: true, ..Caution::NONE }, |cell| is_goal(cell) || is_a_seal(cell))
            })
            .flatten();
        if risky.as_ref().is_some_and(|risky| has_no_way_back(outlook, risky[0])) {
            return Err(Halt::DropOnTheWay);
        }
        let route = route.or(risky.filter(|risky| outlook.is_passable(risky[0], caution)));
        let Some(route) = route else {
            let is_done_here = outlook.puzzle().is_some_and(|puzzle| puzzle.is_solved && puzzle.shortest.is_some());
            let is_at_the_entry = outlook.floor.now().entry(here) == Some(here);
            // A reset takes her back to the entry of a solved puzzle, from where a route may lead on.
            if is_done_here && !is_at_the_entry && !is_goal_inside(self.goal, outlook) {
                return Ok(Action::Puzzle(PuzzleAction::Reset));
            }
            return Err(self.excuse(outlook, &sightings, is_goal));
        };

        let next = route[0];
        let direction = here.direction_to(next).ok_or(Halt::Obvious)?;
        if outlook.is_marked(next) {
            return Err(Halt::AtMarkedCell);
        }
        let is_a_hazard_there = |thing: &Sighting| {
            thing.cell == next
                && matches!(thing.identity, Identity::Hazard { spikes, .. } if spikes != Some(SpikesLook::Dull))
        };
        // She enters a hazard only if it was pointed at from right beside it.
        if (sightings.iter().any(is_a_hazard_there) || outlook.danger_at(next).is_some())
            && (has_set_out || self.goal != Goal::Cell(next))
        {
            return Err(Halt::AtHazard);
        }
        self.is_done = !is_exploring && route.len() == 1 && outlook.is_open(direction);
        Ok(Action::Move(direction))
    }

    fn targets(&self, outlook: &Outlook, sightings: &[Sighting]) -> Result<Vec<Cell>, Halt> {
        match self.goal {
            Goal::Cell(cell) if cell == outlook.here() || outlook.knowledge(cell) == Knowledge::Unseen => {
                Err(Halt::Obvious)
            }
            Goal::Cell(cell) => Ok(vec![cell]),
            Goal::WayDown => {
                let way_down = sightings.iter().find(|sighting| sighting.identity == Identity::WayDown);
                Ok(vec![way_down.ok_or(Halt::WayDownUnknown)?.cell])
            }
            Goal::Explore => {
                // A piece that has a clue is left to the player.
                let takes_no_thought = |thing: &&Sighting| {
                    matches!(thing.identity, Identity::Item(_))
                        || thing.is_due
                            && matches!(thing.identity, Identity::Piece { has_a_clue: false, .. } | Identity::Relic(_))
                };
                let is_safe = |&cell: &Cell| {
                    outlook.is_passable(cell, Caution { hazards: true, one_way_passages: true, monsters: true })
                };
                let is_harmless = |thing: &&Sighting| {
                    thing.is_unsearched()
                        && !thing.is_suspect()
                        && outlook.danger_at(thing.cell).is_none()
                        && outlook.board.actor_at(thing.cell).is_none()
                };
                let to_search = sightings.iter().filter(is_harmless).map(|thing| thing.cell);
                Ok(sightings
                    .iter()
                    .filter(takes_no_thought)
                    .map(|thing| thing.cell)
                    .filter(is_safe)
                    .chain(to_search)
                    .collect())
            }
        }
    }

    /// Why no route was found.
    fn excuse(&self, outlook: &Outlook, sightings: &[Sighting], is_goal: impl Fn(Cell) -> bool) -> Halt {
        let would_do = |hazards, one_way_passages| {
            outlook.route(Caution { hazards, one_way_passages, monsters: false }, &is_goal).is_some()
        };
        let unsearched = sightings.iter().filter(|thing| thing.is_suspect()).count();
        if would_do(true, true) {
            Halt::MonsterInTheWay
        } else if would_do(false, true) {
            Halt::HazardOnTheWay
        } else if would_do(false, false) {
            Halt::DropOnTheWay
        } else if self.goal != Goal::Explore {
            Halt::NoWay
        } else if outlook.puzzle().is_some_and(|puzzle| puzzle.kind.is_some() && !puzzle.is_solved) {
            Halt::AtPuzzle
        } else if outlook.plan(&is_goal).is_some() {
            Halt::OnlyChoicesLeft
        } else if unsearched > 0 {
            Halt::LeftUnsearched(unsearched)
        } else if outlook.locks_met().is_empty() {
            Halt::AllExplored
        } else {
            Halt::OnlyLocksLeft
        }
    }
}

fn is_goal_inside(goal: Goal, outlook: &Outlook) -> bool {
    let layout = &outlook.floor.dungeon.layout;
    matches!(goal, Goal::Cell(cell) if layout.owner(cell) == layout.owner(outlook.here()))
}

/// Whether a step to that cell takes a one-way passage, or a portal with none back.
fn has_no_way_back(outlook: &Outlook, next: Cell) -> bool {
    let (here, portals) = (outlook.here(), &outlook.floor.wiring().portals);
    here.direction_to(next).is_some_and(|side| outlook.floor.now().is_one_way(here, side))
        || portals.get(&next).is_some_and(|exit| !portals.contains_key(exit))
}
