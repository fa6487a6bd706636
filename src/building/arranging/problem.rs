//! What is to be arranged.

use crate::grid::{Cell, Direction, Grid, Region};

pub(crate) struct Problem {
    pub bodies: Vec<Body>,
    pub ties: Vec<Tie>,
    pub region: Region,
    /// From 0, for a compact whole, to 100 for a sprawling one.
    pub spread: u32,
    /// How many ties could be done without. There is no use in naming more.
    pub portals: usize,
}

/// A room, or all the rooms of one drawing.
pub(crate) struct Body {
    /// The ways in which it may be turned. Never empty.
    pub poses: Vec<Pose>,
    /// It must keep a lane to the outside, and would best lie toward this cell.
    pub outlet: Option<Cell>,
}

/// A link between two bodies.
#[derive(Clone, Copy)]
pub(crate) struct Tie {
    pub ends: [End; 2],
    /// The cells of hallway that it should have.
    pub gap: u32,
    /// Whether that matters more than for other ties.
    pub insists: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct End {
    pub body: usize,
    /// Which of a drawing's rooms or doorways it must meet, if that matters.
    pub label: Option<usize>,
}

/// Where a passage may leave a body.
#[derive(Clone, Copy)]
pub(crate) struct Port {
    pub cell: Cell,
    pub side: Direction,
    /// A bit for each label that it answers to.
    pub labels: u64,
}

impl Port {
    pub(super) fn suits(self, end: End) -> bool {
        end.label.is_none_or(|label| self.labels >> label & 1 == 1)
    }
}

/// A port, with how much worse a door looks there than in the middle of a wall.
#[derive(Clone, Copy)]
pub(super) struct RatedPort {
    pub port: Port,
    pub blemish: u32,
}

pub(crate) struct Pose {
    /// Floor and rock, the outermost first, since those are the likeliest to be in something's way.
    pub(super) cells: Vec<Cell>,
    pub(super) bounds: Region,
    pub(super) ports: Vec<RatedPort>,
    /// For each side, and each row or column across it: the port from which a straight line is clear of the body.
    profiles: [Vec<Option<RatedPort>>; 4],
}

impl Pose {
    pub fn new(mut cells: Vec<Cell>, ports: impl IntoIterator<Item = Port>) -> Self {
        let bounds = Region::around(cells.iter().copied());
        let mut own = Grid::new(bounds, false);
        for &cell in &cells {
            own[cell] = true;
        }
        let is_own = |cell| own.get(cell) == Some(&true);
        let rate = |port: Port| {
            let (across, middle) = (
                across(port.side, port.cell),
                Cell::new(bounds.x + bounds.right() - 1, bounds.y + bounds.bottom() - 1),
            );
            let is_a_corner = port.cell.sides().into_iter().filter(|&side| is_own(side)).count() == 2;
            RatedPort {
                port,
                blemish: (2 * across - self::across(port.side, middle)).unsigned_abs().min(8)
                    + 10 * u32::from(is_a_corner),
            }
        };
        let ports: Vec<RatedPort> =
            ports.into_iter().filter(|port| !is_own(port.cell.step(port.side))).map(rate).collect();
        let profiles = Direction::ALL.map(|side| {
            let mut profile = vec![None; across(side, Cell::new(bounds.width, bounds.height)) as usize];
            for rated in ports.iter().filter(|rated| rated.port.side == side) {
                let ahead = std::iter::successors(Some(rated.port.cell.step(side)), |cell| Some(cell.step(side)));
                if !ahead.take_while(|&cell| bounds.contains(cell)).any(is_own) {
                    profile[across(side, rated.port.cell.shifted(-bounds.x, -bounds.y)) as usize] = Some(*rated);
                }
            }
            profile
        });
        cells.sort_by_key(|cell| std::cmp::Reverse(cell.distance_squared(bounds.centre())));
        Self { cells, bounds, ports, profiles }
    }

    /// Whether hallways must find their way to its doorways, since its walls take no passage.
    pub(super) fn has_few_ports(&self) -> bool {
        self.ports.len() <= 8
    }

    /// How many links it could take at that end.
    pub fn capacity(&self, end: End) -> usize {
        self.ports.iter().filter(|rated| rated.port.suits(end)).count()
    }

    #[inline]
    pub(super) fn facing(&self, side: Direction) -> &[Option<RatedPort>] {
        &self.profiles[side as usize]
    }
}

/// The coordinate that a step in that direction leaves alone.
#[inline]
pub(super) fn across(side: Direction, cell: Cell) -> i32 {
    if (side as usize).is_multiple_of(2) { cell.x } else { cell.y }
}

/// The two ends of an edge of a simple graph.
pub(super) type Edge = [usize; 2];

/// For each vertex, its neighbours with the edges that lead to them.
pub(super) struct Neighbours(Vec<Vec<Neighbour>>);

#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub vertex: usize,
    pub edge: usize,
}

impl Neighbours {
    pub fn new(count: usize, edges: &[Edge]) -> Self {
        let mut lists = vec![Vec::new(); count];
        for (edge, &[a, b]) in edges.iter().enumerate() {
            lists[a].push(Neighbour { vertex: b, edge });
            lists[b].push(Neighbour { vertex: a, edge });
        }
        Self(lists)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn of(&self, vertex: usize) -> &[Neighbour] {
        &self.0[vertex]
    }

    /// Those that can be reached from `first` by the edges allowed, nearest first.
    pub fn reached(&self, first: usize, is_allowed: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut order, mut seen, mut next) = (vec![first], vec![false; self.count()], 0);
        seen[first] = true;
        while let Some(&vertex) = order.get(next) {
            let onward = self.of(vertex).iter().filter(|near| is_allowed(near.edge)).map(|near| near.vertex);
            order.extend(onward.filter(|&near| !std::mem::replace(&mut seen[near], true)));
            next += 1;
        }
        order
    }
}
