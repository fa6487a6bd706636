//! The chart of the whole floor, with its legend. It lies where the camera has the map, so clicks find their cells.

use bevy::prelude::*;

use super::chart::{Chart, PARCHMENT, chart};
use crate::grid::Cell;
use crate::rendering::{Lens, MapArea, PictureKey, Pictures, Placement, Viewport, to_image};
use crate::runtime::{Clock, Outlook};
use crate::ui::{
    INK, LARGE, NORMAL, SMALL, backdrop, column, icon, label, picture, refill, row, screen_scale, shortened,
};

const LEGEND_WIDTH: f32 = 200.0;
/// A larger chart is drawn with so many pixels to a cell, and enlarged.
const PIXELS_A_CELL: f32 = 8.0;

#[derive(Component)]
struct Paper;

pub(super) fn paper() -> impl Bundle {
    let [red, green, blue] = PARCHMENT.paper;
    let whole = Node { display: Display::None, ..backdrop() };
    (Paper, whole, BackgroundColor(Color::srgb_u8(red, green, blue)))
}

/// The camera fits the map into this.
pub(super) fn area() -> impl Bundle {
    (
        MapArea,
        Node {
            position_type: PositionType::Absolute,
            left: px(LEGEND_WIDTH + 20.0),
            right: px(20),
            top: px(20),
            bottom: px(20),
            ..default()
        },
    )
}

pub(super) fn update(world: &mut World, mut shown: Local<Option<(Placement, u64)>>) {
    let lens = world.resource::<Lens>();
    let wanted = Some(*world.resource::<Placement>()).filter(|_| lens.shows_whole_map && !lens.reveals_all);
    // A replay goes on under the chart.
    let wanted = wanted.map(|placement| (placement, world.get_resource::<Clock>().map_or(0, |clock| clock.0)));
    if std::mem::replace(&mut *shown, wanted) == wanted {
        return;
    }
    let Some((placement, _)) = wanted else { return refill::<Paper, _>(world, wanted, |_, _| {}) };
    let outlook = Outlook::of(world);
    let view = world.resource::<Viewport>().cells.overlap(outlook.map().grown(1)).unwrap_or(outlook.map());
    let side = if placement.cell_side >= 2.0 * PIXELS_A_CELL { PIXELS_A_CELL } else { placement.cell_side.max(1.0) };
    let Chart { picture: drawn, markers } =
        chart(&outlook, &world.resource::<Pictures>().art, view, side as i32, &PARCHMENT);
    let (name, depth) = (shortened(outlook.whereabouts().name), outlook.whereabouts().depth);

    let scale = screen_scale(world);
    let corner = (placement.middle_of(Cell::new(view.x, view.y)) - placement.cell_side / 2.0) / scale;
    let size = IVec2::new(view.width, view.height).as_vec2() * placement.cell_side / scale;
    let image = world.resource_mut::<Assets<Image>>().add(to_image(drawn));
    let legend: Vec<_> = markers
        .into_iter()
        .map(|marker| (picture(world, PictureKey::Sprite(marker.sprite())), marker.meaning()))
        .collect();
    let rose = picture(world, PictureKey::Sprite("chart_rose"));
    refill::<Paper, _>(world, wanted, |paper, _| {
        let absolute = |node: Node| Node { position_type: PositionType::Absolute, ..node };
        paper.spawn((
            ImageNode::new(image),
            absolute(Node {
                left: px(corner.x),
                top: px(corner.y),
                width: px(size.x),
                height: px(size.y),
                ..default()
            }),
        ));
        for (inset, width) in [(6, 3), (12, 1)] {
            let edge = px(inset);
            paper.spawn((
                absolute(Node {
                    left: edge,
                    right: edge,
                    top: edge,
                    bottom: edge,
                    border: px(width).all(),
                    ..default()
                }),
                BorderColor::all(INK),
            ));
        }
        paper.spawn(Node { width: px(LEGEND_WIDTH + 20.0), padding: px(26).all(), ..column(0.0) }).with_children(
            |side| {
                side.spawn((label(name, LARGE, INK), TextLayout::linebreak(LineBreak::WordOrCharacter)));
                side.spawn((
                    label(format!("Floor {depth}"), NORMAL, INK),
                    Node { margin: px(8).bottom(), ..default() },
                ));
                for (image, meaning) in &legend {
                    side.spawn((
                        Node { height: px(24), margin: px(-8).left(), ..row(0.0) },
                        children![icon(image, 32.0), label(*meaning, SMALL, INK)],
                    ));
                }
                side.spawn((
                    label("Dotted blue: unexplored\nSquare: furniture\nLines: terrain\nChequers: danger", SMALL, INK),
                    Node { flex_grow: 1.0, margin: px(6).top(), ..default() },
                ));
                side.spawn(icon(&rose, 64.0));
                side.spawn((
                    label("Click a cell to travel there. Esc goes back.", SMALL, INK),
                    Node { margin: px(8).top(), ..default() },
                ));
            },
        );
    });
}
