//! What elements and terrain do to those who are in them. It is the same for Dot and for every creature.

use std::sync::Arc;

use bevy::prelude::*;

use super::actors::{Actor, alter, inflict};
use super::fate::Killer;
use super::floor::Floor;
use super::happenings::{Exposed, GroundEvent, Happening, Tell};
use super::harm::{Harm, HarmCause};
use super::rules::RunRule;
use super::statuses::Statuses;
use super::tricks::Trick;
use super::{bosses, harm};
use crate::catalog::{Affliction, Element, Status, Stratum, Surface, TerrainKind, Trait};
use crate::dungeon::{Footing, Mobility};
use crate::grid::Cell;

const BURNING_TURNS: u32 = 3;
const WET_TURNS: u32 = 8;
/// The turns of being wet that each touch of fire takes away.
const DRYING: u32 = 3;
const FROZEN_TURNS: u32 = 2;
const SHOCK: u32 = 3;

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

    fn exposure_to(&self, element: Element) -> Option<Exposed> {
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
            commands.run(harm::hurt, Harm { victim, points, cause: HarmCause::Other(Killer::Shock) })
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
    commands
        .run(harm::hurt, Harm { victim: victim.entity, points, cause: HarmCause::Other(Killer::Terrain(by.clone())) });
}

impl Floor {
    /// Whether the terrain under somebody holds them up.
    pub(super) fn bears(&self, actor: &Actor) -> bool {
        let mobility = if actor.is_dot() { Mobility::Dot } else { actor.mobility() };
        self.now().rulebook.footing(actor.cell()) != Footing::Uneven || self.now().is_unfilled(actor.cell(), mobility)
    }

    /// Whether ice on that cell makes it slide. A puzzle room's ice is left to the rulebook, and slick ground that the
    /// proof counts on makes nobody slide unless it has a cover.
    pub(super) fn makes_slide(&self, actor: &Actor, cell: Cell) -> bool {
        self.landscape.top(cell).is_some_and(|top| top.surface == Surface::Slick && actor.is_touched_by(top))
            && self.now().puzzle_room_at(cell).is_none()
            && (self.landscape.at(cell).cover.is_some() || self.wiring().ground.barrier_on(cell).is_none())
    }
}
