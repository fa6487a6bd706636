//! The names that a level has given its rooms so far.

use std::collections::BTreeMap;

use super::failure::Outcome;
use crate::dungeon::{Dungeon, NeighborhoodId, RoomId};
use crate::level::places::split_room_name;
use crate::level::rules;
use crate::schema::Name;
use crate::source::{Mistake, Span};

/// What a name stands for: one room, or the stretches of a path that crosses others.
#[derive(Clone, Debug)]
struct Named {
    neighborhood: Option<NeighborhoodId>,
    rooms: Vec<RoomId>,
    span: Span,
}

/// Each neighborhood may use a name once.
#[derive(Clone, Debug, Default)]
pub(super) struct RoomNames(BTreeMap<String, Vec<Named>>);

impl RoomNames {
    pub fn give(&mut self, name: &Name, neighborhood: Option<NeighborhoodId>, rooms: Vec<RoomId>) -> Outcome {
        let homes = self.0.entry(name.text.clone()).or_default();
        if let Some(first) = homes.iter().find(|named| named.neighborhood == neighborhood) {
            return Err(rules::already(&format!("a room called {name}"), name.span, first.span).into());
        }
        homes.push(Named { neighborhood, rooms, span: name.span });
        Ok(())
    }

    pub fn stands_for(&self, name: &Name, room: RoomId) -> bool {
        self.0.get(&name.text).is_some_and(|homes| homes.iter().any(|named| named.rooms == [room]))
    }

    /// A name goes with the last of its rooms.
    pub fn forget(&mut self, id: RoomId) {
        self.0.retain(|_, homes| {
            homes.retain_mut(|named| {
                !named.rooms.contains(&id) || {
                    named.rooms.retain(|&room| room != id);
                    !named.rooms.is_empty()
                }
            });
            !homes.is_empty()
        });
    }

    /// What a step of that neighborhood means by the name. Never empty.
    pub fn find(&self, name: &Name, neighborhood: Option<NeighborhoodId>, dungeon: &Dungeon) -> Outcome<&[RoomId]> {
        let (qualifier, text) = split_room_name(&name.text, self.0.contains_key(&name.text));
        let homes = self.0.get(text).map_or(&[][..], Vec::as_slice);
        let home_name = |named: &Named| named.neighborhood.map(|id| dungeon.neighborhood(id).name.as_str());
        let found = match qualifier {
            Some(_) => homes.iter().find(|named| home_name(named) == qualifier),
            None => homes.iter().find(|named| named.neighborhood == neighborhood || homes.len() == 1),
        };
        match found {
            Some(named) if named.rooms.is_empty() => {
                let mistake = Mistake::new(
                    name.span,
                    format!("the path {name} has no cells: its rooms touch, so it is only a passage"),
                );
                Err(mistake
                    .related(named.span, "this path")
                    .help("keep the two rooms apart with `at` or `Within`")
                    .into())
            }
            Some(named) => Ok(&named.rooms),
            None if qualifier.is_none() && homes.len() > 1 => {
                Err(rules::ambiguous(name, homes.iter().filter_map(home_name)).into())
            }
            None => Err(rules::not_built("room", name)
                .note("it may have been removed, or be in a branch that this seed doesn't take")
                .into()),
        }
    }
}
