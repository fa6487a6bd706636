//! A first drawing with straight lines that don't cross, after Tutte.
//!
//! Helper points cut every face into triangles, those outside are pinned to a circle, and each other point goes to the
//! mean of its neighbours.

use super::planarity::Face;
use super::problem::Edge;
use super::vector::Vector;

const SWEEPS_BETWEEN_CHECKS: usize = 24;
const MOST_CHECKS: usize = 60;
/// A helper pulls less than a room does, so that faces keep their space.
const HELPER_PULL: f64 = 0.25;

/// Points within the unit circle. `phase`, from 0 to 1, turns them. None if they are too close to tell apart.
pub(super) fn draw(count: usize, edges: &[Edge], faces: &[Face], phase: f64) -> Option<Vec<Vector>> {
    let mut net = Net { pulls: vec![Vec::new(); count], points: vec![Vector::default(); count] };
    for &[a, b] in edges {
        net.join(a, b, 1.0);
    }
    for (index, face) in faces.iter().enumerate() {
        let has_repeats = face.iter().enumerate().any(|(at, vertex)| face[..at].contains(vertex));
        let rim = if index == 0 || has_repeats { net.line(face) } else { face.clone() };
        if index == 0 {
            for (at, &helper) in rim.iter().enumerate() {
                (net.points[helper], net.pulls[helper]) = (on_circle(phase + at as f64 / rim.len() as f64), Vec::new());
            }
        } else {
            let centre = net.add();
            for vertex in rim {
                net.join(centre, vertex, HELPER_PULL);
            }
        }
    }
    for _ in 0..MOST_CHECKS {
        for _ in 0..SWEEPS_BETWEEN_CHECKS {
            net.sweep();
        }
        if is_clear(&net.points[..count], edges) {
            net.points.truncate(count);
            return Some(net.points);
        }
    }
    None
}

#[derive(Clone)]
struct Pull {
    toward: usize,
    strength: f64,
}

struct Net {
    /// Empty for a point that is pinned.
    pulls: Vec<Vec<Pull>>,
    points: Vec<Vector>,
}

impl Net {
    fn add(&mut self) -> usize {
        self.pulls.push(Vec::new());
        self.points.push(Vector::default());
        self.points.len() - 1
    }

    fn join(&mut self, a: usize, b: usize, strength: f64) {
        self.pulls[a].push(Pull { toward: b, strength });
        self.pulls[b].push(Pull { toward: a, strength });
    }

    /// A ring of helpers along the inside of a face, one for each of its sides.
    fn line(&mut self, face: &Face) -> Vec<usize> {
        let ring: Vec<usize> = face.iter().map(|_| self.add()).collect();
        for at in 0..face.len() {
            let after = (at + 1) % face.len();
            for other in [face[at], face[after], ring[after]] {
                self.join(ring[at], other, HELPER_PULL);
            }
        }
        ring
    }

    fn sweep(&mut self) {
        for (point, pulls) in self.pulls.iter().enumerate().filter(|(_, pulls)| !pulls.is_empty()) {
            let sum = pulls.iter().fold(Vector::default(), |sum, pull| sum + self.points[pull.toward] * pull.strength);
            let mean = sum * (1.0 / pulls.iter().map(|pull| pull.strength).sum::<f64>());
            // Overshooting gets there sooner.
            self.points[point] = mean + (mean - self.points[point]) * 0.5;
        }
    }
}

/// Round a square, and then brought in to the circle: sines differ between machines.
pub(super) fn on_circle(turns: f64) -> Vector {
    let quarters = 4.0 * turns.fract();
    let point = (0..quarters as u32)
        .fold(Vector::new(1.0, 2.0 * quarters.fract() - 1.0), |point, _| Vector::new(-point.y, point.x));
    point * (1.0 / point.length())
}

fn is_clear(points: &[Vector], edges: &[Edge]) -> bool {
    let parts = |[a, b]: Edge, [c, d]: Edge| {
        let side = |point: usize| (points[b] - points[a]).cross(points[point] - points[a]);
        side(c) * side(d) < 0.0
    };
    let is_off = |vertex: usize, [a, b]: Edge| {
        let (point, from, to) = (points[vertex], points[a], points[b]);
        let away = point - (from + (to - from) * point.share_along(from, to));
        vertex == a || vertex == b || away.dot(away) > 1e-22
    };
    edges.iter().enumerate().all(|(index, &edge)| {
        edges[..index].iter().all(|&other| !(parts(edge, other) && parts(other, edge)))
            && (0..points.len()).all(|vertex| is_off(vertex, edge))
    })
}
