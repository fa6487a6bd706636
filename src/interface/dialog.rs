//! A question in the middle of the screen. While it is open, Dot doesn't move.

use bevy::prelude::*;

use super::widgets::{BORDER, FAINT, GOLD, LARGE, NORMAL, SMALL, TEXT, button, column, label, panel, refill, row};
use super::{Command, controls, runs};
use crate::campaign::{Run, Snapshot};
use crate::dungeon::Direction;

#[derive(Resource, Clone, PartialEq)]
pub(super) struct Dialog {
    title: String,
    text: Vec<String>,
    entries: Vec<Entry>,
    selected: usize,
}

#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub label: String,
    /// Shown while it is selected.
    pub about: String,
    pub deed: Deed,
}

#[derive(Clone, PartialEq)]
pub(super) enum Deed {
    Close,
    Use(usize),
    Begin(Run),
    Continue(Box<Snapshot>),
    Quit,
}

impl Entry {
    pub fn new(label: impl Into<String>, deed: Deed) -> Self {
        Self { label: label.into(), about: String::new(), deed }
    }
}

impl Dialog {
    /// The first entry is the one that Enter takes, so it must be one that loses nothing.
    pub fn new(title: impl Into<String>, text: Vec<String>, entries: Vec<Entry>) -> Self {
        Self { title: title.into(), text, entries, selected: 0 }
    }
}

#[derive(Component)]
pub(super) struct DialogNode;

pub(super) fn node() -> impl Bundle {
    let cover = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        justify_content: JustifyContent::Center,
        display: Display::None,
        ..row(0.0)
    };
    (
        DialogNode,
        cover,
        BackgroundColor(Color::srgba(0.0, 0.0, 0.0, 0.55)),
        Interaction::None,
        bevy::ui::FocusPolicy::Block,
    )
}

pub(super) fn obey(world: &mut World, command: Command) {
    let mut dialog = world.resource_mut::<Dialog>();
    let count = dialog.entries.len();
    let chosen = match command {
        Command::Go(Direction::North) => return dialog.selected = (dialog.selected + count - 1) % count,
        Command::Go(Direction::South) => return dialog.selected = (dialog.selected + 1) % count,
        Command::Confirm => Some(dialog.selected),
        Command::Choose(index) => Some(index),
        Command::UseSlot(slot) => dialog.entries.iter().position(|entry| entry.deed == Deed::Use(slot)),
        Command::Cancel | Command::OpenInventory => dialog.entries.iter().position(|entry| entry.deed == Deed::Close),
        _ => None,
    };
    let Some(deed) = chosen.and_then(|index| dialog.entries.get(index)).map(|entry| entry.deed.clone()) else { return };
    world.remove_resource::<Dialog>();
    match deed {
        Deed::Close => {}
        Deed::Use(slot) => controls::use_slot(world, slot),
        Deed::Begin(run) => run.begin(world),
        Deed::Continue(snapshot) => runs::resume(world, &snapshot),
        Deed::Quit => _ = world.write_message(AppExit::Success),
    }
}

pub(super) fn show(world: &mut World) {
    let looks = world.get_resource::<Dialog>().map(|dialog| {
        let labels: Vec<String> = dialog.entries.iter().map(|entry| entry.label.clone()).collect();
        (
            dialog.title.clone(),
            dialog.text.clone(),
            labels,
            dialog.selected,
            dialog.entries[dialog.selected].about.clone(),
        )
    });
    refill::<DialogNode, _>(world, looks, |cover, looks| {
        let Some((title, text, labels, selected, about)) = looks else { return };
        cover.spawn(panel(Node { width: px(560), max_width: percent(95), ..column(10.0) })).with_children(|panel| {
            panel.spawn(label(title, LARGE, GOLD));
            for line in text {
                // A path has no spaces to break at.
                panel.spawn((label(line, NORMAL, TEXT), TextLayout::linebreak(LineBreak::WordOrCharacter)));
            }
            panel.spawn(column(3.0)).with_children(|list| {
                for (index, entry) in labels.iter().enumerate() {
                    let is_selected = index == *selected;
                    let words = label(
                        format!("{} {entry}", if is_selected { '▶' } else { ' ' }),
                        NORMAL,
                        if is_selected { GOLD } else { TEXT },
                    );
                    let mut entry = list.spawn((
                        button(Command::Choose(index), Node { padding: UiRect::axes(px(8), px(3)), ..row(0.0) }),
                        children![words],
                    ));
                    entry.insert(BorderColor::all(if is_selected { GOLD } else { BORDER }));
                }
            });
            if !about.is_empty() {
                panel.spawn((label(about, NORMAL, TEXT), Node { min_height: px(36), ..default() }));
            }
            panel.spawn(label("↑ ↓ and Enter, or click", SMALL, FAINT));
        });
    });
}
