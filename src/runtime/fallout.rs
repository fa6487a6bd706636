//! Elements and blasts come to cells, and to all who are on them.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use super::actors::{Actor, Actors};
use super::board::Board;
use super::exposure::{expose, harm};
use super::floor::Floor;
use super::happenings::{GroundEvent, Happening, Tell};
use super::hurling;
use super::hurling::Hurl;
use super::landscape::Fallout;
use super::rules::RunRule;
use crate::catalog::{Element, Trait};
use crate::grid::Cell;

impl Fallout {
    fn elements_reaching(&self, actor: &Actor) -> BTreeSet<Element> {
        let here = (actor.cell(), Element::Fire)..=(actor.cell(), Element::Tread);
        let conducted = self.conducted.range(here.clone()).filter(|_| !actor.has(&Trait::Flies));
        self.splashed.range(here).chain(conducted).map(|&(_, element)| element).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.splashed.is_empty() && self.conducted.is_empty() && self.blasted.is_empty()
    }
}

pub(super) fn befall(
    In(fallout): In<Fallout>,
    mut commands: Commands,
    floor: Res<Floor>,
    board: Res<Board>,
    actors: Actors,
) {
    let mut flashes: BTreeMap<Element, Vec<Cell>> = BTreeMap::new();
    for &(cell, element) in fallout.splashed.union(&fallout.conducted) {
        flashes.entry(element).or_default().push(cell);
    }
    // Each is told at its cell nearest to Dot, so that she hears of it if she sees any of it.
    let nearest = |cells: &[Cell]| {
        cells.iter().copied().min_by_key(|cell| cell.distance_squared(board.dot_cell())).unwrap_or_default()
    };
    for (element, cells) in flashes {
        commands.tell_at(nearest(&cells), Happening::Ground(GroundEvent::Flashed { element, cells }));
    }
    if let Some(blast) = fallout.blasted.values().max_by_key(|blast| blast.damage) {
        let (kind, cells): (_, Vec<Cell>) =
            (floor.landscape.kind(blast.source).clone(), fallout.blasted.keys().copied().collect());
        commands.tell_at(nearest(&cells), Happening::Ground(GroundEvent::Exploded { kind, cells }));
    }
    for actor in actors.iter_many(board.all()).filter(Actor::is_alive) {
        for element in fallout.elements_reaching(&actor) {
            expose(&mut commands, &actor, element);
        }
        if let Some(blast) = fallout.blasted.get(&actor.cell()) {
            harm(&mut commands, &actor, floor.landscape.kind(blast.source), blast.damage);
            if let Some(direction) = blast.push {
                commands.run(hurling::hurl, Hurl { actor: actor.entity, direction, cells: 1 });
            }
        }
    }
}

/// An element comes to some cells, and to all who are on them.
pub(super) fn strike_cells(
    In((cells, element)): In<(Vec<Cell>, Element)>,
    mut commands: Commands,
    mut floor: ResMut<Floor>,
) {
    let mut fallout =
        Fallout { splashed: cells.into_iter().map(|cell| (cell, element)).collect(), ..Fallout::default() };
    floor.alter_landscape(|landscape, now| landscape.bring(now, fallout.splashed.clone(), &mut fallout));
    commands.run(befall, fallout);
}

/// Fire comes to the terrain of some cells, and to nobody but through that.
pub(super) fn light_cells(In(cells): In<Vec<Cell>>, mut commands: Commands, mut floor: ResMut<Floor>) {
    let mut fallout = Fallout::default();
    floor.alter_landscape(|landscape, now| {
        landscape.bring(now, cells.into_iter().map(|cell| (cell, Element::Fire)), &mut fallout)
    });
    commands.run(befall, fallout);
}
