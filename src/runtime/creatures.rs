//! Monsters and friends: what they are, and how they take being met or struck.

use std::sync::Arc;

use bevy::prelude::*;

use super::fights::Sheet;
use super::floor::{Play, WayDown};
use super::locks::HoldsKey;
use super::stepping::{asked, refuse};
use super::{describing, fights, friends, walking};
use crate::catalog::{Class, Kind, Trait};
use crate::dungeon::Crossing;
use crate::events::Tone;
use crate::grid::{Cell, distances};

/// Turns that a hunter keeps on after losing sight of Dot.
const PATIENCE: u32 = 10;
/// How far the calm hear that one of them was struck.
const EARSHOT: u32 = 12;

#[derive(Component, Clone)]
pub(crate) struct Creature {
    pub kind: Arc<Kind>,
}

/// On Dot's side.
#[derive(Component)]
pub(crate) struct Friend;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mind {
    pub mood: Mood,
    /// Where it began, or what it guards.
    pub post: Cell,
    /// Turns left of hunting, of a lullaby's sleep, or of a friend's question.
    pub patience: u32,
    /// Turns until it can shoot, charge or summon again.
    pub cooldown: u32,
    pub stunned: u32,
    pub is_provoked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Asleep,
    /// In its disguise.
    Hiding,
    Wandering,
    Hunting,
    Fleeing,
}

pub(super) fn spawn(world: &mut World, kind: Arc<Kind>, at: Cell, is_asleep: bool) -> Entity {
    let mood = match () {
        () if kind.disguise.is_some() => Mood::Hiding,
        () if is_asleep => Mood::Asleep,
        () => Mood::Wandering,
    };
    let mind = Mind { mood, post: at, patience: 0, cooldown: 0, stunned: 0, is_provoked: false };
    let entity = world.add(at, (Creature { kind: kind.clone() }, mind));
    if let Some(stats) = kind.sheet {
        world.entity_mut(entity).insert(Sheet::from(stats));
    }
    if kind.class == Class::Friend {
        world.entity_mut(entity).insert(Friend);
    }
    entity
}

/// Sends each guard to the nearest key or Way Down that it can walk to.
pub(super) fn post_guards(world: &mut World) {
    let guards: Vec<Entity> = world
        .each::<Creature>()
        .map(|(entity, _)| entity)
        .filter(|&entity| guard_radius(world, entity).is_some() && !keeps_to_room(world, entity))
        .collect();
    for guard in guards {
        let dungeon = world.dungeon();
        let around = crate::grid::Region::around([world.cell_of(guard)]).grown(walking::REACH);
        let steps = distances(around, world.cell_of(guard), |cell, direction| {
            dungeon.crossing(cell, direction) == Crossing::Clear
        });
        let wards = world.roster().iter().filter(|&&ward| world.has::<WayDown>(ward) || world.has::<HoldsKey>(ward));
        if let Some((_, post)) =
            wards.map(|&ward| world.cell_of(ward)).filter_map(|cell| Some((steps.at(cell)?, cell))).min()
        {
            change_mind(world, guard, |mind| mind.post = post);
        }
    }
}

pub(super) fn change_mind(world: &mut World, creature: Entity, change: impl FnOnce(&mut Mind)) {
    if let Some(mut mind) = world.get_mut::<Mind>(creature) {
        change(&mut mind);
    }
}

pub(super) fn has_trait(world: &World, entity: Entity, wanted: &Trait) -> bool {
    world.get::<Creature>(entity).is_some_and(|creature| creature.kind.has(wanted))
}

pub(super) fn is_hiding(world: &World, entity: Entity) -> bool {
    world.get::<Mind>(entity).is_some_and(|mind| mind.mood == Mood::Hiding)
}

pub(super) fn guard_radius(world: &World, entity: Entity) -> Option<u32> {
    world
        .get::<Creature>(entity)?
        .kind
        .find(|part| if let Trait::Guards { radius } = part { Some(u32::from(*radius)) } else { None })
}

/// Whatever carries a key stays in its room, where the proof expects it.
pub(super) fn keeps_to_room(world: &World, entity: Entity) -> bool {
    world.has::<HoldsKey>(entity) || has_trait(world, entity, &Trait::KeepsToRoom)
}

pub(super) fn ambush_turns(kind: &Kind) -> Option<u32> {
    kind.find(|part| if let Trait::Ambush { turns } = part { Some(u32::from(*turns)) } else { None })
}

pub(super) fn start_hunting(world: &mut World, creature: Entity) {
    let Some(kind) =
        world.get::<Creature>(creature).map(|creature| &creature.kind).filter(|kind| !kind.has(&Trait::Inert))
    else {
        return;
    };
    let patience = ambush_turns(kind).unwrap_or(PATIENCE);
    change_mind(world, creature, |mind| {
        if mind.mood != Mood::Fleeing {
            (mind.mood, mind.patience) = (Mood::Hunting, patience);
        }
    });
}

/// Any harm ends sleep and hiding.
pub(super) fn wake(world: &mut World, creature: Entity) {
    match world.get::<Mind>(creature).map(|mind| mind.mood) {
        Some(Mood::Asleep) => change_mind(world, creature, |mind| (mind.mood, mind.patience) = (Mood::Wandering, 0)),
        Some(Mood::Hiding) => start_hunting(world, creature),
        _ => {}
    }
}

/// Turns it on Dot; and if it is one of the calm, its kind nearby with it.
pub(super) fn provoke(world: &mut World, victim: Entity) {
    let Some(kind) =
        world.get::<Creature>(victim).map(|creature| creature.kind.clone()).filter(|_| !world.has::<Friend>(victim))
    else {
        return;
    };
    let at = world.cell_of(victim);
    let is_roused = |&(other, creature): &(Entity, &Creature)| {
        other == victim
            || (kind.has(&Trait::Calm)
                && creature.kind.name == kind.name
                && world.cell_of(other).steps_to(at) <= EARSHOT)
    };
    let roused: Vec<Entity> = world.each::<Creature>().filter(is_roused).map(|(entity, _)| entity).collect();
    if roused.len() > 1 && world.get::<Mind>(victim).is_some_and(|mind| !mind.is_provoked) {
        world.report(at, Tone::Bad, format!("Every {} nearby turns nasty!", kind.title));
    }
    for creature in roused {
        change_mind(world, creature, |mind| mind.is_provoked = true);
        start_hunting(world, creature);
    }
}

/// The two halves share the health that is left, so splitting comes to an end. A key stays with the first.
pub(super) fn split(world: &mut World, parent: Entity) {
    let (Some(&sheet), true) = (world.get::<Sheet>(parent), has_trait(world, parent, &Trait::Splits)) else { return };
    let at = world.cell_of(parent);
    let Some((cell, kind)) = walking::free_cell_beside(world, at)
        .zip(world.get::<Creature>(parent).map(|creature| creature.kind.clone()))
        .filter(|_| sheet.health >= 2)
    else {
        return;
    };
    let half = spawn(world, kind, cell, false);
    world.entity_mut(half).insert(Sheet { health: sheet.health / 2, ..sheet });
    world.entity_mut(parent).insert(Sheet { health: sheet.health.div_ceil(2), ..sheet });
    start_hunting(world, half);
    // It takes a turn to find its feet.
    change_mind(world, half, |mind| mind.stunned = 1);
    world.report(at, Tone::Bad, format!("{} splits in two!", describing::the(world, parent)));
}

/// A cat that means no harm lets Dot by in a hallway, where neither could step aside.
fn gives_way(world: &World, creature: Entity) -> bool {
    let is_in_a_hall = world.dungeon().layout.room_at(world.cell_of(creature)).is_some_and(|room| room.is_hall());
    let is_peaceable =
        has_trait(world, creature, &Trait::Aloof) && world.get::<Mind>(creature).is_some_and(|mind| !mind.is_provoked);
    is_in_a_hall
        && is_peaceable
        && !keeps_to_room(world, creature)
        && walking::may_be_at(world, creature, world.dot_cell())
}

pub(super) fn answer(world: &mut World) {
    for creature in asked::<Creature>(world) {
        if world.has::<Friend>(creature) {
            friends::greet(world, creature);
            continue;
        }
        if gives_way(world, creature) {
            continue;
        }
        refuse(world, true);
        if is_hiding(world, creature) {
            let disguise = describing::title(world, creature);
            start_hunting(world, creature);
            world.say(Tone::Bad, format!("The {disguise} has teeth. It is a {}!", describing::title(world, creature)));
        } else {
            fights::strike(world, world.dot(), creature);
        }
    }
}
