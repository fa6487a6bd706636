//! Proves that a finished dungeon can be won, and that Dot can't get stuck in it.
//!
//! It searches the dungeon's circuit, through the rule of stepping that play uses, and trusts nothing that the
//! builder meant to do. It does not judge fights.

mod acts;
mod advice;
mod areas;
mod blame;
mod bypasses;
mod fault;
mod flooding;
mod leaks;
mod legs;
mod orders;
mod reach;
mod reasons;
mod rooms;
mod search;
mod solution;
mod states;
mod story;
mod tasks;
#[cfg(test)]
pub(crate) mod tests;
mod verdict;
mod walker;
mod warnings;

pub(crate) use advice::{Advice, advise, next_legs};
pub(crate) use fault::{Fault, Flaw};
pub(crate) use legs::Leg;
pub(crate) use solution::solve;
pub(crate) use verdict::prove;
pub(crate) use warnings::{Oddity, Warning};
