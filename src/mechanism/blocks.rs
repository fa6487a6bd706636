//! Solves one room of blocks alone.
//!
//! A state is where the blocks are and which cells Dot can walk to, and a move is one push. The search is best first,
//! by the pushes that each block is from the nearest plate. It drops states in which a block can never be of use again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{BitBoard, Bits, Cell, Direction, each_bit};

pub(crate) const MOST_BLOCK_STATES: usize = 400_000;
/// The distance of a cell from which no block comes to a plate.
const NEVER: u8 = u8::MAX;

pub(crate) struct BlockRoom {
    board: BitBoard,
    floor: Bits,
    pub plates: Bits,
    /// By bit: the fewest pushes from there to a plate, with no other block about.
    distances: [u8; Bits::BITS as usize],
    /// The cells from which a block can come to a plate.
    live: Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BlockState {
    pub blocks: Bits,
    /// Where Dot can walk.
    pub reach: Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub block: Cell,
    pub direction: Direction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BlockGoal {
    /// A block on every plate, by the fewest pushes.
    PlatesSoonest,
    /// The same by any number, which is much sooner found.
    Plates,
    /// Dot on that cell.
    Reach(Cell),
}

/// A search has passed its limit, and can't tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TooManyStates;

struct Found {
    state: BlockState,
    pushes: u32,
    came: Option<(u32, Push)>,
}

impl BlockRoom {
    pub fn new(board: BitBoard, floor: Bits, plates: Bits) -> Self {
        let mut room = Self { board, floor, plates, distances: [NEVER; Bits::BITS as usize], live: 0 };
        let (mut frontier, mut distance) = (plates, 0);
        while frontier != 0 {
            for bit in each_bit(frontier) {
                room.distances[bit.trailing_zeros() as usize] = distance;
            }
            room.live |= frontier;
            let pulled =
                |side: Direction| board.stepped(frontier, side) & floor & board.stepped(floor, side.opposite());
            frontier = Direction::ALL.into_iter().fold(0, |bits, side| bits | pulled(side)) & !room.live;
            distance += 1;
        }
        room
    }

    #[inline]
    pub fn state(&self, blocks: Bits, dot: Bits) -> BlockState {
        BlockState { blocks, reach: self.board.flood(dot, self.floor & !blocks) }
    }

    /// The pushes, or none if there are none that will do.
    pub fn solve(&self, start: BlockState, goal: BlockGoal) -> Result<Option<Vec<Push>>, TooManyStates> {
        let needs_every_block =
            !matches!(goal, BlockGoal::Reach(_)) && start.blocks.count_ones() <= self.plates.count_ones();
        let targets = if needs_every_block { self.live } else { self.floor };
        let mut found = vec![Found { state: start, pushes: 0, came: None }];
        // Only looked up, never walked, so its order reaches no result.
        let mut fewest: FxHashMap<BlockState, u32> = FxHashMap::from_iter([(start, 0)]);
        let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
        while let Some((_, index)) = queue.pop() {
            let Found { state, pushes, .. } = found[index as usize];
            if self.has_met(goal, state) {
                let trail =
                    std::iter::successors(found[index as usize].came, |&(before, _)| found[before as usize].came);
                let mut pushes: Vec<Push> = trail.map(|(_, push)| push).collect();
                pushes.reverse();
                return Ok(Some(pushes));
            }
            if found.len() > MOST_BLOCK_STATES {
                return Err(TooManyStates);
            }
            for direction in Direction::ALL {
                let has_room = self.board.stepped(targets & !state.blocks, direction.opposite());
                for block in each_bit(state.blocks & self.board.stepped(state.reach, direction) & has_room) {
                    let target = self.board.stepped(block, direction);
                    let blocks = state.blocks ^ block ^ target;
                    if needs_every_block && self.is_frozen(blocks) {
                        continue;
                    }
                    let next = self.state(blocks, block);
                    let known = fewest.entry(next).or_insert(u32::MAX);
                    if *known != u32::MAX && (goal != BlockGoal::PlatesSoonest || *known <= pushes + 1) {
                        continue;
                    }
                    *known = pushes + 1;
                    let left = if needs_every_block { self.least_pushes(blocks) } else { 0 };
                    let haste = if goal == BlockGoal::Plates { 8 } else { 1 };
                    queue.push((Reverse(pushes + 1 + haste * left), found.len() as u32));
                    let push = Push { block: self.board.cell(block), direction };
                    found.push(Found { state: next, pushes: pushes + 1, came: Some((index, push)) });
                }
            }
        }
        Ok(None)
    }

    fn has_met(&self, goal: BlockGoal, state: BlockState) -> bool {
        match goal {
            BlockGoal::Plates | BlockGoal::PlatesSoonest => self.plates & !state.blocks == 0,
            BlockGoal::Reach(cell) => state.reach & self.board.bit(cell) != 0,
        }
    }

    /// What it would take if each block went straight to its nearest plate.
    pub fn least_pushes(&self, blocks: Bits) -> u32 {
        each_bit(blocks).map(|block| u32::from(self.distances[block.trailing_zeros() as usize])).sum()
    }

    /// Whether a block that is on no plate can never move again: walls and other such blocks hold it on both axes.
    fn is_frozen(&self, blocks: Bits) -> bool {
        let mut held = blocks;
        while held & !self.plates != 0 {
            let open = self.floor & !held;
            let moves_along = |side: Direction| {
                let [ahead, behind] = [side, side.opposite()].map(|side| self.board.stepped(open, side));
                ahead & behind & (self.board.stepped(self.live, side) | self.board.stepped(self.live, side.opposite()))
            };
            let loose = held & (moves_along(Direction::North) | moves_along(Direction::East));
            if loose == 0 {
                return true;
            }
            held ^= loose;
        }
        false
    }

    /// Every state from which the plates can be covered within so many pushes, by the fewest that it takes. It pulls
    /// the blocks off the plates, breadth first, and stops early once it has `most_states`.
    pub fn states_by_pushes(&self, most_pushes: usize, most_states: usize) -> Vec<Vec<BlockState>> {
        let mut solved = Vec::new();
        let mut left = self.floor & !self.plates;
        while let Some(dot) = each_bit(left).next() {
            let state = self.state(self.plates, dot);
            left &= !state.reach;
            solved.push(state);
        }
        let mut seen: FxHashSet<BlockState> = solved.iter().copied().collect();
        let mut layers = vec![solved];
        while layers.len() <= most_pushes && seen.len() < most_states {
            let mut layer = Vec::new();
            for state in &layers[layers.len() - 1] {
                for direction in Direction::ALL {
                    let stances = state.reach & self.board.stepped(state.reach, direction.opposite());
                    for stance in each_bit(stances & self.board.stepped(state.blocks, direction)) {
                        let blocks = state.blocks ^ self.board.stepped(stance, direction.opposite()) ^ stance;
                        let before = self.state(blocks, self.board.stepped(stance, direction));
                        if seen.insert(before) {
                            layer.push(before);
                        }
                    }
                }
            }
            if layer.is_empty() {
                break;
            }
            layers.push(layer);
        }
        layers
    }
}
