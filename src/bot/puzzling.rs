//! What the bot does about mechanisms. It solves puzzles by their hints, and plans the rest over what it has seen.

use std::collections::VecDeque;

use crate::events::{Action, PuzzleAction};
use crate::grid::Cell;
use crate::proof::Advice;
use crate::runtime::{Caution, Outlook, PlannedMove};

#[derive(Default)]
pub(super) struct Plan {
    moves: VecDeque<PlannedMove>,
    /// The turn in which it last gave a step.
    stepped: Option<u64>,
}

impl Plan {
    /// The next move toward a goal that no plain route leads to.
    pub fn next(&mut self, outlook: &Outlook, is_goal: impl Fn(Cell) -> bool) -> Option<Action> {
        let here = outlook.here();
        // A step is repeated until it is made, since a door or a creature may take a turn first.
        self.moves.pop_front_if(|step| step.to == here && step.from != here);
        // One that took no turn was refused: the ice has thawed, or a key was not where the plan had it.
        if self.stepped.take() == Some(outlook.turn()) {
            self.forget();
            return None;
        }
        if self.moves.front().is_none_or(|step| step.from != here) {
            self.moves = outlook.plan(is_goal).unwrap_or_default().into();
        }
        let action = self.moves.front()?.action;
        self.stepped = matches!(action, Action::Move(_)).then_some(outlook.turn());
        self.moves.pop_front_if(|step| step.to == step.from);
        Some(action)
    }

    pub fn forget(&mut self) {
        self.moves.clear();
    }
}

/// The next move, if Dot is in the room of an invented puzzle that is yet to be solved.
pub(super) fn follow_the_hint(outlook: &Outlook) -> Option<Action> {
    outlook.puzzle().filter(|puzzle| puzzle.can_be_skipped)?;
    let here = outlook.here();
    let goal = match outlook.advice()? {
        Advice::Step { from, direction } if from == here => return Some(Action::Move(direction)),
        Advice::Step { from: goal, .. } | Advice::Touch(goal) => goal,
        Advice::Reset => return Some(Action::Puzzle(PuzzleAction::Reset)),
        Advice::Leave => return None,
    };
    here.direction_to(outlook.route(Caution::NONE, |cell| cell == goal)?[0]).map(Action::Move)
}
