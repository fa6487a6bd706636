//! Dot walks into a creature.

use bevy::prelude::*;

use super::actors::{Actor, Actors, Mood};
use super::board::Board;
use super::floor::Floor;
use super::happenings::{Behaviour, Happening, Tell};
use super::rules::RunRule;
use super::turn::{TakeTurn, Turn, TurnDice, TurnSystems};
use super::{fights, friends, temper};
use crate::catalog::Trait;
use crate::dungeon::{Dungeon, Room};
use crate::grid::Cell;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, meet.in_set(TurnSystems::Strike));
}

fn meet(
    mut commands: Commands,
    (mut turn, mut dice): (ResMut<Turn>, ResMut<TurnDice>),
    (floor, board, actors): (Res<Floor>, Res<Board>, Actors),
) {
    let met = turn.target.and_then(|cell| actors.get(board.actor_at(cell)?).ok());
    let (Some(other), Ok(dot)) = (met, actors.get(board.dot())) else { return };
    if other.is_friend {
        return commands.run(friends::greet, other.entity);
    }
    if gives_way(&other, dot.cell(), &floor.dungeon) {
        return;
    }
    turn.refuse();
    match other.kind() {
        Some(kind) if other.is(Mood::Hiding) => {
            temper::wake(&mut commands, &other);
            commands.tell(Happening::Creature(other.who(), Behaviour::Unmasks(kind.clone())));
        }
        Some(_) | None => _ = fights::strike(&mut commands, &dot, &other, &mut dice),
    }
}

/// A cat that means no harm lets Dot by in a hallway, where neither could step aside.
fn gives_way(creature: &Actor, dot: Cell, dungeon: &Dungeon) -> bool {
    let is_in_a_hall = dungeon.layout.room_at(creature.cell()).is_some_and(Room::is_hall);
    let is_peaceable = creature.has(&Trait::Aloof) && creature.mind.is_some_and(|mind| !mind.is_provoked);
    is_in_a_hall && is_peaceable && !creature.keeps_to_room() && creature.may_be_at(dot, dungeon)
}
