//! How a dungeon looks at one moment.

use super::model::Dungeon;
use super::part::{Part, PartLook, PlacedPart, Wear, are_neighbours, optics};
use super::passage::{Passage, Passages};
use super::piece::{Piece, PieceLook, PieceRole, WiredPiece};
use super::puzzle_room::PuzzleRoom;
use super::stepping::Situation;
use super::thing::{Look, Nature};
use crate::grid::Cell;
use crate::mechanism::Ray;

impl Situation<'_> {
    /// A passage's door as Dot would meet it: a barrier may be open one way and shut the other.
    pub fn passage_as_seen(&self, passage: &Passage, dot: Cell) -> Passage {
        let near = self.near_end(passage, dot);
        self.passage_between(near, if near == passage.from { passage.to } else { passage.from }).unwrap_or(*passage)
    }

    /// The end from which Dot would come to a passage. Of a one-way passage, only the first counts.
    pub fn near_end(&self, passage: &Passage, dot: Cell) -> Cell {
        let layout = &self.dungeon.layout;
        // An ambush is only ever seen from within or from its hallway, wherever she is on the map.
        let is_private = |end| self.dungeon.puzzle_in(end).is_some();
        let nearness = |end: Cell| (layout.owner(end) != layout.owner(dot), is_private(end), end.distance_squared(dot));
        if nearness(passage.to) < nearness(passage.from) && !passage.one_way { passage.to } else { passage.from }
    }

    /// The rooms, and the doors as they are now, with no things.
    pub fn scenery(&self, dot: Cell) -> Dungeon {
        let mut scenery =
            Dungeon { things: Vec::new(), start: None, passages: Passages::default(), ..self.dungeon.clone() };
        for passage in self.dungeon.passages.iter() {
            scenery.passages.add(self.passage_as_seen(passage, dot));
        }
        scenery
    }

    /// The look of a piece that is now on the cell `at`.
    pub fn look_of(&self, wired: &WiredPiece, at: Cell, dot: Cell) -> PieceLook {
        let look = wired.piece.look(wired.lock.unwrap_or_default(), self.facts[wired.fact]);
        let Some(room) = self.puzzle_room_at(at) else { return look };
        let PieceLook::Part(lock, part) = look else {
            let is_on_a_plate = room.pieces.iter().any(|other| other.piece == Piece::Plate && other.at == at);
            return if wired.piece == Piece::Block { PieceLook::Block { is_on_a_plate } } else { look };
        };
        let part = if let PartLook::Crystal { .. } = part {
            PartLook::Crystal { is_lit: self.beam_in(room).iter().any(|ray| ray.at == at) }
        } else if matches!(part, PartLook::Tile(_)) && room.is_solved(self.facts) {
            PartLook::Tile(Wear::Firm)
        } else if part == PartLook::Tile(Wear::Gone) && at == dot {
            PartLook::Tile(Wear::Cracked)
        } else {
            part
        };
        PieceLook::Part(lock, part)
    }

    fn beam_in(&self, room: &PuzzleRoom) -> Vec<Ray> {
        let parts: Vec<PlacedPart> = room.pieces.iter().map(WiredPiece::placed).collect();
        let Some((optics, mirrors)) = optics(&parts, &self.dungeon.layout[room.room]) else { return Vec::new() };
        optics.trace(|mirror| self.facts[mirrors[mirror]] == 1).collect()
    }

    /// What is drawn in puzzle rooms besides their things: beams, and the grooves between lamps.
    pub fn trimmings(&self) -> Vec<(Cell, Look)> {
        let mut trimmings = Vec::new();
        for room in self.rulebook.wiring.puzzle_rooms.iter().filter(|room| room.seal.is_some()) {
            for ray in self.beam_in(room) {
                trimmings.extend([ray.comes.opposite(), ray.goes].map(|side| (ray.at, Look::Beam(side))));
            }
            let lamps = || room.pieces.iter().filter(|wired| matches!(wired.piece, Piece::Part(Part::Lamp { .. })));
            for (a, b) in
                lamps().flat_map(|a| lamps().map(|b| (a.at, b.at))).filter(|&(a, b)| a < b && are_neighbours(a, b))
            {
                trimmings
                    .push((Cell::new(a.x.midpoint(b.x), a.y.midpoint(b.y)), Look::Groove { is_level: a.y == b.y }));
            }
        }
        trimmings
    }

    /// All the things as the circuit has left them, from the bottom up, with Dot last.
    pub fn contents(&self, dot: Option<Cell>) -> Vec<(Cell, Look)> {
        let wiring = &self.rulebook.wiring;
        let mut looks: Vec<Option<(Cell, Look)>> =
            self.dungeon.things().map(|thing| Some((thing.at, thing.look()))).collect();
        let mut blocks = Vec::new();
        for wired in &wiring.pieces {
            let (nature, is_solved) = (&self.dungeon.things[wired.thing].nature, self.facts.has(wired.solved()));
            let is_taken =
                is_solved && matches!(wired.piece.role(), PieceRole::Key | PieceRole::Carried | PieceRole::Reward);
            let look = &mut looks[wired.thing];
            if let (true, Nature::Decor { kind, .. }) = (is_taken, nature) {
                *look = Some((wired.at, Look::Searched(kind.clone())));
            } else if is_taken || wired.piece == Piece::Block || wired.piece == Piece::Quarry && is_solved {
                *look = None;
            } else if matches!(nature, Nature::Piece(_)) {
                *look = Some((wired.at, Look::Piece(self.look_of(wired, wired.at, dot.unwrap_or_default()))));
            }
        }
        for room in &wiring.puzzle_rooms {
            if let Some(block) = room.pieces.iter().find(|wired| wired.piece == Piece::Block) {
                blocks.extend(room.blocks(self.facts).map(|at| (at, Look::Piece(self.look_of(block, at, at)))));
            }
        }
        self.trimmings()
            .into_iter()
            .chain(looks.into_iter().flatten())
            .chain(blocks)
            .chain(dot.map(|dot| (dot, Look::Dot)))
            .collect()
    }
}
