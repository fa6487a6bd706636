//! A puzzle's room, before it has a place.

use crate::building::services::draws::Draws;
use crate::dungeon::{Footing, Nature, Part, Piece};
use crate::grid::{BitBoard, Bits, Cell, Direction, Region, each_bit, pieces};

/// Until it is posed, its entrance is at the bottom.
#[derive(Clone, Debug)]
pub(crate) struct Invention {
    pub floor: Vec<Cell>,
    pub ice: Vec<Cell>,
    pub things: Vec<(Cell, Nature)>,
    pub entrance: Cell,
    /// The way out of the entrance.
    pub outward: Direction,
    /// Of its shortest solution.
    pub length: u32,
}

pub(super) struct Candidate {
    pub invention: Invention,
    /// How much is dull or ugly about it. At 0 it is taken.
    pub faults: u32,
}

impl Invention {
    /// `entrance` is a nook below the field.
    pub(super) fn new(field: impl IntoIterator<Item = Cell>, entrance: Cell, length: u32) -> Self {
        let floor = field.into_iter().filter(|&cell| cell != entrance).chain([entrance]).collect();
        Self { floor, ice: Vec::new(), things: Vec::new(), entrance, outward: Direction::South, length }
    }

    pub(super) fn with(mut self, pieces: impl IntoIterator<Item = (Cell, Piece)>) -> Self {
        self.things.extend(pieces.into_iter().map(|(cell, piece)| (cell, Nature::Piece(piece))));
        self
    }

    /// Whether Dot can walk to every free cell, and to a side of every solid part.
    pub(super) fn is_walkable(&self) -> bool {
        let solid: Vec<Cell> = self
            .things
            .iter()
            .filter(|(_, nature)| nature.footing() == Footing::Solid)
            .map(|&(cell, _)| cell)
            .collect();
        let free: Vec<Cell> = self.floor.iter().copied().filter(|cell| !solid.contains(cell)).collect();
        pieces(&free).len() == 1 && solid.iter().all(|cell| cell.sides().iter().any(|side| free.contains(side)))
    }

    /// `pose` is one of the eight ways to rotate and mirror; 0 is as made.
    pub fn posed(&self, pose: usize) -> Self {
        let posed = |cell: Cell| {
            let (x, y) = (if pose & 1 == 0 { cell.x } else { -cell.x }, if pose & 2 == 0 { cell.y } else { -cell.y });
            if pose & 4 == 0 { Cell::new(x, y) } else { Cell::new(y, x) }
        };
        let turned = |side: Direction| Cell::default().direction_to(posed(Cell::default().step(side))).unwrap_or(side);
        let thing = |(cell, nature): &(Cell, Nature)| {
            let nature = if let Nature::Piece(Piece::Part(Part::Beacon(heading))) = *nature {
                Nature::Piece(Piece::Part(Part::Beacon(turned(heading))))
            } else if let Nature::Piece(Piece::Part(Part::Mirror { is_rising })) = *nature {
                Nature::Piece(Piece::Part(Part::Mirror { is_rising: is_rising != ((pose & 3).count_ones() == 1) }))
            } else {
                nature.clone()
            };
            (posed(*cell), nature)
        };
        Self {
            floor: self.floor.iter().copied().map(posed).collect(),
            ice: self.ice.iter().copied().map(posed).collect(),
            things: self.things.iter().map(thing).collect(),
            entrance: posed(self.entrance),
            outward: turned(self.outward),
            length: self.length,
        }
    }
}

/// The rectangle in which a puzzle is made. Its entrance lies in the row below, which the board covers too.
pub(super) struct Field {
    pub region: Region,
    pub board: BitBoard,
    pub entrance: Cell,
}

impl Field {
    pub fn new(width: i32, height: i32, entrance: i32) -> Option<Self> {
        let board = BitBoard::over(Region::new(0, 0, width, height + 1))?;
        Some(Self { region: Region::new(0, 0, width, height), board, entrance: Cell::new(entrance, height) })
    }

    /// With the entrance.
    pub fn all(&self) -> Bits {
        self.board.bits(self.region.cells().chain([self.entrance]))
    }

    pub fn any_cell(&self, draws: &mut Draws) -> Cell {
        Cell::new(draws.between(0, self.region.width - 1), draws.between(0, self.region.height - 1))
    }

    pub fn mirrored(&self, cell: Cell) -> Cell {
        Cell::new(self.region.width - 1 - cell.x, cell.y)
    }

    pub fn hangs_together(&self, floor: Bits) -> bool {
        let entrance = self.board.bit(self.entrance);
        floor & entrance != 0 && self.board.flood(entrance, floor) == floor
    }

    pub fn cells(&self, bits: Bits) -> impl Iterator<Item = Cell> + use<> {
        let board = self.board;
        each_bit(bits).map(move |bit| board.cell(bit))
    }

    /// Those of `floor` that have only one side in it, but for the entrance.
    pub fn dead_ends(&self, floor: Bits) -> Bits {
        floor & !self.board.beside_two_of(floor) & !self.board.bit(self.entrance)
    }
}
