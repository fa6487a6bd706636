//! Solves a field of cracking tiles: a walk that steps on each of them exactly once.

use crate::grid::{BitBoard, Bits, each_bit};

/// Up to `most` such walks from Dot's cell, each as the bits that she steps on.
pub(crate) fn walks_over(board: BitBoard, whole: Bits, dot: Bits, most: usize) -> Vec<Vec<Bits>> {
    let mut search = WalkSearch { board, most, walk: Vec::new(), walks: Vec::new() };
    search.go_on(whole, dot);
    search.walks
}

/// In thousandths: the chance that a walk succeeds which is random, but never visibly cuts tiles off.
pub(crate) fn chance_of_a_careful_walk(board: BitBoard, whole: Bits, dot: Bits) -> u32 {
    let is_careful = |&next: &Bits| whole == next || !is_hopeless(board, whole ^ next, next);
    let steps = each_bit(board.sides(dot) & whole).filter(is_careful);
    let (sum, count) =
        steps.fold((0, 0), |(sum, count), next| (sum + chance_of_a_careful_walk(board, whole ^ next, next), count + 1));
    if whole == 0 { 1000 } else { sum / count.max(1) }
}

struct WalkSearch {
    board: BitBoard,
    most: usize,
    walk: Vec<Bits>,
    walks: Vec<Vec<Bits>>,
}

impl WalkSearch {
    fn go_on(&mut self, whole: Bits, dot: Bits) {
        if whole == 0 {
            return self.walks.push(self.walk.clone());
        }
        if is_hopeless(self.board, whole, dot) {
            return;
        }
        for next in each_bit(self.board.sides(dot) & whole) {
            if self.walks.len() < self.most {
                self.walk.push(next);
                self.go_on(whole ^ next, next);
                self.walk.pop();
            }
        }
    }
}

/// Whether the tiles are in pieces, or more than one is a dead end.
fn is_hopeless(board: BitBoard, whole: Bits, dot: Bits) -> bool {
    (whole & !board.beside_two_of(whole | dot)).count_ones() > 1
        || board.flood(whole & whole.wrapping_neg(), whole) != whole
}
