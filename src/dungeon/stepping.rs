//! The one rule of stepping, for every mover in play and in the proof.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;

use super::banks::Banks;
use super::model::Dungeon;
use super::passage::{Door, Passage};
use super::piece::Footing;
use super::puzzle_room::PuzzleRoom;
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
    /// The same, and through deep water.
    Swimming,
    /// The same, and over drops. So go missiles.
    Flying,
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
    pub(super) banks: Banks,
    has_puzzle_cells: bool,
}

impl Rulebook {
    pub fn of(dungeon: &Dungeon) -> Self {
        let mut footings = Grid::new(dungeon.map(), Footing::Free);
        // Where blocks are is for the facts to say.
        for thing in dungeon
            .things()
            .filter(|thing| dungeon.map().contains(thing.at) && thing.nature.footing() != Footing::Movable)
        {
            footings[thing.at] = footings[thing.at].max(thing.nature.footing());
        }
        let wiring = Wiring::of(dungeon);
        for &cell in dungeon.terrain.keys().filter(|&&cell| wiring.ground.at(cell).is_some()) {
            footings[cell] = Footing::Uneven;
        }
        let has_puzzle_cells = !wiring.puzzle_rooms.is_empty() || !wiring.pivots.is_empty();
        Self { has_puzzle_cells, banks: Banks::of(dungeon, &wiring, &footings), wiring, footings }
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
    /// The deep water that is frozen over.
    pub frozen: &'a BTreeSet<Cell>,
}

impl<'a> Situation<'a> {
    /// With nobody phasing, and nothing frozen.
    pub fn new(dungeon: &'a Dungeon, rulebook: &'a Rulebook, facts: &'a Facts) -> Self {
        static NONE: BTreeSet<Cell> = BTreeSet::new();
        Self { dungeon, rulebook, facts, zones: &[], frozen: &NONE }
    }

    pub fn puzzle_room_at(&self, cell: Cell) -> Option<&'a PuzzleRoom> {
        self.rulebook.wiring.puzzle_room_at(self.dungeon, cell)
    }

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

    /// Whether the terrain and the things on a cell leave room for that mover.
    #[inline]
    pub fn admits(&self, cell: Cell, mobility: Mobility) -> bool {
        self.is_unfilled(cell, mobility) && (!self.rulebook.has_puzzle_cells || self.puzzle_admits(cell, mobility))
    }

    /// Only Dot treads on ice and tiles, and no creature comes into the room of an invented puzzle.
    #[cold]
    fn puzzle_admits(&self, cell: Cell, mobility: Mobility) -> bool {
        let is_dot = mobility == Mobility::Dot;
        if !is_dot
            && self.rulebook.wiring.pivots.iter().any(|pivot| pivot.at == cell && !self.facts.has(pivot.solved()))
        {
            return false;
        }
        let Some(room) = self.puzzle_room_at(cell) else { return true };
        !room.has_a_block(cell, self.facts)
            && match mobility {
                Mobility::Dot => !room.has_a_hole(cell, self.facts),
                Mobility::Route => {
                    !self.dungeon.ice.contains(&cell) && (room.tile_on(cell).is_none() || room.is_solved(self.facts))
                }
                Mobility::Walking | Mobility::Swimming | Mobility::Flying | Mobility::Phasing => {
                    !self.dungeon.ice.contains(&cell) && room.seal.is_none()
                }
            }
    }

    /// As [`Self::admits`], leaving aside blocks, ice and tiles.
    #[inline]
    pub fn is_unfilled(&self, cell: Cell, mobility: Mobility) -> bool {
        let wiring = &self.rulebook.wiring;
        match self.rulebook.footing(cell) {
            Footing::Free => true,
            Footing::Uneven => self.bears(cell, mobility),
            Footing::Avoided => mobility == Mobility::Dot,
            Footing::Crumbling => {
                wiring.barrier_on(cell).is_some_and(|barrier| wiring.circuit.is_open(barrier, self.facts))
            }
            Footing::Movable | Footing::Solid => false,
        }
    }

    /// Leaving aside other blocks. None goes where the ground might give way.
    pub fn takes_a_block(&self, cell: Cell) -> bool {
        self.rulebook.footing(cell) != Footing::Uneven && self.is_unfilled(cell, Mobility::Walking)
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
        if self.dungeon.passages[index].door == Some(Door::Window) {
            return Passing::Door(Door::Window);
        }
        if !self.dungeon.passages[index].leads_from(from) {
            return Passing::WrongWay;
        }
        let wiring = &self.rulebook.wiring;
        let Some(door) = wiring.door_of(index) else { return Passing::Clear };
        let barrier = door.barrier_from(from);
        let lets_by = if mobility == Mobility::Route && !door.is_a_choice {
            wiring.circuit.yields(barrier, self.facts)
        } else {
            wiring.circuit.is_open(barrier, self.facts)
        };
        if lets_by { Passing::Clear } else { Passing::Door(door.state(from, &wiring.circuit, self.facts)) }
    }

    fn is_one_zone(&self, a: Cell, b: Cell) -> bool {
        let zone = |cell| self.zones.get(self.dungeon.layout.owner(cell)?.index());
        zone(a).is_some() && zone(a) == zone(b) && self.dungeon.neighborhood_at(a) == self.dungeon.neighborhood_at(b)
    }

    /// By room: the same number for rooms with no guarded door between them.
    pub fn find_zones(&self) -> Vec<usize> {
        let layout = &self.dungeon.layout;
        let mut zones = UnionFind::new(layout.id_count());
        for passage in self.passages().filter(|passage| !passage.is_guarded()) {
            if let Some((from, to)) = layout.owner(passage.from).zip(layout.owner(passage.to)) {
                zones.union(from.index(), to.index());
            }
        }
        zones.into_labeling()
    }

    /// The cells that one could go along in a straight line, whoever stands on them.
    pub fn straight_walk(&self, from: Cell, direction: Direction, length: u32, mobility: Mobility) -> Vec<Cell> {
        let next =
            |&cell: &Cell| (self.step(cell, direction, mobility) == Passing::Clear).then(|| cell.step(direction));
        std::iter::successors(next(&from), next).take(length as usize).collect()
    }

    /// The same for a leap or a swap of Dot's. Neither works in a puzzle room, where only her steps may count.
    pub fn leap(&self, from: Cell, direction: Direction, length: u32, mobility: Mobility) -> Vec<Cell> {
        let length = if self.puzzle_room_at(from).is_some() { 0 } else { length };
        self.straight_walk(from, direction, length, mobility)
            .into_iter()
            .take_while(|&cell| self.puzzle_room_at(cell).is_none())
            .collect()
    }

    /// Whether a step leads where Dot could not step straight back from.
    pub fn is_one_way(&self, from: Cell, direction: Direction) -> bool {
        let (to, back) = (from.step(direction), direction.opposite());
        !self.dungeon.has_a_way(to, back)
            || !self.dungeon.barriers.is_empty()
                && matches!(self.step(to, back, Mobility::Route), Passing::Door(Door::Barrier { .. }))
    }

    /// The passage between two cells, with its door as it is now met from the first.
    pub fn passage_between(&self, a: Cell, b: Cell) -> Option<Passage> {
        self.dungeon.passages.index_between(a, b).map(|index| self.passage(index, a))
    }

    /// With their doors as they are now met from their `from` ends.
    pub fn passages(&self) -> impl Iterator<Item = Passage> {
        self.dungeon.passages.iter().enumerate().map(|(index, built)| self.passage(index, built.from))
    }

    fn passage(&self, index: usize, end: Cell) -> Passage {
        let (built, wiring) = (self.dungeon.passages[index], &self.rulebook.wiring);
        Passage {
            door: wiring.door_of(index).map(|door| door.state(end, &wiring.circuit, self.facts)).or(built.door),
            ..built
        }
    }
}
