//! Plans that flip switches, spend keys, push and slide, over the ground that Dot knows.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::outlook::Outlook;
use crate::dungeon::{Footing, Mobility, Move, Piece, Situation, WiredPiece};
use crate::events::{Action, PuzzleAction};
use crate::grid::{Cell, Direction};
use crate::mechanism::{Facts, Reading};
use crate::proof::{Advice, advise};

const MOST_STATES: usize = 200_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlannedMove {
    pub from: Cell,
    pub action: Action,
    /// Where it leaves her.
    pub to: Cell,
}

struct Reached {
    dot: Cell,
    facts: Rc<Facts>,
    /// The index of the state before, and the action that led here from it.
    came: Option<(usize, Action)>,
}

impl Outlook<'_> {
    /// What a hint would show.
    pub fn advice(&self) -> Option<Advice> {
        advise(self.floor.now(), self.here())
    }

    /// The fewest moves after which Dot can get at a goal, or has covered some plates. Blocks make for far more
    /// states than all else, so it pushes only if it must.
    pub fn plan(&self, is_goal: impl Fn(Cell) -> bool) -> Option<Vec<PlannedMove>> {
        if !self.floor.wiring().has_mechanisms() {
            return None;
        }
        self.search(false, &is_goal).or_else(|| self.search(true, &is_goal))
    }

    fn search(&self, may_push: bool, is_goal: &impl Fn(Cell) -> bool) -> Option<Vec<PlannedMove>> {
        let now = self.floor.now();
        let is_open_plate = |wired: &&WiredPiece| wired.piece == Piece::Plate && !now.facts.has(wired.solved());
        let plates: Vec<Reading> =
            now.rulebook.wiring.pieces.iter().filter(is_open_plate).map(WiredPiece::solved).collect();
        // Doors that cost nothing are taken for open, or each would double the states.
        let mut first = now.facts.clone();
        for opener in now.rulebook.wiring.doors().filter(|door| !door.is_remembered).filter_map(|door| door.opener) {
            now.rulebook.wiring.circuit.fire(opener, &mut first);
        }
        let mut states = vec![Reached { dot: self.here(), facts: Rc::new(first), came: None }];
        let mut seen = FxHashSet::from_iter([(states[0].dot, states[0].facts.clone())]);
        let mut next = 0;
        while next < states.len().min(MOST_STATES) {
            let (dot, facts) = (states[next].dot, states[next].facts.clone());
            let then = Situation { facts: &facts, ..now };
            let is_at_hand =
                |side: Direction| then.step(dot, side, Mobility::Route).reaches() && is_goal(dot.step(side));
            if next > 0
                && (Direction::ALL.into_iter().any(|side| is_at_hand(side) && is_plain(then, dot.step(side)))
                    || is_goal(dot)
                    || facts.count(&plates) > 0)
            {
                return Some(moves_to(next, &states));
            }
            for played in now.rulebook.moves_from(now.dungeon, dot, &facts) {
                let Some(action) = self.action_for(then, dot, played, may_push) else { continue };
                let mut after = (*facts).clone();
                let Some(path) = now.rulebook.play(now.dungeon, dot, played, &mut after) else { continue };
                let (to, after) =
                    (path.last().copied().unwrap_or(dot), if after == *facts { facts.clone() } else { Rc::new(after) });
                if seen.insert((to, after.clone())) {
                    states.push(Reached { dot: to, facts: after, came: Some((next, action)) });
                }
            }
            next += 1;
        }
        None
    }

    /// None for a move that isn't worth trying. Invented puzzles are left to the hints, and then by a reset.
    fn action_for(&self, then: Situation, dot: Cell, played: Move, may_push: bool) -> Option<Action> {
        let side = match played {
            Move::Reset => return Some(Action::Puzzle(PuzzleAction::Reset)),
            Move::Step(side) => side,
            Move::Fire { device, at } => {
                let is_a_switch =
                    then.rulebook.wiring.piece_of(device).map(|wired| matches!(wired.piece, Piece::Switch(_)));
                dot.direction_to(at).filter(|_| is_a_switch != Some(false))?
            }
        };
        let (to, room) = (dot.step(side), then.puzzle_room_at(dot.step(side)));
        let is_needless = room.is_some_and(|room| room.seal.is_some() || !may_push && room.has_a_block(to, then.facts));
        let is_a_button = |wired: &WiredPiece| wired.at == to && matches!(wired.piece, Piece::SequenceButton { .. });
        (!is_needless && !then.rulebook.wiring.pieces.iter().any(is_a_button)).then_some(Action::Move(side))
    }
}

/// Whether a step toward that cell is all that it takes to get at it.
fn is_plain(then: Situation, cell: Cell) -> bool {
    !then.dungeon.ice.contains(&cell)
        && (then.rulebook.footing(cell) != Footing::Uneven || then.admits(cell, Mobility::Route))
        && then.puzzle_room_at(cell).is_none_or(|room| !room.has_a_block(cell, then.facts))
}

fn moves_to(mut state: usize, states: &[Reached]) -> Vec<PlannedMove> {
    let mut moves = Vec::new();
    while let Some((before, action)) = states[state].came {
        moves.push(PlannedMove { from: states[before].dot, action, to: states[state].dot });
        state = before;
    }
    moves.reverse();
    moves
}
