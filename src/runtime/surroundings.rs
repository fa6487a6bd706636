//! All that a rule can look at.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::actors::{Actor, Actors};
use super::board::Board;
use super::circumstances::Backdrop;
use super::floor::Floor;
use super::hazards::SharpSpikes;
use super::item::{Haul, Inventory};
use crate::grid::Direction;

#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    pub floor: Res<'w, Floor>,
    pub board: Res<'w, Board>,
    pub actors: Actors<'w, 's>,
    pub spikes: SharpSpikes<'w, 's>,
    pub bags: Query<'w, 's, &'static Inventory>,
    pub hauls: Query<'w, 's, (), With<Haul>>,
}

impl Surroundings<'_, '_> {
    pub fn backdrop(&self) -> Backdrop<'_> {
        Backdrop { floor: &self.floor, board: &self.board }
    }

    pub fn first_foe_in_line(&self, aim: Direction, range: u32) -> Option<Actor<'_, '_>> {
        let line = self.floor.now().flight(self.board.dot_cell(), aim, range);
        self.actors.iter_many(line.into_iter().filter_map(|cell| self.board.actor_at(cell))).find(Actor::is_foe)
    }
}
