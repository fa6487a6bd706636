//! Compiles terrain to its part of the circuit: a barrier for each cell that bears Dot only at times.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::doors::DoorWiring;
use super::laying::FLIPPERS;
use super::model::Dungeon;
use super::piece::WiredPiece;
use super::puzzle_room::PuzzleRoom;
use super::question::Question;
use super::thing::Thing;
use crate::catalog::Surface;
use crate::grid::{Cell, Grid};
use crate::mechanism::{Barrier, BarrierId, Circuit, Fact, Facts, Test};

/// A cell whose terrain is ever anything but firm. The ice of puzzle rooms has rules of its own, and is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Uneven {
    base: Surface,
    when: Option<(usize, Surface)>,
    /// It is open while the cell bears Dot. With none, no way of hers ever leads across.
    pub barrier: Option<BarrierId>,
    /// Whether it can give way under her.
    pub wavers: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct GroundWiring {
    cells: Option<Grid<Option<u32>>>,
    sorts: Vec<Uneven>,
    tests: BTreeMap<usize, Test>,
    /// The wavering cells on which Dot may be while she fires a device.
    pub stances: BTreeSet<Cell>,
    /// The facts of which a rise may take the ground from under her, or change where she goes then.
    pub(super) held_against: BTreeSet<Fact>,
}

impl GroundWiring {
    pub(super) fn of(
        dungeon: &Dungeon,
        asker: &DoorWiring,
        pieces: &[WiredPiece],
        puzzle_rooms: &[PuzzleRoom],
        circuit: &mut Circuit,
    ) -> Self {
        let mut ground = Self::default();
        if dungeon.terrain.is_empty() {
            return ground;
        }
        ground.tests =
            dungeon.terrain_tests().into_iter().map(|test| (test, asker.test(&dungeon.barriers[test].forth))).collect();
        let flippers = asker.has_found(FLIPPERS);
        // An obstacle stands on firm ground, whatever lies around it.
        let obstacles: BTreeSet<Cell> =
            dungeon.things().filter(|thing| thing.nature.is_obstacle()).map(Thing::at).collect();
        let (mut cells, mut known) = (Grid::new(dungeon.map(), None), BTreeMap::new());
        for (&cell, laid) in dungeon.terrain.iter().filter(|(cell, laid)| {
            laid.hindrance().is_some() && !dungeon.ice.contains(cell) && !obstacles.contains(cell)
        }) {
            let surfaces = (laid.base_surface(), laid.when.as_ref().map(|(test, laying)| (*test, laying.kind.surface)));
            cells[cell] = Some(*known.entry(surfaces).or_insert_with(|| {
                let sort = ground.wire(surfaces.0, surfaces.1, flippers.as_ref(), dungeon, circuit);
                ground.sorts.push(sort);
                ground.sorts.len() as u32 - 1
            }));
        }
        if ground.sorts.is_empty() {
            return ground;
        }
        ground.cells = Some(cells);
        let at_pieces = pieces.iter().flat_map(|wired| wired.at.sides().into_iter().chain([wired.at]));
        let at_doors = dungeon.passages.iter().flat_map(|passage| [passage.from, passage.to]);
        let among_blocks = puzzle_rooms.iter().flat_map(|room| dungeon.layout[room.room].cells().iter().copied());
        ground.stances = at_pieces
            .chain(at_doors)
            .chain(among_blocks)
            .filter(|&cell| ground.at(cell).is_some_and(|uneven| uneven.wavers))
            .collect();
        for barrier in ground.sorts.iter().filter_map(|sort| sort.barrier) {
            let facts = if ground.stances.is_empty() {
                circuit[barrier].is_open.facts_held_against()
            } else {
                circuit.facts_read_by(barrier)
            };
            ground.held_against.extend(facts);
        }
        ground
    }

    fn wire(
        &self,
        base: Surface,
        when: Option<(usize, Surface)>,
        flippers: Option<&Test>,
        dungeon: &Dungeon,
        circuit: &mut Circuit,
    ) -> Uneven {
        // Ice that comes and goes over firm ground is never counted on, since a slide would upset a solution's steps.
        if when.is_some_and(|(_, other)| base.is_walkable() && other.is_walkable()) {
            return Uneven { base: Surface::Slick, when: None, barrier: None, wavers: false };
        }
        let bears = |surface| match surface {
            Surface::Firm => Some(Test::always()),
            Surface::Slick => when.map(|_| Test::always()),
            Surface::Deep => flippers.cloned(),
            Surface::Drop | Surface::Solid => None,
        };
        let is_open = match when {
            None => bears(base),
            Some((index, other)) => {
                // Whoever can be on the worse of the two can be on the better one too.
                let holds = self.tests[&index].clone();
                let (better, is_there, worse) =
                    if other < base { (other, holds, base) } else { (base, holds.opposite(), other) };
                bears(better).map(|better| Test::any(bears(worse).into_iter().chain([Test::all([is_there, better])])))
            }
        };
        let has_a_switch =
            |(index, _): (usize, Surface)| dungeon.barriers[index].parts().any(|part| matches!(part, Question::On(_)));
        let wavers = is_open
            .as_ref()
            .is_some_and(|test| when.is_some_and(has_a_switch) || !test.facts_held_against().is_empty());
        let barrier =
            is_open.map(|is_open| circuit.add_barrier(Barrier { is_open, opener: None, needs: Arc::default() }));
        Uneven { base, when, barrier, wavers }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<&Uneven> {
        Some(&self.sorts[self.cells.as_ref()?.at(cell)? as usize])
    }

    pub fn barrier_on(&self, cell: Cell) -> Option<BarrierId> {
        self.at(cell)?.barrier
    }

    /// Whether all its terrain is firm.
    pub fn is_even(&self) -> bool {
        self.sorts.is_empty()
    }

    pub fn has_barriers(&self) -> bool {
        self.sorts.iter().any(|sort| sort.barrier.is_some())
    }

    /// Whether the test of that index holds. False for one that no terrain has.
    pub fn holds(&self, test: usize, facts: &Facts) -> bool {
        self.tests.get(&test).is_some_and(|test| test.holds(facts))
    }

    /// That of any cell but the ice of a puzzle room.
    #[inline]
    pub fn surface(&self, cell: Cell, facts: &Facts) -> Surface {
        self.at(cell).map_or(Surface::Firm, |uneven| {
            uneven.when.filter(|&(test, _)| self.holds(test, facts)).map_or(uneven.base, |(_, surface)| surface)
        })
    }
}

impl Uneven {
    /// Whether it is ice or deep water, for good.
    pub(super) fn may_be_forded(&self) -> bool {
        self.when.is_none() && matches!(self.base, Surface::Slick | Surface::Deep)
    }

    pub fn shifts(&self) -> bool {
        self.when.is_some()
    }
}
