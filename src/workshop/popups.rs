//! What opens over the map: a number to type, a list to pick from, or the gallery.

use std::path::Path;

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::bench::{Bench, Floors};
use super::buttons::key;
use super::gallery;
use super::gallery::{Gallery, Thumbnail};
use super::order::{Order, Popup};
use crate::data::{DataFile, built_in_levels};
use crate::export::Format;
use crate::rendering::MapArea;
use crate::ui::{
    BAD, FAINT, Frame, GOLD, GOOD, LARGE, MenuRow, PANEL, SMALL, button, column, digit, erased, filling, label,
    latest_state, line, moved_selection, panel, refill, row, typed, with_digit,
};

const LEVELS_A_COLUMN: usize = 11;
/// Around a picture that is not of its card's shape.
const ROCK: Color = Color::srgb_u8(13, 11, 20);
const MOST_LEVELS: usize = 4 * LEVELS_A_COLUMN;

#[derive(Component)]
pub(super) struct Cover;

impl Popup {
    pub fn gallery(bench: &Bench) -> Self {
        Self::Gallery { first: bench.seed, selected: 0 }
    }

    /// What can be picked, and what each entry orders.
    fn entries(&self, bench: &Bench) -> Vec<(String, Order)> {
        match *self {
            Self::Closed => Vec::new(),
            Self::Seed(seed) => vec![("Build this seed".to_owned(), seed.map_or(Order::Back, Order::Seed))],
            Self::Depth(depth) => {
                let floors = depth.map_or(0, |depth| depth.min(i32::MAX as u64) as i64 - i64::from(bench.depth));
                vec![("Build at this depth".to_owned(), Order::Deeper(floors as i32))]
            }
            Self::Levels(_) => {
                let floors = bench.floors.iter().flat_map(Floors::listed).map(|(depth, level)| {
                    let name: String = stem(level).chars().take(16).collect();
                    (format!("{depth}: {name}"), Order::LoadFloor(level.clone(), depth))
                });
                let is_a_floor = |name: &&str| {
                    bench.floors.iter().flat_map(|floors| floors.campaign.levels()).any(|level| stem(level) == *name)
                };
                let others = built_in_levels().filter(|name| !is_a_floor(name));
                floors
                    .chain(others.map(|name| (name.to_owned(), Order::Load(bench.data.built_in(name).into()))))
                    .take(MOST_LEVELS)
                    .collect()
            }
            Self::Export(_) => {
                let formats = [
                    ("PNG: the map at this step, in the game's art", Format::Png),
                    ("GIF: the whole build, step by step", Format::Gif),
                    ("Tiled: a .tmj map, with its tiles beside it", Format::Tiled),
                ];
                formats.map(|(text, format)| (text.to_owned(), Order::Export(format))).into()
            }
            Self::Gallery { first, .. } => (0..gallery::SEEDS as u64)
                .map(|index| first.wrapping_add(index))
                .map(|seed| (format!("seed {seed}"), Order::Seed(seed)))
                .collect(),
        }
    }

    fn selected(&self) -> usize {
        match *self {
            Self::Levels(selected) | Self::Export(selected) | Self::Gallery { selected, .. } => selected,
            Self::Closed | Self::Seed(_) | Self::Depth(_) => 0,
        }
    }

    pub fn order_for(&self, press: &KeyboardInput, bench: &Bench) -> Option<Order> {
        let mut entries = self.entries(bench);
        #[expect(clippy::wildcard_enum_match_arm, reason = "the enum is not ours")]
        let [across, down] = match press.key_code {
            KeyCode::Escape => return Some(Order::Back),
            KeyCode::Enter | KeyCode::NumpadEnter => return Some(entries.swap_remove(self.selected()).1),
            KeyCode::ArrowLeft => [-1, 0],
            KeyCode::ArrowRight => [1, 0],
            KeyCode::ArrowUp => [0, -1],
            KeyCode::ArrowDown => [0, 1],
            _ => [0, 0],
        };
        let moved = |by: isize| moved_selection(self.selected(), by, entries.len());
        let edited = |number| match digit(press).or_else(|| typed(press).parse().ok()) {
            Some(digit) => with_digit(number, digit),
            None if press.key_code == KeyCode::Backspace => erased(number),
            None => number,
        };
        Some(Order::Open(match *self {
            Self::Closed => return None,
            Self::Seed(seed) => Self::Seed(edited(seed)),
            Self::Depth(depth) => Self::Depth(edited(depth)),
            Self::Levels(_) => Self::Levels(moved(down + across * LEVELS_A_COLUMN as isize)),
            Self::Export(_) => Self::Export(moved(down)),
            Self::Gallery { .. } if typed(press) == "g" => return Some(Order::Back),
            Self::Gallery { first, selected } if typed(press) == "n" => next_page(first, selected),
            Self::Gallery { first, .. } => {
                Self::Gallery { first, selected: moved(across + down * bench.gallery_columns as isize) }
            }
        }))
    }
}

fn stem(level: &DataFile) -> String {
    Path::new(&level.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn next_page(first: u64, selected: usize) -> Popup {
    Popup::Gallery { first: first.wrapping_add(gallery::SEEDS as u64), selected }
}

pub(super) fn update(world: &mut World) {
    let popup = latest_state::<Popup>(world);
    let entries = popup.entries(world.resource());
    let mut areas = world.query_filtered::<&ComputedNode, With<MapArea>>();
    let area = areas.iter(world).next().map_or(Vec2::ZERO, |area| area.size() * area.inverse_scale_factor());
    let columns = if area.y > area.x { 3 } else { 4 };
    world.resource_mut::<Bench>().gallery_columns = columns;
    let thumbnails = world.get_resource::<Gallery>().map(|gallery| gallery.thumbnails.clone()).unwrap_or_default();
    refill::<Cover, _>(world, (popup, entries, thumbnails, area), |cover, (popup, entries, thumbnails, _)| {
        let typing = |number: Option<u64>| format!("{}▏", number.map(|number| number.to_string()).unwrap_or_default());
        let (title, hint) = match *popup {
            Popup::Closed => return,
            Popup::Seed(seed) => (format!("Seed: {}", typing(seed)), "Type digits, then Enter."),
            Popup::Depth(depth) => (format!("Depth: {}", typing(depth)), "Type digits, then Enter."),
            Popup::Levels(_) => ("Levels".to_owned(), "Or drop a level, a campaign or a pack on the window."),
            Popup::Export(_) => ("Export".to_owned(), "It is written to the working folder."),
            Popup::Gallery { first, selected } => {
                return show_gallery(cover, next_page(first, selected), entries, thumbnails, columns, area);
            }
        };
        cover.spawn(panel(Node { min_width: px(340), ..column(8.0) })).with_children(|panel| {
            panel.spawn(line(title, LARGE, GOLD));
            panel.spawn(Node { column_gap: px(4), ..default() }).with_children(|columns| {
                for (number, entries) in entries.chunks(LEVELS_A_COLUMN).enumerate() {
                    columns.spawn(Node { flex_grow: 1.0, ..column(3.0) }).with_children(|list| {
                        for (index, (text, order)) in (number * LEVELS_A_COLUMN..).zip(entries) {
                            let is_selected = index == popup.selected();
                            MenuRow { message: order.clone(), text, value: "", image: None, is_selected }.spawn(list);
                        }
                    });
                }
            });
            panel.spawn((
                row(8.0),
                children![
                    (line(hint, SMALL, FAINT), Node { flex_grow: 1.0, ..default() }),
                    key(Order::Back, "Esc", "back")
                ],
            ));
        });
    });
}

fn show_gallery(
    cover: &mut ChildSpawner,
    next: Popup,
    entries: &[(String, Order)],
    thumbnails: &[Thumbnail],
    columns: usize,
    area: Vec2,
) {
    // What a card has left for its picture, after the gaps, its frame and its caption.
    let cards = Vec2::new(columns as f32, (gallery::SEEDS / columns) as f32);
    let room = ((area - Vec2::new(8.0, 34.0)) / cards - Vec2::new(14.0, 30.0)).max(Vec2::ONE);
    let whole = Node { width: percent(100), height: percent(100), padding: px(6).all(), ..column(4.0) };
    cover.spawn((whole, BackgroundColor(PANEL))).with_children(|grid| {
        for (number, entries) in entries.chunks(columns).enumerate() {
            grid.spawn(filling(Node { column_gap: px(4), ..default() })).with_children(|shelf| {
                for (index, (text, order)) in (number * columns..).zip(entries) {
                    let frame = button(
                        order.clone(),
                        filling(Node {
                            padding: px(3).all(),
                            align_items: AlignItems::Center,
                            overflow: Overflow::clip(),
                            ..column(2.0)
                        }),
                    );
                    let mut frame = shelf.spawn(frame);
                    frame.insert(Frame::of_a_button(index == next.selected()));
                    let Some(Thumbnail { image, size, failure }) = thumbnails.get(index) else { continue };
                    let fitted = *size * (room / *size).min_element();
                    let picture = Node { width: px(fitted.x), height: px(fitted.y), flex_shrink: 0.0, ..default() };
                    let holder =
                        filling(Node { width: percent(100), justify_content: JustifyContent::Center, ..row(0.0) });
                    frame
                        .with_child((
                            holder,
                            BackgroundColor(ROCK),
                            children![(ImageNode::new(image.clone()), picture)],
                        ))
                        .with_child(match failure {
                            None => label(format!("✓ {text}"), SMALL, GOOD),
                            Some(cause) => label(format!("✗ {text}: {}", cause.name()), SMALL, BAD),
                        });
                }
            });
        }
        let hint =
            (line("Click one, or use the arrows and Enter.", SMALL, FAINT), Node { flex_grow: 1.0, ..default() });
        grid.spawn((
            row(4.0),
            children![hint, key(Order::Open(next), "N", "next twelve"), key(Order::Back, "Esc", "back")],
        ));
    });
}
