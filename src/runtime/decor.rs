//! Searching decor.

use std::sync::Arc;

use bevy::prelude::*;

use super::board::Board;
use super::devices::FiredByItsHolder;
use super::fate::Peaceful;
use super::floor::Wired;
use super::happenings::{Happening, Origin, Tell};
use super::identity::Search;
use super::item::Item;
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::performances::Application;
use super::rules::RunRule;
use super::turn::{TakeTurn, Turn, TurnSystems};
use super::{devices, effects, inventory};
use crate::catalog::{Kind, Power};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, answer.in_set(TurnSystems::Search))
        .add_systems(Arrive, search_underfoot.in_set(ArrivalSystems::Search));
}

#[derive(Component, Clone)]
#[require(FiredByItsHolder)]
pub(crate) struct Decor {
    pub kind: Arc<Kind>,
    /// As the dungeon has it, whatever its kind says today.
    pub blocks: bool,
    pub search: Search,
    pub loot: Option<Item>,
    pub pain: Option<Pain>,
}

#[derive(Clone)]
pub(crate) struct Pain {
    pub kind: Arc<Kind>,
    pub points: u32,
}

fn answer(mut commands: Commands, mut turn: ResMut<Turn>, board: Res<Board>, mut all: Query<(&mut Decor, Has<Wired>)>) {
    for &entity in turn.asked(&board) {
        let Ok((mut decor, holds_a_key)) = all.get_mut(entity) else { continue };
        if decor.search == Search::Done {
            continue;
        }
        let has_its_lid_on = decor.kind.has_lid && decor.search == Search::Untouched;
        if decor.blocks || has_its_lid_on {
            turn.refuse();
        }
        if has_its_lid_on && (decor.loot.is_some() || decor.pain.is_some() || holds_a_key) {
            decor.search = Search::Opened;
            commands.tell(Happening::OpenedDecor(decor.kind.clone()));
        } else {
            commands.run(empty, entity);
        }
    }
}

/// A step has searched it already, but Dot may also start, land or be swapped onto it.
fn search_underfoot(mut commands: Commands, arrival: Res<Arrival>, board: Res<Board>, all: Query<(Entity, &Decor)>) {
    for (entity, decor) in all.iter_many(board.all_at(arrival.at)) {
        if decor.search != Search::Done {
            commands.run(empty, entity);
        }
    }
}

fn empty(
    In(entity): In<Entity>,
    mut commands: Commands,
    mut all: Query<(&mut Decor, Option<&Wired>)>,
    (board, peaceful): (Res<Board>, Option<Res<Peaceful>>),
) {
    let Ok((mut decor, key)) = all.get_mut(entity) else { return };
    let (kind, loot, pain) = (decor.kind.clone(), decor.loot.take(), decor.pain.take());
    decor.search = Search::Done;
    commands.tell(Happening::SearchedDecor { kind: kind.clone(), is_empty: key.is_none() && loot.is_none() });
    if let Some(&Wired(key)) = key {
        commands.run(devices::fire, key);
    }
    if let Some(item) = loot {
        commands.run(inventory::give, item);
    }
    let Some(Pain { kind: pain, points }) = pain else { return };
    if points == 0 || peaceful.is_some() {
        return;
    }
    if let Some(Power::Pain(effect)) = pain.does.clone() {
        let (dot, origin) = (board.dot(), Origin::Pain { pain, decor: kind });
        commands.run(effects::apply, Application { effect, points, origin, source: dot, target: dot, aim: None });
    } else {
        commands.tell(Happening::Dud { pain, decor: kind });
    }
}
