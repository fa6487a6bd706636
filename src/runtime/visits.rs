//! A visit to a puzzle room: undo, reset, hint and skip.

use bevy::prelude::*;

use super::board::Board;
use super::floor::Floor;
use super::happenings::{Happening, PuzzleEvent, Tell};
use super::outlook::Outlook;
use super::rules::RunRule;
use super::shifting::Shift;
use super::turn::{TakeTurn, Turn, TurnSystems};
use super::{devices, shifting};
use crate::dungeon::{PieceRole, PuzzleKind, PuzzleRoom, RoomId, WiredPiece};
use crate::events::{Action, PuzzleAction};
use crate::grid::{Cell, Direction};
use crate::mechanism::Facts;
use crate::proof::{Advice, advise};

/// Older moves are forgotten, so that a save stays small.
const MOST_UNDOS: usize = 200;

pub(super) fn plugin(app: &mut App) {
    let is_asked = |turn: Res<Turn>| matches!(turn.action, Action::Puzzle(_));
    app.init_resource::<Visit>()
        .init_resource::<TurnStart>()
        .add_systems(TakeTurn, (note_the_start, obey.run_if(is_asked)).chain().in_set(TurnSystems::Act))
        .add_systems(TakeTurn, keep_track.in_set(TurnSystems::Track));
}

#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Visit {
    /// None while Dot is in no puzzle room.
    pub room: Option<RoomId>,
    pub began_as_built: bool,
    /// How things stood before each move, the latest last.
    pub history: Vec<Standing>,
    /// The pushes, slides and presses since she came in or reset the room.
    pub moves: u32,
    pub hint: Option<HintMark>,
}

/// All that an undo brings back.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    pub dot: Cell,
    pub arrangement: Vec<u8>,
    pub moves: u32,
}

/// Step that way from that cell; or with no direction, walk into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HintMark {
    pub at: Cell,
    pub direction: Option<Direction>,
}

/// Dot's cell and the facts, if this turn began in a puzzle room.
#[derive(Resource, Default)]
struct TurnStart(Option<(Cell, Facts)>);

fn note_the_start(mut start: ResMut<TurnStart>, visit: Res<Visit>, floor: Res<Floor>, board: Res<Board>) {
    start.0 = visit.room.map(|_| (board.dot_cell(), floor.facts().clone()));
}

fn obey(
    mut commands: Commands,
    (turn, mut floor, board): (Res<Turn>, ResMut<Floor>, Res<Board>),
    mut visit: ResMut<Visit>,
) {
    let (Action::Puzzle(action), dot, now) = (turn.action, board.dot_cell(), floor.now()) else { return };
    let Some(room) = now.puzzle_room_at(dot) else { return commands.tell(Happening::Puzzle(PuzzleEvent::NoneHere)) };
    let mut arrange = |values: Vec<u8>, dot: Cell, event: PuzzleEvent| {
        let mut facts = now.facts.clone();
        let pressed = now.rulebook.arrange(room, values, &mut facts);
        commands.run(shifting::shift, Shift { facts, dot, pressed, happening: Some(Happening::Puzzle(event)) });
    };
    let (as_built, entry) = (room.arrangement(floor.circuit().start()), now.entry(dot).unwrap_or(dot));
    match (action, visit.history.last(), room.seal) {
        (PuzzleAction::Reset, ..) => arrange(as_built, entry, PuzzleEvent::Reset),
        (PuzzleAction::Undo, Some(last), _) => arrange(last.arrangement.clone(), last.dot, PuzzleEvent::Undone),
        (PuzzleAction::Undo, None, _) => commands.tell(Happening::Puzzle(PuzzleEvent::NothingToUndo)),
        (PuzzleAction::Skip, _, Some(seal)) if !room.is_solved(now.facts) => {
            let firing = floor.concede(seal.device);
            commands.tell(Happening::Puzzle(PuzzleEvent::Skipped));
            commands.run(devices::tell_of_doors, (seal, firing));
        }
        (PuzzleAction::Skip, ..) => commands.tell(Happening::Puzzle(PuzzleEvent::NothingToSkip)),
        (PuzzleAction::Hint, ..) => {
            let advice = advise(now, dot).unwrap_or(Advice::Leave);
            visit.hint = match advice {
                Advice::Step { from, direction } => Some(HintMark { at: from, direction: Some(direction) }),
                Advice::Touch(at) => Some(HintMark { at, direction: None }),
                Advice::Reset | Advice::Leave => None,
            };
            commands.tell(Happening::Puzzle(PuzzleEvent::Hinted(advice)));
        }
    }
}

/// Begins a visit if Dot has come into another room.
pub(super) fn follow_dot(
    _: In<()>,
    mut commands: Commands,
    floor: Res<Floor>,
    board: Res<Board>,
    mut visit: ResMut<Visit>,
) {
    let room = floor.now().puzzle_room_at(board.dot_cell());
    if room.map(|room| room.room) != visit.room {
        let began_as_built = room.is_some_and(|room| room.is_as_built(floor.facts()));
        *visit = Visit { room: room.map(|room| room.room), began_as_built, ..default() };
        if let Some(kind) = room.filter(|room| !room.is_solved(floor.facts())).and_then(PuzzleRoom::kind) {
            commands.tell(Happening::Puzzle(PuzzleEvent::Entered(kind)));
        }
    }
}

fn keep_track(
    mut commands: Commands,
    (turn, floor, board, start): (Res<Turn>, Res<Floor>, Res<Board>, Res<TurnStart>),
    mut visit: ResMut<Visit>,
) {
    let (dot, facts) = (board.dot_cell(), floor.facts());
    let room = floor.now().puzzle_room_at(dot);
    if room.map(|room| room.room) != visit.room {
        return commands.run(follow_dot, ());
    }
    let (Some(room), Some((from, before))) = (room, &start.0) else { return };
    let standing = Standing { dot: *from, arrangement: room.arrangement(before), moves: visit.moves };
    let is_rearranged = standing.arrangement != room.arrangement(facts);
    let is_a_slide = *from != dot
        && (from.steps_to(dot) > 1
            || room.kind() == Some(PuzzleKind::Slide)
            || [from, &dot].iter().any(|cell| floor.dungeon.ice.contains(cell)));
    let is_a_reset = turn.action == Action::Puzzle(PuzzleAction::Reset);
    if turn.action == Action::Puzzle(PuzzleAction::Undo) {
        if let Some(undone) = visit.history.pop_if(|last| last.dot == dot) {
            visit.moves = undone.moves;
        }
    } else if is_rearranged || is_a_slide || is_a_reset && *from != dot {
        visit.moves = if is_a_reset { 0 } else { visit.moves.saturating_add(1) };
        if visit.history.len() >= MOST_UNDOS {
            visit.history.remove(0);
        }
        visit.history.push(standing);
    }
    let has_followed_it =
        visit.hint.is_some_and(|mark| mark.direction.map_or(mark.at, |side| mark.at.step(side)) == dot && *from != dot);
    if before != facts || is_a_slide || has_followed_it {
        visit.hint = None;
    }
    let has_steady_ground =
        || floor.dungeon.layout[room.room].cells().iter().all(|&cell| floor.wiring().ground.barrier_on(cell).is_none());
    if !can_be_made_again(room, before, facts, visit.began_as_built && has_steady_ground()) {
        visit.history.clear();
    }
}

/// Whether a reset and the same moves would still lead to all that she might undo to. The proof knows no undo,
/// so one may bring her only to where those would.
fn can_be_made_again(room: &PuzzleRoom, before: &Facts, now: &Facts, began_as_built: bool) -> bool {
    let mut rest = before.clone();
    for reading in &room.resets {
        rest.recall(reading.fact.at(now[reading.fact]));
    }
    let has_crumbled =
        |wired: &WiredPiece| wired.piece.role() == PieceRole::Reward && before[wired.fact] != now[wired.fact];
    rest == *now || began_as_built && !room.pieces.iter().any(has_crumbled)
}

/// The puzzle room that Dot is in, as the screen shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PuzzleView {
    /// None for a room of blocks or ice that is only in the way.
    pub kind: Option<PuzzleKind>,
    pub is_solved: bool,
    pub can_be_skipped: bool,
    /// Of an invented one.
    pub shortest: Option<u32>,
    pub moves: u32,
    pub tablets: Vec<String>,
    pub hint: Option<HintMark>,
}

impl Outlook<'_> {
    pub fn puzzle(&self) -> Option<PuzzleView> {
        let (room, visit) = (self.floor.now().puzzle_room_at(self.here())?, self.world.resource::<Visit>());
        let is_solved = room.is_solved(self.floor.facts());
        let tablets = room.pieces.iter().filter(|wired| wired.piece.is_a_tablet());
        Some(PuzzleView {
            kind: room.kind(),
            is_solved,
            can_be_skipped: room.seal.is_some() && !is_solved,
            shortest: self.floor.dungeon.puzzle_in(self.here()).map(|puzzle| puzzle.length),
            moves: visit.moves,
            tablets: tablets.filter_map(|wired| self.floor.writing_on(wired)).collect(),
            hint: visit.hint,
        })
    }
}
