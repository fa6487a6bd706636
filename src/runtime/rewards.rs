//! Choosing one reward of three.

use bevy::prelude::*;

use super::board::Board;
use super::devices::FiredByItsHolder;
use super::floor::Wired;
use super::happenings::{Happening, Tell};
use super::item::Item;
use super::rules::RunRule;
use super::turn::{TakeTurn, Turn, TurnSystems};
use super::{devices, inventory};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, offer.in_set(TurnSystems::Offer));
}

#[derive(Component, Clone)]
#[require(FiredByItsHolder)]
pub(crate) struct Reward {
    pub item: Item,
    /// The first touch only describes it, so that none is taken by a slip of the finger.
    pub is_examined: bool,
}

fn offer(mut commands: Commands, mut turn: ResMut<Turn>, board: Res<Board>, mut rewards: Query<(&mut Reward, &Wired)>) {
    for &entity in turn.asked(&board) {
        let Ok((mut reward, &Wired(pedestal))) = rewards.get_mut(entity) else { continue };
        if std::mem::replace(&mut reward.is_examined, true) {
            turn.refuse();
            commands.run(inventory::give, reward.item.clone());
            commands.run(devices::fire, pedestal);
        } else {
            commands.tell(Happening::ExaminedReward(reward.item.clone()));
        }
    }
}
