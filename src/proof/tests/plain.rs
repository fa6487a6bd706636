//! A plain search of every cell with all the facts, which knows nothing of areas, tasks or gains.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::dungeon::{
    Dungeon, Footing, Mobility, Move, Nature, Passing, Piece, Rulebook, Situation, Thing, WiredPiece,
};
use crate::grid::{Cell, Direction};
use crate::mechanism::{DeviceId, Facts, Trigger};

pub(crate) struct PlainSearch<'a> {
    dungeon: &'a Dungeon,
    rulebook: &'a Rulebook,
    states: Vec<(Cell, Facts)>,
    moves: Vec<(usize, usize)>,
    /// The cells that she has stood on, slid over or touched.
    got_at: BTreeSet<Cell>,
}

impl<'a> PlainSearch<'a> {
    pub fn from_the_start(dungeon: &'a Dungeon, rulebook: &'a Rulebook) -> Self {
        let (start, mut facts) = (dungeon.start.unwrap(), rulebook.wiring.circuit.start().clone());
        rulebook.fire_pivots(start, &mut facts);
        Self::run(dungeon, rulebook, (start, facts), false)
    }

    pub fn can_win(now: Situation, dot: Cell) -> bool {
        let search = PlainSearch::run(now.dungeon, now.rulebook, (dot, now.facts.clone()), true);
        search.states.iter().any(|(cell, _)| Some(*cell) == now.dungeon.way_down())
    }

    fn run(dungeon: &'a Dungeon, rulebook: &'a Rulebook, (dot, facts): (Cell, Facts), stops_at_a_win: bool) -> Self {
        let (way_down, states) = (dungeon.way_down().unwrap(), vec![(dot, facts)]);
        let mut numbers = FxHashMap::from_iter([(states[0].clone(), 0)]);
        let mut search = Self { dungeon, rulebook, states, moves: Vec::new(), got_at: BTreeSet::from([dot]) };
        // Depth first, which comes to a win sooner.
        let mut waiting = vec![0];
        while let Some(current) = waiting.pop().filter(|_| !(stops_at_a_win && search.got_at.contains(&way_down))) {
            let (cell, facts) = search.states[current].clone();
            for state in if cell == way_down { Vec::new() } else { search.next_states(cell, &facts) } {
                let number = *numbers.entry(state).or_insert_with_key(|state| {
                    waiting.push(search.states.len());
                    search.states.push(state.clone());
                    search.states.len() - 1
                });
                search.moves.push((number, current));
            }
        }
        search
    }

    /// She may leave whatever she could leap over, and win any fight where its monster was built.
    fn next_states(&mut self, cell: Cell, facts: &Facts) -> Vec<(Cell, Facts)> {
        let (dungeon, rulebook) = (self.dungeon, self.rulebook);
        let (now, wiring) = (Situation::new(dungeon, rulebook, facts), &rulebook.wiring);
        let is_at_hand = |wired: &&WiredPiece| {
            wired.at == cell && (wired.piece == Piece::Quarry || wiring.circuit[wired.device].trigger == Trigger::Enter)
        };
        let is_forced = |wired: &&WiredPiece| wired.at == cell && wired.piece.footing() == Footing::Avoided;
        let mut devices: Vec<DeviceId> = wiring
            .pieces
            .iter()
            .filter(is_at_hand)
            .filter(|wired| !is_forced(wired))
            .map(|wired| wired.device)
            .collect();
        let mut next = Vec::new();
        for side in Direction::ALL {
            let (to, door) = (cell.step(side), wiring.door_between(dungeon, cell, cell.step(side)));
            // Whether a door that costs nothing stands open is no part of a state, unless a barrier asks.
            let is_free = door.is_some_and(|door| !door.is_remembered);
            match now.step(cell, side, if is_free { Mobility::Route } else { Mobility::Dot }) {
                Passing::Door(_) => {
                    devices.extend(door.and_then(|door| wiring.circuit[door.barrier_from(cell)].opener))
                }
                Passing::WrongWay | Passing::Wall => {}
                Passing::Clear | Passing::Obstacle => match now.stride(cell, side) {
                    Some(stride) => {
                        let mut after = facts.clone();
                        rulebook.take_stride(dungeon, &stride, &mut after);
                        rulebook.fire_pivots(stride.landing(), &mut after);
                        if rulebook.footing(stride.landing()) == Footing::Avoided {
                            rulebook.tread(stride.landing(), &mut after);
                        }
                        next.push((stride.landing(), after));
                        self.got_at.extend(stride.path);
                    }
                    None if now.is_unfilled(to, Mobility::Dot) || rulebook.footing(to) == Footing::Uneven => {}
                    None => {
                        self.got_at.insert(to);
                        devices.extend(wiring.pieces.iter().filter(|wired| wired.at == to).map(|wired| wired.device));
                    }
                },
            }
        }
        for device in devices {
            next.push((cell, facts.clone()));
            wiring.circuit.fire(device, &mut next.last_mut().unwrap().1);
        }
        let mut after = facts.clone();
        next.extend(rulebook.play(dungeon, cell, Move::Reset, &mut after).map(|path| (path[path.len() - 1], after)));
        for (cell, facts) in &mut next {
            *cell = Situation::new(dungeon, rulebook, facts).refuge(*cell).unwrap_or(*cell);
            self.got_at.insert(*cell);
        }
        next
    }

    pub fn is_sound(&mut self) -> bool {
        self.always_wins() && self.reaches_all()
    }

    fn always_wins(&mut self) -> bool {
        self.moves.sort_unstable();
        let mut wins = vec![false; self.states.len()];
        let mut waiting: Vec<usize> =
            (0..wins.len()).filter(|&state| Some(self.states[state].0) == self.dungeon.way_down()).collect();
        while let Some(state) = waiting.pop() {
            if !std::mem::replace(&mut wins[state], true) {
                let sources = &self.moves[self.moves.partition_point(|&(to, _)| to < state)..];
                waiting.extend(sources.iter().take_while(|&&(to, _)| to == state).map(|&(_, from)| from));
            }
        }
        !wins.contains(&false)
    }

    /// Ice needn't be reached, and the cells of a room of blocks count as they would without them.
    fn reaches_all(&self) -> bool {
        let (dungeon, rulebook) = (self.dungeon, self.rulebook);
        let has_blocks =
            |cell| rulebook.wiring.puzzle_room_at(dungeon, cell).is_some_and(|room| room.covering(cell).is_some());
        let is_floor = |cell| matches!(rulebook.footing(cell), Footing::Free | Footing::Crumbling);
        let stood_on: BTreeSet<Cell> = self.states.iter().map(|(cell, _)| *cell).collect();
        let is_a_source = |&cell: &Cell| {
            has_blocks(cell)
                && Some(cell) != dungeon.way_down()
                && (stood_on.contains(&cell) || dungeon.ice.contains(&cell))
        };
        let (mut cells, mut waiting) =
            (self.got_at.clone(), self.got_at.iter().copied().filter(is_a_source).collect::<Vec<_>>());
        while let Some(cell) = waiting.pop() {
            waiting.extend(dungeon.beside(cell).filter(|&side| is_floor(side) && cells.insert(side)));
        }
        let is_reached = |thing: &Thing| {
            let is_adrift = matches!(thing.nature, Nature::Monster(_))
                && thing.piece().is_none()
                && rulebook.footing(thing.at) == Footing::Uneven;
            is_adrift || matches!(thing.piece(), Some(Piece::Block | Piece::Plate)) || self.got_at.contains(&thing.at)
        };
        dungeon.layout.floor().all(|cell| {
            cells.contains(&cell) || dungeon.ice.contains(&cell) || rulebook.footing(cell) == Footing::Uneven
        }) && dungeon.things().all(is_reached)
    }

    pub fn ever_covers_all_plates(&self) -> bool {
        let mut plates = self.rulebook.wiring.pieces.iter().filter(|wired| wired.piece == Piece::Plate);
        plates.all(|plate| self.states.iter().any(|(_, facts)| facts.has(plate.solved())))
    }
}
