//! The rooms of the active region, and adding one.

use crate::building::effort::Effort;
use crate::building::failure::Outcome;
use crate::building::site::{Scope, Site};
use crate::dungeon::{NeighborhoodId, Room, RoomForm, RoomId};
use crate::grid::Cell;
use crate::level::Plan;
use crate::schema::Name;
use crate::source::Span;

/// The rooms and hallways with any cell in the active region, in the order of building.
pub(crate) fn active_rooms(site: &Site, scope: Scope, effort: &mut Effort) -> Vec<RoomId> {
    let Scope { region, neighborhood, room } = scope;
    if let Some(room) = room {
        return Vec::from_iter(site.room(room).cells_in(region).next().map(|_| room));
    }
    effort.spend(4 * site.dungeon.layout.id_count());
    let rooms = public_rooms(site).filter(|(_, room)| neighborhood.is_none() || room.neighborhood == neighborhood);
    let mut active = Vec::with_capacity(site.notes.len());
    active.extend(rooms.filter(|(_, room)| room.cells_in(region).next().is_some()).map(|(id, _)| id));
    active
}

pub(crate) fn public_rooms(site: &Site) -> impl Iterator<Item = (RoomId, &Room)> {
    site.dungeon.rooms().filter(|(id, _)| !site.notes[id.index()].is_set_apart)
}

pub(crate) fn without_private(site: &Site, mut rooms: Vec<RoomId>) -> Vec<RoomId> {
    rooms.retain(|id| !site.notes[id.index()].is_private);
    rooms
}

/// Of `rooms`, those that have no blocks, plates or ice; or all, if all have.
pub(crate) fn without_puzzles(site: &Site, mut rooms: Vec<RoomId>) -> Vec<RoomId> {
    if rooms.iter().any(|id| !site.notes[id.index()].has_a_puzzle) {
        rooms.retain(|id| !site.notes[id.index()].has_a_puzzle);
    }
    rooms
}

/// Of `rooms`, those that are not hallways; or all, if there are only hallways.
pub(crate) fn without_halls(site: &Site, mut rooms: Vec<RoomId>) -> Vec<RoomId> {
    if rooms.iter().any(|&id| !site.room(id).is_hall()) {
        rooms.retain(|&id| !site.room(id).is_hall());
    }
    rooms
}

/// The active region, for messages.
pub(crate) fn where_in_words(site: &Site, level: &Plan, scope: Scope) -> String {
    if let Some(room) = scope.room {
        return format!("in {}", site.room(room));
    }
    match scope.neighborhood.map(|id| site.dungeon.neighborhood(id)) {
        Some(neighborhood) if neighborhood.region == scope.region => format!("in `{}`", neighborhood.name),
        _ if scope.region == level.map => "on the map".to_owned(),
        _ => format!("in the region {}", scope.region),
    }
}

/// Adds a room that gets a number, and perhaps a name.
pub(crate) fn dig_room(
    site: &mut Site,
    scope: Scope,
    span: Span,
    form: RoomForm,
    cells: Vec<Cell>,
    name: Option<&Name>,
) -> Outcome<RoomId> {
    let mut room = Room::new(form, cells, span);
    room.name = name.map(|name| name.text.clone());
    room.number = Some(site.numbered.len() + 1);
    room.neighborhood = scope.neighborhood;
    let id = site.add_room(room);
    site.numbered.push(id);
    if let Some(name) = name {
        site.name_rooms(name, scope.neighborhood, vec![id])?;
    }
    Ok(id)
}

/// The part of the active region in which that neighborhood's hallways may run.
pub(crate) fn scope_in(site: &Site, level: &Plan, scope: Scope, neighborhood: Option<NeighborhoodId>) -> Option<Scope> {
    let region = neighborhood.map_or(level.map, |id| site.dungeon.neighborhood(id).region);
    Some(Scope::new(region.overlap(scope.region)?, neighborhood))
}

pub(crate) fn rooms_of(site: &Site, effort: &mut Effort, neighborhood: NeighborhoodId) -> Vec<RoomId> {
    effort.spend(site.dungeon.layout.id_count());
    public_rooms(site).filter(|(_, room)| room.neighborhood == Some(neighborhood)).map(|(id, _)| id).collect()
}
