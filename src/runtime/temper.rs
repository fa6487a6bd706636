//! How creatures take being woken or struck.

use bevy::prelude::*;

use super::actors::{Actor, Actors, Mind, Mood, alter};
use super::board::Board;
use super::floor::Floor;
use super::happenings::{Behaviour, Happening, Tell};
use crate::catalog::{Kind, Trait};

/// Turns that a hunter keeps on after losing sight of Dot.
const PATIENCE: u32 = 10;
/// How far the calm hear that one of them was struck.
const EARSHOT: u32 = 12;
/// How far a sleeper hears that another has spotted Dot.
const ALARM: u32 = 5;

pub(super) fn start_hunting(commands: &mut Commands, creature: Entity, kind: &Kind) {
    if kind.has(&Trait::Inert) {
        return;
    }
    let patience = kind.ambush_turns().unwrap_or(PATIENCE);
    alter(commands, creature, move |mind: &mut Mind| {
        if mind.mood != Mood::Fleeing {
            (mind.mood, mind.patience) = (Mood::Hunting, patience);
        }
    });
}

/// Any harm ends sleep and hiding.
pub(super) fn wake(commands: &mut Commands, sleeper: &Actor) {
    if sleeper.is(Mood::Asleep) || sleeper.is(Mood::Hiding) {
        alter(commands, sleeper.entity, |mind: &mut Mind| (mind.mood, mind.patience) = (Mood::Wandering, 0));
    }
    if let Some(kind) = sleeper.kind()
        && sleeper.is(Mood::Hiding)
    {
        start_hunting(commands, sleeper.entity, kind);
    }
}

/// Turns it on Dot; and if it is one of the calm, its kind nearby with it.
pub(super) fn provoke(In(victim): In<Entity>, mut commands: Commands, actors: Actors) {
    let Ok(victim) = actors.get(victim) else { return };
    let (Some(kind), Some(mind), false) = (victim.kind(), victim.mind, victim.is_friend) else { return };
    let mut roused = vec![victim.entity];
    if kind.has(&Trait::Calm) {
        let hears = |other: &Actor| {
            other.kind().is_some_and(|other| other.name == kind.name) && other.cell().steps_to(victim.cell()) <= EARSHOT
        };
        roused = actors.iter().filter(hears).map(|other| other.entity).collect();
    }
    if roused.len() > 1 && !mind.is_provoked {
        commands.tell_at(victim.cell(), Happening::Creature(victim.who(), Behaviour::RousesItsKind(kind.clone())));
    }
    for creature in roused {
        alter(&mut commands, creature, |mind: &mut Mind| mind.is_provoked = true);
        start_hunting(&mut commands, creature, kind);
    }
}

/// One that has spotted Dot stirs those of its room that are near, so that a group fights as one.
pub(super) fn raise_the_alarm(
    In(watcher): In<Entity>,
    mut commands: Commands,
    actors: Actors,
    floor: Res<Floor>,
    board: Res<Board>,
) {
    let (Ok(watcher), layout) = (actors.get(watcher), &floor.dungeon.layout) else { return };
    let hears = |other: &Actor| {
        other.is_foe()
            && other.cell().steps_to(watcher.cell()) <= ALARM
            && layout.owner(other.cell()) == layout.owner(watcher.cell())
            && other.mind.is_some_and(|mind| mind.mood == Mood::Asleep && mind.patience == 0)
            && !other.has(&Trait::Calm)
            && !other.has(&Trait::Aloof)
    };
    for sleeper in actors.iter_many(board.all()).filter(hears) {
        wake(&mut commands, &sleeper);
        commands.tell_at(sleeper.cell(), Happening::Creature(sleeper.who(), Behaviour::Wakes));
    }
}
