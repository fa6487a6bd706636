//! The steps that narrow the active region. Each check gives the context of the steps inside, if they have any space.

use super::state::{Claim, Flow, FlowContext};
use crate::grid::Region;
use crate::level::places::{Area, RegionPlan};
use crate::level::plan::Territory;
use crate::level::rules;
use crate::level::steps::Step;
use crate::schema::Name;
use crate::source::Mistake;

impl<'a> Flow<'a, '_> {
    pub(super) fn within(&mut self, region: &RegionPlan, context: FlowContext<'a>) -> Option<FlowContext<'a>> {
        let shared = region.widest().overlap(context.region);
        if shared.is_none() {
            self.report(rules::outside_active_region(region.span, context.region));
        }
        Some(FlowContext { region: shared?, ..context })
    }

    pub(super) fn neighborhood(
        &mut self,
        step: &Step,
        name: &'a Name,
        area: &Area,
        context: FlowContext<'a>,
    ) -> Option<FlowContext<'a>> {
        if let Some(outer) = context.neighborhood {
            self.report(rules::inside_neighborhood(step.verb, step.span, outer));
            return Some(FlowContext { neighborhood: Some(&name.text), ..context });
        }
        let (inner, size) = match *area {
            Area::Fixed(region) => (self.within(&region, context)?, None),
            Area::Sized(size) => (context, Some(size)),
        };
        if let Some(size) = size.filter(|size| {
            size.width.min as i32 > context.region.width || size.height.min as i32 > context.region.height
        }) {
            let Region { width, height, .. } = context.region;
            self.report(
                Mistake::new(size.span, format!("this is larger than the {width} by {height} cells that there are"))
                    .help("make it smaller, or give the level a larger `size`"),
            );
        }
        self.visits += self.known.territories.len() as u32 / 16;
        let clash = self.known.territories.iter().find_map(|(&span, other)| {
            let shared = other.region.overlap(inner.region).filter(|_| size.is_none() && other.size.is_none())?;
            let is_certain =
                other.name != name.text && self.known.certain.get(&Claim::Neighborhood(&other.name)) == Some(&span);
            is_certain.then(|| rules::overlapping(name, &other.name, span, shared))
        });
        if let Some(mistake) = clash {
            self.report(mistake);
        }
        self.claim(Claim::Neighborhood(&name.text), name.span);
        self.built("neighborhood", name);
        self.known
            .territories
            .insert(name.span, Territory { name: name.text.clone(), region: inner.region, size, span: name.span });
        Some(FlowContext { neighborhood: Some(&name.text), ..inner })
    }
}
