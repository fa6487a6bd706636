//! Random streams that are the same on every machine.

use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{SeedableRng, TryRng};

pub(crate) type Dice = Xoshiro256PlusPlus;

/// The name of a stream. Streams derived from it in different ways have nothing to do with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stream(u64);

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self(0).numbered(seed)
    }

    /// The standard library's hashers may change between releases, so this mixes as SplitMix64 does.
    #[inline]
    pub fn numbered(self, number: u64) -> Self {
        let mut bits = (self.0.rotate_left(23) ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    pub fn named(self, name: &str) -> Self {
        name.bytes().fold(self.numbered(name.len() as u64), |stream, byte| stream.numbered(byte.into()))
    }

    #[inline]
    pub fn at(self, x: i32, y: i32) -> Self {
        self.numbered(u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned()))
    }

    /// Well mixed, so it serves as one random number too.
    pub fn key(self) -> u64 {
        self.0
    }

    pub fn dice(self) -> Dice {
        Dice::seed_from_u64(self.0)
    }
}

/// A seed that nobody chose, short enough to read out and type.
pub(crate) fn fresh_seed() -> u64 {
    SysRng.try_next_u64().unwrap_or_else(|_| Stream::new(std::process::id().into()).key()) % 1_000_000
}
