//! The proof's checks, in order.

use super::areas::Areas;
use super::fault::Fault;
use super::tasks::Tasks;
use super::warnings::Warning;
use super::{blame, bypasses, leaks, orders, warnings};
use crate::dungeon::{Dungeon, Rulebook};
use crate::source::Source;

/// Passes the dungeon, with any warnings, or gives its first fault. `source` serves only to name lines.
pub(crate) fn prove(dungeon: &Dungeon, source: &Source) -> Result<Vec<Warning>, Fault> {
    let rulebook = Rulebook::of(dungeon);
    leaks::check(dungeon, &rulebook.wiring)?;
    let areas = Areas::of(dungeon, &rulebook)?;
    let tasks = Tasks::of(&areas);
    blame::check_floor(&tasks, source)?;
    tasks.check()?;
    blame::check_locks(&tasks, source)?;
    orders::check(&tasks, source)?;
    bypasses::check(dungeon)?;
    Ok(warnings::list(&tasks))
}
