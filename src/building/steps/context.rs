//! What one step has to work with. It hands each service only the parts that this one reads.

use crate::building::effort::Effort;
use crate::building::services::draws::Draws;
use crate::building::services::routing::SearchMemory;
use crate::building::site::{Scope, Site};
use crate::level::Plan;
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
