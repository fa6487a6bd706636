//! Parts a graph at the vertices whose loss would disconnect it.

use super::problem::Neighbours;

/// The edges of each block: a single edge on no cycle, or all that share cycles.
pub(super) fn blocks(graph: &Neighbours) -> Vec<Vec<usize>> {
    let mut search = Search { graph, depths: vec![None; graph.count()], edges: Vec::new(), blocks: Vec::new() };
    for vertex in 0..graph.count() {
        if search.depths[vertex].is_none() {
            search.visit(vertex, 0);
        }
    }
    search.blocks
}

struct Search<'a> {
    graph: &'a Neighbours,
    depths: Vec<Option<usize>>,
    /// Those that are in no block yet.
    edges: Vec<usize>,
    blocks: Vec<Vec<usize>>,
}

impl Search<'_> {
    /// Gives the least depth that an edge leads to from the vertex or from below it.
    fn visit(&mut self, vertex: usize, depth: usize) -> usize {
        self.depths[vertex] = Some(depth);
        let mut least = depth;
        for near in self.graph.of(vertex) {
            match self.depths[near.vertex] {
                None => {
                    let before = self.edges.len();
                    self.edges.push(near.edge);
                    let below = self.visit(near.vertex, depth + 1);
                    if below >= depth {
                        self.blocks.push(self.edges.split_off(before));
                    }
                    least = least.min(below);
                }
                Some(above) if above + 1 < depth => {
                    self.edges.push(near.edge);
                    least = least.min(above);
                }
                Some(_) => {}
            }
        }
        least
    }
}
