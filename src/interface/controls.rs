//! Turns commands into Dot's actions.

use std::time::Duration;

use bevy::prelude::*;

use super::dialog::{self, Deed, Dialog, Entry};
use super::{Command, Replay};
use crate::catalog::Power;
use crate::dungeon::Direction;
use crate::events::{Action, Tone};
use crate::runtime::{Errand, Fate, Goal, Outlook, Play};

/// The time between two steps of an errand.
const STRIDE: Duration = Duration::from_millis(45);

/// That slot's item waits for a direction.
#[derive(Resource, Clone, Copy)]
pub(super) struct Aiming(pub usize);

pub(super) fn obey(world: &mut World) {
    for command in world.resource_mut::<Messages<Command>>().drain().collect::<Vec<_>>() {
        if world.contains_resource::<Dialog>() {
            dialog::obey(world, command);
        } else if let Some(mut replay) = world.get_resource_mut::<Replay>() {
            replay.obey(command);
        } else if *world.resource::<Fate>() == Fate::Playing {
            // Any command takes over from an errand.
            world.remove_resource::<Errand>();
            let aiming = world.remove_resource::<Aiming>();
            play(world, command, aiming);
        }
    }
}

fn play(world: &mut World, command: Command, aiming: Option<Aiming>) {
    let action = match (command, aiming) {
        (Command::Go(direction), Some(Aiming(slot))) => Action::Use { slot, aim: Some(direction) },
        (Command::TravelTo(cell), Some(Aiming(slot))) => {
            let here = world.dot_cell();
            Action::Use {
                slot,
                aim: Direction::ALL.into_iter().min_by_key(|&direction| here.step(direction).distance_squared(cell)),
            }
        }
        (Command::Go(direction), None) => Action::Move(direction),
        (Command::Wait, _) => Action::Wait,
        (Command::Query, _) => Action::Query,
        (Command::UseSlot(slot), _) => return use_slot(world, slot),
        (Command::Explore, _) => return world.insert_resource(Errand::new(Goal::Explore)),
        (Command::ToWayDown, _) => return world.insert_resource(Errand::new(Goal::WayDown)),
        (Command::TravelTo(cell), None) => return world.insert_resource(Errand::new(Goal::Cell(cell))),
        (Command::OpenInventory, _) => return open_inventory(world),
        (Command::Confirm | Command::Cancel | Command::Choose(_), _) => return,
    };
    world.write_message(action);
}

pub(super) fn use_slot(world: &mut World, slot: usize) {
    match Outlook::of(world).items().get(slot).map(|item| item.kind.does.as_ref().is_some_and(Power::is_aimed)) {
        Some(true) => world.insert_resource(Aiming(slot)),
        Some(false) => _ = world.write_message(Action::Use { slot, aim: None }),
        None => {}
    }
}

fn open_inventory(world: &mut World) {
    let items = Outlook::of(world).items().iter().enumerate();
    let mut entries: Vec<Entry> = items
        .map(|(slot, item)| Entry { about: item.kind.about.clone(), ..Entry::new(item.label(), Deed::Use(slot)) })
        .collect();
    let text = if entries.is_empty() {
        vec!["Dot carries nothing yet. Search chests, barrels and bones.".to_owned()]
    } else {
        Vec::new()
    };
    entries.push(Entry::new("Close", Deed::Close));
    world.insert_resource(Dialog::new("Inventory", text, entries));
}

pub(super) fn run_errand(world: &mut World, mut waited: Local<Duration>) {
    *waited += world.resource::<Time<Real>>().delta();
    // An action that is still waiting would make the errand's view of the floor stale.
    if *waited < STRIDE || !world.resource::<Messages<Action>>().is_empty() {
        return;
    }
    let Some(mut errand) = world.remove_resource::<Errand>() else { return };
    *waited = Duration::ZERO;
    match errand.next(world) {
        Ok(action) => {
            world.write_message(action);
            world.insert_resource(errand);
        }
        Err(why) => why.into_iter().for_each(|why| world.say(Tone::Plain, why)),
    }
}
