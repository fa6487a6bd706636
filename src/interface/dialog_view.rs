//! Draws the open menu.

use bevy::prelude::*;

use super::command::Command;
use super::dialog::{Dialog, Screen};
use crate::grid::Direction;
use crate::rendering::PictureKey;
use crate::ui::{
    Crisp, FAINT, GOLD, LARGE, LORE, MenuRow, NORMAL, SMALL, TEXT, backdrop, button, column, cover, icon, label,
    latest_state, panel, picture, refill, row,
};

/// A longer list scrolls.
const ENTRIES_SHOWN: usize = 11;
/// A lower window gets tighter menus.
const TALL: f32 = 660.0;

#[derive(Component)]
struct DialogNode;

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((DialogNode, cover(), GlobalZIndex(10), Interaction::None, bevy::ui::FocusPolicy::Block));
}

pub(super) fn show(world: &mut World) {
    let screen = latest_state::<Screen>(world);
    let dialog = (screen != Screen::Closed).then(|| world.resource::<Dialog>().clone());
    let looks = dialog
        .iter()
        .flat_map(|dialog| &dialog.entries)
        .map(|entry| entry.look.clone().map(|look| picture(world, PictureKey::Look(look))));
    let icons: Vec<_> = looks.collect();
    let exhibits = dialog.as_ref().map(|dialog| dialog.exhibits.clone()).unwrap_or_default();
    let shelf: Vec<_> = exhibits.shelf.into_iter().map(|look| picture(world, PictureKey::Look(look))).collect();
    let banner = exhibits.picture.map(|name| picture(world, PictureKey::Sprite(name)));
    let pixels = banner
        .as_ref()
        .and_then(|image| world.resource::<Assets<Image>>().get(image))
        .map_or(Vec2::ONE, Image::size_f32);
    let height = world.query::<&Window>().iter(world).next().map_or(TALL, Window::height)
        / world.get_resource::<UiScale>().map_or(1.0, |scale| scale.0);
    let (is_the_title, is_tall) = (screen == Screen::Title, height >= TALL);
    refill::<DialogNode, _>(world, (dialog, icons, is_tall), |cover, (dialog, icons, _)| {
        let Some(dialog) = dialog else { return };
        let node = if is_the_title {
            Node { position_type: PositionType::Absolute, left: px(30), width: px(360), ..column(10.0) }
        } else {
            cover.spawn((backdrop(), BackgroundColor(Color::srgba(0.0, 0.0, 0.0, 0.75))));
            let is_wide = dialog.text.len() > 7 || !dialog.exhibits.table.is_empty();
            Node {
                width: px(if is_wide { 700 } else { 560 }),
                max_width: percent(100),
                ..column(if is_tall { 8.0 } else { 4.0 })
            }
        };
        let centred =
            Node { align_self: if banner.is_some() { AlignSelf::Center } else { AlignSelf::Auto }, ..default() };
        let padding = UiRect::axes(px(if is_the_title { 12 } else { 20 }), px(14));
        cover.spawn(panel(node.clone())).insert(Node { padding, ..node }).with_children(|panel| {
            if let Some(image) = banner {
                let wanted = (pixels.x * if is_tall || is_the_title { 3.0 } else { 2.0 }).min(336.0);
                panel.spawn((ImageNode::new(image), Crisp { pixels, wanted }, centred.clone()));
            }
            if !is_the_title {
                panel.spawn((label(&dialog.title, LARGE, GOLD), centred));
            }
            if !dialog.text.is_empty() {
                // A path has no spaces to break at.
                panel.spawn((
                    label(dialog.text.join("\n"), NORMAL, TEXT),
                    TextLayout::new(
                        if is_the_title { Justify::Center } else { Justify::Left },
                        LineBreak::WordOrCharacter,
                    ),
                ));
            }
            if !shelf.is_empty() {
                panel
                    .spawn(Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..row(2.0) })
                    .with_children(|row| {
                        for image in &shelf {
                            row.spawn(icon(image, 32.0));
                        }
                    });
            }
            table(panel, &dialog.exhibits.table);
            panel.spawn(column(3.0)).with_children(|list| entries(list, dialog, icons, is_tall));
            if dialog.entries.iter().any(|entry| !entry.about.is_empty()) {
                let side = if is_tall { 80.0 } else { 48.0 };
                let portrait = icons[dialog.selected].as_ref();
                let min_height = px(if icons.iter().any(Option::is_some) { side } else { 48.0 });
                panel.spawn(Node { min_height, ..row(12.0) }).with_children(|about| {
                    if let Some(image) = portrait {
                        about.spawn(icon(image, side));
                    }
                    about.spawn(label(&dialog.entries[dialog.selected].about, NORMAL, TEXT));
                });
            }
            panel.spawn(label(
                if dialog.back.is_some() {
                    "Arrows and Enter, or click. Esc goes back."
                } else {
                    "Arrows and Enter, or click."
                },
                SMALL,
                FAINT,
            ));
        });
    });
}

fn table(panel: &mut ChildSpawner, rows: &[Vec<String>]) {
    let Some(headings) = rows.first() else { return };
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::auto(headings.len() as u16),
        column_gap: px(10),
        row_gap: px(1),
        margin: px(4).vertical(),
        ..default()
    };
    panel.spawn(grid).with_children(|grid| {
        for (index, row) in rows.iter().enumerate() {
            for text in row {
                grid.spawn(label(text, NORMAL, if index == 0 { LORE } else { TEXT }));
            }
        }
    });
}

fn entries(list: &mut ChildSpawner, dialog: &Dialog, icons: &[Option<Handle<Image>>], is_tall: bool) {
    let shown =
        if icons.iter().any(Option::is_some) { ENTRIES_SHOWN - if is_tall { 1 } else { 3 } } else { ENTRIES_SHOWN + 1 };
    let first = dialog.selected.saturating_sub(shown / 2).min(dialog.entries.len().saturating_sub(shown));
    for (index, entry) in dialog.entries.iter().enumerate().skip(first).take(shown) {
        let (message, is_selected) = (Command::Choose(index), index == dialog.selected);
        MenuRow { message, text: &entry.label, value: &entry.value, image: icons[index].as_ref(), is_selected }
            .spawn(list);
    }
    if dialog.entries.len() > shown {
        let arrow = |direction, text: &'static str| {
            (
                button(
                    Command::Go(direction),
                    Node { flex_grow: 1.0, justify_content: JustifyContent::Center, ..default() },
                ),
                children![label(text, SMALL, FAINT)],
            )
        };
        list.spawn((row(3.0), children![arrow(Direction::North, "▲ up"), arrow(Direction::South, "▼ more")]));
    }
}
