//! Dot throws a flask or a tool.

use bevy::prelude::*;

use super::board::Board;
use super::floor::Floor;
use super::happenings::{Fumble, GroundEvent, Happening, Tell};
use super::item::{Inventory, Item};
use super::outlook::Outlook;
use super::rules::RunRule;
use super::sight::Sight;
use super::surroundings::Surroundings;
use super::turn::{TakeTurn, Turn, TurnSystems};
use super::{fallout, inventory, performing, temper};
use crate::catalog::{Delivery, Element, Flask, Trait};
use crate::events::Action;
use crate::grid::Cell;

/// The greatest radius to which gifts can widen a flask's burst.
const WIDEST_BURST: u32 = 12;

pub(super) fn plugin(app: &mut App) {
    let is_throwing = |turn: Res<Turn>| matches!(turn.action, Action::Throw { .. });
    app.add_systems(TakeTurn, throw.in_set(TurnSystems::Act).run_if(is_throwing));
}

fn can_reach(floor: &Floor, sight: &Sight, at: Cell) -> bool {
    floor.dungeon.layout.owner(at).is_some() && sight.shows_the_ground_of(at) && floor.now().can_lob(sight.eye, at)
}

fn throw(
    mut commands: Commands,
    (mut turn, sight): (ResMut<Turn>, Res<Sight>),
    bag: Single<&Inventory>,
    around: Surroundings,
) {
    let (Action::Throw { slot, at }, Ok(dot)) = (turn.action, around.actors.get(around.board.dot())) else { return };
    let Some(Item { kind, .. }) = bag.next_dose(slot) else { return };
    let performance = match kind.flask() {
        _ if kind.delivery() != Some(Delivery::Thrown) => Err(Fumble::NotForThrowing),
        _ if !can_reach(&around.floor, &sight, at) => Err(Fumble::OutOfReach),
        Some(_) => Ok(None),
        None => performing::take_aim(&kind, None, Some(at), &around).map(Some),
    };
    let performance = match performance {
        Ok(performance) => performance,
        Err(why) => return commands.tell(Happening::Fumbled { kind, why }),
    };
    turn.is_spent = !dot.has(&Trait::Deft);
    commands.run(inventory::take_dose, slot);
    commands.tell(Happening::Ground(GroundEvent::Threw { flask: kind.clone(), to: at }));
    if let Some(performance) = performance {
        commands.trigger(performance);
    } else if let Some(flask) = kind.flask() {
        let wider: u32 = dot.traits().map(|part| if let Trait::Lobs { cells } = *part { cells } else { 0 }).sum();
        commands.run(burst, (Flask { radius: (flask.radius + wider).min(WIDEST_BURST), ..flask.clone() }, at));
    }
}

fn burst(In((flask, at)): In<(Flask, Cell)>, mut commands: Commands, mut floor: ResMut<Floor>, board: Res<Board>) {
    let (cells, fallout) = floor.alter_landscape(|landscape, now| landscape.burst(now, at, &flask));
    if flask.element.is_some_and(|element| element != Element::Water) {
        for struck in cells.into_iter().filter_map(|cell| board.actor_at(cell)) {
            commands.run(temper::provoke, struck);
        }
    }
    commands.run(fallout::befall, fallout);
}

impl Outlook<'_> {
    pub fn can_throw_at(&self, cell: Cell) -> bool {
        can_reach(self.floor, self.sight, cell)
    }
}
