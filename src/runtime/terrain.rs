//! Terrain's part in a turn and in an arrival.

use bevy::prelude::*;

use super::actors::Actors;
use super::board::Board;
use super::exposure::Contact;
use super::floor::Floor;
use super::happenings::{GroundEvent, Happening, Tell};
use super::hurling::Hurl;
use super::landscape::{Fallout, Landscape};
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::rules::RunRule;
use super::turn::{TakeTurn, TurnSystems};
use super::{exposure, fallout, hurling, moving};
use crate::catalog::{Element, Status};
use crate::dungeon::{Mobility, Room};
use crate::grid::{Cell, Direction};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, (pass_a_turn, touch_everybody).chain().in_set(TurnSystems::Terrain))
        .add_systems(TakeTurn, (follow_the_circuit, find_the_fallen).chain().in_set(TurnSystems::Settle))
        .add_systems(TakeTurn, (follow_the_circuit, find_the_fallen).chain().in_set(TurnSystems::SettleAgain))
        .add_systems(Arrive, meet_the_ground.in_set(ArrivalSystems::Terrain));
}

fn pass_a_turn(mut commands: Commands, mut floor: ResMut<Floor>, board: Res<Board>, actors: Actors) {
    let torches =
        actors.iter_many(board.all()).filter(|actor| actor.statuses.has(Status::Burning)).map(|actor| actor.cell());
    let fallout = floor.alter_landscape(|landscape, now| landscape.pass_a_turn(now, torches));
    if !fallout.is_empty() {
        commands.run(fallout::befall, fallout);
    }
}

fn touch_everybody(mut commands: Commands, floor: Res<Floor>, board: Res<Board>, actors: Actors) {
    for actor in actors.iter_many(board.all()) {
        for terrain in floor.landscape.touched(actor.cell()) {
            exposure::touch(&mut commands, &actor, terrain, Contact::Staying);
        }
    }
}

fn follow_the_circuit(mut commands: Commands, mut floor: ResMut<Floor>) {
    let cells = floor.alter_landscape(Landscape::follow);
    if let Some(laid) = cells.first().and_then(|cell| floor.dungeon.terrain.get(cell))
        && let Some((test, laying)) = &laid.when
    {
        let has_come = floor.wiring().ground.holds(*test, floor.facts());
        commands.tell(Happening::Ground(GroundEvent::Shifted { kind: laying.kind.clone(), has_come }));
    }
}

/// Dot comes first, since the proof has a say in where she goes.
fn find_the_fallen(mut commands: Commands, floor: Res<Floor>, board: Res<Board>, actors: Actors) {
    if !floor.wiring().ground.is_even() {
        for actor in actors.iter_many(board.all()).filter(|actor| !floor.bears(actor)) {
            commands.run(lose_footing, actor.entity);
        }
    }
}

fn meet_the_ground(mut commands: Commands, arrival: Res<Arrival>, mut floor: ResMut<Floor>, actors: Actors) {
    let Ok(actor) = actors.get(arrival.actor) else { return };
    let Arrival { at, from, .. } = *arrival;
    if from == Some(at) || actor.cell() != at {
        return;
    }
    if let Some(from) = from
        && floor
            .landscape
            .top(from)
            .is_some_and(|top| top.reaction_to(Element::Tread).is_some() && actor.is_touched_by(top))
    {
        let mut fallout = Fallout::default();
        floor.alter_landscape(|landscape, now| landscape.bring(now, [(from, Element::Tread)], &mut fallout));
        if !fallout.is_empty() {
            commands.run(fallout::befall, fallout);
        }
    }
    if !floor.bears(&actor) {
        return commands.run(lose_footing, actor.entity);
    }
    for terrain in floor.landscape.touched(at) {
        exposure::touch(&mut commands, &actor, terrain, Contact::ComingIn);
    }
    // One who is on the ice already can pick their steps, so nobody is ever caught on it.
    if let Some(from) = from
        && floor.makes_slide(&actor, at)
        && !floor.makes_slide(&actor, from)
        && (from.x == at.x || from.y == at.y)
        && let Some(direction) =
            Direction::ALL.into_iter().find(|&side| from.step(side).steps_to(at) < from.steps_to(at))
    {
        commands.run(hurling::hurl, Hurl { actor: actor.entity, direction, cells: 0 });
    }
}

/// The ground under somebody has gone. Dot goes where the proof has her, and whoever is there must take her place.
fn lose_footing(In(actor): In<Entity>, mut commands: Commands, floor: Res<Floor>, board: Res<Board>, actors: Actors) {
    let Some(actor) = actors.get(actor).ok().filter(|actor| !floor.bears(actor)) else { return };
    let (now, here) = (floor.now(), actor.cell());
    let Some(terrain) = floor.landscape.top(here).or(now.terrain_at(here)).cloned() else { return };
    let is_a_shore = |&cell: &Cell| {
        now.admits(cell, Mobility::Walking) && board.actor_at(cell).is_none() && actor.may_be_at(cell, now)
    };
    let shore = if actor.is_dot() {
        now.refuge(here)
    } else {
        let room = now.dungeon.layout.room_at(here).map_or(&[][..], Room::cells);
        room.iter()
            .copied()
            .filter(is_a_shore)
            .min_by_key(|&cell| (cell.distance_squared(here), cell))
            .filter(|_| !actor.perishes_in(&terrain))
    };
    match shore {
        Some(shore) => {
            commands.tell_at(here, Happening::Ground(GroundEvent::Ousted { who: actor.who(), by: terrain.clone() }));
            exposure::touch(&mut commands, &actor, &terrain, Contact::ComingIn);
            let other = board.actor_at(shore).map(|other| (other, here));
            moving::move_together(&mut commands, [(actor.entity, shore)].into_iter().chain(other).collect());
        }
        None if actor.is_dot() || actor.vitals.is_none() => {}
        None => hurling::plunge(&mut commands, &actor, terrain),
    }
}
