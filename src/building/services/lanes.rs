//! Keeps a way open for a gate that must end in one particular room.
//!
//! A gate's path crosses nothing, so a neighborhood's own hallways could shut that room in. The gate
//! comes too late to mend that, so the neighborhood looks ahead, and starts over if they did.

use crate::building::effort::Effort;
use crate::building::site::{Scope, Site};
use crate::dungeon::RoomId;
use crate::grid::{Cell, Direction, distances};
use crate::level::{GateEnd, Plan};

/// Whether each room of this neighborhood that a gate names still has its lane.
pub(crate) fn has_lanes_for_gates(site: &Site, level: &Plan, scope: Scope, effort: &mut Effort) -> bool {
    let Some(name) = scope.neighborhood.map(|id| site.dungeon.neighborhood(id).name.clone()) else {
        return true;
    };
    level.gate_ends.iter().filter(|end| end.neighborhood == name).all(|end| has_lane(site, level, scope, effort, end))
}

/// The room must reach over half of the border toward the other neighborhood. If the room at the
/// far end does too, their lanes are bound to meet.
fn has_lane(site: &Site, level: &Plan, scope: Scope, effort: &mut Effort, end: &GateEnd) -> bool {
    let room = match &end.room {
        Some(room) => site.resolve(room, scope).ok().and_then(|rooms| rooms.first().copied()),
        None => site.room_with(end.role, scope.neighborhood),
    };
    let Some(room) = room else { return true };
    let (region, plan) = (scope.region, level);
    effort.spend(2 * region.area());
    let may_step = |cell: Cell, direction: Direction| {
        let next = cell.step(direction);
        site.owner(cell).zip(site.owner(next)) == Some((room, room))
            || (site.is_free(next, region) || site.notes[room.index()].lane.contains(&next))
                && !site.marks[cell].barred()
    };
    let reached = distances(region, site.room(room).heart(), may_step);
    let border_with = |is_beyond: &dyn Fn(Cell) -> bool| {
        let outside = region
            .grown(1)
            .cells()
            .filter(|&cell| !region.contains(cell) && plan.map.contains(cell) && is_beyond(cell));
        outside.flat_map(Cell::sides).filter(|&cell| region.contains(cell)).collect::<Vec<Cell>>()
    };
    let claims = |cell| site.territories.iter().filter(move |territory| territory.region.contains(cell));
    let mut border = border_with(&|cell| claims(cell).any(|territory| territory.name == end.other));
    if border.is_empty() {
        border = border_with(&|cell| claims(cell).next().is_none());
    }
    border.is_empty() || 2 * border.iter().filter(|&&cell| reached[cell].is_some()).count() > border.len()
}

pub(crate) fn keep(site: &mut Site, scope: Scope, room: RoomId, mut lane: Vec<Cell>) {
    lane.retain(|&cell| site.is_free(cell, scope.region));
    for &cell in &lane {
        site.marks[cell].set_reserved(true);
    }
    site.notes[room.index()].lane = lane;
}

pub(crate) fn release(site: &mut Site, room: RoomId) {
    for cell in std::mem::take(&mut site.notes[room.index()].lane) {
        site.marks[cell].set_reserved(false);
    }
}
