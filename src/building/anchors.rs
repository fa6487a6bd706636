//! Whether a thing that has been placed may still be moved.

use std::sync::Arc;

use crate::dungeon::{Layout, RoomId};
use crate::grid::{Cell, Region};

/// Whether a thing may be moved aside, and where to.
#[derive(Clone, Debug)]
pub(super) enum Anchor {
    Fixed,
    Loose(AllowedArea),
    /// A prop that was in the way.
    Gone,
}

/// Where a thing's step allows it to be.
#[derive(Clone, Debug)]
pub(super) struct AllowedArea {
    pub rooms: Arc<[RoomId]>,
    pub region: Region,
    /// Whether any room of the region will do, even one built after it.
    pub takes_later_rooms: bool,
}

impl AllowedArea {
    pub fn new(rooms: Vec<RoomId>, region: Region) -> Self {
        Self { rooms: rooms.into(), region, takes_later_rooms: false }
    }

    pub fn cells<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = Cell> {
        self.rooms.iter().filter_map(|&room| layout.get(room)).flat_map(|room| room.cells_in(self.region))
    }
}
