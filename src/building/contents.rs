//! The steps that place things and the start, and the places that they name.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::Rng;
use rand::seq::SliceRandom;

use super::failure::{Cause, Failure, Outcome};
use super::job::Job;
use super::placing::{Leeway, Mooring};
use super::site::{Scope, Site};
use crate::dungeon::{Cell, Effect, LockId, Nature, NeighborhoodId, RoomId};
use crate::level::rules;
use crate::level::steps::{ContentsPlan, Place, Point, REWARDS_OFFERED, Share, ThingPlan};
use crate::random::Stream;
use crate::source::{Mistake, Span, counted, listed};

/// Random cells tried before looking at all of them.
const GUESSES: usize = 24;

/// The cells that a place offers, handed out one at a time.
struct Offer {
    leeway: Leeway,
    /// Best first, as far as they have been asked for. For a random place it stays empty while guessing works.
    ranked: Vec<Cell>,
    /// The rest, which are seldom needed and so not sorted.
    unranked: BinaryHeap<Reverse<(u64, Cell)>>,
    next: usize,
    /// For guessing: the cells of the rooms up to and including each.
    running_sizes: Vec<usize>,
}

impl Job<'_> {
    pub fn contents(&mut self, plan: &ContentsPlan) -> Outcome<String> {
        let first_new = self.site.dungeon.things.len();
        let mut summary = Vec::new();
        for batch in &plan.batches {
            let count = self.draw(batch.count);
            for (thing, count) in self.draw_entries(&batch.things, count) {
                let Some(thing) = thing else { continue };
                self.batch(thing, &batch.place, count)?;
                let kind = thing.nature.kind();
                summary.push(if count == 1 { kind.to_owned() } else { format!("{count} {kind}") });
            }
        }
        // Dealt after placing, so that changing the loot moves no decor.
        let decor = self.site.dungeon.things.len() - first_new;
        let (loots, pains) = (self.deal("loot", &plan.loot, decor)?, self.deal("pain", &plan.pain, decor)?);
        for (index, thing) in self.site.dungeon.things[first_new..].iter_mut().enumerate() {
            if let Nature::Decor { loot, pain, .. } = &mut thing.nature {
                *loot = loots.get(index).cloned().unwrap_or(loot.take());
                *pain = pains.get(index).cloned().unwrap_or(pain.take());
            }
        }
        Ok(if summary.is_empty() { "nothing".to_owned() } else { listed(&summary) })
    }

    /// One hand for each piece of decor, shuffled; none at all if there is nothing to deal.
    fn deal(&mut self, noun: &str, shares: &[Share], decor: usize) -> Outcome<Vec<Option<Effect>>> {
        let Some(first) = shares.first() else { return Ok(Vec::new()) };
        let counts: Vec<u32> = shares.iter().map(|share| self.draw(share.count)).collect();
        let total = counts.iter().copied().map(u64::from).sum();
        if total > decor as u64 {
            return Err(rules::too_much_to_deal(noun, total, decor as u64, first.span).into());
        }
        let mut hands = Vec::with_capacity(decor);
        for (share, count) in shares.iter().zip(counts) {
            for (effect, times) in self.draw_entries(&share.effects, count) {
                hands.extend(std::iter::repeat_n(Some(effect.clone()), times));
            }
        }
        hands.resize(decor, None);
        hands.shuffle(self.dice);
        Ok(hands)
    }

    fn batch(&mut self, plan: &ThingPlan, place: &Place, count: usize) -> Outcome {
        let ThingPlan { nature, span, .. } = plan;
        if let Place::At(point) = *place {
            for _ in 0..count {
                self.require_effort(*span)?;
                let cell = self.floor_at(point, *span)?;
                let thing = self.thing(plan, cell)?;
                self.fix(thing)?;
            }
            return Ok(());
        }
        let lock = self.thing(plan, Cell::default())?.opens;
        let mut offer = self.offer(place, lock)?;
        for placed in 0..count {
            self.require_effort(*span)?;
            let Some(cell) = self.cell_for(nature, &mut offer) else {
                let what = if count == 1 {
                    format!("the {}", nature.kind())
                } else {
                    format!("all {count} of {}: only {placed} fit", nature.kind())
                };
                return Err(self.no_cell(&what, place, &offer, *span));
            };
            let thing = self.thing(plan, cell)?;
            self.put(thing, offer.leeway.clone());
        }
        Ok(())
    }

    /// Three pedestals near each other, so that the choice can be seen at a glance.
    pub fn reward(&mut self, from: &[Effect], place: &Place) -> Outcome<String> {
        let mut loot = from.to_vec();
        loot.shuffle(self.dice);
        let choice = self
            .site
            .dungeon
            .things()
            .filter_map(|thing| match thing.nature {
                Nature::Reward { choice, .. } => Some(choice + 1),
                _ => None,
            })
            .max()
            .unwrap_or(0);
        self.tools.effort.spend(self.site.dungeon.things.len());
        let mut offer = self.offer(place, None)?;
        let mut placed: Vec<Cell> = Vec::new();
        for loot in loot.into_iter().take(REWARDS_OFFERED) {
            let thing = ThingPlan { nature: Nature::Reward { loot, choice }, opens: None, span: self.span };
            if let Some(&first) = placed.first() {
                let rank = |site: &Site, cell: Cell| {
                    let is_crowded = placed.iter().any(|other| other.distance_squared(cell) <= 2);
                    u32::from(site.owner(cell) != site.owner(first)) << 31
                        | u32::from(is_crowded) << 30
                        | cell.distance_squared(first)
                };
                offer = self.ranked(offer.leeway.rooms.to_vec(), rank);
            } else if let Place::At(point) = place {
                let cell = self.floor_at(*point, self.span)?;
                let thing = self.thing(&thing, cell)?;
                self.fix(thing)?;
                placed.push(cell);
                continue;
            }
            let cell = self
                .cell_for(&thing.nature, &mut offer)
                .ok_or_else(|| self.no_cell("the three rewards", place, &offer, self.span))?;
            let thing = self.thing(&thing, cell)?;
            self.put(thing, offer.leeway.clone());
            placed.push(cell);
        }
        Ok("a reward, one of three".to_owned())
    }

    fn require_effort(&self, span: Span) -> Outcome {
        match self.tools.effort.is_spent() {
            true => Err(Cause::Limit
                .at(Mistake::new(span, "this is over the limit of work for one build").help("place fewer things"))),
            false => Ok(()),
        }
    }

    pub fn start(&mut self, place: &Place) -> Outcome<String> {
        if let Place::At(point) = place {
            let cell = self.floor_at(*point, self.span)?;
            self.fix_start(cell, self.span)?;
        } else {
            let offer = match (place, self.site.dungeon.way_down()) {
                (Place::Farthest, Some(way_down)) => {
                    let rooms = self.rooms();
                    self.farthest_from(way_down, self.without_halls(rooms))
                }
                _ => self.offer(place, None)?,
            };
            self.start_on(offer, place)?;
        }
        Ok("Dot's start".to_owned())
    }

    /// In room 1, as near its middle as can be.
    pub fn default_start(&mut self) -> Outcome<String> {
        let Some(first) = self.site.first_room() else {
            let help = "add a step such as `Room(shape: Round(radius: 4))`";
            return Err(Mistake::new(self.span, "this level has no room for Dot to start in").help(help).into());
        };
        let heart = self.site.room(first).heart();
        let offer = self.ranked(vec![first], |_, cell| cell.distance_squared(heart));
        self.start_on(offer, &Place::In(crate::level::steps::RoomRef::Numbered(1, self.span)))?;
        Ok("Dot's start".to_owned())
    }

    fn start_on(&mut self, mut offer: Offer, place: &Place) -> Outcome {
        let cell = self
            .take(&mut offer, false, Site::is_vacant)
            .ok_or_else(|| self.no_cell("Dot's start", place, &offer, self.span))?;
        self.set_start(cell, self.span, Mooring::Loose(offer.leeway))
    }

    /// As far from Dot as can be, in the last neighborhood, and below any one-way passage that has no way back.
    pub fn default_way_down(&mut self) -> Outcome<String> {
        if let Some(last) = self.site.dungeon.neighborhoods.len().checked_sub(1).map(NeighborhoodId) {
            self.scope = Scope { region: self.site.dungeon.neighborhood(last).region, neighborhood: Some(last) };
        }
        let rooms = self.rooms();
        let [_, bottom] = self.top_and_bottom(&rooms);
        let mut offer = self.farthest(self.without_halls(bottom));
        let Some(cell) = self.cell_for(&Nature::WayDown, &mut offer) else {
            return Err(self.no_cell("the Way Down", &Place::Farthest, &offer, self.span));
        };
        let thing = self.thing(&ThingPlan { nature: Nature::WayDown, opens: None, span: self.span }, cell)?;
        self.put(thing, offer.leeway);
        Ok("Way Down".to_owned())
    }

    fn floor_at(&mut self, point: Point, span: Span) -> Outcome<Cell> {
        let is_floor = |job: &Self, cell| job.scope.region.contains(cell) && job.site.owner(cell).is_some();
        let mut cell = self.draw_cell(point);
        // Where the coordinates are ranges, some of what they cover may be rock or taken.
        for _ in 0..if point.x.varies() || point.y.varies() { 100 } else { 0 } {
            if is_floor(self, cell) && !self.site.marks[cell].has_fixed_thing {
                break;
            }
            cell = self.draw_cell(point);
        }
        if !self.scope.region.contains(cell) {
            return Err(rules::outside_active_region(span, self.scope.region).into());
        }
        if !is_floor(self, cell) {
            let nearest = self.site.dungeon.layout.floor().min_by_key(|floor| floor.distance_squared(cell));
            let help = nearest.map_or("build a room there first".to_owned(), |floor| {
                format!("the nearest floor is {floor}; `In(\"room\")` finds a cell on every seed")
            });
            return Err(Cause::NoCell.at(Mistake::new(span, format!("{cell} is rock, not floor")).help(help)));
        }
        Ok(cell)
    }

    /// Hallways are offered only by name. What opens a lock is offered the near side of it, where the place allows.
    fn offer(&mut self, place: &Place, opens: Option<LockId>) -> Outcome<Offer> {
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
    fn farthest(&mut self, rooms: Vec<RoomId>) -> Offer {
        let origin = self
            .site
            .dungeon
            .start
            .or_else(|| self.site.first_room().map(|room| self.site.room(room).heart()))
            .unwrap_or_default();
        self.farthest_from(origin, rooms)
    }

    fn farthest_from(&mut self, origin: Cell, rooms: Vec<RoomId>) -> Offer {
        let steps = self.walk_from(origin, self.plan.map);
        self.ranked(rooms, |_, cell| !steps[cell].unwrap_or(1 << 31 | cell.steps_to(origin)))
    }

    /// The lowest rank comes first, and cells of equal rank in random order.
    fn ranked(&mut self, rooms: Vec<RoomId>, rank: impl Fn(&Site, Cell) -> u32) -> Offer {
        let (leeway, noise) = (Leeway::new(rooms, self.scope.region), Stream::new(self.dice.next_u64()));
        let mut cells = Vec::with_capacity(leeway.rooms.iter().map(|&room| self.site.room(room).cells().len()).sum());
        leeway.cells(self.site).for_each(|cell| {
            cells.push(Reverse((u64::from(rank(self.site, cell)) << 32 | noise.at(cell.x, cell.y).key() >> 32, cell)))
        });
        self.tools.effort.spend(20 * cells.len());
        Offer { leeway, ranked: Vec::new(), unranked: cells.into(), next: 0, running_sizes: Vec::new() }
    }

    fn cell_for(&mut self, nature: &Nature, offer: &mut Offer) -> Option<Cell> {
        let likes_walls = matches!(nature, Nature::Decor { blocks: true, .. });
        self.take(offer, likes_walls, |site, cell| site.suits(nature, cell)).or_else(|| {
            self.tools.effort.spend(100 * offer.ranked.len());
            (!self.tools.effort.is_spent())
                .then(|| self.take(offer, false, |site, cell| site.tolerates(nature, cell)))?
        })
    }

    fn take(&mut self, offer: &mut Offer, likes_walls: bool, will_do: impl Fn(&Site, Cell) -> bool) -> Option<Cell> {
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

    fn no_cell(&self, what: &str, place: &Place, offer: &Offer, span: Span) -> Failure {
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
