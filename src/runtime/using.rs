//! Dot uses an item. One that would do nothing costs neither a use nor a turn.

use bevy::prelude::*;

use super::happenings::{Fumble, Happening, Origin, Tell};
use super::item::{Inventory, Item};
use super::performances::Application;
use super::rules::RunRule;
use super::surroundings::Surroundings;
use super::turn::{TakeTurn, Turn, TurnSystems};
use super::{effects, fallout, inventory, performing, temper};
use crate::catalog::{Delivery, Power, RANGE, Reach, Trait, Usage};
use crate::events::Action;
use crate::grid::{Cell, Direction};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        TakeTurn,
        use_item.in_set(TurnSystems::Act).run_if(|turn: Res<Turn>| matches!(turn.action, Action::Use { .. })),
    );
}

fn use_item(mut commands: Commands, mut turn: ResMut<Turn>, bag: Single<&Inventory>, around: Surroundings) {
    let Action::Use { slot, aim } = turn.action else { return };
    let Some(item) = bag.next_dose(slot) else { return };
    let takes_a_turn = !around.actors.get(around.board.dot()).is_ok_and(|dot| dot.has(&Trait::Deft));
    if item.kind.technique().is_some() {
        match performing::take_aim(&item.kind, aim, None, &around) {
            Ok(performance) => {
                turn.is_spent = takes_a_turn;
                commands.run(inventory::take_dose, slot);
                commands.tell(Happening::Used(item.kind));
                commands.trigger(performance);
            }
            Err(why) => commands.tell(Happening::Fumbled { kind: item.kind, why }),
        }
        return;
    }
    let Aimed { reach, struck, applications } = match take_aim(&item, aim, &around) {
        Ok(aimed) => aimed,
        Err(why) => return commands.tell(Happening::Fumbled { kind: item.kind, why }),
    };
    turn.is_spent = takes_a_turn;
    commands.run(inventory::take_dose, slot);
    if let Some(struck) = struck {
        commands.tell(Happening::Flew { to: around.board.cell_of(struck) });
        commands.run(temper::provoke, struck);
    }
    commands.tell(Happening::Used(item.kind));
    let blasted = struck.filter(|_| reach == Reach::Burst).map(|struck| burst(struck, &around));
    if let Some(cells) = blasted.clone() {
        commands.tell(Happening::Burst { cells });
    }
    for application in applications {
        if reach == Reach::Burst {
            commands.run(temper::provoke, application.target);
        }
        commands.run(effects::apply, application);
    }
    if let Some(cells) = blasted {
        commands.run(fallout::light_cells, cells);
    }
}

struct Aimed {
    reach: Reach,
    /// The monster that it flies to.
    struck: Option<Entity>,
    /// Never empty.
    applications: Vec<Application>,
}

fn take_aim(item: &Item, aim: Option<Direction>, around: &Surroundings) -> Result<Aimed, Fumble> {
    let power = item.kind.does.as_ref().ok_or(Fumble::Useless)?;
    let Usage { effect, reach, points } = match power {
        Power::Use(usage) => usage.clone(),
        Power::Carried(_) => return Err(Fumble::WorksByItself),
        Power::Throw(_) => return Err(Fumble::NeedsTarget),
        Power::Technique(_) | Power::Gift | Power::AnyGift | Power::Food | Power::Pain(_) | Power::Hazard(_) => {
            return Err(Fumble::Useless);
        }
    };
    if power.delivery() != Some(Delivery::OnTheSpot) && aim.is_none() {
        return Err(Fumble::NeedsDirection);
    }
    let (floor, board) = (&around.floor, &around.board);
    let (dot, here) = (board.dot(), board.dot_cell());
    let first_in_line =
        || aim.and_then(|aim| Some(around.first_foe_in_line(aim, RANGE)?.entity)).ok_or(Fumble::NobodyInLine);
    let (struck, targets) = match reach {
        Reach::User | Reach::Ahead => (None, vec![dot]),
        Reach::FirstInLine => first_in_line().map(|foe| (Some(foe), vec![foe]))?,
        Reach::Burst => {
            let foe = first_in_line()?;
            (Some(foe), burst(foe, around).into_iter().filter_map(|cell| board.actor_at(cell)).collect())
        }
        Reach::InSight { radius } => {
            let is_near =
                |cell: Cell| cell.distance_squared(here) <= radius * radius + radius && floor.sees(here, cell);
            (None, board.all().iter().copied().filter(|&thing| is_near(board.cell_of(thing))).collect())
        }
    };
    let application = |target| Application {
        effect: effect.clone(),
        points: points.unwrap_or(item.doses[0]),
        origin: Origin::Item(item.kind.clone()),
        source: dot,
        target,
        aim,
    };
    let applications: Vec<_> = targets.into_iter().map(application).filter(|each| around.would_work(each)).collect();
    if applications.is_empty() { Err(Fumble::Pointless(effect)) } else { Ok(Aimed { reach, struck, applications }) }
}

fn burst(struck: Entity, around: &Surroundings) -> Vec<Cell> {
    let middle = around.board.cell_of(struck);
    around.floor.around(middle).chain([middle]).collect()
}
