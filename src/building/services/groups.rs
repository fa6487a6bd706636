//! Which rooms are joined to each other, kept up to date as `Connect` digs.

use std::collections::BTreeSet;

use super::layout;
use crate::building::effort::Effort;
use crate::building::site::{Scope, Site};
use crate::dungeon::RoomId;

/// Rooms that are joined to each other, by index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Groups {
    of_room: Vec<Option<usize>>,
    /// The unsealed rooms of the active region in each group.
    pub members: Vec<Vec<RoomId>>,
    pub by_size: BTreeSet<(usize, usize)>,
    /// Where each merged group went.
    merged_into: Vec<usize>,
}

impl Groups {
    pub fn of_the_active_region(site: &Site, scope: Scope, effort: &mut Effort) -> Self {
        let rooms = layout::active_rooms(site, scope, effort);
        let mut groups = Groups::default();
        let mut seen = vec![false; site.dungeon.layout.id_count()];
        for &first in rooms.iter().filter(|&&room| !site.room(room).is_sealed()) {
            if std::mem::replace(&mut seen[first.index()], true) {
                continue;
            }
            let mut joined = vec![first];
            let mut next = 0;
            while let Some(&room) = joined.get(next) {
                let at_home = site.joins(room).filter(|join| site.room(join.room).neighborhood == scope.neighborhood);
                joined.extend(
                    at_home.map(|join| join.room).filter(|room| !std::mem::replace(&mut seen[room.index()], true)),
                );
                next += 1;
            }
            let members = joined
                .iter()
                .copied()
                .filter(|room| rooms.binary_search(room).is_ok() && !site.room(*room).is_sealed());
            groups.add(&joined, members.collect());
        }
        for &room in &rooms {
            if let Some(kin) = site.notes[room.index()].kin {
                groups.merge(room, kin);
            }
        }
        effort.spend(60 * rooms.len());
        groups
    }

    pub fn of(&self, room: RoomId) -> Option<usize> {
        let mut group = (*self.of_room.get(room.index())?)?;
        while self.merged_into[group] != group {
            group = self.merged_into[group];
        }
        Some(group)
    }

    pub fn add(&mut self, rooms: &[RoomId], members: Vec<RoomId>) -> usize {
        let group = self.members.len();
        for room in rooms {
            self.of_room.resize(self.of_room.len().max(room.index() + 1), None);
            self.of_room[room.index()] = Some(group);
        }
        self.by_size.insert((members.len(), group));
        self.members.push(members);
        self.merged_into.push(group);
        group
    }

    pub fn merge(&mut self, a: RoomId, b: RoomId) {
        let Some((a, b)) = self.of(a).zip(self.of(b)).filter(|(a, b)| a != b) else { return };
        let mut sized = [a, b].map(|group| (self.members[group].len(), group));
        sized.sort_unstable();
        let [small, large] = sized.map(|entry| {
            self.by_size.remove(&entry);
            entry.1
        });
        let moved = std::mem::take(&mut self.members[small]);
        self.members[large].extend(moved);
        self.merged_into[small] = large;
        self.by_size.insert((self.members[large].len(), large));
    }
}
