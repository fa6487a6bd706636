//! Dot walks into a creature.

use bevy::prelude::*;

use super::actors::{Actor, Actors, Mood};
use super::board::Board;
use super::circumstances::Backdrop;
use super::floor::Floor;
use super::happenings::{Behaviour, Happening, Tell};
use super::rules::RunRule;
use super::turn::{TakeTurn, Turn, TurnSystems};
use super::{blows, fights, friends, temper};
use crate::catalog::Trait;
use crate::dungeon::{Room, Situation};
use crate::grid::{Cell, Direction};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, meet.in_set(TurnSystems::Strike));
}

fn meet(mut commands: Commands, turn: Res<Turn>, floor: Res<Floor>, board: Res<Board>, actors: Actors) {
    let Some(other) = turn.target.and_then(|cell| actors.get(board.actor_at(cell)?).ok()) else { return };
    if other.is_friend {
        commands.run(friends::greet, other.entity);
    } else if !gives_way(&other, board.dot_cell(), floor.now()) {
        commands.run(confront, other.cell());
    }
}

/// Dot strikes the monster on that cell, or finds out what it is.
pub(super) fn confront(
    In(cell): In<Cell>,
    mut commands: Commands,
    mut turn: ResMut<Turn>,
    board: Res<Board>,
    actors: Actors,
) {
    let (Some(Ok(foe)), Ok(dot)) = (board.actor_at(cell).map(|foe| actors.get(foe)), actors.get(board.dot())) else {
        return;
    };
    turn.refuse();
    if let Some(kind) = foe.kind()
        && foe.is(Mood::Hiding)
    {
        temper::wake(&mut commands, &foe);
        commands.tell(Happening::Creature(foe.who(), Behaviour::Unmasks(kind.clone())));
    } else {
        fights::strike(&mut commands, &dot, &foe);
    }
}

/// The hunter that a step that way strikes with a long weapon, in place of the step.
pub(super) fn foe_at_a_distance(direction: Direction, actors: &Actors, backdrop: Backdrop) -> Option<Cell> {
    let dot = actors.get(backdrop.board.dot()).ok()?;
    let line = std::iter::successors(Some(dot.cell()), |cell| Some(cell.step(direction))).skip(1);
    let foe =
        actors.get(line.take(blows::reach_of(&dot) as usize).find_map(|cell| backdrop.board.actor_at(cell))?).ok()?;
    let is_meant =
        foe.is_a_hunter() && foe.cell().steps_to(dot.cell()) > 1 && backdrop.floor.sees(dot.cell(), foe.cell());
    (is_meant && blows::reaches(&dot, &foe, backdrop)).then_some(foe.cell())
}

/// A cat that means no harm lets Dot by in a hallway, where neither could step aside.
fn gives_way(creature: &Actor, dot: Cell, now: Situation) -> bool {
    let is_in_a_hall = now.dungeon.layout.room_at(creature.cell()).is_some_and(Room::is_hall);
    let is_peaceable = creature.has(&Trait::Aloof) && creature.mind.is_some_and(|mind| !mind.is_provoked);
    is_in_a_hall && is_peaceable && !creature.keeps_to_room() && creature.may_be_at(dot, now)
}
