//! Finds the cells of routes on a board.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::board::{Board, Line, Route, STEP, Slot, TURN};
use super::problem::{End, RatedPort};
use crate::grid::{Cell, Direction, Grid, Region};

const ALONG_A_WALL: u32 = 3;
/// What it costs to take a cell from another route, and how much dearer that cell is each time that this happens.
const OUSTING: u32 = 8 * STEP;
const GRUDGE: u32 = 4 * STEP;
/// How often a route may be ousted, on average, before the board is given up.
const PATIENCE: usize = 3;

#[derive(Clone, Copy)]
struct Visit {
    search: u32,
    cost: u32,
    heading: Direction,
    is_first: bool,
    is_settled: bool,
}

pub(super) struct Tracer {
    visits: Grid<Visit>,
    grudges: Grid<u32>,
    search: u32,
    queue: BinaryHeap<Reverse<Waiting>>,
    /// Cells looked at.
    pub work: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    promise: u32,
    cell: Cell,
}

/// Whether a search may take cells from other routes, or else how dear a route may be.
#[derive(Clone, Copy)]
pub(super) enum Manner {
    Ousting,
    Within(u32),
}

/// The best way found so far: its last cell of hallway, and the side by which it goes on.
#[derive(Clone, Copy)]
struct Arrival {
    cost: u32,
    cell: Cell,
    side: Direction,
}

impl Tracer {
    pub fn new(canvas: Region) -> Self {
        let unvisited = Visit { search: 0, cost: 0, heading: Direction::North, is_first: false, is_settled: false };
        Self {
            visits: Grid::new(canvas, unvisited),
            grudges: Grid::new(canvas, 0),
            search: 0,
            queue: BinaryHeap::new(),
            work: canvas.area(),
        }
    }

    /// Lays every route, the shortest first. One that finds no way ousts others, which then look for theirs again.
    ///
    /// If that comes to no end, it gives the routes that were fought over.
    pub fn trace_all(&mut self, board: &mut Board) -> Result<(), Vec<usize>> {
        let mut order: Vec<usize> = board.wanted().collect();
        order.sort_by_key(|&route| {
            let [a, b] = board.ends(route).map(|body| board.bounds(body, board.placements[body]));
            (route >= board.problem.ties.len(), a.gap_to(b))
        });
        let (mut ousted, mut waiting) = (Vec::new(), VecDeque::from(order));
        let patience = 20 + PATIENCE * waiting.len() / 2;
        while let Some(index) = waiting.pop_front() {
            let route = self.trace(board, index, Manner::Ousting).ok_or(vec![index])?;
            for &cell in route.hallway() {
                if let Slot::Hallway(other) = board.slots[cell] {
                    self.grudges[cell] += GRUDGE;
                    board.rip_up(other.into());
                    waiting.push_back(other.into());
                    ousted.push(usize::from(other));
                }
            }
            if ousted.len() > patience {
                return Err(ousted.split_off(ousted.len() - 10));
            }
            board.lay(index, route);
        }
        Ok(())
    }

    pub fn trace(&mut self, board: &Board, index: usize, manner: Manner) -> Option<Route> {
        self.straight(board, index, manner).or_else(|| self.search(board, index, manner))
    }

    fn straight(&self, board: &Board, index: usize, manner: Manner) -> Option<Route> {
        let tie = board.problem.ties.get(index).filter(|tie| tie.ends[0].body != tie.ends[1].body)?;
        let cells = |line: Line| {
            std::iter::successors(Some(line.from), move |cell| Some(cell.step(line.side)))
                .take(line.length as usize + 2)
        };
        let is_clear = |cell| board.is_free(cell) && (matches!(manner, Manner::Within(_)) || self.grudges[cell] == 0);
        let (mut best, mut least) = (None, u32::MAX);
        board.lines(index, tie.ends.map(|end| board.placements[end.body]), |line| {
            let price = board.price(index, line.length, line.blemish);
            if price < least && cells(line).skip(1).take(line.length as usize).all(is_clear) {
                (best, least) = (Some(line), price);
            }
        });
        best.map(|line| Route { cells: cells(line).collect(), blemish: line.blemish })
    }

    fn search(&mut self, board: &Board, index: usize, manner: Manner) -> Option<Route> {
        let ports = |end: End| {
            let placement = board.placements[end.body];
            let ports = board.pose(end.body, placement).ports.iter().filter(move |rated| rated.port.suits(end));
            ports.map(move |&RatedPort { port, blemish }| {
                (port.cell.shifted(placement.origin.x, placement.origin.y), port.side, blemish)
            })
        };
        let (tie, canvas) = (board.problem.ties.get(index), board.slots.region());
        let from = tie.map_or(End { body: board.ends(index)[0], label: None }, |tie| tie.ends[0]);
        let goal = tie.map(|tie| (tie.ends[1], board.bounds(tie.ends[1].body, board.placements[tie.ends[1].body])));
        // A lane leaves by the side that its outlet lies beyond.
        let (region, outlet) = (board.problem.region, board.problem.bodies[from.body].outlet.unwrap_or_default());
        let beyond = [region.y - outlet.y, outlet.x - region.right(), outlet.y - region.bottom(), region.x - outlet.x];
        let outward = Direction::ALL.into_iter().max_by_key(|&side| beyond[side as usize]).unwrap_or(Direction::North);
        let remaining = |cell: Cell| match goal {
            Some((_, bounds)) => bounds.steps_from(cell).saturating_sub(1),
            None => canvas.room_beyond(cell)[outward as usize] as u32,
        };
        let limit = if let Manner::Within(limit) = manner { limit } else { u32::MAX };
        self.search += 1;
        self.queue.clear();
        for (cell, side, blemish) in ports(from) {
            let first = Visit { search: self.search, cost: blemish, heading: side, is_first: true, is_settled: false };
            self.offer(board, cell.step(side), first, manner, remaining);
        }
        let mut best: Option<Arrival> = None;
        while let Some(Reverse(Waiting { promise, cell })) = self.queue.pop()
            && promise < best.map_or(limit, |best| best.cost)
        {
            if std::mem::replace(&mut self.visits[cell].is_settled, true) {
                continue;
            }
            let visit = self.visits[cell];
            let turned = |side: Direction| visit.cost + TURN * u32::from(side != visit.heading);
            self.work += 20;
            if remaining(cell) == 0 {
                let arrival = match goal {
                    None => Some(Arrival { cost: visit.cost, cell, side: visit.heading }),
                    Some((end, _)) => ports(end)
                        .filter(|&(port, side, _)| port.step(side) == cell)
                        .map(|(_, side, blemish)| Arrival {
                            cost: turned(side.opposite()) + blemish,
                            cell,
                            side: side.opposite(),
                        })
                        .min_by_key(|arrival| arrival.cost),
                };
                best = best.into_iter().chain(arrival).min_by_key(|arrival| arrival.cost);
            }
            for side in Direction::ALL.into_iter().filter(|&side| side != visit.heading.opposite()) {
                let next = Visit { cost: turned(side), heading: side, is_first: false, ..visit };
                self.offer(board, cell.step(side), Visit { is_settled: false, ..next }, manner, remaining);
            }
        }
        let Arrival { cost, cell, side } = best?;
        let mut cells = vec![cell.step(side), cell];
        while let Some(&last) = cells.last() {
            cells.push(last.step(self.visits[last].heading.opposite()));
            if self.visits[last].is_first {
                break;
            }
        }
        cells.reverse();
        Some(Route { blemish: cost - STEP * (cells.len() as u32 - 2), cells })
    }

    #[inline]
    fn offer(&mut self, board: &Board, cell: Cell, visit: Visit, manner: Manner, remaining: impl Fn(Cell) -> u32) {
        let toll = match (board.slots.get(cell), manner) {
            (Some(Slot::Free), Manner::Within(_)) => 0,
            (Some(Slot::Free), Manner::Ousting) => self.grudges[cell],
            (Some(Slot::Hallway(_)), Manner::Ousting) => self.grudges[cell] + OUSTING,
            (Some(Slot::Hallway(_)), Manner::Within(_)) | (Some(Slot::Body) | None, _) => return,
        };
        let right = visit.heading.turned_right();
        let walls =
            [right, right.opposite()].into_iter().filter(|&side| !board.is_free(cell.step(side))).count() as u32;
        let (cost, known) = (visit.cost + STEP + toll + ALONG_A_WALL * walls, &mut self.visits[cell]);
        if known.search != visit.search || !known.is_settled && cost < known.cost {
            *known = Visit { cost, ..visit };
            self.queue.push(Reverse(Waiting { promise: cost + STEP * remaining(cell), cell }));
        }
    }
}
