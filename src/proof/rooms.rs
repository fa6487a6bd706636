//! Solves a puzzle room alone.
//!
//! A reset is always there, so no mistake in such a room matters. If it also has one way in and holds nothing else
//! that the dungeon needs, the rest of the proof can take it for bare floor and one task.

use std::collections::BTreeSet;

use super::fault::{Fault, Flaw};
use crate::dungeon::{Door, Footing, MOST_PORTS, Nature, Part, Piece, PuzzleRoom, Situation, Thing, WiredPiece};
use crate::grid::{BitBoard, Cell, Direction};
use crate::mechanism::{
    BlockGoal, BlockRoom, DeviceId, Facts, MOST_BLOCK_STATES, Push, Response, TooManyStates, walks_over,
};
use crate::source::{Mistake, grouped};

/// A larger room of blocks or ice is refused, since the search would have a fact or an area for each of its cells.
const MOST_CELLS: usize = 2500;

/// One move of a room's solution.
#[derive(Clone, Copy, Debug)]
pub(super) enum RoomMove {
    /// A push, a slide, or a step onto a tile.
    Step {
        from: Cell,
        direction: Direction,
    },
    Touch(WiredPiece),
}

/// How the proof takes a puzzle room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Treatment {
    /// It is solved alone, or shown to have no solution.
    Alone { is_solvable: bool },
    /// Where its blocks lie matters outside it, so the search of the dungeon follows each push and slide.
    Searched,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Proof,
    /// Only a way to win, for which it is all the same whether loot and monsters can be reached.
    Win,
}

pub(super) fn treatment(start: Situation, room: &PuzzleRoom, aim: Aim) -> Result<Treatment, Fault> {
    let (dungeon, floor) = (start.dungeon, &start.dungeon.layout[room.room]);
    let too_large = |what: String| {
        let help = "use fewer blocks or a smaller room, or part the puzzle between several rooms";
        let mistake = Mistake::new(floor.span, format!("{floor} is too large to prove: {what}")).help(help);
        Fault::new(Flaw::TooLargeToProve, mistake, floor.cells().iter().copied())
    };
    if floor.cells().len() > MOST_CELLS || room.ports.len() > MOST_PORTS {
        let cells = grouped(MOST_CELLS as u64);
        return Err(too_large(format!("a room with blocks or ice may have {cells} cells and {MOST_PORTS} ways in")));
    }
    if let Some(block) = room.pieces.iter().find(|wired| wired.piece == Piece::Block && room.ports.contains(&wired.at))
    {
        let title =
            format!("the block at {} starts on a way into its room, where a reset may have to put Dot", block.at);
        let mistake = Mistake::new(dungeon.things[block.thing].span, title).help("move it a cell farther in");
        return Err(Fault::new(Flaw::Trap, mistake, [block.at]));
    }
    let alone = || -> Result<Treatment, TooManyStates> {
        let Some(entries) = entries_if_closed(start, room, aim) else { return Ok(Treatment::Searched) };
        let mut verdicts = Vec::new();
        for &entry in &entries {
            verdicts.push(solve_room(start, room, entry, BlockGoal::Plates)?.is_some());
        }
        let mut has_a_way_out = true;
        if let (Some(dot), [first, second]) = (dungeon.start, &room.ports[..]) {
            let door = if *first == dot { *second } else { *first };
            has_a_way_out = solve_room(start, room, dot, BlockGoal::Reach(door))?.is_some();
        }
        Ok(match (verdicts.contains(&true), verdicts.contains(&false)) {
            (false, _) => Treatment::Alone { is_solvable: false },
            (true, false) if has_a_way_out => Treatment::Alone { is_solvable: true },
            (true, _) => Treatment::Searched,
        })
    };
    alone().map_err(|TooManyStates| {
        too_large(format!("its blocks can lie in over {} ways", grouped(MOST_BLOCK_STATES as u64)))
    })
}

/// The cells from which Dot may have to solve the room, if it is closed to all else that the proof cares about.
fn entries_if_closed(start: Situation, room: &PuzzleRoom, aim: Aim) -> Option<Vec<Cell>> {
    let (dungeon, wiring) = (start.dungeon, &start.rulebook.wiring);
    let is_inside = |cell: Cell| dungeon.layout.owner(cell) == Some(room.room);
    let lock = room.pieces.iter().find_map(|wired| wired.lock)?;
    let passages = || {
        dungeon
            .passages
            .iter()
            .filter(|way| way.door != Some(Door::Window) && (is_inside(way.from) || is_inside(way.to)))
    };
    let doorways: BTreeSet<Cell> = passages().map(|way| if is_inside(way.from) { way.from } else { way.to }).collect();
    let is_its_own = |thing: &Thing| match thing.piece() {
        Some(piece) => {
            piece == Piece::Block || thing.opens == Some(lock) && (piece == Piece::Plate || room.seal.is_some())
        }
        None if aim == Aim::Win => !thing.nature.is_obstacle(),
        None => matches!(thing.nature, Nature::Note { fills_room: true, .. } | Nature::Hazard(_)),
    };
    let has_a_plate_elsewhere = wiring
        .pieces
        .iter()
        .any(|wired| wired.piece == Piece::Plate && wired.lock == Some(lock) && !is_inside(wired.at));
    let is_closed = doorways.len() <= 1
        && dungeon.layout[room.room].cells().iter().all(|&cell| start.rulebook.footing(cell) != Footing::Uneven)
        && BitBoard::over(dungeon.layout[room.room].bounds()).is_some()
        && dungeon.things().filter(|thing| is_inside(thing.at)).all(is_its_own)
        && (room.seal.is_some()
            || !has_a_plate_elsewhere
                && !dungeon.ice.iter().any(|&cell| is_inside(cell))
                && !room.pieces.iter().any(|wired| wiring.held_against.contains(&wired.fact)));
    // One who starts behind the room's own lock can't come in by the door until it is solved.
    let start_inside = dungeon.start.filter(|&dot| is_inside(dot));
    let is_locked_in = start_inside.is_some() && passages().all(|way| way.lock() == Some(lock));
    is_closed.then(|| if is_locked_in { start_inside.into_iter().collect() } else { room.ports.clone() })
}

/// The moves that solve a closed room from where things stand. `goal` is what is asked of its blocks, if it has any.
pub(super) fn solve_room(
    now: Situation,
    room: &PuzzleRoom,
    dot: Cell,
    goal: BlockGoal,
) -> Result<Option<Vec<RoomMove>>, TooManyStates> {
    let floor = &now.dungeon.layout[room.room];
    let board = BitBoard::over(floor.bounds()).ok_or(TooManyStates)?;
    let cells_of =
        |piece: Piece| board.bits(room.pieces.iter().filter(|wired| wired.piece == piece).map(|wired| wired.at));
    if room.is_solved(now.facts) && !matches!(goal, BlockGoal::Reach(_)) {
        return Ok(Some(Vec::new()));
    }
    if cells_of(Piece::Block) != 0 {
        let open = board.bits(floor.cells().iter().copied().filter(|&cell| now.takes_a_block(cell)));
        let blocks = BlockRoom::new(board, open, cells_of(Piece::Plate));
        let pushes = blocks.solve(blocks.state(board.bits(room.blocks(now.facts)), board.bit(dot)), goal)?;
        let step =
            |push: Push| RoomMove::Step { from: push.block.step(push.direction.opposite()), direction: push.direction };
        return Ok(pushes.map(|pushes| pushes.into_iter().map(step).collect()));
    }
    let tiles = room.pieces.iter().filter(|wired| wired.piece == Piece::Part(Part::Tile));
    Ok(if let Some(button) = room.pieces.iter().find(|wired| wired.piece == Piece::Button) {
        let goal = if let BlockGoal::Reach(cell) = goal { cell } else { button.at };
        slides_to(now, dot, goal)
    } else if tiles.clone().next().is_some() {
        let whole = board.bits(tiles.filter(|tile| !now.facts.has(tile.solved())).map(|tile| tile.at));
        walks_over(board, whole, board.bit(dot), 1).pop().map(|walk| {
            let cells: Vec<Cell> = std::iter::once(dot).chain(walk.into_iter().map(|bit| board.cell(bit))).collect();
            cells
                .windows(2)
                .filter_map(|pair| Some(RoomMove::Step { from: pair[0], direction: pair[0].direction_to(pair[1])? }))
                .collect()
        })
    } else {
        settings(now, room, dot)
    })
}

/// Breadth first, so by the fewest moves.
fn slides_to(now: Situation, dot: Cell, goal: Cell) -> Option<Vec<RoomMove>> {
    let mut ways = vec![(dot, Vec::new())];
    let mut next = 0;
    while let Some((from, moves)) = ways.get(next).cloned() {
        if from == goal {
            return Some(moves);
        }
        for direction in now.dungeon.layout.sides(from).own_room.iter() {
            if let Some(landing) = now.stride(from, direction).map(|stride| stride.landing())
                && ways.iter().all(|(cell, _)| *cell != landing)
            {
                ways.push((landing, [&moves[..], &[RoomMove::Step { from, direction }]].concat()));
            }
        }
        next += 1;
    }
    None
}

/// The lamps, mirrors or levers to touch, each next the nearest, and then any gong.
fn settings(now: Situation, room: &PuzzleRoom, mut dot: Cell) -> Option<Vec<RoomMove>> {
    let wiring = &now.rulebook.wiring;
    let period_of = |wired: &WiredPiece| wired.piece.part()?.period();
    let devices: Vec<DeviceId> =
        room.pieces.iter().filter(|wired| period_of(wired).is_some()).map(|wired| wired.device).collect();
    let gong = room.pieces.iter().find(|wired| wired.piece == Piece::Part(Part::Gong));
    let judge = gong.or(room.seal.as_ref())?.device;
    let is_right = |facts: &Facts| wiring.circuit.response(judge, facts) == Response::Worked;
    let fired =
        wiring.circuit.fewest_firings(&devices, room.pieces.iter().find_map(period_of)?, now.facts, &is_right)?;
    let mut left: Vec<&WiredPiece> = fired.into_iter().filter_map(|device| wiring.piece_of(device)).collect();
    let mut moves = Vec::new();
    while let Some(nearest) = (0..left.len()).min_by_key(|&index| left[index].at.steps_to(dot)) {
        let touched = left.remove(nearest);
        dot = touched.at;
        moves.push(RoomMove::Touch(*touched));
    }
    moves.extend(gong.map(|gong| RoomMove::Touch(*gong)));
    Some(moves)
}
