//! The proof's checks, in order.

use super::areas::Areas;
use super::fault::{Fault, Flaw};
use super::tasks::Tasks;
use super::warnings::Warning;
use super::{blame, leaks, search, warnings};
use crate::dungeon::{Dungeon, Rulebook};
use crate::source::{Mistake, Source, Span};

/// Passes the dungeon, with any warnings, or gives its first fault. `source` serves only to name lines.
pub(crate) fn prove(dungeon: &Dungeon, source: &Source) -> Result<Vec<Warning>, Fault> {
    leaks::check(dungeon)?;
    let rulebook = Rulebook::of(dungeon);
    let areas = Areas::of(dungeon, &rulebook).ok_or_else(|| {
        let title = "this dungeon lacks a free cell for Dot to start on, or a Way Down";
        Fault::new(Flaw::Unwinnable, Mistake::new(Span::default(), title), dungeon.start)
    })?;
    let tasks = Tasks::of(&areas);
    blame::check_floor(&tasks, source)?;
    tasks.check()?;
    blame::check_locks(&tasks, source)?;
    search::check(&tasks, source)?;
    Ok(warnings::list(&tasks))
}
