//! Calls for acts and effects. Carrying them out may call for more, so these are events.

use bevy::prelude::*;

use super::actors::Actor;
use super::circumstances::Backdrop;
use super::happenings::Origin;
use super::surroundings::Surroundings;
use crate::catalog::{Act, Effect, Occasion, Trait};
use crate::grid::{Cell, Direction};

#[derive(Event, Clone)]
pub(super) struct Performance {
    pub acts: Vec<Act>,
    pub origin: Origin,
    pub source: Entity,
    /// The acts follow it if it is moved.
    pub other: Option<Entity>,
    /// Where the other was, or the cells that were marked or thrown at.
    pub cells: Vec<Cell>,
    /// Shoves go away from it, and pulls toward it, in place of the source.
    pub pivot: Option<Cell>,
    pub aim: Option<Direction>,
}

impl Performance {
    pub fn new(acts: &[Act], origin: Origin, source: &Actor, other: Other) -> Self {
        let (other, cell) = match other {
            Other::Nobody => (None, None),
            Other::Cell(cell) => (None, Some(cell)),
            Other::Creature(other) => (Some(other.entity), Some(other.cell())),
        };
        Self {
            acts: acts.to_vec(),
            origin,
            source: source.entity,
            other,
            cells: Vec::from_iter(cell),
            pivot: None,
            aim: None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Other<'a, 'w, 's> {
    Nobody,
    Cell(Cell),
    Creature(&'a Actor<'w, 's>),
}

/// Sets off the owner's rules for that occasion. Their conditions are judged now, and their acts follow in turn.
pub(super) fn fire(commands: &mut Commands, backdrop: Backdrop, owner: &Actor, occasion: Occasion, other: Other) {
    let creature = if let Other::Creature(creature) = other { Some(creature) } else { None };
    for kind in owner.natures() {
        for part in &kind.traits {
            if let Trait::When(rule) = part
                && rule.occasion == occasion
                && backdrop.all_hold(&rule.given, owner, creature)
            {
                commands.trigger(Performance::new(&rule.acts, Origin::Rule(kind.clone()), owner, other));
            }
        }
    }
}

/// Sets off Dot's rules about something that has befallen a monster, if she has seen it.
pub(super) fn witness(commands: &mut Commands, around: &Surroundings, occasion: Occasion, monster: &Actor) {
    if let Ok(dot) = around.actors.get(around.board.dot())
        && monster.is_foe()
        && around.floor.sees(dot.cell(), monster.cell())
    {
        fire(commands, around.backdrop(), &dot, occasion, Other::Creature(monster));
    }
}

/// One effect, on one target.
#[derive(Event, Clone)]
pub(super) struct Application {
    pub effect: Effect,
    pub points: u32,
    pub origin: Origin,
    pub source: Entity,
    pub target: Entity,
    pub aim: Option<Direction>,
}
