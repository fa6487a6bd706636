//! What Dot has besides her sheet and her bag: her kit's move, her gifts, her dodge and her embers.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::actors::{Mood, alter};
use super::effects::Surroundings;
use super::happenings::{Fumble, Happening, Tell};
use super::performing::{self, Other};
use super::turn::{TakeTurn, Turn, TurnSystems};
use crate::catalog::{Kind, Occasion};
use crate::events::Action;

/// The footwork at which she dodges the next plain blow.
pub(crate) const DODGE: u32 = 12;
const SHORTEST_COOLDOWN: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    let is_her_move = |turn: Res<Turn>| matches!(turn.action, Action::Feat(_));
    app.init_resource::<ChosenKit>()
        .add_systems(TakeTurn, use_the_move.in_set(TurnSystems::Act).run_if(is_her_move))
        .add_systems(TakeTurn, follow_through.in_set(TurnSystems::FollowThrough));
}

/// Its place among the catalog's kits, for the next run to begin.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct ChosenKit(pub usize);

#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub(crate) struct Talents {
    pub kit: Arc<Kind>,
    /// In the order of taking. One that she has twice works twice.
    pub gifts: Vec<Arc<Kind>>,
    /// The turns until her move is back.
    pub cooldown: u32,
    pub footwork: u32,
    pub embers: u32,
    pub stance: Stance,
}

/// What her last turn was. Saves hold it by these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stance {
    #[default]
    Busy,
    Stepped,
    Waited,
}

impl Talents {
    pub fn new(kit: Arc<Kind>) -> Self {
        Self { kit, gifts: Vec::new(), cooldown: 0, footwork: 0, embers: 0, stance: Stance::Busy }
    }

    /// The turns from one use of her move to the next.
    pub fn period(&self, speed: u32) -> u32 {
        self.kit.cooldown.saturating_sub(speed / 2).max(SHORTEST_COOLDOWN)
    }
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
    performing::begin(&mut commands, performance);
    performing::fire(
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
    let is_hunted = || {
        around
            .actors
            .iter()
            .any(|other| other.is(Mood::Hunting) && other.is_foe() && around.floor.sees(dot.cell(), other.cell()))
    };
    if let Some(left) = turn.stepped_from {
        performing::fire(&mut commands, around.backdrop(), &dot, Occasion::Steps, Other::Cell(left));
    } else if stance == Stance::Waited && is_hunted() {
        performing::fire(&mut commands, around.backdrop(), &dot, Occasion::Waits, Other::Creature(&dot));
    }
    alter(&mut commands, dot.entity, move |talents: &mut Talents| {
        (talents.stance, talents.cooldown) = (stance, talents.cooldown.saturating_sub(1));
    });
}
