//! All the features of the runtime, as one plugin.

use bevy::prelude::*;

use super::{
    asking, clearing, decor, devices, entering, fights, friends, happenings, hazards, inventory, meeting, minds,
    moving, notes, rewards, sight, stepping, terrain, throwing, turn, using, visits,
};
use crate::events;
use crate::runtime::{bosses, intentions, performing, talents, trading};

pub(crate) struct RuntimePlugin;

impl Plugin for RuntimePlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        app.add_plugins((turn::plugin, happenings::plugin, moving::plugin, entering::plugin))
            .add_plugins((stepping::plugin, asking::plugin, using::plugin, meeting::plugin))
            .add_plugins((decor::plugin, rewards::plugin, inventory::plugin, devices::plugin, notes::plugin))
            .add_plugins((visits::plugin, clearing::plugin, terrain::plugin, throwing::plugin))
            .add_plugins((talents::plugin, performing::plugin, bosses::plugin, trading::plugin, intentions::plugin))
            .add_plugins((friends::plugin, minds::plugin, hazards::plugin, fights::plugin, sight::plugin));
    }
}
