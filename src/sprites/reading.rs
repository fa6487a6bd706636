//! Reads the palette-indexed text in `assets/art/`.

use std::collections::BTreeMap;
use std::iter::Peekable;

use image::Rgba;

use super::art::{Art, Dab, LARGE, SIDE};
use crate::data::Data;
use crate::source::{Contents, Mistake, Report, Source, Span};

const PIXELS: usize = (SIDE * SIDE) as usize;
/// The file of the sprites that may have any size.
const PICTURES: &str = "pictures";
pub(super) const LARGEST_PICTURE: usize = 256;
const FILES: [&str; 18] = [
    "palette",
    "recolours",
    "actors",
    "decor",
    "elements",
    "foes",
    "gifts",
    "ground",
    "loot",
    "marks",
    "mechanisms",
    "passages",
    "props",
    "puzzles",
    "terrain",
    "tools",
    "interface",
    PICTURES,
];
const CLEAR: char = '.';
const SHADOW: char = '_';

impl Art {
    pub fn files(data: &Data) -> Vec<Contents> {
        FILES.iter().map(|name| data.read(&format!("assets/art/{name}.txt"))).collect()
    }

    /// The colours, recolours and sprites that the files leave out come from the built-in art.
    pub fn parse(files: &[Contents]) -> Result<Self, Report> {
        let built_in = Self::files(&Data::default());
        let is_own = |index: usize| files[index] != built_in[index];
        let mut art = Self::default();
        art.read(&built_in, |_| true)?;
        if (0..FILES.len()).any(is_own) {
            art.read(files, is_own)?;
        }
        Ok(art)
    }

    /// Reads the files whose index passes `is_meant`, and lays their art over what it has.
    fn read(&mut self, files: &[Contents], is_meant: impl Fn(usize) -> bool) -> Result<(), Report> {
        let mut own =
            Self { palette: BTreeMap::from([(CLEAR, Rgba([0; 4])), (SHADOW, Rgba([0, 0, 0, 90]))]), ..Self::default() };
        for (index, (name, contents)) in FILES.iter().zip(files).enumerate() {
            if is_meant(index) {
                let source = contents.decode()?;
                match *name {
                    "palette" => lines(&source).try_for_each(|(text, span)| own.read_colour(text, span)),
                    "recolours" => lines(&source).try_for_each(|(text, span)| own.read_recolour(text, span)),
                    _ => own.read_sprites(&source, &mut lines(&source).peekable(), Some(name)),
                }
                .map_err(|mistake| Report::errors(&source, vec![mistake]))?;
            }
            for (&letter, &colour) in &self.palette {
                own.palette.entry(letter).or_insert(colour);
            }
        }
        // A theme's built-in form of a sprite, or a boss's large picture, would hide the plain sprite that these
        // files draw anew. So such forms are dropped.
        let is_outdone = |name: &str| {
            if let Some(small) = name.strip_suffix(LARGE) {
                return own.sprites.get(small).is_some_and(|own| Some(own) != self.sprites.get(small));
            }
            let Some((_, plain)) = name.split_once('/') else { return false };
            let is_left_out =
                (0..FILES.len()).any(|index| is_meant(index) && self.homes.get(name) == Some(&FILES[index]));
            is_left_out && own.sprites.contains_key(plain)
        };
        let outdone: Vec<String> = self.sprites.keys().filter(|name| is_outdone(name)).cloned().collect();
        self.sprites.retain(|name, _| !outdone.contains(name));
        self.lay_over(own);
        Ok(())
    }

    pub(super) fn lay_over(&mut self, own: Self) {
        self.homes.retain(|name, _| !own.sprites.contains_key(name));
        self.palette = own.palette;
        self.recolours.extend(own.recolours);
        self.widths.retain(|name, _| !own.sprites.contains_key(name));
        self.widths.extend(own.widths);
        self.sprites.extend(own.sprites);
        self.homes.extend(own.homes);
    }

    pub(super) fn read_colour(&mut self, text: &str, span: Span) -> Result<(), Mistake> {
        let mut words = text.split_whitespace();
        let letter = words.next().and_then(|word| word.parse().ok());
        let colour = words.next().filter(|hex| hex.len() == 6).and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let (letter, colour) = letter
            .zip(colour)
            .ok_or_else(|| Mistake::new(span, "a colour is a letter and six hex digits: `r d8363c red`"))?;
        match self.palette.insert(letter, Rgba((colour << 8 | 0xff).to_be_bytes())) {
            Some(former) if former != self.palette[&letter] => {
                Err(Mistake::new(span, format!("`{letter}` already has a colour")))
            }
            Some(_) | None => Ok(()),
        }
    }

    pub(super) fn read_recolour(&mut self, text: &str, span: Span) -> Result<(), Mistake> {
        let mut words = text.split_whitespace();
        let name = words.next().unwrap_or_default();
        let colour = |word: &str| word.parse().ok().filter(|letter| self.palette.contains_key(letter));
        let swaps = words.map(|swap| {
            let pair = swap.split_once('>').and_then(|(from, to)| colour(from).zip(colour(to)));
            pair.ok_or_else(|| {
                Mistake::new(span, format!("`{swap}` is not a swap of two palette letters, such as `y>r`"))
            })
        });
        let swaps = swaps.collect::<Result<_, _>>()?;
        self.recolours.insert(name.to_owned(), swaps);
        Ok(())
    }

    pub(super) fn no_heading(span: Span) -> Mistake {
        Mistake::new(span, "a sprite starts with `= name`")
    }

    /// `home` is none for added art.
    pub(super) fn read_sprites<'a>(
        &mut self,
        source: &Source,
        lines: &mut Peekable<impl Iterator<Item = (&'a str, Span)>>,
        home: Option<&'static str>,
    ) -> Result<(), Mistake> {
        while let Some((heading, heading_span)) = lines.next() {
            let name = heading.strip_prefix('=').ok_or_else(|| Self::no_heading(heading_span))?.trim();
            let is_a_picture = home.map_or(name.ends_with(LARGE), |file| file == PICTURES);
            let mut pixels = Vec::new();
            let width = match lines.peek() {
                Some((row, _)) if is_a_picture => row.chars().count().min(LARGEST_PICTURE),
                _ => SIDE as usize,
            };
            while let Some((row, span)) = lines.next_if(|(text, _)| !text.starts_with('=')) {
                if let Some((column, letter)) =
                    row.chars().enumerate().find(|(_, letter)| !self.palette.contains_key(letter))
                {
                    return Err(Mistake::new(
                        source.span_at(source.line(span), column + 1),
                        format!("`{letter}` is not in the palette"),
                    ));
                }
                if row.chars().count() != width {
                    return Err(Mistake::new(
                        span,
                        format!("this row has {} pixels, not {width}", row.chars().count()),
                    ));
                }
                pixels.extend(row.chars().map(Dab::Letter));
            }
            if is_a_picture {
                if !(1..=LARGEST_PICTURE).contains(&(pixels.len() / width)) {
                    return Err(Mistake::new(
                        heading_span,
                        format!("`{name}` must have from 1 to {LARGEST_PICTURE} rows"),
                    ));
                }
                self.widths.insert(name.to_owned(), width);
            } else if pixels.len() != PIXELS {
                return Err(Mistake::new(
                    heading_span,
                    format!("`{name}` has {} rows, not {SIDE}", pixels.len() / SIDE as usize),
                ));
            }
            self.homes.extend(home.map(|file| (name.to_owned(), file)));
            if self.sprites.insert(name.to_owned(), pixels).is_some() {
                return Err(Mistake::new(heading_span, format!("there is already a sprite called `{name}`")));
            }
        }
        Ok(())
    }
}

/// The lines that are neither blank nor comments.
pub(super) fn lines(source: &Source) -> impl Iterator<Item = (&str, Span)> {
    let numbered =
        source.text().lines().enumerate().map(|(index, text)| (text.trim_end(), source.line_span(index + 1)));
    numbered.filter(|(text, _)| !text.is_empty() && !text.starts_with("//"))
}
