//! The `??` action: everything beside Dot tells what it is.

use bevy::prelude::*;

use super::happenings::{Happening, Tell};
use super::outlook::Outlook;
use super::turn::{TakeTurn, Turn, TurnSystems};
use crate::events::Action;
use crate::grid::Direction;

pub(super) fn plugin(app: &mut App) {
    let is_asking = |turn: Res<Turn>| turn.action == Action::Query;
    app.add_systems(TakeTurn, (spend_the_turn, ask).in_set(TurnSystems::Act).run_if(is_asking));
}

fn spend_the_turn(mut turn: ResMut<Turn>) {
    turn.is_spent = true;
}

/// Nothing answers through a wall or a shut door.
fn ask(world: &World, mut commands: Commands) {
    let outlook = Outlook::of(world);
    let here = outlook.here();
    let mut answers: Vec<_> = outlook.examine_things(here).into_iter().map(|answer| (None, answer)).collect();
    answers.extend(outlook.examine_ground(here).into_iter().map(|answer| (None, answer)));
    for side in Direction::ALL {
        let mut things = Vec::new();
        if outlook.is_open(side) {
            things = outlook.examine_things(here.step(side));
            // Each kind of ground answers once.
            things.extend(
                outlook
                    .examine_ground(here.step(side))
                    .into_iter()
                    .filter(|ground| answers.iter().all(|(_, told)| told != ground)),
            );
        }
        answers
            .extend(outlook.examine_passage(here, side).into_iter().chain(things).map(|answer| (Some(side), answer)));
    }
    commands.tell(Happening::Asked(answers));
}
