//! Blows, harm and death.

use bevy::prelude::*;

use super::actors::{Actor, Actors, Mind, Threat, Who, alter, inflict, spawn_creature};
use super::board::{Board, Position};
use super::exposure::BURN;
use super::floor::Floor;
use super::happenings::{Behaviour, Happening, Tell};
use super::identity::Identity;
use super::item::Haul;
use super::rules::RunRule;
use super::sight::Unnoticed;
use super::statuses::Statuses;
use super::turn::{Fate, Killer, Peaceful, TakeTurn, TurnDice, TurnSystems};
use super::vitals::Vitals;
use super::{moving, odds, temper};
use crate::catalog::{Status, Trait};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeTurn, drain.in_set(TurnSystems::Drain));
}

/// A blow that can no longer be dodged.
pub(super) struct Blow {
    pub attacker: Entity,
    pub defender: Entity,
    pub threat: Option<Threat>,
    pub extra: u32,
}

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

/// A blow at a neighbour. Tells whether it lands.
pub(super) fn strike(commands: &mut Commands, attacker: &Actor, defender: &Actor, dice: &mut TurnDice) -> bool {
    commands.tell_at(defender.cell(), Happening::Attacked { by: attacker.entity });
    let lands = dice.chance(odds::percent_to_hit(attacker, defender));
    if lands {
        commands.run(land_blow, Blow { attacker: attacker.entity, defender: defender.entity, threat: None, extra: 0 });
    } else {
        commands.tell_at(defender.cell(), Happening::Missed { attacker: attacker.who(), defender: defender.who() });
        commands.run(temper::provoke, defender.entity);
    }
    lands
}

pub(super) fn land_blow(
    In(blow): In<Blow>,
    mut commands: Commands,
    actors: Actors,
    (floor, mut dice): (Res<Floor>, ResMut<TurnDice>),
) {
    let (Ok(attacker), Ok(defender)) = (actors.get(blow.attacker), actors.get(blow.defender)) else { return };
    if defender.vitals.is_none() {
        return;
    }
    let is_protected = odds::is_protected(&defender, actors.iter(), &floor.dungeon.layout);
    let points = dice.roll(odds::damage_range(&attacker, is_protected)).saturating_add(blow.extra);
    let hit = Happening::Hit {
        attacker: attacker.who(),
        defender: defender.who(),
        threat: blow.threat,
        points,
        is_protected,
    };
    commands.tell_at(defender.cell(), hit);
    commands.run(hurt, Harm { victim: blow.defender, points, cause: HarmCause::Blow(blow.attacker) });
}

pub(super) fn hurt(
    In(Harm { victim, points, cause }): In<Harm>,
    mut commands: Commands,
    actors: Actors,
    (mut fate, peaceful): (ResMut<Fate>, Option<Res<Peaceful>>),
) {
    let Ok(victim) = actors.get(victim) else { return };
    let Some(vitals) = victim.vitals else { return };
    if victim.is_dot() && (peaceful.is_some() || *fate != Fate::Playing) {
        return;
    }
    let health = vitals.health.saturating_sub(points);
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
    } else if !victim.is_dot() {
        commands.run(perish, victim.entity);
    } else if let Some(killer) = killer {
        commands.tell(Happening::Fell(killer.clone()));
        *fate = Fate::Died(killer);
    }
}

/// What it carried falls where it stood, which is always a cell that Dot can step on.
/// Among blocks or ice, or across a gap, she might never get there, so a key then falls where the proof has it.
pub(super) fn perish(
    In(creature): In<Entity>,
    mut commands: Commands,
    actors: Actors,
    floor: Res<Floor>,
    hauls: Query<&Haul>,
) {
    let Ok(creature) = actors.get(creature) else { return };
    let (at, Who::Creature(kind)) = (creature.cell(), creature.who()) else { return };
    let look = Identity::Creature { kind, holds_a_key: creature.key.is_some(), is_quarry: false }.look();
    commands.tell_at(at, Happening::Slain { who: creature.who(), look, is_friend: creature.is_friend });
    commands.entity(creature.entity).despawn();
    if let Some(&key) = creature.key {
        let is_at_hand = floor.now().puzzle_room_at(at).is_none() && floor.now().are_on_one_bank(at, key.0.at);
        commands.spawn((key, Unnoticed, Position(if is_at_hand { at } else { key.0.at })));
        commands.tell_at(at, Happening::DroppedKey(key.0.lock.unwrap_or_default()));
    }
    if let Ok(Haul(item)) = hauls.get(creature.entity) {
        commands.spawn((item.clone(), Unnoticed, Position(floor.dry_land_by(at))));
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
    let half = spawn_creature(&mut commands, creature.clone(), cell, false);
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

/// The statuses that go by the turn. Those that cost turns wear off as these are lost.
fn drain(mut commands: Commands, board: Res<Board>, mut all: Query<(Entity, &mut Statuses)>) {
    let mut in_order = all.iter_many_mut(board.all());
    while let Some((victim, mut statuses)) = in_order.fetch_next() {
        statuses.wear_off(Status::Wet);
        statuses.wear_off(Status::Held);
        for (status, points, killer) in [(Status::Poisoned, 1, Killer::Poison), (Status::Burning, BURN, Killer::Fire)] {
            if statuses.wear_off(status) {
                commands.run(hurt, Harm { victim, points, cause: HarmCause::Other(killer) });
            }
        }
    }
}
