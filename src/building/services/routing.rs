//! Finds a cheap line of cells for a hallway.
//!
//! Costs keep hallways tidy: few turns, no running along other rooms' walls, no doors in corners. A
//! cell is settled only after its neighbours on the line have offered it, so a line never lies
//! against itself, and a hallway is always one cell wide.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::Rng;

use super::draws::Draws;
use crate::building::effort::Effort;
use crate::building::site::Site;
use crate::dungeon::RoomId;
use crate::grid::{Cell, Direction, Grid, Region};
use crate::level::steps::Style;
use crate::random::Stream;

pub(crate) type Cost = u32;

pub(crate) const STEP: Cost = 10;
pub(crate) const GOALS_HEADED_FOR: usize = 3;
/// What the search expects a step to cost, straight and winding. It is more than the least, which gives up
/// the very cheapest line for a far smaller search. Much more, and a winding hallway would hardly wind.
const EXPECTED_STEP: [Cost; 2] = [2 * STEP, 3 * STEP];
/// A straight hallway of up to this many cells is taken without a search.
const SHORT_LINE: usize = 12;
const TURN: Cost = 2 * STEP;
const ALONG_A_WALL: Cost = 12 * STEP;
const WALLING_OFF: Cost = 200 * STEP;
const THROUGH_A_HALL: Cost = 12 * STEP;
/// A stretch of an old hallway is a last resort where a new one was asked for.
const BY_AN_OLD_PASSAGE: Cost = 100 * STEP;

/// Working memory for searches, kept between them because clearing it costs nothing.
#[derive(Clone, Debug)]
pub(crate) struct SearchMemory {
    visits: Grid<CellVisit>,
    search: u32,
    queue: BinaryHeap<Reverse<Waiting>>,
}

/// A cell's promise and then the cell, in one number so that the queue compares them at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting(u64);

impl Waiting {
    fn new(promise: Cost, cell: Cell) -> Self {
        Self(u64::from(promise) << 32 | (cell.y as u64) << 16 | cell.x as u64)
    }

    fn promise(self) -> Cost {
        (self.0 >> 32) as Cost
    }

    fn cell(self) -> Cell {
        Cell::new((self.0 & 0xffff) as i32, (self.0 >> 16 & 0xffff) as i32)
    }
}

#[derive(Clone, Copy, Debug)]
struct CellVisit {
    search: u32,
    cost: Cost,
    heading: Direction,
    is_settled: bool,
    /// For a line's first cell, its room's place among those to start from. It breaks ties.
    start: u16,
}

/// The `start` of every other cell.
const ONWARD: u16 = u16::MAX;

impl SearchMemory {
    pub fn new(map: Region) -> Self {
        let visits = Grid::new(
            map,
            CellVisit { search: 0, cost: 0, heading: Direction::North, is_settled: false, start: ONWARD },
        );
        Self { visits, search: 0, queue: BinaryHeap::with_capacity(512) }
    }

    pub fn clear(&mut self) {
        self.search += 1;
        self.queue.clear();
    }

    pub fn mark(&mut self, cell: Cell) {
        self.visits[cell].search = self.search;
    }

    pub fn is_marked(&self, cell: Cell) -> bool {
        self.visits.get(cell).is_some_and(|visit| visit.search == self.search)
    }
}

pub(crate) struct Request<'a> {
    /// The rooms to start from, each with a price for choosing it.
    pub from: &'a [(RoomId, Cost)],
    /// The price of ending in a room, if that will do.
    pub to: &'a dyn Fn(RoomId) -> Option<Cost>,
    /// Where the likeliest goals are. The search heads for them, but ends at any goal that it meets.
    pub toward: &'a [Region],
    pub region: Region,
    /// Parts of the region to keep out of.
    pub forbidden: Forbidden<'a>,
    /// Whether nothing will be able to cross it. It then keeps clear of edges and of other sealed paths,
    /// with which it would wall an area off.
    pub is_sealed: bool,
    pub style: Style,
    pub crossing: HallCrossing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HallCrossing {
    Never,
    /// Through unsealed hallways. The first passage must be a new one if it has a door or a direction to get.
    Halls {
        needs_own_passage: bool,
    },
}

struct RouteSearch<'a> {
    site: &'a Site,
    memory: &'a mut SearchMemory,
    request: &'a Request<'a>,
    noise: Stream,
}

/// The same as [`find_route`], if a short straight line through open rock will do. Most often one does.
pub(crate) fn short_line(
    site: &Site,
    draws: &mut Draws,
    effort: &mut Effort,
    memory: &mut SearchMemory,
    request: &Request,
) -> Option<Vec<Cell>> {
    let noise = Stream::new(draws.dice.next_u64());
    let search = RouteSearch { site, memory, request, noise };
    let (mut best, mut least) = (None, ALONG_A_WALL + SHORT_LINE as Cost * STEP);
    for &(room, price) in request.from {
        effort.spend(8 * site.room(room).cells().len());
        for &from in site.room(room).cells() {
            for heading in site.dungeon.layout.sides(from).outward() {
                let longest = SHORT_LINE.min((least.saturating_sub(price) / STEP) as usize);
                if let Some(line) = search.line(from, heading, longest)
                    && price + search.least_cost(line) < least
                    && let Some(cost) = search.line_cost(line).filter(|cost| price + cost < least)
                {
                    (best, least) = (Some(line), price + cost);
                }
            }
        }
    }
    best.map(|line| line.cells().collect())
}

/// A cell of a starting room, the cells to dig or cross, and a cell of a goal.
pub(crate) fn find_route(
    site: &Site,
    draws: &mut Draws,
    effort: &mut Effort,
    memory: &mut SearchMemory,
    request: &Request,
) -> Option<Vec<Cell>> {
    let noise = Stream::new(draws.dice.next_u64());
    let mut search = RouteSearch { site, memory, request, noise };
    search.memory.clear();
    // A room's walls are offered only once a line from there could be the best.
    let mut unopened: Vec<(Cost, usize)> =
        request.from.iter().enumerate().map(|(index, &start)| (search.least_promise(start), index)).collect();
    unopened.sort_unstable_by_key(|&start| Reverse(start));
    let (mut end, mut work) = (None, 4 * unopened.len());
    loop {
        let best = search.memory.queue.peek().map_or(Cost::MAX, |waiting| waiting.0.promise());
        if let Some((_, index)) = unopened.pop_if(|(promise, _)| *promise <= best) {
            let (room, price) = request.from[index];
            for cell in site.room(room).cells_in(request.region) {
                search.leave_room(cell, price, index.min(usize::from(ONWARD - 1)) as u16);
                work += 4;
            }
            continue;
        }
        let Some(cell) = search.memory.queue.pop().map(|waiting| waiting.0.cell()) else { break };
        work += 25;
        if std::mem::replace(&mut search.memory.visits[cell].is_settled, true) {
            continue;
        }
        let owner = site.owner(cell);
        if owner.is_some_and(|room| (request.to)(room).is_some()) {
            end = Some(cell);
            break;
        }
        search.expand(cell, owner.is_none());
    }
    effort.spend(work);

    let visits = &memory.visits;
    let mut cells = Vec::with_capacity(32);
    cells.push(end?);
    loop {
        let cell = cells[cells.len() - 1];
        cells.push(cell.step(visits[cell].heading.opposite()));
        if visits[cell].start != ONWARD {
            cells.reverse();
            return Some(cells);
        }
    }
}

/// The ground that a route must keep out of.
#[derive(Clone, Copy, Default)]
pub(crate) struct Forbidden<'a> {
    pub regions: &'a [Region],
    /// These are allowed even where they overlap the others.
    pub except: &'a [Region],
}

impl Forbidden<'_> {
    #[inline]
    fn contains(self, cell: Cell) -> bool {
        self.regions.iter().any(|region| region.contains(cell))
            && !self.except.iter().any(|region| region.contains(cell))
    }

    /// Most cells are far from all of it, so the block `around` a cell is tried first.
    fn is_beside(self, cell: Cell, around: Region) -> bool {
        self.regions.iter().any(|region| region.meets(around))
            && cell.ring().into_iter().any(|near| self.contains(near))
    }
}

/// From a room's cell, through so many of rock, to another room's.
#[derive(Clone, Copy)]
struct StraightLine {
    from: Cell,
    heading: Direction,
    dug: usize,
}

impl StraightLine {
    fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(Some(self.from), move |cell| Some(cell.step(self.heading))).take(self.dug + 2)
    }
}

impl RouteSearch<'_> {
    #[inline]
    fn line(&self, from: Cell, heading: Direction, longest: usize) -> Option<StraightLine> {
        let (steps, room) = self.site.dungeon.layout.room_along(from, heading, longest + 1)?;
        let dug = steps - 1;
        (dug > 0 && (self.request.to)(room).is_some()).then_some(StraightLine { from, heading, dug })
    }

    /// It is far quicker to find than the cost, and most often the same.
    fn least_cost(&self, line: StraightLine) -> Cost {
        let (step, length) = (Cell::default().step(line.heading), line.dug as i32 + 1);
        let end = line.from.shifted(step.x * length, step.y * length);
        self.doorway_cost(line.from) + line.dug as Cost * STEP + self.doorway_cost(end)
    }

    /// None if it is blocked, or runs along a wall.
    fn line_cost(&self, line: StraightLine) -> Option<Cost> {
        let right = line.heading.turned_right();
        let grazes =
            |cell: Cell| self.site.owner(cell.step(right)).or(self.site.owner(cell.step(right.opposite()))).is_some();
        if !self.request.region.contains(line.from) || line.cells().skip(1).take(line.dug).any(grazes) {
            return None;
        }
        line.cells().zip(line.cells().skip(1)).try_fold(self.doorway_cost(line.from), |cost, (from, to)| {
            Some(cost + self.step_cost(from, to, self.site.owner(to), from == line.from)?)
        })
    }

    /// No cell beside that room promises less.
    fn least_promise(&self, (room, price): (RoomId, Cost)) -> Cost {
        let bounds = self.site.room(room).bounds();
        let remaining = self.request.toward.iter().map(|goal| goal.gap_to(bounds)).min().unwrap_or(0);
        price.saturating_add(remaining * EXPECTED_STEP[self.request.style as usize])
    }

    fn leave_room(&mut self, cell: Cell, price: Cost, start: u16) {
        if self.site.marks[cell].barred() {
            return;
        }
        for heading in self.site.dungeon.layout.sides(cell).outward() {
            let next = cell.step(heading);
            // Rooms that touch are their caller's business: a route has at least one cell of its own.
            let there = self.site.owner(next);
            let is_outside = there.is_none_or(|other| (self.request.to)(other).is_none());
            if let Some(cost) = is_outside.then(|| self.step_cost(cell, next, there, true)).flatten() {
                self.offer(
                    next,
                    CellVisit {
                        search: self.memory.search,
                        cost: price + self.doorway_cost(cell) + cost,
                        heading,
                        start,
                        is_settled: false,
                    },
                );
            }
        }
    }

    fn expand(&mut self, cell: Cell, is_dug: bool) {
        let visit = self.memory.visits[cell];
        let behind = visit.heading.opposite();
        let onward = [visit.heading, visit.heading.turned_right(), behind.turned_right()];
        let owners = self.site.dungeon.layout.owners_beside(cell);
        let is_a_wall = |direction: Direction| is_dug & owners[direction as usize].is_some();
        let walls: usize = onward.into_iter().map(|direction| usize::from(is_a_wall(direction))).sum();
        for heading in onward {
            let next = cell.step(heading);
            let grazed = walls - usize::from(is_a_wall(heading));
            let turn = if heading != visit.heading && self.request.style == Style::Straight { TURN } else { 0 };
            let least = visit.cost.saturating_add(turn + grazed as Cost * ALONG_A_WALL);
            // Pricing the step is the dear part, and is no use where even a free one would be no better.
            let is_as_good =
                |known: &CellVisit| known.search == visit.search && (known.is_settled || known.cost <= least);
            if self.memory.visits.get(next).is_some_and(is_as_good) {
                continue;
            }
            let Some(step) = self.step_cost(cell, next, owners[heading as usize], false) else { continue };
            let cost = least.saturating_add(step);
            self.offer(next, CellVisit { cost, heading, start: ONWARD, is_settled: false, ..visit });
        }
    }

    #[inline(always)]
    fn offer(&mut self, cell: Cell, visit: CellVisit) {
        let known = &mut self.memory.visits[cell];
        if known.search != visit.search || (!known.is_settled && (visit.cost, visit.start) < (known.cost, known.start))
        {
            *known = visit;
            let remaining = self.request.toward.iter().map(|goal| goal.steps_from(cell)).min().unwrap_or(0);
            let expected = remaining * EXPECTED_STEP[self.request.style as usize];
            self.memory.queue.push(Reverse(Waiting::new(visit.cost.saturating_add(expected), cell)));
        }
    }

    #[inline(always)]
    fn step_cost(&self, from: Cell, to: Cell, there: Option<RoomId>, is_first: bool) -> Option<Cost> {
        let request = self.request;
        if !request.region.contains(to) || request.forbidden.contains(to) {
            return None;
        }
        let site = self.site;
        match there {
            Some(there) => self.entering_cost(from, to, there, is_first),
            None if site.marks[to].reserved() || site.marks[from].barred() => None,
            None if request.is_sealed => Some(self.digging_cost(to) + self.walling_cost(to)),
            None => Some(self.digging_cost(to)),
        }
    }

    fn entering_cost(&self, from: Cell, to: Cell, there: RoomId, is_first: bool) -> Option<Cost> {
        let (site, request, here) = (self.site, self.request, self.site.owner(from));
        if site.marks[to].barred() || site.room(there).is_sealed() {
            return None;
        }
        let entering = match ((request.to)(there), request.crossing) {
            (Some(price), _) => price + self.doorway_cost(to),
            (None, HallCrossing::Halls { .. })
                if site.room(there).is_hall() && request.from.iter().all(|(room, _)| *room != there) =>
            {
                THROUGH_A_HALL
            }
            (None, _) => return None,
        };
        let Some(decision) = here.filter(|&here| here != there).and_then(|here| site.decision(here, there)) else {
            return Some(entering);
        };
        let may_share = !is_first || request.crossing == HallCrossing::Halls { needs_own_passage: false };
        decision.passage.filter(|passage| may_share && passage.is_plain()).map(|_| entering + BY_AN_OLD_PASSAGE)
    }

    fn walling_cost(&self, cell: Cell) -> Cost {
        let request = self.request;
        let around = Region::new(cell.x - 1, cell.y - 1, 3, 3);
        let walls_off = !request.region.encloses(around)
            || self.site.has_a_sealed_hall_in(around)
            || request.forbidden.is_beside(cell, around);
        Cost::from(walls_off) * WALLING_OFF
    }

    /// A winding hallway finds its way round patches of hard rock.
    #[inline]
    fn digging_cost(&self, cell: Cell) -> Cost {
        match self.request.style {
            Style::Straight => STEP,
            Style::Winding => {
                let patch = self.noise.at(cell.x / 2, cell.y / 2).key() % 5;
                let grain = self.noise.at(cell.x, -cell.y).key() % 8;
                STEP + (patch * patch * 8 + grain * 2) as Cost
            }
        }
    }

    /// Prefers the middle of a wall, away from other doors and from fixed things.
    #[inline]
    fn doorway_cost(&self, cell: Cell) -> Cost {
        let site = self.site;
        let open_sides = site.dungeon.layout.sides(cell).own_room.count();
        let marks = site.marks[cell];
        let jitter = (self.noise.at(-cell.x, cell.y).key() % u64::from(STEP)) as Cost;
        3_u32.saturating_sub(open_sides) * STEP
            + Cost::from(marks.has_passage()) * 6 * STEP
            + Cost::from(marks.has_fixed_thing()) * 1000 * STEP
            + jitter
    }
}
