//! The language's limits.

use crate::schema::MAX_COUNT;

pub(crate) const MAX_SIDE: u32 = 1024;
pub(crate) const MAX_CELLS: u32 = MAX_SIDE * MAX_SIDE;

/// Steps and loop rounds in one build.
pub(crate) const MAX_STEPS: u32 = MAX_COUNT;
pub(crate) const MAX_LIGHT: u32 = 64;
/// The buttons of one gate.
pub(crate) const MAX_BUTTONS: u32 = 64;
pub(crate) const MAX_LIBRARIES: usize = 16;

pub(crate) const MAX_AMBUSHERS: usize = 12;

/// As many as there are marks to tell them apart.
pub(crate) const MAX_PORTALS: usize = 64;

pub(crate) const MAX_PATCHES: u32 = 10_000;
pub(crate) const MAX_RIVER_WIDTH: u32 = 32;
