//! Decides what lies inside what, so that as much as can be lies outside.

use std::collections::VecDeque;

use rand::seq::SliceRandom;

use super::blocks::blocks;
use super::planarity::{Face, faces};
use super::problem::{Edge, Neighbours};
use crate::random::Dice;

/// Of so many ways to lay a block flat, the one with the least strain is taken.
const TRIES: usize = 12;
/// The vertex by which a block hangs on the others outweighs all else.
const HINGE: u64 = 1 << 40;

/// The faces of a connected graph, the outer one first. A vertex may come more than once in a face.
///
/// None if it can't lie flat. A vertex's weight says how much it wants to be on the outside.
pub(super) fn embed(edges: &[Edge], weights: &[u64], dice: &mut Dice) -> Option<Vec<Face>> {
    let graph = Neighbours::new(weights.len(), edges);
    let mut waiting = blocks(&graph);
    waiting.shuffle(dice);
    let root = (0..waiting.len()).max_by_key(|&block| waiting[block].len())?;
    let mut queue = VecDeque::from([(waiting.swap_remove(root), None)]);
    // A dart is an edge in one direction: twice its index, and one more if it runs backward.
    let head = |dart: usize| edges[dart / 2][1 - dart % 2];
    let dart = |from: usize, to: usize| {
        let edge = graph.of(from).iter().find(|near| near.vertex == to).map_or(0, |near| near.edge);
        2 * edge + usize::from(edges[edge][0] != from)
    };
    // By vertex: the dart into it after which the blocks that hang on it go.
    let (mut next, mut corners, mut outer) = (vec![0; 2 * edges.len()], vec![None; weights.len()], None);
    while let Some((block, hinge)) = queue.pop_front() {
        for (index, face) in lay_block(&graph, edges, &block, weights, hinge, dice)?.iter().enumerate() {
            let darts: Vec<usize> = (0..face.len()).map(|at| dart(face[at], face[(at + 1) % face.len()])).collect();
            for (at, &dart) in darts.iter().enumerate() {
                next[dart] = darts[(at + 1) % darts.len()];
            }
            outer.get_or_insert(darts[0]);
            for dart in darts {
                let vertex = head(dart);
                match corners[vertex] {
                    Some(corner) if index == 0 && hinge == Some(vertex) => next.swap(corner, dart),
                    Some(_) => {}
                    None => {
                        corners[vertex] = Some(dart);
                        let hanging =
                            waiting.extract_if(.., |block| block.iter().any(|&edge| edges[edge].contains(&vertex)));
                        queue.extend(hanging.map(|block| (block, Some(vertex))));
                    }
                }
            }
        }
    }
    let mut seen = vec![false; next.len()];
    let mut walk = |first: usize| -> Face {
        let darts = std::iter::successors(Some(first), |&dart| Some(next[dart]));
        darts.take_while(|&dart| !std::mem::replace(&mut seen[dart], true)).map(head).collect()
    };
    Some(outer.into_iter().chain(0..next.len()).map(&mut walk).filter(|face| !face.is_empty()).collect())
}

/// Its outer face first, and then the others from the longest on, which have the most space.
fn lay_block(
    graph: &Neighbours,
    edges: &[Edge],
    block: &[usize],
    weights: &[u64],
    hinge: Option<usize>,
    dice: &mut Dice,
) -> Option<Vec<Face>> {
    let own: Vec<Edge> = block.iter().map(|&edge| edges[edge]).collect();
    if let [only] = own[..] {
        return Some(vec![only.to_vec()]);
    }
    let (mut is_own, mut loads) = (vec![false; edges.len()], vec![0; weights.len()]);
    for &edge in block {
        is_own[edge] = true;
    }
    for &vertex in own.as_flattened() {
        if loads[vertex] == 0 {
            let hanging: u64 = graph.reached(vertex, |edge| !is_own[edge]).iter().map(|&other| weights[other]).sum();
            loads[vertex] = if hinge == Some(vertex) { HINGE } else { hanging };
        }
    }
    // A long way round matters more than a heavy corner.
    let merits: Vec<u64> = loads.iter().map(|&load| 1 + load.isqrt()).collect();
    let mut best: Option<(u64, Vec<Face>)> = None;
    for _ in 0..TRIES.min(1 + own.len() / 3) {
        let mut faces = faces(&own, &merits, dice)?;
        let may_be_outer = |&face: &usize| hinge.is_none_or(|hinge| faces[face].contains(&hinge));
        let beyond = faces_beyond(&faces, weights.len());
        let (strain, outer) =
            (0..faces.len()).filter(may_be_outer).map(|face| (strain(&faces, &beyond, face, &loads), face)).min()?;
        faces.swap(0, outer);
        if best.as_ref().is_none_or(|(least, _)| strain < *least) {
            best = Some((strain, faces));
        }
    }
    let (_, mut best) = best?;
    best[1..].sort_by_key(|face| std::cmp::Reverse(face.len()));
    Some(best)
}

/// For each face, the face on the other side of each of its edges.
fn faces_beyond(faces: &[Face], count: usize) -> Vec<Vec<usize>> {
    let sides = |face: &Face| (0..face.len()).map(|at| [face[at], face[(at + 1) % face.len()]]).collect::<Vec<Edge>>();
    let mut leaving = vec![Vec::new(); count];
    for (index, face) in faces.iter().enumerate() {
        for [from, to] in sides(face) {
            leaving[from].push((to, index));
        }
    }
    let beyond = |[from, to]: Edge| leaving[to].iter().find(|&&(head, _)| head == from).map_or(0, |&(_, face)| face);
    faces.iter().map(|face| sides(face).into_iter().map(beyond).collect()).collect()
}

/// A guess at how far links must stretch with that face outside. It peels the faces off in rings, and sums up by how
/// much each ring's edges fall short of going round what is left inside.
fn strain(faces: &[Face], beyond: &[Vec<usize>], outer: usize, loads: &[u64]) -> u64 {
    let (mut ring, mut is_peeled, mut is_out) = (vec![outer], vec![false; faces.len()], vec![false; loads.len()]);
    let mut inside: u64 = loads.iter().sum();
    let mut strain = 0;
    is_peeled[outer] = true;
    while !ring.is_empty() {
        for &vertex in ring.iter().flat_map(|&face| &faces[face]) {
            inside -= if std::mem::replace(&mut is_out[vertex], true) { 0 } else { loads[vertex] };
        }
        let mut next: Vec<usize> =
            ring.iter().flat_map(|&face| &beyond[face]).copied().filter(|&face| !is_peeled[face]).collect();
        strain += inside + 4 * ((20 * inside).isqrt() + 4 * inside.min(1)).saturating_sub(next.len() as u64);
        next.retain(|&face| !std::mem::replace(&mut is_peeled[face], true));
        ring = next;
    }
    strain
}
