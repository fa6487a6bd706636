//! Draws the dungeon: the keyed sprite list as tilemap layers, things as sprites, and light.

mod annotations;
mod camera;
mod effects;
mod figures;
mod glow;
mod light;
mod overview;
mod pictures;
mod tiles;

use std::sync::Arc;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

pub(crate) use annotations::{Annotations, Flash, Label, Stroke};
pub(crate) use camera::{Gaze, MapArea, Viewport};
pub(crate) use figures::Overlay;
pub(crate) use pictures::{PictureKey, Pictures, image_of, to_image};

use crate::catalog::Catalog;
use crate::data::Data;
use crate::events;
use crate::events::{FloorEntered, FrameSystems, LayoutChanged};
use crate::grid::{Cell, Region};
use crate::runtime::{Happened, Happening, Outlook};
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
        let draw = (
            figures::draw,
            effects::start,
            figures::animate,
            effects::fade,
            glow::flicker,
            camera::frame,
            tiles::draw,
            overview::draw,
            annotations::draw,
            annotations::flash,
        )
            .chain();
        let pictures = Pictures::new(self.data.clone(), app.world().resource());
        app.insert_resource(pictures)
            .add_message::<Flash>()
            .init_resource::<Annotations>()
            .init_resource::<Gaze>()
            .init_resource::<Overlay>()
            .init_resource::<Viewport>()
            .init_resource::<figures::Cast>()
            .init_resource::<tiles::Layers>()
            .init_resource::<Lens>()
            .add_systems(Startup, (camera::spawn, glow::spawn))
            .add_systems(
                Update,
                (pictures::reload, derive_scene, derive_scene_in_play, draw.run_if(resource_exists::<Scene>))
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
    /// The developer's view: all of the floor, seen or not.
    pub reveals_all: bool,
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

fn derive_scene_in_play(
    world: &mut World,
    (mut floors, mut happenings): (Local<MessageCursor<FloorEntered>>, Local<MessageCursor<Happened>>),
) {
    let is_of_a_door =
        |happened: &&Happened| matches!(happened.what, Happening::DoorFound | Happening::DoorOpened { .. });
    if floors.read(world.resource()).count() + happenings.read(world.resource()).filter(is_of_a_door).count() > 0 {
        let outlook = Outlook::of(world);
        world.insert_resource(Scene { list: SpriteList::of(&outlook.scenery()), catalog: outlook.catalog().clone() });
    }
}

/// The middle of a cell. Our y runs down and the world's runs up: this and `cell_at` are where that is settled.
fn centre_of(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, -cell.y as f32) * CELL
}

fn middle_of(region: Region) -> Vec2 {
    centre_of(Cell::new(region.x, region.y)).midpoint(centre_of(Cell::new(region.right() - 1, region.bottom() - 1)))
}

fn cell_at(point: Vec2) -> Cell {
    Cell::new((point.x / CELL).round() as i32, (-point.y / CELL).round() as i32)
}
