//! What the benchmarks need of the game's insides. None of it is promised to last.

use bevy::ecs::world::World;

use crate::building::{BuildStepper, invent};
use crate::campaign::Campaigns;
use crate::catalog::Spill;
use crate::data::Data;
use crate::events::Action;
use crate::grid::{Cell, Direction, Region};
use crate::level::Level;
use crate::level::steps::{Operation, Puzzle};
use crate::proof::prove;
use crate::random::Stream;
use crate::runtime::{Fate, Floor, Game, Mood, Peaceful};
use crate::source::Report;

#[cfg(feature = "window")]
pub use crate::cli::window_app;

/// A floor in play, with no window, where nothing hurts Dot.
pub struct Arena(Game);

impl Arena {
    /// Dot at the start of that level's dungeon.
    pub fn new(level: &Level, seed: u64) -> Result<Self, Report> {
        let mut game = Game::new();
        game.world.insert_resource(Peaceful);
        game.enter(BuildStepper::new(level, seed).finish()?, &level.plan().catalog);
        Ok(Self(game))
    }

    /// A whole turn: Dot steps that way, all the monsters act, and she looks around.
    pub fn step(&mut self, direction: Direction) {
        self.0.act(Action::Move(direction));
    }

    /// Spills that terrain or gas on the first cells of a region that nobody is on, until so many have it. Gives how many
    /// cells of the floor have it then.
    pub fn spill(&mut self, kind: &str, corners: [Cell; 2], count: usize) -> usize {
        let region = Region::around(corners);
        let taken: Vec<Cell> = self.0.outlook().all_unmasked().map(|thing| thing.cell).collect();
        let mut floor = self.0.world.resource_mut::<Floor>();
        let Some(kind) = floor.catalog.terrain.named(kind).map(|kind| kind.id) else { return 0 };
        floor.alter_landscape(|landscape, now| {
            for cell in region.cells().filter(|cell| !taken.contains(cell)).take(count) {
                landscape.spill(now, cell, Spill { kind, turns: 4 });
            }
            now.dungeon.layout.floor().filter(|&cell| landscape.at(cell).touched().any(|id| id == kind)).count()
        })
    }

    /// The monsters that are awake, and those of them that hunt.
    pub fn awake_and_hunting(&self) -> [usize; 2] {
        let moods: Vec<Mood> = self.0.outlook().all_unmasked().filter_map(|thing| Some(thing.bearing?.mood)).collect();
        let count = |is_counted: fn(Mood) -> bool| moods.iter().filter(|&&mood| is_counted(mood)).count();
        [count(|mood| mood != Mood::Asleep), count(|mood| mood == Mood::Hunting)]
    }
}

/// Proves a finished build again, and tells whether it passes.
pub fn prove_again(build: &BuildStepper) -> bool {
    prove(build.dungeon(), &build.level().plan().source).is_ok()
}

/// Invents the puzzle of a level's first `Puzzle` step, with no room dug for it. Gives its length.
pub fn invent_alone(level: &Level, seed: u64) -> Option<u32> {
    let plan = level.plan().steps.iter().find_map(|step| {
        if let Operation::Puzzle { puzzle: Puzzle::Invented(plan), .. } = &step.action { Some(plan) } else { None }
    })?;
    invent(plan, &mut Stream::new(seed).dice(), 1).map(|invention| invention.length)
}

/// Sends Dot down to the next floor.
pub fn descend(world: &mut World) {
    world.insert_resource(Fate::Descended);
}

/// For a run's seed, the level of each of the campaign's floors, from the first down.
pub fn campaign_floors() -> Result<impl Fn(u64) -> Vec<Level>, Report> {
    let campaign = Campaigns::default().main.load(&Data::default())?;
    let depths = 1..=campaign.last_depth().unwrap_or(1);
    Ok(move |seed| depths.clone().map(|depth| campaign.floor_at(depth, seed).clone()).collect())
}
