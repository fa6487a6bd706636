//! The `Path` step.

use super::context::StepContext;
use crate::building::failure::{Cause, Outcome};
use crate::building::services::hallways::Hallway;
use crate::building::services::joining::Fitting;
use crate::building::services::routing::{Forbidden, HallCrossing, Request};
use crate::building::services::{hallways, joining, layout, routing};
use crate::building::site::Decision;
use crate::dungeon::RoomForm;
use crate::level::steps::{PathPlan, Spot};
use crate::source::Mistake;

pub(crate) fn dig_path(step: &mut StepContext, plan: &PathPlan) -> Outcome<String> {
    let link = &plan.link;
    let [from, to] = joining::ends_of(step.site, step.scope, step.span, link)?;
    let neighborhood = step.site.room(from).neighborhood;
    let first = joining::fitting_of(step.site, step.scope, link)?;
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
        let route = route.ok_or_else(|| {
            let (obstacles, help) = match plan.sealed {
                true => (
                    "rooms, hallways or reserved rock",
                    "a sealed path crosses nothing: build it before other paths, or leave more space",
                ),
                false => {
                    ("rooms, sealed paths or reserved rock", "leave more space around them, or build this path earlier")
                }
            };
            let title = format!(
                "no route from {} to {} {}: {obstacles} lie across every way",
                link.from,
                link.to,
                layout::where_in_words(step.site, step.plan, step.scope,)
            );
            Cause::NoRoute.at(Mistake::new(step.span, title).help(help))
        })?;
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
    if let Some(name) = &plan.name {
        step.site.name_rooms(name, neighborhood, stretches)?;
    }
    Ok(format!("a path from {} to {}", link.from, link.to))
}
