//! Why a dungeon is refused.

use super::legs::Leg;
use crate::dungeon::{Dungeon, Thing};
use crate::grid::Cell;
use crate::source::{Mistake, Source};

#[derive(Debug)]
pub(crate) struct Fault {
    pub flaw: Flaw,
    pub mistake: Box<Mistake>,
    /// Where to look on the map.
    pub cells: Vec<Cell>,
    /// A play that shows it.
    pub story: Vec<Leg>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Flaw {
    /// The Way Down can't be reached.
    Unwinnable,
    /// Dot can get to where it no longer can.
    Trap,
    /// Some other floor or thing can't be reached.
    Unreachable,
    /// A neighborhood or a sealed path can be entered where it shouldn't.
    Leak,
    TooLargeToProve,
}

impl Fault {
    pub(super) fn new(flaw: Flaw, mistake: Mistake, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { flaw, mistake: Box::new(mistake), cells: cells.into_iter().collect(), story: Vec::new() }
    }
}

/// "the key for `brass` (line 9)", "the Chest at (3, 4) (line 2)".
pub(super) fn name_and_line(thing: &Thing, dungeon: &Dungeon, source: &Source) -> String {
    let line = source.place(thing.span);
    match thing.opens {
        Some(lock) => format!("the {} for `{}` ({line})", thing.noun(), dungeon.lock_name(lock)),
        None => format!("the {} at {} ({line})", thing.kind().replace('_', " "), thing.at),
    }
}
