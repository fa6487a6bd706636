//! Harm and death.

use bevy::prelude::*;

use super::actors::{Actor, Actors, Mind, Who, alter, inflict, spawn_minion};
use super::board::{Board, Position};
use super::fate::{Fate, Killer, Outlived, Peaceful};
use super::floor::Floor;
use super::happenings::{Behaviour, Happening, Tell};
use super::identity::Identity;
use super::item::{Haul, Item};
use super::performances::Other;
use super::rewards::Reward;
use super::rules::RunRule;
use super::sight::Unnoticed;
use super::statuses::Statuses;
use super::surroundings::Surroundings;
use super::talents::Talents;
use super::turn::TurnDice;
use super::vitals::Vitals;
use super::{bosses, moving, performances, temper};
use crate::catalog::{Class, Occasion, Status, Trait};

/// A creature pays an ember for each so much of its full Health.
const HEALTH_AN_EMBER: u32 = 5;

pub(super) struct Harm {
    pub victim: Entity,
    pub points: u32,
    pub cause: HarmCause,
}

pub(super) enum HarmCause {
    /// From that creature, or from Dot. It provokes, and splits what splits.
    Blow(Entity),
    Other(Killer),
}

pub(super) fn hurt(
    In(Harm { victim, points, cause }): In<Harm>,
    mut commands: Commands,
    actors: Actors,
    (mut fate, peaceful, outlived): (ResMut<Fate>, Option<Res<Peaceful>>, Option<ResMut<Outlived>>),
) {
    let Ok(victim) = actors.get(victim) else { return };
    let Some(vitals) = victim.vitals.filter(|_| victim.is_alive()) else { return };
    if victim.is_dot() && (peaceful.is_some() || *fate != Fate::Playing) {
        return;
    }
    if victim.statuses.has(Status::Shielded) && !matches!(cause, HarmCause::Other(Killer::Poison | Killer::Fire)) {
        alter(&mut commands, victim.entity, |statuses: &mut Statuses| _ = statuses.wear_off(Status::Shielded));
        return commands.tell_at(victim.cell(), Happening::Creature(victim.who(), Behaviour::IsShielded));
    }
    let mut health = vitals.health.saturating_sub(points);
    if let Some(mut outlived) = outlived.filter(|_| victim.is_dot() && health == 0) {
        (health, outlived.0) = (1, true);
    }
    alter(&mut commands, victim.entity, move |vitals: &mut Vitals| vitals.health = health);
    commands.tell_at(victim.cell(), Happening::Hurt { points, is_dot: victim.is_dot() });
    temper::wake(&mut commands, &victim);

    let (attacker, killer) = match cause {
        HarmCause::Blow(by) => {
            let attacker = actors.get(by).ok();
            let killer = attacker.as_ref().and_then(Actor::kind).cloned().map(Killer::Kind);
            (attacker, killer)
        }
        HarmCause::Other(killer) => (None, Some(killer)),
    };
    if attacker.as_ref().is_some_and(|attacker| !attacker.is_foe()) {
        commands.run(temper::provoke, victim.entity);
    }
    if health > 0 {
        if attacker.is_some() && victim.has(&Trait::Splits) {
            commands.run(split, victim.entity);
        }
        if health <= vitals.full_health / 2 && victim.kind().is_some_and(|kind| kind.next_phase().is_some()) {
            commands.run(bosses::begin_the_next_phase, victim.entity);
        }
    } else if !victim.is_dot() {
        commands.run(perish, victim.entity);
    } else if let Some(killer) = killer {
        commands.tell(Happening::Fell(killer.clone()));
        *fate = Fate::Died(killer);
    }
}

pub(super) fn perish(In(creature): In<Entity>, mut commands: Commands, around: Surroundings) {
    let Ok(creature) = around.actors.get(creature) else { return };
    let (at, Who::Creature(kind)) = (creature.cell(), creature.who()) else { return };
    let look = Identity::Creature { kind, holds_a_key: creature.key.is_some(), is_quarry: false }.look();
    let pays = creature.is_foe() && creature.mind.is_some_and(|mind| !mind.is_minion);
    let embers = if pays { creature.sheet().full_health.div_ceil(HEALTH_AN_EMBER) } else { 0 };
    alter(&mut commands, creature.entity, |vitals: &mut Vitals| vitals.health = 0);
    alter(&mut commands, around.board.dot(), move |talents: &mut Talents| {
        talents.embers = talents.embers.saturating_add(embers)
    });
    commands.tell_at(at, Happening::Slain { who: creature.who(), look, is_friend: creature.is_friend, embers });
    performances::fire(&mut commands, around.backdrop(), &creature, Occasion::Dies, Other::Creature(&creature));
    performances::witness(&mut commands, &around, Occasion::Slays, &creature);
    commands.run(leave_the_floor, creature.entity);
}

/// What it carried falls where it stood, which is always a cell that Dot can step on.
/// Among blocks or ice, or across a gap, she might never get there, so a key then falls where the proof has it.
fn leave_the_floor(
    In(creature): In<Entity>,
    mut commands: Commands,
    actors: Actors,
    floor: Res<Floor>,
    hauls: Query<&Haul>,
    rewards: Query<&Reward>,
) {
    let Ok(creature) = actors.get(creature) else { return };
    let at = creature.cell();
    commands.entity(creature.entity).despawn();
    if let Some(&key) = creature.key {
        let is_at_hand = floor.now().puzzle_room_at(at).is_none() && floor.now().are_on_one_bank(at, key.0.at);
        commands.spawn((key, Unnoticed, Position(if is_at_hand { at } else { key.0.at })));
        commands.tell_at(at, Happening::DroppedKey(key.0.lock.unwrap_or_default()));
    }
    let legacy =
        creature.kind().and_then(|kind| kind.legacy()).filter(|_| creature.mind.is_some_and(|mind| !mind.is_minion));
    let legacy = legacy.map(|name| Item::new(floor.catalog.kind_or_plain(name, Class::Loot), 1));
    // A level makes a boss's gift a choice by putting it on a pedestal.
    let is_on_offer = |item: &Item| item.kind.is_a_gift() && rewards.iter().any(|reward| reward.item.kind == item.kind);
    let legacy = legacy.filter(|item| !is_on_offer(item));
    for item in hauls.get(creature.entity).ok().map(|haul| haul.0.clone()).into_iter().chain(legacy) {
        commands.spawn((item, Unnoticed, Position(floor.dry_land_by(at))));
    }
}

/// The two halves share the health that is left, so splitting comes to an end. A key stays with the first.
fn split(
    In(parent): In<Entity>,
    mut commands: Commands,
    actors: Actors,
    (floor, board, mut dice): (Res<Floor>, Res<Board>, ResMut<TurnDice>),
) {
    let Ok(parent) = actors.get(parent) else { return };
    let vacancy = floor.vacancy_beside(parent.cell(), dice.directions(), &board);
    let (Some(cell), Some(creature), Some(&whole)) = (vacancy, parent.creature, parent.vitals) else { return };
    if whole.health < 2 {
        return;
    }
    let half = spawn_minion(&mut commands, creature.clone(), cell);
    for (part, health) in [(half, whole.health / 2), (parent.entity, whole.health.div_ceil(2))] {
        let mut vitals = whole;
        vitals.health = health;
        commands.entity(part).insert(vitals);
    }
    if let Some(&quarry) = parent.quarry.filter(|_| parent.may_be_at(cell, floor.now())) {
        commands.entity(half).insert(quarry);
        alter(&mut commands, half, move |mind: &mut Mind| mind.post = quarry.0.at);
    }
    temper::start_hunting(&mut commands, half, &creature.kind);
    // It takes a turn to find its feet.
    inflict(&mut commands, half, Status::Stunned, 1);
    commands.tell_at(parent.cell(), Happening::Creature(parent.who(), Behaviour::Splits));
    moving::appear(&mut commands, half);
}
