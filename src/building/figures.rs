//! Measures a finished dungeon, and holds it to what its level expects.

use super::failure::{Cause, Outcome};
use crate::catalog::NOTHING;
use crate::dungeon::{Dungeon, Nature};
use crate::grid::Grid;
use crate::level::figures::{Expectation, Figure};
use crate::proof::solve;
use crate::source::Mistake;

/// In the order of `Figure::ALL`.
pub(crate) fn measure(dungeon: &Dungeon, retries: u32) -> [usize; Figure::ALL.len()] {
    let mut ways = vec![0; dungeon.layout.id_count()];
    for room in dungeon
        .passages
        .iter()
        .flat_map(|passage| [passage.from, passage.to])
        .filter_map(|cell| dungeon.layout.owner(cell))
    {
        ways[room.index()] += 1;
    }
    let rooms = || dungeon.rooms().filter(|(_, room)| !room.is_hall());
    let walk: Vec<_> = solve(dungeon).into_iter().flatten().flat_map(|leg| leg.path).collect();
    let mut trodden = Grid::new(dungeon.map(), false);
    let retraced =
        dungeon.start.iter().chain(&walk).filter(|&&cell| std::mem::replace(&mut trodden[cell], true)).count();
    let is_loot = |nature: &Nature| nature.effects()[0].is_some_and(|loot| &*loot.kind != NOTHING);
    Figure::ALL.map(|figure| match figure {
        Figure::Retries => retries as usize,
        Figure::Rooms => rooms().count(),
        Figure::FloorArea => dungeon.layout.floor().count(),
        Figure::DeadEnds => rooms().filter(|(id, _)| ways[id.index()] == 1).count(),
        Figure::Loops => (dungeon.passages.iter().len() + 1).saturating_sub(dungeon.rooms().count()),
        Figure::SolutionLength => walk.len(),
        Figure::Backtracking => retraced,
        Figure::Monsters => dungeon.things().filter(|thing| matches!(thing.nature, Nature::Monster(_))).count(),
        Figure::Loot => dungeon.things().filter(|thing| is_loot(&thing.nature)).count(),
    })
}

pub(super) fn check(dungeon: &Dungeon, retries: u32, expectations: &[Expectation]) -> Outcome {
    let Some(figures) = (!expectations.is_empty()).then(|| measure(dungeon, retries)) else { return Ok(()) };
    for &Expectation { figure, within, span } in expectations {
        let (found, bounds) = (figures[figure as usize], within.at_depth(dungeon.depth));
        if !bounds.contains(&(found as u32)) {
            let title =
                format!("`{}` is {found}, but the level expects {} to {}", figure.key(), bounds.start(), bounds.end());
            return Err(
                Cause::Unexpected
                    .at(Mistake::new(span, title)
                        .help("`dotdelve survey` shows how the figure varies from seed to seed")),
            );
        }
    }
    Ok(())
}
