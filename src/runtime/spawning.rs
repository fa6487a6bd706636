//! Makes an entity of each thing of a new floor.

use std::collections::BTreeSet;

use bevy::prelude::*;
use rand::RngExt;

use super::actors::{Actors, Creature, Mind, alter, spawn_creature};
use super::board::{Position, WayDown};
use super::decor::{Decor, Pain};
use super::floor::{Floor, Quarry, Wired};
use super::gifts::GiftDeck;
use super::hazards::Hazard;
use super::identity::Search;
use super::item::Item;
use super::notes::Note;
use super::rewards::Reward;
use super::talents::Talents;
use super::trading::Stock;
use super::trails::FARTHEST_GOAL;
use crate::catalog::{Class, NOTHING};
use crate::dungeon::{Mobility, Nature, Piece, PieceRole, RolledKind};
use crate::grid::{Cell, Region, distances};
use crate::random::Stream;

pub(super) fn spawn_things(_: In<()>, mut commands: Commands, floor: Res<Floor>, talents: Single<&Talents>) {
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
                if let Some(stock) = stock {
                    commands.entity(creature).insert(stock);
                }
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
pub(super) fn post_guards(_: In<()>, mut commands: Commands, floor: Res<Floor>, actors: Actors) {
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
