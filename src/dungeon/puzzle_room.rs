//! Rooms that can be reset: those with blocks, ice or an invented puzzle.

use std::collections::BTreeSet;

use super::layout::RoomId;
use super::model::Dungeon;
use super::part::Part;
use super::passage::Door;
use super::piece::{Piece, PieceRole, WiredPiece};
use super::puzzle::PuzzleKind;
use crate::grid::{Cell, Grid, Region};
use crate::mechanism::{Circuit, Fact, Facts, Reading};

/// The most ways into such a room that the fact of Dot's entry can tell apart.
pub(crate) const MOST_PORTS: usize = u8::MAX as usize - 1;

#[derive(Clone, Debug)]
pub(crate) struct PuzzleRoom {
    pub room: RoomId,
    /// The cells at which Dot can come to be in it: by a passage, by a portal, or by starting there.
    pub ports: Vec<Cell>,
    /// For each cell, the fact that is 1 while a block is on it. Empty in a room with no block.
    blocks: Grid<Option<Fact>>,
    /// What a reset puts back.
    pub resets: Vec<Reading>,
    /// All that it holds.
    pub pieces: Vec<WiredPiece>,
    /// That of its invented puzzle.
    pub seal: Option<WiredPiece>,
}

impl PuzzleRoom {
    pub(super) fn all(dungeon: &Dungeon, pieces: &[WiredPiece], circuit: &mut Circuit) -> Vec<Self> {
        let movers = pieces.iter().filter(|wired| wired.piece == Piece::Block || wired.piece.is_a_seal());
        let cells = movers.map(|wired| wired.at).chain(dungeon.ice.iter().copied());
        let rooms: BTreeSet<RoomId> = cells.filter_map(|cell| dungeon.layout.owner(cell)).collect();
        rooms.into_iter().map(|room| Self::new(room, dungeon, pieces, circuit)).collect()
    }

    fn new(room: RoomId, dungeon: &Dungeon, pieces: &[WiredPiece], circuit: &mut Circuit) -> Self {
        let is_inside = |cell: Cell| dungeon.layout.owner(cell) == Some(room);
        let pieces: Vec<WiredPiece> = pieces.iter().copied().filter(|wired| is_inside(wired.at)).collect();
        let seal = pieces.iter().copied().find(|wired| wired.piece.is_a_seal());

        let ends = dungeon.passages.iter().filter(|passage| passage.door != Some(Door::Window));
        let portals = pieces.iter().filter(|wired| matches!(wired.piece, Piece::Portal { .. })).map(|wired| wired.at);
        let mut ports: Vec<Cell> = ends
            .flat_map(|passage| [passage.from, passage.to])
            .chain(portals)
            .chain(dungeon.start)
            .filter(|&cell| is_inside(cell))
            .collect();
        ports.sort_unstable();
        ports.dedup();

        let homes: BTreeSet<Cell> =
            pieces.iter().filter(|wired| wired.piece == Piece::Block).map(|wired| wired.at).collect();
        let (mut blocks, mut facts) = (Grid::new(Region::default(), None), Vec::new());
        if !homes.is_empty() {
            blocks = Grid::new(dungeon.layout[room].bounds(), None);
            for &cell in dungeon.layout[room].cells() {
                blocks[cell] = Some(circuit.add_fact(homes.contains(&cell).into()));
                facts.extend(blocks[cell]);
            }
        }
        // A seal and plates are done for good.
        let parts =
            pieces.iter().filter(|wired| wired.piece.role() == PieceRole::Fixture && wired.piece.part().is_some());
        facts.extend(parts.map(|wired| wired.fact));
        let resets = facts.into_iter().map(|fact| fact.at(circuit.start()[fact])).collect();
        Self { room, ports, blocks, resets, pieces, seal }
    }

    /// None for a room whose blocks or ice are only in the way.
    pub fn kind(&self) -> Option<PuzzleKind> {
        if let Some(Piece::Part(Part::Seal(kind))) = self.seal.map(|seal| seal.piece) {
            return Some(kind);
        }
        self.pieces.iter().any(|wired| wired.piece == Piece::Plate).then_some(PuzzleKind::Blocks)
    }

    /// The reading that says that a block is on the cell. None where there never is one.
    pub fn covering(&self, cell: Cell) -> Option<Reading> {
        self.blocks.at(cell).map(|fact| fact.at(1))
    }

    #[inline]
    pub fn has_a_block(&self, cell: Cell, facts: &Facts) -> bool {
        self.blocks.at(cell).is_some_and(|fact| facts[fact] == 1)
    }

    pub fn blocks<'a>(&'a self, facts: &'a Facts) -> impl Iterator<Item = Cell> + 'a {
        self.blocks.region().cells().filter(|&cell| self.has_a_block(cell, facts))
    }

    pub fn is_solved(&self, facts: &Facts) -> bool {
        let mut goals = self
            .pieces
            .iter()
            .filter(|wired| self.seal.map_or(wired.piece == Piece::Plate, |seal| seal.device == wired.device));
        goals.clone().next().is_some() && goals.all(|wired| facts.has(wired.solved()))
    }

    /// Whether a tile there has fallen away.
    pub fn has_a_hole(&self, cell: Cell, facts: &Facts) -> bool {
        self.tile_on(cell).is_some_and(|tile| facts.has(tile.solved())) && !self.is_solved(facts)
    }

    pub fn tile_on(&self, cell: Cell) -> Option<&WiredPiece> {
        self.seal.and(self.pieces.iter().find(|wired| wired.at == cell && wired.piece == Piece::Part(Part::Tile)))
    }

    /// The values of all that a reset puts back, in the order of `resets`.
    pub fn arrangement(&self, facts: &Facts) -> Vec<u8> {
        self.resets.iter().map(|reading| facts[reading.fact]).collect()
    }

    pub fn is_as_built(&self, facts: &Facts) -> bool {
        self.resets.iter().all(|&reading| facts.has(reading))
    }
}
