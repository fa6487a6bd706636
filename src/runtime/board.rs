//! Who and what is where. The index is kept by the hooks of [`Position`], so no rule can forget it.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::statuses::Statuses;
use crate::grid::{Cell, Grid, Region};

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = index, on_remove = forget)]
pub(crate) struct Position(pub Cell);

#[derive(Component, Clone)]
#[require(Stands)]
pub(crate) struct Dot;

/// Dot or a creature. No two share a cell.
#[derive(Component, Default)]
#[require(Statuses)]
pub(super) struct Stands;

#[derive(Component, Clone)]
pub(crate) struct WayDown;

#[derive(Resource)]
pub(crate) struct Board {
    dot: Entity,
    /// In the order of their coming. The rules go by this, never by the order of entities.
    in_order: Vec<Entity>,
    // These two are only looked up, never walked. The order within a cell is that of `in_order`.
    places: EntityHashMap<Placing>,
    by_cell: HashMap<Cell, Vec<Entity>>,
    actors: Grid<Option<Entity>>,
    comers: u64,
}

#[derive(Clone, Copy)]
struct Placing {
    cell: Cell,
    rank: u64,
    stands: bool,
}

impl Board {
    pub(super) fn new(map: Region) -> Self {
        Self {
            dot: Entity::PLACEHOLDER,
            in_order: Vec::new(),
            places: default(),
            by_cell: default(),
            actors: Grid::new(map, None),
            comers: 0,
        }
    }

    pub(super) fn map(&self) -> Region {
        self.actors.region()
    }

    pub fn dot(&self) -> Entity {
        self.dot
    }

    pub fn dot_cell(&self) -> Cell {
        self.cell_of(self.dot)
    }

    pub fn cell_of(&self, entity: Entity) -> Cell {
        self.places[&entity].cell
    }

    pub fn all(&self) -> &[Entity] {
        &self.in_order
    }

    pub fn all_at(&self, cell: Cell) -> &[Entity] {
        self.by_cell.get(&cell).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn actor_at(&self, cell: Cell) -> Option<Entity> {
        self.actors.at(cell)
    }

    fn lift(&mut self, entity: Entity) -> Option<Placing> {
        let placing = self.places.remove(&entity)?;
        if let Some(others) = self.by_cell.get_mut(&placing.cell) {
            others.retain(|&other| other != entity);
        }
        // While two change places, the other may have come here already.
        self.actors[placing.cell].take_if(|&mut actor| actor == entity);
        Some(placing)
    }

    fn set_down(&mut self, entity: Entity, placing: Placing) {
        let others = self.by_cell.entry(placing.cell).or_default();
        others.insert(others.partition_point(|other| self.places[other].rank < placing.rank), entity);
        self.places.insert(entity, placing);
        if placing.stands {
            self.actors[placing.cell] = Some(entity);
        }
    }
}

fn index(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let thing = world.entity(entity);
    let Some(&Position(cell)) = thing.get() else { return };
    let (stands, is_dot) = (thing.contains::<Stands>(), thing.contains::<Dot>());
    let mut board = world.resource_mut::<Board>();
    let placing = board.lift(entity).unwrap_or_else(|| {
        board.in_order.push(entity);
        board.comers += 1;
        Placing { cell, rank: board.comers, stands }
    });
    board.set_down(entity, Placing { cell, ..placing });
    if is_dot {
        board.dot = entity;
    }
}

fn forget(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let mut board = world.resource_mut::<Board>();
    if board.lift(entity).is_some() {
        board.in_order.retain(|&other| other != entity);
    }
}
