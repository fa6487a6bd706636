//! Dot's step, and the Way Down.

use bevy::prelude::*;

use super::actors::Actors;
use super::board::{Board, WayDown};
use super::circumstances::Backdrop;
use super::fate::{Clock, Fate};
use super::floor::Floor;
use super::happenings::{GroundEvent, Happening, PuzzleEvent, Tell};
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::rules::RunRule;
use super::shifting::Shift;
use super::turn::{TakeTurn, Turn, TurnSystems};
use super::{devices, meeting, moving, shifting};
use crate::catalog::Status;
use crate::dungeon::{Footing, Mobility, Passing};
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
    if let Some(cell) = meeting::foe_at_a_distance(direction, &actors, Backdrop { floor: &floor, board: &board }) {
        return commands.run(meeting::confront, cell);
    }
    match floor.now().step(from, direction, Mobility::Dot) {
        Passing::Wall => {}
        Passing::WrongWay if floor.now().within_reach(from, to) && board.actor_at(to).is_some_and(is_foe) => {
            commands.run(meeting::confront, to)
        }
        Passing::WrongWay => commands.tell(Happening::WrongWay),
        Passing::Door(_) => commands.run(devices::push_door, to),
        Passing::Obstacle if floor.now().stride(from, direction).is_some() => turn.target = Some(to),
        Passing::Obstacle if floor.now().puzzle_room_at(to).is_some_and(|room| room.has_a_block(to, floor.facts())) => {
            commands.tell(Happening::Puzzle(PuzzleEvent::BlockStuck))
        }
        Passing::Obstacle
            if floor.now().rulebook.footing(to) == Footing::Uneven && !floor.now().is_unfilled(to, Mobility::Dot) =>
        {
            match board.actor_at(to).filter(|&other| is_foe(other)) {
                Some(_) => commands.run(meeting::confront, to),
                None => {
                    if let Some(kind) = floor.now().terrain_at(to) {
                        commands.tell(Happening::Ground(GroundEvent::Balked(kind.clone())));
                    }
                }
            }
        }
        Passing::Obstacle => (turn.target, turn.is_refused) = (Some(to), true),
        Passing::Clear => turn.target = Some(to),
    }
}

/// Any creature that agreed changes places with her, so that no friend ever blocks a hallway.
fn enter(
    mut commands: Commands,
    (mut turn, mut floor, board): (ResMut<Turn>, ResMut<Floor>, Res<Board>),
    actors: Actors,
) {
    let (Action::Move(direction), false, Ok(dot)) = (turn.action, turn.is_refused, actors.get(board.dot())) else {
        return;
    };
    if dot.statuses.has(Status::Held) {
        turn.is_spent = true;
        return commands.tell(Happening::Ground(GroundEvent::Hindered(Status::Held)));
    }
    let now = floor.now();
    let Some(stride) = now.stride(dot.cell(), direction) else { return };
    let (target, mut facts) = (stride.landing(), now.facts.clone());
    // Among ice she may have no other way to get at it.
    if !stride.takes_a_portal
        && stride.path.len() > 1
        && board.actor_at(target).is_some_and(|other| actors.get(other).is_ok_and(|other| other.is_foe()))
    {
        return commands.run(meeting::confront, target);
    }
    let pressed = now.rulebook.take_stride(now.dungeon, &stride, &mut facts);
    let happening = if stride.pushed_to.is_some() {
        Some(Happening::Puzzle(PuzzleEvent::Pushed))
    } else if stride.takes_a_portal {
        Some(Happening::TookPortal)
    } else {
        (stride.path.len() > 1).then_some(Happening::Puzzle(PuzzleEvent::Slid))
    };
    let is_hers_alone = now.puzzle_room_at(dot.cell()).is_some() && !now.admits(dot.cell(), Mobility::Walking);
    if happening.is_some() || is_hers_alone {
        return commands
            .run(shifting::shift, Shift { facts, dot: target, pressed: pressed.into_iter().collect(), happening });
    }
    (turn.is_spent, turn.stepped_from) = (true, Some(dot.cell()));
    floor.go_on_to(facts);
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
