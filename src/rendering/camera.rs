//! In play the camera follows Dot; in the workshop it takes in the whole map, or the part that the designer chose.

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;

use super::cast::Cast;
use super::effects::Jolt;
use super::figures::Role;
use super::geometry::{CELL, Placement, cell_at, centre_of, middle_of};
use super::lens::Lens;
use super::map::DrawnMap;
use super::viewport::Viewport;
use crate::events::Mode;
use crate::grid::Region;
use crate::runtime::{Dot, Knowledge, Sight};

/// About this many cells fit from the top of the window to the bottom in play.
const CELLS_HIGH: f32 = 16.0;
const SIZE_WITH_NO_WINDOW: Vec2 = Vec2::new(1280.0, 720.0);

/// The part of the interface in which the workshop's map must fit.
#[derive(Component)]
pub(crate) struct MapArea;

/// Where the designer looks.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MapView {
    /// Until she pans or zooms, the map is made to fit.
    is_chosen: bool,
    /// The screen's pixels for each of the art's.
    zoom: f32,
    /// What lies in the middle of the [`MapArea`].
    centre: Vec2,
    /// From that middle to the mouse, in the screen's pixels.
    mouse: Vec2,
}

impl MapView {
    /// Whole pixels of the art where it is enlarged, and whole pixels a cell where it shrinks.
    const CELL_SIZES: [f32; 15] = [0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 32.0, 48.0, 64.0, 96.0, 128.0];

    pub fn fit(&mut self) {
        self.is_chosen = false;
    }

    /// Moves the view by so many of the screen's pixels, right and down.
    pub fn pan(&mut self, pixels: Vec2) {
        if self.zoom > 0.0 {
            (self.is_chosen, self.centre) = (true, self.centre + pixels * Vec2::new(1.0, -1.0) / self.zoom);
        }
    }

    /// One step in or out. What is under the mouse, or else in the middle, stays where it is.
    pub fn zoom(&mut self, is_inward: bool, at_the_mouse: bool) {
        let mut zooms = Self::CELL_SIZES.into_iter().map(|pixels| pixels / CELL);
        let next = if is_inward { zooms.find(|&zoom| zoom > self.zoom) } else { zooms.rfind(|&zoom| zoom < self.zoom) };
        let anchor = if at_the_mouse { self.mouse } else { Vec2::ZERO };
        self.pan(anchor);
        self.zoom = next.unwrap_or(self.zoom);
        self.pan(-anchor);
    }
}

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
}

/// In a puzzle room the view moves over to its middle, and holds still there.
#[derive(Default)]
pub(super) struct PullOfAPuzzle {
    middle: Vec2,
    strength: f32,
}

impl PullOfAPuzzle {
    const SECONDS: f32 = 0.3;

    fn on(&mut self, focus: Vec2, room: Option<Region>, seconds: f32) -> Vec2 {
        self.middle = room.map_or(self.middle, middle_of);
        self.strength = (self.strength
            + seconds.min(Self::SECONDS) / if room.is_some() { Self::SECONDS } else { -Self::SECONDS })
        .clamp(0.0, 1.0);
        focus.lerp(self.middle, self.strength)
    }
}

/// All in the screen's own pixels, so that art pixels cover whole ones at any scale factor.
pub(super) fn frame(
    (lens, mut view, mut placement): (Res<Lens>, ResMut<MapView>, ResMut<Placement>),
    jolts: Query<&Jolt>,
    (drawn, cast, mode, mut viewport): (Res<DrawnMap>, Res<Cast>, Res<State<Mode>>, ResMut<Viewport>),
    window: Option<Single<&Window>>,
    area: Option<Single<(&ComputedNode, &UiGlobalTransform), With<MapArea>>>,
    dot: Option<Single<Entity, With<Dot>>>,
    sight: Option<Res<Sight>>,
    sprites: Query<&Transform, Without<Camera>>,
    mut camera: Single<(&mut Transform, &mut Projection), With<Camera>>,
    (time, mut pull): (Res<Time<Real>>, Local<PullOfAPuzzle>),
) {
    let screen = window.as_ref().map_or(SIZE_WITH_NO_WINDOW, |window| window.physical_size().as_vec2()).max(Vec2::ONE);
    let (zoom, focus) = match (mode.get(), sight.as_ref()) {
        (Mode::Play, Some(sight)) if !lens.shows_whole_map && !lens.reveals_all => {
            let sprite =
                dot.and_then(|dot| cast.sprites.get(&Role::Entity(*dot))).and_then(|&sprite| sprites.get(sprite).ok());
            let glided = sprite.map(|sprite| sprite.translation.truncate());
            // Her lunges must not shake the screen, so it follows her only while she is behind her cell.
            let (now, goal) = (camera.0.translation.truncate(), centre_of(sight.eye));
            let focus = glided.filter(|glided| glided.distance(goal) <= now.distance(goal) + 1.0).unwrap_or(goal);
            let zoom = ((screen.y / CELL / CELLS_HIGH).round() + lens.zoom as f32).max(1.0);
            let fits =
                |room: &Region| (Vec2::new(room.width as f32, room.height as f32) * CELL * zoom).cmple(screen).all();
            let seconds = if lens.is_still { f32::MAX } else { time.delta_secs() };
            (
                zoom,
                pull.on(focus, sight.puzzle_room.filter(fits), seconds)
                    + jolts.iter().find(|_| !lens.is_still).map_or(Vec2::ZERO, Jolt::offset),
            )
        }
        _ => {
            let (size, middle) = area
                .filter(|area| !area.0.is_empty())
                .map_or((screen, screen / 2.0), |area| (area.0.size(), area.1.translation));
            // A player's whole map is what she has seen of it.
            let seen = |sight: &Res<Sight>| {
                Region::around(sight.cells.region().cells().filter(|&cell| sight.of(cell) > Knowledge::Unseen)).grown(1)
            };
            let region = match &sight {
                Some(sight) if *mode.get() == Mode::Play && !lens.reveals_all => seen(sight),
                _ => drawn.list.region(),
            };
            let pixels = (size / Vec2::new(region.width as f32, region.height as f32)).min_element();
            // Whole art pixels where the map is enlarged, and at least whole cells where it must shrink.
            let zoom = if pixels >= CELL && *mode.get() == Mode::Play && !lens.reveals_all {
                // The chart has half as many pixels to a cell.
                (2.0 * pixels / CELL).floor().min(4.0) / 2.0
            } else if pixels >= CELL {
                (pixels / CELL).floor()
            } else if pixels >= 2.0 {
                pixels.floor() / CELL
            } else {
                pixels.max(0.1) / CELL
            };
            let (mut zoom, mut centre) = (zoom, middle_of(region));
            if *mode.get() == Mode::Workshop {
                if view.is_chosen {
                    let reach = Vec2::new(region.width as f32, region.height as f32) * CELL / 2.0;
                    (zoom, centre) = (view.zoom, view.centre.clamp(centre - reach, centre + reach));
                }
                let mouse = window
                    .as_ref()
                    .and_then(|window| window.physical_cursor_position())
                    .map_or(Vec2::ZERO, |mouse| mouse - middle);
                *view = MapView { zoom, centre, mouse, ..*view };
            }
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
    placement.set_if_neq(Placement {
        origin: screen / 2.0 - focus * Vec2::new(1.0, -1.0) * zoom,
        cell_side: CELL * zoom,
        screen,
    });
    let pointed = window.and_then(|window| window.physical_cursor_position()).map(to_cell);
    viewport.set_if_neq(Viewport { cells: Region::around([Vec2::ZERO, screen].map(to_cell)).grown(2), pointed });
}
