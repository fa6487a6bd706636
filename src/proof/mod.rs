//! Proves that a finished dungeon can be won, and that Dot can't get stuck in it.
//!
//! It reads only cells, passages and things, through the rule of movement that play uses, and
//! trusts nothing that the builder meant to do. It does not judge fights.

mod areas;
mod drops;
mod leaks;
mod reach;
mod solution;
#[cfg(test)]
mod tests;

use areas::Areas;

pub(crate) use solution::{Leg, solve};

use crate::dungeon::{Dungeon, Thing};
use crate::grid::Cell;
use crate::source::{Mistake, Source, Span};

/// Why a dungeon is refused.
#[derive(Debug)]
pub(crate) struct Fault {
    pub flaw: Flaw,
    pub mistake: Box<Mistake>,
    /// Where to look on the map.
    pub cells: Vec<Cell>,
    /// The near end of the one-way passage that leads into a trap.
    pub way_in: Option<Cell>,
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
    fn new(flaw: Flaw, mistake: Mistake, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { flaw, mistake: Box::new(mistake), cells: cells.into_iter().collect(), way_in: None }
    }
}

/// Passes the dungeon, with any warnings, or gives its first fault. `source` serves only to name lines.
pub(crate) fn prove(dungeon: &Dungeon, source: &Source) -> Result<Vec<Mistake>, Fault> {
    leaks::check(dungeon)?;
    let areas = Areas::of(dungeon).ok_or_else(|| {
        let title = "this dungeon lacks a free cell for Dot to start on, or a Way Down";
        Fault::new(Flaw::Unwinnable, Mistake::new(Span::default(), title), dungeon.start)
    })?;
    reach::check(&areas, source)?;
    drops::check(&areas, source)?;
    Ok(reach::needless_locks(&areas))
}

/// "the key for `brass` (line 9)", "the Chest at (3, 4) (line 2)".
fn describe(thing: &Thing, dungeon: &Dungeon, source: &Source) -> String {
    let line = source.place(thing.span);
    match thing.opens {
        Some(lock) => format!("the {} for `{}` ({line})", thing.role(), dungeon.lock_name(lock)),
        None => format!("the {} at {} ({line})", thing.kind(), thing.at),
    }
}
