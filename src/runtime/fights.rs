//! The sheet, blows, poison and death.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::creatures::{Creature, Mind, Mood};
use super::floor::Play;
use super::hazards::Blunted;
use super::inventory::Item;
use super::locks::HoldsKey;
use super::outlook::look_of;
use super::{Fate, Peaceful, creatures, describing};
use crate::catalog::{Stats, Trait};
use crate::events::{Happening, Tone};

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sheet {
    pub health: u32,
    /// The most that it has had.
    pub full_health: u32,
    pub strength: u32,
    pub speed: u32,
}

impl From<Stats> for Sheet {
    fn from(stats: Stats) -> Self {
        Self {
            health: stats.health.into(),
            full_health: stats.health.into(),
            strength: stats.strength.into(),
            speed: stats.speed.into(),
        }
    }
}

/// Loses one Health a turn, for so many more turns.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Poisoned(pub u32);

#[derive(Clone, Copy)]
pub(super) enum Harm<'a> {
    /// From that creature, or from Dot. It provokes, and splits what splits.
    Blow(Entity),
    /// With its name.
    Other(&'a str),
}

/// Speed against Speed: three in four between equals. A sleeper, or one who is stunned, can't dodge.
pub(super) fn percent_to_hit(world: &World, attacker: Entity, defender: Entity) -> u32 {
    let speed = |entity| u64::from(world.get::<Sheet>(entity).map_or(0, |sheet| sheet.speed)) + 1;
    let is_helpless = |mind: &Mind| mind.mood == Mood::Asleep || mind.stunned > 0;
    if world.get::<Mind>(defender).is_some_and(is_helpless) || creatures::has_trait(world, defender, &Trait::Inert) {
        return 100;
    }
    ((300 * speed(attacker) / (3 * speed(attacker) + speed(defender))) as u32).max(5)
}

/// From half of Strength to all of it, and a blade's edge; or just 1 against armour or a shield.
pub(super) fn damage(world: &World, attacker: Entity, defender: Entity) -> RangeInclusive<u32> {
    if is_protected(world, defender) {
        return 1..=1;
    }
    let strength = world.get::<Sheet>(attacker).map_or(0, |sheet| sheet.strength).max(1);
    let edge = if world.has::<Blunted>(attacker) { 0 } else { blade_of(world, attacker).unwrap_or(0) };
    strength.div_ceil(2) + edge..=strength.saturating_add(edge)
}

pub(super) fn blade_of(world: &World, entity: Entity) -> Option<u32> {
    world
        .get::<Creature>(entity)?
        .kind
        .find(|part| if let Trait::Blade { damage } = part { Some(u32::from(*damage)) } else { None })
}

fn is_protected(world: &World, defender: Entity) -> bool {
    let Some(creature) = world.get::<Creature>(defender) else { return false };
    let room = |entity| world.dungeon().layout.owner(world.cell_of(entity));
    creature.kind.traits.iter().any(|part| match part {
        Trait::Armoured => world.get::<Mind>(defender).is_none_or(|mind| mind.stunned == 0),
        Trait::ShieldedBy(name) => world
            .each::<Creature>()
            .any(|(other, shield)| shield.kind.name.eq_ignore_ascii_case(name) && room(other) == room(defender)),
        _ => false,
    })
}

/// A blow at a neighbour. Tells whether it landed.
pub(super) fn strike(world: &mut World, attacker: Entity, defender: Entity) -> bool {
    let at = world.cell_of(defender);
    world.show(at, Happening::Struck { by: attacker, toward: at });
    let lands = world.chance(percent_to_hit(world, attacker, defender));
    if lands {
        land_blow(world, attacker, defender, "hits", 0);
    } else {
        world.show(at, Happening::Missed { at });
        world.report(
            at,
            Tone::Plain,
            format!("{} misses {}.", describing::the(world, attacker), describing::the(world, defender)),
        );
        creatures::provoke(world, defender);
    }
    lands
}

/// A blow that can no longer be dodged.
pub(super) fn land_blow(world: &mut World, attacker: Entity, defender: Entity, verb: &str, extra: u32) {
    let points = world.roll(damage(world, attacker, defender)).saturating_add(extra);
    let tone = if defender == world.dot() { Tone::Bad } else { Tone::Plain };
    let glance = if is_protected(world, defender) { " It barely tells." } else { "" };
    let text = format!(
        "{} {verb} {} for {points}.{glance}",
        describing::the(world, attacker),
        describing::the(world, defender)
    );
    world.report(world.cell_of(defender), tone, text);
    hurt(world, defender, points, Harm::Blow(attacker));
}

/// The victim may be gone afterwards.
pub(super) fn hurt(world: &mut World, victim: Entity, points: u32, harm: Harm) {
    let is_dot = victim == world.dot();
    if is_dot && (world.contains_resource::<Peaceful>() || *world.resource::<Fate>() != Fate::Playing) {
        return;
    }
    let Some(mut sheet) = world.get_mut::<Sheet>(victim) else { return };
    sheet.health = sheet.health.saturating_sub(points);
    let (is_dead, at) = (sheet.health == 0, world.cell_of(victim));
    let is_slain = is_dead && !is_dot && !world.has::<super::Friend>(victim);
    let mut story = world.resource_mut::<super::Story>();
    story.harm_taken = story.harm_taken.saturating_add(if is_dot { points } else { 0 });
    story.slain = story.slain.saturating_add(is_slain.into());
    world.show(at, Happening::Hurt { at, points, is_dot });
    creatures::wake(world, victim);
    if matches!(harm, Harm::Blow(by) if by == world.dot() || world.has::<super::Friend>(by)) {
        creatures::provoke(world, victim);
    }
    match (is_dead, harm) {
        (true, Harm::Blow(by)) if is_dot => die(world, describing::title(world, by)),
        (true, Harm::Other(cause)) if is_dot => die(world, cause.to_owned()),
        (true, _) => perish(world, victim),
        (false, Harm::Blow(_)) => creatures::split(world, victim),
        (false, Harm::Other(_)) => {}
    }
}

fn die(world: &mut World, cause: String) {
    world.say(Tone::Bad, format!("Dot falls. The cause: {cause}."));
    world.insert_resource(Fate::Died { cause });
}

/// What it carried falls where it stood, which is always a cell that Dot can step on.
fn perish(world: &mut World, creature: Entity) {
    let at = world.cell_of(creature);
    let tone = if world.has::<super::Friend>(creature) { Tone::Bad } else { Tone::Good };
    world.report(at, tone, format!("{} is no more.", describing::the(world, creature)));
    world.show(at, Happening::Died { at, look: look_of(world, creature) });
    let (key, haul) = (world.get::<HoldsKey>(creature).copied(), world.get::<Item>(creature).cloned());
    world.take_away(creature);
    if let Some(key) = key {
        world.add(at, key);
        world.report(at, Tone::Good, format!("It drops the {} key.", key.0.mark()));
    }
    if let Some(haul) = haul {
        world.add(at, haul);
    }
}

/// A new dose doesn't add to an old one: the longer holds.
pub(super) fn poison(world: &mut World, victim: Entity, turns: u32) {
    let is_spared = victim == world.dot() && world.contains_resource::<Peaceful>();
    if turns > 0 && world.has::<Sheet>(victim) && !is_spared {
        let left = world.get::<Poisoned>(victim).map_or(0, |poisoned| poisoned.0);
        world.entity_mut(victim).insert(Poisoned(turns.max(left)));
    }
}

pub(super) fn drain_poisoned(world: &mut World) {
    for (victim, left) in
        world.each::<Poisoned>().map(|(entity, poisoned)| (entity, poisoned.0.saturating_sub(1))).collect::<Vec<_>>()
    {
        if left == 0 {
            world.entity_mut(victim).remove::<Poisoned>();
        } else {
            world.entity_mut(victim).insert(Poisoned(left));
        }
        hurt(world, victim, 1, Harm::Other("poison"));
    }
}
