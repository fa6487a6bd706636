//! How terrain counts in the choice of a way: a creature's, and Dot's.

use std::sync::Arc;

use super::actors::Actor;
use super::landscape::Landscape;
use super::outlook::Outlook;
use super::sight::Knowledge;
use crate::catalog::{Ground, Status, Surface, TerrainId, TerrainKind};
use crate::dungeon::{Footing, Mobility, Nature, Passing};
use crate::grid::{Cell, Direction};

/// A toll is the extra steps that a creature would take to go round a cell. No creature steps into flames while it stands outside them.
pub(super) const DEADLY: u8 = 12;
const HARMFUL: u8 = 6;
const SLIPPERY: u8 = 3;

impl Actor<'_, '_> {
    pub fn toll_of(&self, terrain: &TerrainKind) -> u8 {
        if self.fears(terrain) {
            if terrain.spreads { DEADLY } else { HARMFUL }
        } else if !self.is_touched_by(terrain) {
            0
        } else if terrain.surface == Surface::Slick {
            SLIPPERY
        } else {
            terrain
                .inflicts
                .iter()
                .find(|affliction| affliction.status == Status::Mired)
                .map_or(0, |mired| mired.turns as u8)
        }
    }

    pub fn toll_at(&self, cell: Cell, landscape: &Landscape) -> u8 {
        landscape.touched(cell).map(|terrain| self.toll_of(terrain)).max().unwrap_or(0)
    }

    pub fn is_in_danger_at(&self, cell: Cell, landscape: &Landscape) -> bool {
        landscape.touched(cell).any(|terrain| self.fears(terrain))
    }
}

impl<'w> Outlook<'w> {
    /// As she last saw it.
    pub fn ground(&self, cell: Cell) -> Ground {
        self.sight.ground_of(cell)
    }

    /// Those that she has seen, as she last saw them.
    pub fn props(&self) -> impl Iterator<Item = (Cell, TerrainId)> {
        let built = self.floor.dungeon.things().filter(|thing| matches!(thing.nature, Nature::Prop(_)));
        built.filter_map(|thing| Some((thing.at, self.ground(thing.at).prop?)))
    }

    /// What would hurt or hold Dot on a cell, by all that she has seen: also flames that are about to spread there.
    pub fn danger_at(&self, cell: Cell) -> Option<&'w Arc<TerrainKind>> {
        let (kinds, ground) = (&self.catalog().terrain, self.ground(cell));
        if ground == Ground::default() {
            return None;
        }
        let is_coming = |side: Direction| {
            let neighbour = &kinds[self.ground(cell.step(side)).top()?];
            let catches = |element| {
                ground.touched().any(|id| {
                    kinds[id].reaction_to(element).is_some_and(|reaction| {
                        reaction.blast > 0 || reaction.spills.iter().any(|spill| kinds[spill.kind].is_harmful())
                    })
                })
            };
            (neighbour.spreads
                && self.knowledge(cell.step(side)) == Knowledge::InSight
                && neighbour.gives.is_some_and(catches)
                && self.floor.now().lets_flow(cell, side))
            .then_some(neighbour)
        };
        ground
            .touched()
            .map(|id| &kinds[id])
            .chain(Direction::ALL.into_iter().filter_map(is_coming))
            .find(|kind| kind.is_harmful() && self.dot().fears(kind))
    }

    /// What a step that way would walk her into, unless she is in the same already.
    pub fn danger_ahead(&self, side: Direction) -> Option<&'w Arc<TerrainKind>> {
        let (here, next) = (self.here(), self.here().step(side));
        let is_a_step = self.border(here, side) == Some(Passing::Clear)
            && self.board.actor_at(next).is_none()
            && !self.statuses().has(Status::Held);
        self.danger_at(next).filter(|&terrain| is_a_step && self.danger_at(here) != Some(terrain))
    }

    /// Whether she would slide on it, outside a puzzle room.
    pub fn is_slippery(&self, cell: Cell) -> bool {
        self.ground(cell).top().is_some_and(|id| self.catalog().terrain[id].surface == Surface::Slick)
            && self.floor.now().puzzle_room_at(cell).is_none()
    }

    /// Whether it is deep water, a drop or glass that she can't enter.
    pub fn is_a_gap(&self, cell: Cell) -> bool {
        let now = self.floor.now();
        now.rulebook.footing(cell) == Footing::Uneven && !now.admits(cell, Mobility::Dot)
    }
}
