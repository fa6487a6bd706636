//! A lock's puzzle, as it is listed.

use super::layout::RoomId;
use super::puzzle::PuzzleKind;
use super::stage::LockId;
use super::thing::RolledKind;

/// The puzzle that a `Gate` or a `Puzzle` step has made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LockPuzzle {
    pub kind: PuzzleKind,
    pub lock: LockId,
    /// Its own room, if it has one.
    pub room: Option<RoomId>,
    /// Of its shortest solution, in its own moves. Of a puzzle that takes no thought, the number of its parts.
    pub length: u32,
    /// What solving it gives, and skipping it doesn't.
    pub prize: Option<RolledKind>,
}
