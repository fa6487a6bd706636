//! The `Within` and `Neighborhood` steps, as far as they choose a region for the steps inside them.

use super::context::StepContext;
use crate::building::failure::Outcome;
use crate::building::services::draws::Draws;
use crate::building::services::zoning;
use crate::building::site::Scope;
use crate::dungeon::{Dungeon, KindName, Neighborhood, NeighborhoodId};
use crate::grid::Region;
use crate::level::places::{Area, RegionPlan};
use crate::level::rules;
use crate::random::Stream;
use crate::schema::Name;

/// It is cut to the active region.
pub(crate) fn draw_region(step: &mut StepContext, plan: &RegionPlan) -> Outcome<Region> {
    let corner = step.draws.draw_cell(plan.corner);
    let region =
        Region::new(corner.x, corner.y, step.draws.draw(plan.width) as i32, step.draws.draw(plan.height) as i32);
    Ok(region.overlap(step.scope.region).ok_or_else(|| rules::outside_active_region(plan.span, step.scope.region))?)
}

/// It hangs on the neighborhood's name and not on its place in the file, so that no edit elsewhere changes it.
pub(crate) fn neighborhood_stream(seed: u64, name: &Name, attempt: u64) -> Stream {
    Stream::new(seed).named("Neighborhood").named(&name.text).numbered(attempt)
}

/// The region of a new neighborhood. The first call finds places for all those that give only a size.
pub(crate) fn claim_region(step: &mut StepContext, name: &Name, area: &Area) -> Outcome<Region> {
    if step.site.territories.is_empty() {
        let Dungeon { seed, depth, .. } = step.site.dungeon;
        let mut draws = Draws { dice: &mut Stream::new(seed).named("zoning").dice(), depth };
        step.site.territories = zoning::zone(step.plan, &mut draws, step.effort)?.into();
    }
    let region = match area {
        Area::Fixed(plan) => draw_region(step, plan)?,
        Area::Sized(_) => {
            let territory = step.site.territories.iter().find(|own| own.span == name.span && own.name == name.text);
            territory.map_or(step.scope.region, |own| own.region)
        }
    };
    for other in &step.site.dungeon.neighborhoods {
        if other.name == name.text {
            return Err(rules::already(&format!("a neighborhood called {name}"), name.span, other.span).into());
        }
        if let Some(shared) = other.region.overlap(region) {
            return Err(rules::overlapping(name, &other.name, other.span, shared).into());
        }
    }
    Ok(region)
}

/// Gives the scope of its steps.
pub(crate) fn add_neighborhood(dungeon: &mut Dungeon, name: &Name, region: Region, themes: &[KindName]) -> Scope {
    let drawn = Stream::new(dungeon.seed).named("theme").named(&name.text).key();
    let theme = drawn.checked_rem(themes.len() as u64).map(|index| themes[index as usize].clone());
    let id = NeighborhoodId(dungeon.neighborhoods.len());
    dungeon.neighborhoods.push(Neighborhood { name: name.text.clone(), region, theme, span: name.span });
    Scope::new(region, Some(id))
}
