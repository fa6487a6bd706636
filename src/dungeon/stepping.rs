//! The one rule of stepping, for every mover in play and in the proof.

use petgraph::unionfind::UnionFind;

use super::model::Dungeon;
use super::passage::{Door, Passage};
use super::piece::Footing;
use super::wiring::Wiring;
use crate::grid::{Cell, Direction, Grid};
use crate::mechanism::Facts;

/// How somebody gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mobility {
    /// Dot's own step. She alone may tread where no way leads.
    Dot,
    /// A way that is planned for Dot, on which she opens whatever doors yield.
    Route,
    /// A creature, or whoever is shoved or leaps. No door opens for them.
    Walking,
    /// The same, and through the walls between rooms, but none that a lock is meant to guard.
    Phasing,
}

/// What a step meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    Clear,
    /// The border is open, but a thing fills the cell.
    Obstacle,
    Door(Door),
    /// A one-way passage, from its far end.
    WrongWay,
    Wall,
}

impl Passing {
    /// Whether the mover can get at the cell, to enter it or to use what fills it.
    pub fn reaches(self) -> bool {
        matches!(self, Self::Clear | Self::Obstacle)
    }
}

/// All that decides where anybody can go in one dungeon, apart from the facts of the moment.
#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub wiring: Wiring,
    footings: Grid<Footing>,
}

impl Rulebook {
    pub fn of(dungeon: &Dungeon) -> Self {
        let mut footings = Grid::new(dungeon.map(), Footing::Free);
        for thing in dungeon.things().filter(|thing| dungeon.map().contains(thing.at)) {
            footings[thing.at] = footings[thing.at].max(thing.nature.footing());
        }
        Self { wiring: Wiring::of(dungeon), footings }
    }

    pub fn footing(&self, cell: Cell) -> Footing {
        self.footings.get(cell).copied().unwrap_or_default()
    }
}

/// A dungeon at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub dungeon: &'a Dungeon,
    pub rulebook: &'a Rulebook,
    pub facts: &'a Facts,
    /// From [`Self::find_zones`]. With none, nobody phases.
    pub zones: &'a [usize],
}

impl Situation<'_> {
    #[inline]
    pub fn step(&self, from: Cell, direction: Direction, mobility: Mobility) -> Passing {
        let (sides, to) = (self.dungeon.layout.sides(from), from.step(direction));
        let border = if sides.own_room.has(direction) {
            Passing::Clear
        } else if sides.other_room.has(direction) {
            self.between_rooms(from, to, mobility)
        } else {
            Passing::Wall
        };
        if border == Passing::Clear && !self.admits(to, mobility) { Passing::Obstacle } else { border }
    }

    /// Whether the things on a cell leave room for that mover.
    #[inline]
    pub fn admits(&self, cell: Cell, mobility: Mobility) -> bool {
        let wiring = &self.rulebook.wiring;
        match self.rulebook.footing(cell) {
            Footing::Free => true,
            Footing::Avoided => mobility == Mobility::Dot,
            Footing::Crumbling => {
                wiring.barrier_on(cell).is_some_and(|barrier| wiring.circuit.is_open(barrier, self.facts))
            }
            Footing::Solid => false,
        }
    }

    #[cold]
    fn between_rooms(&self, from: Cell, to: Cell, mobility: Mobility) -> Passing {
        let Some(index) = self.dungeon.passages.index_between(from, to) else {
            return if mobility == Mobility::Phasing && self.is_one_zone(from, to) {
                Passing::Clear
            } else {
                Passing::Wall
            };
        };
        if !self.dungeon.passages[index].leads_from(from) {
            return Passing::WrongWay;
        }
        let wiring = &self.rulebook.wiring;
        let Some(door) = wiring.door_of(index) else { return Passing::Clear };
        let lets_by = match mobility {
            Mobility::Route => wiring.circuit.yields(door.barrier, self.facts),
            Mobility::Dot | Mobility::Walking | Mobility::Phasing => wiring.circuit.is_open(door.barrier, self.facts),
        };
        if lets_by { Passing::Clear } else { Passing::Door(door.state(self.facts)) }
    }

    fn is_one_zone(&self, a: Cell, b: Cell) -> bool {
        let zone = |cell| self.zones.get(self.dungeon.layout.owner(cell)?.index());
        zone(a).is_some() && zone(a) == zone(b) && self.dungeon.neighborhood_at(a) == self.dungeon.neighborhood_at(b)
    }

    /// By room: the same number for rooms with no locked door between them.
    pub fn find_zones(&self) -> Vec<usize> {
        let layout = &self.dungeon.layout;
        let mut zones = UnionFind::new(layout.id_count());
        for passage in self.passages().filter(|passage| passage.lock().is_none()) {
            if let Some((from, to)) = layout.owner(passage.from).zip(layout.owner(passage.to)) {
                zones.union(from.index(), to.index());
            }
        }
        zones.into_labeling()
    }

    /// The cells that one could walk along in a straight line, whoever stands on them.
    pub fn straight_walk(&self, from: Cell, direction: Direction, length: u32) -> Vec<Cell> {
        let next = |&cell: &Cell| {
            (self.step(cell, direction, Mobility::Walking) == Passing::Clear).then(|| cell.step(direction))
        };
        std::iter::successors(next(&from), next).take(length as usize).collect()
    }

    /// The passage between two cells, with its door as it is now.
    pub fn passage_between(&self, a: Cell, b: Cell) -> Option<Passage> {
        self.dungeon.passages.index_between(a, b).map(|index| self.passage(index))
    }

    /// With their doors as they are now.
    pub fn passages(&self) -> impl Iterator<Item = Passage> {
        (0..self.dungeon.passages.iter().len()).map(|index| self.passage(index))
    }

    fn passage(&self, index: usize) -> Passage {
        let built = self.dungeon.passages[index];
        Passage { door: self.rulebook.wiring.door_of(index).map(|door| door.state(self.facts)).or(built.door), ..built }
    }
}
