//! What the benchmarks need of the game's insides. None of it is promised to last.

use bevy::ecs::world::World;

/// A floor in play, with no window, where nothing hurts Dot.
pub struct Arena(Game);

impl Arena {
    /// Dot at the start of that level's dungeon.
    pub fn new(level: &Level, seed: u64) -> Result<Self, Report> {
        let mut game = Game::new();
        game.world.insert_resource(Peaceful);
        enter_floor(&mut game.world, BuildStepper::new(level, seed).finish()?, level.plan().catalog.clone());
        Ok(Self(game))
    }

    /// A whole turn: Dot steps that way, all the monsters act, and she looks around.
    pub fn step(&mut self, direction: Direction) {
        self.0.act(Action::Move(direction));
    }

    /// The monsters that are awake, and those of them that hunt.
    pub fn awake_and_hunting(&self) -> [usize; 2] {
        let count = |is_counted: fn(Mood) -> bool| {
            self.0.world.each::<Mind>().filter(|(_, mind)| is_counted(mind.mood)).count()
        };
        [count(|mood| mood != Mood::Asleep), count(|mood| mood == Mood::Hunting)]
    }
}

/// Sends Dot down to the next floor.
pub fn descend(world: &mut World) {
    world.insert_resource(Fate::Descended);
}

#[cfg(feature = "window")]
pub use crate::cli::window_app;

use crate::building::BuildStepper;
use crate::events::Action;
use crate::grid::Direction;
use crate::level::Level;
use crate::runtime::{Fate, Game, Mind, Mood, Peaceful, Play, enter_floor};
use crate::source::Report;
