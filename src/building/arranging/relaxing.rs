//! Forces that pull linked boxes together and push others apart.
//!
//! No box's centre ever goes more than part of the way to a line, nor a line to a centre, so no two lines come to cross.

use super::problem::Edge;
use super::vector::Vector;

/// In cells a sweep.
const TOP_SPEED: f64 = 1.5;
const MOMENTUM: f64 = 0.72;
/// Each of a centre and a line may take this share of what lies between them.
const SHARE: f64 = 0.4;
/// What a hallway needs beside a box.
const LANE: f64 = 1.1;
/// How far linked boxes should lie side by side, so that a straight hallway fits.
const OVERLAP: f64 = 3.0;
const BETWEEN_BENDS: f64 = 11.0;
const STIFFNESS: f64 = 0.3;

pub(super) struct Node {
    pub at: Vector,
    /// Half its width and height, with the rock that it would like around it.
    pub reach: Vector,
    /// A steady pull of its own.
    pub drift: Vector,
}

pub(super) struct Relaxing {
    /// The bodies, and then any bends.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// For each edge, the space wanted between its boxes.
    pub gaps: Vec<f64>,
    /// Half the size of the region, whose middle is the origin.
    pub bounds: Vector,
    /// From 0 to 1.
    pub spread: f64,
}

/// A centre that is near a line.
struct Nearness {
    node: usize,
    edge: Edge,
    /// From the line to the centre, of length 1.
    normal: Vector,
    distance: f64,
}

/// How strong each force is in one sweep.
#[derive(Clone, Copy)]
struct Weather {
    repulsion: f64,
    tension: f64,
    gravity: f64,
    walls: f64,
}

impl Relaxing {
    /// Opens the drawing out, draws it together, and lets it come to rest.
    pub fn unfold(&mut self, sweeps: usize) {
        let spread = self.spread;
        self.run(sweeps, |time| Weather {
            repulsion: (1.0 - 2.0 * time).max(0.0) * 1.0 + 0.9 * spread * (1.0 - time),
            tension: (3.5 * (1.0 - time)).clamp(0.1, 1.0),
            gravity: (1.0 - spread) * 0.014 * (4.0 * time * (1.0 - time)),
            walls: (2.0 * time).min(1.0),
        });
    }

    /// Gives the links that are still long some bends, so that they can close round what lies inside them.
    pub fn shrink(&mut self, sweeps: usize) {
        let before = self.nodes.len();
        for edge in 0..self.edges.len() {
            let [a, b] = self.edges[edge];
            let (from, to) = (self.nodes[a].at, self.nodes[b].at);
            let between = ((to - from).abs() - self.nodes[a].reach - self.nodes[b].reach).length() - self.gaps[edge];
            let (bends, mut last) = ((between / BETWEEN_BENDS) as u32, edge);
            for bend in 1..=bends {
                let at = from + (to - from) * (f64::from(bend) / f64::from(bends + 1));
                self.edges[last][1] = self.nodes.len();
                last = self.edges.len();
                self.edges.push([self.nodes.len(), b]);
                self.gaps.push(0.0);
                self.nodes.push(Node { at, reach: Vector::default(), drift: Vector::default() });
            }
        }
        if self.nodes.len() > before {
            self.run(sweeps, |time| Weather {
                repulsion: 0.0,
                tension: (3.5 * (1.0 - time)).clamp(0.1, 1.0),
                gravity: 0.0,
                walls: 1.0,
            });
        }
    }

    /// Only makes space, after some boxes have grown.
    pub fn loosen(&mut self, sweeps: usize) {
        self.run(sweeps, |_| Weather { repulsion: 0.0, tension: 0.05, gravity: 0.0, walls: 1.0 });
    }

    fn run(&mut self, sweeps: usize, weather_at: impl Fn(f64) -> Weather) {
        let (mut speeds, mut near) = (vec![Vector::default(); self.nodes.len()], Vec::new());
        for sweep in 0..sweeps {
            let weather = weather_at(sweep as f64 / sweeps as f64);
            self.part_boxes(weather, &mut speeds);
            self.pull_links(weather, &mut speeds);
            self.clear_lines(&mut speeds, &mut near);
            for (node, speed) in self.nodes.iter().zip(&mut speeds) {
                let beyond = node.at.abs() + node.reach - self.bounds;
                let outward = Vector::new(beyond.x.max(0.0).copysign(node.at.x), beyond.y.max(0.0).copysign(node.at.y));
                *speed += node.drift * weather.tension
                    - node.at * weather.gravity
                    - (outward * STIFFNESS).no_longer_than(1.0) * weather.walls;
                *speed = speed.no_longer_than(TOP_SPEED);
            }
            hold_back(&mut speeds, &near);
            for (node, speed) in self.nodes.iter_mut().zip(&mut speeds) {
                node.at += *speed;
                *speed = *speed * MOMENTUM;
            }
        }
    }

    fn part_boxes(&self, weather: Weather, speeds: &mut [Vector]) {
        for (a, first) in self.nodes.iter().enumerate() {
            for (b, second) in self.nodes[..a].iter().enumerate() {
                let (apart, reach) = (first.at - second.at, first.reach + second.reach);
                let overlap = reach - apart.abs();
                let mut push = Vector::default();
                if overlap.x > 0.0 && overlap.y > 0.0 {
                    push = match overlap.x < overlap.y {
                        true => Vector::new((overlap.x * STIFFNESS).copysign(apart.x), 0.0),
                        false => Vector::new(0.0, (overlap.y * STIFFNESS).copysign(apart.y)),
                    };
                }
                if weather.repulsion > 0.0 {
                    push += apart * (weather.repulsion / (apart.dot(apart) + 4.0));
                }
                speeds[a] += push;
                speeds[b] -= push;
            }
        }
    }

    fn pull_links(&self, weather: Weather, speeds: &mut [Vector]) {
        for (&[a, b], &gap) in self.edges.iter().zip(&self.gaps) {
            let (first, second) = (&self.nodes[a], &self.nodes[b]);
            let apart = first.at - second.at;
            let between = apart.abs() - first.reach - second.reach;
            let slack = match between.x > between.y {
                true => Vector::new(between.x - gap, (between.y + OVERLAP + 1.0).max(0.0)),
                false => Vector::new((between.x + OVERLAP + 1.0).max(0.0), between.y - gap),
            };
            let pull = Vector::new(slack.x * apart.x.signum(), slack.y * apart.y.signum()) * 0.1;
            let pull = pull.no_longer_than(0.8) * weather.tension;
            speeds[a] -= pull;
            speeds[b] += pull;
        }
    }

    /// Pushes boxes off the lines that pass them, and notes each centre that a line could reach in one sweep.
    fn clear_lines(&self, speeds: &mut [Vector], near: &mut Vec<Nearness>) {
        const IN_REACH: f64 = TOP_SPEED / SHARE;
        near.clear();
        for &edge @ [a, b] in &self.edges {
            let (from, to) = (self.nodes[a].at, self.nodes[b].at);
            let (middle, half) = ((from + to) * 0.5, ((to - from) * 0.5).abs());
            for (index, node) in self.nodes.iter().enumerate() {
                let outside = (node.at - middle).abs() - half;
                let is_far = (outside.x > (node.reach.x + LANE).max(IN_REACH))
                    | (outside.y > (node.reach.y + LANE).max(IN_REACH));
                if is_far || index == a || index == b {
                    continue;
                }
                let share = node.at.share_along(from, to);
                let away = node.at - (from + (to - from) * share);
                let distance = away.length();
                let normal = away * (1.0 / distance);
                if distance < IN_REACH {
                    near.push(Nearness { node: index, edge, normal, distance });
                }
                let lacking = normal.abs().dot(node.reach) + LANE - distance;
                if lacking > 0.0 && share > 0.0 && share < 1.0 {
                    let push = normal * (lacking * STIFFNESS * 0.7);
                    speeds[index] += push;
                    speeds[a] -= push * (1.0 - share);
                    speeds[b] -= push * share;
                }
            }
        }
    }
}

/// First lets each slide along what stops it. Slowing down then keeps every limit that was met before.
fn hold_back(speeds: &mut [Vector], near: &[Nearness]) {
    for may_slide in [true, false] {
        for &Nearness { node, edge: [a, b], normal, distance } in near {
            for (mover, toward) in [(node, normal * -1.0), (a, normal), (b, normal)] {
                let (closing, most) = (speeds[mover].dot(toward), SHARE * distance);
                if closing > most {
                    speeds[mover] = if may_slide {
                        speeds[mover] - toward * (closing - most)
                    } else {
                        speeds[mover] * (most / closing)
                    };
                }
            }
        }
    }
}
