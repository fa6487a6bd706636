//! Dot's step: walls, doors, entering, and what she notices on arriving.

use bevy::prelude::*;

use super::creatures::Creature;
use super::floor::Play;
use super::{Turn, locks};
use crate::dungeon::{Crossing, Door};
use crate::events::{Action, Cue, Tone};
use crate::grid::{Cell, Direction};

pub(super) fn try_step(world: &mut World) {
    let Action::Move(direction) = world.resource::<Turn>().action else { return };
    let from = world.dot_cell();
    let to = from.step(direction);
    match world.dungeon().crossing(from, direction) {
        Crossing::Wall => {}
        Crossing::WrongWay => world.say(Tone::Plain, "That passage leads only the other way."),
        Crossing::Shut(Door::Locked(lock)) => locks::try_door(world, lock, from, to),
        Crossing::Shut(_) => {
            world.set_door(from, to, Door::Open);
            world.resource_mut::<Turn>().is_spent = true;
        }
        Crossing::Clear => world.resource_mut::<Turn>().target = Some(to),
    }
}

/// The things of one sort in the cell that Dot is stepping into.
pub(super) fn asked<C: Component>(world: &World) -> Vec<Entity> {
    world.resource::<Turn>().target.map(|cell| world.those_at::<C>(cell)).unwrap_or_default()
}

/// Keeps Dot out of the cell; whether that took her turn is up to the thing.
pub(super) fn refuse(world: &mut World, takes_the_turn: bool) {
    let mut turn = world.resource_mut::<Turn>();
    turn.is_refused = true;
    turn.is_spent |= takes_the_turn;
}

/// Any creature that agreed changes places with her, so that no friend ever blocks a hallway.
pub(super) fn enter(world: &mut World) {
    let turn = world.resource::<Turn>();
    let (Some(target), false, from) = (turn.target, turn.is_refused, turn.came_from) else { return };
    for creature in world.those_at::<Creature>(target) {
        world.place(creature, from);
    }
    move_dot(world, target);
}

pub(super) fn move_dot(world: &mut World, cell: Cell) {
    world.write_message(Cue::Step);
    world.place(world.dot(), cell);
    let mut turn = world.resource_mut::<Turn>();
    (turn.is_spent, turn.has_arrived) = (true, true);
}

pub(super) fn look_about(world: &mut World) {
    reveal_doors(world);
    let (dungeon, came_from) = (world.dungeon(), world.resource::<Turn>().came_from);
    if let Some(entered) =
        dungeon.neighborhood_at(world.dot_cell()).filter(|&now| Some(now) != dungeon.neighborhood_at(came_from))
    {
        world.say(Tone::Lore, format!("Dot comes to the {}.", dungeon.neighborhood(entered).name));
    }
}

pub(super) fn reveal_doors(world: &mut World) {
    let here = world.dot_cell();
    for side in Direction::ALL.map(|direction| here.step(direction)) {
        if world.dungeon().passages.between(here, side).is_some_and(|passage| passage.door == Some(Door::Hidden)) {
            world.set_door(here, side, Door::Closed);
            world.write_message(Cue::Secret);
            world.say(Tone::Good, "Dot finds a hidden door!");
        }
    }
}
