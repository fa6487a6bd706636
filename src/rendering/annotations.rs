//! Draws over the map what the workshop has to say about it: washes of colour, lines and labels.

use std::time::Duration;

use bevy::prelude::*;
use image::Rgba;

use super::geometry::{CELL, cell_at, centre_of, middle_of};
use super::lens::Lens;
use super::pictures::to_image;
use super::viewport::Viewport;
use crate::grid::{Cell, Direction, Region};
use crate::sprites::Picture;

/// More than this many on the screen at once could not be read.
const MOST_LABELS: usize = 250;
const MOST_SEGMENTS: usize = 8000;
const FLASH: Duration = Duration::from_millis(500);

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Annotations {
    /// Of several on one cell, the last shows.
    pub washes: Vec<(Cell, Srgba)>,
    pub segments: Vec<Segment>,
    pub labels: Vec<Label>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    from: Vec2,
    to: Vec2,
    colour: Srgba,
}

impl Segment {
    /// From the middle of one cell to that of another.
    pub fn between(from: Cell, to: Cell, colour: Srgba) -> Self {
        Self { from: centre_of(from), to: centre_of(to), colour }
    }

    pub fn along_side(cell: Cell, side: Direction, colour: Srgba) -> Self {
        let outward = (centre_of(cell.step(side)) - centre_of(cell)) / 2.0;
        let middle = centre_of(cell) + outward;
        Self { from: middle - outward.perp(), to: middle + outward.perp(), colour }
    }

    /// The four outer edges of its cells.
    pub fn around(region: Region, colour: Srgba) -> [Self; 4] {
        let (middle, half) = (middle_of(region), Vec2::new(region.width as f32, region.height as f32) * CELL / 2.0);
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| Self {
            from: middle + (side - side.perp()) * half,
            to: middle + (side + side.perp()) * half,
            colour,
        })
    }

    /// With an arrow's head at its end.
    pub fn pointed(self) -> [Self; 3] {
        let back = (self.from - self.to).normalize_or_zero() * CELL / 2.0;
        let barb = |angle: f32| Self { from: self.to + Vec2::from_angle(angle).rotate(back), ..self };
        [self, barb(0.6), barb(-0.6)]
    }

    /// Moved to its right by so many pixels of the art, so that a way there and back shows as two.
    pub fn aside(self, pixels: f32) -> Self {
        let shift = (self.from - self.to).normalize_or_zero().perp() * pixels;
        Self { from: self.from + shift, to: self.to + shift, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub at: Cell,
    pub text: String,
    pub colour: Srgba,
}

/// Those cells light up, and fade.
#[derive(Message, Clone, Debug)]
pub(crate) struct Flash(pub Vec<Cell>);

#[derive(Component)]
pub(super) struct Wash;

/// A segment or a label, which keeps its size on the screen.
#[derive(Component)]
pub(super) struct Mark;

#[derive(Component)]
pub(super) struct Fading(Timer);

/// One picture with a pixel for each cell, so that a large map costs no more sprites than a small one.
fn wash(cells: impl Iterator<Item = (Cell, Srgba)> + Clone, depth: f32, images: &mut Assets<Image>) -> impl Bundle {
    let region = Region::around(cells.clone().map(|(cell, _)| cell));
    let mut picture = Picture::new(region.width as u32, region.height as u32);
    for (cell, colour) in cells {
        picture[((cell.x - region.x) as u32, (cell.y - region.y) as u32)] = Rgba(colour.to_u8_array());
    }
    let size = Vec2::new(region.width as f32, region.height as f32) * CELL;
    let sprite = Sprite { custom_size: Some(size), ..Sprite::from_image(images.add(to_image(picture))) };
    (sprite, Transform::from_translation(middle_of(region).extend(depth)))
}

pub(super) fn draw(
    mut commands: Commands,
    (annotations, viewport, ui_scale): (Res<Annotations>, Res<Viewport>, Res<UiScale>),
    (washes, marks): (Query<Entity, With<Wash>>, Query<Entity, With<Mark>>),
    projection: Single<&Projection>,
    mut images: ResMut<Assets<Image>>,
    mut drawn_for: Local<Region>,
) {
    if annotations.is_changed() {
        for wash in &washes {
            commands.entity(wash).despawn();
        }
        if !annotations.washes.is_empty() {
            commands.spawn((Wash, wash(annotations.washes.iter().copied(), 8.5, &mut images)));
        }
    }
    if std::mem::replace(&mut *drawn_for, viewport.cells) == viewport.cells && !annotations.is_changed() {
        return;
    }
    for mark in &marks {
        commands.entity(mark).despawn();
    }
    let pixel = if let Projection::Orthographic(projection) = *projection { projection.scale } else { 1.0 };
    let is_in_view =
        |segment: &&Segment| Region::around([segment.from, segment.to].map(cell_at)).overlap(viewport.cells).is_some();
    for (index, &Segment { from, to, colour }) in
        annotations.segments.iter().filter(is_in_view).take(MOST_SEGMENTS).enumerate()
    {
        let width = (2.0 * pixel).clamp(1.5, CELL);
        commands.spawn((
            Mark,
            Sprite::from_color(colour, Vec2::new(from.distance(to) + width, width)),
            Transform::from_translation(from.midpoint(to).extend(21.0 + index as f32 / MOST_SEGMENTS as f32))
                .with_rotation(Quat::from_rotation_z((to - from).to_angle())),
        ));
    }
    let labels: Vec<&Label> = annotations.labels.iter().filter(|label| viewport.cells.contains(label.at)).collect();
    if labels.len() > MOST_LABELS {
        return;
    }
    let size = 12.0 * ui_scale.0;
    let wanted = |label: &&Label| {
        Rect::from_center_size(
            centre_of(label.at) / pixel,
            Vec2::new(0.62 * label.text.chars().count() as f32, 1.25) * size,
        )
    };
    for (index, (label, place)) in labels.iter().zip(apart(labels.iter().map(wanted))).enumerate() {
        let Some(place) = place else { continue };
        // Hung by a corner that lies on the screen's grid, since centred text would fall between pixels.
        let corner = Vec2::new(place.min.x, place.max.y).round() * pixel;
        commands.spawn((
            Mark,
            bevy::sprite::Anchor::TOP_LEFT,
            Text2d::new(&label.text),
            TextFont::from_font_size(size),
            TextColor(label.colour.into()),
            TextBackgroundColor(Color::srgba(0.03, 0.02, 0.06, 0.92)),
            Transform::from_translation(corner.extend(23.0 + index as f32 / 50.0))
                .with_scale(Vec3::new(pixel, pixel, 1.0)),
        ));
    }
}

/// Moves each label's rectangle up or down until it covers no other, or else leaves it out until the map is zoomed.
/// The last labels are placed first.
fn apart(wanted: impl DoubleEndedIterator<Item = Rect>) -> Vec<Option<Rect>> {
    let mut placed: Vec<Option<Rect>> = Vec::new();
    for rect in wanted.rev() {
        let moved =
            |lines: f32| Rect::from_center_size(rect.center() + Vec2::Y * lines * (rect.height() + 1.0), rect.size());
        let is_free = |rect: &Rect| placed.iter().flatten().all(|other| other.intersect(*rect).is_empty());
        placed.push([0.0, -0.5, 0.5, -1.0, 1.0, -1.5, 1.5, -2.0, 2.0].into_iter().map(moved).find(is_free));
    }
    placed.reverse();
    placed
}

pub(super) fn flash(
    mut commands: Commands,
    (time, lens): (Res<Time<Real>>, Res<Lens>),
    mut flashes: MessageReader<Flash>,
    mut fading: Query<(Entity, &mut Fading, &mut Sprite)>,
    mut images: ResMut<Assets<Image>>,
) {
    for (entity, mut fading, mut sprite) in &mut fading {
        sprite.color.set_alpha(fading.0.tick(time.delta().min(FLASH / 5)).fraction_remaining().powi(2));
        if fading.0.is_finished() {
            commands.entity(entity).despawn();
        }
    }
    if let Some(Flash(cells)) = flashes.read().last().filter(|flash| !flash.0.is_empty() && !lens.is_still) {
        let light = cells.iter().map(|&cell| (cell, Srgba::new(1.0, 0.95, 0.7, 0.55)));
        commands.spawn((Fading(Timer::new(FLASH, TimerMode::Once)), wash(light, 19.0, &mut images)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_on_one_spot_are_stacked_until_there_is_no_room() {
        let wanted = Rect::new(0.0, 0.0, 60.0, 15.0);
        let placed = apart([wanted; 7].into_iter());
        assert_eq!((placed[6], placed[1], placed.iter().flatten().count()), (Some(wanted), None, 5));
        for (index, one) in placed.iter().flatten().enumerate() {
            assert!(placed.iter().flatten().skip(index + 1).all(|other| other.intersect(*one).is_empty()));
        }
    }

    #[test]
    fn a_regions_outline_lies_on_the_outer_edges_of_its_cells() {
        let ends = |segment: Segment| [segment.from.min(segment.to), segment.from.max(segment.to)];
        let outline = Segment::around(Region::new(3, 4, 1, 1), Srgba::WHITE).map(ends);
        assert!(Direction::ALL.into_iter().all(|side| outline.contains(&ends(Segment::along_side(
            Cell::new(3, 4),
            side,
            Srgba::WHITE
        )))));
    }
}
