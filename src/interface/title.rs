//! The title screen, behind which dungeons build themselves.

use std::time::Duration;

use bevy::prelude::*;

use super::dialog::{Screen, has_dialog};
use super::screens;
use crate::building::{BuildView, Showing};
use crate::campaign::Campaigns;
use crate::events::{BuildRequested, Mode, PaceRequested};
use crate::random::fresh_seed;
use crate::rendering::{MapArea, Overlay};

/// How long a finished dungeon stays to be admired.
const PAUSE: Duration = Duration::from_secs(4);

pub(super) fn enter(world: &mut World) {
    let beside_the_menu =
        Node { position_type: PositionType::Absolute, left: px(400), right: px(0), height: percent(100), ..default() };
    world.spawn((DespawnOnExit(Mode::Title), MapArea, beside_the_menu));
    world.write_message(PaceRequested::Reset);
    world.insert_resource(Overlay::default());
    show_another_dungeon(world);
    if !has_dialog(world) {
        screens::open(world, Screen::Title);
    }
}

pub(super) fn show_another_dungeon(world: &mut World) {
    world.write_message(another_dungeon(world.resource()));
}

fn another_dungeon(campaigns: &Campaigns) -> BuildRequested {
    let seed = fresh_seed();
    let depth = 1 + (seed % campaigns.main.floors_from(1).last().map_or(1, |(last, _)| u64::from(last))) as u32;
    BuildRequested {
        file: Some(campaigns.main.floor_at(depth, seed).clone()),
        ..BuildRequested::watched(seed).at_depth(depth)
    }
}

pub(super) fn build_another(
    (time, build, campaigns): (Res<Time<Real>>, Res<BuildView>, Res<Campaigns>),
    mut admired: Local<Duration>,
    mut requests: MessageWriter<BuildRequested>,
) {
    *admired = if build.showing().is_some_and(Showing::is_over) { *admired + time.delta() } else { Duration::ZERO };
    if *admired > PAUSE {
        *admired = Duration::ZERO;
        requests.write(another_dungeon(&campaigns));
    }
}
