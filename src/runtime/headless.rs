//! The rules with no app around them, for the bot, replays and tests.

use std::sync::Arc;

use bevy::prelude::*;

use super::entering::enter_floor;
use super::fate::Fate;
use super::features;
use super::happenings::Happened;
use super::outlook::Outlook;
use super::turn::{TurnTaken, take_turns};
use crate::catalog::Catalog;
use crate::dungeon::Dungeon;
use crate::events::{Action, FloorEntered};

pub(crate) struct Game {
    pub world: World,
}

impl Game {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(features::plugin);
        Self { world: std::mem::take(app.world_mut()) }
    }

    pub fn enter(&mut self, dungeon: &Dungeon, catalog: &Arc<Catalog>) {
        enter_floor(&mut self.world, Arc::new(dungeon.clone()), catalog.clone());
    }

    /// Sends an action through the same door as a key press, and gives all that has happened since the last.
    pub fn act(&mut self, action: Action) -> Vec<Happened> {
        self.world.write_message(action);
        take_turns(&mut self.world);
        // Nobody is there to read these.
        self.world.resource_mut::<Messages<FloorEntered>>().clear();
        self.world.resource_mut::<Messages<TurnTaken>>().clear();
        self.world.resource_mut::<Messages<Happened>>().drain().collect()
    }

    pub fn outlook(&self) -> Outlook<'_> {
        Outlook::of(&self.world)
    }

    pub fn fate(&self) -> &Fate {
        self.world.resource()
    }
}
