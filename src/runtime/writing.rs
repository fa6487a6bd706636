//! Notes and clues.

use bevy::prelude::*;

use super::floor::Play;
use crate::dungeon::LockId;
use crate::events::Tone;

#[derive(Component, Clone)]
pub(crate) struct Writing {
    pub text: String,
    /// Whether coming into its room is enough to read it the first time.
    pub fills_room: bool,
    /// A clue's lock.
    pub lock: Option<LockId>,
    pub is_read: bool,
}

pub(super) fn read(world: &mut World) {
    let (here, layout) = (world.dot_cell(), &world.dungeon().layout);
    let is_met = |&(entity, writing): &(Entity, &Writing)| {
        let cell = world.cell_of(entity);
        cell == here || (writing.fills_room && !writing.is_read && layout.owner(cell) == layout.owner(here))
    };
    let met: Vec<(Entity, Writing)> =
        world.each::<Writing>().filter(is_met).map(|(entity, writing)| (entity, writing.clone())).collect();
    for (entity, writing) in met {
        world.say(
            Tone::Lore,
            if writing.lock.is_some() {
                format!("An inscription: “{}”", writing.text)
            } else {
                writing.text.clone()
            },
        );
        world.entity_mut(entity).insert(Writing { is_read: true, ..writing });
    }
}
