//! Dot's look around, at the end of each turn.

use bevy::prelude::*;

use super::actors::{Actor, Actors, Mood};
use super::board::{Board, Position, Stands, WayDown};
use super::decor::Decor;
use super::floor::{Floor, Wired};
use super::memories;
use super::memories::Spotted;
use super::rules::RunRule;
use super::sight::{Knowledge, News, Sight, Unnoticed};
use super::turn::{TakeTurn, TurnSystems};
use crate::catalog::Trait;
use crate::dungeon::{PieceRole, Room, WiredPiece};
use crate::grid::Cell;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, look_around.in_set(TurnSystems::See));
}

pub(super) fn look_around(
    mut commands: Commands,
    unnoticed: Query<(Entity, &Position), With<Unnoticed>>,
    (floor, board, mut sight): (Res<Floor>, Res<Board>, ResMut<Sight>),
    actors: Actors,
    met: Query<(), With<Spotted>>,
    landmarks: Query<(Entity, Option<&Wired>), (Or<(With<Wired>, With<WayDown>)>, Without<Decor>, Without<Stands>)>,
) {
    let (eye, light, now, layout) = (board.dot_cell(), floor.light(), floor.now(), &floor.dungeon.layout);
    let is_a_puzzle = now.puzzle_room_at(eye).is_some() || floor.dungeon.puzzle_in(eye).is_some();
    let whole = layout.room_at(eye).filter(|_| is_a_puzzle).map_or(&[][..], Room::cells);
    let is_in_view =
        |&cell: &Cell| !(is_a_puzzle && layout.owner(cell) == layout.owner(eye)) && now.sees(eye, cell, light);
    let ground: Vec<Cell> = light.reach(eye).cells().filter(is_in_view).chain(whole.iter().copied()).collect();

    let in_sight = actors.iter_many(ground.iter().filter_map(|&cell| board.actor_at(cell)));

    let fresh: Vec<Cell> = ground.iter().copied().filter(|&cell| sight.of(cell) == Knowledge::Unseen).collect();
    // She stops once for each creature. One that turns nasty later stops her by hunting.
    let is_a_stranger = |other: &Actor| {
        other.mind.is_some_and(|mind| mind.mood != Mood::Hiding && !(other.is_friend && mind.is_minion))
            && !met.contains(other.entity)
            && !other.has(&Trait::Calm)
    };
    let stranger = in_sight.into_iter().find(is_a_stranger).map(|other| other.entity);
    // Exploring sees to loot, decor and keys by itself. Of several like pieces in a room, the first stands for all.
    let matters = |(_, wired): &(Entity, Option<&Wired>)| {
        wired.is_none_or(|Wired(own)| {
            let is_its_like = |other: &&WiredPiece| {
                other.piece.name() == own.piece.name() && layout.owner(other.at) == layout.owner(own.at)
            };
            !matches!(own.piece.role(), PieceRole::Key | PieceRole::Carried)
                && floor.wiring().pieces.iter().filter(is_its_like).all(|other| sight.of(other.at) == Knowledge::Unseen)
        })
    };
    let landmark = landmarks.iter_many(fresh.iter().flat_map(|&cell| board.all_at(cell))).find(matters);
    let has_a_lock = |cell: &Cell| {
        cell.sides().iter().any(|&side| now.passage_between(*cell, side).is_some_and(|way| way.lock().is_some()))
    };
    let thing = stranger.or(landmark.map(|(thing, _)| thing));
    sight.news = thing.map(News::Thing).or_else(|| fresh.iter().any(has_a_lock).then_some(News::LockedDoor));
    commands.run(memories::keep_in_mind, ());

    let sight = &mut *sight;
    for cell in sight.lit.drain(..) {
        sight.cells[cell] = Knowledge::Remembered;
    }
    sight.lit.extend(&ground);
    sight.faces.clear();
    // Rock shows its face to the floor beside it, and so does darkness.
    for cell in ground {
        sight.remember_ground(cell, floor.landscape.at(cell));
        for near in cell.ring() {
            match layout.owner(near) {
                None => sight.lit.push(near),
                room if room == layout.owner(cell) && light.is_dark(near) => {
                    if floor.landscape.veils[near] {
                        sight.faces.insert(near);
                    }
                    if floor.landscape.veils[near] || sight.of(near) == Knowledge::Unseen {
                        sight.remember_ground(near, floor.landscape.at(near));
                    }
                    sight.remember(near);
                }
                Some(_) => {}
            }
        }
    }
    sight.firelit = sight.lit.iter().copied().filter(|&cell| light.is_lit(cell)).collect();
    for &cell in &sight.lit {
        sight.cells[cell] = Knowledge::InSight;
    }
    for (thing, _) in unnoticed.iter().filter(|(_, position)| sight.of(position.0) == Knowledge::InSight) {
        commands.entity(thing).remove::<Unnoticed>();
    }
    (sight.eye, sight.radius) = (eye, light.radius);
    sight.puzzle_room = layout.room_at(eye).filter(|_| is_a_puzzle).map(Room::bounds);
}
