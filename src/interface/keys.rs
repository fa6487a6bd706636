//! Keys to commands.

use bevy::ecs::message::MessageCursor;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::actions::may_repeat;
use super::bindings::BINDINGS;
use super::command::Command;
use super::dialog::Screen;
use super::screens;
use super::settings::Settings;
use crate::events::Mode;
use crate::grid::Direction::{East, North, South, West};
use crate::ui::{digit, is_a_shortcut, latest_state};

/// Reads messages, not the keyboard's state, so that quick presses keep their order and none is lost.
pub(super) fn read(world: &mut World, mut presses: Local<MessageCursor<KeyboardInput>>) {
    let presses: Vec<KeyboardInput> =
        presses.read(world.resource()).filter(|press| press.state.is_pressed()).cloned().collect();
    if presses.iter().any(|press| asks_for_full_screen(world, press)) {
        world.resource_mut::<Settings>().full_screen ^= true;
        return;
    }
    if *world.resource::<State<Mode>>().get() == Mode::Workshop || is_a_shortcut(world.resource()) {
        return;
    }
    for press in &presses {
        let screen = latest_state::<Screen>(world);
        let fixed = fixed(press, screen != Screen::Closed);
        if let Screen::Rebind(index) = screen
            && !matches!(fixed, Some(Command::Cancel | Command::Confirm))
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
        world.write_message_batch(command.filter(|&command| !press.repeat || may_repeat(world, command)));
    }
}

/// Alt+Enter, or F11 unless the player has another use for it.
fn asks_for_full_screen(world: &World, press: &KeyboardInput) -> bool {
    let keys = world.resource::<ButtonInput<KeyCode>>();
    let has_alt = keys.pressed(KeyCode::AltLeft) || keys.just_released(KeyCode::AltLeft);
    let is_free = || {
        world.resource::<Settings>().keys.command(press).is_none()
            && !matches!(latest_state::<Screen>(world), Screen::Rebind(_))
    };
    !press.repeat && (press.key_code == KeyCode::Enter && has_alt || press.key_code == KeyCode::F11 && is_free())
}

/// The keys that can't be rebound, so that the menus always work.
#[expect(clippy::wildcard_enum_match_arm, reason = "the enum is not ours")]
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
