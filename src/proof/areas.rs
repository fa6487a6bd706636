//! Boils a dungeon down to areas, within which Dot walks freely, and the ways between them.

use std::num::NonZeroU32;

use petgraph::Graph;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::NodeIndex;

use crate::dungeon::{Cell, Crossing, Direction, Door, Dungeon, Grid, LockId, LockSet, Nature, Thing};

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
    obstacles: Grid<bool>,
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
        let mut obstacles = Grid::new(dungeon.map(), false);
        for thing in dungeon.things().filter(|thing| thing.nature.is_obstacle() && thing.nature != Nature::WayDown) {
            dungeon.layout.owner(thing.at)?;
            obstacles[thing.at] = true;
        }
        let mut areas = Self {
            dungeon,
            obstacles,
            way_down: dungeon.way_down()?,
            of_cell: Grid::new(dungeon.map(), None),
            of_patch: Vec::new(),
            ways: Vec::new(),
            start: AreaId::new(0),
            exit: AreaId::new(0),
            pieces: Vec::new(),
        };
        areas.divide();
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
            _ if from == self.way_down || self.obstacles[from.step(direction)] => Crossing::Wall,
            crossing => crossing,
        }
    }

    /// Floods the patches in which every step can be taken back, then merges those that one-way
    /// passages join in a ring.
    fn divide(&mut self) {
        let mut patches = Graph::<(), ()>::new();
        let mut ways = Vec::new();
        let mut waiting = Vec::new();
        for first in self.dungeon.layout.floor() {
            if self.of_cell[first].is_some() || self.obstacles[first] {
                continue;
            }
            let patch = AreaId::new(patches.add_node(()).index());
            self.of_cell[first] = Some(patch);
            waiting.push(first);
            while let Some(from) = waiting.pop() {
                for direction in Direction::ALL {
                    let to = from.step(direction);
                    if self.of_cell.at(to) == Some(patch) {
                        continue;
                    }
                    let lock = match self.crossing(from, direction) {
                        Crossing::Wall | Crossing::WrongWay => continue,
                        Crossing::Shut(Door::Locked(lock)) => Some(lock),
                        Crossing::Clear | Crossing::Shut(_) => None,
                    };
                    let returns = self.crossing(to, direction.opposite()).yields(|_| true);
                    if returns && lock.is_none() {
                        self.of_cell[to] = Some(patch);
                        waiting.push(to);
                    } else {
                        ways.push(Way { from, to, area: patch, lock, is_drop: !returns && to != self.way_down });
                    }
                }
            }
        }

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
