//! What the bot does when nothing threatens: explore, search, read, solve, and go down.

use std::collections::BTreeMap;

use crate::catalog::{Class, Power};
use crate::dungeon::{Emblem, LockId, Look};
use crate::events::Action;
use crate::grid::{Cell, Grid};
use crate::runtime::{Caution, Knowledge, Outlook, Sighting};

/// Turns that it waits for a monster to come, or to get out of the way, before it goes to it.
pub(super) const PATIENCE: u32 = 3;

pub(super) struct Memory {
    /// The turn on which each floor cell was last in sight.
    last_seen: Grid<Option<u64>>,
    /// Where it last saw something that carries a key.
    guardian: Option<Cell>,
    /// Where it is going for another look, when it has run out of ideas.
    revisiting: Option<Cell>,
    pub waited: u32,
    /// Actions since it last saw new ground or got an errand done.
    pub idle: u32,
    pub has_seen_new_ground: bool,
    errands_left: usize,
}

impl Memory {
    pub fn new(outlook: &Outlook) -> Self {
        Self {
            last_seen: Grid::new(outlook.map(), None),
            guardian: None,
            revisiting: None,
            waited: 0,
            idle: 0,
            has_seen_new_ground: false,
            errands_left: 0,
        }
    }

    pub fn note(&mut self, outlook: &Outlook, sightings: &[Sighting]) {
        let now = Some(outlook.turn());
        self.idle += 1;
        self.has_seen_new_ground = false;
        for &cell in outlook.in_sight().iter().filter(|&&cell| outlook.map().contains(cell)) {
            if std::mem::replace(&mut self.last_seen[cell], now).is_none() {
                (self.idle, self.has_seen_new_ground) = (0, true);
            }
        }
        let is_out_of_sight = |&cell: &Cell| outlook.knowledge(cell) != Knowledge::InSight;
        let guardian = sightings.iter().find(|sighting| matches!(sighting.look, Look::Guardian(_)));
        self.guardian = guardian.map(|sighting| sighting.cell).or(self.guardian.filter(is_out_of_sight));
        self.revisiting = self.revisiting.filter(is_out_of_sight);
    }

    pub fn next_step(&mut self, outlook: &Outlook, sightings: &[Sighting]) -> Action {
        let mut errands = errands(outlook, sightings);
        if std::mem::replace(&mut self.errands_left, errands.len()) > errands.len() {
            self.idle = 0;
        }
        errands.extend(self.guardian);
        errands.sort_unstable();
        let is_errand = |cell| errands.binary_search(&cell).is_ok() || outlook.knowledge(cell) == Knowledge::Unseen;
        let way_down = sightings.iter().find(|sighting| sighting.look == Look::WayDown).map(|sighting| sighting.cell);
        let is_way_down = |cell| Some(cell) == way_down;

        // A one-way passage comes last, once nothing is left to do above it.
        let route = [true, false].into_iter().find_map(|one_way_passages| {
            route(outlook, one_way_passages, is_errand).or_else(|| route(outlook, one_way_passages, is_way_down))
        });
        if let Some(next) = route.or_else(|| self.revisit(outlook)).map(|route| route[0]) {
            return self.step(outlook, sightings, next);
        }
        // It stands on the last thing to do, and must step off to tread on it again.
        let aside = outlook.route(Caution { hazards: false, one_way_passages: true, monsters: false }, |cell| {
            outlook.is_passable(cell, NO_CAUTION)
        });
        aside.map_or(Action::Wait, |route| self.step(outlook, sightings, route[0]))
    }

    /// A guardian may have wandered unseen, so it looks again where it has not looked for longest.
    fn revisit(&mut self, outlook: &Outlook) -> Option<Vec<Cell>> {
        if let Some(route) = self.revisiting.and_then(|goal| route(outlook, true, |cell| cell == goal)) {
            return Some(route);
        }
        let reachable = std::cell::RefCell::new(Vec::new());
        outlook.route(Caution { one_way_passages: true, ..NO_CAUTION }, |cell| {
            reachable.borrow_mut().push(cell);
            false
        });
        let unwatched = reachable
            .into_inner()
            .into_iter()
            .filter(|&cell| outlook.knowledge(cell) != Knowledge::InSight && outlook.is_passable(cell, NO_CAUTION));
        self.revisiting = unwatched.min_by_key(|&cell| self.last_seen[cell]);
        self.revisiting.and_then(|goal| route(outlook, true, |cell| cell == goal))
    }

    /// Waits for spikes to go down, and a little for a peaceful monster to move on.
    pub fn step(&mut self, outlook: &Outlook, sightings: &[Sighting], next: Cell) -> Action {
        let is_bystander = |sighting: &Sighting| {
            sighting.cell == next
                && sighting.foe().is_some()
                && !sighting.is_hunting()
                && !matches!(sighting.look, Look::Guardian(_))
        };
        let is_in_danger = outlook.spikes_threaten(outlook.here());
        let would_hurt = outlook.spikes_threaten(next)
            || (outlook.marked_cells().any(|cell| cell == next) && self.waited < PATIENCE);
        if !is_in_danger && (would_hurt || (self.waited < PATIENCE && sightings.iter().any(is_bystander))) {
            self.waited += 1;
            return Action::Wait;
        }
        self.waited = 0;
        outlook.here().direction_to(next).map_or(Action::Wait, Action::Move)
    }
}

pub(super) const NO_CAUTION: Caution = Caution { hazards: false, one_way_passages: false, monsters: false };

/// Around hazards if it can, and else over them.
pub(super) fn route(outlook: &Outlook, one_way_passages: bool, is_goal: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
    [true, false]
        .into_iter()
        .find_map(|hazards| outlook.route(Caution { hazards, one_way_passages, monsters: false }, &is_goal))
}

/// The cells that are worth walking into.
fn errands(outlook: &Outlook, sightings: &[Sighting]) -> Vec<Cell> {
    let catalog = outlook.catalog();
    let clues: Vec<(LockId, &str)> = outlook.clues().collect();
    let mut rewards = BTreeMap::new();
    let mut cells = Vec::new();
    for sighting in sightings {
        let is_errand = match &sighting.look {
            Look::Kind(name) => {
                sighting.bearing.is_none()
                    && catalog.kind(name).is_some_and(|kind| matches!(kind.class, Class::Decor | Class::Loot))
            }
            Look::Opened(..) | Look::Key(_) => true,
            Look::Clue => !sighting.is_flagged,
            &Look::Button { lock, emblem, pressed: false } => {
                !sighting.is_flagged || next_in_sequence(lock, &clues, sightings) == Some(emblem)
            }
            &Look::Lever { lock, emblem, setting } => {
                let about_it =
                    clues.iter().filter(|(of, text)| *of == lock && text.contains(&format!("{} lever", emblem.name())));
                about_it.into_iter().any(|(_, text)| !text.contains(setting.name()))
            }
            Look::Reward(name) => {
                rewards.insert(
                    (liking(catalog.kind(name).and_then(|kind| kind.does.as_ref())), sighting.cell),
                    sighting.cell,
                );
                false
            }
            _ => false,
        };
        cells.extend(is_errand.then_some(sighting.cell));
    }
    cells.extend(rewards.into_values().next_back());
    cells
}

/// Reads the order out of the inscription, as a person would.
fn next_in_sequence(lock: LockId, clues: &[(LockId, &str)], sightings: &[Sighting]) -> Option<Emblem> {
    let (_, text) = clues.iter().find(|(of, text)| *of == lock && !text.contains("lever"))?;
    let is_pressed = |emblem| {
        sightings
            .iter()
            .any(|sighting| sighting.is_flagged && sighting.look == Look::Button { lock, emblem, pressed: true })
    };
    let named = text
        .split(|letter: char| !letter.is_alphabetic())
        .filter_map(|word| Emblem::ALL.into_iter().find(|emblem| emblem.name() == word));
    named.into_iter().find(|&emblem| !is_pressed(emblem))
}

fn liking(power: Option<&Power>) -> u8 {
    match power {
        Some(Power::Strengthen) => 5,
        Some(Power::Heal) => 4,
        Some(Power::Envenom { .. } | Power::Blast { .. }) => 3,
        Some(Power::Quicken | Power::Shove { .. }) => 2,
        _ => 1,
    }
}
