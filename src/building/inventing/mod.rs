//! Invents puzzles. Each kind makes candidates at random, solves them, and says what is dull about them.

mod arena;
mod blocks;
mod invention;
mod lamps;
mod mirrors;
mod riddle;
mod slide;
mod tread;
mod trying;

pub(super) use arena::{ARENA, arena};
pub(super) use invention::Invention;
pub(crate) use trying::invent;
pub(super) use trying::{kind_of, largest_room};
