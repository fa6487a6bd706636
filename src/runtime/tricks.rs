//! What a boss has grown wise to.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// A boss that has made its entrance.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Boss {
    /// Those of the last turn in which any worked on it.
    pub wise_to: Vec<Trick>,
    pub(super) learning: Vec<Trick>,
}

impl Boss {
    pub fn wise_to(wise_to: Vec<Trick>) -> Self {
        Self { wise_to, learning: Vec::new() }
    }
}

/// Something that moves a monster, or costs it turns. Saves hold it by these names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trick {
    /// The title of a tool, a kit or a gift.
    Of(String),
    Blow,
    Crash,
    Frost,
}
