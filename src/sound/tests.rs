use std::collections::{BTreeMap, BTreeSet};

use bevy::audio::{AudioSource, Decodable};

use super::synth;
use crate::cues::{Cue, SOUNDS, read_sounds};
use crate::data::Data;

/// A sound that can't be decoded would panic only where there is a sound device.
#[test]
fn every_cue_has_a_sound_of_its_own_that_decodes_and_can_be_heard() {
    let table = read_sounds(&Data::default().read(SOUNDS)).unwrap();
    let sounds: BTreeMap<Cue, Vec<u8>> = table.iter().map(|(&cue, notes)| (cue, synth::synthesize(notes))).collect();
    assert_eq!(sounds.values().collect::<BTreeSet<_>>().len(), Cue::Fall as usize + 1);
    for (cue, bytes) in sounds {
        let peak = AudioSource { bytes: bytes.into() }.decoder().map(f32::abs).fold(0.0, f32::max);
        assert!((0.05..0.6).contains(&peak), "{cue:?} peaks at {peak}");
    }
}

#[test]
fn every_tune_is_quiet_but_heard_and_loops_with_no_click() {
    for (name, tune) in crate::music::read_tunes(&Data::default().read(crate::music::MUSIC)).unwrap() {
        let samples = super::instruments::perform(&tune);
        let peak = samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
        let seam = (samples[0] - samples[samples.len() - 1]).abs();
        assert!((0.1..0.7).contains(&peak) && seam < 0.05, "{name} peaks at {peak}, and leaps by {seam}");
    }
}

#[test]
fn the_quick_sine_is_as_good_as_the_exact_one() {
    for turns in (0..3000).map(|step| step as f32 / 1000.0) {
        assert!(
            (super::instruments::sine(turns) - (turns * std::f32::consts::TAU).sin()).abs() < 1.0 / 32_768.0,
            "{turns}"
        );
    }
}
