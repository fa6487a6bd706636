//! When Dot's Health runs low, the edges of the screen redden.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use crate::rendering::{Lens, to_image};
use crate::runtime::{Outlook, Sheet};
use crate::ui::backdrop;

#[derive(Component)]
struct Vignette;

pub(super) fn is_low(sheet: Sheet) -> bool {
    sheet.health <= sheet.full_health / 3
}

pub(super) fn vignette(images: &mut Assets<Image>) -> impl Bundle + use<> {
    const SIDE: u32 = 64;
    let picture = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let out =
            ((UVec2::new(x, y).as_vec2() + 0.5) * 2.0 / SIDE as f32 - 1.0).abs().powf(4.0).element_sum().min(1.3) / 1.3;
        Rgba([170, 16, 28, (out * out * 255.0) as u8])
    });
    let image = images.add(Image { sampler: ImageSampler::linear(), ..to_image(picture) });
    (Vignette, backdrop(), ImageNode::new(image).with_mode(NodeImageMode::Stretch), Visibility::Hidden)
}

pub(super) fn update(world: &mut World) {
    let (is_low, lens) = (is_low(Outlook::of(world).sheet()), *world.resource::<Lens>());
    let beat =
        if lens.is_still { 0.0 } else { (world.resource::<Time<Real>>().elapsed_secs_wrapped() * 3.0).sin().powi(4) };
    for (mut image, mut visibility) in
        world.query_filtered::<(&mut ImageNode, &mut Visibility), With<Vignette>>().iter_mut(world)
    {
        visibility.set_if_neq(if is_low { Visibility::Inherited } else { Visibility::Hidden });
        if is_low {
            image.color = Color::WHITE.with_alpha(0.35 + 0.2 * beat);
        }
    }
}
