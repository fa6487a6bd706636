//! What elements and terrain do to those who are in them. It is the same for Dot and for every creature.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::prelude::*;

use super::actors::{Actor, Actors, alter};
use super::board::Board;
use super::fights::{Harm, HarmCause};
use super::floor::Floor;
use super::happenings::{GroundEvent, Happening, Tell};
use super::hurling::Hurl;
use super::landscape::Fallout;
use super::rules::RunRule;
use super::statuses::Statuses;
use super::turn::Killer;
use super::{fights, hurling};
use crate::catalog::{Affliction, Element, Status, Stratum, TerrainKind, Trait};
use crate::grid::Cell;
use crate::runtime::actors::inflict;
use crate::runtime::{Trick, bosses};

pub(super) const BURN: u32 = 2;
const BURNING_TURNS: u32 = 3;
const WET_TURNS: u32 = 8;
/// What each touch of fire takes from those.
const DRYING: u32 = 3;
const FROZEN_TURNS: u32 = 2;
const SHOCK: u32 = 3;

/// What an element does to one creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exposed {
    Ignites,
    Steams,
    Thaws,
    IsDoused,
    IsSoaked,
    Freezes { turns: u32 },
    IsShocked { points: u32 },
}

impl Actor<'_, '_> {
    pub fn resists(&self, element: Element) -> bool {
        !self.is_alive() || self.has(&Trait::Resists(element))
    }

    /// Whether terrain on its cell gets at it.
    pub fn is_touched_by(&self, terrain: &TerrainKind) -> bool {
        let is_above_it = self.has(&Trait::Flies) && terrain.stratum == Stratum::Ground && !terrain.spreads;
        self.vitals.is_some()
            && !is_above_it
            && !self
                .traits()
                .any(|part| matches!(part, Trait::AtHomeIn(name) if name.eq_ignore_ascii_case(&terrain.name)))
    }

    /// Whether that terrain would hurt or hold it.
    pub fn fears(&self, terrain: &TerrainKind) -> bool {
        let is_only_what_it_resists = terrain.harms == 0
            && terrain.inflicts.is_empty()
            && terrain.gives.is_some_and(|element| self.resists(element));
        terrain.is_harmful() && self.is_touched_by(terrain) && !is_only_what_it_resists
    }

    pub fn exposure_to(&self, element: Element) -> Option<Exposed> {
        let is = |status| self.statuses.has(status);
        let doubled_if_wet = |points: u32| if is(Status::Wet) { 2 * points } else { points };
        Some(match element {
            _ if self.resists(element) => return None,
            Element::Fire if is(Status::Frozen) => Exposed::Thaws,
            Element::Fire if is(Status::Wet) => Exposed::Steams,
            Element::Fire => Exposed::Ignites,
            Element::Water if is(Status::Burning) => Exposed::IsDoused,
            Element::Water => Exposed::IsSoaked,
            Element::Frost if !is(Status::Frozen) => Exposed::Freezes { turns: doubled_if_wet(FROZEN_TURNS) },
            Element::Shock => Exposed::IsShocked { points: doubled_if_wet(SHOCK) },
            Element::Frost | Element::Tread => return None,
        })
    }
}

pub(super) fn expose(commands: &mut Commands, actor: &Actor, element: Element) {
    let Some(exposed) = actor.exposure_to(element) else { return };
    if matches!(exposed, Exposed::Freezes { .. }) && bosses::shrugs_off(commands, actor, Trick::Frost) {
        return;
    }
    let is_news = match exposed {
        Exposed::Ignites => !actor.statuses.has(Status::Burning),
        Exposed::IsSoaked => !actor.statuses.has(Status::Wet),
        Exposed::Steams | Exposed::Thaws | Exposed::IsDoused | Exposed::Freezes { .. } | Exposed::IsShocked { .. } => {
            true
        }
    };
    if is_news {
        commands.tell_at(actor.cell(), Happening::Ground(GroundEvent::Exposed(actor.who(), exposed)));
    }
    let (victim, wet) = (actor.entity, actor.statuses.turns(Status::Wet));
    let cure =
        |commands: &mut Commands, status| alter(commands, victim, move |statuses: &mut Statuses| statuses.cure(status));
    match exposed {
        Exposed::Ignites => inflict(commands, victim, Status::Burning, BURNING_TURNS),
        Exposed::Steams => {
            cure(commands, Status::Wet);
            inflict(commands, victim, Status::Wet, wet.saturating_sub(DRYING));
        }
        Exposed::Thaws => cure(commands, Status::Frozen),
        Exposed::IsDoused | Exposed::IsSoaked => {
            if is_news {
                cure(commands, Status::Burning);
            }
            inflict(commands, victim, Status::Wet, WET_TURNS);
        }
        Exposed::Freezes { turns } => {
            cure(commands, Status::Burning);
            inflict(commands, victim, Status::Frozen, turns);
        }
        Exposed::IsShocked { points } => {
            commands.run(fights::hurt, Harm { victim, points, cause: HarmCause::Other(Killer::Shock) })
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contact {
    ComingIn,
    /// At the end of each turn.
    Staying,
}

/// Harm comes once a turn, and what keeps one in place only on coming in.
pub(super) fn touch(commands: &mut Commands, actor: &Actor, terrain: &Arc<TerrainKind>, contact: Contact) {
    if !actor.is_touched_by(terrain) {
        return;
    }
    let is_due = |element: &Element| match element {
        Element::Frost => contact == Contact::ComingIn,
        Element::Shock => contact == Contact::Staying,
        Element::Fire | Element::Water | Element::Tread => true,
    };
    if let Some(element) = terrain.gives.filter(is_due) {
        expose(commands, actor, element);
    }
    for &Affliction { status, turns } in
        terrain.inflicts.iter().filter(|each| contact == Contact::ComingIn || !each.status.keeps_in_place())
    {
        if !actor.statuses.has(status) && status != Status::Mired {
            commands.tell_at(
                actor.cell(),
                Happening::Ground(GroundEvent::Caught { who: actor.who(), by: terrain.clone(), status }),
            );
        }
        inflict(commands, actor.entity, status, turns);
    }
    if terrain.harms > 0 && contact == Contact::Staying {
        harm(commands, actor, terrain, terrain.harms);
    }
}

pub(super) fn harm(commands: &mut Commands, victim: &Actor, by: &Arc<TerrainKind>, points: u32) {
    commands
        .tell_at(victim.cell(), Happening::Ground(GroundEvent::Harmed { who: victim.who(), by: by.clone(), points }));
    commands.run(
        fights::hurt,
        Harm { victim: victim.entity, points, cause: HarmCause::Other(Killer::Terrain(by.clone())) },
    );
}

impl Fallout {
    pub fn elements_reaching(&self, actor: &Actor) -> BTreeSet<Element> {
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
