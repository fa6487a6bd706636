//! Where each panel lies on the screen in play. Each is filled by its own file.

use bevy::prelude::*;

use super::bag_panel::BagPanel;
use super::crawl::Crawl;
use super::fight_panels::{BossBar, FoesPanel, TalentsPanel};
use super::locks_panel::LocksPanel;
use super::preview_panel::PreviewPanel;
use super::puzzle_panel::PuzzlePanel;
use super::sheet_panel::{SIDE_WIDTH, SheetPanel};
use super::watching::ReplayBanner;
use super::{card, danger, minimap, pad, speech, whole_map};
use crate::events::Mode;
use crate::rendering::Lens;
use crate::ui::{Frame, column, panel, row, trouble_panel};

/// The column of panels at the left or the right.
#[derive(Component)]
#[require(Visibility::Hidden)]
struct Side;

/// Two columns whose parts share the height, so that none can lie over another.
pub(super) fn spawn(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let edge = px(10);
    let side = |node: Node| Node {
        position_type: PositionType::Absolute,
        top: edge,
        bottom: edge,
        flex_direction: FlexDirection::Column,
        row_gap: px(6),
        ..node
    };
    let hidden = |node: Node| Node { display: Display::None, ..node };
    let yielding =
        |width: f32| hidden(Node { width: px(width), min_height: px(0), overflow: Overflow::clip(), ..column(4.0) });
    let gap = || Node { flex_grow: 1.0, ..default() };
    let crawl = Node { flex_shrink: 0.0, max_width: percent(100), align_items: AlignItems::FlexStart, ..column(0.0) };
    commands.spawn((
        DespawnOnExit(Mode::Play),
        Node { width: percent(100), height: percent(100), ..default() },
        children![
            danger::vignette(&mut images),
            whole_map::paper(),
            whole_map::area(),
            speech::bubble(),
            card::node(),
            (
                Side,
                side(Node {
                    left: edge,
                    right: px(140),
                    max_width: px(760),
                    align_items: AlignItems::FlexStart,
                    ..default()
                }),
                children![
                    (
                        panel(Node { flex_shrink: 0.0, width: px(SIDE_WIDTH), ..column(4.0) }),
                        children![(SheetPanel, column(4.0)), (TalentsPanel, column(4.0))]
                    ),
                    (PuzzlePanel, panel(Node { flex_shrink: 0.0, ..yielding(SIDE_WIDTH) })),
                    (LocksPanel, panel(yielding(SIDE_WIDTH))),
                    gap(),
                    (Crawl, hidden(crawl)),
                    (
                        BagPanel,
                        hidden(Node { flex_wrap: FlexWrap::Wrap, flex_shrink: 0.0, row_gap: px(2), ..row(2.0) })
                    ),
                ],
            ),
            (
                Side,
                side(Node { right: edge, align_items: AlignItems::FlexEnd, ..default() }),
                children![
                    (
                        Node { flex_shrink: 0.0, column_gap: px(4), ..default() },
                        children![pad::views(), minimap::node()]
                    ),
                    (PreviewPanel, panel(yielding(SIDE_WIDTH + 30.0))),
                    (FoesPanel, panel(yielding(SIDE_WIDTH + 12.0))),
                    gap(),
                    pad::pad(),
                ],
            ),
            (
                Node {
                    position_type: PositionType::Absolute,
                    top: edge,
                    left: px(SIDE_WIDTH + 20.0),
                    right: px(SIDE_WIDTH + 20.0),
                    align_items: AlignItems::Center,
                    ..column(4.0)
                },
                children![
                    (
                        BossBar,
                        Frame::Danger,
                        hidden(Node { width: percent(100), max_width: px(520), padding: px(11).all(), ..column(2.0) })
                    ),
                    (ReplayBanner, panel(hidden(column(2.0))))
                ],
            ),
            (
                Node {
                    position_type: PositionType::Absolute,
                    top: edge,
                    left: px(SIDE_WIDTH + 20.0),
                    right: edge,
                    ..column(0.0)
                },
                children![trouble_panel()]
            ),
        ],
    ));
}

pub(super) fn make_way_for_the_whole_map(world: &mut World) {
    let shows_whole_map = world.resource::<Lens>().shows_whole_map;
    for mut side in world.query_filtered::<&mut Visibility, With<Side>>().iter_mut(world) {
        side.set_if_neq(if shows_whole_map { Visibility::Hidden } else { Visibility::Inherited });
    }
}
