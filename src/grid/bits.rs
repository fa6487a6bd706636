//! Sets of cells of a small region, each in one number, for searches that handle thousands of them.

use super::cell::Cell;
use super::direction::Direction;
use super::region::Region;

/// A bit for each cell, by [`BitBoard::bit`].
pub(crate) type Bits = u128;

#[derive(Clone, Copy, Debug)]
pub(crate) struct BitBoard {
    region: Region,
    /// One more than the width, so that a step off one side doesn't come in at the other.
    stride: u32,
}

impl BitBoard {
    /// None if the region is too large.
    pub fn over(region: Region) -> Option<Self> {
        let stride = region.width as u32 + 1;
        (stride * region.height as u32 <= Bits::BITS && stride < Bits::BITS).then_some(Self { region, stride })
    }

    /// The cell must be inside.
    pub fn bit(self, cell: Cell) -> Bits {
        1 << ((cell.y - self.region.y) as u32 * self.stride + (cell.x - self.region.x) as u32)
    }

    pub fn bits(self, cells: impl IntoIterator<Item = Cell>) -> Bits {
        cells.into_iter().fold(0, |bits, cell| bits | self.bit(cell))
    }

    /// That of the lowest bit.
    pub fn cell(self, bits: Bits) -> Cell {
        let index = bits.trailing_zeros();
        Cell::new(self.region.x + (index % self.stride) as i32, self.region.y + (index / self.stride) as i32)
    }

    #[inline]
    pub fn stepped(self, bits: Bits, direction: Direction) -> Bits {
        match direction {
            Direction::North => bits >> self.stride,
            Direction::East => bits << 1,
            Direction::South => bits << self.stride,
            Direction::West => bits >> 1,
        }
    }

    #[inline]
    pub fn sides(self, bits: Bits) -> Bits {
        bits << 1 | bits >> 1 | bits << self.stride | bits >> self.stride
    }

    /// The cells that have two or more of their sides in `bits`.
    #[inline]
    pub fn beside_two_of(self, bits: Bits) -> Bits {
        let [north, east, south, west] = Direction::ALL.map(|side| self.stepped(bits, side));
        (north | south) & (east | west) | north & south | east & west
    }

    /// All of `open` that hangs together with `from`.
    #[inline]
    pub fn flood(self, mut from: Bits, open: Bits) -> Bits {
        loop {
            let wider = from | self.sides(from) & open;
            if wider == from {
                return from;
            }
            from = wider;
        }
    }
}

/// Each bit of a set by itself, lowest first.
#[inline]
pub(crate) fn each_bit(mut bits: Bits) -> impl Iterator<Item = Bits> {
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
