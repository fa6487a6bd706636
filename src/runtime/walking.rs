//! Where creatures may go, and how they find their way. All of it rests on the one rule of movement.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::attacks::Intent;
use super::creatures::{Creature, Mind, guard_radius, has_trait, keeps_to_room};
use super::floor::{Floor, Play};
use super::hazards;
use crate::catalog::Trait;
use crate::dungeon::Crossing;
use crate::grid::{Cell, Direction, Grid, Region, distances};

/// How far around its goal a creature looks for a way, in cells.
pub(super) const REACH: i32 = 20;
const FLANK: i32 = 4;

/// Dot, or the creature on a cell. There is never more than one.
pub(super) fn actor_at(world: &World, cell: Cell) -> Option<Entity> {
    world.all_at(cell).iter().copied().find(|&entity| entity == world.dot() || world.has::<Creature>(entity))
}

pub(super) fn is_free(world: &World, cell: Cell) -> bool {
    !world.is_obstacle(cell) && actor_at(world, cell).is_none()
}

pub(super) fn is_open(world: &World, from: Cell, direction: Direction) -> bool {
    world.dungeon().crossing(from, direction) == Crossing::Clear
}

/// Whether two neighbours can come to blows: never through a wall or a door, nor down a one-way passage.
pub(super) fn within_reach(world: &World, a: Cell, b: Cell) -> bool {
    a.direction_to(b).is_some_and(|direction| is_open(world, a, direction) && is_open(world, b, direction.opposite()))
}

/// The four directions from a random one, so that ties don't all go north.
pub(super) fn shuffled_directions(world: &mut World) -> [Direction; 4] {
    let mut directions = Direction::ALL;
    directions.rotate_left(world.roll(0..=3) as usize);
    directions
}

pub(super) fn free_cell_beside(world: &mut World, cell: Cell) -> Option<Cell> {
    shuffled_directions(world)
        .into_iter()
        .map(|direction| cell.step(direction))
        .find(|&side| within_reach(world, cell, side) && is_free(world, side))
}

/// The cells straight ahead that one could walk along, whoever stands on them.
pub(super) fn line(world: &World, from: Cell, direction: Direction, length: u32) -> Vec<Cell> {
    let next = |&cell: &Cell| {
        Some(cell.step(direction)).filter(|&next| is_open(world, cell, direction) && !world.is_obstacle(next))
    };
    std::iter::successors(next(&from), next).take(length as usize).collect()
}

/// Whether a creature may be on a cell at all, however it gets there.
pub(super) fn may_be_at(world: &World, creature: Entity, cell: Cell) -> bool {
    let (dungeon, post) = (world.dungeon(), world.get::<Mind>(creature).map_or(cell, |mind| mind.post));
    let keeps_room = !keeps_to_room(world, creature) || dungeon.layout.owner(cell) == dungeon.layout.owner(post);
    keeps_room
        && (!has_trait(world, creature, &Trait::Phases)
            || dungeon.neighborhood_at(cell) == dungeon.neighborhood_at(post))
}

/// Creatures open no doors. One that phases passes the walls between rooms, but none that a lock is meant to guard.
fn may_cross(floor: &Floor, phases: bool, from: Cell, direction: Direction) -> bool {
    let (dungeon, to) = (&floor.dungeon, from.step(direction));
    match dungeon.crossing(from, direction) {
        Crossing::Clear => true,
        Crossing::Wall => {
            phases && floor.is_one_zone(from, to) && dungeon.neighborhood_at(from) == dungeon.neighborhood_at(to)
        }
        Crossing::WrongWay | Crossing::Shut(_) => false,
    }
}

/// The cells that a creature could step to now.
pub(super) fn steps(world: &mut World, creature: Entity) -> Vec<Cell> {
    let (from, directions) = (world.cell_of(creature), shuffled_directions(world));
    let (floor, phases) = (world.resource::<Floor>(), has_trait(world, creature, &Trait::Phases));
    let post = world.get::<Mind>(creature).map_or(from, |mind| mind.post);
    let leash = guard_radius(world, creature).filter(|&radius| from.steps_to(post) <= radius);
    let crossable = directions
        .into_iter()
        .filter(|&direction| may_cross(floor, phases, from, direction))
        .map(|direction| from.step(direction));
    crossable
        .filter(|&to| {
            is_free(world, to)
                && may_be_at(world, creature, to)
                && leash.is_none_or(|radius| to.steps_to(post) <= radius)
        })
        .collect()
}

/// The same, without spikes: only a hunter is too eager to mind them.
pub(super) fn careful_steps(world: &mut World, creature: Entity) -> Vec<Cell> {
    let mut cells = steps(world, creature);
    cells.retain(|&cell| !hazards::has_spikes(world, cell));
    cells
}

/// Puts a creature on another cell, which spoils its aim. Spikes may be the end of it.
pub(super) fn relocate(world: &mut World, creature: Entity, cell: Cell) {
    world.place(creature, cell);
    if world.has::<Intent>(creature) {
        world.entity_mut(creature).remove::<Intent>();
    }
    hazards::meet(world, creature);
}

/// Tells whether it could.
pub(super) fn step_away(world: &mut World, creature: Entity, from: Cell) -> bool {
    let now = world.cell_of(creature).steps_to(from);
    let away = careful_steps(world, creature).into_iter().find(|cell| cell.steps_to(from) > now);
    away.map(|cell| relocate(world, creature, cell)).is_some()
}

/// The ways to each goal, worked out once a turn for all who share it.
#[derive(Default)]
pub(super) struct Trails(HashMap<Quest, Grid<Option<u32>>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Quest {
    goal: Cell,
    phases: bool,
    /// Takes those who stand in the way for obstacles, and looks only nearby.
    flanks: bool,
}

impl Trails {
    /// Takes the step of `options` that leads nearest to the goal, round others if need be. Tells whether there was one.
    pub fn step_toward(&mut self, world: &mut World, creature: Entity, goal: Cell, options: Vec<Cell>) -> bool {
        let phases = has_trait(world, creature, &Trait::Phases);
        let nearer = [false, true].into_iter().filter(|_| !options.is_empty()).find_map(|flanks| {
            let remaining = self.remaining(world, Quest { goal, phases, flanks });
            let now = remaining.at(world.cell_of(creature)).unwrap_or(u32::MAX);
            options
                .iter()
                .filter_map(|&cell| Some((remaining.at(cell).filter(|&left| left < now)?, cell)))
                .min_by_key(|&(left, _)| left)
        });
        nearer.map(|(_, cell)| relocate(world, creature, cell)).is_some()
    }

    fn remaining(&mut self, world: &World, quest: Quest) -> &Grid<Option<u32>> {
        self.0.entry(quest).or_insert_with(|| {
            let (floor, obstacles) = (world.resource::<Floor>(), world.obstacles());
            let around = Region::around([quest.goal]).grown(if quest.flanks { FLANK } else { REACH });
            let is_through = |cell| !quest.flanks || cell == quest.goal || actor_at(world, cell).is_none();
            distances(around, quest.goal, |cell, back| {
                may_cross(floor, quest.phases, cell.step(back), back.opposite())
                    && !obstacles[cell.step(back)]
                    && is_through(cell)
            })
        })
    }
}
