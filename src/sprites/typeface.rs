//! The game's own letters, from `assets/font/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use image::Rgba;

use super::art::Picture;
use crate::grid::Cell;

pub(crate) struct Typeface {
    pub name: &'static str,
    /// The pixels from one line to the next.
    pub rows: i32,
    pub rows_above_the_baseline: i32,
    pub capital_height: i32,
    pub glyphs: BTreeMap<char, Glyph>,
}

#[derive(Default)]
pub(crate) struct Glyph {
    /// With the gap after it.
    pub advance: i32,
    /// Counted from its top left.
    pub ink: Vec<Cell>,
}

static TEXT: LazyLock<Typeface> = LazyLock::new(|| Typeface {
    name: "Dotdelve Text",
    rows: 16,
    rows_above_the_baseline: 13,
    capital_height: 10,
    glyphs: read_glyphs(include_str!("../../assets/font/text.txt")),
});

static SMALL: LazyLock<Typeface> = LazyLock::new(|| Typeface {
    name: "Dotdelve Small",
    rows: 12,
    rows_above_the_baseline: 10,
    capital_height: 7,
    glyphs: read_glyphs(include_str!("../../assets/font/small.txt")),
});

fn read_glyphs(text: &str) -> BTreeMap<char, Glyph> {
    let (mut glyphs, mut strip, mut y) = (BTreeMap::<char, Glyph>::new(), Vec::new(), 0);
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
        if let Some(heading) = line.strip_prefix("= ") {
            (strip, y) = (heading.split(' ').map(|word| word.parse().unwrap_or(' ')).collect(), 0);
            continue;
        }
        for (&letter, row) in strip.iter().zip(line.split(' ')) {
            let glyph = glyphs.entry(letter).or_default();
            glyph.advance = row.len() as i32 + 1;
            glyph.ink.extend(row.match_indices('#').map(|(x, _)| Cell::new(x as i32, y)));
        }
        y += 1;
    }
    let advance = glyphs.get(&' ').map_or(1, |space| space.advance);
    glyphs.insert('\u{a0}', Glyph { advance, ink: Vec::new() });
    glyphs
}

impl Typeface {
    pub fn text() -> &'static Self {
        &TEXT
    }

    pub fn small() -> &'static Self {
        &SMALL
    }

    /// White with a black outline, so that it can be tinted and read on any ground.
    pub fn write(&self, text: &str) -> Picture {
        let (mut ink, mut width) = (Vec::new(), 1);
        let top = self.rows_above_the_baseline - self.capital_height;
        for glyph in text.chars().filter_map(|letter| self.glyphs.get(&letter)) {
            ink.extend(glyph.ink.iter().filter(|pixel| pixel.y >= top).map(|pixel| pixel.shifted(width, 1 - top)));
            width += glyph.advance;
        }
        let mut picture = Picture::new(width as u32, (self.rows - top + 2) as u32);
        let outline = ink.iter().flat_map(|pixel| pixel.ring()).map(|pixel| (pixel, Rgba([0, 0, 0, 255])));
        for (pixel, colour) in outline.chain(ink.iter().map(|&pixel| (pixel, Rgba([255; 4])))) {
            picture.put_pixel(pixel.x as u32, pixel.y as u32, colour);
        }
        picture
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn both_faces_have_latin_with_its_accents_and_no_two_letters_alike() {
        for face in [Typeface::text(), Typeface::small()] {
            let wanted =
                (' '..='~').chain('¡'..='ſ').chain("–—‘’“”…−←↑→↓▶▲▼▸◂".chars()).filter(|&letter| letter != '\u{ad}');
            assert_eq!(wanted.filter(|letter| !face.glyphs.contains_key(letter)).collect::<String>(), "");
            let shapes: BTreeSet<_> = ('!'..='~').map(|letter| &face.glyphs[&letter].ink).collect();
            assert_eq!(shapes.len(), ('!'..='~').count(), "{}", face.name);
            assert!(face.glyphs.values().flat_map(|glyph| &glyph.ink).all(|pixel| pixel.y < face.rows));
        }
    }
}
