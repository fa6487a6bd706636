//! A run: which floor comes next, its save, and its recording.

mod keeping;
mod past;
mod recording;
mod snapshot;
mod store;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(crate) use keeping::{Archive, Forgiving, flush};
pub(crate) use past::PastRun;
#[cfg(test)]
pub(crate) use recording::action;
pub(crate) use recording::{Playback, Recording};
pub(crate) use snapshot::Snapshot;
pub(crate) use store::{Found, Store};

use crate::events::{self, BuildRequested, FrameSystems};
use crate::random::Stream;
use crate::runtime::{Fate, Floor, take_turns};

/// The campaign is the default level, at these many depths.
pub(crate) const CAMPAIGN_FLOORS: u32 = 3;
/// Seeds tried for a floor after its own has failed.
const SPARE_SEEDS: u64 = 8;

pub(crate) fn plugin(app: &mut App) {
    events::register(app);
    app.init_resource::<Archive>()
        .add_systems(
            Update,
            (keeping::keep, descend)
                .chain()
                .after(take_turns)
                .in_set(FrameSystems::Play)
                .run_if(resource_exists::<Run>),
        )
        .add_systems(Last, keeping::flush.run_if(on_message::<AppExit>));
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub seed: u64,
    first_depth: u32,
    pub depth: u32,
    /// The campaign ends, and is saved. A trial of a level goes on for ever, and is rebuilt when its file changes.
    pub is_campaign: bool,
}

impl Run {
    pub fn new(seed: u64, depth: u32, is_campaign: bool) -> Self {
        Self { seed, first_depth: depth, depth, is_campaign }
    }

    pub fn anew(self, seed: u64) -> Self {
        Self::new(seed, if self.is_campaign { 1 } else { self.first_depth }, self.is_campaign)
    }

    pub fn is_on_last_floor(self) -> bool {
        self.is_campaign && self.depth >= CAMPAIGN_FLOORS
    }

    pub fn one_deeper(self) -> Self {
        Self { depth: self.depth.saturating_add(1), ..self }
    }

    /// A trial's first floor has the run's own seed and no other, so that it is the dungeon that `build` shows.
    pub fn floor(self) -> BuildRequested {
        let derived = |attempt| {
            Stream::new(self.seed).named("floor").numbered(self.depth.into()).numbered(attempt).key() % 1_000_000_000
        };
        let is_first = self.depth == self.first_depth;
        BuildRequested {
            seed: if is_first { self.seed } else { derived(0) },
            spare_seeds: (1..=SPARE_SEEDS).map(derived).filter(|_| self.is_campaign || !is_first).collect(),
            depth: self.depth,
            is_watched: false,
            follows_the_file: !self.is_campaign,
        }
    }

    pub fn begin(self, world: &mut World) {
        world.insert_resource(Fate::Waiting);
        world.resource_mut::<Archive>().start_a_new_recording();
        world.insert_resource(self);
        world.write_message(self.floor());
    }
}

fn descend(
    fate: Res<Fate>,
    floor: Option<Res<Floor>>,
    mut run: ResMut<Run>,
    mut requests: MessageWriter<BuildRequested>,
) {
    let has_just_left =
        *fate == Fate::Descended && floor.is_some_and(|floor| floor.dungeon.depth == run.depth) && fate.is_changed();
    if has_just_left && !run.is_on_last_floor() {
        *run = run.one_deeper();
        requests.write(run.floor());
    }
}
