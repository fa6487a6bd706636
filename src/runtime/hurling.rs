//! Shoves, slides and charges: where one ends up who can't stop, and what comes of an edge.
//!
//! Nobody is hurled where they could not have walked, so none of it undoes the proof.

use std::sync::Arc;

use bevy::prelude::*;

use super::actors::{Actor, Actors, inflict};
use super::board::Board;
use super::exposure::Contact;
use super::fate::Killer;
use super::floor::Floor;
use super::happenings::{GroundEvent, Happening, Tell};
use super::harm::{Harm, HarmCause};
use super::hazards::SharpSpikes;
use super::rules::RunRule;
use super::surroundings::Surroundings;
use super::{exposure, harm, moving, performances};
use crate::catalog::{Occasion, Status, Surface, TerrainKind, Trait};
use crate::dungeon::{Mobility, Passing};
use crate::grid::{Cell, Direction};

const COLLISION: u32 = 2;
/// What it costs Dot to cling to the edge of a drop.
const CLINGING: u32 = 4;
const FLOUNDERING_TURNS: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Hurl {
    pub actor: Entity,
    pub direction: Direction,
    /// How far it is thrown, not counting cells of ice. With 0, it only slides.
    pub cells: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Stop {
    Spent,
    /// On spikes or in harmful terrain.
    Caught,
    Collision,
    /// At the edge of this deep water or drop.
    Brink(Arc<TerrainKind>),
}

impl Actor<'_, '_> {
    pub fn perishes_in(&self, terrain: &TerrainKind) -> bool {
        terrain.surface == Surface::Drop
            && !self.is_dot()
            && self.kind().is_none_or(|kind| !kind.is_a_boss())
            && self.is_touched_by(terrain)
            && !terrain.gives.is_some_and(|element| self.resists(element))
    }
}

impl Floor {
    /// The deep water or the drop that one who can't stop would meet next.
    pub(super) fn brink(
        &self,
        actor: &Actor,
        from: Cell,
        direction: Direction,
        board: &Board,
    ) -> Option<Arc<TerrainKind>> {
        let (now, next) = (self.now(), from.step(direction));
        let is_open = now.step(from, direction, Mobility::Flying) == Passing::Clear && board.actor_at(next).is_none();
        let is_a_gap = |kind: &&Arc<TerrainKind>| {
            is_open && !kind.surface.is_walkable() && !now.admits(next, actor.mobility_in_a_line())
        };
        now.terrain_at(next).filter(is_a_gap).filter(|_| !actor.has(&Trait::Flies)).cloned()
    }

    pub(super) fn catches(&self, actor: &Actor, cell: Cell) -> bool {
        self.landscape.top(cell).is_some_and(|top| actor.fears(top))
    }
}

fn course(
    actor: &Actor,
    Hurl { direction, cells, .. }: Hurl,
    floor: &Floor,
    board: &Board,
    spikes: &SharpSpikes,
) -> (Cell, Stop) {
    let (now, mut at, mut left) = (floor.now(), actor.cell(), cells);
    loop {
        let (next, slides) = (at.step(direction), floor.makes_slide(actor, at));
        // A slide ends at a thing, and at a doorway, so that ice keeps nothing out of reach.
        let has_a_thing = board.all_at(at).iter().any(|&thing| thing != actor.entity);
        if left == 0 && (!slides || has_a_thing || !now.dungeon.layout.sides(at).own_room.has(direction)) {
            return (at, Stop::Spent);
        }
        if let Some(terrain) = floor.brink(actor, at, direction, board).filter(|_| cells > 0 || !actor.is_dot()) {
            return (at, Stop::Brink(terrain));
        }
        // In a puzzle room only her own steps may count.
        let is_barred = actor.is_dot() && [at, next].into_iter().any(|cell| now.puzzle_room_at(cell).is_some());
        if is_barred
            || now.step(at, direction, actor.mobility_in_a_line()) != Passing::Clear
            || board.actor_at(next).is_some()
            || !actor.may_be_at(next, now)
        {
            return (at, if left > 0 { Stop::Collision } else { Stop::Spent });
        }
        (at, left) = (next, if slides { left } else { left - 1 });
        if spikes.are_at(at) || floor.catches(actor, at) {
            return (at, Stop::Caught);
        }
    }
}

pub(super) fn hurl(In(hurl): In<Hurl>, mut commands: Commands, around: Surroundings) {
    let Ok(actor) = around.actors.get(hurl.actor) else { return };
    if actor.vitals.is_some() && !actor.is_alive() {
        return;
    }
    let (end, stop) = course(&actor, hurl, &around.floor, &around.board, &around.spikes);
    if hurl.cells > 0 && !actor.is_dot() {
        inflict(&mut commands, actor.entity, Status::Stunned, if stop == Stop::Spent { 1 } else { 2 });
    } else if hurl.cells == 0 && end != actor.cell() {
        commands.tell_at(end, Happening::Ground(GroundEvent::Slid(actor.who())));
    }
    if end != actor.cell() || hurl.cells > 0 {
        moving::move_actor(&mut commands, actor.entity, end);
    }
    match stop {
        Stop::Spent | Stop::Caught => {}
        Stop::Collision => commands.run(collide, hurl),
        Stop::Brink(terrain) => commands.run(go_over, (actor.entity, terrain)),
    }
}

/// A monster that it is slammed into is hurt as much.
fn collide(In(Hurl { actor, direction, .. }): In<Hurl>, mut commands: Commands, around: Surroundings) {
    let Ok(actor) = around.actors.get(actor) else { return };
    let next = Some(actor.cell().step(direction)).filter(|&next| around.floor.now().within_reach(actor.cell(), next));
    let other = next.and_then(|next| around.actors.get(around.board.actor_at(next)?).ok()).filter(Actor::is_foe);
    for victim in [&actor].into_iter().chain(&other).filter(|victim| victim.is_alive()) {
        commands.tell_at(victim.cell(), Happening::Slammed { who: victim.who(), points: COLLISION });
        commands.run(
            harm::hurt,
            Harm { victim: victim.entity, points: COLLISION, cause: HarmCause::Other(Killer::Collision) },
        );
    }
    performances::witness(&mut commands, &around, Occasion::Slams, &actor);
}

/// Somebody at an edge goes in. Those who live get back out where they were.
pub(super) fn go_over(In((actor, terrain)): In<(Entity, Arc<TerrainKind>)>, mut commands: Commands, actors: Actors) {
    let Ok(actor) = actors.get(actor) else { return };
    if actor.perishes_in(&terrain) {
        return plunge(&mut commands, &actor, terrain);
    }
    commands.tell_at(actor.cell(), Happening::Ground(GroundEvent::ClingsOn { who: actor.who(), at: terrain.clone() }));
    exposure::touch(&mut commands, &actor, &terrain, Contact::ComingIn);
    if !actor.is_dot() {
        inflict(&mut commands, actor.entity, Status::Stunned, FLOUNDERING_TURNS);
    } else if terrain.surface == Surface::Drop {
        exposure::harm(&mut commands, &actor, &terrain, CLINGING);
    }
}

pub(super) fn plunge(commands: &mut Commands, creature: &Actor, into: Arc<TerrainKind>) {
    if creature.vitals.is_some() && !creature.is_alive() {
        return;
    }
    commands.tell_at(creature.cell(), Happening::Ground(GroundEvent::Plunged { who: creature.who(), into }));
    commands.run(harm::perish, creature.entity);
}
