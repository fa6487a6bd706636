//! A menu in the middle of the screen. While it is open, Dot doesn't move.

use bevy::prelude::*;

use super::screens::Screen;
use super::settings::{Setting, Settings};
use super::widgets::{
    BORDER, FAINT, GOLD, LARGE, NORMAL, SMALL, TEXT, button, column, icon, label, panel, picture, refill, row,
};
use super::{Command, controls, runs, screens};
use crate::campaign::Run;
use crate::cues::Cue;
use crate::dungeon::Look;
use crate::events::Mode;
use crate::grid::Direction;
use crate::rendering::PictureKey;

/// A longer list scrolls.
const ENTRIES_SHOWN: usize = 11;

#[derive(Resource, Clone, PartialEq)]
pub(super) struct Dialog {
    pub screen: Screen,
    pub title: String,
    pub text: Vec<String>,
    /// The first is the one that Enter takes, so it must be one that loses nothing.
    pub entries: Vec<Entry>,
    pub selected: usize,
    /// What Esc does.
    pub back: Option<Deed>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub label: String,
    /// Shown at the right.
    pub value: String,
    pub look: Option<Look>,
    /// Shown while it is selected.
    pub about: String,
    pub deed: Deed,
}

#[derive(Clone, PartialEq)]
pub(super) enum Deed {
    Close,
    Open(Screen),
    Use(usize),
    Adjust(Setting),
    ResetKeys,
    Begin(Run),
    Continue,
    Enter(Mode),
    Quit,
}

impl Entry {
    pub fn new(label: impl Into<String>, deed: Deed) -> Self {
        Self { label: label.into(), value: String::new(), look: None, about: String::new(), deed }
    }
}

#[derive(Component)]
struct DialogNode;

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((
        DialogNode,
        super::widgets::cover(),
        GlobalZIndex(10),
        Interaction::None,
        bevy::ui::FocusPolicy::Block,
    ));
}

pub(super) fn obey(world: &mut World, command: Command) {
    let mut dialog = world.resource_mut::<Dialog>();
    let count = dialog.entries.len();
    let (mut steps, mut wraps) = (1, true);
    if let Command::Choose(index) = command {
        dialog.selected = index.min(count - 1);
    }
    let selected = dialog.entries[dialog.selected].deed.clone();
    let deed = match (command, &dialog.screen) {
        (Command::Go(Direction::North), _) => return dialog.selected = (dialog.selected + count - 1) % count,
        (Command::Go(Direction::South), _) => return dialog.selected = (dialog.selected + 1) % count,
        (Command::Go(side), _) if matches!(selected, Deed::Adjust(_)) => {
            (steps, wraps) = (if side == Direction::East { 1 } else { -1 }, false);
            Some(selected)
        }
        (Command::Confirm | Command::Choose(_), _) => Some(selected),
        (Command::UseSlot(slot), Screen::NewRun(course, seed) | Screen::Seed(course, seed)) => {
            Some(Deed::Open(Screen::NewRun(*course, screens::with_digit(*seed, (slot as u64 + 1) % 10))))
        }
        (Command::Erase, Screen::NewRun(course, seed) | Screen::Seed(course, seed)) => {
            Some(Deed::Open(Screen::NewRun(*course, screens::erased(*seed))))
        }
        (Command::UseSlot(slot), Screen::Inventory) => Some(Deed::Use(slot)),
        (Command::Cancel, _)
        | (Command::OpenInventory, Screen::Inventory)
        | (Command::History, Screen::History(_))
        | (Command::Help, Screen::Help) => dialog.back.clone(),
        _ => None,
    };
    let (Some(deed), screen, index) = (deed, dialog.screen.clone(), dialog.selected) else { return };
    world.remove_resource::<Dialog>();
    world.write_message(Cue::Menu);
    match deed {
        Deed::Close => {}
        Deed::Open(next) => {
            // Another digit, or another page, keeps the place in the list.
            let is_the_same = matches!(
                (&next, &screen),
                (Screen::Seed(..), Screen::Seed(..)) | (Screen::History(_), Screen::History(_))
            );
            screens::open_at(world, next, if is_the_same { index } else { 0 });
        }
        Deed::Use(slot) => controls::use_slot(world, slot),
        Deed::Adjust(setting) => {
            world.resource_mut::<Settings>().adjust(setting, steps, wraps);
            screens::open_at(world, screen, index);
        }
        Deed::ResetKeys => {
            world.resource_mut::<Settings>().keys = default();
            screens::open_at(world, screen, index);
        }
        Deed::Begin(run) => runs::begin(world, run),
        Deed::Continue => runs::resume(world),
        Deed::Enter(mode) => runs::leave_for(world, mode),
        Deed::Quit => _ = world.write_message(AppExit::Success),
    }
}

pub(super) fn show(world: &mut World) {
    let dialog = world.get_resource::<Dialog>().cloned();
    let looks = dialog
        .iter()
        .flat_map(|dialog| &dialog.entries)
        .map(|entry| entry.look.clone().map(|look| picture(world, PictureKey::Look(look))));
    let icons: Vec<_> = looks.collect();
    let heroine = dialog
        .as_ref()
        .filter(|dialog| dialog.screen == Screen::Title)
        .map(|_| picture(world, PictureKey::Look(Look::Dot)));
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
        let (mark, colour) = if index == dialog.selected { ('▶', GOLD) } else { (' ', TEXT) };
        let node = Node { padding: UiRect::axes(px(8), px(if icons[index].is_some() { 0 } else { 3 })), ..row(6.0) };
        let mut line = list.spawn(button(Command::Choose(index), node));
        line.insert(BorderColor::all(if index == dialog.selected { GOLD } else { BORDER })).with_children(|line| {
            line.spawn((label(mark, NORMAL, colour), TextLayout::no_wrap(), Node { width: px(10), ..default() }));
            icons[index].iter().for_each(|image| _ = line.spawn(icon(image, 32.0)));
            line.spawn((
                label(&entry.label, NORMAL, colour),
                TextLayout::no_wrap(),
                Node { flex_grow: 1.0, ..default() },
            ));
            line.spawn((label(&entry.value, NORMAL, colour), TextLayout::no_wrap()));
        });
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
