//! Items come into Dot's bag, and leave it.

use bevy::prelude::*;

use super::board::Board;
use super::floor::Floor;
use super::happenings::{Happening, Tell};
use super::item::{Inventory, Item};
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::rules::RunRule;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Arrive, pick_up.in_set(ArrivalSystems::PickUp));
}

fn pick_up(mut commands: Commands, arrival: Res<Arrival>, board: Res<Board>, items: Query<(Entity, &Item)>) {
    for (entity, item) in items.iter_many(board.all_at(arrival.at)) {
        commands.entity(entity).despawn();
        commands.run(give, item.clone());
    }
}

pub(super) fn give(
    In(item): In<Item>,
    mut commands: Commands,
    mut bag: Single<&mut Inventory>,
    mut floor: ResMut<Floor>,
) {
    commands.tell(Happening::Got(item.clone()));
    match bag.slot_of(&item.kind.name) {
        Some(slot) => bag.0[slot].doses.extend(item.doses),
        None => bag.0.push(item),
    }
    floor.shine = bag.shine();
}

/// Takes the next use out of a slot.
pub(super) fn take_dose(In(slot): In<usize>, mut bag: Single<&mut Inventory>, mut floor: ResMut<Floor>) {
    if let Some(item) = bag.0.get_mut(slot) {
        item.doses.remove(0);
    }
    bag.0.retain(|item| !item.doses.is_empty());
    floor.shine = bag.shine();
}
