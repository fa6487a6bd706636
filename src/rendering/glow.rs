//! The lantern's glow, which softens the steps between cells.

use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use super::figures::{Cast, Role};
use super::geometry::CELL;
use super::lens::Lens;
use super::pictures::to_image;
use crate::events::Mode;
use crate::runtime::Dot;

const RADIUS: u32 = 4 * CELL as u32;

#[derive(Component)]
pub(super) struct Glow;

pub(super) fn spawn(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let picture = RgbaImage::from_fn(2 * RADIUS, 2 * RADIUS, |x, y| {
        let nearness = 1.0 - (Vec2::new(x as f32, y as f32) + 0.5 - RADIUS as f32).length() / RADIUS as f32;
        Rgba([255, 170, 70, (nearness.max(0.0).powi(3) * 255.0) as u8])
    });
    commands.spawn((Glow, Sprite::from_image(images.add(to_image(picture))), Visibility::Hidden));
}

pub(super) fn flicker(
    (time, lens, mode, cast): (Res<Time<Real>>, Res<Lens>, Res<State<Mode>>, Res<Cast>),
    dot: Option<Single<Entity, With<Dot>>>,
    sprites: Query<&Transform, Without<Glow>>,
    mut glow: Single<(&mut Transform, &mut Sprite, &mut Visibility), With<Glow>>,
) {
    let dot = if *mode.get() == Mode::Play { dot } else { None };
    let carrier = dot.and_then(|dot| sprites.get(*cast.sprites.get(&Role::Entity(*dot))?).ok());
    glow.2.set_if_neq(if carrier.is_some() { Visibility::Visible } else { Visibility::Hidden });
    let seconds = if lens.is_still { 0.0 } else { time.elapsed_secs_wrapped() };
    glow.1.color = Color::WHITE.with_alpha(0.12 + 0.01 * (seconds * 7.0).sin() + 0.008 * (seconds * 11.3).sin());
    if let Some(carrier) = carrier {
        glow.0.translation = carrier.translation.with_z(8.0);
    }
}
