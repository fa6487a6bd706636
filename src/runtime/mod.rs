//! The rules of play. Dot, monsters, decor and loot are entities, and a turn is a schedule.
//!
//! It runs with no window, and knows no builder and no renderer.

mod attacks;
mod creatures;
mod decor;
mod describing;
mod fights;
mod floor;
mod friends;
mod hazards;
mod headless;
mod inventory;
mod items;
mod locks;
mod minds;
mod outlook;
mod sight;
mod stepping;
#[cfg(test)]
pub(crate) mod tests;
mod travel;
mod walking;
mod writing;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

pub(crate) use attacks::{Intent, Threat};
pub(crate) use creatures::{Creature, Friend, Mind, Mood};
pub(crate) use decor::{Decor, Pain, Reward, Search};
pub(crate) use describing::{Description, describe_cell};
pub(crate) use fights::{Poisoned, Sheet};
pub(crate) use floor::{Dot, Floor, Obstacle, Play, WayDown, enter_floor, lay_floor, settle_in};
pub(crate) use hazards::{Blunted, Hazard};
pub(crate) use headless::Game;
pub(crate) use inventory::{Inventory, Item};
pub(crate) use locks::{Button, HoldsKey, KeyRing, Lever, wants};
pub(crate) use outlook::{Caution, Outlook, Sighting, all_unmasked};
pub(crate) use sight::{Knowledge, Sight};
pub(crate) use travel::{Errand, Goal};
pub(crate) use writing::Writing;

use crate::events;
use crate::events::{Action, DungeonReady, FrameSystems};
use crate::grid::Cell;
use crate::random::{Dice, Stream};

/// Rises with any change that makes the same actions play out differently. Recordings carry it.
pub(crate) const RULES_VERSION: u32 = 1;

pub(crate) struct RuntimePlugin;

impl Plugin for RuntimePlugin {
    fn build(&self, app: &mut App) {
        use TurnSystems::{Act, Arrive, Ask, Hazards, Monsters, Poison, See};
        events::register(app);
        let mut turn = Schedule::new(TakeTurn);
        turn.set_executor(SingleThreadedExecutor::default())
            .configure_sets((Act, Ask, Arrive, Monsters, Hazards, Poison, See).chain())
            .configure_sets(Arrive.run_if(|turn: Res<Turn>| turn.has_arrived))
            .configure_sets((Monsters.run_if(time_passes), Hazards.run_if(time_passes), Poison.run_if(time_passes)))
            .add_systems((stepping::try_step, describing::query, items::use_item).chain().in_set(Act))
            .add_systems(
                (creatures::answer, decor::answer, decor::offer_reward, locks::pull_lever, stepping::enter)
                    .chain()
                    .in_set(Ask),
            )
            .add_systems(
                (
                    inventory::pick_up,
                    locks::take_keys,
                    locks::press_button,
                    writing::read,
                    stepping::look_about,
                    hazards::meet_dot,
                    floor::descend,
                )
                    .chain()
                    .in_set(Arrive),
            )
            .add_systems(minds::take_turns.in_set(Monsters))
            .add_systems(hazards::tick.in_set(Hazards))
            .add_systems(fights::drain_poisoned.in_set(Poison))
            .add_systems(sight::look_around.in_set(See));
        app.add_schedule(turn)
            .init_resource::<Clock>()
            .init_resource::<Story>()
            .init_resource::<Fate>()
            .add_message::<TurnTaken>()
            .add_systems(Update, (enter_ready_dungeons, take_turns).chain().in_set(FrameSystems::Play));
    }
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct TakeTurn;

/// A whole turn, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum TurnSystems {
    /// Dot's action. Of a step: a wall or a one-way passage refuses it, then a door answers.
    Act,
    /// Every thing in the cell has its say, and Dot enters if all agree.
    Ask,
    /// What she finds where she has come to.
    Arrive,
    Monsters,
    Hazards,
    Poison,
    See,
}

/// The turn being taken.
#[derive(Resource)]
struct Turn {
    action: Action,
    /// The cell that Dot is stepping into, once walls and doors have let her.
    target: Option<Cell>,
    is_refused: bool,
    /// Bumping into a wall, or fumbling with an item, takes no time.
    is_spent: bool,
    /// The cell that she has left.
    came_from: Cell,
    has_arrived: bool,
    dice: Dice,
}

/// Turns taken, on all floors.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock(pub u64);

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fate {
    /// There is no floor yet.
    #[default]
    Waiting,
    Playing,
    /// She has taken the Way Down, and keeps her sheet and inventory for the next floor.
    Descended,
    Died {
        cause: String,
    },
}

/// The run in figures. No rule reads it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Story {
    pub slain: u32,
    pub found: u32,
    pub harm_taken: u32,
}

/// While this is there, nothing hurts Dot.
#[derive(Resource)]
pub(crate) struct Peaceful;

/// An action has been played out.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct TurnTaken(pub Action);

fn time_passes(turn: Res<Turn>, fate: Res<Fate>) -> bool {
    turn.is_spent && *fate == Fate::Playing
}

fn enter_ready_dungeons(world: &mut World) {
    if let Some(ready) = world.resource_mut::<Messages<DungeonReady>>().drain().last() {
        enter_floor(world, &ready.dungeon, ready.catalog);
    }
}

/// Plays out every action of this frame in order, so that fast typing loses none.
pub(crate) fn take_turns(world: &mut World) {
    let actions: Vec<Action> = world.resource_mut::<Messages<Action>>().drain().collect();
    for action in actions {
        if *world.resource::<Fate>() != Fate::Playing {
            return;
        }
        // Each turn has dice of its own, so a save needs to hold none.
        let dice = Stream::new(world.dungeon().seed).named("play").numbered(world.resource::<Clock>().0).dice();
        let came_from = world.dot_cell();
        world.insert_resource(Turn {
            action,
            target: None,
            is_refused: false,
            is_spent: action == Action::Wait,
            came_from,
            has_arrived: false,
            dice,
        });
        world.run_schedule(TakeTurn);
        world.write_message(TurnTaken(action));
    }
}
