//! Dot's step, and the Way Down.

use bevy::prelude::*;

use super::actors::Actors;
use super::board::{Board, WayDown};
use super::floor::Floor;
use super::happenings::{Happening, Tell};
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::rules::RunRule;
use super::turn::{Clock, Fate, TakeTurn, Turn, TurnSystems};
use super::{devices, meeting, moving};
use crate::dungeon::{Mobility, Passing};
use crate::events::Action;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, (try_step.in_set(TurnSystems::Act), enter.in_set(TurnSystems::Enter))).add_systems(
        Arrive,
        (notice_neighborhood.in_set(ArrivalSystems::Greet), descend.in_set(ArrivalSystems::Descend)),
    );
}

fn try_step(mut commands: Commands, mut turn: ResMut<Turn>, floor: Res<Floor>, board: Res<Board>, actors: Actors) {
    let Action::Move(direction) = turn.action else { return };
    let is_foe = |actor| actors.get(actor).is_ok_and(|actor| actor.is_foe());
    let from = board.dot_cell();
    let to = from.step(direction);
    match floor.now().step(from, direction, Mobility::Dot) {
        Passing::Wall => {}
        Passing::WrongWay if floor.now().within_reach(from, to) && board.actor_at(to).is_some_and(is_foe) => {
            commands.run(meeting::confront, to)
        }
        Passing::WrongWay => commands.tell(Happening::WrongWay),
        Passing::Door(_) => commands.run(devices::push_door, to),
        Passing::Obstacle => (turn.target, turn.is_refused) = (Some(to), true),
        Passing::Clear => turn.target = Some(to),
    }
}

/// Any creature that agreed changes places with her, so that no friend ever blocks a hallway.
fn enter(mut commands: Commands, mut turn: ResMut<Turn>, board: Res<Board>, actors: Actors) {
    let (Some(target), false, Ok(dot)) = (turn.target, turn.is_refused, actors.get(board.dot())) else { return };
    turn.is_spent = true;
    match board.actor_at(target).and_then(|other| actors.get(other).ok()) {
        Some(other) => moving::swap_places(&mut commands, &other, &dot),
        None => moving::move_actor(&mut commands, dot.entity, target),
    }
}

fn notice_neighborhood(mut commands: Commands, arrival: Res<Arrival>, floor: Res<Floor>) {
    let dungeon = &floor.dungeon;
    if let Some((entered, from)) = dungeon.neighborhood_at(arrival.at).zip(arrival.from)
        && dungeon.neighborhood_at(from) != Some(entered)
    {
        commands.tell(Happening::EnteredNeighborhood(dungeon.neighborhood(entered).name.clone()));
    }
}

fn descend(
    mut commands: Commands,
    (arrival, board): (Res<Arrival>, Res<Board>),
    ways_down: Query<(), With<WayDown>>,
    (mut fate, mut clock): (ResMut<Fate>, ResMut<Clock>),
) {
    if *fate == Fate::Playing && board.all_at(arrival.at).iter().any(|&thing| ways_down.contains(thing)) {
        clock.0 += 1;
        *fate = Fate::Descended;
        commands.tell(Happening::Descended);
    }
}
