//! The `Furnish` step.

use rand::seq::SliceRandom;

use super::contents;
use super::context::StepContext;
use crate::building::anchors::AllowedArea;
use crate::building::failure::Outcome;
use crate::building::marks::Tenure;
use crate::building::services::{ground, offers, placing};
use crate::building::site::Site;
use crate::catalog::{Furnishing, TerrainId};
use crate::dungeon::{Laying, Nature, RoomId, Thing};
use crate::grid::{Cell, Direction, Region};
use crate::level::places::Place;
use crate::source::counted;

/// Props that block take at most one cell in so many, which leaves room to fight and for what comes later.
const CELLS_FOR_A_BLOCKING_PROP: usize = 4;
const CELLS_FOR_A_GROUP: usize = 22;
const CELLS_FOR_A_STREWN_PROP: usize = 14;

pub(crate) fn furnish(step: &mut StepContext, style: &Furnishing, place: &Place) -> Outcome<String> {
    let room = choose_room(step, place)?;
    step.site.notes[room.index()].is_furnished = true;
    let mut cells: Vec<Cell> = step.site.room(room).cells_in(step.scope.region).collect();
    step.effort.spend(60 * cells.len());
    cells.shuffle(step.draws.dice);
    let obstacles = cells.iter().filter(|&&cell| !step.site.marks[cell].is_open()).count();
    let allowed = AllowedArea::new(vec![room], step.scope.region);
    let mut furnisher = Furnisher {
        blocking_left: (cells.len() / CELLS_FOR_A_BLOCKING_PROP).saturating_sub(obstacles),
        count: 0,
        allowed,
        cells,
    };
    if let Some(ground) = style.ground {
        furnisher.lay_ground(step, room, ground);
    }
    furnisher.set_groups(step, &style.groups);
    furnisher.line_walls(step, &style.walls);
    furnisher.strew(step, &style.strewn);
    Ok(format!("{} as {}: {}", step.site.room(room), style.name, counted(furnisher.count, "prop")))
}

/// One of the place that has no furniture yet, if there is one.
fn choose_room(step: &mut StepContext, place: &Place) -> Outcome<RoomId> {
    let mut offer = offers::offer_for(step.site, step.plan, step.scope, &mut step.draws, step.effort, place, None)?;
    let cell = if let Place::At(point) = *place {
        Some(contents::floor_at(step, point, step.span)?)
    } else {
        let is_bare = |site: &Site, cell| site.owner(cell).is_some_and(|room| !site.notes[room.index()].is_furnished);
        offers::take_cell(step.site, step.scope, &mut step.draws, step.effort, &mut offer, false, is_bare).or_else(
            || offers::take_cell(step.site, step.scope, &mut step.draws, step.effort, &mut offer, false, |_, _| true),
        )
    };
    let Some((cell, room)) = cell.and_then(|cell| Some((cell, step.site.owner(cell)?))) else {
        return Err(offers::no_cell(step.site, step.plan, step.scope, "the furniture", place, &offer, step.span));
    };
    placing::require_public(step.site, cell, step.span)?;
    Ok(room)
}

struct Furnisher {
    /// In random order.
    cells: Vec<Cell>,
    allowed: AllowedArea,
    blocking_left: usize,
    count: usize,
}

impl Furnisher {
    /// Tells whether the prop could go there.
    fn set(&mut self, step: &mut StepContext, prop: TerrainId, cell: Cell) -> bool {
        let (site, nature) = (&mut *step.site, Nature::Prop(step.plan.catalog.terrain[prop].clone()));
        let Some(room) =
            site.owner(cell).filter(|room| self.allowed.rooms.contains(room) && self.allowed.region.contains(cell))
        else {
            return false;
        };
        let is_dry = site
            .dungeon
            .terrain
            .get(&cell)
            .and_then(|laid| laid.base.as_ref())
            .is_none_or(|base| !base.kind.spans && base.kind.gives.is_none());
        let is_by_a_door = site.dungeon.beside(cell).any(|side| site.marks[side].has_passage());
        let may_block = self.blocking_left > 0 && !is_by_a_door && !site.notes[room.index()].has_a_puzzle;
        if !is_dry || nature.is_obstacle() && !may_block || !site.suits(&nature, cell) {
            return false;
        }
        self.blocking_left -= usize::from(nature.is_obstacle());
        self.count += 1;
        placing::put(site, step.effort, Thing::new(cell, nature, None, step.span), self.allowed.clone());
        true
    }

    /// In a rectangle, all but its edge; in any other room, a drift over half of it.
    fn lay_ground(&self, step: &mut StepContext, room: RoomId, kind: TerrainId) {
        let laying = Laying { kind: step.plan.catalog.terrain[kind].clone(), span: step.span };
        let (bounds, heart) = (step.site.room(room).bounds(), step.site.room(room).heart());
        let mut cells = self.cells.clone();
        if bounds.area() == step.site.room(room).cells().len() {
            cells.retain(|&cell| bounds.grown(-1).contains(cell));
        } else {
            cells.sort_by_key(|cell| cell.distance_squared(heart));
            cells.truncate(cells.len() / 2);
        }
        for cell in cells {
            if !step.site.dungeon.terrain.contains_key(&cell) && !ground::needs_a_way_round(&laying.kind) {
                ground::lay(step.site, cell, Some(laying.clone()), Tenure::Open);
            }
        }
    }

    /// Each stands clear of the walls and of all else. The first is the style's first, and nearest to the middle.
    fn set_groups(&mut self, step: &mut StepContext, groups: &[Vec<TerrainId>]) {
        let (centre, mut spots) = (Region::around(self.cells.iter().copied()).centre(), self.cells.clone());
        let near_the_middle = spots.len().min(12);
        spots[..near_the_middle].sort_by_key(|cell| cell.distance_squared(centre));
        let (mut spots, most) = (spots.into_iter(), (self.cells.len() + CELLS_FOR_A_GROUP / 3) / CELLS_FOR_A_GROUP);
        for group in groups.iter().cycle().take(most) {
            let site = &*step.site;
            let is_clear = |&cell: &Cell| {
                cell.ring()
                    .into_iter()
                    .chain([cell])
                    .all(|near| site.owner(near) == site.owner(cell) && site.is_vacant(near))
            };
            let Some(spot) = spots.find(is_clear) else { return };
            if self.set(step, group[0], spot) {
                for (&prop, side) in
                    group[1..].iter().zip([Direction::West, Direction::East, Direction::South, Direction::North])
                {
                    self.set(step, prop, spot.step(side));
                }
            }
        }
    }

    /// Runs of one kind, with gaps between them. The north wall comes first, since that is the one that is seen.
    fn line_walls(&mut self, step: &mut StepContext, props: &[TerrainId]) {
        let is_backed = |site: &Site, cell: Cell, wall: Direction| {
            site.owner(cell).is_some() && site.owner(cell.step(wall)) != site.owner(cell)
        };
        let mut kinds = props.iter().cycle().peekable();
        // Without this limit, a large room would have every wall lined.
        self.blocking_left = self.blocking_left.min(self.cells.len().isqrt());
        for wall in [Direction::North, Direction::West, Direction::East, Direction::South] {
            for first in self.cells.clone() {
                let (site, along) = (&*step.site, wall.turned_right());
                let Some(&&prop) = kinds.peek() else { return };
                if !is_backed(site, first, wall)
                    || site.dungeon.beside(first).any(|side| site.marks[side].has_obstacle())
                {
                    continue;
                }
                let (mut cell, mut left) = (first, step.draws.between(2, 4));
                while left > 0 && is_backed(step.site, cell, wall) && self.set(step, prop, cell) {
                    (cell, left) = (cell.step(along), left - 1);
                }
                kinds.next_if(|_| cell != first);
            }
        }
    }

    fn strew(&mut self, step: &mut StepContext, props: &[TerrainId]) {
        let mut cells = self.cells.clone().into_iter().rev();
        for &prop in props.iter().cycle().take(self.cells.len().div_ceil(CELLS_FOR_A_STREWN_PROP)) {
            _ = cells.any(|cell| self.set(step, prop, cell));
        }
    }
}
