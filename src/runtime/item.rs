//! Items, and Dot's bag.

use std::sync::Arc;

use bevy::prelude::*;

use crate::catalog::{Boon, Kind};

/// Some of one kind of loot. As a component, it lies on the floor.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub kind: Arc<Kind>,
    /// One for each use that is left: the points rolled for it. Never empty.
    pub doses: Vec<u32>,
}

impl Item {
    pub fn new(kind: Arc<Kind>, points: u32) -> Self {
        Self { doses: vec![points; kind.uses as usize], kind }
    }
}

/// What a creature has stolen or been given.
#[derive(Component, Clone)]
pub(crate) struct Haul(pub Item);

/// One slot for each kind, in the order of finding.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Inventory(pub Vec<Item>);

impl Inventory {
    pub(super) fn boons(&self) -> impl Iterator<Item = Boon> {
        self.0.iter().filter_map(|item| item.kind.does.as_ref()?.boon())
    }

    pub(super) fn shine(&self) -> Option<u32> {
        self.boons().find_map(|boon| if let Boon::Shine { cells } = boon { Some(cells) } else { None })
    }

    pub(super) fn slot_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|item| item.kind.name.eq_ignore_ascii_case(name))
    }

    /// What taking one use out of a slot would give.
    pub(super) fn next_dose(&self, slot: usize) -> Option<Item> {
        self.0.get(slot).map(|item| Item { kind: item.kind.clone(), doses: vec![item.doses[0]] })
    }
}
