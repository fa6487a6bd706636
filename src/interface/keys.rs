//! Keys to commands.

use bevy::ecs::message::MessageCursor;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::bindings::{BINDINGS, digit};
use super::dialog::Dialog;
use super::screens::Screen;
use super::settings::Settings;
use super::{Command, controls, screens};
use crate::events::Mode;
use crate::grid::Direction::East;
use crate::grid::Direction::North;
use crate::grid::Direction::South;
use crate::grid::Direction::West;

/// Reads messages, not the keyboard's state, so that quick presses keep their order and none is lost.
pub(super) fn read(world: &mut World, mut presses: Local<MessageCursor<KeyboardInput>>) {
    let presses: Vec<KeyboardInput> =
        presses.read(world.resource()).filter(|press| press.state.is_pressed()).cloned().collect();
    for press in presses.iter().filter(|_| *world.resource::<State<Mode>>().get() != Mode::Workshop).collect::<Vec<_>>()
    {
        let screen = world.get_resource::<Dialog>().map(|dialog| dialog.screen.clone());
        let fixed = fixed(press, screen.is_some());
        if let Some(Screen::Rebind(index)) =
            screen.filter(|_| !matches!(fixed, Some(Command::Cancel | Command::Confirm)))
        {
            let is_a_modifier = matches!(
                press.logical_key,
                Key::Shift | Key::Control | Key::Alt | Key::AltGraph | Key::Super | Key::Tab
            );
            if !is_a_modifier && !press.repeat && !matches!(fixed, Some(Command::UseSlot(_))) {
                world.resource_mut::<Settings>().keys.choose(&BINDINGS[index], press);
                screens::open_at(world, Screen::Keys, index);
            }
            continue;
        }
        let bound = world.resource::<Settings>().keys.command(press);
        // A digit's key may type a sign that is bound, as `?` and `-` are on some layouts.
        let command = if matches!(fixed, Some(Command::UseSlot(_))) {
            bound.filter(|bound| !matches!(bound, Command::Zoom(_))).or(fixed)
        } else {
            fixed.or(bound)
        };
        world.write_message_batch(command.filter(|&command| !press.repeat || controls::may_repeat(world, command)));
    }
}

/// The keys that can't be rebound, so that the menus always work.
fn fixed(press: &KeyboardInput, is_in_a_menu: bool) -> Option<Command> {
    Some(match press.key_code {
        KeyCode::Enter | KeyCode::NumpadEnter => Command::Confirm,
        KeyCode::Escape => Command::Cancel,
        KeyCode::Backspace if is_in_a_menu => Command::Erase,
        KeyCode::ArrowUp if is_in_a_menu => Command::Go(North),
        KeyCode::ArrowRight if is_in_a_menu => Command::Go(East),
        KeyCode::ArrowDown if is_in_a_menu => Command::Go(South),
        KeyCode::ArrowLeft if is_in_a_menu => Command::Go(West),
        _ => Command::UseSlot((digit(press)? as usize + 9) % 10),
    })
}
