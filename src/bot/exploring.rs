//! What the bot does when nothing threatens: explore, search, read, solve, and go down.

use super::items;
use super::puzzling::Plan;
use crate::events::{Action, PuzzleAction};
use crate::grid::{Cell, Grid};
use crate::runtime::{Caution, Identity, Knowledge, Outlook, Sighting};

/// After this many actions with nothing gained, it stops fencing and pushes on, through whatever is in the way.
pub(super) const MOST_IDLE: u32 = 120;
/// Turns that it waits for a monster to come, or to get out of the way, before it goes to it.
pub(super) const PATIENCE: u32 = 3;

/// After this many with no new ground, it leaves whatever it has not managed to get, and goes down.
const MOST_STALE: u32 = 600;
/// A plan may count on a key that has fallen out of sight, and never get anywhere. So while the bot gains nothing, it
/// follows plans for this many actions and looks around for as many, by turns.
pub(super) const LONGEST_PLAN: u32 = 300;
/// Flames that last longer will not go out.
const LONGEST_FIRE: u32 = 12;

pub(super) struct Memory {
    /// The turn on which each floor cell was last in sight.
    last_seen: Grid<Option<u64>>,
    /// Where it last saw each of those that carry a key, or that a barrier waits for.
    pub guardians: Vec<Cell>,
    /// Where it is going for another look, when it has run out of ideas.
    revisiting: Option<Cell>,
    /// The turns that it has waited in a row.
    pub waited: u32,
    /// Actions since it last saw new ground or used something.
    pub idle: u32,
    pub has_seen_new_ground: bool,
    /// Actions since it last saw new ground.
    staleness: u32,
    /// How many things were worth using when it last chose a step.
    targets_left: usize,
    plan: Plan,
    /// What is left of its last route, the next cell last. It is kept until there is news, since a search costs as much
    /// as the way is long.
    trail: Vec<Cell>,
    /// Her embers when it last looked. A change is a kill or a purchase, which counts as a gain.
    embers: u32,
}

impl Memory {
    pub fn new(outlook: &Outlook) -> Self {
        Self {
            last_seen: Grid::new(outlook.map(), None),
            guardians: Vec::new(),
            revisiting: None,
            waited: 0,
            idle: 0,
            has_seen_new_ground: false,
            staleness: 0,
            targets_left: 0,
            plan: Plan::default(),
            trail: Vec::new(),
            embers: 0,
        }
    }

    pub fn note(&mut self, outlook: &Outlook, sightings: &[Sighting]) {
        let now = Some(outlook.turn());
        self.idle += 1;
        self.has_seen_new_ground = false;
        if std::mem::replace(&mut self.embers, outlook.talents().embers) != self.embers {
            self.idle = 0;
        }
        self.trail.pop_if(|next| *next == outlook.here());
        for &cell in outlook.in_sight().iter().filter(|&&cell| outlook.map().contains(cell)) {
            if std::mem::replace(&mut self.last_seen[cell], now).is_none() {
                (self.idle, self.has_seen_new_ground) = (0, true);
            }
        }
        if self.idle == 0 || sightings.iter().any(|sighting| sighting.foe().is_some()) {
            self.trail.clear();
        }
        self.staleness = if self.has_seen_new_ground { 0 } else { self.staleness + 1 };
        let is_out_of_sight = |&cell: &Cell| outlook.knowledge(cell) != Knowledge::InSight;
        self.guardians.retain(is_out_of_sight);
        self.guardians.extend(sightings.iter().filter(|sighting| sighting.is_guardian()).map(|sighting| sighting.cell));
        self.revisiting = self.revisiting.filter(is_out_of_sight);
    }

    pub fn goal(&self) -> Option<Cell> {
        self.trail.first().copied()
    }

    pub fn next_step(&mut self, outlook: &Outlook, sightings: &[Sighting], shops: bool) -> Action {
        let mut targets = worth_using(sightings);
        let targets_before = std::mem::replace(&mut self.targets_left, targets.len());
        if targets_before > targets.len() {
            self.idle = 0;
        }
        let is_open = |&&next: &&Cell| {
            outlook.here().direction_to(next).is_some_and(|side| outlook.is_open(side))
                && outlook.is_passable(next, Caution { hazards: true, ..Caution::NONE })
        };
        if targets_before == targets.len()
            && self.trail.len() > 1
            && let Some(&next) = self.trail.last().filter(is_open)
        {
            return self.step(outlook, sightings, next);
        }
        let stalls = outlook.stalls().filter(|(_, wares)| shops && items::ware_to_buy(outlook, wares).is_some());
        targets.extend(stalls.map(|(cell, _)| cell));
        targets.extend(&self.guardians);
        targets.sort_unstable();
        let is_a_target = |cell| targets.binary_search(&cell).is_ok() || outlook.knowledge(cell) == Knowledge::Unseen;
        let way_down =
            sightings.iter().find(|sighting| sighting.identity == Identity::WayDown).map(|sighting| sighting.cell);
        let is_way_down = |cell| Some(cell) == way_down;

        // A one-way passage comes last, once nothing is left to do above it.
        let way_out = (self.staleness > MOST_STALE).then(|| route(outlook, false, is_way_down)).flatten();
        let route = way_out.or_else(|| {
            [true, false].into_iter().find_map(|one_way_passages| {
                route(outlook, one_way_passages, is_a_target).or_else(|| route(outlook, one_way_passages, is_way_down))
            })
        });
        self.trail = route.iter().flatten().rev().copied().collect();
        if route.is_some() {
            self.plan.forget();
        } else if self.revisiting.is_none()
            && (self.idle / LONGEST_PLAN).is_multiple_of(2)
            && let Some(action) = self.plan.next(outlook, |cell| is_a_target(cell) || is_way_down(cell))
        {
            return action;
        }
        if let Some(next) = route.or_else(|| self.revisit(outlook)).map(|route| route[0]) {
            return self.step(outlook, sightings, next);
        }
        // It stands on the last thing to do, and must step off to tread on it again.
        let aside = outlook.route(Caution { hazards: false, one_way_passages: true, monsters: false }, |cell| {
            outlook.is_passable(cell, Caution::NONE)
        });
        // Ice may have left it where no step leads on.
        let last_resort = if outlook.puzzle().is_some() { Action::Puzzle(PuzzleAction::Reset) } else { Action::Wait };
        aside.map_or(last_resort, |route| self.step(outlook, sightings, route[0]))
    }

    /// A guardian may have wandered unseen, or a map may have shown its room without it. So it looks where it has
    /// not looked for longest, and of the cells that it has never had in sight, first at those above any one-way passage.
    fn revisit(&mut self, outlook: &Outlook) -> Option<Vec<Cell>> {
        let route_to = |goal| {
            [true, false].into_iter().find_map(|one_way_passages| route(outlook, one_way_passages, |cell| cell == goal))
        };
        if let Some(route) = self.revisiting.and_then(route_to) {
            return Some(route);
        }
        let mut reachable = Vec::new();
        for one_way_passages in [true, false] {
            outlook.route(Caution { one_way_passages, ..Caution::NONE }, |cell| {
                reachable.push(cell);
                false
            });
        }
        let unwatched = reachable
            .into_iter()
            .filter(|&cell| outlook.knowledge(cell) != Knowledge::InSight && outlook.is_passable(cell, Caution::NONE));
        self.revisiting = unwatched.min_by_key(|&cell| self.last_seen[cell]);
        self.revisiting.and_then(route_to)
    }

    /// Waits for spikes to go down and flames to go out, and a little for a peaceful monster to move on.
    pub fn step(&mut self, outlook: &Outlook, sightings: &[Sighting], next: Cell) -> Action {
        let is_bystander = |sighting: &Sighting| {
            sighting.cell == next && sighting.foe().is_some() && !sighting.is_hunting() && !sighting.is_guardian()
        };
        let is_in_danger = outlook.spikes_threaten(outlook.here()) || outlook.danger_at(outlook.here()).is_some();
        let is_ablaze = outlook.danger_at(next).is_some_and(|terrain| terrain.spreads) && self.waited < LONGEST_FIRE;
        let would_hurt =
            outlook.spikes_threaten(next) || is_ablaze || (outlook.is_marked(next) && self.waited < PATIENCE);
        // Once it is idle it waits only for spikes, since a monster may use each wait to push it back again.
        let is_patient = self.idle <= MOST_IDLE || outlook.spikes_threaten(next);
        if is_patient && !is_in_danger && (would_hurt || (self.waited < PATIENCE && sightings.iter().any(is_bystander)))
        {
            self.waited += 1;
            return Action::Wait;
        }
        self.waited = 0;
        outlook.here().direction_to(next).map_or(Action::Wait, Action::Move)
    }
}

/// Around hazards if it can, and else over them.
pub(super) fn route(outlook: &Outlook, one_way_passages: bool, is_goal: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
    [true, false]
        .into_iter()
        .find_map(|hazards| outlook.route(Caution { hazards, one_way_passages, monsters: false }, &is_goal))
}

/// The cells that are worth walking into: loot, unsearched decor, pieces that are due, and the best reward.
fn worth_using(sightings: &[Sighting]) -> Vec<Cell> {
    let is_worth_it = |thing: &&Sighting| {
        thing.is_due
            || thing.is_an_unsolved_puzzle()
            || thing.is_unsearched()
            || matches!(thing.identity, Identity::Item(_))
    };
    let liking_for = |thing: &Sighting| {
        let Identity::Reward(item) = &thing.identity else { return None };
        Some((items::liking(&item.kind), thing.cell))
    };
    let best_reward = sightings.iter().filter_map(liking_for).max().map(|(_, cell)| cell);
    sightings.iter().filter(is_worth_it).map(|thing| thing.cell).chain(best_reward).collect()
}
