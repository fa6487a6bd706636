//! Spikes and darkness.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::board::Board;
use super::fate::Clock;
use super::statuses::Statuses;
use crate::catalog::{HazardRule, Kind, Status};
use crate::dungeon::SpikesLook;
use crate::grid::Cell;

/// Down, down, down, rising, up. All spikes keep the same time, so one glance reads them all.
const RHYTHM: [Option<SpikesLook>; 5] =
    [Some(SpikesLook::Down), Some(SpikesLook::Down), Some(SpikesLook::Down), Some(SpikesLook::Rising), None];

#[derive(Component, Clone)]
#[require(Statuses)]
pub(crate) struct Hazard {
    pub kind: Arc<Kind>,
}

impl Hazard {
    /// The damage of spikes that are still sharp.
    pub(super) fn sharpness(&self, statuses: &Statuses) -> Option<u32> {
        match self.kind.hazard_rule()? {
            HazardRule::Spikes { damage } => (!statuses.has(Status::Blunted)).then_some(damage),
            HazardRule::Darkness { .. } => None,
        }
    }

    /// How far it spreads over the cells of its room, if it is darkness.
    pub(super) fn darkness(&self) -> Option<u32> {
        match self.kind.hazard_rule()? {
            HazardRule::Darkness { radius } => Some(radius),
            HazardRule::Spikes { .. } => None,
        }
    }
}

/// How sharp spikes look at that time; none when they are up.
pub(super) fn spikes_at_time(clock: Clock) -> Option<SpikesLook> {
    RHYTHM[(clock.0 % RHYTHM.len() as u64) as usize]
}

/// The spikes that are still sharp.
#[derive(SystemParam)]
pub(super) struct SharpSpikes<'w, 's> {
    pub board: Res<'w, Board>,
    pub hazards: Query<'w, 's, (&'static Hazard, &'static Statuses)>,
}

impl SharpSpikes<'_, '_> {
    pub fn are_at(&self, cell: Cell) -> bool {
        self.board.all_at(cell).iter().any(|&thing| self.are(thing))
    }

    pub fn are(&self, entity: Entity) -> bool {
        self.hazards.get(entity).is_ok_and(|(hazard, statuses)| hazard.sharpness(statuses).is_some())
    }
}
