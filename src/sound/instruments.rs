//! Turns a tune into samples.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use super::synth::SAMPLES_A_SECOND;
use crate::music::{Timbre, Tune};

const RATE: f32 = SAMPLES_A_SECOND as f32;
/// The echoes of a stone hall: how late each comes, in seconds, and how loud.
const ECHOES: [(f32, f32); 4] = [(0.13, 0.16), (0.29, 0.12), (0.47, 0.08), (0.71, 0.05)];

/// One of the sine waves that a timbre is the sum of.
struct Partial {
    /// Of the note's pitch.
    multiple: f32,
    share: f32,
    /// How fast it dies away.
    damping: f32,
}

impl Timbre {
    fn partials(self) -> [Partial; 3] {
        match self {
            Self::Pluck => [(1.0, 0.62, 3.0), (2.0, 0.26, 5.0), (3.0, 0.12, 9.0)],
            Self::Bell => [(1.0, 0.68, 1.3), (2.76, 0.22, 2.6), (5.4, 0.1, 6.0)],
            Self::Pad => [(1.0, 0.5, 0.0), (1.004, 0.3, 0.0), (2.0, 0.2, 0.0)],
            Self::Flute => [(1.0, 0.8, 0.0), (2.0, 0.13, 0.0), (3.0, 0.07, 0.0)],
            Self::Drum => [(1.0, 0.6, 8.0), (2.3, 0.27, 14.0), (4.1, 0.13, 30.0)],
        }
        .map(|(multiple, share, damping)| Partial { multiple, share, damping })
    }

    fn play(self, pitch: i32, held: f32) -> Vec<f32> {
        let (rise, length, fall) = match self {
            Self::Pluck => (0.004, 1.5, 0.4),
            Self::Bell => (0.003, 3.0, 1.0),
            Self::Pad => (held.min(0.9), held + 1.0, 1.0),
            Self::Flute => (0.07, held + 0.2, 0.25),
            Self::Drum => (0.003, 0.5, 0.2),
        };
        let hertz = 440.0 * (pitch as f32 / 12.0).exp2();
        // What the samples can't hold would come back as a false note.
        let partials = self.partials().into_iter().filter(|partial| partial.multiple * hertz < RATE / 2.0);
        let mut samples = vec![0.0; (length * RATE) as usize];
        let time_of = |index: usize| index as f32 / RATE;
        let vibrato = if matches!(self, Self::Flute) { 0.000_12 } else { 0.0 };
        for Partial { multiple, mut share, damping } in partials {
            let fading = (-damping / RATE).exp();
            for (index, sample) in samples.iter_mut().enumerate() {
                let time = time_of(index);
                let waver = if vibrato > 0.0 { vibrato * time.min(1.0) * sine(5.0 * time) } else { 0.0 };
                *sample += share * sine(multiple * hertz * (time + waver));
                // Numbers that are all but zero are very slow to work with.
                share = if share > 1e-9 { share * fading } else { 0.0 };
            }
        }
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample *= (time_of(index) / rise).min(1.0) * ((length - time_of(index)) / fall).min(1.0);
        }
        samples
    }
}

/// Of so many turns, from 0 up. It is far quicker than `sin`, and within what 16 bits can tell apart.
pub(super) fn sine(turns: f32) -> f32 {
    let from_half = 0.5 - (turns - turns as i32 as f32);
    // The wave is the same on both sides of its crest.
    let angle = TAU * (0.25 - (0.25 - from_half.abs()).abs()).copysign(from_half);
    let square = angle * angle;
    angle * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (-1.0 / 5040.0 + square / 362_880.0))))
}

/// Notes and echoes ring on from its end into its start, so that it loops with no seam.
pub(super) fn perform(tune: &Tune) -> Vec<f32> {
    let at = |step: usize| (step as f32 * tune.seconds_a_step * RATE) as usize;
    let mut dry = vec![0.0; at(tune.steps)];
    for voice in tune.voices.iter().filter(|voice| voice.steps > 0) {
        let mut played = BTreeMap::new();
        for (round, note) in
            (0..tune.steps).step_by(voice.steps).flat_map(|round| voice.notes.iter().map(move |note| (round, note)))
        {
            let play = || voice.timbre.play(note.pitch, note.steps as f32 * tune.seconds_a_step);
            if round + note.start < tune.steps {
                let samples = played.entry((note.pitch, note.steps)).or_insert_with(play);
                add_round(&mut dry, at(round + note.start), samples, voice.loudness.clamp(0.0, 1.0));
            }
        }
    }
    let mut wet = dry.clone();
    for (late, share) in ECHOES {
        add_round(&mut wet, (late * RATE) as usize, &dry, share);
    }
    wet.into_iter().map(|sample| sample.clamp(-1.0, 1.0)).collect()
}

/// Adds samples from `start` on, going round to the beginning as often as it takes.
fn add_round(mix: &mut [f32], start: usize, mut samples: &[f32], loudness: f32) {
    let Some(mut at) = start.checked_rem(mix.len()) else { return };
    while !samples.is_empty() {
        let (now, later) = samples.split_at(samples.len().min(mix.len() - at));
        for (sum, sample) in mix[at..].iter_mut().zip(now) {
            *sum += sample * loudness;
        }
        (at, samples) = (0, later);
    }
}
