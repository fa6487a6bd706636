//! Dot throws a flask; and what would come of it, worked out by the same rules on a copy of the landscape.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::actors::{ActorParts, Mind, Mood, Who};
use super::board::{Board, Stands};
use super::exposure::Exposed;
use super::floor::Floor;
use super::happenings::{Fumble, GroundEvent, Happening, Tell};
use super::item::{Inventory, Item};
use super::landscape::Fallout;
use super::outlook::Outlook;
use super::rules::RunRule;
use super::sight::{Knowledge, Sight};
use super::turn::{TakeTurn, Turn, TurnSystems};
use super::{exposure, inventory, temper};
use crate::catalog::Element;
use crate::events::Action;
use crate::grid::Cell;

/// How far ahead a forecast follows fire and gas.
const TURNS_FORESEEN: usize = 12;

pub(super) fn plugin(app: &mut App) {
    let is_throwing = |turn: Res<Turn>| matches!(turn.action, Action::Throw { .. });
    app.add_systems(TakeTurn, throw.in_set(TurnSystems::Act).run_if(is_throwing));
}

fn can_reach(floor: &Floor, sight: &Sight, at: Cell) -> bool {
    floor.dungeon.layout.owner(at).is_some() && sight.shows_the_ground_of(at) && floor.now().can_lob(sight.eye, at)
}

fn throw(
    mut commands: Commands,
    (mut turn, mut floor, sight): (ResMut<Turn>, ResMut<Floor>, Res<Sight>),
    bag: Single<&Inventory>,
    board: Res<Board>,
) {
    let Action::Throw { slot, at } = turn.action else { return };
    let Some(Item { kind, .. }) = bag.next_dose(slot) else { return };
    let Some(flask) = kind.flask() else {
        return commands.tell(Happening::Fumbled { kind, why: Fumble::NotForThrowing });
    };
    if !can_reach(&floor, &sight, at) {
        return commands.tell(Happening::Fumbled { kind, why: Fumble::OutOfReach });
    }
    turn.is_spent = true;
    let catalog = floor.catalog.clone();
    let (cells, fallout) = floor.alter_landscape(|landscape, now| landscape.burst(now, at, flask, &catalog));
    commands.run(inventory::take_dose, slot);
    commands.tell(Happening::Ground(GroundEvent::Threw { flask: kind.clone(), to: at }));
    for struck in cells
        .into_iter()
        .filter_map(|cell| board.actor_at(cell))
        .filter(|_| flask.element.is_some_and(|element| element != Element::Water))
    {
        commands.run(temper::provoke, struck);
    }
    commands.run(exposure::befall, fallout);
}

/// What a throw would do, as far as Dot can see.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Forecast {
    pub at_once: BTreeSet<Cell>,
    /// Where its fire or gas would spread in the turns after.
    pub later: BTreeSet<Cell>,
    pub victims: Vec<Victim>,
    /// Whether it would come to harm Dot later, if she stayed where she is.
    pub spreads_to_dot: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Victim {
    pub who: Who,
    pub exposures: Vec<Exposed>,
    pub blast: u32,
}

impl Outlook<'_> {
    pub fn can_throw_at(&self, cell: Cell) -> bool {
        can_reach(self.floor, self.sight, cell)
    }

    /// None if that can't be thrown, or not there.
    pub fn forecast(&self, slot: usize, at: Cell) -> Option<Forecast> {
        let (flask, now) = (self.items().get(slot)?.kind.flask().filter(|_| self.can_throw_at(at))?, self.floor.now());
        let (mut with, mut without) = (self.floor.landscape.clone(), self.floor.landscape.clone());
        let (cells, fallout) = with.burst(now, at, flask, self.catalog());
        let reached = |fallout: &Fallout| {
            fallout
                .conducted
                .iter()
                .map(|&(cell, _)| cell)
                .chain(fallout.blasted.keys().copied())
                .collect::<Vec<Cell>>()
        };
        let mut forecast =
            Forecast { at_once: cells.into_iter().chain(reached(&fallout)).collect(), ..Forecast::default() };
        let actors =
            self.things().filter(|&thing| thing.contains::<Stands>() && self.knows_of(thing) && !is_hiding(thing));
        for actor in
            actors.filter_map(|thing| thing.get_components::<ActorParts>().ok()).filter(|actor| actor.vitals.is_some())
        {
            let exposures: Vec<Exposed> = fallout
                .elements_reaching(&actor)
                .into_iter()
                .filter_map(|element| actor.exposure_to(element))
                .collect();
            let blast = fallout.blasted.get(&actor.cell()).map_or(0, |blast| blast.damage);
            forecast.victims.extend((blast > 0 || !exposures.is_empty()).then(|| Victim {
                who: actor.who(),
                exposures,
                blast,
            }));
        }
        for _ in 0..TURNS_FORESEEN {
            let [caused, anyway] =
                [&mut with, &mut without].map(|landscape| landscape.pass_a_turn(now, std::iter::empty()));
            let is_its_doing = |&cell: &Cell| with.at(cell).touched().ne(without.at(cell).touched());
            let blasted = caused.blasted.keys().copied().filter(|cell| !anyway.blasted.contains_key(cell));
            let here = self.here();
            forecast.spreads_to_dot |= blasted.clone().any(|cell| cell == here)
                || is_its_doing(&here) && with.touched(here).any(|kind| kind.is_harmful());
            forecast.later.extend(with.restless_cells().filter(is_its_doing).chain(blasted));
        }
        forecast.at_once.retain(|&cell| self.knowledge(cell) > Knowledge::Unseen);
        forecast.later.retain(|cell| self.knowledge(*cell) > Knowledge::Unseen && !forecast.at_once.contains(cell));
        Some(forecast)
    }
}

fn is_hiding(thing: EntityRef) -> bool {
    thing.get::<Mind>().is_some_and(|mind| mind.mood == Mood::Hiding)
}
