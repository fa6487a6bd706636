//! The workshop's screen: its parts, the buttons above the map, and the verdicts beside it.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

use super::bench::Bench;
use super::buttons::{key, shelf};
use super::inspector::Inspector;
use super::order::{Order, Popup, ROWS_A_PAGE};
use super::overlays::{OverlayKind, Overlays};
use super::popups::Cover;
use super::survey::{Progress, Survey};
use super::{listing, survey, timeline};
use crate::building::BuildView;
use crate::events::{HasTitle, Mode};
use crate::rendering::MapArea;
use crate::source::grouped;
use crate::ui::{
    BAD, BORDER, FAINT, Frame, GOLD, GOOD, LARGE, NORMAL, PANEL, column, cover, label, line, refill, row, shortened,
    trouble_panel,
};

const FAILURES_LISTED: usize = 5;

#[derive(Component)]
struct Tools;

#[derive(Component)]
struct Verdicts;

pub(super) fn spawn(mut commands: Commands) {
    let filling = |node: Node| Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), min_height: px(0), ..node };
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
    show_verdicts(world);
}

fn show_tools(world: &mut World) {
    let bench = world.resource::<Bench>();
    let content = (
        bench.seed,
        bench.depth,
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
                (Order::Open(Popup::Depth(None)), "Z", format!("depth {depth}")),
                (Order::Deeper(1), "]", String::new()),
                (Order::Open(Popup::Export(0)), "E", "export".to_owned()),
                (Order::Switch, "Tab", "play".to_owned()),
                (Order::PlayFromHere, "P", "play from cell".to_owned()),
                (Order::Rehearse, "V", "watch".to_owned()),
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

fn show_verdicts(world: &mut World) {
    let status = world.resource::<BuildView>();
    let verdict = match &status.ending {
        None => ("✗ Waiting for a file that can be read.".to_owned(), BAD),
        Some(_) if status.unreadable.is_some() => ("✗ This is the last save that could be read.".to_owned(), BAD),
        Some(ending) => match &ending.failure {
            Some(failure) => (format!("✗ This seed is refused: {}.", failure.cause.name()), BAD),
            None => ("✓ This seed is proved winnable.".to_owned(), GOOD),
        },
    };
    let name = shortened(status.level.as_ref().map_or("Workshop", |level| level.name()));
    let progress = world.get_resource::<Survey>().map(Survey::progress);
    refill::<Verdicts, _>(world, (name, verdict, progress), |panel, (name, (verdict, colour), progress)| {
        let title =
            Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), overflow: Overflow::clip(), ..default() };
        panel.spawn((
            row(3.0),
            children![
                (title, children![line(name, LARGE, GOLD)]),
                key(Order::Scroll(-ROWS_A_PAGE), "PgUp", ""),
                key(Order::Scroll(ROWS_A_PAGE), "PgDn", "")
            ],
        ));
        panel.spawn(label(verdict, NORMAL, *colour));
        let Some(Progress { tried, failures }) = progress else { return };
        let [passed, all] = [tried - failures.len() as u64, *tried].map(grouped);
        panel.spawn(match (*tried == survey::SEEDS, failures.is_empty()) {
            (true, true) => label(format!("✓ {passed} of {all} winnable"), NORMAL, GOOD),
            (true, false) => label(format!("✗ {passed} of {all} winnable"), NORMAL, BAD),
            (false, is_clean) => {
                label(format!("… {passed} of {all} winnable so far"), NORMAL, if is_clean { FAINT } else { BAD })
            }
        });
        if !failures.is_empty() {
            panel.spawn(shelf()).with_children(|shelf| {
                shelf.spawn(key(Order::NextFailingSeed, "X", "next failing seed"));
                for &(seed, _) in failures.iter().take(FAILURES_LISTED) {
                    shelf.spawn(key(Order::Seed(seed), &seed.to_string(), ""));
                }
            });
        }
    });
}
