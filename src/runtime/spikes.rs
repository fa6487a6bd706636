//! Spikes in a turn and in an arrival.

use bevy::prelude::*;

use super::actors::{Actor, Actors};
use super::board::Board;
use super::fate::{Clock, Killer};
use super::happenings::{Happening, Tell};
use super::harm;
use super::harm::{Harm, HarmCause};
use super::hazards::{SharpSpikes, spikes_at_time};
use super::moving::{Arrival, ArrivalSystems, Arrive};
use super::rules::RunRule;
use super::turn::{TakeTurn, TurnSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, tick.in_set(TurnSystems::Spikes))
        .add_systems(Arrive, meet_whoever_arrives.in_set(ArrivalSystems::Spikes));
}

impl SharpSpikes<'_, '_> {
    /// Hurts one who is on them. The larger the victim, the more of them it meets.
    fn stab(&self, commands: &mut Commands, victim: &Actor) {
        let mut here = self.hazards.iter_many(self.board.all_at(victim.cell()));
        let sharp = here.find_map(|(hazard, statuses)| Some((&hazard.kind, hazard.sharpness(statuses)?)));
        let Some(((kind, damage), vitals)) = sharp.zip(victim.vitals) else { return };
        let points = if victim.is_dot() { damage } else { damage.max(vitals.full_health / 4) };
        commands.tell_at(victim.cell(), Happening::Stabbed { spikes: kind.clone(), victim: victim.who(), points });
        let cause = HarmCause::Other(Killer::Kind(kind.clone()));
        commands.run(harm::hurt, Harm { victim: victim.entity, points, cause });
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
