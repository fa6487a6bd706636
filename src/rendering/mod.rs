//! Draws the dungeon: the keyed sprite list as tilemap layers, things as sprites, and light.

mod annotations;
mod badges;
mod camera;
mod cast;
mod effects;
mod figures;
mod geometry;
mod lens;
mod light;
mod lighting;
mod map;
mod overlay;
mod overview;
mod pictures;
mod remains;
mod shading;
mod sheets;
mod tiles;
mod viewport;
mod writing;

use bevy::prelude::*;

pub(crate) use annotations::{Annotations, Flash, Label, Segment};
pub(crate) use camera::{MapArea, MapView};
pub(crate) use geometry::Placement;
pub(crate) use lens::Lens;
pub(crate) use lighting::plugin as lighting_plugin;
pub(crate) use map::{DrawnMap, Staged};
pub(crate) use overlay::{Aim, Overlay};
pub(crate) use pictures::{FRAME_CORNER, PictureKey, Pictures, image_of, paint_ahead, to_image};
pub(crate) use viewport::Viewport;

use crate::data::Data;
use crate::events;
use crate::events::FrameSystems;

/// It needs `TilemapPlugin` to show anything, but runs without it, so that tests need no GPU.
pub(crate) struct RenderingPlugin {
    pub data: Data,
}

impl Plugin for RenderingPlugin {
    fn build(&self, app: &mut App) {
        events::register(app);
        let draw = (
            map::stage,
            cast::draw,
            effects::start,
            cast::animate,
            effects::fade,
            remains::leave,
            camera::frame,
            writing::keep_sharp,
            tiles::draw,
            lighting::draw,
            overview::draw,
            annotations::draw,
            annotations::flash,
        )
            .chain();
        let pictures = Pictures::new(self.data.clone(), app.world().resource());
        app.insert_resource(pictures)
            .add_message::<Flash>()
            .add_message::<Staged>()
            .init_resource::<Annotations>()
            .init_resource::<MapView>()
            .init_resource::<Overlay>()
            .init_resource::<Viewport>()
            .init_resource::<Placement>()
            .init_resource::<cast::Cast>()
            .init_resource::<tiles::Layers>()
            .init_resource::<Lens>()
            .add_systems(Startup, camera::spawn)
            .add_systems(
                Update,
                (pictures::reload, map::derive_map, map::derive_map_in_play, draw.run_if(resource_exists::<DrawnMap>))
                    .chain()
                    .in_set(FrameSystems::Show),
            );
    }
}
