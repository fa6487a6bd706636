//! Plays a sound for each cue, and music. Nothing is told by sound alone, so no sound device is no problem.

mod band;
mod instruments;
mod synth;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use bevy::audio::Volume;
use bevy::prelude::*;

pub(crate) use band::MusicLoudness;

use crate::cues::{Cue, SOUNDS, read_sounds};
use crate::data::{Added, Data};
use crate::events;
use crate::events::FrameSystems;
use crate::music::{MUSIC, read_tunes};
use crate::runtime::Floor;
use crate::source::{Contents, Report};

pub(crate) struct SoundPlugin {
    pub data: Data,
}

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        let table = Some(self.data.read(SOUNDS)).filter(|table| read_sounds(table).inspect_err(Report::show).is_ok());
        let table = table.unwrap_or_else(|| Data::default().read(SOUNDS));
        let mut sounds = Sounds { table, added: Vec::new(), by_cue: BTreeMap::new() };
        sounds.synthesize(&mut app.world_mut().resource_mut());
        app.insert_resource(sounds)
            .insert_resource(Loudness(0.0))
            .add_systems(Update, (take_the_floors_sounds, play, expire).chain().in_set(FrameSystems::Show));

        let tunes = read_tunes(&self.data.read(MUSIC)).inspect_err(|report| report.show());
        let tunes = tunes.or_else(|_| read_tunes(&Data::default().read(MUSIC))).unwrap_or_default();
        let music = (band::choose, band::play.run_if(resource_exists::<GlobalVolume>)).chain();
        app.insert_resource(band::Band::new(tunes))
            .insert_resource(MusicLoudness(0.0))
            .add_systems(Update, music.in_set(FrameSystems::Show));
    }
}

/// From 0, which is mute, to 1.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Loudness(pub f32);

#[derive(Resource)]
struct Sounds {
    table: Contents,
    added: Vec<Added>,
    by_cue: BTreeMap<Cue, Handle<AudioSource>>,
}

impl Sounds {
    fn synthesize(&mut self, sources: &mut Assets<AudioSource>) {
        // All its files have been checked.
        let sounds = synth::synthesize(&self.table, &self.added).unwrap_or_default().into_iter();
        self.by_cue = sounds.map(|(cue, bytes)| (cue, sources.add(AudioSource { bytes: bytes.into() }))).collect();
    }
}

fn take_the_floors_sounds(
    floor: Option<Res<Floor>>,
    mut sounds: ResMut<Sounds>,
    mut sources: ResMut<Assets<AudioSource>>,
) {
    if let Some(floor) = floor.filter(|floor| floor.catalog.sounds != sounds.added) {
        sounds.added.clone_from(&floor.catalog.sounds);
        sounds.synthesize(&mut sources);
    }
}

/// With no sound device a sound never ends by itself, so this ends it.
#[derive(Component)]
struct Playing(Timer);

fn play(mut commands: Commands, mut cues: MessageReader<Cue>, sounds: Res<Sounds>, loudness: Res<Loudness>) {
    // Five blows in one turn are one sound, not one five times as loud.
    let cues: BTreeSet<Cue> = cues.read().copied().collect();
    if loudness.0 == 0.0 {
        return;
    }
    for sound in cues.iter().filter_map(|cue| sounds.by_cue.get(cue)) {
        let timer = Timer::from_seconds(2.0 * synth::LONGEST_NOTE, TimerMode::Once);
        commands.spawn((
            AudioPlayer(sound.clone()),
            PlaybackSettings::ONCE.with_volume(Volume::Linear(loudness.0)),
            Playing(timer),
        ));
    }
}

fn expire(mut commands: Commands, time: Res<Time<Real>>, mut sounds: Query<(Entity, &mut Playing)>) {
    for (entity, mut playing) in &mut sounds {
        if playing.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
