//! What Dot may choose to do to the circuit, as the search sees it.

use std::collections::BTreeMap;

use super::areas::{Access, AreaId, Barriers};
use super::rooms::Treatment;
use super::tasks::{Task, Tasks};
use crate::dungeon::{Door, Passage, Piece, PieceRole, WiredDoor, WiredPiece};
use crate::grid::Cell;
use crate::mechanism::{Circuit, DeviceId, Fact, Facts, Reading, Response};

/// What an act may cost her.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stake {
    /// It only ever opens ways: a key, a relic, a bolt, a puzzle.
    Gain,
    /// A small key.
    Spend,
    /// A switch that she can flip straight back.
    Toggle,
    /// It may shut a way.
    Risk,
}

#[derive(Clone)]
pub(super) enum Doing<'a> {
    /// Tasks of one lock in the same areas count as one, since a part of them opens nothing.
    Finish(Vec<&'a Task<'a>>),
    Open(&'a WiredDoor, DeviceId),
    Flip(&'a WiredPiece),
}

pub(super) struct Act<'a> {
    pub doing: Doing<'a>,
    pub stake: Stake,
    pub accesses: Vec<Access>,
    /// The one cell that she does it from, if the ground there may give way because of it.
    pub stance: Option<Cell>,
    /// Of small keys that lie together, it makes no difference which she takes: this one waits for that one.
    follows: Option<Reading>,
}

impl<'a> Act<'a> {
    pub fn all(tasks: &'a Tasks<'a>) -> Vec<Self> {
        let (areas, dungeon, wiring) = (tasks.areas, tasks.areas.dungeon, &tasks.areas.rulebook.wiring);
        let mut acts: Vec<Act> = Vec::new();
        let (mut bundles, mut last_keys) = (BTreeMap::new(), BTreeMap::new());
        for task in &tasks.list {
            let Some(wired) = wiring.piece_of(task.devices[0]) else { continue };
            let is_done_by_moving =
                wired.piece == Piece::Plate && areas.treatment_at(wired.at) == Some(Treatment::Searched);
            if is_done_by_moving || wiring.pivots.iter().any(|pivot| pivot.device == wired.device) {
                continue;
            }
            // A pedestal that is gone no longer stops a slide.
            let is_risky = task.outcome.iter().any(|reading| wiring.held_against.contains(&reading.fact))
                || wired.piece.role() == PieceRole::Reward && !dungeon.ice.is_empty();
            let fight = dungeon.layout.owner(wired.at).filter(|_| wired.piece == Piece::Quarry);
            if (fight.is_some() || wired.lock.is_some() && !is_risky)
                && let Some(Act { doing: Doing::Finish(bundle), .. }) = {
                    let next = acts.len();
                    acts.get_mut(*bundles.entry((wired.lock, fight, &task.accesses)).or_insert(next))
                }
            {
                bundle.push(task);
                continue;
            }
            let follows =
                if wired.piece == Piece::SmallKey { last_keys.insert(&task.accesses, wired.solved()) } else { None };
            let stake = if is_risky { Stake::Risk } else { Stake::Gain };
            acts.push(Self {
                doing: Doing::Finish(vec![task]),
                stake,
                accesses: task.accesses.clone(),
                stance: None,
                follows,
            });
        }
        for door in wiring.doors().filter(|door| door.is_remembered) {
            let Some(opener) = door.opener else { continue };
            let access = |end| {
                Some(Access { area: areas.at(end).filter(|&area| area != areas.exit)?, barriers: Barriers::default() })
            };
            let stake = match (door.passage.door, door.is_a_choice) {
                (Some(Door::SmallLock), _) => Stake::Spend,
                (_, true) => Stake::Risk,
                (_, false) => Stake::Gain,
            };
            let accesses = opening_ends(door).filter_map(access).collect();
            acts.push(Self { doing: Doing::Open(door, opener), stake, accesses, stance: None, follows: None });
        }
        for wired in wiring.pieces.iter().filter(|wired| matches!(wired.piece, Piece::Switch(_))) {
            let accesses = areas.accesses(&dungeon.things[wired.thing]);
            let is_at_hand = accesses.iter().all(|access| access.barriers == Barriers::default());
            let stake = if is_at_hand { Stake::Toggle } else { Stake::Risk };
            acts.push(Self { doing: Doing::Flip(wired), stake, accesses, stance: None, follows: None });
        }
        let stances: BTreeMap<AreaId, Cell> =
            wiring.ground.stances.iter().filter_map(|&cell| Some((areas.at(cell)?, cell))).collect();
        let mut unsteady = Vec::new();
        for act in acts.iter_mut().filter(|act| act.may_shut_a_way()) {
            for access in act.accesses.extract_if(.., |access| stances.contains_key(&access.area)) {
                let (doing, stance) = (act.doing.clone(), Some(stances[&access.area]));
                unsteady.push(Self { doing, stake: Stake::Risk, accesses: vec![access], stance, follows: None });
            }
        }
        acts.extend(unsteady);
        acts
    }

    pub fn may_shut_a_way(&self) -> bool {
        matches!(self.stake, Stake::Toggle | Stake::Risk)
    }

    #[inline]
    pub fn is_possible(&self, circuit: &Circuit, facts: &Facts) -> bool {
        match &self.doing {
            Doing::Finish(tasks) => !tasks.iter().all(|task| task.is_done(facts)),
            Doing::Open(_, opener) => circuit.response(*opener, facts) == Response::Worked,
            Doing::Flip(_) => true,
        }
    }

    /// Whether it is possible, and not just the twin of another that is.
    #[inline]
    pub fn is_next(&self, circuit: &Circuit, facts: &Facts) -> bool {
        self.follows.is_none_or(|earlier| facts.has(earlier)) && self.is_possible(circuit, facts)
    }

    /// It must be possible.
    pub fn carry_out(&self, circuit: &Circuit, facts: &mut Facts) {
        match &self.doing {
            Doing::Finish(tasks) => {
                for task in tasks {
                    task.finish(circuit, facts);
                }
            }
            Doing::Open(door, _) => facts.recall(door.opened()),
            Doing::Flip(wired) => _ = circuit.fire(wired.device, facts),
        }
    }

    /// That opens no way by itself.
    pub fn takes_a_small_key(&self) -> bool {
        matches!(&self.doing, Doing::Finish(tasks) if tasks[0].thing.piece() == Some(Piece::SmallKey))
    }

    /// The facts that it raises for good.
    pub fn gains(&self) -> Vec<Fact> {
        match &self.doing {
            Doing::Finish(tasks) => tasks.iter().flat_map(|task| &task.outcome).map(|reading| reading.fact).collect(),
            Doing::Open(door, _) => vec![door.opened().fact],
            Doing::Flip(_) => Vec::new(),
        }
    }
}

/// The cells from which a door can be opened.
pub(super) fn opening_ends(door: &WiredDoor) -> impl Iterator<Item = Cell> {
    let Passage { from, to, one_way, .. } = door.passage;
    std::iter::once(from).chain((!one_way && door.back == door.barrier).then_some(to))
}
