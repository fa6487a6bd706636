//! The conditions of `If` and `RepeatUntil`, judged on the active region.

use super::context::StepContext;
use crate::building::services::{graph, layout};
use crate::level::steps::Condition;

pub(crate) fn holds(step: &mut StepContext, condition: &Condition) -> bool {
    step.effort.spend(2);
    match condition {
        Condition::Chance(percent) => {
            let percent = step.draws.draw(*percent);
            step.draws.chance(percent)
        }
        Condition::Connected => {
            let rooms = layout::active_rooms(step.site, step.scope, step.effort);
            rooms.first().is_none_or(|&first| {
                let in_reach = graph::reached_from(step.site, step.effort, first, |_| true);
                rooms.iter().all(|&room| in_reach.contains(&room))
            })
        }
        Condition::RoomsAtLeast(count) => {
            let rooms = layout::active_rooms(step.site, step.scope, step.effort)
                .into_iter()
                .filter(|&room| !step.site.room(room).is_hall())
                .count();
            rooms >= step.draws.draw(*count) as usize
        }
        Condition::FilledAtLeast(percent) => {
            let region = step.scope.region;
            let mut floor = 0;
            for id in layout::active_rooms(step.site, step.scope, step.effort) {
                let room = step.site.room(id);
                let is_whole = region.encloses(room.bounds());
                step.effort.spend(if is_whole { 4 } else { room.cells().len() });
                floor += if is_whole { room.cells().len() } else { room.cells_in(region).count() };
            }
            100 * floor >= step.draws.draw(*percent) as usize * region.area()
        }
        Condition::DepthAtLeast(depth) => step.site.dungeon.depth >= step.draws.draw(*depth),
        Condition::Not(condition) => !holds(step, condition),
        Condition::All(conditions) => conditions.iter().all(|condition| holds(step, condition)),
        Condition::Any(conditions) => conditions.iter().any(|condition| holds(step, condition)),
    }
}
