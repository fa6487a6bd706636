//! Lays a floor, and brings Dot and all its things onto it.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;
use rand::RngExt;

use super::actors::{Actors, Creature, Mind, alter, spawn_creature};
use super::board::{Board, Dot, Position, WayDown};
use super::decor::{Decor, Pain};
use super::fate::{Clock, Fate};
use super::floor::{Floor, Quarry, Wired};
use super::gifts::GiftDeck;
use super::guiding::GuidesCourse;
use super::happenings::{Happening, Story, Tell};
use super::hazards::Hazard;
use super::identity::Search;
use super::item::{Inventory, Item};
use super::notes::Note;
use super::outlook::Outlook;
use super::performances::Other;
use super::rewards::Reward;
use super::rules::{RunRule, run_rule};
use super::sight::Sight;
use super::statuses::Statuses;
use super::surroundings::Surroundings;
use super::talents::{ChosenKit, Talents};
use super::trading::Stock;
use super::trails::{FARTHEST_GOAL, Trails};
use super::turn::{TurnDice, take_turns};
use super::visits::Visit;
use super::vitals::Vitals;
use super::{friends, looking, moving, performances, visits};
use crate::catalog::{Catalog, Class, NOTHING, Occasion};
use crate::dungeon::{Dungeon, Mobility, Nature, Piece, PieceRole, RolledKind};
use crate::events::{DungeonReady, FloorEntered, FrameSystems};
use crate::grid::{Cell, Region, distances};
use crate::random::Stream;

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
pub(crate) fn enter_floor(world: &mut World, dungeon: Arc<Dungeon>, catalog: Arc<Catalog>) {
    let Some(start) = dungeon.start else { return };
    let has_descended = *world.resource::<Fate>() == Fate::Descended;
    let dot = has_descended.then(|| world.resource::<Board>().dot());
    let companions = if has_descended { friends::companions(&Outlook::of(world)) } else { Vec::new() };
    let belongings = dot.and_then(|dot| world.entity_mut(dot).take::<Belongings>()).unwrap_or_else(|| {
        world.insert_resource(Clock(0));
        world.insert_resource(Story::default());
        let (kit, mut bag) = (catalog.kit(world.resource::<ChosenKit>().0), Inventory::default());
        kit.bag.iter().for_each(|name| bag.put(Item::new(catalog.kind_or_plain(name, Class::Loot), 1)));
        (Vitals::new(catalog.dot), default(), bag, Talents::new(kit))
    });
    let floor = Floor::new(dungeon.clone(), catalog);
    *world.resource_mut() = TurnDice::of(&floor, *world.resource());
    lay_floor(world, floor);
    let dot = world.spawn((Dot, belongings, Position(start))).id();
    run_rule(world, spawn_things, ());
    run_rule(world, post_guards, ());
    settle_in(world);

    let mut commands = world.commands();
    commands.tell(Happening::EnteredFloor { depth: dungeon.depth, name: dungeon.name.clone() });
    moving::appear(&mut commands, dot);
    companions.into_iter().for_each(|companion| commands.run(friends::come_down, companion));
    commands.run(arrive, dot);
    commands.run_system_cached(looking::look_around);
    world.flush();
}

fn arrive(In(dot): In<Entity>, mut commands: Commands, around: Surroundings) {
    if let Ok(dot) = around.actors.get(dot) {
        performances::fire(&mut commands, around.backdrop(), &dot, Occasion::Arrives, Other::Creature(&dot));
    }
}

fn spawn_things(_: In<()>, mut commands: Commands, floor: Res<Floor>, talents: Single<&Talents>) {
    let (dungeon, catalog) = (&floor.dungeon, &floor.catalog);
    let mut dice = Stream::new(dungeon.seed).named("spawning").dice();
    let mut pieces = floor.wiring().pieces.iter().peekable();
    let mut hazards = BTreeSet::new();
    let mut gifts = GiftDeck::new(catalog, &talents, Stream::new(dungeon.seed));
    for (index, thing) in dungeon.things().enumerate() {
        let mut roll =
            |rolled: &RolledKind| rolled.points.map_or(0, |points| dice.random_range(points.min..=points.max));
        let mut item = |rolled: &RolledKind| {
            gifts.unwrap(Item::new(catalog.kind_or_plain(&rolled.kind, Class::Loot), roll(rolled)))
        };
        let at = Position(thing.at);
        let entity = match &thing.nature {
            Nature::Decor { kind, blocks, loot, pain } => {
                let loot = loot.as_ref().filter(|loot| &*loot.kind != NOTHING).map(&mut item);
                let pain = pain
                    .as_ref()
                    .map(|pain| Pain { kind: catalog.kind_or_plain(&pain.kind, Class::Pain), points: roll(pain) });
                let kind = catalog.kind_or_plain(kind, Class::Decor);
                commands.spawn((Decor { kind, blocks: *blocks, search: Search::Untouched, loot, pain }, at)).id()
            }
            Nature::Loot(loot) => commands.spawn((item(loot), at)).id(),
            Nature::Reward { loot, .. } => commands.spawn((Reward { item: item(loot), is_examined: false }, at)).id(),
            Nature::Monster(kind) | Nature::Friend(kind) => {
                let kind = catalog.kind_or_plain(kind, Class::Monster);
                let is_asleep =
                    dice.random_range(0..100_u8) < kind.sleeps as u8 || dungeon.puzzle_in(thing.at).is_some();
                let stock = Stock::of(&kind, catalog, &mut gifts, &mut dice);
                let creature = spawn_creature(&mut commands, Creature::new(kind, catalog), thing.at, is_asleep);
                stock.into_iter().for_each(|stock| _ = commands.entity(creature).insert(stock));
                creature
            }
            Nature::Hazard(name) => {
                let hazard = Hazard { kind: catalog.kind_or_plain(name, Class::Hazard) };
                for cell in Region::around([thing.at]).grown(hazard.darkness().unwrap_or(0) as i32).cells() {
                    if dungeon.layout.owner(cell) == dungeon.layout.owner(thing.at) && hazards.insert((cell, name)) {
                        commands.spawn((hazard.clone(), Position(cell)));
                    }
                }
                continue;
            }
            Nature::Note { text, fills_room } => {
                commands.spawn((Note { text: text.to_string(), fills_room: *fills_room, is_read: false }, at)).id()
            }
            // The landscape has it.
            Nature::Prop(_) => continue,
            Nature::Piece(_) | Nature::Relic { .. } => commands.spawn(at).id(),
            Nature::WayDown => commands.spawn((WayDown, at)).id(),
        };
        while let Some(&wired) = pieces.next_if(|wired| wired.thing == index) {
            if wired.piece == Piece::Quarry {
                commands.entity(entity).insert(Quarry(wired));
            } else {
                commands.entity(entity).insert(Wired(wired));
            }
        }
    }
}

/// Sends each guard to the nearest key or Way Down that it can walk to.
fn post_guards(_: In<()>, mut commands: Commands, floor: Res<Floor>, actors: Actors) {
    let now = floor.now();
    let keys = floor.wiring().pieces.iter().filter(|wired| wired.piece.role() == PieceRole::Key).map(|wired| wired.at);
    let wards: Vec<Cell> = keys.chain(floor.dungeon.way_down()).collect();
    for guard in &actors {
        if guard.kind().is_none_or(|kind| kind.guard_radius().is_none()) || guard.keeps_to_room() {
            continue;
        }
        let around = Region::around([guard.cell()]).grown(FARTHEST_GOAL);
        let steps = distances(around, guard.cell(), |cell, side| now.step(cell, side, Mobility::Walking).reaches());
        if let Some((_, post)) = wards.iter().filter_map(|&cell| Some((steps.at(cell)?, cell))).min() {
            alter(&mut commands, guard.entity, move |mind: &mut Mind| mind.post = post);
        }
    }
}
