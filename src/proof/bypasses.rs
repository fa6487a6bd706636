//! A passage marked `required` must have no way round it.

use super::acts::Act;
use super::areas::Areas;
use super::fault::{Fault, Flaw};
use super::orders;
use super::search::Search;
use super::tasks::Tasks;
use crate::dungeon::{Bypass, Door, Dungeon, Passage, Rulebook};
use crate::mechanism::TooManyStates;
use crate::source::Mistake;

pub(super) fn check(dungeon: &Dungeon) -> Result<(), Fault> {
    for required in dungeon.passages.iter().filter(|passage| passage.bypass == Bypass::Forbidden) {
        if have_a_way_round(dungeon, &[*required])? {
            let what = required.door.map_or("passage", Door::noun);
            let mistake = Mistake::new(
                required.span,
                format!("the {what} at {} is required, but can be walked around", required.from),
            )
            .help("close the other way, with `NoPassage` or a sealed path; or leave out `required`");
            return Err(Fault::new(Flaw::Leak, mistake, [required.from, required.to]));
        }
    }
    Ok(())
}

/// Whether some play comes to both ends of each of those passages, with all of them walled up.
pub(super) fn have_a_way_round(dungeon: &Dungeon, passages: &[Passage]) -> Result<bool, Fault> {
    let mut walled = Dungeon { passages: Default::default(), ..dungeon.clone() };
    for passage in dungeon.passages.iter() {
        walled.passages.add(if passages.contains(passage) {
            Passage { door: Some(Door::Window), ..*passage }
        } else {
            *passage
        });
    }
    let rulebook = Rulebook::of(&walled);
    let areas = Areas::of(&walled, &rulebook)?;
    let tasks = Tasks::of(&areas);
    let acts = Act::all(&tasks);
    let mut search = Search::new(&areas, &acts);
    search.explore().map_err(|TooManyStates| orders::too_large(&areas))?;
    let reached = orders::counted_as_reached(&search);
    let mut ends = passages.iter().flat_map(|passage| [passage.from, passage.to]);
    Ok(ends.all(|end| areas.around(end).is_some_and(|area| reached[area.index()])))
}
