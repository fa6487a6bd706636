//! Lunges, flashes, bolts and floating numbers, so that a turn can be followed.

use std::collections::BTreeMap;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::cast::Cast;
use super::figures::Role;
use super::geometry::{CELL, centre_of};
use super::lens::Lens;
use super::map::image;
use super::pictures::PictureKey;
use super::writing::Writing;
use crate::catalog::{Effect, Element};
use crate::dungeon::Look;
use crate::grid::Cell;
use crate::runtime::{Affected, Behaviour, GroundEvent, Happened, Happening, PuzzleEvent, Sight};

/// Moves, fades and is gone.
#[derive(Component)]
pub(super) struct Fleeting {
    velocity: Vec2,
    /// The axis along which it shrinks, if any.
    folds: Vec2,
    timer: Timer,
}

/// The screen shakes, by so many of the art's pixels, when Dot takes a blow.
#[derive(Component)]
pub(super) struct Jolt {
    strength: f32,
    timer: Timer,
}

impl Jolt {
    pub fn offset(&self) -> Vec2 {
        Vec2::new(1.0, 0.4) * self.strength * self.timer.fraction_remaining() * (self.timer.fraction() * 14.0).cos()
    }
}

/// A word or number that floats upward, with the cell that it rose from.
#[derive(Component)]
struct Floating(Cell);

pub(super) fn start(world: &mut World, mut happenings: Local<MessageCursor<Happened>>) {
    let seen: Vec<Happened> = happenings.read(world.resource()).filter(|happened| happened.is_seen).cloned().collect();
    // All that one turn takes from somebody is one number.
    let mut wounds = BTreeMap::<(Cell, bool), u32>::new();
    for Happened { what, at, .. } in seen {
        if let Happening::Hurt { points, is_dot } = what {
            let sum = wounds.entry((at, is_dot)).or_default();
            *sum = sum.saturating_add(points);
        }
        show(world, what, at);
    }
    for ((at, is_dot), points) in wounds {
        float(
            world,
            at,
            format!("−{points}"),
            if is_dot { Color::srgb(1.0, 0.35, 0.35) } else { Color::srgb(1.0, 0.95, 0.63) },
        );
        if is_dot && points > 1 {
            jolt(world, points as f32 / 3.0);
        }
    }
}

fn jolt(world: &mut World, strength: f32) {
    world.spawn(Jolt { strength: strength.min(3.0), timer: Timer::from_seconds(0.25, TimerMode::Once) });
}

#[expect(clippy::wildcard_enum_match_arm, reason = "most happenings show only in the figures that they change")]
fn show(world: &mut World, what: Happening, at: Cell) {
    match what {
        Happening::Attacked { by } => lunge(world, by, at),
        Happening::Missed { .. } => float(world, at, "dodged".to_owned(), Color::srgb(0.68, 0.7, 0.77)),
        Happening::Creature(_, Behaviour::IsShielded) => {
            float(world, at, "shielded".to_owned(), Color::srgb(0.6, 0.85, 0.95))
        }
        Happening::Creature(_, Behaviour::ShrugsOff(_)) => {
            float(world, at, "no!".to_owned(), Color::srgb(1.0, 0.48, 0.45))
        }
        Happening::Creature(_, Behaviour::Enters(_)) => {
            flash_all(world, "flash_blast", &at.ring());
            jolt(world, 3.0);
        }
        Happening::Hurt { .. } => flash(world, PictureKey::Sprite("mark_hit"), at, at, 0.2),
        Happening::Affected(Affected { effect: Effect::Raise(_) | Effect::Mend, points, .. }) => {
            float(world, at, format!("+{points}"), Color::srgb(0.69, 0.9, 0.44))
        }
        Happening::Slain { look, .. } => flash(world, PictureKey::Look(look), at, at, 0.45),
        Happening::Flew { to } => flash(world, PictureKey::Sprite("mark_bolt"), at, to, 0.22),
        Happening::DoorOpened { beyond } => swing(world, at, beyond),
        Happening::Puzzle(PuzzleEvent::Solved) => float(world, at, "solved!".to_owned(), Color::srgb(0.69, 0.9, 0.44)),
        Happening::Burst { cells } => {
            for cell in cells {
                flash(world, PictureKey::Sprite("mark_hit"), cell, cell, 0.3);
            }
        }
        Happening::Ground(GroundEvent::Threw { flask, to }) => {
            flash(world, PictureKey::Look(Look::Kind(flask.name.clone())), at, to, 0.18)
        }
        Happening::Ground(GroundEvent::Exploded { cells, .. }) => flash_all(world, "flash_blast", &cells),
        Happening::Ground(GroundEvent::Flashed { element: Element::Shock, cells }) => {
            flash_all(world, "flash_shock", &cells)
        }
        Happening::Ground(GroundEvent::Flashed { element: Element::Frost, cells }) => {
            flash_all(world, "flash_frost", &cells)
        }
        Happening::Ground(GroundEvent::Flashed { element: Element::Water, cells }) => {
            flash_all(world, "flash_splash", &cells)
        }
        _ => {}
    }
}

fn flash_all(world: &mut World, sprite: &'static str, cells: &[Cell]) {
    for &cell in cells {
        if world.resource::<Sight>().shows_the_ground_of(cell) {
            flash(world, PictureKey::Sprite(sprite), cell, cell, 0.45);
        }
    }
}

/// A push toward the victim, from which the figure glides back by itself.
fn lunge(world: &mut World, attacker: Entity, toward: Cell) {
    let Some(&sprite) = world.resource::<Cast>().sprites.get(&Role::Entity(attacker)) else { return };
    let mut sprite = world.entity_mut(sprite);
    let Some(mut transform) = sprite.get_mut::<Transform>() else { return };
    let push = (centre_of(toward) - transform.translation.truncate()).normalize_or_zero() * CELL * 0.7;
    transform.translation += push.extend(0.0);
    if push.x.abs() > push.y.abs()
        && let Some(mut picture) = sprite.get_mut::<Sprite>()
    {
        picture.flip_x = push.x < 0.0;
    }
}

fn flash(world: &mut World, key: PictureKey, from: Cell, to: Cell, seconds: f32) {
    let picture = image(world, &key);
    let fleeting = Fleeting {
        velocity: (centre_of(to) - centre_of(from)) / seconds,
        folds: Vec2::ZERO,
        timer: Timer::from_seconds(seconds, TimerMode::Once),
    };
    world.spawn((Sprite::from_image(picture), Transform::from_translation(centre_of(from).extend(18.0)), fleeting));
}

/// The shut door folds toward its hinge, over the open one that is there already.
fn swing(world: &mut World, from: Cell, to: Cell) {
    let (name, hinge) = if from.x == to.x { ("door_closed_h", Vec2::NEG_X) } else { ("door_closed_v", Vec2::Y) };
    let picture = image(world, &PictureKey::Sprite(name));
    let at = centre_of(from).midpoint(centre_of(to)) + hinge * CELL / 2.0;
    let fleeting =
        Fleeting { velocity: Vec2::ZERO, folds: hinge.abs(), timer: Timer::from_seconds(0.22, TimerMode::Once) };
    world.spawn((
        Sprite::from_image(picture),
        bevy::sprite::Anchor(hinge / 2.0),
        Transform::from_translation(at.extend(7.0)),
        fleeting,
    ));
}

fn float(world: &mut World, at: Cell, text: String, colour: Color) {
    // Words over this cell from an earlier turn are removed. The new ones are stacked above those of this turn.
    let mut others = world.query::<(Entity, &Floating, &Fleeting)>();
    let others = others.iter(world).filter(|(_, Floating(cell), _)| *cell == at);
    let (fresh, stale): (Vec<_>, Vec<_>) =
        others.map(|(entity, _, other)| (entity, other.timer.elapsed().is_zero())).partition(|&(_, is_fresh)| is_fresh);
    for (entity, _) in stale {
        world.despawn(entity);
    }
    let picture = image(world, &PictureKey::Writing(text));
    world.spawn((
        Sprite { color: colour, ..Sprite::from_image(picture) },
        Transform::from_translation((centre_of(at) + Vec2::Y * 7.0 * fresh.len() as f32).extend(30.0)),
        Writing,
        Floating(at),
        Fleeting { velocity: Vec2::Y * 12.0, folds: Vec2::ZERO, timer: Timer::from_seconds(0.9, TimerMode::Once) },
    ));
}

pub(super) fn fade(
    mut commands: Commands,
    time: Res<Time<Real>>,
    lens: Res<Lens>,
    mut effects: Query<(Entity, &mut Fleeting, &mut Transform, Option<&mut Sprite>)>,
    mut jolts: Query<(Entity, &mut Jolt)>,
) {
    let delta = time.delta().min(std::time::Duration::from_millis(100));
    for (entity, mut jolt) in &mut jolts {
        if jolt.timer.tick(delta).is_finished() {
            commands.entity(entity).despawn();
        }
    }
    for (entity, mut effect, mut transform, sprite) in &mut effects {
        if !lens.is_still {
            transform.translation += effect.velocity.extend(0.0) * delta.as_secs_f32();
            if effect.folds != Vec2::ZERO {
                transform.scale = (Vec2::ONE - effect.folds * effect.timer.fraction()).extend(1.0);
            }
        }
        if effect.timer.tick(delta).is_finished() {
            commands.entity(entity).despawn();
        } else if let Some(mut sprite) = sprite {
            sprite.color.set_alpha((2.0 * effect.timer.fraction_remaining()).min(1.0));
        }
    }
}
