//! What Dot sees now, and what she remembers.

use bevy::prelude::*;

use super::creatures::{Creature, Friend};
use super::floor::{Floor, Play};
use super::hazards::Hazard;
use super::inventory::Inventory;
use super::{creatures, describing};
use crate::catalog::{Power, Trait};
use crate::dungeon::Light;
use crate::grid::{Cell, Grid, Region};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Knowledge {
    #[default]
    Unseen,
    Remembered,
    InSight,
}

#[derive(Resource)]
pub(crate) struct Sight {
    /// One cell larger than the map all round, where the walls of its outermost rooms are.
    pub cells: Grid<Knowledge>,
    pub eye: Cell,
    pub radius: u32,
    pub(super) lit: Vec<Cell>,
    foes: Vec<Entity>,
    /// What came into sight with the last action, if anything did.
    pub news: Option<String>,
}

impl Sight {
    pub(super) fn new(map: Region) -> Self {
        Self {
            cells: Grid::new(map.grown(1), Knowledge::Unseen),
            eye: Cell::default(),
            radius: 0,
            lit: Vec::new(),
            foes: Vec::new(),
            news: None,
        }
    }

    pub fn of(&self, cell: Cell) -> Knowledge {
        self.cells.get(cell).copied().unwrap_or_default()
    }

    pub fn remember(&mut self, cell: Cell) {
        if self.cells.get(cell) == Some(&Knowledge::Unseen) {
            self.cells[cell] = Knowledge::Remembered;
        }
    }
}

/// One light serves Dot and the monsters alike.
fn light(world: &World) -> Light<'_> {
    let floor = world.resource::<Floor>();
    let shine =
        world.get::<Inventory>(world.dot()).into_iter().flat_map(Inventory::powers).find_map(|power| match power {
            Power::Shine { cells } => Some(u32::from(*cells)),
            _ => None,
        });
    Light { radius: floor.dungeon.light + shine.unwrap_or(0), darkness: shine.is_none().then_some(&floor.darkness) }
}

pub(super) fn in_sight(world: &World, from: Cell, to: Cell) -> bool {
    world.dungeon().sees(from, to, light(world))
}

pub(super) fn look_around(world: &mut World) {
    let (eye, light, dungeon) = (world.dot_cell(), light(world), world.dungeon());
    let radius = light.radius;
    let mut lit: Vec<Cell> = light.reach(eye).cells().filter(|&cell| dungeon.sees(eye, cell, light)).collect();
    let floor_count = lit.len();
    // Rock shows its face to the floor beside it, and so does darkness.
    let mut dark = Vec::new();
    for index in 0..floor_count {
        let (cell, room) = (lit[index], dungeon.layout.owner(lit[index]));
        for near in cell.ring() {
            match dungeon.layout.owner(near) {
                None => lit.push(near),
                other if other == room && light.is_dark(near) => dark.push(near),
                Some(_) => {}
            }
        }
    }

    let before = world.resource::<Sight>();
    let is_foe = |&entity: &Entity| {
        world.has::<Creature>(entity) && !world.has::<Friend>(entity) && !creatures::is_hiding(world, entity)
    };
    let foes: Vec<Entity> =
        lit[..floor_count].iter().flat_map(|&cell| world.all_at(cell)).copied().filter(is_foe).collect();
    let fresh = || lit[..floor_count].iter().copied().filter(|&cell| before.of(cell) == Knowledge::Unseen);
    // The calm trail after her, in and out of sight. One that turns nasty stops her by hunting.
    let is_calm = |foe| creatures::has_trait(world, foe, &Trait::Calm);
    let new_foe = foes.iter().copied().find(|&foe| !before.foes.contains(&foe) && !is_calm(foe));
    let new_thing = || {
        fresh()
            .flat_map(|cell| world.all_at(cell))
            .copied()
            // A note that fills its room is read on the way in, so it is no reason to stop.
            .filter(|&thing| {
                thing != world.dot() && world.get::<super::Writing>(thing).is_none_or(|note| !note.fills_room)
            })
            .min_by_key(|&thing| world.has::<Hazard>(thing))
    };
    let new_door = || {
        fresh().any(|cell| {
            cell.sides()
                .iter()
                .any(|&side| dungeon.passages.between(cell, side).is_some_and(|passage| passage.lock().is_some()))
        })
    };
    let news = new_foe
        .or_else(new_thing)
        .map(|thing| describing::title(world, thing))
        .or_else(|| new_door().then(|| "locked door".to_owned()));

    let mut sight = world.resource_mut::<Sight>();
    for cell in std::mem::take(&mut sight.lit) {
        sight.cells[cell] = Knowledge::Remembered;
    }
    for cell in dark {
        sight.remember(cell);
    }
    for &cell in &lit {
        sight.cells[cell] = Knowledge::InSight;
    }
    (sight.eye, sight.radius, sight.lit, sight.foes, sight.news) = (eye, radius, lit, foes, news);
}
