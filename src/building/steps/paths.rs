//! The `Path` step.

use super::context::StepContext;
use crate::building::failure::{Cause, Failure, Outcome};
use crate::building::services::blame::Enclosure;
use crate::building::services::hallways::Hallway;
use crate::building::services::joining::Fitting;
use crate::building::services::routing::{Forbidden, HallCrossing, Request};
use crate::building::services::{blame, hallways, joining, layout, routing};
use crate::building::site::{Decision, DugPath};
use crate::dungeon::{RoomForm, RoomId};
use crate::level::parts::Link;
use crate::level::steps::{PathPlan, Spot};
use crate::source::Mistake;

pub(crate) fn dig_path(step: &mut StepContext, plan: &PathPlan) -> Outcome<String> {
    let link = &plan.link;
    let [from, to] = joining::ends_of(step.site, step.scope, step.span, link)?;
    let neighborhood = step.site.room(from).neighborhood;
    let first = joining::fitting_of(step.site, step.scope, step.span, &link.way)?;
    step.site.note_as_asked_for(from, to);
    let stretches = if let Some(contact) =
        joining::choose_contact(step.site, &mut step.draws, step.effort, from, to, Spot::Natural, |_| true)
    {
        joining::open_passage(step.site, step.span, step.effort, contact, first)?;
        Vec::new()
    } else {
        let crossing = if plan.sealed {
            HallCrossing::Never
        } else {
            HallCrossing::Halls { needs_own_passage: first != Fitting::default() }
        };
        let toward = &[step.site.room(to).bounds()];
        let route = layout::scope_in(step.site, step.plan, step.scope, neighborhood).and_then(|scope| {
            let goal = |room| (room == to).then_some(0);
            routing::find_route(
                step.site,
                &mut step.draws,
                step.effort,
                step.memory,
                &Request {
                    from: &[(from, 0)],
                    to: &goal,
                    toward,
                    region: scope.region,
                    forbidden: Forbidden::default(),
                    is_sealed: plan.sealed,
                    style: plan.style,
                    crossing,
                },
            )
        });
        let route = route.ok_or_else(|| no_route(step, plan, [from, to]))?;
        step.site.decide(from, to, Decision { span: step.span, passage: None });
        let form = if plan.sealed { RoomForm::SealedHall } else { RoomForm::Hall };
        let name = plan.name.as_ref().map(|name| name.text.as_str());
        hallways::lay_hallway(
            step.site,
            step.span,
            step.effort,
            &route,
            Hallway { form, name, neighborhood, first, last: Fitting::default() },
        )?
    };
    if !plan.sealed && !stretches.is_empty() {
        step.site.paths.push(DugPath { span: step.span, ends: [from, to], stretches: stretches.clone() });
    }
    if let Some(name) = &plan.name {
        step.site.name_rooms(name, neighborhood, stretches)?;
    }
    Ok(format!("a path from {} to {}", link.from, link.to))
}

fn no_route(step: &StepContext, plan: &PathPlan, [from, to]: [RoomId; 2]) -> Failure {
    let (site, Link { from: first, to: second, .. }) = (&*step.site, &plan.link);
    let region =
        layout::scope_in(site, step.plan, step.scope, site.room(from).neighborhood).unwrap_or(step.scope).region;
    let mistake = Mistake::new(
        step.span,
        format!("no route from {first} to {second} {}", layout::where_in_words(site, step.plan, step.scope)),
    );
    let Some(enclosure) = Enclosure::tightest(site, region, &[&[from], &[to]], !plan.sealed) else {
        return Cause::NoRoute.at(mistake);
    };
    let help = match (blame::is_crowded(site, region), enclosure.has_a_hallway(site)) {
        (true, _) => "the region is crowded: leave more space, or let a `Graph` lay the rooms out",
        (false, true) => {
            "a sealed path neither crosses nor is crossed: build this one earlier, or let a `Graph` lay the rooms out"
        }
        (false, false) => "move those apart, or let a `Graph` lay the rooms out",
    };
    Cause::NoRoute.at(enclosure.explain(site, mistake).help(help))
}
