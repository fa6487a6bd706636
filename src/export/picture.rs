//! One dungeon as a PNG, and many as a contact sheet.

use std::io::{self, Write};
use std::str::FromStr;

use image::Rgba;
use image::imageops::{FilterType, overlay, resize};

use crate::building::BuildStepper;
use crate::grid::Region;
use crate::sprites::{Art, Picture, SIDE, SpriteList, Typeface};

/// A picture is painted and written so many pixels at a time, so that bare rock takes no memory.
pub(super) const PIXELS_A_BAND: u32 = 2 << 20;
/// Programs fail to open a longer picture. The largest map has 16,416 pixels along a side at its own size.
const LONGEST_SIDE: u32 = 1 << 15;
pub(crate) const MOST_ON_A_SHEET: u64 = 256;
const MOST_PIXELS_OF_A_SHEET: u64 = 50_000_000;
const WIDTH_OF_A_SHEET: u32 = 4096;
const CAPTION: u32 = 16;

/// The pixels along a cell, written as a multiple of the art's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale(pub(super) u32);

impl FromStr for Scale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wanted = text.parse::<f32>().ok().map(|scale| scale * SIDE as f32);
        let sides = [1, 2, 4, 8].into_iter().chain((1..=16).map(|times| times * SIDE));
        let side = sides.into_iter().find(|&side| Some(side as f32) == wanted);
        side.map(Self).ok_or("give a whole number from 1 to 16, or 0.5, 0.25, 0.125 or 0.0625")
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Framing {
    /// If none, each format has its own.
    pub scale: Option<Scale>,
    /// Only what is dug, and its walls.
    pub is_cropped: bool,
}

impl Framing {
    pub(super) fn region(self, list: &SpriteList) -> Region {
        if self.is_cropped { list.dug_region() } else { list.region() }
    }
}

/// The dungeon as far as `build` has got.
pub(crate) fn png(build: &BuildStepper, art: &Art, framing: Framing) -> io::Result<Vec<u8>> {
    let list = SpriteList::of(build.dungeon());
    let (region, side) = (framing.region(&list), framing.scale.map_or(SIDE, |scale| scale.0));
    let [width, height] = [region.width, region.height].map(|cells| cells as u32 * side);
    if width.max(height) > LONGEST_SIDE {
        return Err(too_large(width, height));
    }
    let rows = (PIXELS_A_BAND / (width * side)).max(1) as i32;
    let bands = (region.y..region.bottom()).step_by(rows as usize).map(|y| {
        let band = Region::new(region.x, y, region.width, rows.min(region.bottom() - y));
        art.part_of_the_map(&list, &build.level().plan().catalog, band, side)
    });
    encoded(width, height, bands)
}

pub(super) fn encoded(width: u32, height: u32, bands: impl IntoIterator<Item = Picture>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    bands.into_iter().try_for_each(|band| stream.write_all(&band))?;
    stream.finish()?;
    writer.finish()?;
    Ok(bytes)
}

pub(super) fn too_large(width: u32, height: u32) -> io::Error {
    io::Error::other(format!(
        "a picture of {width} by {height} pixels is too large: give a smaller `--scale`, or `--crop`"
    ))
}

/// Dungeons side by side, each under its seed.
pub(crate) struct ContactSheet {
    framing: Framing,
    columns: u32,
    rows: u32,
    cards: Vec<(Picture, Picture)>,
    background: Rgba<u8>,
}

impl ContactSheet {
    pub fn new(count: u32, framing: Framing) -> Self {
        let columns = (1..).find(|columns| columns * columns >= count).unwrap_or(1);
        Self { framing, columns, rows: count.div_ceil(columns), cards: Vec::new(), background: Rgba([0; 4]) }
    }

    /// One that failed is shown as far as it got, under a red caption.
    pub fn add(&mut self, build: &BuildStepper, art: &Art) -> io::Result<()> {
        let list = SpriteList::of(build.dungeon());
        let fitting = Scale(list.region().cell_side_within(WIDTH_OF_A_SHEET / self.columns));
        let (region, Scale(side)) = (self.framing.region(&list), *self.framing.scale.get_or_insert(fitting));
        self.size_with([region.width, region.height].map(|cells| cells as u32 * side))?;
        let failure = build.failure().map(|failure| format!(": {}", failure.cause.name()));
        let mut caption =
            Typeface::small().write(&format!("seed {}{}", build.dungeon().seed, failure.as_deref().unwrap_or("")));
        if failure.is_some() {
            caption.pixels_mut().for_each(|Rgba([_, green, blue, _])| (*green, *blue) = (*green / 2, *blue / 2));
        }
        self.cards.push((caption, art.part_of_the_map(&list, &build.level().plan().catalog, region, side)));
        self.background = art.background();
        Ok(())
    }

    /// The size that every card's picture would have if a map of that size were added. It fails if the sheet would
    /// then be too large.
    fn size_with(&self, [width, height]: [u32; 2]) -> io::Result<[u32; 2]> {
        let maps = || self.cards.iter().map(|(_, map)| map);
        let [width, height] = [
            maps().map(Picture::width).fold(width.max(4 * CAPTION), u32::max),
            maps().map(Picture::height).fold(height, u32::max),
        ];
        match u64::from(width * self.columns) * u64::from(height * self.rows) > MOST_PIXELS_OF_A_SHEET {
            true => Err(too_large(width * self.columns, height * self.rows)),
            false => Ok([width, height]),
        }
    }

    pub fn png(&self) -> io::Result<Vec<u8>> {
        let [width, height] = self.size_with([0, 0])?;
        // So that the captions can be read when the whole sheet is on a screen.
        let zoom = (width * self.columns / 1000).clamp(1, 4).min(width / (4 * CAPTION));
        let height = height + zoom * CAPTION;
        let shelf = |cards: &[(Picture, Picture)]| {
            let mut shelf = Picture::from_pixel(width * self.columns, height, self.background);
            for (left, (caption, map)) in (0..).step_by(width as usize).zip(cards) {
                overlay(&mut shelf, map, left + i64::from((width - map.width()) / 2), (zoom * CAPTION).into());
                let caption = &resize(caption, zoom * caption.width(), zoom * caption.height(), FilterType::Nearest);
                overlay(
                    &mut shelf,
                    caption,
                    left + i64::from(width.saturating_sub(caption.width()) / 2),
                    (4 * zoom).into(),
                );
            }
            shelf
        };
        let shelves = self.cards.chunks(self.columns as usize);
        encoded(width * self.columns, height * shelves.len() as u32, shelves.map(shelf))
    }
}
