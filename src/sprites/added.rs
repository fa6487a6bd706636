//! The art that a level or a campaign adds: PNG files, and text with its own colours.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, ImageReader, Limits};

use super::art::{Art, Dab, LARGE, SIDE};
use super::reading::{LARGEST_PICTURE, lines};
use crate::data::Added;
use crate::source::{Contents, Report};

impl Art {
    pub fn with(mut self, added: &[Added]) -> Result<Self, Report> {
        for Added { contents, is_borrowed } in added {
            let mut own = Self { palette: self.palette.clone(), ..Self::default() };
            let path = Path::new(contents.name());
            if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
                own.read_png(&path.file_stem().unwrap_or_default().to_string_lossy(), contents)?;
            } else {
                own.read_text(contents)?;
            }
            if *is_borrowed {
                own.sprites.retain(|name, _| !self.sprites.contains_key(name));
                own.widths.retain(|name, _| own.sprites.contains_key(name));
                own.recolours.retain(|name, _| !self.recolours.contains_key(name));
            }
            // The game's own forms of a sprite would hide it: a theme's, a boss's large one, or terrain's frames.
            let is_outdone = |name: &str| {
                let frame = name.rsplit_once('_').filter(|(_, frame)| frame.parse::<u8>().is_ok());
                let plain = [
                    name.split_once('/').map(|(_, plain)| plain),
                    name.strip_suffix(LARGE),
                    frame.map(|(plain, _)| plain),
                ];
                self.homes.contains_key(name)
                    && plain.into_iter().flatten().any(|plain| own.sprites.contains_key(plain))
            };
            self.sprites.retain(|name, _| !is_outdone(name));
            self.lay_over(own);
        }
        Ok(self)
    }

    /// Colours and recolours may come before its first sprite.
    fn read_text(&mut self, contents: &Contents) -> Result<(), Report> {
        let source = contents.decode()?;
        let mut lines = lines(&source).peekable();
        let mut read = || {
            while let Some((text, span)) = lines.next_if(|(text, _)| !text.starts_with('=')) {
                match text.split_whitespace().nth(1) {
                    Some(swap) if swap.contains('>') => self.read_recolour(text, span)?,
                    Some(_) => self.read_colour(text, span)?,
                    None => return Err(Self::no_heading(span)),
                }
            }
            self.read_sprites(&source, &mut lines, None)
        };
        read().map_err(|mistake| Report::errors(&source, vec![mistake]))
    }

    fn read_png(&mut self, name: &str, contents: &Contents) -> Result<(), Report> {
        let (file, bytes) = (contents.name(), contents.bytes()?);
        let refusal = |error| Report::unplaced(format!("can't read {file} as a PNG: {error}"));
        let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        let (width, height) = reader().into_dimensions().map_err(refusal)?;
        let side = if name.ends_with(LARGE) { 2 * SIDE } else { SIDE };
        if (width, height) != (side, side) {
            return Err(Report::unplaced(format!(
                "{file} is {width} by {height} pixels, but must be {side} by {side}"
            )));
        }
        let (mut reader, mut limits) = (reader(), Limits::default());
        limits.max_alloc = Some((LARGEST_PICTURE * LARGEST_PICTURE * 64) as u64);
        reader.limits(limits);
        let picture = reader.decode().map_err(refusal)?.into_rgba8();
        self.widths.extend((side != SIDE).then(|| (name.to_owned(), side as usize)));
        self.sprites.insert(name.to_owned(), picture.pixels().map(|&colour| Dab::Colour(colour)).collect());
        Ok(())
    }

    /// Terrain may have only frames, or a bridge only its spans.
    pub fn can_draw(&self, sprite: &str) -> bool {
        ["", "_1", "_h"].iter().any(|ending| self.has_sprite(&format!("{sprite}{ending}")))
    }

    pub fn sprite_names(&self) -> impl Iterator<Item = &str> {
        self.sprites.keys().filter(|name| !name.contains('/')).map(|name| name.strip_suffix("_1").unwrap_or(name))
    }
}
