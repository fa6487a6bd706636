//! What comes of a move of Dot's: pushes, slides, portals and resets. The proof and the game both run these.

use super::model::Dungeon;
use super::piece::{Piece, WiredPiece};
use super::puzzle_room::PuzzleRoom;
use super::stepping::{Mobility, Passing, Rulebook, Situation};
use crate::grid::{Cell, Direction};
use crate::mechanism::{DeviceId, Facts, Firing, Response, Trigger};

/// One move, as a search or a solution makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// A door that yields, and that costs nothing, is opened first.
    Step(Direction),
    /// She uses what is on that cell, or the door before it, and stays where she is.
    Fire {
        device: DeviceId,
        at: Cell,
    },
    Reset,
}

/// All that one step comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stride {
    pub from: Cell,
    /// Each cell that she steps on, slides over or comes out at. Never empty.
    pub path: Vec<Cell>,
    /// Where the block goes that was on the first of them.
    pub pushed_to: Option<Cell>,
    pub takes_a_portal: bool,
}

impl Stride {
    pub fn landing(&self) -> Cell {
        self.path[self.path.len() - 1]
    }
}

impl Situation<'_> {
    /// What a step comes to once the border has let Dot by. None if the cell stays filled.
    pub fn stride(&self, from: Cell, direction: Direction) -> Option<Stride> {
        let (layout, mut at) = (&self.dungeon.layout, from.step(direction));
        let stays_inside = |cell: Cell| layout.sides(cell).own_room.has(direction);
        let mut stride = Stride { from, path: vec![at], pushed_to: None, takes_a_portal: false };
        if self.puzzle_room_at(at).is_some_and(|room| room.has_a_block(at, self.facts)) {
            let (room, beyond) = (self.puzzle_room_at(at)?, at.step(direction));
            let has_room = self.takes_a_block(beyond) && !room.has_a_block(beyond, self.facts);
            stride.pushed_to = Some(beyond);
            return (stays_inside(from) && stays_inside(at) && has_room).then_some(stride);
        }
        if !self.admits(at, Mobility::Dot) {
            return None;
        }
        while self.dungeon.ice.contains(&at) && stays_inside(at) && self.admits(at.step(direction), Mobility::Dot) {
            at = at.step(direction);
            stride.path.push(at);
        }
        if let Some(&exit) = self.rulebook.wiring.portals.get(&at) {
            stride.path.push(exit);
            stride.takes_a_portal = true;
        }
        Some(stride)
    }

    /// Where a reset would put Dot. None outside a puzzle room.
    pub fn entry(&self, dot: Cell) -> Option<Cell> {
        let port = usize::from(self.facts[self.rulebook.wiring.entry?]).checked_sub(1)?;
        self.puzzle_room_at(dot)?.ports.get(port).copied()
    }
}

impl Rulebook {
    /// Moves the block, and notes where Dot came in. Gives the plate that this has set off, if any.
    pub fn take_stride(&self, dungeon: &Dungeon, stride: &Stride, facts: &mut Facts) -> Option<(WiredPiece, Firing)> {
        self.wiring.entry?;
        let mut room = dungeon.layout.owner(stride.from);
        for &cell in &stride.path {
            if std::mem::replace(&mut room, dungeon.layout.owner(cell)) != dungeon.layout.owner(cell) {
                self.recall_entry(dungeon, cell, facts);
            }
        }
        let room = self.wiring.puzzle_room_at(dungeon, stride.pushed_to?)?;
        facts.recall(room.covering(stride.path[0])?.fact.at(0));
        facts.recall(room.covering(stride.pushed_to?)?);
        self.press_plates(room, facts).pop()
    }

    /// Notes that Dot came into her puzzle room at that cell.
    pub fn recall_entry(&self, dungeon: &Dungeon, cell: Cell, facts: &mut Facts) {
        if let Some(entry) = self.wiring.entry {
            facts.recall(entry.at(self.wiring.port_number(dungeon, cell)));
        }
    }

    pub fn forget_entry(&self, facts: &mut Facts) {
        if let Some(entry) = self.wiring.entry {
            facts.recall(entry.at(0));
        }
    }

    /// Puts a room's pieces as `values` say, in the order of its `resets`. Gives the plates that this has set off.
    pub fn arrange(
        &self,
        room: &PuzzleRoom,
        values: impl IntoIterator<Item = u8>,
        facts: &mut Facts,
    ) -> Vec<(WiredPiece, Firing)> {
        for (reading, value) in room.resets.iter().zip(values) {
            facts.recall(reading.fact.at(value));
        }
        self.press_plates(room, facts)
    }

    fn press_plates(&self, room: &PuzzleRoom, facts: &mut Facts) -> Vec<(WiredPiece, Firing)> {
        let mut pressed = Vec::new();
        for plate in room.pieces.iter().filter(|wired| wired.piece == Piece::Plate) {
            if room.has_a_block(plate.at, facts) {
                let firing = self.wiring.circuit.fire(plate.device, facts);
                pressed.extend((firing.response == Response::Worked).then_some((*plate, firing)));
            }
        }
        pressed
    }

    /// Fires what must be fired when Dot comes to a cell. All else that lies there, she might have leapt over.
    pub fn fire_pivots(&self, cell: Cell, facts: &mut Facts) {
        for pivot in self.wiring.pivots.iter().filter(|pivot| pivot.at == cell) {
            self.wiring.circuit.fire(pivot.device, facts);
        }
    }

    /// Fires all that answers to Dot's coming to a cell.
    pub fn tread(&self, cell: Cell, facts: &mut Facts) {
        let circuit = &self.wiring.circuit;
        for wired in self
            .wiring
            .pieces
            .iter()
            .filter(|wired| wired.at == cell && circuit[wired.device].trigger == Trigger::Enter)
        {
            circuit.fire(wired.device, facts);
        }
    }

    /// Makes a move with no creature about, and gives the cells that Dot steps on. None if it can't be made.
    pub fn play(&self, dungeon: &Dungeon, from: Cell, played: Move, facts: &mut Facts) -> Option<Vec<Cell>> {
        let mut path = self.play_on_firm_ground(dungeon, from, played, facts)?;
        if let Some(refuge) = Situation::new(dungeon, self, facts).refuge(path.last().copied().unwrap_or(from)) {
            self.tread(refuge, facts);
            path.push(refuge);
        }
        Some(path)
    }

    fn play_on_firm_ground(&self, dungeon: &Dungeon, from: Cell, played: Move, facts: &mut Facts) -> Option<Vec<Cell>> {
        let (now, circuit) = (Situation::new(dungeon, self, facts), &self.wiring.circuit);
        match played {
            Move::Fire { device, .. } => (circuit.fire(device, facts).response == Response::Worked).then(Vec::new),
            Move::Reset => {
                let (entry, room) = (now.entry(from)?, self.wiring.puzzle_room_at(dungeon, from)?);
                self.arrange(room, room.resets.iter().map(|reading| reading.value), facts);
                Some(vec![entry])
            }
            Move::Step(direction) => {
                let stride =
                    now.step(from, direction, Mobility::Route).reaches().then(|| now.stride(from, direction))??;
                if let Some(opener) =
                    self.wiring.door_between(dungeon, from, stride.path[0]).and_then(|door| door.opener)
                {
                    circuit.fire(opener, facts);
                }
                self.take_stride(dungeon, &stride, facts);
                self.tread(stride.landing(), facts);
                Some(stride.path)
            }
        }
    }

    /// All that Dot could try from a cell.
    pub fn moves_from(&self, dungeon: &Dungeon, from: Cell, facts: &Facts) -> Vec<Move> {
        let (now, circuit) = (Situation::new(dungeon, self, facts), &self.wiring.circuit);
        let mut moves = Vec::new();
        for direction in Direction::ALL {
            let at = from.step(direction);
            match now.step(from, direction, Mobility::Route) {
                Passing::Clear => moves.push(Move::Step(direction)),
                Passing::Obstacle => {
                    moves.push(Move::Step(direction));
                    let is_touched =
                        |wired: &&WiredPiece| wired.at == at && circuit[wired.device].trigger == Trigger::Touch;
                    moves.extend(
                        self.wiring
                            .pieces
                            .iter()
                            .filter(is_touched)
                            .map(|wired| Move::Fire { device: wired.device, at }),
                    );
                }
                Passing::Door(_) => {
                    let opener = self
                        .wiring
                        .door_between(dungeon, from, at)
                        .and_then(|door| circuit[door.barrier_from(from)].opener);
                    moves.extend(opener.map(|device| Move::Fire { device, at }));
                }
                Passing::WrongWay | Passing::Wall => {}
            }
        }
        moves.extend(now.entry(from).map(|_| Move::Reset));
        moves
    }
}
