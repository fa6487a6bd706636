//! Boils a dungeon down to areas, within which Dot walks freely, and the ways between them.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use petgraph::Graph;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::NodeIndex;

use super::fault::{Fault, Flaw};
use super::flooding::maze_of;
use super::rooms::{Aim, Treatment, treatment};
use crate::dungeon::{Dungeon, Footing, LockId, Mobility, Nature, Piece, Rulebook, Situation, Thing, WiredDoor};
use crate::grid::{Cell, Direction, Grid, Region};
use crate::mechanism::{BarrierId, Circuit, Facts};
use crate::source::{Mistake, Span};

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

/// The barriers on one step that don't yield from first to last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Barriers {
    pub door: Option<BarrierId>,
    /// That of the door.
    pub lock: Option<LockId>,
    pub cell: Option<BarrierId>,
    /// That of the terrain on the cell.
    pub ground: Option<BarrierId>,
    /// The door lets Dot by only once she has opened it, as a task of its own.
    pub is_remembered: bool,
}

impl Barriers {
    pub fn each(self) -> impl Iterator<Item = BarrierId> {
        self.door.into_iter().chain(self.cell).chain(self.ground)
    }

    pub fn yield_to(self, circuit: &Circuit, facts: &Facts) -> bool {
        self.each().all(|barrier| circuit.yields(barrier, facts))
    }

    /// As the search has it.
    #[inline(always)]
    pub fn let_by(self, circuit: &Circuit, facts: &Facts) -> bool {
        let door_lets_by = |door| circuit.is_open(door, facts) || !self.is_remembered && circuit.yields(door, facts);
        let is_open = |barrier| circuit.is_open(barrier, facts);
        self.door.is_none_or(door_lets_by) && self.cell.is_none_or(is_open) && self.ground.is_none_or(is_open)
    }
}

/// A step from one area into another: past a barrier, down a one-way passage, or onto the Way Down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub from: Cell,
    pub to: Cell,
    pub area: AreaId,
    pub barriers: Barriers,
    /// It is a one-way passage.
    pub is_drop: bool,
    /// Whenever Dot can take it, she can step straight back.
    pub is_two_way: bool,
    /// It leads into or out of a lone cell, so only the rule of stepping can tell what comes of it. `area` is a guess.
    pub is_tricky: bool,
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
    /// In the order of the wiring's puzzle rooms.
    pub treatments: Vec<Treatment>,
    /// The cells that are areas by themselves: portals, pivots, ground that may give way under Dot, and all of each puzzle room that is searched.
    pub lone_cells: BTreeSet<Cell>,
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
    pub fn of(dungeon: &'a Dungeon, rulebook: &'a Rulebook) -> Result<Self, Fault> {
        Self::aiming_at(Aim::Proof, dungeon, rulebook)
    }

    pub fn aiming_at(aim: Aim, dungeon: &'a Dungeon, rulebook: &'a Rulebook) -> Result<Self, Fault> {
        let start = Situation::new(dungeon, rulebook, rulebook.wiring.circuit.start());
        let treatments =
            rulebook.wiring.puzzle_rooms.iter().map(|room| treatment(start, room, aim)).collect::<Result<_, _>>()?;
        Self::with_treatments(dungeon, rulebook, treatments).ok_or_else(|| {
            let title = "this dungeon lacks a free cell for Dot to start on, or a Way Down";
            Fault::new(Flaw::Unwinnable, Mistake::new(Span::default(), title), dungeon.start)
        })
    }

    fn with_treatments(dungeon: &'a Dungeon, rulebook: &'a Rulebook, treatments: Vec<Treatment>) -> Option<Self> {
        if dungeon.things().any(|thing| thing.nature.is_obstacle() && dungeon.layout.owner(thing.at).is_none()) {
            return None;
        }
        let mut areas = Self {
            dungeon,
            rulebook,
            way_down: dungeon.way_down()?,
            treatments,
            lone_cells: BTreeSet::new(),
            of_cell: Grid::new(Region::default(), None),
            of_patch: Vec::new(),
            ways: Vec::new(),
            start: AreaId::new(0),
            exit: AreaId::new(0),
        };
        areas.lone_cells = areas.find_lone_cells();
        let (patches, barred) = areas.flood_patches();
        areas.join_patches(patches, &barred);
        areas.start = areas.at(dungeon.start?)?;
        areas.exit = areas.at(areas.way_down)?;
        Some(areas)
    }

    pub fn circuit(&self) -> &'a Circuit {
        &self.rulebook.wiring.circuit
    }

    pub fn with_facts<'b>(&'b self, facts: &'b Facts) -> Situation<'b> {
        Situation::new(self.dungeon, self.rulebook, facts)
    }

    /// None outside puzzle rooms.
    pub fn treatment_at(&self, cell: Cell) -> Option<Treatment> {
        let (rooms, owner) = (&self.rulebook.wiring.puzzle_rooms, self.dungeon.layout.owner(cell)?);
        Some(self.treatments[rooms.binary_search_by_key(&owner, |room| room.room).ok()?])
    }

    fn find_lone_cells(&self) -> BTreeSet<Cell> {
        let wiring = &self.rulebook.wiring;
        let searched = wiring.puzzle_rooms.iter().zip(&self.treatments).filter(|(_, how)| **how == Treatment::Searched);
        let floors = searched.flat_map(|(room, _)| self.dungeon.layout[room.room].cells().iter().copied());
        let is_ever_floor = |&cell: &Cell| {
            matches!(self.rulebook.footing(cell), Footing::Free | Footing::Crumbling)
                || wiring.ground.barrier_on(cell).is_some()
        };
        let floors = floors.filter(is_ever_floor).chain(wiring.ground.stances.iter().copied());
        let portals = wiring.pieces.iter().filter(|wired| matches!(wired.piece, Piece::Portal { .. }));
        floors
            .chain(portals.chain(&wiring.pivots).map(|wired| wired.at))
            .filter(|&cell| cell != self.way_down)
            .collect()
    }

    /// Ice and other uneven ground needn't be stood on, and a portal is a thing to get at.
    pub fn is_optional(&self, cell: Cell) -> bool {
        self.dungeon.ice.contains(&cell)
            || self.rulebook.footing(cell) == Footing::Uneven
            || self.lone_cells.contains(&cell) && self.rulebook.footing(cell) == Footing::Avoided
    }

    /// Floods the patches in which every step can be taken and taken back from the start. A cell that opens later is a
    /// patch of its own, if its opening matters, and so is each stretch of terrain that has a barrier.
    /// Gives the number of patches, and those cells.
    fn flood_patches(&mut self) -> (usize, Vec<Cell>) {
        let (dungeon, start) = (self.dungeon, self.with_facts(self.circuit().start()));
        let maze = maze_of(start, self.way_down);
        let has_changing_doors = self.rulebook.wiring.doors().any(changes);
        let is_free = |from: Cell, side| {
            start.step(from, side, Mobility::Route).reaches()
                && !(has_changing_doors
                    && self.rulebook.wiring.door_between(dungeon, from, from.step(side)).is_some_and(changes))
        };
        let mut of_cell = Grid::new(dungeon.map(), None);
        // The Way Down comes first, so that no flood takes it in.
        of_cell[self.way_down] = Some(AreaId::new(0));
        let mut count = 1;
        for &cell in &self.lone_cells {
            of_cell[cell] = Some(AreaId::new(count));
            count += 1;
        }
        let ground = &self.rulebook.wiring.ground;
        let mut barred: Vec<Cell> =
            dungeon.terrain.keys().copied().filter(|&cell| ground.barrier_on(cell).is_some()).collect();
        if !barred.is_empty() {
            let within_rooms = dungeon.layout.maze_within_rooms();
            for &first in &barred {
                if of_cell[first].is_none() {
                    let is_alike = |cell: Cell, side| ground.barrier_on(cell.step(side)) == ground.barrier_on(first);
                    within_rooms.flood(&mut of_cell, first, AreaId::new(count), |same| same, is_alike);
                    count += 1;
                }
            }
        }
        let is_two_way = |cell: Cell, side| is_free(cell, side) && is_free(cell.step(side), Direction::opposite(side));
        for (_, room) in dungeon.layout.rooms() {
            for &first in room.cells() {
                if of_cell[first].is_none() && start.is_unfilled(first, Mobility::Route) {
                    maze.flood(&mut of_cell, first, AreaId::new(count), |same| same, is_two_way);
                    count += 1;
                }
            }
        }
        self.of_cell = of_cell;

        let pieces: BTreeSet<Cell> = self.rulebook.wiring.pieces.iter().map(|wired| wired.at).collect();
        let crumbles =
            |&cell: &Cell| self.rulebook.footing(cell) == Footing::Crumbling && !self.lone_cells.contains(&cell);
        let crumbling: Vec<Cell> =
            pieces.iter().copied().filter(crumbles).filter(|&cell| self.opening_matters(cell, &pieces)).collect();
        for &cell in &crumbling {
            self.of_cell[cell] = Some(AreaId::new(count));
            count += 1;
        }
        barred.extend(crumbling);
        (count, barred)
    }

    /// Whether standing there would bring Dot to anything that she can't get at from the cells around it.
    fn opening_matters(&self, cell: Cell, pieces: &BTreeSet<Cell>) -> bool {
        let patches: BTreeSet<AreaId> = self.dungeon.beside(cell).filter_map(|side| self.of_cell.at(side)).collect();
        patches.len() > 1
            || self.dungeon.beside(cell).any(|side| self.lone_cells.contains(&side))
            || self.dungeon.beside(cell).any(|side| pieces.contains(&side) && self.of_cell.at(side).is_none())
            || self.dungeon.passages.has_one_at(cell)
    }

    /// Finds the ways between patches, and merges into one area those that free ways join in a ring.
    fn join_patches(&mut self, count: usize, barred: &[Cell]) {
        let dungeon = self.dungeon;
        let through_passages = dungeon.passages.iter().map(|passage| [passage.from, passage.to]);
        let single: BTreeSet<Cell> = barred.iter().chain(&self.lone_cells).chain([&self.way_down]).copied().collect();
        let within_rooms = single.iter().flat_map(|&cell| dungeon.beside(cell).map(move |side| [side, cell]));
        let borders = through_passages.chain(within_rooms.filter(|[side, cell]| side < cell || !single.contains(side)));
        let ways: Vec<Way> = borders.flat_map(|[a, b]| [self.way(a, b), self.way(b, a)]).flatten().collect();

        let mut patches = Graph::<(), ()>::new();
        for _ in 0..count {
            patches.add_node(());
        }
        let node = |cell| self.of_cell.at(cell).map(|patch| NodeIndex::new(patch.index()));
        let free_ways = ways.iter().filter(|way| way.barriers == Barriers::default() && !way.is_tricky);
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
            let landing = self.rulebook.wiring.portals.get(&way.to).copied().unwrap_or(way.to);
            if let Some((from, area)) =
                self.at(way.from).zip(self.at(landing)).filter(|(from, to)| from != to || way.is_tricky)
            {
                self.ways[from.index()].push(Way { area, ..way });
            }
        }
    }

    /// None if the step can never be taken, or stays in its patch.
    fn way(&self, from: Cell, to: Cell) -> Option<Way> {
        let (patch, area) = (self.of_cell.at(from)?, self.of_cell.at(to)?);
        let direction = from.direction_to(to)?;
        if patch == area || from == self.way_down || !self.dungeon.has_a_way(from, direction) {
            return None;
        }
        let wiring = &self.rulebook.wiring;
        let barriers = Barriers {
            cell: wiring.barrier_on(to),
            ground: wiring.ground.barrier_on(to),
            ..self.door_barrier(from, to)
        };
        let is_drop = to != self.way_down && !self.dungeon.has_a_way(to, direction.opposite());
        let door = wiring.door_between(self.dungeon, from, to);
        let is_lopsided = door.is_some_and(|door| door.opener.is_none() && door.barrier != door.back);
        let is_two_way = to != self.way_down && !is_drop && !is_lopsided;
        let is_tricky = self.lone_cells.contains(&from) || self.lone_cells.contains(&to);
        Some(Way { from, to, area, barriers, is_drop, is_two_way, is_tricky })
    }

    fn door_barrier(&self, from: Cell, to: Cell) -> Barriers {
        match self.rulebook.wiring.door_between(self.dungeon, from, to) {
            Some(door) if changes(door) || !self.circuit().yields(door.barrier, self.circuit().start()) => Barriers {
                door: Some(door.barrier_from(from)),
                lock: door.passage.lock(),
                cell: None,
                ground: None,
                is_remembered: door.is_remembered,
            },
            Some(_) | None => Barriers::default(),
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<AreaId> {
        self.of_cell.at(cell).map(|patch| self.of_patch[patch.index()])
    }

    /// Dot's area, also while she stands on a cell that leads nowhere else, such as a button of a sequence.
    pub fn around(&self, cell: Cell) -> Option<AreaId> {
        self.at(cell)
            .or_else(|| self.dungeon.beside(cell).filter(|&side| side != self.way_down).find_map(|side| self.at(side)))
    }

    pub fn count(&self) -> usize {
        self.ways.len()
    }

    pub fn ways_from(&self, area: AreaId) -> &[Way] {
        &self.ways[area.index()]
    }

    pub fn ways_by_area(&self) -> impl Iterator<Item = &[Way]> {
        self.ways.iter().map(Vec::as_slice)
    }

    pub fn ways(&self) -> impl Iterator<Item = &Way> {
        self.ways.iter().flatten()
    }

    /// The cells on which Dot might stand to use a thing.
    pub fn stances(&self, thing: &Thing) -> Vec<Cell> {
        let is_stood_on = matches!(thing.piece(), Some(Piece::Block | Piece::Portal { .. }));
        if thing.at == self.way_down || is_stood_on || !thing.nature.is_obstacle() {
            return vec![thing.at];
        }
        let leads_to_it = |&side: &Direction| self.dungeon.has_a_way(thing.at.step(side), side.opposite());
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

    /// Whether Dot must be able to get at a thing. A creature on uneven ground may be out of her reach, and so may props.
    pub fn must_reach(&self, thing: &Thing) -> bool {
        let is_adrift = matches!(thing.nature, Nature::Monster(_) | Nature::Friend(_))
            && self.rulebook.footing(thing.at) == Footing::Uneven;
        !matches!(thing.nature, Nature::Prop(_)) && (!is_adrift || thing.piece().is_some())
    }

    /// The step that made the terrain, the passage, or the thing, that a way leads past.
    pub fn span_of(&self, way: &Way) -> Span {
        let terrain = way
            .barriers
            .ground
            .and_then(|_| self.dungeon.terrain.get(&way.to)?.hindrance())
            .filter(|_| way.barriers.door.is_none());
        let passage = terrain.map(|laying| laying.span).or(self
            .dungeon
            .passages
            .between(way.from, way.to)
            .map(|passage| passage.span));
        let thing = || self.dungeon.things().find(|thing| thing.at == way.to).map(|thing| thing.span);
        passage.or_else(thing).or_else(|| Some(self.dungeon.layout.room_at(way.to)?.span)).unwrap_or_default()
    }
}

/// Whether a door that lets Dot by at the start might not be the same later.
fn changes(door: &WiredDoor) -> bool {
    door.is_remembered || door.opener.is_none()
}
