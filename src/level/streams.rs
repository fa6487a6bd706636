//! Gives each step the key of its random stream, so that an edit changes only what it touches.
//!
//! A key is the step's verb and its position among siblings of the same verb. Steps that shape rooms
//! or passages, or hold any that do, are counted apart from those that only place contents: so
//! adding a `Repeat` of chests does not shift the `Repeat` of rooms after it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::parts::Usage;
use super::plan::Plan;
use super::steps::{Operation, Steps};
use crate::random::Stream;
use crate::syntax::MAX_DEPTH;

pub(super) fn assign(plan: &mut Plan) {
    let names: Vec<String> = plan.templates.iter().map(|template| template.name.clone()).collect();
    let mut keys = StreamKeys { names: &names, shaping: vec![false; names.len()] };
    // Each pass carries "shapes the layout" up one level of `Use`, and those nest only so deep.
    for _ in 0..=MAX_DEPTH + 1 {
        let shaping: Vec<bool> = plan.templates.iter_mut().map(|template| keys.assign(&mut template.steps)).collect();
        if std::mem::replace(&mut keys.shaping, shaping) == keys.shaping {
            break;
        }
    }
    keys.assign(&mut plan.steps);
}

struct StreamKeys<'a> {
    names: &'a [String],
    /// For each template, whether it shapes the layout.
    shaping: Vec<bool>,
}

impl StreamKeys<'_> {
    /// Tells whether any of the steps shapes the layout.
    fn assign(&self, steps: &mut Steps) -> bool {
        let mut siblings = BTreeMap::new();
        let mut any_shapes = false;
        for step in Arc::make_mut(steps) {
            let mut family = Stream::new(0).named(step.verb);
            let blocks: Vec<bool> = step.action.blocks_mut().into_iter().map(|block| self.assign(block)).collect();
            let shapes = if let Operation::Use(Usage { template, .. }) = step.action {
                family = family.named(&self.names[template]);
                self.shaping[template]
            } else if blocks.is_empty() || matches!(step.action, Operation::Graph(_) | Operation::Cycles(_)) {
                !step.action.only_places_things()
            } else {
                blocks.contains(&true)
            };
            family = family.numbered(u64::from(shapes));
            let position = siblings.entry(family).or_insert(0);
            step.stream = family.numbered(*position).key();
            *position += 1;
            any_shapes |= shapes;
        }
        any_shapes
    }
}
