//! Carries out a step that a program has written in Rust.

use super::context::StepContext;
use crate::building::failure::{Cause, Failure, Outcome};
use crate::building::services::{layout, placing};
use crate::dungeon::{Dungeon, RolledKind, RoomForm, RoomId};
use crate::grid::{Cell, Region, pieces};
use crate::level::parts::ThingPlan;
use crate::level::steps::nature_of;
use crate::level::{Builder, CustomPlan, StepError};
use crate::schema::{Amount, Name};
use crate::source::{Mistake, did_you_mean};

pub(crate) fn run_custom(step: &mut StepContext, plan: &CustomPlan) -> Outcome<String> {
    plan.run(step).map_err(|error| {
        let cause = if error.lacks_space { Cause::NoSpace } else { Cause::Rule };
        cause.at(Mistake::new(step.span, error.to_string()))
    })
}

impl From<Failure> for StepError {
    fn from(failure: Failure) -> Self {
        Self::new(failure.mistake.title)
    }
}

impl Builder for StepContext<'_> {
    fn dungeon(&self) -> &Dungeon {
        &self.site.dungeon
    }

    fn region(&self) -> Region {
        self.scope.region
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.site.is_free(cell, self.scope.region)
    }

    fn number(&mut self, amount: Amount) -> u32 {
        self.draws.draw(amount)
    }

    fn add_room(&mut self, cells: Vec<Cell>, name: Option<&Name>) -> Result<RoomId, StepError> {
        self.effort.spend(100 + 8 * cells.len());
        self.require_a_neighborhood()?;
        if let Some(cell) = cells.iter().find(|&&cell| !self.is_free(cell)) {
            return Err(StepError::no_space(format!(
                "no space for this step's room: {cell} is not free {}",
                layout::where_in_words(self.site, self.plan, self.scope)
            )));
        }
        match <[Vec<Cell>; 1]>::try_from(pieces(&cells)) {
            Ok([cells]) => Ok(layout::dig_room(self.site, self.scope, self.span, RoomForm::Drawn, cells, name)?),
            Err(pieces) => {
                Err(StepError::new(format!("this step's room must be in one piece, but it is in {}", pieces.len())))
            }
        }
    }

    fn place(&mut self, kind: &str, cell: Cell) -> Result<(), StepError> {
        let catalog = &self.plan.catalog;
        let Some(found) = catalog.kind(kind) else {
            let help = did_you_mean(kind, catalog.kinds().map(|kind| &*kind.name));
            return Err(StepError::new(format!("there is no kind called `{kind}`; {help}")));
        };
        let nature =
            if found.rolled { None } else { nature_of(found, RolledKind { kind: found.name.clone(), points: None }) };
        let nature = nature.ok_or_else(|| {
            StepError::new(format!("`{kind}` is not for a step in Rust to place: use `Loot` or `Decor`"))
        })?;
        if !self.scope.region.contains(cell) || self.site.owner(cell).is_none() {
            return Err(StepError::new(format!(
                "the {kind} can't be at {cell}: that is no floor {}",
                layout::where_in_words(self.site, self.plan, self.scope)
            )));
        }
        let thing = placing::make_thing(
            self.site,
            self.effort,
            &ThingPlan { nature, opens: None, holds: None, span: self.span },
            cell,
        )?;
        Ok(placing::fix(self.site, self.span, self.effort, thing)?)
    }
}
