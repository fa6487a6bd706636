//! Figures and failures over many seeds.

mod reporting;
mod tally;
mod variety;

pub(crate) use reporting::{Reporting, SEEDS};
pub(crate) use tally::{Tally, Trouble};
pub(crate) use variety::{Specimen, Variety};
