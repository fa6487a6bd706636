//! The creatures that Dot has met, and where she last saw them.

use bevy::prelude::*;

use super::actors::{Creature, Friend, Mind, Mood};
use super::board::{Board, Position};
use super::happenings::{Happening, Tell};
use super::identity::Identity;
use super::outlook::Outlook;
use super::sight::{Knowledge, Sight};
use crate::grid::Cell;

/// She has met it. The cell is where she last saw it, until she sees that it has gone from there.
#[derive(Component, Clone, Copy)]
pub(crate) struct Spotted(pub Option<Cell>);

/// A creature out of sight, that is worth its place on the map.
pub(crate) struct Remembered {
    pub entity: Entity,
    pub cell: Cell,
    pub identity: Identity,
    pub is_friend: bool,
}

pub(super) fn keep_in_mind(
    _: In<()>,
    mut commands: Commands,
    (board, sight): (Res<Board>, Res<Sight>),
    mut creatures: Query<(Entity, &Position, &Creature, &Mind, Option<&mut Spotted>)>,
) {
    let mut in_order = creatures.iter_many_mut(board.all());
    while let Some((entity, &Position(cell), creature, mind, spotted)) = in_order.fetch_next() {
        let is_seen = sight.of(cell) == Knowledge::InSight && mind.mood != Mood::Hiding;
        match spotted {
            Some(mut spotted) if is_seen => spotted.0 = Some(cell),
            Some(mut spotted) => _ = spotted.0.take_if(|&mut last| sight.of(last) == Knowledge::InSight),
            None if is_seen => {
                commands.entity(entity).insert(Spotted(Some(cell)));
                commands.tell_at(cell, Happening::Met(creature.kind.clone()));
            }
            None => {}
        }
    }
}

impl Outlook<'_> {
    /// Guardians, bosses and friends, where she last saw them.
    pub fn memories(&self) -> impl Iterator<Item = Remembered> {
        self.things().filter_map(|thing| {
            let cell = thing.get::<Spotted>()?.0.filter(|&cell| self.knowledge(cell) == Knowledge::Remembered)?;
            let (identity, is_friend) = (self.identify(thing)?, thing.contains::<Friend>());
            let Identity::Creature { kind, holds_a_key, is_quarry } = &identity else { return None };
            let matters = is_friend || *holds_a_key || *is_quarry || kind.is_a_boss();
            matters.then_some(Remembered { entity: thing.id(), cell, identity, is_friend })
        })
    }
}
