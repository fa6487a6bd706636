//! Keeps one sprite for each figure that is wanted, and moves it to its place.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::figures::{Figure, Role, in_play, in_the_workshop, is_crowded};
use super::geometry::CELL;
use super::lens::Lens;
use super::map::{DrawnMap, image};
use super::overlay::{Overlay, marks};
use super::pictures::{PictureKey, Pictures};
use super::viewport::Viewport;
use super::writing::Writing;
use crate::events::Mode;
use crate::runtime::{Intentions, Sight};

/// How quickly a figure closes on its cell, and recovers from a lunge.
const GLIDE: f32 = 22.0;

/// The two frames that a figure alternates between while it stands.
#[derive(Component)]
pub(super) struct Idling([Handle<Image>; 2]);

/// The sprite entity that plays each role.
#[derive(Resource, Default)]
pub(super) struct Cast {
    pub sprites: HashMap<Role, Entity>,
    edition: u32,
}

pub(super) fn draw(world: &mut World) {
    let is_new = world.is_resource_changed::<DrawnMap>();
    if is_new {
        let catalog = world.resource::<DrawnMap>().catalog.clone();
        world.resource_mut::<Pictures>().follow(&catalog);
    }
    let edition = world.resource::<Pictures>().edition;
    let is_repainted = std::mem::replace(&mut world.resource_mut::<Cast>().edition, edition) != edition;
    if !(is_new
        || is_repainted
        || is_crowded(world.resource()) && world.is_resource_changed::<Viewport>()
        || world.is_resource_changed::<Sight>()
        || world.is_resource_changed::<Overlay>()
        || world.is_resource_changed::<Intentions>()
        || world.is_resource_changed::<Lens>()
        || world.is_resource_changed::<State<Mode>>())
    {
        return;
    }
    let is_playing = *world.resource::<State<Mode>>().get() == Mode::Play && world.contains_resource::<Sight>();
    let mut wanted = if is_playing { in_play(world) } else { in_the_workshop(world.resource(), world.resource()) };
    wanted.extend(marks(world.resource()));

    let mut former = std::mem::take(&mut world.resource_mut::<Cast>().sprites);
    let mut sprites = HashMap::new();
    for (role, figure) in wanted {
        let sprite = former.remove(&role).or(sprites.get(&role).copied());
        let sprite =
            sprite.unwrap_or_else(|| world.spawn(Transform::from_translation(figure.at.extend(figure.depth))).id());
        if is_repainted || world.get::<Figure>(sprite) != Some(&figure) {
            dress(world, sprite, figure, matches!(role, Role::Entity(_)));
        }
        sprites.insert(role, sprite);
    }
    for sprite in former.into_values() {
        world.despawn(sprite);
    }
    world.resource_mut::<Cast>().sprites = sprites;
}

/// Makes the sprite show the figure, with its badges, health bar and number as children.
fn dress(world: &mut World, sprite: Entity, figure: Figure, glides: bool) {
    let moved = world.get::<Figure>(sprite).map_or(0.0, |before| figure.at.x - before.at.x);
    let flip_x = figure.turns_to_face
        && if moved == 0.0 { world.get::<Sprite>(sprite).is_some_and(|before| before.flip_x) } else { moved < 0.0 };
    let flip_x = figure.faces_left.unwrap_or(flip_x);
    // A large figure has its badges over its head, and its bar under its feet.
    let rise = (figure.size.y - CELL) / 2.0;
    let picture = figure.picture.as_ref().map(|key| image(world, key)).unwrap_or_default();
    let frames = match &figure.picture {
        Some(key) if figure.turns_to_face => {
            [picture.clone(), image(world, &PictureKey::BreathingOut(Box::new(key.clone())))]
        }
        _ => [picture.clone(), picture.clone()],
    };
    world.entity_mut(sprite).despawn_children().insert(Idling(frames));
    for (index, badge) in figure.badges.iter().enumerate() {
        let picture = Sprite::from_image(image(world, &PictureKey::Sprite(badge.sprite)));
        world.spawn((
            picture,
            Transform::from_translation(
                (badge.offset + Vec2::Y * rise * badge.offset.y.signum()).extend(2.5 + index as f32 / 50.0),
            ),
            ChildOf(sprite),
        ));
    }
    if let Some(share) = figure.health {
        let (width, kept) = ((12.0 * share).ceil(), (12.0 * (share - figure.blow)).ceil());
        let parts = [
            (Color::BLACK, 14.0, 3.0, -7.0),
            (Color::srgb(1.0, 0.6, 0.55), width, 1.0, -6.0),
            (Color::srgb(0.85, 0.16, 0.2), kept, 1.0, -6.0),
        ];
        for (layer, (colour, width, height, left)) in parts.into_iter().enumerate() {
            let place = Transform::from_xyz(left + width / 2.0, -7.5 - rise, 3.0 + layer as f32 / 10.0);
            world.spawn((Sprite::from_color(colour, Vec2::new(width, height)), place, ChildOf(sprite)));
        }
    }
    if let Some(points) = figure.harm {
        let picture = image(world, &PictureKey::Writing(points.to_string()));

        world.spawn((Sprite::from_image(picture), Writing, Transform::from_xyz(3.0, 8.0 + rise, 3.5), ChildOf(sprite)));
    }
    let mut entity = world.entity_mut(sprite);
    if let Some(mut transform) = entity.get_mut::<Transform>() {
        transform.translation =
            if glides { transform.translation.with_z(figure.depth) } else { figure.at.extend(figure.depth) };
    }
    entity.insert((
        Sprite { image: picture, color: figure.tint, custom_size: Some(figure.size), flip_x, ..default() },
        figure,
    ));
}

/// The rules have already moved on; this only catches the picture up, so it never delays input.
pub(super) fn animate(
    time: Res<Time<Real>>,
    lens: Res<Lens>,
    mut figures: Query<(Entity, &Figure, &Idling, &mut Transform, &mut Sprite)>,
) {
    for (entity, figure, idling, mut transform, mut sprite) in &mut figures {
        // Each at its own time, so that a crowd doesn't breathe as one.
        let beat = time.elapsed_secs_wrapped() * 1.7 + (entity.to_bits() % 7) as f32 * 0.3;
        let frame = &idling.0[usize::from(!lens.is_still && beat as u32 % 2 == 1)];
        if sprite.image != *frame {
            sprite.image = frame.clone();
        }
        let goal = figure.at.extend(figure.depth);
        if !lens.is_still && transform.translation.distance_squared(goal) > 0.05 {
            transform.translation.smooth_nudge(&goal, GLIDE, time.delta_secs().min(0.1));
        } else if transform.translation != goal {
            transform.translation = goal;
        }
    }
}
