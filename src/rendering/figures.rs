//! Which things, creatures and marks are on the map, and how each looks. It is all worked out afresh from the world.

use bevy::prelude::*;

use super::badges::Badge;
use super::geometry::{CELL, centre_of};
use super::lens::Lens;
use super::map::DrawnMap;
use super::pictures::PictureKey;
use super::viewport::Viewport;
use super::{badges, light};
use crate::catalog::Class;
use crate::dungeon::{Look, PieceLook};
use crate::grid::{Cell, Direction};
use crate::random::Stream;
use crate::runtime::{Bearing, HintMark, Identity, Intention, Mood, Outlook, Remembered, Sight, Sighting};

/// Furniture stands back from creatures and loot.
const PROP_TINT: Color = Color::srgb(0.88, 0.88, 0.88);

/// What a figure stands for. A figure keeps its sprite for as long as its role is wanted.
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

/// All that one sprite should show.
#[derive(Component, Clone, Debug, PartialEq)]
pub(super) struct Figure {
    pub at: Vec2,
    pub depth: f32,
    /// None for a plain rectangle.
    pub picture: Option<PictureKey>,
    pub size: Vec2,
    pub tint: Color,
    pub badges: Vec<Badge>,
    /// The share of its health that a hurt creature has left.
    pub health: Option<f32>,
    /// The share that Dot's next blow would take.
    pub blow: f32,
    /// What it is about to cost her.
    pub harm: Option<u32>,
    pub faces_left: Option<bool>,
    pub turns_to_face: bool,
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

    pub fn new(cell: Cell, depth: f32, picture: Option<PictureKey>, tint: Color) -> Self {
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

/// Whether the map has so many things that only those in view get a sprite.
pub(super) fn is_crowded(drawn: &DrawnMap) -> bool {
    drawn.list.contents.len() > 2000
}

pub(super) fn in_the_workshop(drawn: &DrawnMap, viewport: &Viewport) -> Vec<(Role, Figure)> {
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

pub(super) fn in_play(world: &World) -> Vec<(Role, Figure)> {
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
            if sighting.kind().is_some_and(|kind| kind.is_a_boss()) {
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
