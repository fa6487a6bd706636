use std::collections::BTreeSet;

use bevy::audio::{AudioSource, Decodable};

use super::synth;
use crate::cues::{Cue, SOUNDS};
use crate::data::Data;

/// A sound that can't be decoded would panic only where there is a sound device.
#[test]
fn every_cue_has_a_sound_of_its_own_that_decodes_and_can_be_heard() {
    let sounds = synth::synthesize(&Data::default().read(SOUNDS)).unwrap();
    assert_eq!(sounds.values().collect::<BTreeSet<_>>().len(), Cue::Fall as usize + 1);
    for (cue, bytes) in sounds {
        let peak = AudioSource { bytes: bytes.into() }.decoder().map(f32::abs).fold(0.0, f32::max);
        assert!((0.05..0.6).contains(&peak), "{cue:?} peaks at {peak}");
    }
}
