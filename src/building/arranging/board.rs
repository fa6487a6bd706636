//! Bodies and hallways on the grid, none on another.

use super::problem::{Pose, Problem, RatedPort, across};
use crate::grid::{Cell, Direction, Grid, Region};

pub(super) const STEP: u32 = 10;
pub(super) const TURN: u32 = 16;

/// Where a body is, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Placement {
    pub origin: Cell,
    pub pose: usize,
}

/// The way of a tie: a cell of its first body, its hallway, and a cell of its second.
#[derive(Clone, Default)]
pub(super) struct Route {
    pub cells: Vec<Cell>,
    /// Of its doors and turns.
    pub blemish: u32,
}

impl Route {
    pub fn hallway(&self) -> &[Cell] {
        self.cells.get(1..self.cells.len().saturating_sub(1)).unwrap_or_default()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    Free,
    Body,
    /// Of the route with that index.
    Hallway(u16),
}

/// A straight line from one port to another.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub from: Cell,
    pub side: Direction,
    pub length: u32,
    pub blemish: u32,
}

pub(super) struct Board<'a> {
    pub problem: &'a Problem,
    pub slots: Grid<Slot>,
    pub placements: Vec<Placement>,
    /// One for each tie, and then one for each body's lane to the outside. Empty where there is none.
    pub routes: Vec<Route>,
}

impl<'a> Board<'a> {
    pub fn new(problem: &'a Problem, canvas: Region) -> Self {
        let (bodies, ties) = (problem.bodies.len(), problem.ties.len());
        Self {
            problem,
            slots: Grid::new(canvas, Slot::Free),
            placements: vec![Placement::default(); bodies],
            routes: vec![Route::default(); ties + bodies],
        }
    }

    /// The bodies at the ends of a route. A lane has the same at both.
    pub fn ends(&self, route: usize) -> [usize; 2] {
        let ties = &self.problem.ties;
        ties.get(route).map_or_else(|| [route - ties.len(); 2], |tie| tie.ends.map(|end| end.body))
    }

    /// The routes that there must be.
    pub fn wanted(&self) -> impl Iterator<Item = usize> + use<'a> {
        let Problem { ties, bodies, .. } = self.problem;
        (0..ties.len() + bodies.len())
            .filter(|&route| route < ties.len() || bodies[route - ties.len()].outlet.is_some())
    }

    #[inline]
    pub fn pose(&self, body: usize, placement: Placement) -> &'a Pose {
        &self.problem.bodies[body].poses[placement.pose]
    }

    #[inline]
    pub fn bounds(&self, body: usize, placement: Placement) -> Region {
        let bounds = self.pose(body, placement).bounds;
        Region { x: bounds.x + placement.origin.x, y: bounds.y + placement.origin.y, ..bounds }
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.slots.get(cell) == Some(&Slot::Free)
    }

    #[inline]
    pub fn fits(&self, body: usize, placement: Placement) -> bool {
        self.pose(body, placement).cells.iter().all(|cell| self.is_free(placement.origin.shifted(cell.x, cell.y)))
    }

    pub fn put(&mut self, body: usize, placement: Placement) {
        self.placements[body] = placement;
        self.paint(body, Slot::Body);
    }

    pub fn lift(&mut self, body: usize) {
        self.paint(body, Slot::Free);
    }

    fn paint(&mut self, body: usize, slot: Slot) {
        let placement = self.placements[body];
        for cell in &self.pose(body, placement).cells {
            self.slots[placement.origin.shifted(cell.x, cell.y)] = slot;
        }
    }

    pub fn lay(&mut self, index: usize, route: Route) {
        for &cell in route.hallway() {
            self.slots[cell] = Slot::Hallway(index as u16);
        }
        self.routes[index] = route;
    }

    pub fn rip_up(&mut self, index: usize) -> Route {
        let route = std::mem::take(&mut self.routes[index]);
        for &cell in route.hallway() {
            self.slots[cell] = Slot::Free;
        }
        route
    }

    /// What a way of that length costs. A lane is never dug, so its length hardly matters.
    #[inline]
    pub fn price(&self, route: usize, length: u32, blemish: u32) -> u32 {
        let Some(tie) = self.problem.ties.get(route) else { return length };
        let off = length.abs_diff(tie.gap);
        (STEP * off + off * off / 2) * if tie.insists { 4 } else { 1 } + blemish
    }

    /// The straight lines that a tie could take with its bodies placed so, if nothing else were in the way.
    #[inline]
    pub fn lines(&self, tie: usize, placements: [Placement; 2], mut offer: impl FnMut(Line)) {
        let ends = self.problem.ties[tie].ends;
        let [first, second] = [0, 1].map(|end| self.bounds(ends[end].body, placements[end]));
        let poses = [0, 1].map(|end| self.pose(ends[end].body, placements[end]));
        let downward =
            if 2 * second.y + second.height > 2 * first.y + first.height { Direction::South } else { Direction::North };
        let onward =
            if 2 * second.x + second.width > 2 * first.x + first.width { Direction::East } else { Direction::West };
        for side in [downward, onward] {
            let shift = across(side, Cell::new(second.x - first.x, second.y - first.y));
            let ours = poses[0].facing(side).iter().skip(shift.max(0) as usize);
            for pair in ours.zip(poses[1].facing(side.opposite()).iter().skip((-shift).max(0) as usize)) {
                let (Some(RatedPort { port: from, blemish }), Some(to)) = pair else { continue };
                let (start, end) = (
                    from.cell.shifted(placements[0].origin.x, placements[0].origin.y),
                    to.port.cell.shifted(placements[1].origin.x, placements[1].origin.y),
                );
                if from.suits(ends[0]) && to.port.suits(ends[1]) && start.step(side).steps_to(end) < start.steps_to(end)
                {
                    offer(Line { from: start, side, length: start.steps_to(end) - 1, blemish: blemish + to.blemish });
                }
            }
        }
    }

    /// All that the bodies and the ties' hallways take.
    pub fn extent(&self) -> Region {
        let bodies = self.placements.iter().enumerate().map(|(body, &placement)| self.bounds(body, placement));
        let routes = self.routes[..self.problem.ties.len()].iter().filter(|route| !route.cells.is_empty());
        bodies
            .chain(routes.map(|route| Region::around(route.cells.iter().copied())))
            .reduce(Region::union)
            .unwrap_or_default()
    }
}
