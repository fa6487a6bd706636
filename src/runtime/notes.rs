//! Notes, which Dot reads once, by stepping on them or coming into their room.

use bevy::prelude::*;

use super::board::{Board, Position};
use super::floor::Floor;
use super::happenings::{Happening, Tell};
use super::moving::{Arrival, ArrivalSystems, Arrive};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Arrive, read.in_set(ArrivalSystems::Read));
}

#[derive(Component, Clone)]
pub(crate) struct Note {
    pub text: String,
    /// Whether coming into its room is enough to read it the first time.
    pub fills_room: bool,
    pub is_read: bool,
}

fn read(
    mut commands: Commands,
    (arrival, floor, board): (Res<Arrival>, Res<Floor>, Res<Board>),
    mut notes: Query<(&mut Note, &Position)>,
) {
    let layout = &floor.dungeon.layout;
    let mut in_order = notes.iter_many_mut(board.all());
    while let Some((mut note, &Position(cell))) = in_order.fetch_next() {
        if !note.is_read && (cell == arrival.at || note.fills_room && layout.owner(cell) == layout.owner(arrival.at)) {
            note.is_read = true;
            commands.tell(Happening::ReadNote(note.text.clone()));
        }
    }
}
