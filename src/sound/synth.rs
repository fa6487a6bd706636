//! Turns the numbers in `assets/sounds.ron` into WAV files in memory.

use std::f32::consts::TAU;
use std::io::Cursor;

use crate::cues::{SoundNote, Wave};
use crate::random::Stream;

pub(super) const SAMPLES_A_SECOND: u32 = 22_050;
pub(super) const LONGEST_NOTE: f32 = 2.0;

impl SoundNote {
    fn samples(&self) -> impl Iterator<Item = f32> {
        let count = (self.seconds.clamp(0.0, LONGEST_NOTE) * SAMPLES_A_SECOND as f32) as u32;
        let mut cycles = 0.0_f32;
        (0..count).map(move |index| {
            let progress = index as f32 / count as f32;
            cycles += (self.from * (1.0 - progress) + self.to * progress) / SAMPLES_A_SECOND as f32;
            let height = match self.wave {
                Wave::Sine => (cycles * TAU).sin(),
                Wave::Triangle => 4.0 * (cycles.fract() - 0.5).abs() - 1.0,
                Wave::Square => (0.5 - cycles.fract()).signum(),
                Wave::Noise => (Stream::new(cycles as u64).key() % 2001) as f32 / 1000.0 - 1.0,
            };
            // A quick rise and a fall to nothing, so that no note clicks.
            height * self.loudness.clamp(0.0, 1.0) * (index as f32 / 60.0).min(1.0) * (1.0 - progress * progress)
        })
    }
}

pub(super) fn synthesize(notes: &[SoundNote]) -> Vec<u8> {
    wav(notes.iter().flat_map(SoundNote::samples))
}

pub(super) fn wav(samples: impl IntoIterator<Item = f32>) -> Vec<u8> {
    write_wav(samples).expect("writing to memory can't fail")
}

fn write_wav(samples: impl IntoIterator<Item = f32>) -> hound::Result<Vec<u8>> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLES_A_SECOND,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, format)?;
    // One silent sample, since a file with none can't be decoded.
    for sample in samples.into_iter().chain([0.0]) {
        writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
