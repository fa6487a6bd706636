//! Proves that a finished dungeon can be won, and that Dot can't get stuck in it.
//!
//! It searches the dungeon's circuit, through the rule of stepping that play uses, and trusts nothing that the
//! builder meant to do. It does not judge fights.

mod areas;
mod blame;
mod fault;
mod flooding;
mod leaks;
mod reach;
mod search;
mod solution;
mod tasks;
#[cfg(test)]
pub(crate) mod tests;
mod verdict;
mod warnings;

pub(crate) use fault::{Fault, Flaw};
pub(crate) use solution::{Leg, solve};
pub(crate) use verdict::prove;
pub(crate) use warnings::{Oddity, Warning};
