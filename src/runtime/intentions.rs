//! What each monster in sight will do next, if Dot stays where she is; and what her blow on it would come to.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use crate::grid::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intention {
    Harms(u32),
    IsDodged,
    /// It strikes, and costs Dot no Health.
    Strikes,
    WindsUp,
    /// On the cells that it has marked.
    Unleashes,
    Summons,
    Tends,
    Steps(Direction),
    Wakes,
    Notices,
    Stays,
}

/// Of a blow on a monster within her reach, with all that her gifts and its traits add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BlowOutcome {
    pub dealt: u32,
    /// It would hurt her, set her alight or freeze her.
    pub backfires: bool,
}

#[derive(Resource, Default)]
pub(crate) struct Intentions {
    pub(super) of_monsters: EntityHashMap<Intention>,
    pub(super) blows: EntityHashMap<BlowOutcome>,
}
