//! Grows patches of terrain by chance, so that none cuts a way or a thing off.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::draws::Draws;
use super::offers::Offer;
use super::{ground, offers};
use crate::building::effort::Effort;
use crate::building::marks::Tenure;
use crate::building::site::{Scope, Site};
use crate::dungeon::{Laying, Room, RoomId};
use crate::grid::{Cell, Region};
use crate::random::Stream;

/// Until there is no other room, terrain that nobody can cross takes no more of one than this.
const MOST_PERCENT: usize = 35;

/// What a patch asks of its cells. It asks less only when no cell is left that would do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standard {
    /// It starts clear of the walls, in a room that has space for all of it.
    Roomy,
    Modest,
    Harmless,
    /// Only for terrain that comes and goes, which the proof judges.
    Any,
}

pub(crate) struct Patches {
    pub laying: Laying,
    /// The index of its test, if it comes and goes.
    pub test: Option<usize>,
    pub noise: Stream,
    /// All that it has laid.
    pub cells: Vec<Cell>,
    standard: Standard,
    /// By room: the cells that a patch may still take of its fair share.
    space: BTreeMap<RoomId, usize>,
}

impl Patches {
    pub fn new(laying: Laying, test: Option<usize>, noise: Stream) -> Self {
        Self { laying, test, noise, cells: Vec::new(), standard: Standard::Roomy, space: BTreeMap::new() }
    }

    /// For another offer, in which it may again ask the most of its cells.
    pub fn begin_anew(&mut self) {
        self.standard = Standard::Roomy;
        self.space.clear();
    }

    /// Lays one patch, in several pieces if it must. Tells how many of its cells found no place.
    pub fn lay_one(
        &mut self,
        site: &mut Site,
        scope: Scope,
        draws: &mut Draws,
        effort: &mut Effort,
        offer: &mut Offer,
        mut left: usize,
    ) -> usize {
        if self.space.is_empty() {
            self.space = offer.allowed.rooms.iter().map(|&room| (room, self.fair_share(site, effort, room))).collect();
        }
        while left > 0 && !effort.is_spent() {
            let is_a_good_start = |site: &Site, cell: Cell| {
                let is_clear = |near: Cell| site.owner(near) == site.owner(cell) && site.marks[near].is_open();
                self.takes(site, cell)
                    && (self.standard > Standard::Roomy
                        || self.space_at(site, cell) >= left && cell.ring().into_iter().all(is_clear))
            };
            match (offers::take_cell(site, scope, draws, effort, offer, false, is_a_good_start), self.standard) {
                (Some(seed), _) => left -= self.grow(site, effort, scope.region, seed, left),
                (None, Standard::Roomy) => self.standard = Standard::Modest,
                (None, Standard::Modest) => self.standard = Standard::Harmless,
                (None, Standard::Harmless) if self.test.is_some() => self.standard = Standard::Any,
                (None, Standard::Harmless | Standard::Any) => break,
            }
        }
        left
    }

    /// Lays one cell more in the room of that one, beside others of its kind if it can be.
    pub fn make_up_for(&mut self, site: &mut Site, effort: &mut Effort, lost: Cell) {
        self.standard = Standard::Harmless;
        let has_it =
            |cell| site.dungeon.terrain.get(&cell).is_some_and(|laid| laid.base.as_ref() == Some(&self.laying));
        let cells = site.dungeon.layout.room_at(lost).map_or(&[][..], Room::cells);
        effort.spend(10 * cells.len());
        let rank = |&cell: &Cell| {
            (Reverse(site.dungeon.beside(cell).filter(|&side| has_it(side)).count()), cell.distance_squared(lost))
        };
        if let Some(cell) = cells.iter().copied().filter(|&cell| self.takes(site, cell)).min_by_key(rank) {
            self.lay(site, cell);
        }
    }

    fn fair_share(&self, site: &Site, effort: &mut Effort, room: RoomId) -> usize {
        let cells = site.room(room).cells();
        effort.spend(cells.len());
        if ground::needs_a_way_round(&self.laying.kind) {
            (cells.len() * MOST_PERCENT / 100)
                .saturating_sub(cells.iter().filter(|&&cell| site.marks[cell].is_impassable()).count())
        } else {
            cells.iter().filter(|&&cell| site.marks[cell].terrain() == Tenure::Open).count()
        }
    }

    fn space_at(&self, site: &Site, cell: Cell) -> usize {
        site.owner(cell).and_then(|room| self.space.get(&room)).copied().unwrap_or(0)
    }

    fn takes(&self, site: &Site, cell: Cell) -> bool {
        let (marks, laid) = (site.marks[cell], site.dungeon.terrain.get(&cell));
        let is_unclaimed = match self.test {
            None => marks.terrain() == Tenure::Open && !marks.is_impassable(),
            Some(_) => laid.is_none_or(|laid| laid.when.is_none()) && !marks.has_obstacle(),
        };
        let cuts_nothing = || {
            // Dot's being washed away from a switch is for a designer to ask for.
            let is_by_a_switch =
                self.test.is_some() && site.dungeon.beside(cell).any(|side| site.marks[side].has_obstacle());
            site.may_be_cut_off(cell) && !is_by_a_switch
        };
        is_unclaimed
            && !site.dungeon.ice.contains(&cell)
            && (self.standard > Standard::Modest || self.space_at(site, cell) > 0)
            && (self.standard == Standard::Any || !ground::needs_a_way_round(&self.laying.kind) || cuts_nothing())
    }

    fn lay(&mut self, site: &mut Site, cell: Cell) {
        match self.test {
            Some(test) => ground::lay_while(site, cell, self.laying.clone(), test),
            None => ground::lay(site, cell, Some(self.laying.clone()), Tenure::Patch),
        }
        if let Some(space) = site.owner(cell).and_then(|room| self.space.get_mut(&room)) {
            *space = space.saturating_sub(1);
        }
        self.cells.push(cell);
    }

    /// Takes the cells nearest to the seed first, by a measure that noise bends, so that the outline is lumpy but whole.
    fn grow(&mut self, site: &mut Site, effort: &mut Effort, region: Region, seed: Cell, most: usize) -> usize {
        let noise = self.noise.at(seed.x, seed.y);
        let (across, down) = (2 + noise.key() % 3, 2 + noise.key() / 3 % 3);
        let remoteness = |cell: Cell| {
            let bend = 50
                + noise.at(cell.x.div_euclid(2), cell.y.div_euclid(2)).key() % 70
                + noise.at(cell.y, cell.x).key() % 20;
            (across * u64::from(cell.x.abs_diff(seed.x)).pow(2) + down * u64::from(cell.y.abs_diff(seed.y)).pow(2))
                * bend
        };
        let (mut frontier, mut count) = (BinaryHeap::from([Reverse((0, seed))]), 0);
        while let Some(Reverse((_, cell))) = frontier.pop().filter(|_| count < most) {
            effort.spend(12);
            if region.contains(cell) && self.takes(site, cell) {
                self.lay(site, cell);
                count += 1;
                frontier.extend(site.dungeon.beside(cell).map(|side| Reverse((remoteness(side), side))));
            }
        }
        count
    }
}
