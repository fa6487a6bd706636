//! Turns a route into hallways.

use super::joining;
use super::joining::Fitting;
use crate::building::effort::Effort;
use crate::building::failure::Outcome;
use crate::building::site::{Contact, Site};
use crate::dungeon::{NeighborhoodId, Room, RoomForm, RoomId};
use crate::grid::Cell;
use crate::source::Span;

pub(crate) struct Hallway<'a> {
    pub form: RoomForm,
    pub name: Option<&'a str>,
    pub neighborhood: Option<NeighborhoodId>,
    pub first: Fitting,
    pub last: Fitting,
}

/// Digs a route. Where it crosses other hallways it falls into stretches, each a room with a passage at both ends.
pub(crate) fn lay_hallway(
    site: &mut Site,
    span: Span,
    effort: &mut Effort,
    route: &[Cell],
    hallway: Hallway,
) -> Outcome<Vec<RoomId>> {
    struct Stretch<'a> {
        cells: &'a [Cell],
        owner: Option<RoomId>,
        way_in: Option<Contact>,
    }
    let mut stretches: Vec<Stretch> = Vec::new();
    let mut previous = None;
    for cells in route.chunk_by(|&a, &b| site.owner(a) == site.owner(b)) {
        let owner = site.owner(cells[0]);
        let way_in = previous.replace(cells[cells.len() - 1]).map(|from| Contact { from, to: cells[0] });
        // A hallway met twice is followed instead, since a pair of rooms gets only one passage.
        match stretches.iter().position(|earlier| owner.is_some() && earlier.owner == owner) {
            Some(earlier) => stretches.truncate(earlier + 1),
            None => stretches.push(Stretch { cells, owner, way_in }),
        }
    }

    let mut dug = Vec::new();
    for stretch in stretches.iter().filter(|stretch| stretch.owner.is_none()) {
        let mut room = Room::new(hallway.form, stretch.cells.to_vec(), span);
        if dug.is_empty() {
            room.name = hallway.name.map(str::to_owned);
        }
        room.neighborhood = hallway.neighborhood;
        dug.push(site.add_room(room));
    }
    let contacts: Vec<Contact> = stretches.iter().filter_map(|stretch| stretch.way_in).collect();
    for (index, &contact) in contacts.iter().enumerate() {
        let fitting = match index {
            0 => hallway.first,
            _ if index + 1 == contacts.len() => hallway.last,
            _ => Fitting::default(),
        };
        let rooms = site.owner(contact.from).zip(site.owner(contact.to));
        if rooms.is_some_and(|(a, b)| site.decision(a, b).is_none()) {
            joining::open_passage(site, span, effort, contact, fitting)?;
        }
    }
    Ok(dug)
}
