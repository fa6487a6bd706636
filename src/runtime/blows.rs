//! How far a blow reaches, what it deals, and when Dot dodges one. No dice have a say.

use super::actors::Actor;
use super::circumstances::Backdrop;
use super::talents::DODGE;
use crate::catalog::{Status, Trait};
use crate::dungeon::{Layout, Mobility};
use crate::grid::Cell;

/// What a blow of an equal in Speed adds to her footwork.
const EVEN_FOOTWORK: u32 = 3;

pub(super) fn dodges(defender: &Actor) -> bool {
    let is_free = ![Status::Stunned, Status::Frozen, Status::Held].iter().any(|&status| defender.statuses.has(status));
    is_free && defender.talents.is_some_and(|talents| talents.footwork >= DODGE)
}

/// What Dot learns from a plain blow that lands on her.
pub(super) fn footwork_from(attacker: &Actor, dot: &Actor) -> u32 {
    dot.sheet().speed.saturating_add(EVEN_FOOTWORK).saturating_sub(attacker.sheet().speed).max(1)
}

/// Strength and a blade's edge, once more for each thing that doubles it; or just 1 against armour or a shield.
pub(super) fn damage(attacker: &Actor, defender: &Actor, is_protected: bool, backdrop: Backdrop) -> u32 {
    if is_protected {
        return 1;
    }
    let doubles =
        |part: &&Trait| matches!(part, Trait::Doubles(given) if backdrop.all_hold(given, attacker, Some(defender)));
    let times =
        1 + attacker.traits().filter(doubles).count() as u32 + u32::from(attacker.statuses.has(Status::Enraged));
    attacker.sheet().strength.max(1).saturating_add(attacker.edge().unwrap_or(0)).saturating_mul(times)
}

pub(super) fn is_protected<'w, 's>(
    attacker: &Actor,
    defender: &Actor,
    mut everybody: impl Iterator<Item = Actor<'w, 's>>,
    layout: &Layout,
) -> bool {
    let Some(kind) = defender.kind() else { return false };
    let shields_it = |other: Actor| {
        layout.owner(other.cell()) == layout.owner(defender.cell())
            && other.kind().is_some_and(|other| kind.shields().any(|name| other.name.eq_ignore_ascii_case(name)))
    };
    kind.has(&Trait::Armoured) && !defender.statuses.has(Status::Stunned) && !attacker.has(&Trait::Pierces)
        || kind.shields().next().is_some() && everybody.any(shields_it)
}

pub(super) fn reach_of(attacker: &Actor) -> u32 {
    let reaches =
        attacker.traits().filter_map(|part| if let Trait::Reaches { cells } = *part { Some(cells) } else { None });
    reaches.max().unwrap_or(1)
}

/// A long blow goes only where the other could step up and answer it.
pub(super) fn reaches(attacker: &Actor, defender: &Actor, backdrop: Backdrop) -> bool {
    let (here, there, now) = (attacker.cell(), defender.cell(), backdrop.floor.now());
    let steps = here.steps_to(there);
    if steps == 1 || steps > reach_of(attacker) || here.x != there.x && here.y != there.y {
        return now.within_reach(here, there);
    }
    let Some(aim) = here.heading_to(there) else { return false };
    let line: Vec<Cell> =
        std::iter::successors(Some(here), |cell| Some(cell.step(aim))).take(steps as usize + 1).collect();
    line.windows(2).all(|pair| now.within_reach(pair[0], pair[1]))
        && line[1..steps as usize].iter().all(|&cell| {
            now.admits(cell, Mobility::Walking) && now.puzzle_room_at(cell).is_none() && defender.may_be_at(cell, now)
        })
}
