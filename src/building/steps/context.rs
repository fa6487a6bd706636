//! What one step has to work with. A service is handed only the parts that it reads.

use crate::building::effort::Effort;
use crate::building::failure::{Cause, Outcome, too_much_work};
use crate::building::services::draws::Draws;
use crate::building::services::routing::SearchMemory;
use crate::building::site::{Scope, Site};
use crate::level::{Plan, rules};
use crate::random::Stream;
use crate::source::Span;

pub(crate) struct StepContext<'a> {
    pub site: &'a mut Site,
    pub plan: &'a Plan,
    pub scope: Scope,
    /// The step being carried out.
    pub span: Span,
    pub draws: Draws<'a>,
    pub effort: &'a mut Effort,
    pub memory: &'a mut SearchMemory,
    /// Shapes drawn again, and neighborhoods started over.
    pub retries: &'a mut u32,
}

impl StepContext<'_> {
    /// Runs a part of the step on chances of its own, so that no other part has a say in them.
    pub fn with_stream<T>(&mut self, stream: Stream, run: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(self.draws.dice, stream.dice());
        let result = run(self);
        *self.draws.dice = own;
        result
    }

    /// Fails at `span` if the build has used up its effort.
    pub fn require_effort(&self, span: Span, help: &str) -> Outcome {
        if self.effort.is_spent() {
            return Err(Cause::Limit.at(too_much_work(span).help(help)));
        }
        Ok(())
    }

    /// In a level that has neighborhoods, rooms are dug only within them.
    pub fn require_a_neighborhood(&self) -> Outcome {
        if self.plan.is_staged && self.scope.neighborhood.is_none() {
            return Err(rules::outside_neighborhoods(self.span).into());
        }
        Ok(())
    }
}
