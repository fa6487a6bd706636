//! Rooms that are to be cleared, ambushes, and the barriers that answer to those and to all else.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::actors::{Creature, Mind, alter, inflict};
use super::board::Board;
use super::floor::{Floor, Quarry};
use super::happenings::{Happening, Tell};
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::rules::RunRule;
use super::turn::{TakeTurn, TurnSystems};
use super::{devices, temper};
use crate::catalog::Status;
use crate::dungeon::{Piece, WiredPiece};
use crate::mechanism::DeviceId;

pub(super) fn plugin(app: &mut App) {
    let has_barriers = |floor: Res<Floor>| !floor.dungeon.barriers.is_empty();
    app.add_systems(
        TakeTurn,
        (count_the_beaten, notice_barriers).chain().in_set(TurnSystems::Clear).run_if(has_barriers),
    )
    .add_systems(Arrive, spring_ambush.in_set(ArrivalSystems::Greet).run_if(has_barriers));
}

/// To the proof a fight is won where it stands. So one that is won from afar counts once Dot could walk there.
fn count_the_beaten(mut commands: Commands, floor: Res<Floor>, board: Res<Board>, living: Query<&Quarry>) {
    let living: BTreeSet<DeviceId> = living.iter().map(|quarry| quarry.0.device).collect();
    let is_beaten = |wired: &&WiredPiece| {
        wired.piece == Piece::Quarry && !floor.is_solved(wired.device) && !living.contains(&wired.device)
    };
    let mut reach = None;
    for &wired in floor.wiring().pieces.iter().filter(is_beaten) {
        // If it may shut a way, it matters on which side of that she is.
        let must_wait = floor.wiring().held_against.contains(&wired.fact)
            && !floor.now().are_on_one_bank(board.dot_cell(), wired.at);
        if must_wait {
            continue;
        }
        let steps = reach
            .get_or_insert_with(|| floor.steps_to_and_fro(floor.now().foothold(board.dot_cell()), floor.dungeon.map()));
        if steps[wired.at].is_some() {
            commands.run(devices::fire, wired);
        }
    }
}

fn notice_barriers(mut commands: Commands, mut floor: ResMut<Floor>) {
    let now = floor.barriers_now();
    let count = |wanted: [bool; 2]| floor.barriers.iter().zip(&now).filter(|&(&was, &is)| [was, is] == wanted).count();
    let (opened, shut) = (count([false, true]), count([true, false]));
    if floor.barriers != now {
        floor.barriers = now;
        commands.tell(Happening::BarriersMoved { opened, shut });
    }
}

fn spring_ambush(
    mut commands: Commands,
    (arrival, floor, board): (Res<Arrival>, Res<Floor>, Res<Board>),
    all: Query<(Entity, &Quarry, &Creature)>,
) {
    let from = arrival.from.unwrap_or(arrival.at);
    let is_sprung = |(_, quarry, _): &(Entity, &Quarry, &Creature)| {
        quarry.lies_in_wait(&floor, from) && !quarry.lies_in_wait(&floor, arrival.at)
    };
    let ambushers: Vec<_> = all.iter_many(board.all()).filter(is_sprung).collect();
    if !ambushers.is_empty() {
        commands.tell(Happening::Ambushed);
    }
    for (ambusher, _, creature) in ambushers {
        alter(&mut commands, ambusher, |mind: &mut Mind| mind.is_provoked = true);
        temper::start_hunting(&mut commands, ambusher, &creature.kind);
        // So that she has the first move.
        inflict(&mut commands, ambusher, Status::Stunned, 1);
    }
}
