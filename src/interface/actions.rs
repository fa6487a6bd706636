//! Turns commands into Dot's actions.

use std::time::Duration;

use bevy::prelude::*;

use super::command::Command;
use super::dialog::{Screen, has_dialog};
use super::play_state::is_on_floor;
use super::settings::Settings;
use super::{aiming, screens};
use crate::catalog::Status;
use crate::dungeon::{Door, Passing, PieceLook};
use crate::events::{Action, PuzzleAction, Tone};
use crate::grid::{Cell, Direction};
use crate::narration::{ask_about_danger, ask_about_leaving, explain_halt};
use crate::runtime::{Caution, Goal, Identity, Outlook, Sighting, Travel};

/// The time between two steps of travel.
const STRIDE: Duration = Duration::from_millis(45);

/// Dot has been asked whether she means to step onto that cell.
#[derive(Resource, Clone, Copy, PartialEq, Eq)]
pub(super) struct Warned(Cell);

/// A held key or stick repeats only steps and waits, and stops at danger.
pub(super) fn may_repeat(world: &World, command: Command) -> bool {
    let is_safe = |outlook: Outlook| {
        let ahead = if let Command::Go(direction) = command { outlook.here().step(direction) } else { outlook.here() };
        let is_in_the_way = |sighting: &Sighting| {
            sighting.cell == ahead
                && (sighting.foe().is_some()
                    || matches!(
                        sighting.identity,
                        Identity::Reward(_)
                            | Identity::Piece {
                                look: PieceLook::Lever { .. } | PieceLook::Switch { .. } | PieceLook::Portal { .. },
                                ..
                            }
                            | Identity::WayDown
                    ))
        };
        let border = outlook.here().direction_to(ahead).and_then(|side| outlook.border(outlook.here(), side));
        let takes_thought = border == Some(Passing::Door(Door::SmallLock))
            || ahead != outlook.here() && outlook.puzzle().is_some() && !outlook.is_passable(ahead, Caution::NONE);
        !takes_thought
            && !outlook.statuses().has(Status::Poisoned)
            && !outlook.spikes_threaten(ahead)
            && !outlook.statuses().has(Status::Burning)
            && outlook.danger_at(ahead).is_none()
            && !outlook.is_a_gap(ahead)
            && !outlook.sightings().any(|sighting| sighting.is_hunting() || is_in_the_way(&sighting))
    };
    matches!(command, Command::Go(_) | Command::Wait)
        && (has_dialog(world)
            || matches!(command, Command::Go(_)) && aiming::has_a_cursor(world)
            || (is_on_floor(world) && !world.contains_resource::<aiming::Aiming>() && is_safe(Outlook::of(world))))
}

pub(super) fn act_on(world: &mut World, command: Command, warned: Option<Warned>) {
    let outlook = Outlook::of(world);
    let here = outlook.here();
    let action = match command {
        Command::Go(direction) => Action::Move(direction),
        Command::TravelTo(cell) if cell == here => Action::Wait,
        Command::Wait | Command::Confirm => Action::Wait,
        Command::Query => Action::Query,
        Command::Puzzle(PuzzleAction::Skip) if !world.resource::<Settings>().allows_skipping => {
            world.write_message(Tone::Plain.says("To skip puzzles, first allow that in the settings."));
            return;
        }
        Command::Puzzle(action) => Action::Puzzle(action),
        Command::UseSlot(slot) => return aiming::begin(world, Some(slot)),
        Command::Feat => return aiming::begin(world, None),
        Command::Explore => return world.insert_resource(Travel::new(Goal::Explore)),
        Command::ToWayDown => {
            // The warning still counts, so that asking a second time goes down past the gift.
            if let Some(warned) = warned {
                world.insert_resource(warned);
            }
            return world.insert_resource(Travel::new(Goal::WayDown));
        }
        Command::TravelTo(cell) => {
            let leads_there =
                |&side: &Direction| !matches!(outlook.border(here, side), Some(Passing::Wall | Passing::WrongWay));
            // On ice, a click along a row or a column is a slide that way.
            let is_a_slide = |&side: &Direction| {
                (cell.x == here.x || cell.y == here.y)
                    && here.step(side).steps_to(cell) < here.steps_to(cell)
                    && outlook.is_ice(here.step(side))
            };
            match here.direction_to(cell).or_else(|| Direction::ALL.into_iter().find(is_a_slide)).filter(leads_there) {
                Some(side) => Action::Move(side),
                None => return world.insert_resource(Travel::new(Goal::Cell(cell))),
            }
        }
        Command::OpenInventory => return screens::open(world, Screen::Inventory),
        // `controls` sees to these.
        Command::Look
        | Command::Gifts
        | Command::WholeMap
        | Command::History
        | Command::Help
        | Command::Zoom(_)
        | Command::Cancel
        | Command::Erase
        | Command::Choose(_) => return,
    };
    send_unless_rash(world, action, warned);
}

/// A step into danger, or down past a gift, is asked about once. Tells whether the action was sent.
fn send_unless_rash(world: &mut World, action: Action, warned: Option<Warned>) -> bool {
    let outlook = Outlook::of(world);
    if let Action::Move(side) = action
        && let next = Warned(outlook.here().step(side))
        && warned != Some(next)
        && let Some(question) = outlook
            .danger_ahead(side)
            .map(|terrain| ask_about_danger(terrain))
            .or_else(|| Some(ask_about_leaving(&*outlook.gift_left_behind(side)?)))
    {
        world.write_message(question);
        world.insert_resource(next);
        return false;
    }
    world.write_message(action);
    true
}

pub(super) fn keep_travelling(world: &mut World, mut waited: Local<Duration>) {
    *waited += world.resource::<Time<Real>>().delta();
    // An action that is still waiting would make the traveller's view of the floor stale.
    if *waited < STRIDE || !world.resource::<Messages<Action>>().is_empty() {
        return;
    }
    let Some(mut travel) = world.remove_resource::<Travel>() else { return };
    *waited = Duration::ZERO;
    match travel.next(&Outlook::of(world)) {
        Ok(action) => {
            let warned = world.remove_resource();
            if send_unless_rash(world, action, warned) {
                world.insert_resource(travel);
            }
        }
        Err(why) => _ = world.write_message_batch(explain_halt(&why).map(|why| Tone::Plain.says(why))),
    }
}
