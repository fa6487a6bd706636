//! In play the camera follows Dot; in the workshop it takes in the whole map.

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;

use super::figures::{Cast, Role};
use super::{CELL, Scene, cell_at, centre_of};
use crate::dungeon::{Cell, Region};
use crate::events::Mode;
use crate::runtime::{Dot, Knowledge, Sight};

/// About this many cells fit from the top of the window to the bottom in play.
const CELLS_HIGH: f32 = 16.0;
const SIZE_WITH_NO_WINDOW: Vec2 = Vec2::new(1280.0, 720.0);

/// The part of the interface in which the workshop's map must fit.
#[derive(Component)]
pub(crate) struct MapArea;

/// What of the map is on the screen.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Viewport {
    pub cells: Region,
    /// The cell under the mouse.
    pub pointed: Option<Cell>,
}

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
}

/// All in the screen's own pixels, so that art pixels cover whole ones at any scale factor.
pub(super) fn frame(
    lens: Res<super::Lens>,
    (scene, cast, mode, mut viewport): (Res<Scene>, Res<Cast>, Res<State<Mode>>, ResMut<Viewport>),
    window: Option<Single<&Window>>,
    area: Option<Single<(&ComputedNode, &UiGlobalTransform), With<MapArea>>>,
    dot: Option<Single<Entity, With<Dot>>>,
    sight: Option<Res<Sight>>,
    sprites: Query<&Transform, Without<Camera>>,
    mut camera: Single<(&mut Transform, &mut Projection), With<Camera>>,
) {
    let screen = window.as_ref().map_or(SIZE_WITH_NO_WINDOW, |window| window.physical_size().as_vec2()).max(Vec2::ONE);
    let (zoom, focus) = match (mode.get(), sight.as_ref()) {
        (Mode::Play, Some(sight)) if !lens.shows_whole_map => {
            let sprite =
                dot.and_then(|dot| cast.sprites.get(&Role::Entity(*dot))).and_then(|&sprite| sprites.get(sprite).ok());
            let glided = sprite.map(|sprite| sprite.translation.truncate());
            // Her lunges must not shake the screen, so it follows her only while she is behind her cell.
            let (now, goal) = (camera.0.translation.truncate(), centre_of(sight.eye));
            let focus = glided.filter(|glided| glided.distance(goal) <= now.distance(goal) + 1.0).unwrap_or(goal);
            (((screen.y / CELL / CELLS_HIGH).round() + lens.zoom as f32).max(1.0), focus)
        }
        _ => {
            let (size, middle) = area
                .filter(|area| !area.0.is_empty())
                .map_or((screen, screen / 2.0), |area| (area.0.size(), area.1.translation));
            // A player's whole map is what she has seen of it.
            let seen = |sight: &Res<Sight>| {
                Region::around(sight.cells.region().cells().filter(|&cell| sight.of(cell) > Knowledge::Unseen)).grown(3)
            };
            let region = sight.as_ref().filter(|_| *mode.get() == Mode::Play).map_or(scene.list.region(), seen);
            let pixels = (size / Vec2::new(region.width as f32, region.height as f32)).min_element();
            // Whole art pixels where the map is enlarged, and at least whole cells where it must shrink.
            let zoom = if pixels >= CELL {
                (pixels / CELL).floor()
            } else if pixels >= 2.0 {
                pixels.floor() / CELL
            } else {
                pixels.max(0.1) / CELL
            };
            let centre = centre_of(Cell::new(region.x, region.y))
                .midpoint(centre_of(Cell::new(region.right() - 1, region.bottom() - 1)));
            (zoom, centre + (screen / 2.0 - middle) * Vec2::new(1.0, -1.0) / zoom)
        }
    };
    // The corner of the screen, not its middle, lies on the grid of pixels.
    let corner = (focus * zoom - screen / 2.0).round();
    let focus = (corner + screen / 2.0) / zoom;
    camera.0.translation = focus.extend(0.0);
    if let Projection::Orthographic(projection) = &mut *camera.1 {
        projection.scale = window.as_ref().map_or(1.0, |window| window.scale_factor()) / zoom;
    }
    let to_cell = |pixel: Vec2| cell_at(focus + (pixel - screen / 2.0) * Vec2::new(1.0, -1.0) / zoom);
    let pointed = window.and_then(|window| window.physical_cursor_position()).map(to_cell);
    viewport.set_if_neq(Viewport { cells: Region::around([Vec2::ZERO, screen].map(to_cell)).grown(2), pointed });
}
