//! What runs by itself after a level's own steps.

use super::context::StepContext;
use super::{ends, settling, tidying};
use crate::building::failure::Outcome;
use crate::building::services::joining;
use crate::level::steps::Spot;
use crate::source::counted;

/// A variant's number names its random stream, so reordering these changes every dungeon.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Finishing {
    Passages,
    Start,
    WayDown,
    Settling,
    Terrain,
    ElbowRoom,
}

impl Finishing {
    /// As they run at the end of a level. `Passages` also runs at the end of each neighborhood.
    pub const IN_ORDER: [Self; 6] =
        [Self::Passages, Self::Start, Self::WayDown, Self::Terrain, Self::ElbowRoom, Self::Settling];

    /// Gives its summary, or none if there was nothing to do.
    pub fn run(self, step: &mut StepContext) -> Outcome<Option<String>> {
        match self {
            Self::Passages => {
                let made = joining::open_passages(
                    step.site,
                    step.scope,
                    step.span,
                    &mut step.draws,
                    step.effort,
                    Spot::Natural,
                    0,
                )?;
                Ok((made > 0).then(|| counted(made, "passage")))
            }
            Self::Start if step.site.dungeon.start.is_none() => ends::default_start(step).map(Some),
            Self::WayDown if step.site.dungeon.way_down().is_none() => ends::default_way_down(step).map(Some),
            Self::Start | Self::WayDown => Ok(None),
            Self::Terrain => tidying::tidy(step),
            Self::ElbowRoom => Ok(ends::clear_the_start(step)),
            Self::Settling => settling::settle(step),
        }
    }
}
