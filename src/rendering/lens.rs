//! The player's choices of how the dungeon is shown.

use bevy::prelude::*;

/// How the player wants to see it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lens {
    /// Whole steps in or out from what suits the window.
    pub zoom: i32,
    pub shows_whole_map: bool,
    /// The developer's view: all of the floor, seen or not.
    pub reveals_all: bool,
    /// Nothing glides, lunges, breathes or flickers.
    pub is_still: bool,
}
