//! Figures and failures over many seeds.

mod tally;

pub(crate) use tally::{Tally, Trouble};
