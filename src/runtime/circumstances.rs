//! Whether the conditions of a rule hold.

use super::actors::{Actor, Mood};
use super::board::Board;
use super::floor::Floor;
use super::talents::Stance;
use crate::catalog::Condition;
use crate::dungeon::{Mobility, Passing};

/// All that a condition looks at, besides the two whom it is about.
#[derive(Clone, Copy)]
pub(super) struct Backdrop<'a> {
    pub floor: &'a Floor,
    pub board: &'a Board,
}

impl Backdrop<'_> {
    pub fn all_hold(self, conditions: &[Condition], owner: &Actor, other: Option<&Actor>) -> bool {
        conditions.iter().all(|condition| self.holds(condition, owner, other))
    }

    fn holds(self, condition: &Condition, owner: &Actor, other: Option<&Actor>) -> bool {
        let stance = owner.talents.map(|talents| talents.stance);
        match (condition, other) {
            (Condition::Own(inner), _) => self.holds(inner, owner, Some(owner)),
            (Condition::Not(inner), _) => !self.holds(inner, owner, other),
            (Condition::AfterAStep, _) => stance == Some(Stance::Stepped),
            (Condition::AfterAWait, _) => stance == Some(Stance::Waited),
            (_, None) => false,
            (Condition::Is(status), Some(other)) => other.statuses.has(*status),
            (Condition::On(name), Some(other)) => {
                self.floor.landscape.touched(other.cell()).any(|terrain| terrain.name.eq_ignore_ascii_case(name))
            }
            (Condition::Unaware, Some(other)) => other.is(Mood::Asleep) || other.is(Mood::Wandering),
            (Condition::Unhurt, Some(other)) => other.sheet().health == other.sheet().full_health,
            (Condition::Wounded, Some(other)) => other.sheet().health <= other.sheet().full_health / 2,
            (Condition::Cornered, Some(other)) => owner
                .cell()
                .heading_to(other.cell())
                .is_some_and(|away| self.floor.now().step(other.cell(), away, Mobility::Flying) != Passing::Clear),
            (Condition::Flanked, Some(other)) => other.cell().sides().into_iter().any(|side| {
                self.board.actor_at(side).is_some_and(|third| third != owner.entity)
                    && self.floor.now().within_reach(side, other.cell())
            }),
            (Condition::Worthy, Some(other)) => other.mind.is_some_and(|mind| !mind.is_minion),
        }
    }
}
