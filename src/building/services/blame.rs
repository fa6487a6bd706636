//! Names what is in the way where no route is found.

use std::collections::{BTreeMap, BTreeSet};

use crate::building::site::Site;
use crate::dungeon::RoomId;
use crate::grid::{Cell, Grid, Region};
use crate::source::{Mistake, listed};

const MOST_NAMED: usize = 4;
/// Below this, more space would not help.
const CROWDED_PERCENT: usize = 50;

/// What lies around the rock that some rooms could dig into.
pub(crate) struct Enclosure {
    room: RoomId,
    size: usize,
    /// With how many cells of each it meets.
    rooms: BTreeMap<RoomId, usize>,
    /// The drawings whose rock it meets.
    rock: BTreeSet<RoomId>,
    meets_the_edge: bool,
    has_no_doorway: bool,
}

impl Enclosure {
    /// That of the one of those groups of rooms which has the least space.
    pub fn tightest(site: &Site, region: Region, groups: &[&[RoomId]], crosses_halls: bool) -> Option<Self> {
        groups
            .iter()
            .filter(|rooms| !rooms.is_empty())
            .map(|rooms| Self::of(site, region, rooms, crosses_halls))
            .min_by_key(|found| found.size)
    }

    fn of(site: &Site, region: Region, own: &[RoomId], crosses_halls: bool) -> Self {
        let cells = own.iter().flat_map(|&room| site.room(room).cells_in(region));
        let mut waiting: Vec<Cell> = cells.filter(|&cell| !site.marks[cell].barred()).collect();
        let (rooms, rock, has_no_doorway) = (BTreeMap::new(), BTreeSet::new(), waiting.is_empty());
        let mut found = Self { room: own[0], size: 0, rooms, rock, meets_the_edge: false, has_no_doorway };
        let (mut seen, mut reserved) = (Grid::new(region, false), BTreeSet::new());
        while let Some(cell) = waiting.pop() {
            for side in cell.sides() {
                if !region.contains(side) {
                    found.meets_the_edge = true;
                } else if !std::mem::replace(&mut seen[side], true) {
                    match site.owner(side) {
                        Some(room) if own.contains(&room) => {}
                        Some(room) if !(crosses_halls && site.room(room).is_hall() && !site.room(room).is_sealed()) => {
                            *found.rooms.entry(room).or_default() += 1;
                        }
                        None if site.marks[side].reserved() => drop(reserved.insert(side)),
                        Some(_) | None => {
                            found.size += 1;
                            waiting.push(side);
                        }
                    }
                }
            }
        }
        let has_rock_here =
            |room: &RoomId| site.notes[room.index()].reserved.iter().any(|cell| reserved.contains(cell));
        found.rock = site.dungeon.rooms().map(|(room, _)| room).filter(has_rock_here).collect();
        found
    }

    pub fn has_a_hallway(&self, site: &Site) -> bool {
        self.rooms.keys().any(|&room| site.room(room).is_hall())
    }

    /// Says what shuts it in, and points at those steps. Hallways come first, since they are the likeliest to be moved.
    pub fn explain(&self, site: &Site, mut mistake: Mistake) -> Mistake {
        if self.has_no_doorway {
            return mistake.note(format!("{} has no cell left that may get a passage", site.room(self.room)));
        }
        let mut rooms: Vec<RoomId> = self.rooms.keys().copied().collect();
        rooms.sort_by_key(|room| (!site.room(*room).is_hall(), std::cmp::Reverse(self.rooms[room])));
        let mut names: Vec<String> = rooms.iter().take(MOST_NAMED).map(|&room| site.room(room).to_string()).collect();
        names.extend(rooms.len().checked_sub(MOST_NAMED).filter(|&more| more > 0).map(|more| format!("{more} more")));
        names.extend(self.rock.iter().take(2).map(|&room| format!("the rock drawn around {}", site.room(room))));
        names.extend(self.meets_the_edge.then(|| "the edge of the region".to_owned()));
        let steps: BTreeSet<_> = rooms.iter().take(MOST_NAMED).map(|&room| site.room(room).span).collect();
        for span in steps.into_iter().filter(|&span| span != mistake.span).collect::<Vec<_>>() {
            mistake = mistake.related(span, "this is in the way");
        }
        if names.is_empty() {
            mistake
        } else {
            mistake.note(format!("{} is shut in by {}", site.room(self.room), listed(&names)))
        }
    }
}

pub(crate) fn is_crowded(site: &Site, region: Region) -> bool {
    100 * region.cells().filter(|&cell| !site.is_free(cell, region)).count() >= CROWDED_PERCENT * region.area()
}
