//! Lays the light and the fog over the map in play.

use bevy::image::ImageSampler;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    AsBindGroup, AsBindGroupShaderType, BlendComponent, BlendFactor, BlendOperation, BlendState,
    RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::render::texture::GpuImage;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, ColorMaterialUniform, Material2d, Material2dKey, Material2dPlugin};

use super::geometry::{CELL, middle_of};
use super::lens::Lens;
use super::light::{DEPTH, Lamp, REACH, glow_of, light_of};
use super::map::DrawnMap;
use super::pictures::{Pictures, to_image};
use super::shading::Shading;
use super::viewport::Viewport;
use crate::catalog::Status;
use crate::dungeon::{Look, PartLook, PieceLook};
use crate::events::Mode;
use crate::grid::{Cell, Region};
use crate::random::Stream;
use crate::runtime::{Knowledge, Outlook, Sight};
use crate::sprites::Art;

const FLICKERS_A_SECOND: f32 = 4.0;
const FLAME: Vec3 = Vec3::new(1.0, 0.45, 0.1);

/// Adds the material of the light, which needs a GPU. Without this plugin there is fog but no light.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<Multiplying>::default());
}

/// Bevy's plain material, but it multiplies what lies under it, by up to two.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
#[uniform(0, ColorMaterialUniform)]
struct Multiplying {
    #[texture(1)]
    #[sampler(2)]
    texture: Handle<Image>,
}

impl AsBindGroupShaderType<ColorMaterialUniform> for Multiplying {
    fn as_bind_group_shader_type(&self, images: &RenderAssets<GpuImage>) -> ColorMaterialUniform {
        ColorMaterial::from(self.texture.clone()).as_bind_group_shader_type(images)
    }
}

impl Material2d for Multiplying {
    fn fragment_shader() -> ShaderRef {
        ColorMaterial::fragment_shader()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let color = BlendComponent {
            src_factor: BlendFactor::Dst,
            dst_factor: BlendFactor::Src,
            operation: BlendOperation::Add,
        };
        for target in descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            target.blend = Some(BlendState { color, alpha: BlendComponent::OVER });
        }
        Ok(())
    }
}

/// What lies over the map now.
pub(super) struct Laid {
    light: Entity,
    fog: Entity,
    /// The images of the light and of the fog. They are painted over, since a new image would not be ready for a frame.
    images: [Handle<Image>; 2],
    cells: Region,
    flicker: u32,
}

pub(super) fn draw(world: &mut World, mut laid: Local<Option<Laid>>) {
    let lens = *world.resource::<Lens>();
    let is_playing = *world.resource::<State<Mode>>().get() == Mode::Play && world.contains_resource::<Sight>();
    let map = world.resource::<DrawnMap>().list.region().grown(2);
    let shown = world
        .resource::<Viewport>()
        .cells
        .overlap(map)
        .filter(|_| is_playing && !lens.reveals_all && !lens.shows_whole_map);
    let Some(cells) = shown else {
        if let Some(Laid { light, fog, .. }) = laid.take() {
            world.despawn(light);
            world.despawn(fog);
        }
        return;
    };
    let flicker = if lens.is_still {
        0
    } else {
        (world.resource::<Time<Real>>().elapsed_secs_wrapped() * FLICKERS_A_SECOND) as u32
    };
    let is_stale = world.is_resource_changed::<Sight>() || world.is_resource_changed::<DrawnMap>();
    let is_stale = is_stale || laid.as_ref().is_none_or(|laid| laid.cells != cells);
    if !is_stale && laid.as_ref().is_some_and(|laid| laid.flicker == flicker) {
        return;
    }
    let laid = laid.get_or_insert_with(|| spawn(world));
    (laid.cells, laid.flicker) = (cells, flicker);

    // Beyond her walls and their mist there is nothing to light or to hide.
    let (list, sight) = (&world.resource::<DrawnMap>().list, world.resource::<Sight>());
    let known = Region::around(cells.cells().filter(|&cell| sight.of(cell) > Knowledge::Unseen).chain([sight.eye]));
    let region = known.grown(4).overlap(cells).unwrap_or(cells);
    let shading =
        Shading { list, sight, light: light_of(region, list, sight, &lamps(world, region.grown(REACH), flicker)) };
    let rock = Vec4::from(world.resource::<Pictures>().art.background().0.map(f32::from)).truncate() / 255.0;
    let light = Image { sampler: ImageSampler::linear(), ..to_image(shading.light()) };
    let fog = is_stale.then(|| to_image(shading.fog(rock)));
    for (handle, image) in laid.images.iter().zip([light].into_iter().chain(fog)) {
        _ = world.resource_mut::<Assets<Image>>().insert(handle, image);
    }
    let size = Vec2::new(region.width as f32, region.height as f32) * CELL;
    for (layer, depth) in [(laid.light, DEPTH), (laid.fog, DEPTH + 0.1)] {
        world
            .entity_mut(layer)
            .insert(Transform::from_translation(middle_of(region).extend(depth)).with_scale(size.extend(1.0)));
    }
    // A material keeps the texture that it had, until it is itself changed.
    if let Some(MeshMaterial2d(material)) = world.get::<MeshMaterial2d<Multiplying>>(laid.light).cloned() {
        _ = world
            .resource_mut::<Assets<Multiplying>>()
            .insert(&material, Multiplying { texture: laid.images[0].clone() });
    }
}

fn spawn(world: &mut World) -> Laid {
    let images = [(); 2].map(|()| world.resource::<Assets<Image>>().reserve_handle());
    let fog = world.spawn(Sprite { custom_size: Some(Vec2::ONE), ..Sprite::from_image(images[1].clone()) }).id();
    let light = world.spawn_empty().id();
    if let Some(material) = world.get_resource::<Assets<Multiplying>>().map(Assets::reserve_handle) {
        let square = world.resource_mut::<Assets<Mesh>>().add(Rectangle::from_length(1.0));
        world.entity_mut(light).insert((Mesh2d(square), MeshMaterial2d(material)));
    }
    Laid { light, fog, images, cells: Region::default(), flicker: 0 }
}

/// The lights that Dot knows of: on walls, in the ground, and among the things.
fn lamps(world: &World, region: Region, flicker: u32) -> Vec<Lamp> {
    let (DrawnMap { list, catalog }, sight) = (world.resource(), world.resource::<Sight>());
    let art: &Art = &world.resource::<Pictures>().art;
    let (mut of_walls, mut of_terrain, mut lamps) = (HashMap::new(), HashMap::new(), Vec::new());
    for at in region.cells().filter(|&cell| list.is_floor(cell) && sight.of(cell) > Knowledge::Unseen) {
        if let Some(tile) = list.light_over(at) {
            let theme = list.theme_at(at);
            lamps.push(Lamp {
                at,
                colour: *of_walls.entry((tile, theme)).or_insert_with(|| glow_of(&art.wall_light(tile, theme))),
            });
        }
        let ground = sight.ground_of(at);
        for kind in
            ground.touched().chain(ground.prop).filter_map(|id| catalog.terrain.get(id)).filter(|kind| kind.glows)
        {
            lamps.push(Lamp {
                at,
                colour: *of_terrain.entry(kind.id).or_insert_with(|| glow_of(&art.terrain_sample(kind))),
            });
        }
    }
    let outlook = Outlook::of(world);
    for thing in outlook.sightings().filter(|thing| region.contains(thing.cell)) {
        let look = thing.identity.look();
        if thing.bearing.is_some_and(|bearing| bearing.statuses.has(Status::Burning)) {
            lamps.push(Lamp { at: thing.cell, colour: FLAME });
        } else if shines(&look) {
            lamps.push(Lamp { at: thing.cell, colour: 0.7 * glow_of(&art.look(&look, catalog)) });
        }
    }
    let wavering = |Cell { x, y }| 1.0 - (Stream::new(flicker.into()).at(x, y).key() % 10) as f32 / 100.0;
    lamps.into_iter().map(|lamp| Lamp { colour: lamp.colour * wavering(lamp.at), ..lamp }).collect()
}

fn shines(look: &Look) -> bool {
    matches!(
        look,
        Look::Reward(_)
            | Look::Piece(
                PieceLook::Portal { .. }
                    | PieceLook::Part(
                        _,
                        PartLook::Crystal { is_lit: true }
                            | PartLook::Beacon(_)
                            | PartLook::Seal { is_solved: true, .. }
                    )
            )
    )
}
