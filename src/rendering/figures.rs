//! Things, creatures and marks: worked out afresh from the world, and the sprites brought in line.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::badges::Badge;
use super::geometry::{CELL, centre_of};
use super::lens::Lens;
use super::map::DrawnMap;
use super::pictures::{PictureKey, Pictures, image_of};
use super::viewport::Viewport;
use super::writing::Writing;
use super::{badges, light};
use crate::Direction;
use crate::catalog::Class;
use crate::dungeon::{Look, PieceLook};
use crate::events::Mode;
use crate::grid::{Cell, Region};
use crate::random::Stream;
use crate::runtime::{
    Bearing, Forecast, HintMark, Identity, Intention, Intentions, Mood, Outlook, Remembered, Sight, Sighting,
};

/// How quickly a figure closes on its cell, and recovers from a lunge.
const GLIDE: f32 = 22.0;
const FAULT: Color = Color::srgba(1.0, 0.15, 0.15, 0.2);
/// Furniture stands back from creatures and loot.
const PROP_TINT: Color = Color::srgb(0.88, 0.88, 0.88);
const SPLASH: Color = Color::srgba(1.0, 0.7, 0.2, 0.17);
const LATER: Color = Color::srgba(1.0, 0.6, 0.1, 0.05);
const OUTLINE: Color = Color::srgb(0.96, 0.76, 0.22);

/// What the interface and the workshop want marked on the map.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Overlay {
    pub outline: Option<Region>,
    pub fault: Vec<Cell>,
    pub pointer: Option<Cell>,
    pub aim: Option<Aim>,
}

/// An item or a move that is being aimed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Aim {
    pub at: Cell,
    /// None while it lacks a direction.
    pub forecast: Option<Forecast>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Entity(Entity),
    /// Of the keyed sprite list's contents, by index.
    Content(usize),
    Danger(Cell),
    Trimming(usize),
    Prop(Cell),
    Splash(Cell),
    Wash(Cell),
    Landing(Cell),
    Aim,
    Hint,
    Fault(Cell),
    Edge(u8),
    Pointer,
}

#[derive(Component, Clone, Debug, PartialEq)]
pub(super) struct Figure {
    at: Vec2,
    depth: f32,
    /// None for a plain rectangle.
    picture: Option<PictureKey>,
    size: Vec2,
    tint: Color,
    badges: Vec<Badge>,
    /// The share of its health that a hurt creature has left.
    health: Option<f32>,
    /// The share that Dot's next blow would take.
    blow: f32,
    /// What it is about to cost her.
    harm: Option<u32>,
    faces_left: Option<bool>,
    turns_to_face: bool,
}

impl Figure {
    fn take_the_bearing(&mut self, bearing: &Bearing, dots_blow: Option<u32>) {
        let intention = bearing.intention.filter(|_| bearing.mood == Mood::Hunting);
        let signs = [
            badges::of_mood(bearing),
            intention.and_then(badges::of_intention),
            bearing.intention.and_then(badges::of_a_step),
        ];
        self.badges = badges::of_statuses(bearing.statuses).into_iter().chain(signs.into_iter().flatten()).collect();
        self.harm =
            intention.and_then(|intention| if let Intention::Harms(points) = intention { Some(points) } else { None });
        self.faces_left = bearing
            .facing
            .filter(|side| matches!(side, Direction::East | Direction::West))
            .map(|side| side == Direction::West);
        if let Some(sheet) = bearing.sheet.filter(|sheet| sheet.health < sheet.full_health || intention.is_some()) {
            let share = |points: u32| points.min(sheet.health) as f32 / sheet.full_health as f32;
            (self.health, self.blow) = (Some(share(sheet.health)), share(dots_blow.unwrap_or(0)));
        }
    }

    fn new(cell: Cell, depth: f32, picture: Option<PictureKey>, tint: Color) -> Self {
        Self {
            at: centre_of(cell),
            depth,
            picture,
            size: Vec2::splat(CELL),
            tint,
            badges: Vec::new(),
            health: None,
            blow: 0.0,
            harm: None,
            faces_left: None,
            turns_to_face: false,
        }
    }
}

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

/// Then only the things in view get a sprite.
fn is_crowded(drawn: &DrawnMap) -> bool {
    drawn.list.contents.len() > 2000
}

fn in_the_workshop(drawn: &DrawnMap, viewport: &Viewport) -> Vec<(Role, Figure)> {
    let is_far_off = viewport.is_far_from(drawn.list.region());
    let is_shown = |(_, (cell, _)): &(usize, &(Cell, Look))| {
        !is_crowded(drawn) || !is_far_off && viewport.cells.grown(2).contains(*cell)
    };
    let figure = |(index, (cell, look)): (usize, &(Cell, Look))| {
        (
            Role::Content(index),
            Figure::new(*cell, depth_of(look, drawn), Some(PictureKey::Look(look.clone())), Color::WHITE),
        )
    };
    drawn.list.contents.iter().enumerate().filter(is_shown).map(figure).collect()
}

fn in_play(world: &World) -> Vec<(Role, Figure)> {
    let (outlook, drawn, reveals_all) =
        (Outlook::of(world), world.resource::<DrawnMap>(), world.resource::<Lens>().reveals_all);
    let sight = if reveals_all { None } else { world.get_resource::<Sight>() };
    let figure = |sighting: Sighting| {
        let tint = light::tint(sight, sighting.cell);
        let look = sighting.identity.look();
        let mut figure = Figure::new(sighting.cell, depth_of(&look, drawn), Some(PictureKey::Look(look)), tint);
        figure.turns_to_face = sighting.identity == Identity::Dot || sighting.bearing.is_some();
        if let Some(bearing) = &sighting.bearing {
            figure.take_the_bearing(bearing, outlook.appraisal_of(&sighting).and_then(|appraisal| appraisal.dots_blow));
            if sighting.kind().is_some_and(|kind| kind.entrance().is_some()) {
                figure.picture = Some(PictureKey::Large(sighting.identity.look()));
                (figure.size, figure.at.y, figure.depth) =
                    (figure.size * 2.0, figure.at.y + CELL / 2.0, figure.depth - 1.2);
            }
        } else if sighting.is_suspect() {
            figure.badges.push(Badge { sprite: "mark_trapped", offset: Vec2::ZERO });
        } else if sighting.identity == Identity::Dot {
            figure.badges = badges::of_statuses(outlook.statuses());
        }
        (Role::Entity(sighting.entity), figure)
    };
    let danger =
        |cell| (Role::Danger(cell), Figure::new(cell, 13.0, Some(PictureKey::Sprite("mark_danger")), Color::WHITE));
    let sightings: Vec<Sighting> =
        if reveals_all { outlook.all_unmasked().collect() } else { outlook.sightings().collect() };
    let trimming = |(index, (cell, look)): (usize, (Cell, Look))| {
        let depth = depth_of(&look, drawn);
        let tint = light::tint(sight.filter(|_| depth > light::DEPTH), cell);
        (Role::Trimming(index), Figure::new(cell, depth, Some(PictureKey::Look(look)), tint))
    };
    let hint = outlook.puzzle().and_then(|puzzle| puzzle.hint).map(|HintMark { at, direction }| {
        let arrows = ["mark_go_north", "mark_go_east", "mark_go_south", "mark_go_west"];
        let sprite = direction.map_or("mark_hint", |direction| arrows[direction as usize]);
        // It must not hide Dot.
        let at = direction.filter(|_| at == outlook.here()).map_or(at, |direction| at.step(direction));
        (Role::Hint, Figure::new(at, 19.0, Some(PictureKey::Sprite(sprite)), Color::WHITE))
    });
    let marks = outlook.marked_cells().map(danger).chain(outlook.trimmings().enumerate().map(trimming)).chain(hint);
    let prop = |(cell, id): (Cell, _)| {
        let look = Look::Prop(id);
        let figure = Figure::new(cell, depth_of(&look, drawn), Some(PictureKey::Look(look)), PROP_TINT);
        // Half are mirrored, so that a row of them doesn't look stamped.
        let is_mirrored = Stream::new(0).at(cell.x, cell.y).key().is_multiple_of(2);
        (Role::Prop(cell), Figure { faces_left: Some(is_mirrored), ..figure })
    };
    let memory = |Remembered { entity, cell, identity, .. }| {
        let tint = light::tint(sight, cell).with_alpha(0.7);
        (Role::Entity(entity), Figure::new(cell, 14.0, Some(PictureKey::Look(identity.look())), tint))
    };
    sightings
        .into_iter()
        .map(figure)
        .chain(outlook.memories().filter(|_| !reveals_all).map(memory))
        .chain(marks)
        .chain(outlook.props().map(prop))
        .collect()
}

/// Hazards lie under things, things under creatures, and Dot is on top.
fn depth_of(look: &Look, drawn: &DrawnMap) -> f32 {
    let class = match look {
        Look::Dot => return 15.0,
        Look::Beam(_) | Look::Groove { .. } => return 9.5,
        Look::Piece(PieceLook::Block { .. }) => return 12.5,
        Look::Prop(_) => return 9.7,
        Look::Spikes(_) => Some(Class::Hazard),
        Look::Kind(name) | Look::Guardian(name) => drawn.catalog.kind(name).map(|kind| kind.class),
        Look::Piece(PieceLook::Key(_) | PieceLook::SmallKey) => Some(Class::Loot),
        Look::Opened(..) | Look::Searched(_) | Look::Reward(_) | Look::Piece(_) | Look::Note | Look::WayDown => None,
    };
    match class {
        Some(Class::Hazard) => 10.0,
        Some(Class::Loot | Class::Relic) => 12.0,
        Some(Class::Monster | Class::Friend) => 14.0,
        Some(Class::Decor | Class::Pain | Class::Kit) | None => 11.0,
    }
}

fn marks(overlay: &Overlay) -> Vec<(Role, Figure)> {
    const MOST_BRACKETED: usize = 8;
    const MOST_MARKED: usize = 20_000;
    let fault = overlay.fault.iter().take(MOST_MARKED).map(|&cell| match overlay.fault.len() {
        ..=MOST_BRACKETED => {
            (Role::Fault(cell), Figure::new(cell, 20.0, Some(PictureKey::Sprite("fault")), Color::WHITE))
        }
        _ => (Role::Fault(cell), Figure::new(cell, 9.0, None, FAULT)),
    });
    let edges = overlay.outline.into_iter().flat_map(|region| {
        let (first, last) =
            (centre_of(Cell::new(region.x, region.y)), centre_of(Cell::new(region.right() - 1, region.bottom() - 1)));
        let (middle, half) = (first.midpoint(last), ((last - first).abs() + CELL) / 2.0);
        (0..).zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]).map(move |(index, side)| {
            // Just inside the region, so that nothing outside it is drawn over.
            let (at, size) = (middle + side * (half - 1.5), side.abs() * 3.0 + side.perp().abs() * half * 2.0);
            (Role::Edge(index), Figure { at, size, ..Figure::new(Cell::default(), 20.0, None, OUTLINE) })
        })
    });
    let pointer = overlay
        .pointer
        .map(|cell| (Role::Pointer, Figure::new(cell, 20.0, Some(PictureKey::Sprite("mark_pointer")), Color::WHITE)));
    fault.chain(edges).chain(pointer).chain(overlay.aim.iter().flat_map(aim_marks)).collect()
}

fn aim_marks(aim: &Aim) -> Vec<(Role, Figure)> {
    let mark = |cell, depth, sprite| Figure::new(cell, depth, Some(PictureKey::Sprite(sprite)), Color::WHITE);
    let Some(Forecast { at_once, later, landings, .. }) =
        aim.forecast.as_ref().filter(|forecast| !forecast.is_a_fumble())
    else {
        return Vec::from_iter(aim.forecast.as_ref().map(|_| (Role::Aim, mark(aim.at, 20.5, "mark_aim_bad"))));
    };
    // Under creatures, so that it shows who is in it.
    let wash = |&cell: &Cell| (Role::Wash(cell), Figure::new(cell, 10.5, None, SPLASH));
    at_once
        .iter()
        .map(|&cell| (Role::Splash(cell), mark(cell, 10.6, "mark_splash")))
        .chain(later.iter().map(|&cell| (Role::Splash(cell), mark(cell, 10.6, "mark_later"))))
        .chain(at_once.iter().map(wash))
        .chain(later.iter().map(|&cell| (Role::Wash(cell), Figure::new(cell, 10.5, None, LATER))))
        .chain(landings.iter().map(|&cell| (Role::Landing(cell), mark(cell, 19.7, "mark_dot_goes"))))
        .chain([(Role::Aim, mark(aim.at, 20.5, "mark_aim"))])
        .collect()
}

pub(super) fn image(world: &mut World, key: &PictureKey) -> Handle<Image> {
    let catalog = world.resource::<DrawnMap>().catalog.clone();
    image_of(world, key, &catalog)
}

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
