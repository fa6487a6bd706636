//! Items, on the floor and in Dot's bag.

use std::sync::Arc;

use bevy::prelude::*;

use super::floor::Play;
use crate::catalog::{Kind, Power};
use crate::events::{Cue, Tone};

/// Some of one kind of loot. As a component, it lies on the floor; or on a thief, it is her haul.
#[derive(Component, Clone, Debug)]
pub(crate) struct Item {
    pub kind: Arc<Kind>,
    /// One for each use that is left: the points rolled for it. Never empty.
    pub doses: Vec<u32>,
}

impl Item {
    pub fn new(kind: Arc<Kind>, points: u32) -> Self {
        Self { doses: vec![points; usize::from(kind.uses)], kind }
    }

    /// "Health Potion (+4)", "Green Staff (3 uses)".
    pub fn label(&self) -> String {
        let title = &self.kind.title;
        match self.doses[..] {
            _ if self.kind.rolled => format!(
                "{title} ({})",
                self.doses.iter().map(|points| format!("+{points}")).collect::<Vec<_>>().join(", ")
            ),
            [_] => title.clone(),
            _ if self.kind.does.as_ref().is_some_and(Power::is_carried) => format!("{title} (×{})", self.doses.len()),
            _ => format!("{title} ({} uses)", self.doses.len()),
        }
    }
}

/// One slot for each kind, in the order of finding.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Inventory(pub Vec<Item>);

impl Inventory {
    pub fn powers(&self) -> impl Iterator<Item = &Power> {
        self.0.iter().filter_map(|item| item.kind.does.as_ref())
    }

    pub fn slot_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|item| item.kind.name.eq_ignore_ascii_case(name))
    }

    fn add(&mut self, item: Item) {
        match self.slot_of(&item.kind.name) {
            Some(slot) => self.0[slot].doses.extend(item.doses),
            None => self.0.push(item),
        }
    }
}

pub(super) fn give(world: &mut World, item: Item) {
    world.write_message(Cue::Pickup);
    world.resource_mut::<super::Story>().found += 1;
    world.say(Tone::Good, format!("Dot gets: {}.", item.label()));
    if let Some(mut inventory) = world.get_mut::<Inventory>(world.dot()) {
        inventory.add(item);
    }
}

/// Takes the next dose out of a slot.
pub(super) fn take_dose(world: &mut World, slot: usize) -> Option<Item> {
    let mut inventory = world.get_mut::<Inventory>(world.dot())?;
    let item = inventory.0.get_mut(slot)?;
    let dose = Item { kind: item.kind.clone(), doses: vec![item.doses.remove(0)] };
    inventory.0.retain(|item| !item.doses.is_empty());
    Some(dose)
}

pub(super) fn pick_up(world: &mut World) {
    for entity in world.those_at::<Item>(world.dot_cell()) {
        if let Some(item) = world.entity_mut(entity).take::<Item>() {
            world.take_away(entity);
            give(world, item);
        }
    }
}
