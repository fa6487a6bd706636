//! A run: which floor comes next, its save, and its recording.

mod file;
mod keeping;
mod past;
mod recording;
mod snapshot;
mod store;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(crate) use file::{Campaign, Campaigns};
pub(crate) use keeping::{Archive, Forgiving, flush};
pub(crate) use past::PastRun;
#[cfg(test)]
pub(crate) use recording::action;
pub(crate) use recording::{Playback, Recording, word};
pub(crate) use store::{Found, Store};

use crate::events;
use crate::events::{BuildRequested, FrameSystems};
use crate::random::Stream;
use crate::runtime::{Fate, Floor, take_turns};

/// Seeds tried for a floor after its own has failed.
const SPARE_SEEDS: u64 = 8;

pub(crate) fn plugin(app: &mut App) {
    events::register(app);
    app.init_resource::<Archive>()
        .init_resource::<Campaigns>()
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

/// Where a run's floors come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    /// One level at every depth, rebuilt when its file changes, and never saved.
    Trial,
    Campaign,
    Endless,
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub seed: u64,
    first_depth: u32,
    pub depth: u32,
    pub course: Course,
}

impl Run {
    pub fn new(seed: u64, depth: u32, course: Course) -> Self {
        Self { seed, first_depth: depth, depth, course }
    }

    pub fn is_saved(self) -> bool {
        self.course != Course::Trial
    }

    pub fn anew(self, seed: u64) -> Self {
        Self::new(seed, if self.is_saved() { 1 } else { self.first_depth }, self.course)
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
            spare_seeds: (1..=SPARE_SEEDS).map(derived).filter(|_| self.is_saved() || !is_first).collect(),
            follows_the_file: !self.is_saved(),
            ..BuildRequested::at_once(if is_first { self.seed } else { derived(0) }).at_depth(self.depth)
        }
    }

    fn request(self, campaigns: &Campaigns) -> BuildRequested {
        BuildRequested {
            file: campaigns.of(self.course).map(|campaign| campaign.floor_at(self.depth).clone()),
            ..self.floor()
        }
    }

    pub fn begin(self, world: &mut World) {
        world.insert_resource(Fate::Waiting);
        world.resource_mut::<Archive>().start_a_new_recording();
        world.insert_resource(self);
        world.write_message(self.request(world.resource()));
    }
}

fn descend(
    fate: Res<Fate>,
    floor: Option<Res<Floor>>,
    campaigns: Res<Campaigns>,
    mut run: ResMut<Run>,
    mut requests: MessageWriter<BuildRequested>,
) {
    let has_just_left =
        *fate == Fate::Descended && floor.is_some_and(|floor| floor.dungeon.depth == run.depth) && fate.is_changed();
    if has_just_left && !campaigns.is_on_last_floor(*run) {
        *run = run.one_deeper();
        requests.write(run.request(&campaigns));
    }
}
