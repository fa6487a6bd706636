//! The title screen, behind which dungeons build themselves.

use std::time::Duration;

use bevy::prelude::*;

use super::dialog::Dialog;
use super::screens;
use super::screens::Screen;
use crate::building::{Pace, Showing};
use crate::campaign::Campaigns;
use crate::events::{BuildRequested, Mode};
use crate::random::fresh_seed;
use crate::rendering::{MapArea, Overlay};

/// How long a finished dungeon stays to be admired.
const PAUSE: Duration = Duration::from_secs(4);

/// The program was started for the campaign, so there is a title screen to go back to.
#[derive(Resource)]
pub(crate) struct HasTitle;

pub(super) fn enter(world: &mut World) {
    let beside_the_menu =
        Node { position_type: PositionType::Absolute, left: px(390), right: px(0), height: percent(100), ..default() };
    world.spawn((DespawnOnExit(Mode::Title), MapArea, beside_the_menu));
    world.insert_resource(Pace::default());
    world.insert_resource(Overlay::default());
    world.write_message(another_dungeon(world.resource()));
    if !world.contains_resource::<Dialog>() {
        screens::open(world, Screen::Title);
    }
}

fn another_dungeon(campaigns: &Campaigns) -> BuildRequested {
    let seed = fresh_seed();
    let depth = 1 + (seed % campaigns.main.floors_from(1).count() as u64) as u32;
    BuildRequested {
        file: Some(campaigns.main.floor_at(depth).clone()),
        ..BuildRequested::watched(seed).at_depth(depth)
    }
}

pub(super) fn build_another(
    (time, showing, campaigns): (Res<Time<Real>>, Res<Showing>, Res<Campaigns>),
    mut admired: Local<Duration>,
    mut requests: MessageWriter<BuildRequested>,
) {
    *admired = if showing.is_over() { *admired + time.delta() } else { Duration::ZERO };
    if *admired > PAUSE {
        *admired = Duration::ZERO;
        requests.write(another_dungeon(&campaigns));
    }
}
