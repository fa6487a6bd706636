//! The friends who follow Dot down the stairs.

use bevy::prelude::*;

use super::actors::{Creature, Friend, Who, spawn_creature};
use super::board::Board;
use super::floor::Floor;
use super::happenings::{Behaviour, Happening, Tell};
use super::moving;
use super::outlook::Outlook;
use super::vitals::Vitals;
use crate::grid::Region;

const MOST_COMPANIONS: usize = 2;
/// How near to Dot a friend must be to come along, and how far from her it may land.
const EARSHOT: u32 = 10;

/// All that a friend keeps between floors.
pub(super) struct Companion {
    creature: Creature,
    vitals: Vitals,
}

/// The friends near Dot who can fight.
pub(super) fn gather(outlook: &Outlook) -> Vec<Companion> {
    let friends = outlook.things().filter(|thing| {
        thing.contains::<Friend>() && outlook.board.cell_of(thing.id()).steps_to(outlook.here()) <= EARSHOT
    });
    let companions = friends.filter_map(|friend| {
        Some(Companion { creature: friend.get::<Creature>()?.clone(), vitals: *friend.get::<Vitals>()? })
    });
    companions.filter(|companion| companion.vitals.sheet().strength > 0).take(MOST_COMPANIONS).collect()
}

/// It comes rested, to the nearest cell that Dot could walk to and back from.
pub(super) fn come_down(
    In(Companion { creature, mut vitals }): In<Companion>,
    mut commands: Commands,
    floor: Res<Floor>,
    board: Res<Board>,
) {
    let near =
        Region::around([board.dot_cell()]).grown(EARSHOT as i32).overlap(floor.dungeon.map()).unwrap_or_default();
    let steps = floor.steps_to_and_fro(board.dot_cell(), near);
    let vacancies =
        near.cells().filter_map(|cell| Some((steps[cell]?, cell))).filter(|&(_, cell)| floor.is_vacant(cell, &board));
    let Some((_, cell)) = vacancies.min() else { return };
    vitals.health = vitals.full_health;
    commands.tell(Happening::Creature(Who::Creature(creature.kind.clone()), Behaviour::ComesAlong));
    let friend = spawn_creature(&mut commands, creature, cell, false);
    commands.entity(friend).insert((Friend, vitals));
    moving::appear(&mut commands, friend);
}
