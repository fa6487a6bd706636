//! What the player can ask for.

use bevy::prelude::*;

use crate::events::PuzzleAction;
use crate::grid::{Cell, Direction};

/// What the player asks for, by key or by button.
#[derive(Message, Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Go(Direction),
    Wait,
    Query,
    Explore,
    ToWayDown,
    TravelTo(Cell),
    UseSlot(usize),
    /// Her kit's move.
    Feat,
    Gifts,
    Puzzle(PuzzleAction),
    OpenInventory,
    /// Points at the next thing in sight, for those with no mouse.
    Look,
    WholeMap,
    History,
    Help,
    Zoom(i32),
    Confirm,
    Cancel,
    Erase,
    /// The entry of the open dialog, counted from 0.
    Choose(usize),
}
