//! Items come into Dot's bag, and leave it.

use bevy::prelude::*;

use super::board::Board;
use super::floor::Floor;
use super::gifts::GiftDeck;
use super::happenings::{Happening, Origin, Tell};
use super::item::{Inventory, Item};
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::performances::Application;
use super::rules::RunRule;
use super::talents::Talents;
use crate::catalog::{Effect, Power};
use crate::random::Stream;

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
    dot: Single<(Entity, &mut Inventory, &mut Talents)>,
    mut floor: ResMut<Floor>,
) {
    let (dot, mut bag, mut talents) = dot.into_inner();
    let item = match item.kind.does == Some(Power::AnyGift) {
        true => GiftDeck::new(&floor.catalog, &talents, Stream::new(floor.dungeon.seed).named("late")).unwrap(item),
        false => item,
    };
    commands.tell(Happening::Got(item.clone()));
    if item.kind.is_a_gift() {
        talents.gifts.push(item.kind);
    } else if item.kind.does == Some(Power::Food) {
        let (points, origin) = (item.doses[0], Origin::Item(item.kind));
        commands.trigger(Application { effect: Effect::Mend, points, origin, source: dot, target: dot, aim: None });
    } else {
        bag.put(item);
    }
    floor.shine = bag.shine();
}

/// Takes the next use out of a slot.
pub(super) fn take_dose(In(slot): In<usize>, mut bag: Single<&mut Inventory>, mut floor: ResMut<Floor>) {
    bag.take_dose(slot);
    floor.shine = bag.shine();
}
