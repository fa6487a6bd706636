//! Carries out a step that a program has written in Rust.

use super::failure::{Cause, Failure, Outcome};
use super::job::Job;
use crate::dungeon::{Dungeon, RolledKind, RoomForm, RoomId};
use crate::grid::{Cell, Region, pieces};
use crate::level::steps::{ThingPlan, nature_of};
use crate::level::{Builder, CustomPlan, StepError, rules};
use crate::schema::{Amount, Name};
use crate::source::{Mistake, did_you_mean};

impl Job<'_> {
    pub fn custom(&mut self, plan: &CustomPlan) -> Outcome<String> {
        plan.run(self).map_err(|error| {
            let cause = if error.lacks_space { Cause::NoSpace } else { Cause::Rule };
            cause.at(Mistake::new(self.span, error.to_string()))
        })
    }
}

impl From<Failure> for StepError {
    fn from(failure: Failure) -> Self {
        Self::new(failure.mistake.title)
    }
}

impl Builder for Job<'_> {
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
        self.draw(amount)
    }

    fn add_room(&mut self, cells: Vec<Cell>, name: Option<&Name>) -> Result<RoomId, StepError> {
        self.tools.effort.spend(100 + 8 * cells.len());
        if self.plan.is_staged && self.scope.neighborhood.is_none() {
            return Err(StepError::new(rules::outside_neighborhoods(self.span).title));
        }
        if let Some(cell) = cells.iter().find(|&&cell| !self.is_free(cell)) {
            return Err(StepError::no_space(format!(
                "no space for this step's room: {cell} is not free {}",
                self.where_in_words()
            )));
        }
        match <[Vec<Cell>; 1]>::try_from(pieces(&cells)) {
            Ok([cells]) => Ok(self.dig_room(RoomForm::Drawn, cells, name)?),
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
        let nature = nature_of(found, RolledKind { kind: found.name.clone(), points: None }).filter(|_| !found.rolled);
        let nature = nature.ok_or_else(|| {
            StepError::new(format!("`{kind}` is not for a step in Rust to place: use `Loot` or `Decor`"))
        })?;
        if !self.scope.region.contains(cell) || self.site.owner(cell).is_none() {
            return Err(StepError::new(format!(
                "the {kind} can't be at {cell}: that is no floor {}",
                self.where_in_words()
            )));
        }
        let thing = self.thing(&ThingPlan { nature, opens: None, span: self.span }, cell)?;
        Ok(self.fix(thing)?)
    }
}
