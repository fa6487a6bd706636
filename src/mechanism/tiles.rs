//! Solves a field of cracking tiles: a walk that steps on each of them exactly once.

use crate::grid::{BitBoard, Bits, Direction, each_bit};

/// Up to `most` such walks from Dot's cell, each as the bits that she steps on.
pub(crate) fn walks_over(board: BitBoard, whole: Bits, dot: Bits, most: usize) -> Vec<Vec<Bits>> {
    let mut search = WalkSearch { board, most, walk: Vec::new(), walks: Vec::new() };
    search.go_on(whole, dot);
    search.walks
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
        if self.is_hopeless(whole, dot) {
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

    /// Whether the tiles are in pieces, or more than one is a dead end.
    fn is_hopeless(&self, whole: Bits, dot: Bits) -> bool {
        let [north, east, south, west] = Direction::ALL.map(|side| self.board.stepped(whole | dot, side));
        let has_two_sides = (north | south) & (east | west) | north & south | east & west;
        (whole & !has_two_sides).count_ones() > 1 || self.board.flood(whole & whole.wrapping_neg(), whole) != whole
    }
}
