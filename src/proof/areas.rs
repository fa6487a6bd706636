//! Boils a dungeon down to areas, within which Dot walks freely, and the ways between them.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use petgraph::Graph;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::NodeIndex;

use super::flooding::Obstructions;
use crate::dungeon::{Dungeon, Footing, LockId, Mobility, Passing, Rulebook, Situation, Thing};
use crate::grid::{Cell, Direction, Grid, Region};
use crate::mechanism::{BarrierId, Circuit, Facts};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct AreaId(NonZeroU32);

impl AreaId {
    fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The barriers on one step that don't yield from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Barriers {
    pub door: Option<BarrierId>,
    /// That of the door.
    pub lock: Option<LockId>,
    pub cell: Option<BarrierId>,
}

impl Barriers {
    pub fn each(self) -> impl Iterator<Item = BarrierId> {
        self.door.into_iter().chain(self.cell)
    }

    pub fn yield_to(self, circuit: &Circuit, facts: &Facts) -> bool {
        self.each().all(|barrier| circuit.yields(barrier, facts))
    }
}

/// A step from one area into another: past a barrier, down a one-way passage, or onto the Way Down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub from: Cell,
    pub to: Cell,
    pub area: AreaId,
    pub barriers: Barriers,
    /// Dot can't step straight back.
    pub is_drop: bool,
}

/// From where a thing can be used. One that stands in a doorway can be touched through the door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Access {
    pub area: AreaId,
    pub barriers: Barriers,
}

pub(super) struct Areas<'a> {
    pub dungeon: &'a Dungeon,
    pub rulebook: &'a Rulebook,
    pub way_down: Cell,
    /// Each cell's patch, and each patch's area.
    of_cell: Grid<Option<AreaId>>,
    of_patch: Vec<AreaId>,
    /// By area.
    ways: Vec<Vec<Way>>,
    pub start: AreaId,
    /// The Way Down's cell alone. No way leads out of it.
    pub exit: AreaId,
}

impl<'a> Areas<'a> {
    /// None if the start or the Way Down is missing or not on free floor.
    pub fn of(dungeon: &'a Dungeon, rulebook: &'a Rulebook) -> Option<Self> {
        if dungeon.things().any(|thing| thing.nature.is_obstacle() && dungeon.layout.owner(thing.at).is_none()) {
            return None;
        }
        let mut areas = Self {
            dungeon,
            rulebook,
            way_down: dungeon.way_down()?,
            of_cell: Grid::new(Region::default(), None),
            of_patch: Vec::new(),
            ways: Vec::new(),
            start: AreaId::new(0),
            exit: AreaId::new(0),
        };
        let (patches, crumbling) = areas.flood_patches();
        areas.join_patches(patches, &crumbling);
        areas.start = areas.at(dungeon.start?)?;
        areas.exit = areas.at(areas.way_down)?;
        Some(areas)
    }

    pub fn circuit(&self) -> &'a Circuit {
        &self.rulebook.wiring.circuit
    }

    pub fn with_facts<'b>(&'b self, facts: &'b Facts) -> Situation<'b> {
        Situation { dungeon: self.dungeon, rulebook: self.rulebook, facts, zones: &[] }
    }

    /// Floods the patches in which every step can be taken and taken back from the start. A cell that opens later is a
    /// patch of its own, if its opening matters. Gives the number of patches, and those cells.
    fn flood_patches(&mut self) -> (usize, Vec<Cell>) {
        let (dungeon, start) = (self.dungeon, self.with_facts(self.circuit().start()));
        let obstructions = Obstructions::of(start, self.way_down);
        let is_free = |from, side| start.step(from, side, Mobility::Route) == Passing::Clear;
        let mut of_cell = Grid::new(dungeon.map(), None);
        // The Way Down comes first, so that no flood takes it in.
        of_cell[self.way_down] = Some(AreaId::new(0));
        let mut count = 1;
        for first in dungeon.layout.floor() {
            if of_cell[first].is_none() && start.admits(first, Mobility::Route) {
                let ways_on = |cell: Cell| {
                    let is_two_way = |side| is_free(cell, side) && is_free(cell.step(side), Direction::opposite(side));
                    obstructions.ways_on(dungeon, cell, is_two_way)
                };
                of_cell.flood(first, AreaId::new(count), |same| same, ways_on);
                count += 1;
            }
        }
        self.of_cell = of_cell;

        let pieces: BTreeSet<Cell> = self.rulebook.wiring.pieces.iter().map(|wired| wired.at).collect();
        let crumbles = |&cell: &Cell| self.rulebook.footing(cell) == Footing::Crumbling;
        let crumbling: Vec<Cell> =
            pieces.iter().copied().filter(crumbles).filter(|&cell| self.opening_matters(cell, &pieces)).collect();
        for &cell in &crumbling {
            self.of_cell[cell] = Some(AreaId::new(count));
            count += 1;
        }
        (count, crumbling)
    }

    /// Whether standing there would bring Dot to anything that she can't get at from the cells around it.
    fn opening_matters(&self, cell: Cell, pieces: &BTreeSet<Cell>) -> bool {
        let patches: BTreeSet<AreaId> = self.dungeon.beside(cell).filter_map(|side| self.of_cell.at(side)).collect();
        patches.len() > 1
            || self.dungeon.beside(cell).any(|side| pieces.contains(&side) && self.of_cell.at(side).is_none())
            || cell.sides().into_iter().any(|side| self.dungeon.passages.between(cell, side).is_some())
    }

    /// Finds the ways between patches, and merges into one area those that free ways join in a ring.
    fn join_patches(&mut self, count: usize, crumbling: &[Cell]) {
        let dungeon = self.dungeon;
        let through_passages = dungeon.passages.iter().map(|passage| [passage.from, passage.to]);
        let lone_cells = [self.way_down].into_iter().chain(crumbling.iter().copied());
        let within_rooms = lone_cells.flat_map(|cell| dungeon.beside(cell).map(move |side| [side, cell]));
        let borders = through_passages.chain(within_rooms);
        let ways: Vec<Way> = borders.flat_map(|[a, b]| [self.way(a, b), self.way(b, a)]).flatten().collect();

        let mut patches = Graph::<(), ()>::new();
        for _ in 0..count {
            patches.add_node(());
        }
        let node = |cell| self.of_cell.at(cell).map(|patch| NodeIndex::new(patch.index()));
        let free_ways = ways.iter().filter(|way| way.barriers == Barriers::default());
        patches.extend_with_edges(free_ways.filter_map(|way| node(way.from).zip(node(way.to))));
        let rings = kosaraju_scc(&patches);

        self.of_patch = vec![AreaId::new(0); count];
        for (area, ring) in rings.iter().enumerate() {
            for patch in ring {
                self.of_patch[patch.index()] = AreaId::new(area);
            }
        }
        self.ways = vec![Vec::new(); rings.len()];
        for way in ways {
            if let Some((from, area)) = self.at(way.from).zip(self.at(way.to)).filter(|(from, to)| from != to) {
                self.ways[from.index()].push(Way { area, ..way });
            }
        }
    }

    /// None if the step can never be taken, or stays in its patch.
    fn way(&self, from: Cell, to: Cell) -> Option<Way> {
        let (patch, area) = (self.of_cell.at(from)?, self.of_cell.at(to)?);
        let direction = from.direction_to(to)?;
        if patch == area || from == self.way_down || !self.dungeon.leads(from, direction) {
            return None;
        }
        let barriers = Barriers { cell: self.rulebook.wiring.barrier_on(to), ..self.door_barrier(from, to) };
        let is_drop = to != self.way_down && !self.dungeon.leads(to, direction.opposite());
        Some(Way { from, to, area, barriers, is_drop })
    }

    fn door_barrier(&self, from: Cell, to: Cell) -> Barriers {
        match self.rulebook.wiring.door_between(self.dungeon, from, to) {
            Some(door) if !self.circuit().yields(door.barrier, self.circuit().start()) => {
                Barriers { door: Some(door.barrier), lock: door.passage.lock(), cell: None }
            }
            Some(_) | None => Barriers::default(),
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<AreaId> {
        self.of_cell.at(cell).map(|patch| self.of_patch[patch.index()])
    }

    pub fn count(&self) -> usize {
        self.ways.len()
    }

    pub fn ways_from(&self, area: AreaId) -> &[Way] {
        &self.ways[area.index()]
    }

    pub fn ways(&self) -> impl Iterator<Item = &Way> {
        self.ways.iter().flatten()
    }

    /// The cells on which Dot might stand to use a thing.
    pub fn stances(&self, thing: &Thing) -> Vec<Cell> {
        if thing.at == self.way_down || !thing.nature.is_obstacle() {
            return vec![thing.at];
        }
        let leads_to_it = |&side: &Direction| self.dungeon.leads(thing.at.step(side), side.opposite());
        let sides = Direction::ALL.into_iter().filter(leads_to_it).map(|side| thing.at.step(side));
        sides.filter(|&cell| cell != self.way_down).collect()
    }

    pub fn accesses(&self, thing: &Thing) -> Vec<Access> {
        let access = |cell| Some(Access { area: self.at(cell)?, barriers: self.door_barrier(cell, thing.at) });
        let mut accesses: Vec<Access> = self.stances(thing).into_iter().filter_map(access).collect();
        accesses.sort_unstable();
        accesses.dedup();
        accesses
    }

    /// The step that made the passage, or the thing, that a way leads past.
    pub fn span_of(&self, way: &Way) -> Span {
        let passage = self.dungeon.passages.between(way.from, way.to).map(|passage| passage.span);
        let thing = || self.dungeon.things().find(|thing| thing.at == way.to).map(|thing| thing.span);
        passage.or_else(thing).unwrap_or_default()
    }
}
