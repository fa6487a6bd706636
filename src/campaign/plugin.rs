//! Begins runs, and asks for each next floor.

use bevy::prelude::*;

use super::file::Campaigns;
use super::journal::{self, Journal};
use super::keeping::{self, Archive};
use super::recording::Replaying;
use super::run::Run;
use super::writer::{self, Writer};
use crate::events::{self, BuildRequested, FrameSystems};
use crate::narration::announce_happenings;
use crate::runtime::{ChosenKit, Fate, Floor};

pub(crate) struct CampaignPlugin;

impl Plugin for CampaignPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        app.init_resource::<Archive>()
            .init_resource::<Campaigns>()
            .init_resource::<Writer>()
            .add_systems(Update, writer::tell_the_news.in_set(FrameSystems::Play))
            .init_resource::<Journal>()
            .add_systems(
                Update,
                (keeping::keep, journal::write_up, descend)
                    .chain()
                    .after(announce_happenings)
                    .in_set(FrameSystems::Play)
                    .run_if(resource_exists::<Run>)
                    .run_if(not(resource_exists::<Replaying>)),
            )
            .add_systems(Last, keeping::flush_and_wait.run_if(on_message::<AppExit>));
    }
}

pub(crate) fn begin_run(world: &mut World, run: Run) {
    world.insert_resource(Fate::Waiting);
    world.insert_resource(ChosenKit(run.kit));
    if run.is_saved() {
        world.resource_scope(|world, mut archive: Mut<Archive>| archive.give_up(world.resource()));
    }
    world.resource_mut::<Archive>().start_a_new_recording();
    world.insert_resource(run);
    world.write_message(world.resource::<Campaigns>().request_for(run));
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
        requests.write(campaigns.request_for(*run));
    }
}
