//! The rules with no app around them, for the bot, replays and tests.

use bevy::prelude::*;

use super::{Fate, RuntimePlugin, TurnTaken, take_turns};
use crate::events::{Action, Announcement, Cue, FloorEntered, Happening, LayoutChanged};

pub(crate) struct Game {
    pub world: World,
}

impl Game {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(RuntimePlugin);
        Self { world: std::mem::take(app.world_mut()) }
    }

    /// Sends an action through the same door as a key press, and gives the lines for the crawl.
    pub fn act(&mut self, action: Action) -> Vec<Announcement> {
        self.world.write_message(action);
        take_turns(&mut self.world);
        // Nobody is there to read these.
        self.world.resource_mut::<Messages<Cue>>().clear();
        self.world.resource_mut::<Messages<Happening>>().clear();
        self.world.resource_mut::<Messages<LayoutChanged>>().clear();
        self.world.resource_mut::<Messages<FloorEntered>>().clear();
        self.world.resource_mut::<Messages<TurnTaken>>().clear();
        self.world.resource_mut::<Messages<Announcement>>().drain().collect()
    }

    pub fn fate(&self) -> &Fate {
        self.world.resource()
    }
}
