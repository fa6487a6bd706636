//! Lays a floor, and brings Dot onto it.

use std::sync::Arc;

use bevy::prelude::*;

use super::board::{Board, Dot, Position};
use super::fate::{Clock, Fate};
use super::floor::Floor;
use super::guiding::GuidesCourse;
use super::happenings::{Happening, Story, Tell};
use super::hazards::Hazard;
use super::item::{Inventory, Item};
use super::outlook::Outlook;
use super::performances::Other;
use super::rules::{RunRule, run_rule};
use super::sight::Sight;
use super::statuses::Statuses;
use super::surroundings::Surroundings;
use super::talents::{ChosenKit, Talents};
use super::trails::Trails;
use super::turn::{TurnDice, take_turns};
use super::visits::Visit;
use super::vitals::Vitals;
use super::{companions, looking, moving, performances, spawning, visits};
use crate::catalog::{Catalog, Class, Occasion};
use crate::dungeon::Dungeon;
use crate::events::{DungeonReady, FloorEntered, FrameSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, enter_ready_dungeons.before(take_turns).in_set(FrameSystems::Play));
}

fn enter_ready_dungeons(mut commands: Commands, mut ready: MessageReader<DungeonReady>) {
    if let Some(DungeonReady { dungeon, catalog }) = ready.read().last().cloned() {
        commands.queue(|world: &mut World| enter_floor(world, dungeon, catalog));
    }
}

/// Clears the floor that was, and lays an empty one. Its entities are then spawned, and [`settle_in`] called.
pub(crate) fn lay_floor(world: &mut World, floor: Floor) {
    let map = floor.dungeon.map();
    let former = world.get_resource::<Board>().map(|board| board.all().to_vec()).unwrap_or_default();
    world.insert_resource(Board::new(map));
    for entity in former {
        world.despawn(entity);
    }
    world.insert_resource(Sight::new(map));
    world.insert_resource(Visit::default());
    world.insert_resource(Trails::default());
    world.insert_resource(GuidesCourse::default());
    world.insert_resource(floor);
}

/// Works out all that follows from the entities, and starts play.
pub(crate) fn settle_in(world: &mut World) {
    run_rule(world, light_the_floor, ());
    run_rule(world, visits::follow_dot, ());
    world.insert_resource(Fate::Playing);
    world.commands().run_system_cached(looking::look_around);
    world.flush();
    world.write_message(FloorEntered);
}

fn light_the_floor(_: In<()>, mut floor: ResMut<Floor>, bag: Single<&Inventory>, hazards: Query<(&Hazard, &Position)>) {
    floor.shine = bag.shine();
    for (hazard, &Position(cell)) in hazards {
        floor.darkness[cell] |= hazard.darkness().is_some();
    }
}

/// What Dot takes down the stairs.
type Belongings = (Vitals, Statuses, Inventory, Talents);

/// Starts a new floor. If Dot came by the Way Down, she brings her belongings.
pub(super) fn enter_floor(world: &mut World, dungeon: Arc<Dungeon>, catalog: Arc<Catalog>) {
    let Some(start) = dungeon.start else { return };
    let has_descended = *world.resource::<Fate>() == Fate::Descended;
    let dot = has_descended.then(|| world.resource::<Board>().dot());
    let followers = if has_descended { companions::gather(&Outlook::of(world)) } else { Vec::new() };
    let belongings = dot.and_then(|dot| world.entity_mut(dot).take::<Belongings>()).unwrap_or_else(|| {
        world.insert_resource(Clock(0));
        world.insert_resource(Story::default());
        let (kit, mut bag) = (catalog.kit(world.resource::<ChosenKit>().0), Inventory::default());
        for name in kit.bag.iter() {
            bag.put(Item::new(catalog.kind_or_plain(name, Class::Loot), 1));
        }
        (Vitals::new(catalog.dot), default(), bag, Talents::new(kit))
    });
    let floor = Floor::new(dungeon.clone(), catalog);
    *world.resource_mut() = TurnDice::of(&floor, *world.resource());
    lay_floor(world, floor);
    let dot = world.spawn((Dot, belongings, Position(start))).id();
    run_rule(world, spawning::spawn_things, ());
    run_rule(world, spawning::post_guards, ());
    settle_in(world);

    let mut commands = world.commands();
    commands.tell(Happening::EnteredFloor { depth: dungeon.depth, name: dungeon.name.clone() });
    moving::appear(&mut commands, dot);
    for companion in followers {
        commands.run(companions::come_down, companion);
    }
    commands.run(arrive, dot);
    commands.run_system_cached(looking::look_around);
    world.flush();
}

fn arrive(In(dot): In<Entity>, mut commands: Commands, around: Surroundings) {
    if let Ok(dot) = around.actors.get(dot) {
        performances::fire(&mut commands, around.backdrop(), &dot, Occasion::Arrives, Other::Creature(&dot));
    }
}
