//! Draws the dungeon: the keyed sprite list as tilemap layers, things as sprites, and light.

mod camera;
mod effects;
mod figures;
mod glow;
mod light;
mod pictures;
mod tiles;

use std::sync::Arc;

use bevy::prelude::*;
pub(crate) use camera::{MapArea, Viewport};
pub(crate) use figures::Overlay;
pub(crate) use pictures::{PictureKey, Pictures};

use crate::catalog::Catalog;
use crate::data::Data;
use crate::dungeon::Cell;
use crate::events::{self, FrameSystems, LayoutChanged};
use crate::sprites::{SIDE, SpriteList};

/// A cell's side in world units, which are the art's pixels.
const CELL: f32 = SIDE as f32;

/// It needs `TilemapPlugin` to show anything, but runs without it, so that tests need no GPU.
pub(crate) struct RenderingPlugin {
    pub data: Data,
}

impl Plugin for RenderingPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        let draw =
            (figures::draw, effects::start, figures::animate, effects::fade, glow::flicker, camera::frame, tiles::draw)
                .chain();
        app.insert_resource(Pictures::new(self.data.clone()))
            .init_resource::<Overlay>()
            .init_resource::<Viewport>()
            .init_resource::<figures::Cast>()
            .init_resource::<tiles::Layers>()
            .init_resource::<Lens>()
            .add_systems(Startup, (camera::spawn, glow::spawn))
            .add_systems(
                Update,
                (pictures::reload, derive_scene, draw.run_if(resource_exists::<Scene>))
                    .chain()
                    .in_set(FrameSystems::Show),
            );
    }
}

/// How the player wants to see it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lens {
    /// Whole steps in or out from what suits the window.
    pub zoom: i32,
    pub shows_whole_map: bool,
    /// Nothing glides, lunges, breathes or flickers.
    pub is_still: bool,
}

/// What there is to draw. It is made anew whenever the layout changes.
#[derive(Resource)]
struct Scene {
    list: SpriteList,
    catalog: Arc<Catalog>,
}

fn derive_scene(mut commands: Commands, mut changes: MessageReader<LayoutChanged>) {
    if let Some(change) = changes.read().last() {
        commands.insert_resource(Scene { list: SpriteList::of(&change.dungeon), catalog: change.catalog.clone() });
    }
}

/// The middle of a cell. Our y runs down and the world's runs up: this and `cell_at` are where that is settled.
fn centre_of(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, -cell.y as f32) * CELL
}

fn cell_at(point: Vec2) -> Cell {
    Cell::new((point.x / CELL).round() as i32, (-point.y / CELL).round() as i32)
}
