//! Spikes and darkness.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::actors::{Actor, Actors};
use super::board::Board;
use super::fights;
use super::fights::{Harm, HarmCause};
use super::happenings::{Happening, Tell};
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::rules::RunRule;
use super::statuses::Statuses;
use super::turn::{Clock, Killer, TakeTurn, TurnSystems};
use crate::catalog::{HazardRule, Kind, Status};
use crate::dungeon::SpikesLook;
use crate::grid::Cell;

/// Down, down, down, rising, up. All spikes keep the same time, so one glance reads them all.
const RHYTHM: [Option<SpikesLook>; 5] =
    [Some(SpikesLook::Down), Some(SpikesLook::Down), Some(SpikesLook::Down), Some(SpikesLook::Rising), None];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, tick.in_set(TurnSystems::Spikes))
        .add_systems(Arrive, meet_whoever_arrives.in_set(ArrivalSystems::Spikes));
}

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
    board: Res<'w, Board>,
    hazards: Query<'w, 's, (&'static Hazard, &'static Statuses)>,
}

impl SharpSpikes<'_, '_> {
    pub fn are_at(&self, cell: Cell) -> bool {
        self.board.all_at(cell).iter().any(|&thing| self.are(thing))
    }

    pub fn are(&self, entity: Entity) -> bool {
        self.hazards.get(entity).is_ok_and(|(hazard, statuses)| hazard.sharpness(statuses).is_some())
    }

    /// Hurts one who is on them. The larger the victim, the more of them it meets.
    fn stab(&self, commands: &mut Commands, victim: &Actor) {
        let mut here = self.hazards.iter_many(self.board.all_at(victim.cell()));
        let sharp = here.find_map(|(hazard, statuses)| Some((&hazard.kind, hazard.sharpness(statuses)?)));
        let Some(((kind, damage), vitals)) = sharp.zip(victim.vitals) else { return };
        let points = if victim.is_dot() { damage } else { damage.max(vitals.full_health / 4) };
        commands.tell_at(victim.cell(), Happening::Stabbed { spikes: kind.clone(), victim: victim.who(), points });
        let cause = HarmCause::Other(Killer::Kind(kind.clone()));
        commands.run(fights::hurt, Harm { victim: victim.entity, points, cause });
    }
}

fn meet_whoever_arrives(
    mut commands: Commands,
    arrival: Res<Arrival>,
    clock: Res<Clock>,
    spikes: SharpSpikes,
    actors: Actors,
) {
    if let Ok(victim) = actors.get(arrival.actor)
        && spikes_at_time(*clock).is_none()
    {
        spikes.stab(&mut commands, &victim);
    }
}

fn tick(mut commands: Commands, mut clock: ResMut<Clock>, board: Res<Board>, spikes: SharpSpikes, actors: Actors) {
    clock.0 += 1;
    if spikes_at_time(*clock).is_none() {
        for victim in actors.iter_many(board.all()) {
            spikes.stab(&mut commands, &victim);
        }
    }
}
