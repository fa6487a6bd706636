//! At the end of a turn, statuses wear off, and poison and fire hurt.

use bevy::prelude::*;

use super::actors::Actors;
use super::board::{Board, Dot};
use super::fate::Killer;
use super::happenings::{Happening, Tell};
use super::harm;
use super::harm::{Harm, HarmCause};
use super::rules::RunRule;
use super::statuses::Statuses;
use super::turn::{TakeTurn, TurnSystems};
use crate::catalog::Status;

/// The Health that a turn of burning costs.
const BURN: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, drain.in_set(TurnSystems::Drain));
}

/// Stunned, Frozen and Mired are not here: each wears off when it costs somebody a turn.
fn drain(mut commands: Commands, board: Res<Board>, mut all: Query<(Entity, &mut Statuses, Has<Dot>)>) {
    let mut in_order = all.iter_many_mut(board.all());
    while let Some((victim, mut statuses, is_dot)) = in_order.fetch_next() {
        for status in [Status::Wet, Status::Held, Status::Enraged, Status::Afraid, Status::Veiled] {
            statuses.wear_off(status);
        }
        if is_dot {
            statuses.wear_off(Status::Steady);
        }
        for status in [Status::Poisoned, Status::Burning] {
            if statuses.wear_off(status) {
                commands.run(suffer, (victim, status));
            }
        }
    }
}

fn suffer(In((victim, status)): In<(Entity, Status)>, mut commands: Commands, actors: Actors) {
    let Ok(actor) = actors.get(victim) else { return };
    let (points, killer) = if status == Status::Poisoned { (1, Killer::Poison) } else { (BURN, Killer::Fire) };
    commands.tell_at(actor.cell(), Happening::Drained { who: actor.who(), status, points });
    commands.run(harm::hurt, Harm { victim, points, cause: HarmCause::Other(killer) });
}
