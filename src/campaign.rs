//! A run: which floor comes next.

use bevy::prelude::*;

use crate::events::{self, BuildRequested, FloorLeft, FrameSystems};
use crate::random::Stream;

/// Seeds tried for a floor after its own has failed.
const SPARE_SEEDS: u64 = 8;

pub(crate) fn plugin(app: &mut App) {
    events::register(app);
    app.add_systems(
        Update,
        (descend, request_floor.run_if(resource_exists_and_changed::<Run>))
            .chain()
            .in_set(FrameSystems::Input)
            .run_if(resource_exists::<Run>),
    );
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub seed: u64,
    first_depth: u32,
    pub depth: u32,
}

impl Run {
    pub fn new(seed: u64, depth: u32) -> Self {
        Self { seed, first_depth: depth, depth }
    }

    /// The first floor has the run's own seed and no other, so that it is the dungeon that `build` shows.
    fn floor(self) -> BuildRequested {
        let derived = |attempt| {
            Stream::new(self.seed).named("floor").numbered(self.depth.into()).numbered(attempt).key() % 1_000_000_000
        };
        let (seed, spare_seeds) = if self.depth == self.first_depth {
            (self.seed, Vec::new())
        } else {
            (derived(0), (1..=SPARE_SEEDS).map(derived).collect())
        };
        BuildRequested { seed, spare_seeds, depth: self.depth, is_watched: false }
    }
}

fn descend(mut departures: MessageReader<FloorLeft>, mut run: ResMut<Run>) {
    if departures.read().count() > 0 {
        run.depth = run.depth.saturating_add(1);
    }
}

fn request_floor(run: Res<Run>, mut requests: MessageWriter<BuildRequested>) {
    requests.write(run.floor());
}
