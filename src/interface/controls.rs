//! Turns commands into Dot's actions.

use std::time::Duration;

use bevy::prelude::*;

use super::card::Looking;
use super::dialog::Dialog;
use super::screens::Screen;
use super::settings::{Setting, Settings};
use super::watching::Replay;
use super::{Command, dialog, screens};
use crate::catalog::{Power, Status};
use crate::dungeon::{Passing, PieceLook};
use crate::events::{Action, Mode, Tone};
use crate::grid::Direction;
use crate::narration::explain_halt;
use crate::rendering::Lens;
use crate::runtime::{Fate, Goal, Identity, Outlook, Sight, Sighting, Travel};

/// The time between two steps of an errand.
const STRIDE: Duration = Duration::from_millis(45);

/// That slot's item waits for a direction.
#[derive(Resource, Clone, Copy)]
pub(super) struct Aiming(pub usize);

pub(super) fn obey(world: &mut World) {
    for command in world.resource_mut::<Messages<Command>>().drain().collect::<Vec<_>>() {
        // Any command takes over from an errand.
        let was_busy = world.remove_resource::<Travel>().is_some();
        let aiming = world.remove_resource::<Aiming>();
        let looking = world.remove_resource::<Looking>();
        let showed_map = std::mem::take(&mut world.resource_mut::<Lens>().shows_whole_map);
        match command {
            _ if world.contains_resource::<Dialog>() => dialog::obey(world, command),
            // The workshop has keys of its own, but a gamepad needs a way out of it.
            Command::Cancel
                if *world.resource::<State<Mode>>().get() == Mode::Workshop
                    && world.contains_resource::<super::HasTitle>() =>
            {
                super::leave_for(world, Mode::Title)
            }
            _ if *world.resource::<State<Mode>>().get() != Mode::Play || !world.contains_resource::<Sight>() => {}
            Command::Cancel if was_busy || aiming.is_some() || looking.is_some() || showed_map => {}
            Command::Cancel => screens::open(world, Screen::Pause),
            Command::Help => screens::open(world, Screen::Help),
            Command::History => screens::open(world, Screen::History(0)),
            Command::WholeMap => world.resource_mut::<Lens>().shows_whole_map = !showed_map,
            Command::Zoom(_) if showed_map => world.resource_mut::<Lens>().shows_whole_map = true,
            Command::Zoom(steps) => world.resource_mut::<Settings>().adjust(Setting::Zoom, steps, false),
            Command::Look => world.insert_resource(Looking(looking.map_or(0, |looking| looking.0 + 1))),
            _ if world.contains_resource::<Replay>() => world.resource_mut::<Replay>().obey(command),
            _ if *world.resource::<Fate>() == Fate::Playing => play(world, command, aiming),
            _ => {}
        }
    }
}

/// A held key or stick repeats only steps and waits, and stops at danger.
pub(super) fn may_repeat(world: &World, command: Command) -> bool {
    let is_safe = |outlook: Outlook| {
        let ahead = if let Command::Go(direction) = command { outlook.here().step(direction) } else { outlook.here() };
        let is_in_the_way = |sighting: &Sighting| {
            sighting.cell == ahead
                && (sighting.foe().is_some()
                    || matches!(
                        sighting.identity,
                        Identity::Reward(_) | Identity::Piece { look: PieceLook::Lever { .. }, .. } | Identity::WayDown
                    ))
        };
        !outlook.statuses().has(Status::Poisoned)
            && !outlook.spikes_threaten(ahead)
            && !outlook.sightings().any(|sighting| sighting.is_hunting() || is_in_the_way(&sighting))
    };
    matches!(command, Command::Go(_) | Command::Wait)
        && (world.contains_resource::<Dialog>() || (world.contains_resource::<Sight>() && is_safe(Outlook::of(world))))
}

fn play(world: &mut World, command: Command, aiming: Option<Aiming>) {
    let outlook = Outlook::of(world);
    let here = outlook.here();
    let action = match (command, aiming) {
        (Command::Go(direction), Some(Aiming(slot))) => Action::Use { slot, aim: Some(direction) },
        (Command::TravelTo(cell), Some(Aiming(slot))) => Action::Use {
            slot,
            aim: Direction::ALL.into_iter().min_by_key(|&direction| here.step(direction).distance_squared(cell)),
        },
        (Command::Go(direction), None) => Action::Move(direction),
        (Command::TravelTo(cell), None) if cell == here => Action::Wait,
        (Command::Wait, _) | (Command::Confirm, None) => Action::Wait,
        (Command::Query, _) => Action::Query,
        (Command::UseSlot(slot), _) => return use_slot(world, slot),
        (Command::Explore, _) => return world.insert_resource(Travel::new(Goal::Explore)),
        (Command::ToWayDown, _) => return world.insert_resource(Travel::new(Goal::WayDown)),
        (Command::TravelTo(cell), None) => {
            let leads_there =
                |&side: &Direction| !matches!(outlook.border(here, side), Some(Passing::Wall | Passing::WrongWay));
            match here.direction_to(cell).filter(leads_there) {
                Some(side) => Action::Move(side),
                None => return world.insert_resource(Travel::new(Goal::Cell(cell))),
            }
        }
        (Command::OpenInventory, _) => return screens::open(world, Screen::Inventory),
        _ => return,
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

pub(super) fn run_errand(world: &mut World, mut waited: Local<Duration>) {
    *waited += world.resource::<Time<Real>>().delta();
    // An action that is still waiting would make the errand's view of the floor stale.
    if *waited < STRIDE || !world.resource::<Messages<Action>>().is_empty() {
        return;
    }
    let Some(mut errand) = world.remove_resource::<Travel>() else { return };
    *waited = Duration::ZERO;
    match errand.next(&Outlook::of(world)) {
        Ok(action) => {
            world.write_message(action);
            world.insert_resource(errand);
        }
        Err(why) => _ = world.write_message_batch(explain_halt(&why).map(|why| Tone::Plain.says(why))),
    }
}
