//! The sprites and their palette, and how pictures are painted from them.

use std::collections::BTreeMap;

use image::{Pixel, Rgba, RgbaImage};

/// The pixels along a cell's side.
pub(crate) const SIDE: u32 = 16;
/// The ending of the name of a boss's picture.
pub(super) const LARGE: &str = "_large";
const BACKGROUND: char = 'k';
/// Stands in for any sprite that is missing.
const UNKNOWN: &str = "unknown";

pub(crate) type Picture = RgbaImage;

/// One sprite, laid over those before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stroke {
    pub sprite: String,
    pub recolour: Option<String>,
    /// Pixels down; up if negative.
    pub lowered: i32,
}

/// One pixel of a sprite. Only a letter can be recoloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dab {
    Letter(char),
    Colour(Rgba<u8>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Art {
    pub(super) palette: BTreeMap<char, Rgba<u8>>,
    pub(super) recolours: BTreeMap<String, BTreeMap<char, char>>,
    pub(super) sprites: BTreeMap<String, Vec<Dab>>,
    /// The file of each of the game's own sprites.
    pub(super) homes: BTreeMap<String, &'static str>,
    /// The width of each sprite that has a size of its own.
    pub(super) widths: BTreeMap<String, usize>,
}

impl Art {
    /// The colour of solid rock, and of all that Dot hasn't seen.
    pub fn background(&self) -> Rgba<u8> {
        self.palette.get(&BACKGROUND).copied().unwrap_or(Rgba([0, 0, 0, 255]))
    }

    pub(super) fn paint(&self, strokes: &[Stroke]) -> Picture {
        let mut picture = Picture::new(SIDE, SIDE);
        for stroke in strokes {
            // A theme's own sprite is in its final colours.
            let own = stroke.recolour.as_ref().and_then(|name| self.sprites.get(&format!("{name}/{}", stroke.sprite)));
            let swaps =
                if own.is_some() { None } else { stroke.recolour.as_ref().and_then(|name| self.recolours.get(name)) };
            let pixels = own.or(self.sprites.get(&stroke.sprite)).or(self.sprites.get(UNKNOWN)).into_iter().flatten();
            let shift = |rows: i32| rows.max(0) as usize * SIDE as usize;
            for (&dab, pixel) in
                pixels.skip(shift(-stroke.lowered)).zip(picture.pixels_mut().skip(shift(stroke.lowered)))
            {
                pixel.blend(&self.colour(dab, swaps));
            }
        }
        picture
    }

    fn colour(&self, dab: Dab, swaps: Option<&BTreeMap<char, char>>) -> Rgba<u8> {
        match dab {
            Dab::Letter(letter) => self.palette[swaps.and_then(|swaps| swaps.get(&letter)).unwrap_or(&letter)],
            Dab::Colour(colour) => colour,
        }
    }

    /// None unless it has a size of its own.
    pub(super) fn picture(&self, name: &str) -> Option<Picture> {
        let (width, pixels) = (*self.widths.get(name)?, self.sprites.get(name)?);
        Picture::from_raw(
            width as u32,
            (pixels.len() / width) as u32,
            pixels.iter().flat_map(|&dab| self.colour(dab, None).0).collect(),
        )
    }

    pub(super) fn has_sprite(&self, name: &str) -> bool {
        self.sprites.contains_key(name)
    }

    #[cfg(test)]
    pub(super) fn has(&self, stroke: &Stroke) -> bool {
        self.sprites.contains_key(&stroke.sprite)
            && stroke.recolour.as_ref().is_none_or(|name| self.recolours.contains_key(name))
    }
}
