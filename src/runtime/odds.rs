//! The chance to hit, and the damage of a blow.

use std::ops::RangeInclusive;

use super::actors::{Actor, Mood};
use crate::catalog::{Status, Trait};
use crate::dungeon::Layout;

/// Speed against Speed: three in four between equals. A sleeper, or one who is stunned or frozen, can't dodge.
pub(super) fn percent_to_hit(attacker: &Actor, defender: &Actor) -> u32 {
    if defender.is(Mood::Asleep)
        || defender.statuses.has(Status::Stunned)
        || defender.statuses.has(Status::Frozen)
        || defender.has(&Trait::Inert)
    {
        return 100;
    }
    let [attack, defence] = [attacker.sheet(), defender.sheet()].map(|sheet| u64::from(sheet.speed) + 1);
    ((300 * attack / (3 * attack + defence)) as u32).max(5)
}

/// From half of Strength to all of it, and a blade's edge; or just 1 against armour or a shield.
pub(super) fn damage_range(attacker: &Actor, is_protected: bool) -> RangeInclusive<u32> {
    if is_protected {
        return 1..=1;
    }
    let (strength, edge) = (attacker.sheet().strength.max(1), attacker.edge().unwrap_or(0));
    strength.div_ceil(2) + edge..=strength.saturating_add(edge)
}

pub(super) fn is_protected<'w, 's>(
    defender: &Actor,
    mut everybody: impl Iterator<Item = Actor<'w, 's>>,
    layout: &Layout,
) -> bool {
    let Some(kind) = defender.kind() else { return false };
    let shields_it = |other: Actor| {
        layout.owner(other.cell()) == layout.owner(defender.cell())
            && other.kind().is_some_and(|other| kind.shields().any(|name| other.name.eq_ignore_ascii_case(name)))
    };
    kind.has(&Trait::Armoured) && !defender.statuses.has(Status::Stunned)
        || kind.shields().next().is_some() && everybody.any(shields_it)
}
