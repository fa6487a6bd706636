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

/// Of one `Graph` or `Cycles`.
pub(crate) const MAX_GRAPH_ROOMS: u32 = 200;
/// No graph that lies flat has three links a room.
pub(crate) const MAX_GRAPH_LINKS: usize = 3 * MAX_GRAPH_ROOMS as usize;
pub(crate) const MAX_GAP: u32 = 32;
pub(crate) const MAX_CYCLES: u32 = 20;
/// The rooms and doorways that one drawing names.
pub(crate) const MAX_LABELS: usize = 64;
/// The values that are read in all the uses of templates with names or arguments.
pub(crate) const MAX_TEMPLATE_VALUES: usize = 2_000_000;
pub(crate) const MAX_PATCHES: u32 = 10_000;
pub(crate) const MAX_RIVER_WIDTH: u32 = 32;
