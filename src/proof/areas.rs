//! Boils a dungeon down to areas, within which Dot walks freely, and the ways between them.

use std::num::NonZeroU32;

use petgraph::Graph;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::NodeIndex;

use crate::dungeon::{Crossing, Door, Dungeon, LockId, LockSet, Nature, Thing};
use crate::grid::{Cell, Direction, Directions, Grid, Region};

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

/// A step from one area into another: through a locked door, down a one-way passage, or onto the Way Down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub from: Cell,
    pub to: Cell,
    pub area: AreaId,
    pub lock: Option<LockId>,
    /// Dot can't step straight back.
    pub is_drop: bool,
}

/// A thing that a lock needs.
pub(super) struct Piece<'a> {
    pub thing: &'a Thing,
    pub lock: LockId,
    /// The areas from which it can be used.
    pub areas: Vec<AreaId>,
}

pub(super) struct Areas<'a> {
    pub dungeon: &'a Dungeon,
    /// The ways onto an obstacle, and off the Way Down.
    blocked: Grid<Directions>,
    way_down: Cell,
    /// Each cell's patch, and each patch's area.
    of_cell: Grid<Option<AreaId>>,
    of_patch: Vec<AreaId>,
    /// By area.
    ways: Vec<Vec<Way>>,
    pub start: AreaId,
    /// The Way Down's cell alone. No way leads out of it.
    pub exit: AreaId,
    pub pieces: Vec<Piece<'a>>,
}

impl<'a> Areas<'a> {
    /// None if the start or the Way Down is missing or not on free floor.
    pub fn of(dungeon: &'a Dungeon) -> Option<Self> {
        let (mut obstacles, mut blocked) =
            (Grid::new(dungeon.map(), false), Grid::new(dungeon.map().grown(1), Directions::default()));
        let way_down = dungeon.way_down().filter(|&cell| dungeon.layout.owner(cell).is_some())?;
        blocked[way_down] = !Directions::default();
        for thing in dungeon.things().filter(|thing| thing.nature.is_obstacle() && thing.nature != Nature::WayDown) {
            dungeon.layout.owner(thing.at)?;
            obstacles[thing.at] = true;
            for side in Direction::ALL {
                blocked[thing.at.step(side)] = blocked[thing.at.step(side)].with(side.opposite());
            }
        }
        let mut areas = Self {
            dungeon,
            blocked,
            way_down,
            of_cell: Grid::new(Region::default(), None),
            of_patch: Vec::new(),
            ways: Vec::new(),
            start: AreaId::new(0),
            exit: AreaId::new(0),
            pieces: Vec::new(),
        };
        areas.divide(&obstacles);
        areas.start = areas.at(dungeon.start?)?;
        areas.exit = areas.at(areas.way_down)?;
        let pieces =
            dungeon.things().filter_map(|thing| Some(Piece { thing, lock: thing.opens?, areas: areas.access(thing) }));
        areas.pieces = pieces.collect();
        Some(areas)
    }

    /// What a step meets, counting things that can't be walked across as walls.
    #[inline]
    pub fn crossing(&self, from: Cell, direction: Direction) -> Crossing {
        match self.dungeon.crossing(from, direction) {
            Crossing::Wall => Crossing::Wall,
            _ if self.blocked[from].has(direction) => Crossing::Wall,
            crossing => crossing,
        }
    }

    /// The directions in which [`Self::crossing`] is no wall and, between rooms, `may_cross` agrees.
    #[inline]
    pub fn ways_on(&self, from: Cell, may_cross: impl Fn(Direction) -> bool) -> Directions {
        self.dungeon.layout.sides(from).ways(may_cross) & !self.blocked[from]
    }

    /// None if the step can't be taken, or stays in its patch.
    fn way(&self, from: Cell, to: Cell) -> Option<Way> {
        let area = self.of_cell.at(from).filter(|&patch| self.of_cell.at(to) != Some(patch))?;
        let direction = from.direction_to(to)?;
        let lock = match self.crossing(from, direction) {
            Crossing::Wall | Crossing::WrongWay => return None,
            Crossing::Shut(Door::Locked(lock)) => Some(lock),
            Crossing::Clear | Crossing::Shut(_) => None,
        };
        let returns = self.crossing(to, direction.opposite()).yields(|_| true);
        Some(Way { from, to, area, lock, is_drop: !returns && to != self.way_down })
    }

    /// Floods the patches in which every step can be taken back, then merges those that one-way
    /// passages join in a ring.
    fn divide(&mut self, obstacles: &Grid<bool>) {
        let mut patches = Graph::<(), ()>::new();
        let mut of_cell = Grid::new(self.dungeon.map(), None);
        let is_free = |from, side| self.crossing(from, side).yields(|_| false);
        // The Way Down comes first, so that it is a patch of its own.
        for first in [self.way_down].into_iter().chain(self.dungeon.layout.floor()) {
            if of_cell[first].is_none() && !obstacles[first] {
                let patch = AreaId::new(patches.add_node(()).index());
                of_cell.flood(
                    first,
                    patch,
                    |same| same,
                    |cell| self.ways_on(cell, |side| is_free(cell, side) && is_free(cell.step(side), side.opposite())),
                );
            }
        }
        self.of_cell = of_cell;
        // Only a passage or the Way Down can part two patches that touch.
        let through_passages =
            self.dungeon.passages.iter().flat_map(|passage| [[passage.from, passage.to], [passage.to, passage.from]]);
        let to_the_way_down = self.dungeon.beside(self.way_down).map(|cell| [cell, self.way_down]);
        let ways: Vec<Way> =
            through_passages.chain(to_the_way_down).filter_map(|[from, to]| self.way(from, to)).collect();

        let node = |cell| self.of_cell.at(cell).map(|patch| NodeIndex::new(patch.index()));
        patches.extend_with_edges(
            ways.iter().filter(|way| way.lock.is_none()).filter_map(|way| node(way.from).zip(node(way.to))),
        );
        let rings = kosaraju_scc(&patches);
        let mut merged = vec![AreaId::new(0); patches.node_count()];
        for (area, ring) in rings.iter().enumerate() {
            for patch in ring {
                merged[patch.index()] = AreaId::new(area);
            }
        }
        self.of_patch = merged;
        self.ways = vec![Vec::new(); rings.len()];
        for way in ways {
            if let Some((from, area)) = self.at(way.from).zip(self.at(way.to)).filter(|(from, to)| from != to) {
                self.ways[from.index()].push(Way { area, ..way });
            }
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

    /// The cells on which Dot can stand to use a thing.
    pub fn stances(&self, thing: &Thing) -> Vec<Cell> {
        match thing.nature {
            Nature::WayDown => vec![thing.at],
            _ if thing.nature.is_obstacle() => {
                self.dungeon.beside(thing.at).filter(|&cell| cell != self.way_down).collect()
            }
            _ => Some(thing.at).filter(|&cell| cell != self.way_down).into_iter().collect(),
        }
    }

    pub fn access(&self, thing: &Thing) -> Vec<AreaId> {
        let mut areas: Vec<AreaId> = self.stances(thing).into_iter().filter_map(|cell| self.at(cell)).collect();
        areas.sort_unstable();
        areas.dedup();
        areas
    }

    /// The locks that yield to those pieces, by index, for which `is_used` holds. A lock with no pieces never does.
    pub fn opened_by(&self, is_used: impl Fn(usize) -> bool) -> LockSet {
        let with_pieces = self.pieces.iter().fold(LockSet::NONE, |locks, piece| locks.with(piece.lock));
        let unused = self.pieces.iter().enumerate().filter(|&(index, _)| !is_used(index));
        unused.fold(with_pieces, |locks, (_, piece)| locks.without(piece.lock))
    }
}
