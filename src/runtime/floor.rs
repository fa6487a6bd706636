//! The floor being played, and who and what is where on it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use petgraph::unionfind::UnionFind;
use rand::RngExt;

use super::decor::{Decor, Pain, Reward, Search};
use super::fights::Sheet;
use super::inventory::{Inventory, Item};
use super::locks::{Button, HoldsKey, KeyRing, Lever};
use super::sight::Sight;
use super::writing::Writing;
use super::{Clock, Fate, Turn, creatures, hazards, sight, stepping, writing};
use crate::catalog::{Catalog, Class, NOTHING};
use crate::dungeon::{Door, Dungeon, Effect, Nature, Thing};
use crate::events::{Cue, FloorEntered, Happening, LayoutChanged, Tone};
use crate::grid::{Cell, Grid};
use crate::random::{Dice, Stream};

#[derive(Resource)]
pub(crate) struct Floor {
    /// Its doors change in play. Its things have become entities.
    pub dungeon: Arc<Dungeon>,
    pub catalog: Arc<Catalog>,
    pub(super) darkness: Grid<bool>,
    /// By room: the same number for rooms with no locked door between them.
    zones: Vec<usize>,
}

impl Floor {
    pub(super) fn is_one_zone(&self, a: Cell, b: Cell) -> bool {
        let zone = |cell| self.dungeon.layout.owner(cell).map(|room| self.zones[room.index()]);
        zone(a).is_some() && zone(a) == zone(b)
    }
}

fn zones(dungeon: &Dungeon) -> Vec<usize> {
    let mut zones = UnionFind::new(dungeon.layout.id_count());
    for passage in dungeon.passages.iter().filter(|passage| passage.lock().is_none()) {
        if let Some((from, to)) = dungeon.layout.owner(passage.from).zip(dungeon.layout.owner(passage.to)) {
            zones.union(from.index(), to.index());
        }
    }
    zones.into_labeling()
}

#[derive(Component)]
pub(crate) struct Dot;

/// Changed only through [`Play::place`], which keeps the roster true.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
struct Position(Cell);

/// No creature stands here, and no way leads across.
#[derive(Component)]
pub(crate) struct Obstacle;

#[derive(Component)]
pub(crate) struct WayDown;

/// Everything on the floor in the order of its coming. The rules go by this, never by the order of entities.
#[derive(Resource)]
struct Roster {
    dot: Entity,
    in_order: Vec<Entity>,
    /// Only looked up, never walked. The order within a cell is that of `in_order`.
    by_cell: HashMap<Cell, Vec<Entity>>,
    obstacles: Grid<bool>,
    next_rank: u64,
}

#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u64);

/// What the rules ask of the world again and again.
pub(crate) trait Play {
    fn dungeon(&self) -> &Dungeon;
    fn dot(&self) -> Entity;
    fn dot_cell(&self) -> Cell;
    fn cell_of(&self, entity: Entity) -> Cell;
    fn has<C: Component>(&self, entity: Entity) -> bool;
    fn roster(&self) -> &[Entity];
    fn each<C: Component>(&self) -> impl Iterator<Item = (Entity, &C)>;
    fn all_at(&self, cell: Cell) -> &[Entity];
    /// A list, so that the world can be changed while going through it.
    fn those_at<C: Component>(&self, cell: Cell) -> Vec<Entity>;
    fn is_obstacle(&self, cell: Cell) -> bool;
    /// The same, for a search that asks about many cells.
    fn obstacles(&self) -> &Grid<bool>;
    fn add(&mut self, cell: Cell, bundle: impl Bundle) -> Entity;
    /// Puts an entity that has all its other components on the floor.
    fn enrol(&mut self, entity: Entity, cell: Cell);
    fn place(&mut self, entity: Entity, cell: Cell);
    fn take_away(&mut self, entity: Entity);
    fn set_door(&mut self, a: Cell, b: Cell, door: Door);
    fn say(&mut self, tone: Tone, text: impl Into<String>);
    /// Says it only if Dot can see that cell.
    fn report(&mut self, at: Cell, tone: Tone, text: impl Into<String>);
    fn show(&mut self, at: Cell, happening: Happening);
    fn roll(&mut self, range: RangeInclusive<u32>) -> u32;
    fn chance(&mut self, percent: u32) -> bool;
}

impl Play for World {
    fn dungeon(&self) -> &Dungeon {
        &self.resource::<Floor>().dungeon
    }

    fn dot(&self) -> Entity {
        self.resource::<Roster>().dot
    }

    fn dot_cell(&self) -> Cell {
        self.cell_of(self.dot())
    }

    fn cell_of(&self, entity: Entity) -> Cell {
        self.get::<Position>(entity).expect("all on the roster have a position").0
    }

    fn has<C: Component>(&self, entity: Entity) -> bool {
        self.get::<C>(entity).is_some()
    }

    fn roster(&self) -> &[Entity] {
        &self.resource::<Roster>().in_order
    }

    fn each<C: Component>(&self) -> impl Iterator<Item = (Entity, &C)> {
        // Most components are rare, so this goes by the archetypes that have it, and then sorts.
        let id = self.component_id::<C>();
        let holders = self
            .archetypes()
            .iter()
            .filter(|archetype| id.is_some_and(|id| archetype.contains(id)))
            .flat_map(|archetype| archetype.entities());
        let mut found: Vec<_> = holders
            .filter_map(|holder| {
                let thing = self.entity(holder.id());
                Some((*thing.get::<Rank>()?, holder.id(), thing.get::<C>()?))
            })
            .collect();
        found.sort_unstable_by_key(|&(rank, ..)| rank);
        found.into_iter().map(|(_, entity, component)| (entity, component))
    }

    fn all_at(&self, cell: Cell) -> &[Entity] {
        self.resource::<Roster>().by_cell.get(&cell).map_or(&[], Vec::as_slice)
    }

    fn those_at<C: Component>(&self, cell: Cell) -> Vec<Entity> {
        self.all_at(cell).iter().copied().filter(|&entity| self.has::<C>(entity)).collect()
    }

    fn is_obstacle(&self, cell: Cell) -> bool {
        self.obstacles().get(cell) == Some(&true)
    }

    fn obstacles(&self) -> &Grid<bool> {
        &self.resource::<Roster>().obstacles
    }

    fn add(&mut self, cell: Cell, bundle: impl Bundle) -> Entity {
        let entity = self.spawn(bundle).id();
        self.enrol(entity, cell);
        entity
    }

    fn enrol(&mut self, entity: Entity, cell: Cell) {
        let rank = Rank(self.resource::<Roster>().next_rank);
        self.entity_mut(entity).insert((Position(cell), rank));
        let (is_obstacle, is_dot) = (self.has::<Obstacle>(entity), self.has::<Dot>(entity));
        let mut roster = self.resource_mut::<Roster>();
        roster.next_rank += 1;
        roster.in_order.push(entity);
        roster.by_cell.entry(cell).or_default().push(entity);
        roster.obstacles[cell] |= is_obstacle;
        if is_dot {
            roster.dot = entity;
        }
    }

    fn place(&mut self, entity: Entity, cell: Cell) {
        let from = self.cell_of(entity);
        self.resource_mut::<Roster>().by_cell.entry(from).or_default().retain(|&other| other != entity);
        let index = self.all_at(cell).partition_point(|&other| self.get::<Rank>(other) < self.get::<Rank>(entity));
        self.resource_mut::<Roster>().by_cell.entry(cell).or_default().insert(index, entity);
        self.entity_mut(entity).insert(Position(cell));
    }

    fn take_away(&mut self, entity: Entity) {
        let (cell, was_obstacle) = (self.cell_of(entity), self.has::<Obstacle>(entity));
        let mut roster = self.resource_mut::<Roster>();
        roster.in_order.retain(|&other| other != entity);
        roster.by_cell.entry(cell).or_default().retain(|&other| other != entity);
        roster.obstacles[cell] &= !was_obstacle;
        self.despawn(entity);
    }

    fn set_door(&mut self, a: Cell, b: Cell, door: Door) {
        let mut floor = self.resource_mut::<Floor>();
        Arc::make_mut(&mut floor.dungeon).passages.set_door(a, b, door);
        floor.zones = zones(&floor.dungeon);
        publish_layout(self);
        if door == Door::Open {
            self.write_message(Cue::Door);
            let seen_from = if sight::in_sight(self, self.dot_cell(), a) { a } else { b };
            self.show(seen_from, Happening::Swung { from: a, to: b });
        }
    }

    fn say(&mut self, tone: Tone, text: impl Into<String>) {
        let mut text: String = text.into();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.write_message(tone.says(text));
    }

    fn report(&mut self, at: Cell, tone: Tone, text: impl Into<String>) {
        if sight::in_sight(self, self.dot_cell(), at) {
            self.say(tone, text);
        }
    }

    fn show(&mut self, at: Cell, happening: Happening) {
        if sight::in_sight(self, self.dot_cell(), at) {
            self.write_message_batch(match happening {
                Happening::Hurt { is_dot, .. } => Some(if is_dot { Cue::Hurt } else { Cue::Hit }),
                Happening::Missed { .. } | Happening::Flew { .. } => Some(Cue::Miss),
                Happening::Died { .. } | Happening::Burst { .. } => Some(Cue::Slain),
                Happening::Struck { .. } | Happening::Healed { .. } | Happening::Swung { .. } => None,
            });
            self.write_message(happening);
        }
    }

    fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.resource_mut::<Turn>().dice.random_range(range)
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.roll(0..=99) < percent
    }
}

fn publish_layout(world: &mut World) {
    let floor = world.resource::<Floor>();
    let changed = LayoutChanged { dungeon: floor.dungeon.clone(), catalog: floor.catalog.clone() };
    world.write_message(changed);
}

/// Clears the floor that was, and lays an empty one. Its entities are then added, and [`settle_in`] called.
pub(crate) fn lay_floor(world: &mut World, dungeon: Dungeon, catalog: Arc<Catalog>) {
    for entity in world.remove_resource::<Roster>().into_iter().flat_map(|roster| roster.in_order) {
        world.despawn(entity);
    }
    let map = dungeon.map();
    world.insert_resource(Roster {
        dot: Entity::PLACEHOLDER,
        in_order: Vec::new(),
        by_cell: HashMap::new(),
        obstacles: Grid::new(map, false),
        next_rank: 0,
    });
    world.insert_resource(Sight::new(map));
    world.insert_resource(Floor {
        zones: zones(&dungeon),
        darkness: Grid::new(map, false),
        dungeon: Arc::new(dungeon),
        catalog,
    });
}

/// Works out all that follows from the entities, and starts play.
pub(crate) fn settle_in(world: &mut World) {
    hazards::chart_darkness(world);
    sight::look_around(world);
    world.insert_resource(Fate::Playing);
    world.write_message(FloorEntered);
    publish_layout(world);
}

/// Starts a new floor. If Dot came by the Way Down, she brings her sheet and inventory.
pub(crate) fn enter_floor(world: &mut World, dungeon: &Dungeon, catalog: Arc<Catalog>) {
    let Some(start) = dungeon.start else { return };
    let has_descended = *world.resource::<Fate>() == Fate::Descended;
    let brought = has_descended.then(|| world.dot()).and_then(|dot| {
        let poison = world.get::<super::Poisoned>(dot).copied();
        Some((world.entity_mut(dot).take::<(Sheet, Inventory)>()?, poison))
    });
    let (belongings, poison) = brought.unwrap_or_else(|| {
        world.insert_resource(Clock(0));
        world.insert_resource(super::Story::default());
        ((Sheet::from(catalog.dot), Inventory::default()), None)
    });
    lay_floor(world, Dungeon { things: Vec::new(), start: None, ..dungeon.clone() }, catalog.clone());
    let dot = world.add(start, (Dot, KeyRing::default(), belongings));
    if let Some(poison) = poison {
        world.entity_mut(dot).insert(poison);
    }
    let mut dice = Stream::new(dungeon.seed).named("spawning").dice();
    for thing in dungeon.things() {
        spawn_thing(world, thing, dungeon, &catalog, &mut dice);
    }
    creatures::post_guards(world);
    world.say(Tone::Lore, format!("Floor {}: {}.", dungeon.depth, dungeon.name));
    stepping::reveal_doors(world);
    writing::read(world);
    settle_in(world);
}

fn spawn_thing(world: &mut World, thing: &Thing, dungeon: &Dungeon, catalog: &Catalog, dice: &mut Dice) {
    let mut roll = |effect: &Effect| effect.points.map_or(0, |points| dice.random_range(points.min..=points.max));
    let mut item = |effect: &Effect| Item::new(catalog.kind_or_unknown(&effect.kind, Class::Loot), roll(effect));
    let at = thing.at;
    let entity = match (&thing.nature, thing.opens) {
        (Nature::Decor { kind, loot, pain, .. }, _) => {
            let loot = loot.as_ref().filter(|loot| &*loot.kind != NOTHING).map(&mut item);
            let pain = pain
                .as_ref()
                .map(|pain| Pain { kind: catalog.kind_or_unknown(&pain.kind, Class::Pain), points: roll(pain) });
            let decor =
                Decor { kind: catalog.kind_or_unknown(kind, Class::Decor), search: Search::Untouched, loot, pain };
            if thing.blocks() { world.add(at, (decor, Obstacle)) } else { world.add(at, decor) }
        }
        (Nature::Loot(loot), _) => world.add(at, item(loot)),
        (Nature::Reward { loot, choice }, _) => {
            world.add(at, (Reward { item: item(loot), choice: *choice, is_examined: false }, Obstacle))
        }
        (Nature::Monster(kind) | Nature::Friend(kind), _) => {
            let kind = catalog.kind_or_unknown(kind, Class::Monster);
            let is_asleep = dice.random_range(0..100) < kind.sleeps;
            creatures::spawn(world, kind, at, is_asleep)
        }
        (Nature::Hazard(kind), _) => return hazards::spawn(world, catalog.kind_or_unknown(kind, Class::Hazard), at),
        (Nature::Note { .. } | Nature::Clue { .. }, lock) => {
            let fills_room = matches!(thing.nature, Nature::Note { fills_room: true, .. });
            world.add(
                at,
                Writing { text: dungeon.writing_on(thing).unwrap_or_default(), fills_room, lock, is_read: false },
            )
        }
        (Nature::Button, Some(lock)) => {
            world.add(at, Button { lock, emblem: lock.emblem(), turn: None, is_pressed: false })
        }
        (&Nature::SequenceButton { emblem, turn }, Some(lock)) => {
            world.add(at, (Button { lock, emblem, turn: Some(turn), is_pressed: false }, Obstacle))
        }
        (&Nature::Lever { emblem, setting, answer }, Some(lock)) => {
            world.add(at, (Lever { lock, emblem, setting, answer }, Obstacle))
        }
        (Nature::WayDown, _) => world.add(at, (WayDown, Obstacle)),
        (Nature::Key, Some(_)) => world.add(at, ()),
        (Nature::Key | Nature::Button | Nature::SequenceButton { .. } | Nature::Lever { .. }, None) => return,
    };
    if let Some(lock) = thing.opens.filter(|_| thing.role() == "key") {
        world.entity_mut(entity).insert(HoldsKey(lock));
    }
}

pub(super) fn descend(world: &mut World) {
    if *world.resource::<Fate>() == Fate::Playing && !world.those_at::<WayDown>(world.dot_cell()).is_empty() {
        world.resource_mut::<Clock>().0 += 1;
        world.insert_resource(Fate::Descended);
        world.write_message(Cue::Stairs);
        world.say(Tone::Good, "Dot takes the Way Down.");
    }
}
