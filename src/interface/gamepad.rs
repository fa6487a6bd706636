//! A gamepad's buttons and stick to commands.

use std::time::Duration;

use bevy::prelude::*;

use super::actions::may_repeat;
use super::command::Command;
use super::play_state::is_on_floor;
use crate::events::PuzzleAction;
use crate::grid::Direction;
use crate::runtime::Outlook;

const BUTTONS: [(GamepadButton, Command); 12] = [
    (GamepadButton::South, Command::Confirm),
    (GamepadButton::East, Command::Cancel),
    (GamepadButton::West, Command::Explore),
    (GamepadButton::North, Command::OpenInventory),
    (GamepadButton::LeftTrigger, Command::Query),
    (GamepadButton::RightTrigger, Command::Look),
    (GamepadButton::RightTrigger2, Command::ToWayDown),
    (GamepadButton::LeftTrigger2, Command::Puzzle(PuzzleAction::Undo)),
    (GamepadButton::LeftThumb, Command::Puzzle(PuzzleAction::Reset)),
    (GamepadButton::RightThumb, Command::Puzzle(PuzzleAction::Hint)),
    (GamepadButton::Select, Command::WholeMap),
    (GamepadButton::Start, Command::Cancel),
];
const FIRST_REPEAT: Duration = Duration::from_millis(350);
const REPEAT: Duration = Duration::from_millis(110);

/// What the stick or the d-pad is held to.
#[derive(Default)]
pub(super) struct Held {
    direction: Option<Direction>,
    until_it_repeats: Duration,
}

pub(super) fn read(world: &mut World, mut held: Local<Held>) {
    let mut commands: Vec<Command> = Vec::new();
    let mut tilt = Vec2::ZERO;
    // Every program gets a gamepad's input, so it is ignored while another window has the focus.
    let has_focus = world.query::<&Window>().iter(world).all(|window| window.focused);
    for pad in world.query::<&Gamepad>().iter(world).filter(|_| has_focus) {
        commands.extend(BUTTONS.iter().filter(|(button, _)| pad.just_pressed(*button)).map(|(_, command)| *command));
        let arrows =
            [GamepadButton::DPadUp, GamepadButton::DPadRight, GamepadButton::DPadDown, GamepadButton::DPadLeft]
                .into_iter()
                .zip([Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X]);
        // A tap that begins and ends within one frame counts too.
        tilt += pad.left_stick()
            + arrows
                .filter(|(button, _)| pad.pressed(*button) || pad.just_pressed(*button))
                .map(|(_, way)| way)
                .sum::<Vec2>();
    }
    // There is nothing to undo outside a puzzle, so there that button is her move.
    if !(is_on_floor(world) && Outlook::of(world).puzzle().is_some()) {
        for command in &mut commands {
            if *command == Command::Puzzle(PuzzleAction::Undo) {
                *command = Command::Feat;
            }
        }
    }
    let direction = direction_of(tilt, held.direction);
    held.until_it_repeats = held.until_it_repeats.saturating_sub(world.resource::<Time<Real>>().delta());
    if direction != held.direction {
        *held = Held { direction, until_it_repeats: FIRST_REPEAT };
        commands.extend(direction.map(Command::Go));
    } else if held.until_it_repeats.is_zero() {
        held.until_it_repeats = REPEAT;
        commands.extend(direction.map(Command::Go).filter(|&command| may_repeat(world, command)));
    }
    world.write_message_batch(commands);
}

/// It takes more to change the direction than to keep it, or a wavering thumb would take a step a frame.
fn direction_of(tilt: Vec2, held: Option<Direction>) -> Option<Direction> {
    const TO_BEGIN: f32 = 0.6;
    const TO_KEEP: f32 = 0.4;
    const FAVOUR: f32 = 1.5;
    let along = |&side: &Direction| {
        [tilt.y, tilt.x, -tilt.y, -tilt.x][side as usize] * if held == Some(side) { FAVOUR } else { 1.0 }
    };
    let most = Direction::ALL.into_iter().max_by(|one, other| along(one).total_cmp(&along(other)));
    most.filter(|_| tilt.length() > if most == held { TO_KEEP } else { TO_BEGIN })
}
