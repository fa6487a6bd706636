//! Fires the circuit's devices as Dot meets them. What each one does is the circuit's to say.

use bevy::prelude::*;

use super::actors::Creature;
use super::board::Board;
use super::floor::{Floor, Wired};
use super::happenings::{FiredPiece, Happening, Tell};
use super::identity::needs_of;
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::rules::RunRule;
use super::turn::{TakeTurn, Turn, TurnSystems};
use crate::catalog::Class;
use crate::dungeon::{Passage, PieceRole, WiredPiece};
use crate::grid::Cell;
use crate::mechanism::{Firing, Response, Trigger};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, touch.in_set(TurnSystems::Touch))
        .add_systems(Arrive, (tread.in_set(ArrivalSystems::Tread), find_doors.in_set(ArrivalSystems::FindDoors)));
}

/// A piece that is held, or whose feature fires it, as a pedestal's does once Dot has made up her mind.
#[derive(Component, Default)]
pub(crate) struct FiredByItsHolder;

type BarePieces<'w, 's> = Query<'w, 's, &'static Wired, (Without<FiredByItsHolder>, Without<Creature>)>;

fn touch(mut commands: Commands, mut turn: ResMut<Turn>, floor: Res<Floor>, board: Res<Board>, pieces: BarePieces) {
    for &Wired(wired) in pieces.iter_many(turn.asked(&board)) {
        if floor.circuit()[wired.device].trigger == Trigger::Touch {
            turn.is_spent |= floor.circuit().response(wired.device, floor.facts()) != Response::Idle;
            commands.run(fire, wired);
        }
    }
}

fn tread(mut commands: Commands, arrival: Res<Arrival>, floor: Res<Floor>, board: Res<Board>, pieces: BarePieces) {
    for &Wired(wired) in pieces.iter_many(board.all_at(arrival.at)) {
        if floor.circuit()[wired.device].trigger == Trigger::Enter {
            commands.run(fire, wired);
        }
    }
}

pub(super) fn fire(
    In(wired): In<WiredPiece>,
    mut commands: Commands,
    (mut floor, board): (ResMut<Floor>, Res<Board>),
    pieces: Query<(Entity, &Wired, Has<FiredByItsHolder>)>,
) {
    let Firing { response, driven } = floor.fire(wired.device);
    let all = floor.wiring().pieces.iter();
    let alike: Vec<_> =
        all.filter(|other| other.lock == wired.lock && other.piece.name() == wired.piece.name()).collect();
    commands.tell(Happening::Fired(FiredPiece {
        look: floor.look_of(&wired),
        response,
        solved: alike.iter().filter(|other| floor.is_solved(other.device)).count(),
        all: alike.len(),
        writing: floor.writing_on(&wired),
    }));

    for (entity, Wired(other), is_held) in pieces.iter_many(board.all()) {
        match other.piece.role() {
            PieceRole::Key if is_held && floor.is_solved(other.device) => {
                commands.entity(entity).remove::<Wired>();
            }
            PieceRole::Key | PieceRole::Reward if floor.is_solved(other.device) => commands.entity(entity).despawn(),
            PieceRole::Key | PieceRole::Reward | PieceRole::Switch | PieceRole::Clue => {}
        }
    }

    for door in floor.wiring().doors().filter(|door| driven.contains(&door.opener)) {
        let Passage { from, to, .. } = door.passage;
        let [near, beyond] = if floor.sees(board.dot_cell(), from) { [from, to] } else { [to, from] };
        commands.tell_at(near, Happening::DoorOpened { beyond });
    }
    if let Some(lock) = wired.lock
        && !driven.is_empty()
    {
        commands.tell(Happening::Unlocked { lock, by_a_switch: true });
    }
}

/// Dot pushes at the door that parts her from that cell.
pub(super) fn push_door(
    In(beyond): In<Cell>,
    mut commands: Commands,
    (mut floor, mut turn, board): (ResMut<Floor>, ResMut<Turn>, Res<Board>),
    holders: Query<(&Wired, Has<Creature>, Has<FiredByItsHolder>)>,
) {
    let Some(&door) = floor.wiring().door_between(&floor.dungeon, board.dot_cell(), beyond) else { return };
    let opens = floor.fire(door.opener).response == Response::Worked;
    if opens {
        turn.is_spent = true;
        commands.tell(Happening::DoorOpened { beyond });
    }
    let Some(lock) = door.passage.lock() else { return };
    let holder = |device| {
        let (_, is_a_creature, is_held) = holders.iter().find(|(wired, ..)| wired.0.device == device)?;
        holder_class(is_a_creature, is_held)
    };
    commands.tell(if opens {
        Happening::Unlocked { lock, by_a_switch: false }
    } else {
        Happening::DoorRefused { lock, needs: needs_of(&door, &floor, holder) }
    });
}

pub(super) fn holder_class(is_a_creature: bool, is_held: bool) -> Option<Class> {
    if is_a_creature { Some(Class::Monster) } else { is_held.then_some(Class::Decor) }
}

fn find_doors(mut commands: Commands, arrival: Res<Arrival>, mut floor: ResMut<Floor>) {
    for side in arrival.at.sides() {
        if let Some(finder) = floor.wiring().door_between(&floor.dungeon, arrival.at, side).and_then(|door| door.finder)
            && floor.fire(finder).response == Response::Worked
        {
            commands.tell(Happening::DoorFound);
        }
    }
}
