//! Keys to commands.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::Command;
use crate::dungeon::Direction::{East, North, South, West};
use crate::runtime::{Outlook, Sight};

/// Reads messages, not the keyboard's state, so that quick presses keep their order and none is lost.
pub(super) fn read(world: &mut World, mut presses: Local<bevy::ecs::message::MessageCursor<KeyboardInput>>) {
    let presses: Vec<&KeyboardInput> =
        presses.read(world.resource()).filter(|press| press.state.is_pressed()).collect();
    // A held key repeats only steps and waits, and stops at danger.
    let is_safe =
        || world.contains_resource::<Sight>() && !Outlook::of(world).sightings().any(|sighting| sighting.is_hunting());
    let commands = presses.into_iter().filter_map(|press| {
        command(press)
            .filter(|command| !press.repeat || (matches!(command, Command::Go(_) | Command::Wait) && is_safe()))
    });
    let commands: Vec<Command> = commands.collect();
    world.write_message_batch(commands);
}

/// WASD, the digits and the keypad go by where the key is; letters that stand for something, by what it types.
fn command(press: &KeyboardInput) -> Option<Command> {
    use KeyCode::{Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9};
    let typed = match &press.logical_key {
        Key::Character(text) => text.to_lowercase(),
        _ => String::new(),
    };
    let slot = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]
        .iter()
        .position(|&digit| digit == press.key_code);
    Some(match (press.key_code, typed.as_str()) {
        (_, "?") => Command::Query,
        (_, ">") => Command::ToWayDown,
        (KeyCode::ArrowUp | KeyCode::KeyW | KeyCode::Numpad8, _) => Command::Go(North),
        (KeyCode::ArrowRight | KeyCode::KeyD | KeyCode::Numpad6, _) => Command::Go(East),
        (KeyCode::ArrowDown | KeyCode::KeyS | KeyCode::Numpad2, _) => Command::Go(South),
        (KeyCode::ArrowLeft | KeyCode::KeyA | KeyCode::Numpad4, _) => Command::Go(West),
        (_, "k") => Command::Go(North),
        (_, "l") => Command::Go(East),
        (_, "j") => Command::Go(South),
        (_, "h") => Command::Go(West),
        (KeyCode::Space | KeyCode::Numpad5, _) | (_, ".") => Command::Wait,
        (KeyCode::Enter | KeyCode::NumpadEnter, _) => Command::Confirm,
        (KeyCode::Escape, _) => Command::Cancel,
        (_, "x") => Command::Explore,
        (_, "i") => Command::OpenInventory,
        _ => Command::UseSlot(slot?),
    })
}
