//! The fonts: our pixel faces, always at a whole number of the screen's pixels, and a monospace for source.
//! For scripts that they lack, Bevy falls back on the system's.

use std::sync::LazyLock;

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::text::{FontSmoothing, LineHeight};
use kurbo::{BezPath, Rect, Shape};
use write_fonts::FontBuilder;
use write_fonts::tables::cmap::Cmap;
use write_fonts::tables::glyf::{GlyfLocaBuilder, Glyph, SimpleGlyph};
use write_fonts::tables::head::Head;
use write_fonts::tables::hhea::Hhea;
use write_fonts::tables::hmtx::{Hmtx, LongMetric};
use write_fonts::tables::maxp::Maxp;
use write_fonts::tables::name::{Name, NameRecord};
use write_fonts::types::{GlyphId, NameId};

use crate::sprites::Typeface;

const TEXT_FONT: Handle<Font> = uuid_handle!("6f1c0d52-7b0e-4d0c-9a55-0d07de17e001");
const SMALL_FONT: Handle<Font> = uuid_handle!("6f1c0d52-7b0e-4d0c-9a55-0d07de17e002");
/// A font's units along one pixel.
const UNITS: i32 = 64;
/// The height of capitals for each unit of a text's size, and a little over, so that a near miss rounds up.
const CAPITALS: f32 = 0.8;

/// Text in the pixel face that comes nearest to this size.
#[derive(Component, Clone, Copy)]
pub(super) struct Lettering(pub f32);

/// The default is the monospace, since Bevy's own has only ASCII.
pub(super) fn load(mut fonts: ResMut<Assets<Font>>) -> Result {
    fonts.insert(AssetId::default(), Font::from_bytes(dejavu::sans_mono::regular().to_vec()))?;
    let [text, small] = PIXEL_FONTS.clone().map(Font::from_bytes);
    fonts.insert(&TEXT_FONT, text)?;
    Ok(fonts.insert(&SMALL_FONT, small)?)
}

static PIXEL_FONTS: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [Typeface::text(), Typeface::small()].map(|face| true_type(face).expect("the built-in faces are sound"))
});

/// It may be called early, on any thread, so that `load` needn't wait.
pub(crate) fn make_the_fonts() {
    LazyLock::force(&PIXEL_FONTS);
}

fn true_type(face: &Typeface) -> Result<Vec<u8>> {
    let (mut outlines, mut h_metrics) = (GlyfLocaBuilder::new(), vec![LongMetric::new(6 * UNITS as u16, 0)]);
    outlines.add_glyph(&Glyph::Empty)?;
    for glyph in face.glyphs.values() {
        let squares = glyph.ink.iter().flat_map(|pixel| {
            let [left, top] = [pixel.x, face.rows_above_the_baseline - pixel.y].map(|pixels| f64::from(pixels * UNITS));
            Rect::new(left, top, left + f64::from(UNITS), top - f64::from(UNITS)).path_elements(0.0)
        });
        let outline = SimpleGlyph::from_bezpath(&squares.collect::<BezPath>()).map_err(|fault| format!("{fault:?}"))?;
        h_metrics.push(LongMetric::new((glyph.advance * UNITS) as u16, outline.bbox.x_min));
        outlines.add_glyph(&Glyph::from(outline))?;
    }
    let ((glyf, loca, format), count) = (outlines.build(), h_metrics.len() as u16);
    let [ascender, descender] =
        [0, face.rows].map(|rows| (((face.rows_above_the_baseline - rows) * UNITS) as i16).into());
    let mut font = FontBuilder::new();
    font.add_table(&Head {
        units_per_em: (face.rows * UNITS) as u16,
        index_to_loc_format: format as i16,
        ..default()
    })?
    .add_table(&Hhea { ascender, descender, number_of_h_metrics: count, ..default() })?
    .add_table(&Maxp::new(count))?
    .add_table(&Hmtx::new(h_metrics, Vec::new()))?
    .add_table(&Cmap::from_mappings(face.glyphs.keys().copied().zip((1..).map(GlyphId::new)))?)?
    .add_table(&Name::new(vec![NameRecord::new(3, 1, 0x409, NameId::FAMILY_NAME, face.name.to_owned().into())]))?
    .add_table(&glyf)?
    .add_table(&loca)?;
    Ok(font.build())
}

/// The font whose capitals are the tallest that fit that size, and its size, both in the screen's pixels.
fn nearest(size: f32) -> (Handle<Font>, i32) {
    let times = |face: &Typeface| (size * CAPITALS) as i32 / face.capital_height;
    let (text, small) = (Typeface::text(), Typeface::small());
    // Only a tiny window must make do with the small face as it is drawn.
    let (text_times, small_times) = (times(text).max(i32::from(size > 10.0)), times(small).max(1));
    match text_times * text.capital_height >= small_times * small.capital_height {
        true => (TEXT_FONT, text_times * text.rows),
        false => (SMALL_FONT, small_times * small.rows),
    }
}

pub(super) fn keep_sharp(
    (window, scale, mut former): (Single<&Window>, Res<UiScale>, Local<f32>),
    mut texts: Query<(Ref<Lettering>, &mut TextFont, &mut LineHeight)>,
) {
    let scale = scale.0 * window.scale_factor();
    let is_rescaled = std::mem::replace(&mut *former, scale) != scale;
    for (lettering, mut font, mut line_height) in
        texts.iter_mut().filter(|(lettering, ..)| is_rescaled || lettering.is_changed())
    {
        let (handle, pixels) = nearest(lettering.0 * scale);
        // Places are rounded down, so an error of the division must not fall short.
        let size = TextFont::from_font_size(pixels as f32 / scale * 1.00001);
        *font = TextFont { font: handle.into(), font_smoothing: FontSmoothing::None, ..size };
        *line_height = LineHeight::RelativeToFont(1.0);
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn at_every_size_a_pixel_of_a_letter_covers_whole_ones_and_larger_is_never_smaller() {
        let mut tallest = 0;
        for size in (20..400).map(|quarters| quarters as f32 / 4.0) {
            let (font, pixels) = nearest(size);
            let face = if font == TEXT_FONT { Typeface::text() } else { Typeface::small() };
            let capitals = pixels / face.rows * face.capital_height;
            assert!(pixels % face.rows == 0 && capitals >= tallest.max(7), "{size}");
            tallest = capitals;
        }
    }
}
