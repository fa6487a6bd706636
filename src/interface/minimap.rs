//! The minimap: what Dot knows of the cells around her. Its marks differ in shape, not only in colour.

use std::collections::BTreeMap;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use super::command::Command;
use crate::catalog::{Ground, Surface};
use crate::dungeon::{Door, Look, PartLook, Passing, PieceLook};
use crate::grid::{Cell, Direction, Region};
use crate::rendering::Pictures;
use crate::runtime::{Knowledge, Outlook, Remembered, Sight};
use crate::ui::{Crisp, button};

const CELLS: [i32; 2] = [41, 27];
const PIXELS_A_CELL: i32 = 5;
const FLOOR: [[u8; 3]; 2] = [[52, 56, 80], [112, 100, 88]];

const WALL: [u8; 3] = [176, 170, 160];

#[derive(Component)]
pub(super) struct Minimap;

pub(super) fn node() -> impl Bundle {
    let pixels = Vec2::from(CELLS.map(|cells| (cells * PIXELS_A_CELL) as f32));
    let picture = (Minimap, ImageNode::default(), Crisp { pixels, wanted: pixels.x });
    (
        button(Command::WholeMap, Node { flex_shrink: 0.0, align_self: AlignSelf::FlexStart, ..default() }),
        children![picture],
    )
}

pub(super) fn update(world: &mut World) {
    let Ok((node, shown)) = world.query_filtered::<(Entity, &ImageNode), With<Minimap>>().single(world) else { return };
    let is_blank = shown.image == ImageNode::default().image;
    if is_blank || world.is_resource_changed::<Sight>() {
        let image = Image::from_dynamic(draw(world).into(), true, RenderAssetUsages::default());
        let image = world.resource_mut::<Assets<Image>>().add(image);
        world.entity_mut(node).insert(ImageNode::new(image));
    }
}

fn draw(world: &World) -> RgbaImage {
    let outlook = Outlook::of(world);
    let (kinds, mut colours) = (&outlook.catalog().terrain, BTreeMap::new());
    let view = Region::new(outlook.here().x - CELLS[0] / 2, outlook.here().y - CELLS[1] / 2, CELLS[0], CELLS[1]);
    let mut picture = RgbaImage::from_pixel(
        (view.width * PIXELS_A_CELL) as u32,
        (view.height * PIXELS_A_CELL) as u32,
        Rgba([13, 11, 20, 255]),
    );
    // The shape is asked about each pixel, counted from the cell's middle.
    let mut mark = |cell: Cell, [red, green, blue]: [u8; 3], shape: &dyn Fn(i32, i32) -> bool| {
        for Cell { x, y } in Region::new(-2, -2, PIXELS_A_CELL, PIXELS_A_CELL)
            .cells()
            .filter(|pixel| view.contains(cell) && shape(pixel.x, pixel.y))
        {
            picture.put_pixel(
                ((cell.x - view.x) * PIXELS_A_CELL + x + 2) as u32,
                ((cell.y - view.y) * PIXELS_A_CELL + y + 2) as u32,
                Rgba([red, green, blue, 255]),
            );
        }
    };
    for cell in view.cells().filter(|&cell| outlook.border(cell, Direction::North).is_some()) {
        let is_in_sight = outlook.knowledge(cell) == Knowledge::InSight;
        mark(cell, FLOOR[usize::from(is_in_sight)], &|_, _| true);
        let Ground { prop, gas, .. } = outlook.ground(cell);
        for kind in outlook.ground(cell).touched().map(|id| &kinds[id]) {
            let colour =
                *colours.entry(kind.id).or_insert_with(|| world.resource::<Pictures>().art.terrain_colour(kind));
            // Gas is dotted, danger chequered, what can be walked on striped, and the rest solid.
            mark(
                cell,
                if is_in_sight { colour } else { colour.map(|part| part / 5 * 3) },
                &|x, y| match kind.surface {
                    _ if gas.is_some_and(|gas| gas.kind == kind.id) => x.abs() == 1 && y.abs() == 1,
                    _ if kind.is_harmful() && kind.surface.is_walkable() => (x + y) % 2 == 0,
                    Surface::Firm if !kind.spans => y % 2 == 0,
                    Surface::Firm | Surface::Slick | Surface::Deep | Surface::Drop | Surface::Solid => true,
                },
            );
        }
        if prop.is_some_and(|id| kinds[id].surface == Surface::Solid) {
            mark(cell, [30, 28, 40], &|x, y| x.abs() <= 1 && y.abs() <= 1);
        }
        for side in Direction::ALL {
            let (colour, thickness) = match outlook.border(cell, side) {
                Some(Passing::Wall | Passing::Door(Door::Window)) => (WALL, 1),
                Some(Passing::Door(Door::SmallLock | Door::Bolted | Door::Cracked | Door::Barrier { .. })) => {
                    ([200, 215, 235], 3)
                }
                Some(Passing::Door(Door::Locked(_))) => ([245, 193, 55], 3),
                Some(Passing::Door(_) | Passing::WrongWay) => ([191, 129, 47], 2),
                Some(Passing::Clear | Passing::Obstacle) | None => continue,
            };
            let toward = Cell::default().step(side);
            mark(cell, colour, &|x, y| x * toward.x + y * toward.y > 2 - thickness);
        }
    }
    for sighting in outlook.sightings() {
        match sighting.identity.look() {
            Look::Dot | Look::Prop(_) | Look::Beam(_) | Look::Groove { .. } => {}
            Look::Piece(PieceLook::Part(_, PartLook::Seal { is_solved: false, .. })) => {
                mark(sighting.cell, [200, 130, 255], &|x, y| x == 0 || y == 0)
            }
            Look::Piece(PieceLook::Part(..) | PieceLook::Block { .. } | PieceLook::Plate { .. }) => {
                mark(sighting.cell, [30, 28, 40], &|x, y| (x, y) == (0, 0))
            }
            Look::WayDown => mark(sighting.cell, [146, 220, 240], &|x, y| x.abs() == 2 || y.abs() == 2),
            Look::Searched(_) | Look::Spikes(_) => mark(sighting.cell, [30, 28, 40], &|x, y| (x, y) == (0, 0)),
            Look::Kind(_) | Look::Guardian(_) if sighting.foe().is_some() => {
                mark(sighting.cell, [255, 80, 80], &|x, y| x.abs() == y.abs())
            }
            Look::Kind(_) | Look::Guardian(_) | Look::Opened(..) | Look::Reward(_) | Look::Piece(_) | Look::Note => {
                mark(sighting.cell, [245, 193, 55], &|x, y| x.abs() + y.abs() <= 1)
            }
        }
    }
    for Remembered { cell, is_friend, .. } in outlook.memories() {
        match is_friend {
            true => mark(cell, [158, 222, 115], &|x, y| x == 0 || y == 0),
            false => mark(cell, [190, 70, 70], &|x, y| x.abs() == y.abs()),
        }
    }
    mark(outlook.here(), [255; 3], &|x, y| x.abs() + y.abs() <= 3);
    picture
}
