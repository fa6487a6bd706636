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

/// One slot for each kind. One that runs out stays empty, so that the others keep their keys.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Inventory(pub Vec<Option<Item>>);

impl Inventory {
    /// Each with its slot.
    pub fn items(&self) -> impl Iterator<Item = (usize, &Item)> {
        self.0.iter().enumerate().filter_map(|(slot, item)| Some((slot, item.as_ref()?)))
    }

    pub fn item(&self, slot: usize) -> Option<&Item> {
        self.0.get(slot)?.as_ref()
    }

    pub(super) fn put(&mut self, item: Item) {
        let slot = self.slot_of(&item.kind.name).or(self.0.iter().position(Option::is_none));
        match slot.map(|slot| &mut self.0[slot]) {
            Some(Some(stack)) => stack.doses.extend(item.doses),
            Some(empty) => *empty = Some(item),
            None => self.0.push(Some(item)),
        }
    }

    pub(super) fn take_dose(&mut self, slot: usize) {
        if let Some(place @ Some(_)) = self.0.get_mut(slot) {
            place.take_if(|item| {
                item.doses.remove(0);
                item.doses.is_empty()
            });
        }
        while self.0.pop_if(|last| last.is_none()).is_some() {}
    }

    pub(super) fn boons(&self) -> impl Iterator<Item = Boon> {
        self.items().filter_map(|(_, item)| item.kind.does.as_ref()?.boon())
    }

    pub(super) fn shine(&self) -> Option<u32> {
        self.boons().find_map(|boon| if let Boon::Shine { cells } = boon { Some(cells) } else { None })
    }

    pub(super) fn slot_of(&self, name: &str) -> Option<usize> {
        self.items().find(|(_, item)| item.kind.name.eq_ignore_ascii_case(name)).map(|(slot, _)| slot)
    }

    /// What taking one use out of a slot would give.
    pub(super) fn next_dose(&self, slot: usize) -> Option<Item> {
        self.item(slot).map(|item| Item { kind: item.kind.clone(), doses: vec![item.doses[0]] })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ware {
    pub item: Item,
    pub price: u32,
}
