//! Draws the open menu.

use bevy::prelude::*;

use super::command::Command;
use super::dialog::{Dialog, Screen};
use crate::dungeon::Look;
use crate::grid::Direction;
use crate::rendering::PictureKey;
use crate::ui::{
    FAINT, GOLD, LARGE, MenuRow, NORMAL, SMALL, TEXT, button, column, cover, icon, label, latest_state, panel, picture,
    refill, row,
};

/// A longer list scrolls.
const ENTRIES_SHOWN: usize = 11;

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
    let heroine = (screen == Screen::Title).then(|| picture(world, PictureKey::Look(Look::Dot)));
    refill::<DialogNode, _>(world, (dialog, icons), |cover, (dialog, icons)| {
        let Some(dialog) = dialog else { return };
        let whole =
            Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() };
        let node = match heroine {
            Some(_) => Node { position_type: PositionType::Absolute, left: px(40), width: px(340), ..column(12.0) },
            None => {
                cover.spawn((whole, BackgroundColor(Color::srgba(0.0, 0.0, 0.0, 0.6))));
                Node { width: px(if dialog.text.len() > 7 { 760 } else { 560 }), ..column(8.0) }
            }
        };
        cover.spawn(panel(node)).with_children(|panel| {
            match &heroine {
                Some(image) => panel.spawn((row(10.0), children![icon(image, 64.0), label(&dialog.title, 48.0, GOLD)])),
                None => panel.spawn(label(&dialog.title, LARGE, GOLD)),
            };
            if !dialog.text.is_empty() {
                // A path has no spaces to break at.
                panel.spawn((
                    label(dialog.text.join("\n"), NORMAL, TEXT),
                    TextLayout::linebreak(LineBreak::WordOrCharacter),
                ));
            }
            panel.spawn(column(3.0)).with_children(|list| entries(list, dialog, icons));
            if dialog.entries.iter().any(|entry| !entry.about.is_empty()) {
                panel.spawn((
                    label(&dialog.entries[dialog.selected].about, NORMAL, TEXT),
                    Node { min_height: px(36), ..default() },
                ));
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

fn entries(list: &mut ChildSpawner, dialog: &Dialog, icons: &[Option<Handle<Image>>]) {
    let shown = if icons.iter().any(Option::is_some) { ENTRIES_SHOWN - 2 } else { ENTRIES_SHOWN + 1 };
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
