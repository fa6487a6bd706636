//! Aiming a flask: a cursor that the keys, the stick or the mouse move, and what would come of a throw there.

use super::command::Command;
use crate::events::{Action, Announcement, Tone};
use crate::grid::Cell;
use crate::narration::describe_forecast;
use crate::rendering::Aim;
use crate::runtime::Outlook;
use bevy::prelude::*;

/// The cursor stays this near to Dot, so that it can't be lost off the screen.
const FARTHEST: u32 = 16;

#[derive(Resource, Clone)]
pub(super) struct Throwing {
    pub slot: usize,
    pub aim: Aim,
}

impl Throwing {
    fn at(outlook: &Outlook, slot: usize, at: Cell) -> Self {
        Self { slot, aim: Aim { at, forecast: outlook.forecast(slot, at) } }
    }
}

/// The monsters that a flask can reach, hunters first and the nearest first.
fn targets(outlook: &Outlook) -> Vec<Cell> {
    let foes = outlook.sightings().filter(|sighting| sighting.foe().is_some() && outlook.can_throw_at(sighting.cell));
    let mut cells: Vec<_> = foes.map(|foe| (!foe.is_hunting(), foe.cell.steps_to(outlook.here()), foe.cell)).collect();
    cells.sort_unstable();
    cells.into_iter().map(|(.., cell)| cell).collect()
}

pub(super) fn begin(world: &mut World, slot: usize) {
    let outlook = Outlook::of(world);
    let throwing = Throwing::at(&outlook, slot, targets(&outlook).first().copied().unwrap_or(outlook.here()));
    world.insert_resource(throwing);
}

pub(super) fn move_to(world: &mut World, cell: Cell) {
    let Some(throwing) = world.get_resource::<Throwing>().filter(|throwing| throwing.aim.at != cell) else { return };
    let moved = Throwing::at(&Outlook::of(world), throwing.slot, cell);
    world.insert_resource(moved);
}

/// Tells whether the command was one for the cursor. Any other puts the flask back, and then has its usual meaning.
pub(super) fn obey(world: &mut World, command: Command) -> bool {
    let Some(Throwing { slot, aim: Aim { at, forecast } }) = world.get_resource().cloned() else { return false };
    let outlook = Outlook::of(world);
    if [Command::Confirm, Command::Wait, Command::UseSlot(slot), Command::TravelTo(at)].contains(&command) {
        // With no clear throw the rules say so, and she goes on aiming.
        if forecast.is_some() {
            world.remove_resource::<Throwing>();
        }
        world.write_message(Action::Throw { slot, at });
    } else if let Command::Go(side) = command {
        let (next, here) = (at.step(side), outlook.here());
        if next.x.abs_diff(here.x).max(next.y.abs_diff(here.y)) <= FARTHEST && outlook.map().contains(next) {
            move_to(world, next);
        }
    } else if let Command::TravelTo(cell) = command {
        move_to(world, cell);
    } else if command == Command::Look {
        let targets = targets(&outlook);
        let next = targets.iter().skip_while(|&&cell| cell != at).nth(1).or(targets.first()).copied();
        move_to(world, next.unwrap_or(at));
    } else {
        if !matches!(command, Command::Zoom(_)) {
            world.remove_resource::<Throwing>();
        }
        return command == Command::Cancel;
    }
    true
}

/// For the banner.
pub(super) fn lines(world: &World) -> Option<Vec<Announcement>> {
    let (throwing, outlook) = (world.get_resource::<Throwing>()?, Outlook::of(world));
    let title = Tone::Lore.says(format!("Throw the {}", outlook.items().get(throwing.slot)?.kind.title));
    let outcome = throwing
        .aim
        .forecast
        .as_ref()
        .map_or(vec![Tone::Bad.says("Dot has no clear throw to there.")], describe_forecast);
    Some(std::iter::once(title).chain(outcome).collect())
}
