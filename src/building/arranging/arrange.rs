//! From a problem to its arrangement, in as many attempts as that takes.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::board::{Board, Placement};
use super::drawing::{draw, on_circle};
use super::embedding::embed;
use super::planarity::{Face, edges_too_many};
use super::problem::{Edge, End, Neighbours, Problem};
use super::relaxing::{Node, Relaxing};
use super::tightening::tighten;
use super::tracing::Tracer;
use super::vector::Vector;
use crate::grid::{Cell, Region};
use crate::random::Dice;

const MOST_ATTEMPTS: usize = 24;
/// So many arrangements are compared, unless one is good enough.
const MOST_COMPARED: usize = 4;
/// In tenths of a cell: by how much the hallways of one that is good enough may be off, on average.
const GOOD_ENOUGH: usize = 28;
const SWEEPS: usize = 140;
/// How often the rooms of routes that find no way get more space, before an attempt is given up.
const MOST_LOOSENINGS: usize = 3;
/// The cells around the rooms that hallways may use.
const MARGIN: i32 = 8;
const FARTHEST_NUDGE: i32 = 7;

pub(crate) struct Arrangement {
    /// By body.
    pub placements: Vec<Placement>,
    /// By tie: a cell of its first body, its hallway, and a cell of its second.
    pub routes: Vec<Vec<Cell>>,
    /// By body: the cells that keep it open to the outside, if it has an outlet.
    pub lanes: Vec<Vec<Cell>>,
    pub extent: Region,
}

pub(crate) enum Snag {
    /// It would lie flat without these ties, unless they are more than `Problem::portals`.
    Crossing(Vec<usize>),
    /// The bodies don't fit the region.
    Crowded,
    /// This tie was the last to find no way.
    NoWay(usize),
    /// This body found no lane to the outside.
    ShutIn(usize),
}

/// `may_go_on` is told of the work done, and says whether there may be more. `settle` may move an arrangement, or refuse it.
pub(crate) fn arrange(
    problem: &mut Problem,
    dice: &mut Dice,
    mut may_go_on: impl FnMut(usize) -> bool,
    mut settle: impl FnMut(Arrangement) -> Option<Arrangement>,
) -> Result<Arrangement, Snag> {
    let (edges, count) = (edges_of(problem, dice), problem.bodies.len());
    let weights: Vec<u64> =
        problem.bodies.iter().map(|body| if body.outlet.is_some() { 10 * count as u64 } else { 1 }).collect();
    let wanted: Vec<usize> = problem.ties.iter().map(|tie| if tie.insists { tie.gap as usize } else { 0 }).collect();
    let misfit = |found: &Arrangement| {
        wanted.iter().zip(&found.routes).map(|(&gap, route)| (route.len() - 2).abs_diff(gap)).sum::<usize>()
    };
    let (mut found, mut snag) = (Vec::new(), Snag::Crowded);
    for attempt in 0..MOST_ATTEMPTS {
        let faces = if edges.is_empty() { Some(Vec::new()) } else { embed(&edges, &weights, dice) };
        let faces = faces.ok_or_else(|| Snag::Crossing(ties_too_many(problem, &edges)))?;
        let mut work = 0;
        match (Attempt { problem, edges: &edges, number: attempt }).run(&faces, dice, &mut work) {
            Ok(arrangement) => found.extend(settle(arrangement)),
            Err(why) => snag = why,
        }
        let is_good = found.last().is_some_and(|last| 10 * misfit(last) <= GOOD_ENOUGH * problem.ties.len());
        if !may_go_on(work) || is_good || found.len() == MOST_COMPARED {
            break;
        }
        // A graph that is short of space does without the hallways that are only for looks.
        for tie in problem.ties.iter_mut().filter(|tie| !tie.insists) {
            tie.gap = 0;
        }
    }
    found.into_iter().min_by_key(misfit).ok_or(snag)
}

/// One for each pair of bodies with a tie, and then as many as make the graph one piece.
fn edges_of(problem: &Problem, dice: &mut Dice) -> Vec<Edge> {
    let (mut edges, count) = (Vec::new(), problem.bodies.len());
    for [a, b] in problem.ties.iter().map(|tie| tie.ends.map(|end| end.body)) {
        if a != b && !edges.contains(&[a, b]) && !edges.contains(&[b, a]) {
            edges.push([a, b]);
        }
    }
    loop {
        let graph = Neighbours::new(count, &edges);
        let reached = graph.reached(0, |_| true);
        let Some(apart) = (0..count).find(|body| !reached.contains(body)) else { return edges };
        let mut least_linked =
            |bodies: &[usize]| bodies.sample(dice, 4).copied().min_by_key(|&body| graph.of(body).len());
        edges.push([
            least_linked(&reached).unwrap_or(0),
            least_linked(&graph.reached(apart, |_| true)).unwrap_or(apart),
        ]);
    }
}

fn is_of(problem: &Problem, tie: usize, edge: Edge) -> bool {
    edge.iter().all(|&body| problem.ties[tie].ends.iter().any(|end| end.body == body))
}

fn ties_too_many(problem: &Problem, edges: &[Edge]) -> Vec<usize> {
    let refused = edges_too_many(problem.bodies.len(), edges, problem.portals + 1);
    (0..problem.ties.len()).filter(|&tie| refused.iter().any(|&edge| is_of(problem, tie, edges[edge]))).collect()
}

struct Attempt<'a> {
    problem: &'a Problem,
    edges: &'a [Edge],
    number: usize,
}

impl<'a> Attempt<'a> {
    fn run(&self, faces: &[Face], dice: &mut Dice, work: &mut usize) -> Result<Arrangement, Snag> {
        let (problem, count) = (self.problem, self.problem.bodies.len());
        let phase = f64::from(dice.random_range(0..1000_u32)) / 1000.0;
        let mut relaxing = self.relaxing(&draw(count, self.edges, faces, phase).ok_or(Snag::Crowded)?, dice);
        let sweeps = SWEEPS + SWEEPS * self.number.min(4) / 2;
        relaxing.unfold(sweeps);
        relaxing.shrink(sweeps);
        *work += sweeps * count * (count + self.edges.len()) / 2;
        let mut snag = Snag::Crowded;
        for _ in 0..=MOST_LOOSENINGS {
            let cramped: Vec<usize> = match self.on_the_grid(&relaxing.nodes[..count]) {
                Err(body) => vec![body],
                Ok(mut board) => {
                    let mut tracer = Tracer::new(board.slots.region());
                    let traced = tracer.trace_all(&mut board).map(|()| tighten(&mut board, &mut tracer, self.edges));
                    *work += tracer.work;
                    let Err(contested) = traced else {
                        let (extent, lanes) = (board.extent(), board.routes.split_off(problem.ties.len()));
                        let lanes = lanes.iter().map(|lane| lane.hallway().to_vec()).collect();
                        let routes = board.routes.into_iter().map(|route| route.cells).collect();
                        return Ok(Arrangement { placements: board.placements, routes, lanes, extent });
                    };
                    snag = contested[0].checked_sub(problem.ties.len()).map_or(Snag::NoWay(contested[0]), Snag::ShutIn);
                    contested.into_iter().flat_map(|route| board.ends(route)).collect()
                }
            };
            for (_, node) in relaxing.nodes.iter_mut().enumerate().filter(|(body, _)| cramped.contains(body)) {
                node.reach += Vector::new(0.7, 0.7);
            }
            relaxing.loosen(SWEEPS / 4);
        }
        Err(snag)
    }

    fn middle(&self) -> Vector {
        let Region { x, y, width, height } = self.problem.region;
        Vector::of(Cell::new(2 * x + width, 2 * y + height)) * 0.5
    }

    fn relaxing(&self, points: &[Vector], dice: &mut Dice) -> Relaxing {
        let (problem, spread) = (self.problem, f64::from(self.problem.spread) / 100.0);
        let graph = Neighbours::new(points.len(), self.edges);
        let mut nodes: Vec<Node> = Vec::new();
        for (index, body) in problem.bodies.iter().enumerate() {
            let pose = &body.poses[0];
            // Hallways need space to get round to a few doorways, and many of them need space to fan out.
            let rim = if pose.has_few_ports() { 0.5 * graph.of(index).len().min(3) as f64 } else { 0.5 };
            let size = body.poses.iter().fold(Cell::default(), |size, pose| {
                Cell::new(size.x.max(pose.bounds.width), size.y.max(pose.bounds.height))
            });
            let reach = Vector::of(size) * 0.5 + Vector::new(rim, rim);
            let drift = match body.outlet {
                Some(outlet) => (Vector::of(outlet) - self.middle()).no_longer_than(0.25),
                None => on_circle(f64::from(dice.random_range(0..1000_u32)) / 1000.0) * (0.2 * spread),
            };
            nodes.push(Node { at: points[index], reach, drift });
        }
        // It is turned so that each body with an outlet already lies that way.
        let turned =
            |point: Vector, by: Vector| Vector::new(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x);
        let fit = |by: &Vector| {
            let leaving = nodes.iter().zip(&problem.bodies).filter(|(_, body)| body.outlet.is_some());
            leaving.map(|(node, _)| turned(node.at, *by).dot(node.drift)).sum::<f64>()
        };
        let by = (0..16)
            .map(|step| on_circle(f64::from(step) / 16.0))
            .max_by(|a, b| fit(a).total_cmp(&fit(b)))
            .unwrap_or_default();
        let bounds = Vector::of(Cell::new(problem.region.width, problem.region.height)) * 0.5 + Vector::new(0.5, 0.5);
        let radius = 1.1 * nodes.iter().map(|node| 4.0 * node.reach.x * node.reach.y).sum::<f64>().sqrt();
        let stretch = (bounds.x / bounds.y).sqrt();
        for node in &mut nodes {
            let at = turned(node.at, by) * radius;
            node.at = Vector::new(at.x * stretch, at.y / stretch);
        }
        let gap = |&edge: &Edge| {
            (0..problem.ties.len()).find(|&tie| is_of(problem, tie, edge)).map_or(2, |tie| problem.ties[tie].gap)
        };
        let gaps = self.edges.iter().map(|edge| f64::from(gap(edge).saturating_sub(1))).collect();
        Relaxing { nodes, edges: self.edges.to_vec(), gaps, bounds, spread }
    }

    /// How far its neighbours lie from the ports that they could use.
    fn awkwardness(&self, body: usize, pose: usize, nodes: &[Node]) -> u32 {
        let pose = &self.problem.bodies[body].poses[pose];
        let ends = self
            .problem
            .ties
            .iter()
            .flat_map(|tie| [tie.ends, [tie.ends[1], tie.ends[0]]])
            .filter(|[own, _]| own.body == body);
        let distance = |[own, other]: [End; 2]| {
            let toward = (nodes[other.body].at - nodes[body].at + Vector::of(pose.bounds.centre())).rounded();
            let ports = pose.ports.iter().filter(|rated| rated.port.suits(own));
            ports.map(|rated| rated.port.cell.step(rated.port.side).steps_to(toward)).min().unwrap_or(0)
        };
        ends.map(distance).sum()
    }

    /// Each body goes to the free place nearest to its node. The error is one that finds none.
    fn on_the_grid(&self, nodes: &[Node]) -> Result<Board<'a>, usize> {
        let (problem, middle) = (self.problem, self.middle());
        let corners = nodes
            .iter()
            .flat_map(|node| [node.at - node.reach, node.at + node.reach])
            .map(|corner| (corner + middle).rounded());
        let canvas = Region::around(corners).grown(MARGIN).overlap(problem.region).unwrap_or(problem.region);
        let mut board = Board::new(problem, canvas);
        let mean = Vector::mean(&nodes.iter().map(|node| node.at).collect::<Vec<_>>());
        let mut order: Vec<usize> = (0..nodes.len()).collect();
        order.sort_by(|&a, &b| (nodes[a].at - mean).length().total_cmp(&(nodes[b].at - mean).length()));
        for body in order {
            let poses = 0..problem.bodies[body].poses.len();
            let pose = poses.min_by_key(|&pose| self.awkwardness(body, pose, nodes)).unwrap_or(0);
            let bounds = problem.bodies[body].poses[pose].bounds;
            let wanted = nodes[body].at + middle
                - Vector::of(Cell::new(2 * bounds.x + bounds.width, 2 * bounds.y + bounds.height)) * 0.5;
            let nearest_within = |reach: i32| {
                let places =
                    Region::around([wanted.rounded()]).grown(reach).cells().map(|origin| Placement { origin, pose });
                let off = |place: &Placement| (Vector::of(place.origin) - wanted).length();
                places.filter(|&place| board.fits(body, place)).min_by(|a, b| off(a).total_cmp(&off(b)))
            };
            let place = [0, 2, FARTHEST_NUDGE].into_iter().find_map(nearest_within).ok_or(body)?;
            board.put(body, place);
        }
        Ok(board)
    }
}
