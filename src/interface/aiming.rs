//! Aiming an item or Dot's move: a cursor that the keys, the stick or the mouse move, and all that would come of it.

use std::sync::Arc;

use bevy::prelude::*;

use super::command::Command;
use crate::catalog::{Delivery, Kind, Power, Reach};
use crate::events::Action;
use crate::grid::{Cell, Direction};
use crate::rendering::Aim;
use crate::runtime::{Foresight, Outlook};

/// The cursor stays this near to Dot, so that it can't be lost off the screen.
const FARTHEST: u32 = 16;

#[derive(Resource, Clone)]
pub(super) struct Aiming {
    /// The bag's slot of the item that is aimed. None for Dot's own move.
    slot: Option<usize>,
    pub kind: Arc<Kind>,
    pub delivery: Delivery,
    pub aim: Aim,
}

impl Aiming {
    /// None while it lacks a direction.
    fn action(&self, here: Cell) -> Option<Action> {
        let direction = here.heading_to(self.aim.at);
        match (self.slot, self.delivery) {
            (None, _) => direction.map(Action::Feat),
            (Some(slot), Delivery::OnTheSpot) => Some(Action::Use { slot, aim: None }),
            (Some(slot), Delivery::InLine { .. }) => direction.map(|aim| Action::Use { slot, aim: Some(aim) }),
            (Some(slot), Delivery::Thrown) => Some(Action::Throw { slot, at: self.aim.at }),
        }
    }

    /// Where the cursor goes when the player points at that cell.
    fn cursor_for(&self, cell: Cell, here: Cell) -> Cell {
        match self.delivery {
            Delivery::OnTheSpot => here,
            Delivery::InLine { .. } => here.heading_to(cell).map_or(self.aim.at, |direction| here.step(direction)),
            Delivery::Thrown => cell,
        }
    }

    /// The monsters that it can reach, hunters first and the nearest first.
    fn targets(&self, outlook: &Outlook) -> Vec<Cell> {
        let can_reach = |cell| match self.delivery {
            Delivery::OnTheSpot => false,
            Delivery::InLine { range } => {
                Direction::ALL.into_iter().any(|side| outlook.flight(side, range).contains(&cell))
            }
            Delivery::Thrown => outlook.can_throw_at(cell),
        };
        let foes = outlook.sightings().filter(|sighting| sighting.foe().is_some() && can_reach(sighting.cell));
        let mut cells: Vec<_> =
            foes.map(|foe| (!foe.is_hunting(), foe.cell.steps_to(outlook.here()), foe.cell)).collect();
        cells.sort_unstable();
        cells.into_iter().map(|(.., cell)| self.cursor_for(cell, outlook.here())).collect()
    }

    fn point_at(mut self, world: &mut World, at: Cell) {
        self.aim.at = at;
        self.aim.forecast = world.resource_scope(|world, mut foresight: Mut<Foresight>| {
            let outlook = Outlook::of(world);
            self.action(outlook.here()).map(|action| foresight.forecast(&outlook, action))
        });
        world.insert_resource(self);
    }
}

/// Starts aiming the item in that slot or, with no slot, Dot's own move. What affects only her, or can't be used
/// now, needs no aiming, so its action is sent at once.
pub(super) fn begin(world: &mut World, slot: Option<usize>) {
    let outlook = Outlook::of(world);
    let (talents, here) = (outlook.talents(), outlook.here());
    let Some(kind) = slot.map_or(Some(&talents.kit), |slot| Some(&outlook.bag().item(slot)?.kind)).cloned() else {
        return;
    };
    let is_plain = kind.does.as_ref().and_then(Power::usage).is_some_and(|usage| usage.reach == Reach::User)
        || slot.is_none() && talents.cooldown > 0;
    let Some(delivery) = kind.delivery().filter(|_| !is_plain) else {
        world.write_message(slot.map_or(Action::Feat(Direction::North), |slot| Action::Use { slot, aim: None }));
        return;
    };
    let aiming = Aiming { slot, kind, delivery, aim: Aim { at: here, forecast: None } };
    let at = aiming.targets(&outlook).first().copied().unwrap_or(here);
    aiming.point_at(world, at);
}

pub(super) fn move_to(world: &mut World, cell: Cell) {
    let Some(aiming) = world.get_resource::<Aiming>() else { return };
    let at = aiming.cursor_for(cell, Outlook::of(world).here());
    if at != aiming.aim.at {
        aiming.clone().point_at(world, at);
    }
}

pub(super) fn has_a_cursor(world: &World) -> bool {
    world.get_resource::<Aiming>().is_some_and(|aiming| aiming.delivery == Delivery::Thrown)
}

/// Tells whether the command was one for the cursor. Any other puts the thing back, and then has its usual meaning.
pub(super) fn obey(world: &mut World, command: Command) -> bool {
    let Some(aiming) = world.get_resource::<Aiming>().cloned() else { return false };
    let (outlook, at) = (Outlook::of(world), aiming.aim.at);
    let here = outlook.here();
    let is_near =
        |next: &Cell| next.x.abs_diff(here.x).max(next.y.abs_diff(here.y)) <= FARTHEST && outlook.map().contains(*next);
    let pointed = match (command, aiming.delivery) {
        (Command::Go(side), Delivery::InLine { .. }) => Some(here.step(side)),
        (Command::Go(side), Delivery::Thrown) if !is_near(&at.step(side)) => return true,
        (Command::Go(side), Delivery::Thrown) => Some(at.step(side)),
        (Command::TravelTo(cell), _) => Some(aiming.cursor_for(cell, here)),
        (Command::Confirm | Command::Wait, _) => Some(at),
        (own, _) => (own == aiming.slot.map_or(Command::Feat, Command::UseSlot)).then_some(at),
    };
    if pointed == Some(at) {
        // If it would come to nothing the rules say so, and she goes on aiming.
        if aiming.aim.forecast.as_ref().is_some_and(|forecast| !forecast.is_a_fumble())
            || aiming.delivery == Delivery::OnTheSpot
        {
            world.remove_resource::<Aiming>();
        }
        world.write_message_batch(aiming.action(here));
    } else if let Some(cell) = pointed {
        aiming.point_at(world, cell);
    } else if command == Command::Look {
        let targets = aiming.targets(&outlook);
        let next =
            targets.iter().skip_while(|&&cell| cell != at).find(|&&cell| cell != at).or(targets.first()).copied();
        aiming.point_at(world, next.unwrap_or(at));
    } else {
        if !matches!(command, Command::Zoom(_)) {
            world.remove_resource::<Aiming>();
        }
        return command == Command::Cancel;
    }
    true
}
