//! A turn, from Dot's action to her look around.

use std::ops::RangeInclusive;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use rand::RngExt;

use super::board::Board;
use super::fate::{Clock, Fate};
use super::floor::Floor;
use super::happenings::{GroundEvent, Happening, Tell};
use super::statuses::Statuses;
use crate::catalog::Status;
use crate::events::{Action, FrameSystems};
use crate::grid::{Cell, Direction};
use crate::random::{Dice, Stream};

/// Rises with any change that makes the same actions play out differently. Recordings carry it.
pub(crate) const RULES_VERSION: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    use TurnSystems::{
        Act, Charm, Clear, Drain, Enter, FollowThrough, Monsters, Offer, Search, See, Settle, SettleAgain, Spikes,
        Stage, Strike, Terrain, Touch, Track,
    };
    let mut turn = Schedule::new(TakeTurn);
    turn.set_executor(SingleThreadedExecutor::default()).set_apply_final_deferred(true).configure_sets(
        (
            Act,
            Strike,
            Search,
            Offer,
            Touch,
            Enter,
            Settle,
            FollowThrough,
            Charm,
            Monsters,
            Spikes,
            Terrain,
            Drain,
            Clear,
            SettleAgain,
            Stage,
            Track,
            See,
        )
            .chain(),
    );
    for set in [Strike, Search, Offer, Touch, Enter] {
        turn.configure_sets(set.run_if(|turn: Res<Turn>| turn.target.is_some()));
    }
    let takes_time = |turn: Res<Turn>, fate: Res<Fate>, rehearsal: Option<Res<Extent>>| {
        turn.is_spent && *fate == Fate::Playing && rehearsal.is_none_or(|extent| *extent == Extent::Turn)
    };
    for set in [FollowThrough, Charm, Monsters, Spikes, Terrain, Drain] {
        turn.configure_sets(set.run_if(takes_time));
    }
    // These would go wrong with only the things that Dot knows.
    for set in [Clear, Stage, Track, See] {
        turn.configure_sets(set.run_if(not(resource_exists::<Extent>)));
    }
    app.add_schedule(turn)
        .init_resource::<Clock>()
        .init_resource::<Fate>()
        .insert_resource(Turn::of(Action::Wait))
        .insert_resource(TurnDice::from(Stream::new(0)))
        .add_message::<TurnTaken>()
        .add_systems(Update, take_turns.in_set(FrameSystems::Play));
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct TakeTurn;

/// A whole turn, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TurnSystems {
    /// Dot's action. Of a step: a wall or a one-way passage refuses it, or a door answers.
    Act,
    // Every thing in the cell that she steps into has its say: a creature, decor, a reward, a device.
    Strike,
    Search,
    Offer,
    Touch,
    /// She enters if all agree.
    Enter,
    /// Terrain follows the circuit, and whoever it no longer bears is moved.
    Settle,
    // If her action took time:
    FollowThrough,
    Charm,
    Monsters,
    Spikes,
    Terrain,
    Drain,
    // In any case:
    Clear,
    SettleAgain,
    /// Bosses enter, and learn.
    Stage,
    Track,
    See,
}

/// While this is there, the world is a rehearsal, which goes so far.
#[derive(Resource, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Action,
    Turn,
}

/// The turn being taken.
#[derive(Resource)]
pub(super) struct Turn {
    pub action: Action,
    /// The cell that Dot is stepping into, once walls and doors have let her.
    pub target: Option<Cell>,
    pub is_refused: bool,
    /// The cell that she has left by a plain step.
    pub stepped_from: Option<Cell>,
    /// Bumping into a wall, or fumbling with an item, takes no time.
    pub is_spent: bool,
}

impl Turn {
    fn of(action: Action) -> Self {
        Self { action, target: None, is_refused: false, stepped_from: None, is_spent: action == Action::Wait }
    }

    /// Keeps Dot out of the cell, and takes her turn.
    pub fn refuse(&mut self) {
        (self.is_refused, self.is_spent) = (true, true);
    }

    /// The things in the cell that Dot is stepping into.
    pub fn asked<'a>(&self, board: &'a Board) -> &'a [Entity] {
        self.target.map_or(&[], |cell| board.all_at(cell))
    }
}

/// Each turn has dice of its own, so a save needs to hold none.
#[derive(Resource)]
pub(super) struct TurnDice {
    /// Those being rolled: the turn's own, or a creature's.
    dice: Dice,
    stream: Stream,
}

impl TurnDice {
    pub fn of(floor: &Floor, clock: Clock) -> Self {
        Self::from(Stream::new(floor.dungeon.seed).named("play").numbered(clock.0))
    }

    fn from(stream: Stream) -> Self {
        Self { dice: stream.dice(), stream }
    }

    /// The creature on that cell gets dice of its own, so that a rehearsal, which leaves out those that Dot
    /// can't see, rolls the same for it as the real turn.
    pub fn hand_to(&mut self, cell: Cell) {
        self.dice = self.stream.at(cell.x, cell.y).dice();
    }

    pub fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.dice.random_range(range)
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.roll(0..=99) < percent
    }

    /// The four directions from a random one, so that ties don't all go north.
    pub fn directions(&mut self) -> [Direction; 4] {
        let mut directions = Direction::ALL;
        directions.rotate_left(self.roll(0..=3) as usize);
        directions
    }
}

/// An action has been played out.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct TurnTaken(pub Action);

/// Plays out every action of this frame in order, so that fast typing loses none.
pub(crate) fn take_turns(world: &mut World) {
    let actions: Vec<Action> = world.resource_mut::<Messages<Action>>().drain().collect();
    for action in actions {
        if *world.resource::<Fate>() != Fate::Playing {
            return;
        }
        match [Status::Frozen, Status::Stunned].into_iter().find(|&status| turns_of(world, status) > 0) {
            Some(status) => lose_a_turn(world, status),
            None => play(world, action),
        }
        for _ in 0..turns_of(world, Status::Mired) {
            if *world.resource::<Fate>() == Fate::Playing {
                lose_a_turn(world, Status::Mired);
            }
        }
        world.write_message(TurnTaken(action));
    }
}

fn play(world: &mut World, action: Action) {
    *world.resource_mut() = TurnDice::of(world.resource(), *world.resource());
    *world.resource_mut() = Turn::of(action);
    world.run_schedule(TakeTurn);
}

fn turns_of(world: &World, status: Status) -> u32 {
    world.get::<Statuses>(world.resource::<Board>().dot()).map_or(0, |statuses| statuses.turns(status))
}

/// The status lasts through the turn, so nothing inflicts it anew before she has had one of her own.
fn lose_a_turn(world: &mut World, status: Status) {
    world.commands().tell(Happening::Ground(GroundEvent::Hindered(status)));
    world.flush();
    play(world, Action::Wait);
    let dot = world.resource::<Board>().dot();
    if let Some(mut statuses) = world.get_mut::<Statuses>(dot) {
        statuses.wear_off(status);
    }
}
