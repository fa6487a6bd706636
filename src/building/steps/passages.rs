//! The `Passage` and `NoPassage` steps.

use super::context::StepContext;
use crate::building::failure::{Cause, Outcome};
use crate::building::services::groups::Groups;
use crate::building::services::{joining, layout};
use crate::building::site::Decision;
use crate::dungeon::RoomId;
use crate::level::parts::Link;
use crate::level::places::RoomRef;
use crate::level::steps::Spot;
use crate::schema::Amount;
use crate::source::{Mistake, counted};

pub(crate) fn open_planned_passage(step: &mut StepContext, link: &Link) -> Outcome<String> {
    let [from, to] = joining::ends_of(step.site, step.scope, step.span, link)?;
    let Some(contact) =
        joining::choose_contact(step.site, &mut step.draws, step.effort, from, to, Spot::Natural, |_| true)
    else {
        let (title, help) = match step.site.notes[from.index()].touching.contains(&to) {
            true => {
                ("touch only where no passage may go", "mark a `doorway` there, or move the fixed thing that blocks it")
            }
            false => ("don't touch", "use `Path`, or build one with `touching:` the other"),
        };
        return Err(
            Cause::NoRoute.at(Mistake::new(step.span, format!("{} and {} {title}", link.from, link.to)).help(help))
        );
    };
    let fitting = joining::fitting_of(step.site, step.scope, step.span, &link.way)?;
    step.site.note_as_asked_for(from, to);
    joining::open_passage(step.site, step.span, step.effort, contact, fitting)?;
    Ok(format!("a passage from {} to {}", link.from, link.to))
}

pub(crate) fn keep_wall(step: &mut StepContext, first: &RoomRef, second: &RoomRef) -> Outcome<String> {
    let [firsts, seconds] = joining::undecided(step.site, step.scope, step.span, first, second)?;
    for (&a, &b) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
        step.site.decide(a, b, Decision { span: step.span, passage: None });
    }
    Ok(format!("no passage between {first} and {second}"))
}

pub(crate) fn open_all(step: &mut StepContext, spot: Spot, doors: Option<Amount>) -> Outcome<String> {
    let door_percent = doors.map_or(0, |percent| step.draws.draw(percent));
    let made = match spot {
        Spot::Natural | Spot::Random => {
            joining::open_passages(step.site, step.scope, step.span, &mut step.draws, step.effort, spot, door_percent)?
        }
        Spot::Declared => open_only_what_is_needed(step, door_percent)?,
    };
    Ok(counted(made, "passage"))
}

/// `Connect` counts on the walls that rooms share, so it has asked for as many passages as keep its rooms together.
fn open_only_what_is_needed(step: &mut StepContext, door_percent: u32) -> Outcome<usize> {
    let mut shared: Vec<[RoomId; 2]> = Vec::new();
    for room in layout::active_rooms(step.site, step.scope, step.effort) {
        let is_counted_on = |other: RoomId| [room, other].iter().any(|room| step.site.notes[room.index()].is_connected);
        shared.extend(
            step.site
                .joins(room)
                .filter(|join| join.passage.is_none() && is_counted_on(join.room))
                .map(|join| [room, join.room]),
        );
    }
    if !step.site.declared.contains(&step.scope) {
        step.site.declared.push(step.scope);
    }
    let (mut groups, mut made) = (Groups::of_the_active_region(step.site, step.scope, step.effort), 0);
    for [a, b] in shared {
        if groups.of(a) != groups.of(b)
            && let Some(contact) =
                joining::choose_contact(step.site, &mut step.draws, step.effort, a, b, Spot::Natural, |_| true)
        {
            let fitting = joining::maybe_a_door(&mut step.draws, door_percent);
            joining::open_passage(step.site, step.span, step.effort, contact, fitting)?;
            groups.merge(a, b);
            made += 1;
        }
    }
    Ok(made)
}
