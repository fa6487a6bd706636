//! Plays the tune of the place, and fades from one to the next.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::audio::Volume;
use bevy::prelude::*;

use super::instruments::perform;
use super::synth::wav;
use crate::events::{Bell, Mode};
use crate::music::Tune;
use crate::runtime::{Fate, Outlook, Sight, Sighting};

/// Shorter than the time that an idle window stays awake, since a sleeping window runs no frames to fade in.
const FADE_SECONDS: f32 = 1.5;

/// In seconds. Making a tune takes a core, which the first frames need.
const SILENCE_AT_THE_START: f32 = 0.5;

/// From 0, which is mute, to 1.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct MusicLoudness(pub f32);

#[derive(Resource)]
pub(super) struct Band {
    tunes: BTreeMap<String, Arc<Tune>>,
    pub wanted: Option<String>,
}

#[derive(Component)]
pub(super) struct Playing {
    tune: String,
    fade: f32,
}

/// A tune takes longer than a frame to make, so a thread makes it.
pub(super) struct TuneMaker {
    asked_for: Option<String>,
    sender: Sender<(String, Vec<u8>)>,
    receiver: Receiver<(String, Vec<u8>)>,
}

impl Default for TuneMaker {
    fn default() -> Self {
        let (sender, receiver) = channel();
        Self { asked_for: None, sender, receiver }
    }
}

impl Band {
    pub fn new(tunes: BTreeMap<String, Tune>) -> Self {
        Self { tunes: tunes.into_iter().map(|(name, tune)| (name, Arc::new(tune))).collect(), wanted: None }
    }
}

pub(super) fn choose(world: &mut World) {
    let wanted = match world.resource::<State<Mode>>().get() {
        Mode::Title => Some("title".to_owned()),
        Mode::Workshop => None,
        Mode::Play => match world.resource::<Fate>() {
            Fate::Playing if world.is_resource_changed::<Sight>() => {
                Some(tune_of(&Outlook::of(world), world.resource()))
            }
            Fate::Died(_) => None,
            Fate::Playing | Fate::Waiting | Fate::Descended => return,
        },
    };
    world.resource_mut::<Band>().wanted = wanted;
}

/// The boss's tune while a boss hunts Dot, even once it is out of sight again; otherwise that of the place's theme.
fn tune_of(outlook: &Outlook, band: &Band) -> String {
    let is_a_boss = |foe: Sighting| foe.is_hunting() && foe.kind().is_some_and(|kind| kind.is_a_boss());
    let goes_on = band.wanted.as_deref() == Some("boss") && outlook.all_unmasked().any(is_a_boss);
    if goes_on || outlook.sightings().any(is_a_boss) {
        "boss".to_owned()
    } else {
        outlook.whereabouts().theme.to_owned()
    }
}

pub(super) fn play(
    mut commands: Commands,
    (band, loudness, bell, time): (Res<Band>, Res<MusicLoudness>, Res<Bell>, Res<Time<Real>>),
    (mut sources, mut maker): (ResMut<Assets<AudioSource>>, Local<TuneMaker>),
    mut playing: Query<(Entity, &mut Playing, Option<&mut AudioSink>)>,
) {
    let wanted = band.wanted.clone().filter(|_| loudness.0 > 0.0 && time.elapsed_secs() > SILENCE_AT_THE_START);
    if maker.asked_for != wanted {
        maker.asked_for.clone_from(&wanted);
        if let Some((name, tune)) = wanted
            .clone()
            .and_then(|name| band.tunes.get(&name).cloned().map(|tune| (name, tune)))
            .filter(|(_, tune)| tune.steps > 0)
        {
            let (sender, bell) = (maker.sender.clone(), bell.clone());
            std::thread::spawn(move || {
                // It fails only once the window has closed.
                _ = sender.send((name, wav(perform(&tune))));
                bell.ring();
            });
        }
    }
    if let Some((tune, bytes)) = maker.receiver.try_iter().filter(|(name, _)| Some(name) == wanted.as_ref()).last()
        && playing.iter().all(|(_, other, _)| other.tune != tune)
    {
        let source = sources.add(AudioSource { bytes: bytes.into() });
        commands.spawn((
            AudioPlayer(source),
            PlaybackSettings::LOOP.with_volume(Volume::SILENT),
            Playing { tune, fade: 0.0 },
        ));
    }
    for (entity, mut playing, sink) in &mut playing {
        let is_wanted = Some(&playing.tune) == wanted.as_ref();
        playing.fade =
            (playing.fade + time.delta_secs() / if is_wanted { FADE_SECONDS } else { -FADE_SECONDS }).min(1.0);
        if playing.fade < 0.0 {
            commands.entity(entity).despawn();
        } else if let Some(mut sink) = sink {
            sink.set_volume(Volume::Linear(loudness.0 * playing.fade * playing.fade));
        }
    }
}
