//! Moves one body at a time to where its hallways are nearer to the length that they should have.
//!
//! A move stands only if all its routes are found again, so the board is whole at every moment.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, Placement, Route, STEP, TURN};
use super::problem::{Edge, Neighbours};
use super::tracing::{Manner, Tracer};
use crate::grid::{Cell, Region};

/// Of the places that look best, so many get their routes traced.
const PLACES_TRIED: usize = 5;
const FARTHEST_MOVE: u32 = 12;
/// The guess at the blemish of a route that can't be straight.
const BEND: u32 = TURN + 2 * STEP;
/// For each wave: how much more a tie to a body that has had its turn counts. Those beyond can still follow.
const WAVES: [u32; 5] = [3, 1, 3, 2, 1];

/// One of a body's routes, and how much it counts in this move.
#[derive(Clone, Copy)]
struct Strand {
    route: usize,
    weight: u32,
}

/// A tie of the moving body, seen from the body at its other end.
struct FarEnd {
    strand: Strand,
    bounds: Region,
    gap: u32,
}

impl FarEnd {
    /// No route costs less from a body within those bounds.
    #[inline]
    fn least_price(&self, board: &Board, bounds: Region) -> u32 {
        let is_in_line = (bounds.x < self.bounds.right()) & (self.bounds.x < bounds.right())
            | (bounds.y < self.bounds.bottom()) & (self.bounds.y < bounds.bottom());
        let length = bounds.gap_to(self.bounds).max(self.gap);
        self.strand.weight * board.price(self.strand.route, length, if is_in_line { 0 } else { BEND })
    }
}

/// Goes outward from the middle, in waves.
pub(super) fn tighten(board: &mut Board, tracer: &mut Tracer, edges: &[Edge]) {
    let (count, middle) = (board.placements.len(), board.extent().centre());
    let remoteness = |&body: &usize| board.bounds(body, board.placements[body]).centre().distance_squared(middle);
    let order = Neighbours::new(count, edges).reached((0..count).min_by_key(remoteness).unwrap_or(0), |_| true);
    let mut routes = vec![Vec::new(); count];
    for route in board.wanted() {
        let [a, b] = board.ends(route);
        routes[a].push(route);
        routes[b].extend((a != b).then_some(route));
    }
    for bias in WAVES {
        let mut has_moved = vec![false; count];
        for &body in &order {
            let weight = |route| if board.ends(route).iter().any(|&end| has_moved[end]) { bias } else { 1 };
            let strands: Vec<Strand> =
                routes[body].iter().map(|&route| Strand { route, weight: weight(route) }).collect();
            Move { body, strands, middle }.try_on(board, tracer);
            has_moved[body] = true;
        }
    }
}

struct Move {
    body: usize,
    strands: Vec<Strand>,
    middle: Cell,
}

impl Move {
    fn try_on(&self, board: &mut Board, tracer: &mut Tracer) {
        let mut placement = board.placements[self.body];
        let mut routes: Vec<Route> = self.strands.iter().map(|strand| board.rip_up(strand.route)).collect();
        let mut least = self.cost(board, placement, &routes);
        let off = |(strand, route): (&Strand, &Route)| {
            Some((route.hallway().len() as u32).abs_diff(board.problem.ties.get(strand.route)?.gap))
        };
        let reach = self.strands.iter().zip(&routes).filter_map(off).max().unwrap_or(FARTHEST_MOVE) + 2;
        board.lift(self.body);
        let places = self.places(board, reach.min(FARTHEST_MOVE), least, &mut tracer.work);
        for (guess, place) in places {
            if guess >= least {
                break;
            }
            board.put(self.body, place);
            let found = self.trace(board, tracer, least - guess);
            board.lift(self.body);
            if found.len() == routes.len() && self.cost(board, place, &found) < least {
                (least, placement, routes) = (self.cost(board, place, &found), place, found);
            }
        }
        board.put(self.body, placement);
        for (strand, route) in self.strands.iter().zip(routes) {
            board.lay(strand.route, route);
        }
    }

    /// The routes up to the first that can't be found, with none left on the board.
    fn trace(&self, board: &mut Board, tracer: &mut Tracer, slack: u32) -> Vec<Route> {
        let mut count = 0;
        for &Strand { route, .. } in &self.strands {
            let limit = match board.problem.ties.get(route) {
                Some(tie) => slack + self.guess(board, route, board.placements[self.body]) + STEP * (tie.gap + 1),
                None => u32::MAX,
            };
            let Some(found) = tracer.trace(board, route, Manner::Within(limit)) else { break };
            board.lay(route, found);
            count += 1;
        }
        self.strands[..count].iter().map(|strand| board.rip_up(strand.route)).collect()
    }

    /// The few nearby at which it fits and which may be cheapest, with what they would cost at best. The cheapest first.
    ///
    /// A guess is dear, so places are guessed at in the order of a cheap lower bound, until that rules the rest out.
    fn places(&self, board: &Board, reach: u32, least: u32, work: &mut usize) -> Vec<(u32, Placement)> {
        let mut waiting = BinaryHeap::from(self.lower_bounds(board, reach, least, work));
        let mut places: Vec<(u32, Placement)> = Vec::with_capacity(PLACES_TRIED + 1);
        while let Some(Reverse((bound, place))) = waiting.pop()
            && places.get(PLACES_TRIED - 1).is_none_or(|&last| (bound, place) < last)
        {
            let price = |strand: &Strand| strand.weight * self.guess(board, strand.route, place);
            let guess = self.strands.iter().map(price).sum::<u32>() + self.gravity(board, place);
            if guess < least {
                places.insert(places.partition_point(|&known| known < (guess, place)), (guess, place));
                places.truncate(PLACES_TRIED);
            }
        }
        places
    }

    /// Each place nearby at which it fits and might cost under `least`, with the least that it could cost.
    fn lower_bounds(&self, board: &Board, reach: u32, least: u32, work: &mut usize) -> Vec<Reverse<(u32, Placement)>> {
        let far_end = |&strand: &Strand| {
            let other = board.ends(strand.route).into_iter().find(|&end| end != self.body)?;
            let gap = board.problem.ties[strand.route].gap;
            Some(FarEnd { strand, bounds: board.bounds(other, board.placements[other]), gap })
        };
        let far_ends: Vec<FarEnd> = self.strands.iter().filter_map(far_end).collect();
        let routes_from = |bounds: Region| far_ends.iter().map(|end| end.least_price(board, bounds)).sum::<u32>();
        let (centre, mut found) = (board.bounds(self.body, board.placements[self.body]).centre(), Vec::new());
        for (pose, shape) in board.problem.bodies[self.body].poses.iter().enumerate() {
            let own = shape.bounds.centre();
            let origins = Region::around([centre.shifted(-own.x, -own.y)]).grown(reach as i32);
            *work += 10 * origins.area();
            for y in origins.y..origins.bottom() {
                let at = |x| Placement { origin: Cell::new(x, y), pose };
                let first = board.bounds(self.body, at(origins.x));
                if routes_from(Region { width: first.width + origins.width - 1, ..first }) >= least {
                    continue;
                }
                for place in (origins.x..origins.right()).map(at) {
                    let routes = routes_from(Region { x: shape.bounds.x + place.origin.x, ..first });
                    if routes < least && board.fits(self.body, place) {
                        let bound = routes + self.gravity(board, place);
                        found.extend((bound < least).then_some(Reverse((bound, place))));
                    }
                }
            }
        }
        found
    }

    /// The price of a route from that place, if nothing is in its way.
    fn guess(&self, board: &Board, route: usize, place: Placement) -> u32 {
        let Some(tie) = board.problem.ties.get(route) else { return 0 };
        let placements = tie.ends.map(|end| if end.body == self.body { place } else { board.placements[end.body] });
        let mut least = u32::MAX;
        board.lines(route, placements, |line| least = least.min(board.price(route, line.length, line.blemish)));
        if least < u32::MAX {
            return least;
        }
        // A wall full of ports is as near as its bounds. A few doorways must be looked at.
        let targets = |end: usize| {
            let (body, origin) = (tie.ends[end].body, placements[end].origin);
            let pose = board.pose(body, placements[end]);
            let (ports, are_few) = (&pose.ports, pose.has_few_ports());
            let thresholds = ports
                .iter()
                .take(if are_few { ports.len() } else { 0 })
                .filter(move |rated| rated.port.suits(tie.ends[end]));
            let thresholds = thresholds
                .map(move |rated| Region::around([rated.port.cell.step(rated.port.side).shifted(origin.x, origin.y)]));
            thresholds.chain((!are_few).then(|| board.bounds(body, placements[end])))
        };
        let length = targets(0).flat_map(|from| targets(1).map(move |to| from.gap_to(to))).min().unwrap_or(0) + 2;
        board.price(route, length.max(tie.gap), BEND)
    }

    fn cost(&self, board: &Board, place: Placement, routes: &[Route]) -> u32 {
        let price = |(strand, route): (&Strand, &Route)| {
            let is_a_tie = strand.route < board.problem.ties.len();
            u32::from(is_a_tie) * strand.weight * board.price(strand.route, route.hallway().len() as u32, route.blemish)
        };
        self.strands.iter().zip(routes).map(price).sum::<u32>() + self.gravity(board, place)
    }

    fn gravity(&self, board: &Board, place: Placement) -> u32 {
        let centre = board.bounds(self.body, place).centre();
        match board.problem.bodies[self.body].outlet {
            Some(outlet) => centre.steps_to(outlet),
            None => centre.distance_squared(self.middle).isqrt() * (100 - board.problem.spread) / 100,
        }
    }
}
