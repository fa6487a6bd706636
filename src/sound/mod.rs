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

use crate::cues::{Cue, SOUNDS, SoundNote, add_sounds, read_sounds};
use crate::data::{Added, Data};
use crate::events;
use crate::events::FrameSystems;
use crate::music::{MUSIC, read_tunes};
use crate::runtime::Floor;
use crate::source::Report;

pub(crate) struct SoundPlugin {
    pub data: Data,
}

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        let table = read_sounds(&self.data.read(SOUNDS)).inspect_err(Report::show);
        let table = table.or_else(|_| read_sounds(&Data::default().read(SOUNDS))).unwrap_or_default();
        let sounds = Sounds { notes: table.clone(), table, added: Vec::new(), by_cue: BTreeMap::new() };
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
    /// The game's own; and the same with what the floor adds.
    table: BTreeMap<Cue, Vec<SoundNote>>,
    notes: BTreeMap<Cue, Vec<SoundNote>>,
    added: Vec<Added>,
    /// Each is made when it is first played.
    by_cue: BTreeMap<Cue, Handle<AudioSource>>,
}

impl Sounds {
    fn of(&mut self, cue: Cue, sources: &mut Assets<AudioSource>) -> Option<Handle<AudioSource>> {
        let notes = self.notes.get(&cue)?;
        let make = || sources.add(AudioSource { bytes: synth::synthesize(notes).into() });
        Some(self.by_cue.entry(cue).or_insert_with(make).clone())
    }
}

fn take_the_floors_sounds(floor: Option<Res<Floor>>, mut sounds: ResMut<Sounds>) {
    if let Some(floor) = floor.filter(|floor| floor.catalog.sounds != sounds.added) {
        let mut notes = sounds.table.clone();
        // The level's reader has checked these files.
        _ = add_sounds(&mut notes, &floor.catalog.sounds);
        (sounds.notes, sounds.added, sounds.by_cue) = (notes, floor.catalog.sounds.clone(), BTreeMap::new());
    }
}

/// With no sound device a sound never ends by itself, so this ends it.
#[derive(Component)]
struct Playing(Timer);

fn play(
    mut commands: Commands,
    mut cues: MessageReader<Cue>,
    (mut sounds, mut sources): (ResMut<Sounds>, ResMut<Assets<AudioSource>>),
    loudness: Res<Loudness>,
) {
    // Five blows in one turn are one sound, not one five times as loud.
    let cues: BTreeSet<Cue> = cues.read().copied().collect();
    if loudness.0 == 0.0 {
        return;
    }
    for sound in cues.into_iter().filter_map(|cue| sounds.of(cue, &mut sources)) {
        let timer = Timer::from_seconds(2.0 * synth::LONGEST_NOTE, TimerMode::Once);
        commands.spawn((
            AudioPlayer(sound),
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
