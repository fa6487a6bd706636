//! Fires the circuit's devices as Dot meets them. What each one does is the circuit's to say.

use bevy::prelude::*;

use super::actors::Creature;
use super::board::Board;
use super::floor::{Floor, Wired};
use super::happenings::{FiredPiece, Happening, PuzzleEvent, Tell};
use super::identity::{Demand, needs_of};
use super::inventory;
use super::item::Item;
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::rules::RunRule;
use super::turn::{TakeTurn, Turn, TurnDice, TurnSystems};
use crate::catalog::Class;
use crate::dungeon::{Door, Passage, PieceRole, WiredPiece};
use crate::grid::Cell;
use crate::mechanism::{Firing, Response, Trigger};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, touch.in_set(TurnSystems::Touch))
        .add_systems(Arrive, (tread.in_set(ArrivalSystems::Tread), find_doors.in_set(ArrivalSystems::FindDoors)));
}

/// A piece that is held, or whose feature fires it, as a pedestal's does once Dot has made up her mind.
#[derive(Component, Default)]
pub(super) struct FiredByItsHolder;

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

pub(super) fn fire(In(wired): In<WiredPiece>, mut commands: Commands, mut floor: ResMut<Floor>) {
    commands.run(follow_up, (wired, floor.fire(wired.device)));
}

/// Tells what came of firing a piece, takes away what is used up, and gives the prize of a puzzle that it has solved.
pub(super) fn follow_up(
    In((wired, firing)): In<(WiredPiece, Firing)>,
    mut commands: Commands,
    (floor, board, mut dice): (Res<Floor>, Res<Board>, ResMut<TurnDice>),
    pieces: Query<(Entity, &Wired, Has<FiredByItsHolder>)>,
) {
    let all = floor.wiring().pieces.iter();
    let alike: Vec<_> =
        all.filter(|other| other.lock == wired.lock && other.piece.name() == wired.piece.name()).collect();
    commands.tell(floor.relic(wired.piece).map_or_else(
        || {
            Happening::Fired(FiredPiece {
                look: floor.now().look_of(&wired, wired.at, board.dot_cell()),
                response: firing.response,
                solved: alike.iter().filter(|other| floor.is_solved(other.device)).count(),
                all: alike.len(),
                writing: floor.writing_on(&wired),
            })
        },
        Happening::FoundRelic,
    ));
    for (entity, Wired(other), is_held) in
        pieces.iter_many(board.all()).filter(|(_, other, _)| floor.is_solved(other.0.device))
    {
        match other.piece.role() {
            PieceRole::Key | PieceRole::Carried if is_held => _ = commands.entity(entity).remove::<Wired>(),
            PieceRole::Key | PieceRole::Carried | PieceRole::Reward => commands.entity(entity).despawn(),
            PieceRole::Switch | PieceRole::Clue | PieceRole::Fixture => {}
        }
    }
    if firing
        .driven
        .iter()
        .any(|&device| floor.wiring().piece_of(device).is_some_and(|driven| driven.piece.is_a_seal()))
    {
        commands.tell(Happening::Puzzle(PuzzleEvent::Solved));
        if let Some(prize) = floor.dungeon.puzzle_in(wired.at).and_then(|puzzle| puzzle.prize.as_ref()) {
            let points = prize.points.map_or(0, |points| dice.roll(points.min..=points.max));
            commands.run(inventory::give, Item::new(floor.catalog.kind_or_plain(&prize.kind, Class::Loot), points));
        }
    }
    commands.run(tell_of_doors, (wired, firing));
}

/// Those that a piece has opened from afar.
pub(super) fn tell_of_doors(
    In((wired, firing)): In<(WiredPiece, Firing)>,
    mut commands: Commands,
    floor: Res<Floor>,
    board: Res<Board>,
) {
    let mut opened = None;
    for door in floor.wiring().doors().filter(|door| door.opener.is_some_and(|opener| firing.driven.contains(&opener)))
    {
        let Passage { from, to, .. } = door.passage;
        let [near, beyond] = if floor.sees(board.dot_cell(), from) { [from, to] } else { [to, from] };
        commands.tell_at(near, Happening::DoorOpened { beyond });
        opened = wired.lock;
    }
    if let Some(lock) = opened {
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
    let here = board.dot_cell();
    let Some(passage) = floor.now().passage_between(here, beyond) else { return };
    let door = floor.wiring().door_between(&floor.dungeon, here, beyond).copied();
    let opener = door.and_then(|door| floor.circuit()[door.barrier_from(here)].opener);
    let opens = opener.is_some_and(|opener| floor.fire(opener).response == Response::Worked);
    turn.is_spent |= opens;
    if opens && passage.door != Some(Door::Cracked) {
        commands.tell(Happening::DoorOpened { beyond });
    }
    let holder = |device| {
        let (_, is_a_creature, is_held) = holders.iter().find(|(wired, ..)| wired.0.device == device)?;
        holder_class(is_a_creature, is_held)
    };
    commands.tell(match (passage.lock().zip(door), passage.door) {
        (Some((lock, _)), _) if opens => Happening::Unlocked { lock, by_a_switch: false },
        (Some((lock, door)), _) => Happening::DoorRefused { lock, needs: needs_of(&door, &floor, holder) },
        (None, Some(door)) if door.is_guarded() => {
            Happening::DoorTried { door, opens, demand: Demand::at(&passage, here, &floor) }
        }
        (None, _) => return,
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
