//! The workshop's screen: its parts, and the buttons above the map.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::bench::Bench;
use super::buttons::{key, shelf};
use super::inspector::Inspector;
use super::order::{Order, Pane, Popup, ROWS_A_PAGE};
use super::overlays::{OverlayKind, Overlays};
use super::popups::Cover;
use super::verdicts::{Brief, Verdicts};
use super::{listing, timeline};
use crate::events::{HasTitle, Mode};
use crate::rendering::MapArea;
use crate::ui::{BORDER, Frame, PANEL, column, cover, filling, refill, row, trouble_panel};

#[derive(Component)]
struct Tools;

#[derive(Component)]
struct Side;

pub(super) fn spawn(mut commands: Commands) {
    let strip = |border: UiRect| {
        (
            Node { padding: px(6).all(), border, flex_shrink: 0.0, ..column(3.0) },
            BackgroundColor(PANEL),
            BorderColor::all(BORDER),
        )
    };

    let side =
        Node { width: percent(35), flex_shrink: 0.0, border: px(1).left(), overflow: Overflow::clip(), ..column(0.0) };
    commands.spawn((
        DespawnOnExit(Mode::Workshop),
        Node { width: percent(100), height: percent(100), ..default() },
        children![
            (
                filling(column(0.0)),
                children![
                    (Tools, strip(px(1).bottom())),
                    (
                        Brief,
                        Node { padding: px(6).all(), flex_shrink: 0.0, overflow: Overflow::clip(), ..row(14.0) },
                        BackgroundColor(PANEL)
                    ),
                    (
                        MapArea,
                        RelativeCursorPosition::default(),
                        filling(default()),
                        children![(Cover, cover(), GlobalZIndex(5), BackgroundColor(Color::srgba(0.0, 0.0, 0.0, 0.6)))]
                    ),
                    trouble_panel(),
                    (strip(px(1).top()), timeline::parts()),
                ],
            ),
            (
                Side,
                side,
                BackgroundColor(PANEL),
                BorderColor::all(BORDER),
                children![
                    (Verdicts, strip(px(1).bottom())),
                    listing::node(filling(column(0.0))),
                    (
                        Inspector,
                        Node {
                            height: px(128),
                            padding: px(6).all(),
                            border: px(1).top(),
                            flex_shrink: 0.0,
                            overflow: Overflow::clip(),
                            ..column(1.0)
                        },
                        BorderColor::all(BORDER)
                    ),
                ],
            ),
        ],
    ));
}

pub(super) fn update(world: &mut World) {
    show_tools(world);
    let display = if world.resource::<Bench>().shows(Pane::Source) { Display::Flex } else { Display::None };
    for mut side in
        world.query_filtered::<&mut Node, With<Side>>().iter_mut(world).filter(|side| side.display != display)
    {
        side.display = display;
    }
}

fn show_tools(world: &mut World) {
    let bench = world.resource::<Bench>();
    let depth = match &bench.floors {
        Some(floors) => match floors.campaign.last_depth() {
            Some(last) => format!("floor {} of {last}", bench.depth),
            None => format!("floor {}", bench.depth),
        },
        None => format!("depth {}", bench.depth),
    };
    let content = (
        bench.seed,
        depth,
        Popup::gallery(bench),
        *world.resource::<Overlays>(),
        world.contains_resource::<HasTitle>(),
    );
    refill::<Tools, _>(world, content, |tools, (seed, depth, gallery, overlays, has_title)| {
        tools.spawn(shelf()).with_children(|shelf| {
            let buttons = [
                (Order::Open(Popup::Levels(0)), "L", "level".to_owned()),
                (Order::Open(Popup::Seed(None)), "T", format!("seed {seed}")),
                (Order::NewSeed, "N", "new seed".to_owned()),
                (Order::Open(gallery.clone()), "G", "gallery".to_owned()),
                (Order::Deeper(-1), "[", String::new()),
                (Order::Open(Popup::Depth(None)), "Z", depth.clone()),
                (Order::Deeper(1), "]", String::new()),
                (Order::Open(Popup::Export(0)), "E", "export".to_owned()),
                (Order::Switch, "Tab", "play".to_owned()),
                (Order::PlayFromHere, "P", "play from cell".to_owned()),
                (Order::Walkthrough, "V", "watch".to_owned()),
                (Order::Edit, "O", "editor".to_owned()),
                (Order::Fold(Pane::Source), "C", "source".to_owned()),
                (Order::FoldMessages, "M", "messages".to_owned()),
                (Order::Scroll(-ROWS_A_PAGE), "PgUp", String::new()),
                (Order::Scroll(ROWS_A_PAGE), "PgDn", String::new()),
            ];
            for (order, name, meaning) in
                buttons.into_iter().chain(has_title.then(|| (Order::Back, "Esc", String::new())))
            {
                shelf.spawn(key(order, name, &meaning));
            }
        });
        tools.spawn(shelf()).with_children(|shelf| {
            for (number, layer) in (1..).zip(OverlayKind::ALL) {
                let mark = if overlays.has(layer) { '■' } else { '□' };
                let mut toggle =
                    shelf.spawn(key(Order::Toggle(layer), &number.to_string(), &format!("{mark} {}", layer.name())));
                toggle.insert(Frame::of_a_button(overlays.has(layer)));
            }
        });
    });
}
