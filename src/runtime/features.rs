//! All that has a part in a turn.

use bevy::prelude::*;

use super::intentions::Intentions;
use super::{
    asking, bosses, clearing, decor, devices, draining, effects, entering, feats, friends, happenings, inventory,
    looking, meeting, minds, moving, notes, performing, rewards, spikes, stepping, terrain, throwing, trading, turn,
    using, visits,
};
use crate::events;

pub(super) fn plugin(app: &mut App) {
    events::register(app);
    app.init_resource::<Intentions>()
        .add_plugins((turn::plugin, happenings::plugin, moving::plugin, entering::plugin))
        .add_plugins((stepping::plugin, asking::plugin, using::plugin, meeting::plugin))
        .add_plugins((decor::plugin, rewards::plugin, inventory::plugin, devices::plugin, notes::plugin))
        .add_plugins((visits::plugin, clearing::plugin, terrain::plugin, throwing::plugin))
        .add_plugins((feats::plugin, performing::plugin, effects::plugin, bosses::plugin, trading::plugin))
        .add_plugins((friends::plugin, minds::plugin, spikes::plugin, draining::plugin, looking::plugin));
}
