//! The build as a GIF, a frame for each step.

use std::io;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::{GenericImageView, Rgba};

use super::picture::{Framing, too_large};
use crate::building::BuildStepper;
use crate::grid::{Cell, Region};
use crate::sprites::{Art, Picture, SpriteList};

/// A larger map gets smaller cells, and a longer build several steps a frame.
const MOST_PIXELS: u32 = 1400;
const LONGEST_SIDE: u32 = 4096;
const MOST_FRAMES: usize = 150;
/// In hundredths of a second.
const STEP_DELAY: u16 = 20;
const LAST_DELAY: u16 = 300;
const OUTLINE: Rgba<u8> = Rgba([245, 194, 56, 255]);

/// Builds it again, as far as `build` has got. Until the last frame, the active region is outlined.
pub(crate) fn gif(build: &BuildStepper, art: &Art, framing: Framing) -> io::Result<Vec<u8>> {
    let (level, last) = (build.level(), build.steps_taken());
    let mut stepper = BuildStepper::new(level, build.dungeon().seed).at_depth(build.dungeon().depth);
    let frame = framing.region(&SpriteList::of(build.dungeon()));
    let side = framing.scale.map_or(frame.cell_side_within(MOST_PIXELS), |scale| scale.0);
    let paint = |stepper: &BuildStepper| {
        art.part_of_the_map(&SpriteList::of(stepper.dungeon()), &level.plan().catalog, frame, side)
    };
    let [width, height] = [frame.width, frame.height].map(|cells| cells as u32 * side);
    if width.max(height) > LONGEST_SIDE {
        return Err(too_large(width, height));
    }
    let [width, height] = [width as u16, height as u16];

    let mut encoder = Encoder::new(Vec::new(), width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown = None;
    let mut show = |picture: Picture, delay| {
        let frame = Frame { delay, dispose: DisposalMethod::Keep, ..difference(shown.as_ref(), &picture) };
        shown = Some(picture);
        encoder.write_frame(&frame).map_err(io::Error::other)
    };
    while let Some(step) = stepper.step().ok().flatten().filter(|step| step.number < last) {
        if step.number % last.div_ceil(MOST_FRAMES) == 0 {
            let mut picture = paint(&stepper);
            if let Some(region) = step.region {
                outline(&mut picture, Region { x: region.x - frame.x, y: region.y - frame.y, ..region }, side as i32);
            }
            show(picture, STEP_DELAY)?;
        }
    }
    show(paint(build), LAST_DELAY)?;
    encoder.into_inner().map_err(io::Error::other)
}

fn outline(picture: &mut Picture, region: Region, side: i32) {
    let outer = Region::new(region.x * side, region.y * side, region.width * side, region.height * side);
    let whole = Region::new(0, 0, picture.width() as i32, picture.height() as i32);
    for pixel in
        outer.cells().filter(|&pixel| whole.contains(pixel) && !outer.grown(-(side / 8).max(1)).contains(pixel))
    {
        picture[(pixel.x as u32, pixel.y as u32)] = OUTLINE;
    }
}

/// Only the part that has changed, with all else in it left clear: that keeps the file small.
fn difference(shown: Option<&Picture>, picture: &Picture) -> Frame<'static> {
    let is_new = |x, y| shown.is_none_or(|shown| shown[(x, y)] != picture[(x, y)]);
    let changed = picture.enumerate_pixels().filter(|&(x, y, _)| is_new(x, y));
    let part = Region::around(changed.map(|(x, y, _)| Cell::new(x as i32, y as i32)));
    let [left, top, width, height] =
        [part.x, part.y, part.width.max(1), part.height.max(1)].map(|pixels| pixels as u32);
    let view = picture.view(left, top, width, height);
    // Blending can leave an alpha just short of whole.
    let opaque = |Rgba([red, green, blue, _])| [red, green, blue, u8::MAX];
    let mut pixels: Vec<u8> = view
        .pixels()
        .flat_map(|(x, y, pixel)| if is_new(left + x, top + y) { opaque(pixel) } else { [0; 4] })
        .collect();
    Frame { left: left as u16, top: top as u16, ..Frame::from_rgba_speed(width as u16, height as u16, &mut pixels, 10) }
}
