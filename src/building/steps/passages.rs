//! The `Passage` and `NoPassage` steps.

use super::context::StepContext;
use crate::building::failure::{Cause, Outcome};
use crate::building::services::joining;
use crate::building::site::Decision;
use crate::level::steps::{Link, RoomRef, Spot};
use crate::source::Mistake;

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
    let fitting = joining::fitting_of(step.site, step.scope, link)?;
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
