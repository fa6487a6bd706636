//! The circuit: facts, tests on them, the devices that change them, and the barriers that they open.
//!
//! Whatever changes where Dot can get to is written here, once. The builder, the proof and the runtime all call it.
//! It knows no dice and no words.

mod circuit;
mod facts;
mod puzzles;

pub(crate) use circuit::{Barrier, BarrierId, Circuit, Device, DeviceId, Firing, Hint, Response, Rule, Trigger};
pub(crate) use facts::{Change, Fact, Facts, Reading, Test};
pub(crate) use puzzles::DeviceGroup;
