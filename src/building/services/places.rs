//! The rooms that a `Place` stands for.

use std::collections::BTreeSet;

use super::graph;
use crate::building::effort::Effort;
use crate::building::failure::Outcome;
use crate::building::site::{Scope, Site};
use crate::dungeon::{Nature, RoomId};
use crate::grid::Cell;
use crate::level::places::Place;

/// Those of `rooms` that are of the place. A private room is only if the place names it.
pub(crate) fn rooms_of(
    site: &Site,
    scope: Scope,
    effort: &mut Effort,
    place: &Place,
    rooms: Vec<RoomId>,
) -> Outcome<Vec<RoomId>> {
    let mut rooms = select(site, scope, effort, place, rooms)?;
    rooms.retain(|&room| is_open_to(site, scope, room) || names(site, scope, place, room));
    Ok(rooms)
}

pub(crate) fn rooms_with(site: &Site, is_meant: impl Fn(&Nature) -> bool) -> BTreeSet<RoomId> {
    site.dungeon.things().filter(|thing| is_meant(&thing.nature)).filter_map(|thing| site.owner(thing.at)).collect()
}

/// The room that Dot starts in, as far as that is known.
pub(crate) fn home(site: &Site) -> Option<RoomId> {
    site.dungeon.start.map_or(site.first_room(), |start| site.owner(start))
}

/// A private room is only to a scope within it, as that of a legend's `Use` or of an `EachRoom` is.
pub(crate) fn is_open_to(site: &Site, scope: Scope, room: RoomId) -> bool {
    !site.notes[room.index()].is_private || scope.room == Some(room) || site.room(room).bounds().encloses(scope.region)
}

fn names(site: &Site, scope: Scope, place: &Place, room: RoomId) -> bool {
    match place {
        Place::In(named) => site.resolve(named, scope).is_ok_and(|named| named.contains(&room)),
        Place::Tagged(tag) => site.notes[room.index()].tags.contains(&tag.text),
        Place::All(parts) | Place::Any(parts) => parts.iter().any(|part| names(site, scope, part, room)),
        Place::At(_) => true,
        Place::Anywhere
        | Place::Avoid(_)
        | Place::Farthest
        | Place::DeadEnd
        | Place::Middle
        | Place::Unguarded
        | Place::Near(_)
        | Place::Not(_) => false,
    }
}

/// They keep their order.
fn select(
    site: &Site,
    scope: Scope,
    effort: &mut Effort,
    place: &Place,
    mut rooms: Vec<RoomId>,
) -> Outcome<Vec<RoomId>> {
    effort.spend(rooms.len());
    match place {
        Place::In(room) | Place::Avoid(room) => {
            let named = site.resolve(room, scope)?;
            rooms.retain(|id| named.contains(id) == matches!(place, Place::In(_)));
        }
        Place::DeadEnd => return Ok(dead_ends(site, effort, rooms)),
        Place::Unguarded => {
            effort.spend(site.dungeon.things.len());
            let taken = rooms_with(site, |nature| matches!(nature, Nature::Monster(_) | Nature::Friend(_)));
            rooms.retain(|&room| !taken.contains(&room) && Some(room) != home(site));
        }
        Place::Tagged(tag) => rooms.retain(|room| site.notes[room.index()].tags.contains(&tag.text)),
        Place::Near(room) => {
            let named = site.resolve(room, scope)?;
            let near = graph::next_door(site, effort, named);
            rooms.retain(|room| near.contains(room));
        }
        Place::Not(part) => {
            let others = select(site, scope, effort, part, rooms.clone())?;
            rooms.retain(|room| others.binary_search(room).is_err());
        }
        Place::All(parts) => {
            return parts.iter().try_fold(rooms, |rooms, part| select(site, scope, effort, part, rooms));
        }
        Place::Any(parts) => {
            let each = parts
                .iter()
                .map(|part| select(site, scope, effort, part, rooms.clone()))
                .collect::<Outcome<Vec<_>>>()?;
            rooms.retain(|room| each.iter().any(|some| some.binary_search(room).is_ok()));
        }
        Place::Anywhere | Place::At(_) | Place::Farthest | Place::Middle => {}
    }
    Ok(rooms)
}

/// The rooms with one way in; or where loops leave none, those with a nook of one cell.
fn dead_ends(site: &Site, effort: &mut Effort, mut rooms: Vec<RoomId>) -> Vec<RoomId> {
    effort.spend(50 * rooms.len());
    let has_one_way_in = |room: &RoomId| site.joins(*room).count() <= 1 && !site.notes[room.index()].is_private;
    if rooms.iter().any(has_one_way_in) {
        rooms.retain(|&room| site.joins(room).count() <= 1);
    } else {
        let is_nook = |&cell: &Cell| !site.marks[cell].has_passage() && site.dungeon.beside(cell).count() == 1;
        rooms.retain(|&room| site.room(room).cells().iter().any(is_nook) || site.joins(room).count() <= 1);
    }
    rooms
}
