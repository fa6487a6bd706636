//! Moving through the open menu, and doing what its entry says.

use bevy::prelude::*;

use super::command::Command;
use super::dialog::{Dialog, MenuAction, Screen};
use super::settings::Settings;
use super::{packs, runs, screens};
use crate::cues::Cue;
use crate::events::Action;
use crate::grid::Direction;
use crate::ui::{erased, latest_state, moved_selection, set_state, with_digit};

pub(super) fn obey_in_dialog(world: &mut World, command: Command) {
    let screen = latest_state::<Screen>(world);
    let mut dialog = world.resource_mut::<Dialog>();
    let count = dialog.entries.len();
    let (mut steps, mut wraps) = (1, true);
    if let Command::Choose(index) = command {
        dialog.selected = index.min(count - 1);
    }
    let selected = dialog.entries[dialog.selected].action.clone();
    let action = match (command, &screen) {
        (Command::Go(Direction::North), _) => return dialog.selected = moved_selection(dialog.selected, -1, count),
        (Command::Go(Direction::South), _) => return dialog.selected = moved_selection(dialog.selected, 1, count),
        (Command::Go(side), _) if matches!(selected, MenuAction::Adjust(_)) => {
            (steps, wraps) = (if side == Direction::East { 1 } else { -1 }, false);
            Some(selected)
        }
        (Command::Confirm | Command::Choose(_), _) => Some(selected),
        (Command::UseSlot(slot), Screen::NewRun(course, seed) | Screen::Seed(course, seed)) => {
            Some(MenuAction::Open(Screen::NewRun(*course, with_digit(*seed, (slot as u64 + 1) % 10))))
        }
        (Command::Erase, Screen::NewRun(course, seed) | Screen::Seed(course, seed)) => {
            Some(MenuAction::Open(Screen::NewRun(*course, erased(*seed))))
        }
        (Command::UseSlot(slot), Screen::Inventory) => Some(MenuAction::Use(slot)),
        (Command::Cancel, _)
        | (Command::OpenInventory, Screen::Inventory)
        | (Command::History, Screen::History(_))
        | (Command::Help, Screen::Help)
        | (Command::Gifts, Screen::Gifts) => dialog.back.clone(),
        _ => None,
    };
    let (Some(action), index) = (action.filter(|action| *action != MenuAction::Stay), dialog.selected) else { return };
    set_state(world, Screen::Closed);
    world.write_message(Cue::Menu);
    match action {
        MenuAction::Close | MenuAction::Stay => {}
        MenuAction::Open(next) => {
            // Another digit, or another page, keeps the place in the list.
            let is_the_same = matches!(
                (&next, &screen),
                (Screen::Seed(..), Screen::Seed(..)) | (Screen::History(_), Screen::History(_))
            );
            screens::open_at(world, next, if is_the_same { index } else { 0 });
        }
        MenuAction::Use(slot) => _ = world.write_message(Command::UseSlot(slot)),
        MenuAction::Feat => _ = world.write_message(Command::Feat),
        MenuAction::Buy(ware) => _ = world.write_message(Action::Buy(ware)),
        MenuAction::Puzzle(action) => _ = world.write_message(Command::Puzzle(action)),
        MenuAction::Adjust(setting) => {
            world.resource_mut::<Settings>().adjust(setting, steps, wraps);
            screens::open_at(world, screen, index);
        }
        MenuAction::ResetKeys => {
            world.resource_mut::<Settings>().keys = default();
            screens::open_at(world, screen, index);
        }
        MenuAction::Begin(run) => runs::begin(world, run),
        MenuAction::Continue => runs::resume(world),
        MenuAction::TurnTo(pack) => packs::open(world, pack.as_deref()),
        MenuAction::Enter(mode) => runs::leave_for(world, mode),
        MenuAction::Quit => _ = world.write_message(AppExit::Success),
    }
}
