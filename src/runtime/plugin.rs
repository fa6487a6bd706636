//! The runtime as one plugin.

use bevy::prelude::*;

use super::{features, predicting};

pub(crate) struct RuntimePlugin;

impl Plugin for RuntimePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((features::plugin, predicting::plugin));
    }
}
