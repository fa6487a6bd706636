//! Spikes and darkness.

use std::sync::Arc;

use bevy::prelude::*;

use super::fights::{Harm, Sheet};
use super::floor::{Floor, Play};
use super::{Clock, describing, fights};
use crate::catalog::{Kind, Power};
use crate::dungeon::SpikesLook;
use crate::events::Tone;
use crate::grid::{Cell, Region};

/// Down, down, down, rising, up. All spikes keep the same time, so one glance reads them all.
const RHYTHM: [Option<SpikesLook>; 5] =
    [Some(SpikesLook::Down), Some(SpikesLook::Down), Some(SpikesLook::Down), Some(SpikesLook::Rising), None];

#[derive(Component, Clone)]
pub(crate) struct Hazard {
    pub kind: Arc<Kind>,
}

/// On spikes or on one who has a blade: the edge is gone for good.
#[derive(Component)]
pub(crate) struct Blunted;

/// Darkness spreads over the cells of its room around it.
pub(super) fn spawn(world: &mut World, kind: Arc<Kind>, at: Cell) {
    let radius = if let Some(Power::Darkness { radius }) = kind.does { radius } else { 0 };
    for cell in Region::around([at]).grown(radius.into()).cells() {
        let layout = &world.dungeon().layout;
        let has_it = world
            .those_at::<Hazard>(cell)
            .iter()
            .any(|&other| world.get::<Hazard>(other).is_some_and(|other| other.kind.name == kind.name));
        if layout.owner(cell) == layout.owner(at) && !has_it {
            world.add(cell, Hazard { kind: kind.clone() });
        }
    }
}

pub(super) fn chart_darkness(world: &mut World) {
    let dark = world.each::<Hazard>().filter(|(_, hazard)| matches!(hazard.kind.does, Some(Power::Darkness { .. })));
    for cell in dark.map(|(entity, _)| world.cell_of(entity)).collect::<Vec<_>>() {
        world.resource_mut::<Floor>().darkness[cell] = true;
    }
}

/// The damage of spikes that are still sharp.
pub(super) fn sharpness(world: &World, entity: Entity) -> Option<u32> {
    match world.get::<Hazard>(entity)?.kind.does {
        Some(Power::Spikes { damage }) if !world.has::<Blunted>(entity) => Some(damage.into()),
        _ => None,
    }
}

pub(super) fn has_spikes(world: &World, cell: Cell) -> bool {
    world.all_at(cell).iter().any(|&entity| sharpness(world, entity).is_some())
}

/// How sharp spikes look now; none when they are up.
pub(super) fn spikes_now(world: &World) -> Option<SpikesLook> {
    RHYTHM[(world.resource::<Clock>().0 % RHYTHM.len() as u64) as usize]
}

/// Hurts one who is on raised spikes. The larger the victim, the more of them it meets.
pub(super) fn meet(world: &mut World, victim: Entity) {
    let Some(sheet) = world.get::<Sheet>(victim).filter(|_| spikes_now(world).is_none()) else { return };
    let at = world.cell_of(victim);
    let Some((spikes, damage)) = world.all_at(at).iter().find_map(|&entity| Some((entity, sharpness(world, entity)?)))
    else {
        return;
    };
    let (points, tone) =
        if victim == world.dot() { (damage, Tone::Bad) } else { (damage.max(sheet.full_health / 4), Tone::Plain) };
    let title = describing::title(world, spikes);
    world.report(at, tone, format!("The {title} stab {} for {points}.", describing::the(world, victim)));
    fights::hurt(world, victim, points, Harm::Other(&title));
}

pub(super) fn meet_dot(world: &mut World) {
    meet(world, world.dot());
}

pub(super) fn tick(world: &mut World) {
    world.resource_mut::<Clock>().0 += 1;
    if spikes_now(world).is_none() {
        for victim in world.each::<Sheet>().map(|(entity, _)| entity).collect::<Vec<_>>() {
            meet(world, victim);
        }
    }
}
