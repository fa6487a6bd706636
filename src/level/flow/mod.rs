//! Walks the steps in their order without building, down every branch, to find what can't be right.
//!
//! It reports only what would fail whenever the step runs. What depends on the seed is left to the builder.

mod regions;
mod rooms;
mod state;
mod steps;

use std::collections::BTreeSet;

use state::{Flow, FlowContext, Known};

use super::plan::{Plan, Territory};
use crate::source::Mistake;

/// Checks the plan, and gives the region that each neighborhood may take.
pub(super) fn check(plan: &Plan, mistakes: &mut Vec<Mistake>) -> Vec<Territory> {
    let mut flow =
        Flow { plan, known: Known::default(), visits: 0, mistakes, blamed: BTreeSet::new(), templates: Vec::new() };
    let top =
        FlowContext { region: plan.map, neighborhood: None, depth: 0, branches: 0, in_loop: false, each_room: None };
    flow.steps(&plan.steps, top);
    flow.known.territories.into_values().collect()
}
