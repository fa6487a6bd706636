//! Figures and failures over many seeds.

mod tally;
mod variety;

pub(crate) use tally::{Tally, Trouble};
pub(crate) use variety::{Specimen, Variety};
