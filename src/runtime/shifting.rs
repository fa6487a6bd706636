//! Takes Dot, and the pieces of her room, to where a push, a slide, a portal, an undo or a reset leaves them.
//!
//! The proof knows no creatures, so none may stop such a move. Whoever is in its way is put aside.

use bevy::prelude::*;

use super::actors::{Actor, Actors};
use super::board::{Board, Position};
use super::floor::{Floor, Wired};
use super::happenings::{Happening, PuzzleEvent, Tell};
use super::rules::RunRule;
use super::turn::Turn;
use super::{devices, meeting, moving};
use crate::dungeon::{Mobility, Piece, Situation, WiredPiece};
use crate::grid::Cell;
use crate::mechanism::{Facts, Firing};

/// A move that the rulebook has worked out, on a copy of the facts.
pub(super) struct Shift {
    pub facts: Facts,
    pub dot: Cell,
    /// The plates that it sets off.
    pub pressed: Vec<(WiredPiece, Firing)>,
    pub happening: Option<Happening>,
}

pub(super) fn shift(
    In(shift): In<Shift>,
    mut commands: Commands,
    (mut floor, mut turn, board): (ResMut<Floor>, ResMut<Turn>, Res<Board>),
    actors: Actors,
    pieces: Query<(Entity, &Wired)>,
) {
    let after = Situation { facts: &shift.facts, ..floor.now() };
    let is_a_reset = shift.happening == Some(Happening::Puzzle(PuzzleEvent::Reset));
    let places = match places_aside(after, shift.dot, is_a_reset, &board, &actors) {
        Ok(places) => places,
        Err(cell) => return commands.run(meeting::confront, cell),
    };
    turn.is_spent = true;
    if let Some(room) = after.puzzle_room_at(board.dot_cell()) {
        let is_its_block =
            |(_, Wired(wired)): &(Entity, &Wired)| wired.piece == Piece::Block && room.covering(wired.at).is_some();
        let blocks: Vec<Entity> = pieces.iter_many(board.all()).filter(is_its_block).map(|(block, _)| block).collect();
        let moved = blocks.iter().filter(|&&block| !room.has_a_block(board.cell_of(block), after.facts));
        let bare = room.blocks(after.facts).filter(|&cell| blocks.iter().all(|&block| board.cell_of(block) != cell));
        for (&block, cell) in moved.zip(bare) {
            commands.entity(block).insert(Position(cell));
        }
    }
    floor.go_on_to(shift.facts);
    if let Some(happening) = shift.happening {
        commands.tell(happening);
    }
    moving::move_together(&mut commands, places.into_iter().chain([(board.dot(), shift.dot)]).collect());
    for firing in shift.pressed {
        commands.run(devices::follow_up, firing);
    }
}

/// Where those go whom the move leaves under a block or under Dot. A reset also sends all that the proof counts on
/// back to their posts. If one of them has nowhere to go, its cell is the error, and Dot must deal with it first.
fn places_aside(
    after: Situation,
    dot: Cell,
    is_a_reset: bool,
    board: &Board,
    actors: &Actors,
) -> Result<Vec<(Entity, Cell)>, Cell> {
    let layout = &after.dungeon.layout;
    let is_recalled =
        |other: &Actor| is_a_reset && other.is_counted_on() && layout.owner(other.cell()) == layout.owner(dot);
    let is_in_the_way =
        |cell| cell == dot || after.puzzle_room_at(cell).is_some_and(|room| room.has_a_block(cell, after.facts));
    let leaving = actors
        .iter_many(board.all())
        .filter(|other| !other.is_dot() && (is_in_the_way(other.cell()) || is_recalled(other)));
    let leaving: Vec<Actor> = leaving.collect();
    let stays = |entity| entity != board.dot() && leaving.iter().all(|other| other.entity != entity);
    let mut places: Vec<(Entity, Cell)> = Vec::new();
    for other in &leaving {
        let wanted = if is_recalled(other) { other.post() } else { other.cell() };
        let is_free = |&cell: &Cell| {
            cell != dot
                && after.admits(cell, Mobility::Walking)
                && !board.actor_at(cell).is_some_and(stays)
                && other.may_be_at(cell, after)
                && places.iter().all(|&(_, taken)| taken != cell)
        };
        let remoteness = |&cell: &Cell| {
            (
                layout.owner(cell) != layout.owner(wanted),
                layout.owner(cell) != layout.owner(board.dot_cell()),
                cell.steps_to(wanted),
                cell,
            )
        };
        let place = layout.floor().filter(is_free).min_by_key(remoteness).ok_or(other.cell())?;
        places.push((other.entity, place));
    }
    Ok(places)
}
