//! What each monster does with its turn.

use bevy::prelude::*;

use super::attacks::Intent;
use super::creatures::{Creature, Friend, Mind, Mood, ambush_turns, change_mind, guard_radius, start_hunting};
use super::floor::Play;
use super::locks::HoldsKey;
use super::sight::in_sight;
use super::walking::Trails;
use super::{Clock, Fate, attacks, describing, friends, walking};
use crate::catalog::{Kind, Trait};
use crate::events::Tone;

/// The percent chance each turn that a sleeper who could see Dot wakes; beside her, more.
const WAKING: u32 = 15;
const WAKING_BESIDE_HER: u32 = 50;
/// The distance that the aloof and the calm keep.
const COMFORT: u32 = 3;

pub(super) fn take_turns(world: &mut World) {
    friends::charm_cats(world);
    let mut trails = Trails::default();
    let lures: Vec<Entity> = world
        .each::<Creature>()
        .filter(|(_, creature)| creature.kind.has(&Trait::Lures))
        .map(|(entity, _)| entity)
        .collect();
    for creature in world.each::<Creature>().map(|(entity, _)| entity).collect::<Vec<_>>() {
        let (Some(kind), Some(&mind)) =
            (world.get::<Creature>(creature).map(|creature| creature.kind.clone()), world.get::<Mind>(creature))
        else {
            continue;
        };
        if *world.resource::<Fate>() != Fate::Playing {
            return;
        }
        change_mind(world, creature, |mind| {
            (mind.cooldown, mind.stunned) = (mind.cooldown.saturating_sub(1), mind.stunned.saturating_sub(1))
        });
        if mind.stunned > 0 || kind.has(&Trait::Inert) {
            continue;
        }
        if world.has::<Friend>(creature) {
            friends::take_turn(world, creature, &kind, &mut trails);
        } else if let Some(intent) = world.get::<Intent>(creature).cloned() {
            attacks::unleash(world, creature, &intent);
        } else {
            let here = world.cell_of(creature);
            let lure = lures
                .iter()
                .copied()
                .find(|&lure| world.has::<Creature>(lure) && in_sight(world, here, world.cell_of(lure)));
            act(world, creature, &kind, mind, lure.unwrap_or(world.dot()), &mut trails);
        }
    }
}

/// Waking and noticing each take the turn, so that Dot always sees trouble coming.
fn act(world: &mut World, monster: Entity, kind: &Kind, mind: Mind, quarry: Entity, trails: &mut Trails) {
    let (here, there) = (world.cell_of(monster), world.cell_of(quarry));
    let sees = in_sight(world, here, there);
    let is_its_business = guard_radius(world, monster).is_none_or(|radius| there.steps_to(mind.post) <= radius + 1);
    let is_hostile = is_its_business && (mind.is_provoked || !(kind.has(&Trait::Aloof) || kind.has(&Trait::Calm)));
    match mind.mood {
        Mood::Hiding => {}
        Mood::Asleep if mind.patience > 0 => change_mind(world, monster, |mind| mind.patience -= 1),
        Mood::Asleep => {
            if sees && world.chance(if here.steps_to(there) == 1 { WAKING_BESIDE_HER } else { WAKING }) {
                change_mind(world, monster, |mind| mind.mood = Mood::Wandering);
                world.report(here, Tone::Plain, format!("{} wakes.", describing::the(world, monster)));
            }
        }
        Mood::Wandering if sees && is_hostile => start_hunting(world, monster),
        Mood::Wandering => wander(world, monster, kind, mind, sees, trails),
        Mood::Fleeing => {
            let has_fled = sees && walking::step_away(world, monster, there);
            if !has_fled && walking::within_reach(world, here, there) {
                attacks::melee(world, monster, kind, quarry);
            }
        }
        Mood::Hunting => {
            let is_keen = if ambush_turns(kind).is_some() {
                walking::within_reach(world, here, there)
            } else {
                sees && is_its_business
            };
            if is_keen {
                start_hunting(world, monster);
            } else if mind.patience == 0 || !is_its_business {
                let mood = if kind.disguise.is_some() { Mood::Hiding } else { Mood::Wandering };
                return change_mind(world, monster, |mind| mind.mood = mood);
            } else {
                change_mind(world, monster, |mind| mind.patience -= 1);
            }
            for _ in 0..if kind.has(&Trait::Swift) { 2 } else { 1 } {
                if !world.has::<Creature>(monster) || !hunt(world, monster, kind, quarry, trails) {
                    break;
                }
            }
        }
    }
}

fn is_resting(world: &World, kind: &Kind) -> bool {
    kind.has(&Trait::Plods) && world.resource::<Clock>().0 % 2 == 1
}

/// Attacks if it can, and else closes in. Tells whether it only moved.
fn hunt(world: &mut World, monster: Entity, kind: &Kind, quarry: Entity, trails: &mut Trails) -> bool {
    if attacks::attack(world, monster, kind, quarry) || is_resting(world, kind) {
        return false;
    }
    let (here, options) = (world.cell_of(monster), walking::steps(world, monster));
    if trails.step_toward(world, monster, world.cell_of(quarry), options) {
        return true;
    }
    let beside = here.sides().into_iter().filter(|&side| walking::within_reach(world, here, side));
    let in_the_way = beside
        .filter_map(|side| walking::actor_at(world, side))
        .find(|&other| world.has::<Friend>(other) && world.has::<super::Sheet>(other));
    if let Some(friend) = in_the_way {
        attacks::melee(world, monster, kind, friend);
    }
    false
}

fn wander(world: &mut World, monster: Entity, kind: &Kind, mind: Mind, sees_dot: bool, trails: &mut Trails) {
    let (here, dot) = (world.cell_of(monster), world.dot_cell());
    // One that carries a key never runs from Dot, who must be able to catch it.
    let is_shy = (kind.has(&Trait::Aloof) || kind.has(&Trait::Calm)) && !world.has::<HoldsKey>(monster);
    if is_resting(world, kind)
        || (sees_dot && is_shy && here.steps_to(dot) < COMFORT && walking::step_away(world, monster, dot))
    {
        return;
    }
    let options = walking::careful_steps(world, monster);
    let strays = guard_radius(world, monster).is_some_and(|radius| here.steps_to(mind.post) > radius);
    if strays {
        trails.step_toward(world, monster, mind.post, options);
    } else if sees_dot && is_shy {
        if kind.has(&Trait::Calm) && here.steps_to(dot) > COMFORT {
            trails.step_toward(world, monster, dot, options);
        }
    } else if let Some(&cell) = options.first().filter(|_| world.chance(50)) {
        walking::relocate(world, monster, cell);
    }
}
