//! Lays one block flat by adding a path at a time, after Demoucron, Malgrange and Pertuiset.

use rand::RngExt;

use super::blocks::blocks;
use super::problem::{Edge, Neighbours};
use crate::random::{Dice, Stream};

/// Its vertices in order. All faces run the same way round.
pub(super) type Face = Vec<usize>;

/// None if the block can't lie flat. Where a path may go in several faces, it keeps one face as heavy as it can.
pub(super) fn faces(edges: &[Edge], weights: &[u64], dice: &mut Dice) -> Option<Vec<Face>> {
    let first = dice.random_range(0..edges.len() as u32) as usize;
    let mut laying = Laying {
        graph: Neighbours::new(weights.len(), edges),
        has_edge: vec![false; edges.len()],
        faces_at: vec![Vec::new(); weights.len()],
        faces: Vec::new(),
    };
    laying.has_edge[first] = true;
    laying.set_face(0, edges[first].to_vec());
    let weigh = |vertices: &[usize]| vertices.iter().map(|&vertex| weights[vertex]).sum::<u64>();
    loop {
        let mut fragments = laying.fragments(edges);
        let Some(fewest) = fragments.iter().map(|fragment| fragment.faces.len().min(2)).min() else {
            return Some(laying.faces);
        };
        fragments.retain(|fragment| fragment.faces.len().min(2) == fewest);
        let Fragment { path, faces } = &fragments[dice.random_range(0..fragments.len() as u32) as usize];
        let heavy: Vec<u64> = laying.faces.iter().map(|face| weigh(face)).collect();
        let merit = |&face: &usize| {
            let others = heavy.iter().enumerate().filter(|&(other, _)| other != face).map(|(_, &weight)| weight);
            (others.chain(split(&laying.faces[face], path).map(|half| weigh(&half))).max(), laying.faces[face].len())
        };
        laying.add(path, faces.iter().copied().max_by_key(merit)?);
    }
}

/// Edges without which the graph lies flat, and none of which could then be put back. It stops when it has `most`.
pub(super) fn edges_too_many(count: usize, edges: &[Edge], most: usize) -> Vec<usize> {
    let (weights, mut dice) = (vec![1; count], Stream::new(0).dice());
    let mut lies_flat = |edges: &[Edge]| {
        let all = blocks(&Neighbours::new(count, edges));
        let of = |block: &Vec<usize>| block.iter().map(|&edge| edges[edge]).collect::<Vec<Edge>>();
        all.iter().all(|block| faces(&of(block), &weights, &mut dice).is_some())
    };
    // Runs of edges are tried whole, and halved only when they fail.
    let (mut kept, mut refused, mut runs) = (Vec::new(), Vec::new(), Vec::from_iter(Some(0..edges.len())));
    while let Some(run) = runs.pop()
        && refused.len() < most
    {
        kept.extend(&edges[run.clone()]);
        if !lies_flat(&kept) {
            kept.truncate(kept.len() - run.len());
            match run.len() {
                1 => refused.push(run.start),
                length => runs.extend([run.start + length / 2..run.end, run.start..run.start + length / 2]),
            }
        }
    }
    refused
}

struct Laying {
    graph: Neighbours,
    has_edge: Vec<bool>,
    /// By vertex. Empty for one that is not laid yet.
    faces_at: Vec<Vec<usize>>,
    faces: Vec<Face>,
}

/// A piece of what is left to lay, which must go whole into one face.
struct Fragment {
    /// Through it, between two vertices that are laid.
    path: Vec<usize>,
    faces: Vec<usize>,
}

impl Laying {
    fn set_face(&mut self, index: usize, face: Face) {
        self.faces.resize(self.faces.len().max(index + 1), Vec::new());
        for &vertex in &self.faces[index] {
            self.faces_at[vertex].retain(|&other| other != index);
        }
        for &vertex in &face {
            self.faces_at[vertex].push(index);
        }
        self.faces[index] = face;
    }

    fn add(&mut self, path: &[usize], face: usize) {
        let [first, second] = split(&self.faces[face], path);
        self.set_face(face, first);
        self.set_face(self.faces.len(), second);
        for pair in path.windows(2) {
            for near in self.graph.of(pair[0]).iter().filter(|near| near.vertex == pair[1]) {
                self.has_edge[near.edge] = true;
            }
        }
    }

    fn fragments(&self, edges: &[Edge]) -> Vec<Fragment> {
        let is_laid = |vertex: usize| !self.faces_at[vertex].is_empty();
        let (mut came_from, mut fragments) = (vec![None; self.graph.count()], Vec::new());
        for (_, &[a, b]) in edges.iter().enumerate().filter(|&(edge, _)| !self.has_edge[edge]) {
            let [from, to] = if is_laid(a) { [a, b] } else { [b, a] };
            if !is_laid(from) || came_from[to].is_some() {
                continue;
            }
            let (mut path, mut faces, mut waiting, mut next) = (Vec::new(), self.faces_at[from].clone(), Vec::new(), 0);
            let mut meet = |vertex: usize, before: usize, waiting: &mut Vec<usize>| {
                if is_laid(vertex) {
                    faces.retain(|face| self.faces_at[vertex].contains(face));
                    if path.is_empty() && vertex != from {
                        path.push(vertex);
                        path.extend(std::iter::successors(Some(before), |&vertex| came_from[vertex]));
                    }
                } else if came_from[vertex].is_none() {
                    came_from[vertex] = Some(before);
                    waiting.push(vertex);
                }
            };
            meet(to, from, &mut waiting);
            while let Some(&vertex) = waiting.get(next) {
                for near in self.graph.of(vertex) {
                    meet(near.vertex, vertex, &mut waiting);
                }
                next += 1;
            }
            fragments.push(Fragment { path, faces });
        }
        fragments
    }
}

/// The two faces that a path across one makes of it.
fn split(face: &Face, path: &[usize]) -> [Face; 2] {
    let (first, last, inner) = (path[0], path[path.len() - 1], &path[1..path.len() - 1]);
    let arc = |from: usize, to: usize| {
        face.iter()
            .copied()
            .cycle()
            .skip_while(move |&vertex| vertex != from)
            .take_while(move |&vertex| vertex != to)
            .chain([to])
    };
    [
        arc(first, last).chain(inner.iter().rev().copied()).collect(),
        arc(last, first).chain(inner.iter().copied()).collect(),
    ]
}
