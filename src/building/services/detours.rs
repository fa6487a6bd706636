//! How long a walk it is from a room to those around it, which tells `Connect` where a loop would help.
//!
//! It is asked five times for each loop, so what it needs of each room is kept in one small table.

use std::ops::Range;

use crate::building::effort::Effort;
use crate::building::site::Site;
use crate::dungeon::RoomId;
use crate::grid::Region;

/// On a large map it goes on from only so many rooms and hallways.
const ROOMS_IN_REACH: usize = 150;

/// A room at which a loop could end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detour {
    pub room: RoomId,
    /// A guess at the steps, from the sizes of the rooms on the way.
    pub walk: u32,
    /// The rock between the two.
    pub gap: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Detours {
    /// By room. None until it is needed, and again once a hallway has been dug beside it.
    known: Vec<Option<Known>>,
    joined: Vec<RoomId>,
    /// By room: the number of the last search that reached it.
    reached_in: Vec<u32>,
    search: u32,
}

#[derive(Clone, Debug)]
struct Known {
    bounds: Region,
    /// The steps that it takes to pass through.
    across: u32,
    kin: Option<RoomId>,
    may_end_a_loop: bool,
    /// Its part of `Detours::joined`.
    joined: Range<u32>,
}

#[derive(Clone, Copy)]
struct Hop {
    room: RoomId,
    joins: u32,
    walk: u32,
}

impl Detours {
    /// A loop stays on its side of every lock, secret door and one-way passage, so as not to spoil them.
    pub fn from(&mut self, site: &Site, effort: &mut Effort, origin: RoomId) -> Vec<Detour> {
        self.known.resize(site.notes.len(), None);
        self.reached_in.resize(site.notes.len(), 0);
        self.search += 1;
        self.reached_in[origin.index()] = self.search;
        let (home, likely) = (self.learn(site, origin), site.notes.len().min(2 * ROOMS_IN_REACH));
        let (mut hops, mut detours, mut next) = (Vec::with_capacity(likely), Vec::with_capacity(likely / 2), 0);
        hops.push(Hop { room: origin, joins: 0, walk: 0 });
        while let Some(&Hop { room, joins, walk }) = hops.get(next) {
            let known = self.learn(site, room);
            // Two joins apart is the other end of a hallway, which needs no twin.
            if joins > 2 && known.may_end_a_loop && (home.kin.is_none() || known.kin != home.kin) {
                detours.push(Detour { room, walk, gap: home.bounds.gap_to(known.bounds) });
            }
            if next < ROOMS_IN_REACH {
                for &room in &self.joined[known.joined.start as usize..known.joined.end as usize] {
                    if std::mem::replace(&mut self.reached_in[room.index()], self.search) != self.search {
                        hops.push(Hop { room, joins: joins + 1, walk: walk + known.across });
                    }
                }
            }
            next += 1;
        }
        effort.spend(30 * hops.len());
        detours
    }

    /// It must be told of each room that is dug between its searches.
    pub fn note(&mut self, site: &Site, dug: RoomId) {
        for room in &site.notes[dug.index()].touching {
            if let Some(known) = self.known.get_mut(room.index()) {
                *known = None;
            }
        }
    }

    #[inline]
    fn learn(&mut self, site: &Site, id: RoomId) -> Known {
        let look = || {
            let (room, notes, first) = (site.room(id), &site.notes[id.index()], self.joined.len() as u32);
            let plain = site.joins(id).filter(|join| join.passage.is_none_or(|passage| passage.is_plain()));
            self.joined.extend(plain.map(|join| join.room));
            let bounds = room.bounds();
            Known {
                bounds,
                across: if room.is_hall() {
                    room.cells().len() as u32
                } else {
                    (bounds.width + bounds.height) as u32 / 2
                },
                kin: notes.kin,
                may_end_a_loop: !room.is_hall() && !notes.is_private,
                joined: first..self.joined.len() as u32,
            }
        };
        self.known[id.index()].get_or_insert_with(look).clone()
    }
}
