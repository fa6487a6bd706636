//! What `Choose` and `EachRoom` run their steps for.

use rand::seq::SliceRandom;

use super::context::StepContext;
use crate::building::failure::{Cause, Outcome};
use crate::building::services::{layout, places};
use crate::building::site::Site;
use crate::dungeon::RoomId;
use crate::level::Plan;
use crate::level::parts::Weighted;
use crate::level::places::Place;
use crate::level::steps::{Operation, Steps};
use crate::source::{Mistake, counted};

/// How far it looks into templates for a `Choose` that has nothing left.
const LOOK_AHEAD: usize = 4;

/// Draws the index of a list. It passes over a list that was taken `once`, and one that leads only to such lists.
pub(crate) fn choose(step: &mut StepContext, choices: &Weighted<Steps>, is_once: bool) -> Outcome<usize> {
    step.effort.spend(choices.len() * if step.site.taken.is_empty() { 2 } else { 50 });
    let is_left = |steps: &Steps| step.site.taken.is_empty() || !is_spent(step.site, step.plan, steps, LOOK_AHEAD);
    let Some(chosen) = step.draws.draw_among(choices.iter().map(|(weight, steps)| is_left(steps).then_some(*weight)))
    else {
        let title = format!(
            "nothing is left to choose here: each of its {} is taken only `once`",
            counted(choices.len(), "list")
        );
        let mistake = Mistake::new(step.span, title).note("a list whose weight is 0 at this depth doesn't count");
        return Err(Cause::Rule.at(mistake.help("run it less often, or give it more to choose from")));
    };
    step.site.taken.extend(choices[chosen].1.first().filter(|_| is_once).map(|first| first.span));
    Ok(chosen)
}

fn is_spent(site: &Site, plan: &Plan, steps: &Steps, depth: usize) -> bool {
    let Some(first) = steps.first().filter(|_| depth > 0) else { return false };
    site.taken.contains(&first.span)
        || if let Operation::Use(usage) = &first.action {
            is_spent(site, plan, &plan.templates[usage.template].steps, depth - 1)
        } else if let Operation::Choose { choices, .. } = &first.action {
            choices.iter().all(|(weight, steps)| {
                *weight.at_depth(site.dungeon.depth).start() == 0 || is_spent(site, plan, steps, depth - 1)
            })
        } else {
            false
        }
}

/// In random order, so that what is chosen `once` may fall to any of them.
pub(crate) fn each_room(step: &mut StepContext, place: &Place) -> Outcome<Vec<RoomId>> {
    let rooms = layout::active_rooms(step.site, step.scope, step.effort);
    let mut rooms = places::rooms_of(step.site, step.scope, step.effort, place, rooms)?;
    rooms.retain(|&room| !step.site.room(room).is_hall() && !step.site.notes[room.index()].has_a_puzzle);
    rooms.shuffle(step.draws.dice);
    Ok(rooms)
}
