//! Moves somebody to another cell. Whoever it is and however they came, the same arrival follows.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use super::actors::{Actor, Intent};
use super::board::{Board, Dot, Position};
use super::floor::Floor;
use super::happenings::{Happening, Tell};
use super::statuses::Statuses;
use crate::catalog::{Element, Status, Surface, TerrainKind};
use crate::grid::Cell;

pub(super) fn plugin(app: &mut App) {
    use ArrivalSystems::{Descend, FindDoors, Greet, PickUp, Read, Search, Spikes, Terrain, Tread};
    let mut arrive = Schedule::new(Arrive);
    arrive
        .set_executor(SingleThreadedExecutor::default())
        .set_apply_final_deferred(true)
        .configure_sets((Search, PickUp, Tread, Read, FindDoors, Greet, Spikes, Terrain, Descend).chain())
        .configure_sets((Search, PickUp, Tread, Read, FindDoors, Greet, Descend).in_set(OnlyDot))
        .configure_sets(OnlyDot.run_if(|arrival: Res<Arrival>, board: Res<Board>| arrival.actor == board.dot()));
    app.add_schedule(arrive).init_resource::<WaitingArrivals>().insert_resource(Arrival {
        actor: Entity::PLACEHOLDER,
        at: Cell::default(),
        from: None,
    });
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Arrive;

/// An arrival, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ArrivalSystems {
    Search,
    PickUp,
    Tread,
    Read,
    FindDoors,
    Greet,
    Spikes,
    Terrain,
    Descend,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct OnlyDot;

/// The arrival being played out.
#[derive(Resource, Clone, Copy)]
pub(super) struct Arrival {
    pub actor: Entity,
    pub at: Cell,
    /// None for one who has only just come to be on the floor.
    pub from: Option<Cell>,
}

#[derive(Resource, Default)]
struct WaitingArrivals(VecDeque<Arrival>);

pub(super) fn move_actor(commands: &mut Commands, actor: Entity, to: Cell) {
    commands.queue(move |world: &mut World| {
        set_down(world, actor, to);
        play_arrivals(world);
    });
}

pub(super) fn swap_places(commands: &mut Commands, first: &Actor, second: &Actor) {
    move_together(commands, vec![(first.entity, second.cell()), (second.entity, first.cell())]);
}

/// All have moved before any arrives.
pub(super) fn move_together(commands: &mut Commands, moves: Vec<(Entity, Cell)>) {
    commands.queue(move |world: &mut World| {
        for (actor, to) in moves {
            set_down(world, actor, to);
        }
        play_arrivals(world);
    });
}

/// The arrival of one who has just been put on the floor.
pub(super) fn appear(commands: &mut Commands, actor: Entity) {
    commands.queue(move |world: &mut World| {
        let Some(&Position(at)) = world.get(actor) else { return };
        world.resource_mut::<WaitingArrivals>().0.push_back(Arrival { actor, at, from: None });
        play_arrivals(world);
    });
}

fn set_down(world: &mut World, actor: Entity, at: Cell) {
    let Ok(mut entity) = world.get_entity_mut(actor) else { return };
    let (from, is_dot) = (entity.get::<Position>().map(|position| position.0), entity.contains::<Dot>());
    entity.insert(Position(at));
    // Being moved spoils its aim.
    if entity.contains::<Intent>() {
        entity.remove::<Intent>();
    }
    if let Some(mut statuses) =
        entity.get_mut::<Statuses>().filter(|statuses| statuses.has(Status::Held) && from != Some(at))
    {
        statuses.cure(Status::Held);
    }
    if is_dot {
        world.commands().tell(Happening::Moved);
    }
    // Most steps are a monster's, onto bare floor, where there is nothing to have a say.
    if is_dot || world.resource::<Board>().all_at(at).len() > 1 || terrain_has_a_say(world.resource(), from, at) {
        world.resource_mut::<WaitingArrivals>().0.push_back(Arrival { actor, at, from });
    }
}

fn play_arrivals(world: &mut World) {
    if world.resource::<WaitingArrivals>().0.is_empty() {
        return;
    }
    world.flush();
    // If an arrival has moved somebody, the schedule is in use, and the loop further out takes this one too.
    _ = world.try_schedule_scope(Arrive, |world, schedule| {
        while let Some(arrival) = world.resource_mut::<WaitingArrivals>().0.pop_front() {
            *world.resource_mut() = arrival;
            schedule.run(world);
        }
    });
}

/// Whether coming from one cell to another could have anything to do with terrain.
fn terrain_has_a_say(floor: &Floor, from: Option<Cell>, at: Cell) -> bool {
    let acts =
        |kind: &Arc<TerrainKind>| kind.gives.is_some() || !kind.inflicts.is_empty() || kind.surface != Surface::Firm;
    floor.landscape.touched(at).any(acts) || from.is_some_and(|from| floor.landscape.answers_to(from, Element::Tread))
}
