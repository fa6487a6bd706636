//! Figures and failures over many seeds.

mod tally;

pub(crate) use tally::{MEASURES, Tally, Trouble};
