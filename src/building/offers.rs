//! The cells that a `Place` stands for, in the order in which things get them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::Rng;

use super::failure::{Cause, Failure, Outcome};
use super::job::Job;
use super::placing::Leeway;
use super::site::Site;
use crate::dungeon::{LockId, Nature, RoomId};
use crate::grid::Cell;
use crate::level::steps::Place;
use crate::random::Stream;
use crate::source::{Mistake, Span, counted};

/// Random cells tried before looking at all of them.
const GUESSES: usize = 24;

/// The cells that a place offers, handed out one at a time.
pub(super) struct Offer {
    pub leeway: Leeway,
    /// Best first, as far as they have been asked for. For a random place it stays empty while guessing works.
    ranked: Vec<Cell>,
    /// The rest, which are seldom needed and so not sorted.
    unranked: BinaryHeap<Reverse<(u64, Cell)>>,
    next: usize,
    /// For guessing: the cells of the rooms up to and including each.
    running_sizes: Vec<usize>,
}

impl Job<'_> {
    /// Hallways are offered only by name. What opens a lock is offered the near side of it, where the place allows.
    pub fn offer(&mut self, place: &Place, opens: Option<LockId>) -> Outcome<Offer> {
        let mut rooms = self.rooms();

        match place {
            Place::In(room) | Place::Avoid(room) => {
                let named = self.site.resolve(room, self.scope)?;
                rooms.retain(|id| named.contains(id) == matches!(place, Place::In(_)));
            }
            Place::DeadEnd => rooms = self.dead_ends(rooms),
            _ => {}
        }
        let mut rooms = self.without_halls(rooms);
        if let Some(lock) = opens {
            self.near_side_of(lock, &mut rooms);
        }
        Ok(match place {
            Place::Farthest => self.farthest(rooms),
            Place::DeadEnd => {
                let home = self.site.first_room();
                self.ranked(rooms, |site, cell| {
                    u32::from(site.owner(cell) == home) << 31 | site.dungeon.layout.sides(cell).own_room.count()
                })
            }
            _ => {
                let sizes = rooms.iter().scan(0, |total, &room| {
                    *total += self.site.room(room).cells().len();
                    Some(*total)
                });
                let running_sizes = sizes.collect();
                let takes_later_rooms = matches!(place, Place::Anywhere) && opens.is_none();
                Offer {
                    leeway: Leeway { takes_later_rooms, ..Leeway::new(rooms, self.scope.region) },
                    ranked: Vec::new(),
                    unranked: BinaryHeap::new(),
                    next: 0,
                    running_sizes,
                }
            }
        })
    }

    /// The rooms with one way in; or where loops leave none, those with a nook of one cell.
    fn dead_ends(&mut self, mut rooms: Vec<RoomId>) -> Vec<RoomId> {
        self.tools.effort.spend(50 * rooms.len());
        let site = &*self.site;
        let has_one_way_in = |room: &RoomId| site.joins(*room).count() <= 1;
        if rooms.iter().any(has_one_way_in) {
            rooms.retain(has_one_way_in);
        } else {
            let is_nook = |&cell: &Cell| !site.marks[cell].has_passage && site.dungeon.beside(cell).count() == 1;
            rooms.retain(|&room| site.room(room).cells().iter().any(is_nook));
        }
        rooms
    }

    /// By walking distance from the start; cells not yet joined to it come first, by plain distance.
    pub fn farthest(&mut self, rooms: Vec<RoomId>) -> Offer {
        let origin = self
            .site
            .dungeon
            .start
            .or_else(|| self.site.first_room().map(|room| self.site.room(room).heart()))
            .unwrap_or_default();
        self.farthest_from(origin, rooms)
    }

    pub fn farthest_from(&mut self, origin: Cell, rooms: Vec<RoomId>) -> Offer {
        let steps = self.walk_from(origin, self.plan.map);
        self.ranked(rooms, |_, cell| !steps[cell].unwrap_or(1 << 31 | cell.steps_to(origin)))
    }

    /// The lowest rank comes first, and cells of equal rank in random order.
    pub fn ranked(&mut self, rooms: Vec<RoomId>, rank: impl Fn(&Site, Cell) -> u32) -> Offer {
        let (leeway, noise) = (Leeway::new(rooms, self.scope.region), Stream::new(self.dice.next_u64()));
        let mut cells = Vec::with_capacity(leeway.rooms.iter().map(|&room| self.site.room(room).cells().len()).sum());
        leeway.cells(self.site).for_each(|cell| {
            cells.push(Reverse((u64::from(rank(self.site, cell)) << 32 | noise.at(cell.x, cell.y).key() >> 32, cell)))
        });
        self.tools.effort.spend(20 * cells.len());
        Offer { leeway, ranked: Vec::new(), unranked: cells.into(), next: 0, running_sizes: Vec::new() }
    }

    pub fn cell_for(&mut self, nature: &Nature, offer: &mut Offer) -> Option<Cell> {
        let likes_walls = matches!(nature, Nature::Decor { blocks: true, .. });
        self.take(offer, likes_walls, |site, cell| site.suits(nature, cell)).or_else(|| {
            self.tools.effort.spend(100 * offer.ranked.len());
            (!self.tools.effort.is_spent())
                .then(|| self.take(offer, false, |site, cell| site.tolerates(nature, cell)))?
        })
    }

    pub fn take(
        &mut self,
        offer: &mut Offer,
        likes_walls: bool,
        will_do: impl Fn(&Site, Cell) -> bool,
    ) -> Option<Cell> {
        if let Some(&total) =
            offer.running_sizes.last().filter(|_| offer.ranked.is_empty() && offer.unranked.is_empty())
        {
            for guess in 0..GUESSES {
                let drawn = self.pick(total);
                let index = offer.running_sizes.partition_point(|&size| size <= drawn);
                let cell = self.site.room(offer.leeway.rooms[index]).cells()[offer.running_sizes[index] - 1 - drawn];
                let is_liked = !likes_walls || guess >= GUESSES / 3 || self.site.dungeon.beside(cell).count() < 4;
                if offer.leeway.region.contains(cell) && is_liked && will_do(self.site, cell) {
                    return Some(cell);
                }
            }
            offer.unranked = self.ranked(offer.leeway.rooms.to_vec(), |_, _| 0).unranked;
        }
        if !offer.ranked.get(offer.next).is_some_and(|&cell| will_do(self.site, cell)) {
            while let Some(Reverse((_, cell))) = offer.unranked.pop() {
                self.tools.effort.spend(10);
                offer.next = offer.ranked.len();
                offer.ranked.push(cell);
                if will_do(self.site, cell) {
                    break;
                }
            }
        }
        let (passed, ahead) = offer.ranked.split_at(offer.next);
        let found = ahead.iter().chain(passed).position(|&cell| will_do(self.site, cell));
        self.tools.effort.spend(10 * found.unwrap_or(offer.ranked.len()));
        offer.next = (offer.next + found?) % offer.ranked.len();
        Some(offer.ranked[offer.next])
    }

    pub fn no_cell(&self, what: &str, place: &Place, offer: &Offer, span: Span) -> Failure {
        let cells = offer.leeway.cells(self.site).count();
        let region = self.where_in_words();
        let (why, help) = match place {
            Place::In(room) if cells == 0 => {
                (format!("{room} is not {region}"), "a place is always within the active region")
            }
            Place::Avoid(room) if cells == 0 => {
                (format!("there is no room but {room} {region}"), "build another room first")
            }
            Place::DeadEnd if cells == 0 => {
                (format!("there is no dead end {region}"), "add a room with one way in, or use `Farthest`")
            }
            Place::In(room) if offer.leeway.rooms.iter().all(|&id| self.site.room(id).is_hall()) => {
                (format!("{room} is a hallway, and nothing may block it"), "put it in a room")
            }
            _ if cells == 0 => (format!("there is no room {region}"), "steps run in order: build a room first"),
            _ => {
                let place = if let Place::In(room) = place { room.to_string() } else { format!("the place {region}") };
                let why = format!(
                    "{place} has {}; each is taken, or must stay clear as a way through",
                    counted(cells, "cell")
                );
                (why, "place fewer things, or make more or larger rooms")
            }
        };
        Cause::NoCell.at(Mistake::new(span, format!("no free cell for {what}")).note(why).help(help))
    }
}
