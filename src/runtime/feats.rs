//! Dot's move, and what her gifts make of her steps and waits.

use bevy::prelude::*;

use super::actors::alter;
use super::happenings::{Fumble, Happening, Tell};
use super::performances::Other;
use super::surroundings::Surroundings;
use super::talents::{ChosenKit, Stance, Talents};
use super::turn::{TakeTurn, Turn, TurnSystems};
use super::{performances, performing};
use crate::catalog::Occasion;
use crate::events::Action;

pub(super) fn plugin(app: &mut App) {
    let is_her_move = |turn: Res<Turn>| matches!(turn.action, Action::Feat(_));
    app.init_resource::<ChosenKit>()
        .add_systems(TakeTurn, use_the_move.in_set(TurnSystems::Act).run_if(is_her_move))
        .add_systems(TakeTurn, follow_through.in_set(TurnSystems::FollowThrough));
}

fn use_the_move(mut commands: Commands, mut turn: ResMut<Turn>, around: Surroundings) {
    let (Action::Feat(direction), Ok(dot)) = (turn.action, around.actors.get(around.board.dot())) else { return };
    let Some(talents) = dot.talents else { return };
    let aimed = match talents.cooldown {
        0 => performing::take_aim(&talents.kit, Some(direction), None, &around),
        turns => Err(Fumble::NotReady(turns)),
    };
    let performance = match aimed {
        Ok(performance) => performance,
        Err(why) => return commands.tell(Happening::Fumbled { kind: talents.kit.clone(), why }),
    };
    turn.is_spent = true;
    let period = talents.period(dot.sheet().speed);
    alter(&mut commands, dot.entity, move |talents: &mut Talents| talents.cooldown = period);
    commands.tell(Happening::Used(talents.kit.clone()));
    let other = performance.other.and_then(|other| around.actors.get(other).ok());
    commands.trigger(performance);
    performances::fire(
        &mut commands,
        around.backdrop(),
        &dot,
        Occasion::Moves,
        other.as_ref().map_or(Other::Nobody, Other::Creature),
    );
}

fn follow_through(mut commands: Commands, turn: Res<Turn>, around: Surroundings) {
    let Ok(dot) = around.actors.get(around.board.dot()) else { return };
    let stance = match turn.stepped_from {
        Some(_) => Stance::Stepped,
        None if turn.action == Action::Wait => Stance::Waited,
        None => Stance::Busy,
    };
    let is_hunted =
        || around.actors.iter().any(|other| other.is_a_hunter() && around.floor.sees(dot.cell(), other.cell()));
    if let Some(left) = turn.stepped_from {
        performances::fire(&mut commands, around.backdrop(), &dot, Occasion::Steps, Other::Cell(left));
    } else if stance == Stance::Waited && is_hunted() {
        performances::fire(&mut commands, around.backdrop(), &dot, Occasion::Waits, Other::Creature(&dot));
    }
    alter(&mut commands, dot.entity, move |talents: &mut Talents| {
        (talents.stance, talents.cooldown) = (stance, talents.cooldown.saturating_sub(1));
    });
}
