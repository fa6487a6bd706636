//! Keys and a gamepad to orders.

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::bench::Bench;
use super::order::{Order, Pane, Popup, ROWS_A_PAGE};
use super::overlays::OverlayKind;
use crate::events::{LAST_STEP, Mode, PaceRequested};
use crate::grid::Direction::{East, North, South, West};
use crate::ui::{digit, is_a_shortcut, typed};

pub(super) fn read_keys(
    mut presses: MessageReader<KeyboardInput>,
    (mode, bench): (Res<State<Mode>>, Res<Bench>),
    (popup, keys): (Res<State<Popup>>, Res<ButtonInput<KeyCode>>),
    mut orders: MessageWriter<Order>,
) {
    // Keys come faster than frames, so each must find the popup as the one before left it.
    let mut popup = popup.get().clone();
    for press in presses.read().filter(|press| press.state.is_pressed() && !is_a_shortcut(&keys)) {
        let order = match mode.get() {
            Mode::Workshop if popup != Popup::Closed => popup.order_for(press, &bench),
            Mode::Workshop if press.repeat => held(press),
            Mode::Workshop => held(press).or_else(|| tapped(press, &bench)),
            Mode::Play if !press.repeat && press.key_code == KeyCode::Tab => Some(Order::Switch),
            Mode::Play if !press.repeat && press.key_code == KeyCode::F2 => Some(Order::Reveal),
            Mode::Play | Mode::Title => None,
        };
        if let Some(order) = order {
            popup = if let Order::Open(next) = &order { next.clone() } else { Popup::Closed };
            orders.write(order);
        }
    }
}

/// A gamepad can only go back, so that a player who opened the workshop with one can leave it again.
pub(super) fn read_gamepads(pads: Query<&Gamepad>, windows: Query<&Window>, mut orders: MessageWriter<Order>) {
    if windows.iter().all(|window| window.focused)
        && pads.iter().any(|pad| pad.any_just_pressed([GamepadButton::East, GamepadButton::Start]))
    {
        orders.write(Order::Back);
    }
}

/// The keys that repeat.
fn held(press: &KeyboardInput) -> Option<Order> {
    Some(match (press.key_code, typed(press).as_str()) {
        (KeyCode::ArrowRight, _) | (_, ".") => Order::Pace(PaceRequested::Step(1)),
        (KeyCode::ArrowLeft, _) | (_, ",") => Order::Pace(PaceRequested::Step(-1)),
        (KeyCode::ArrowDown, _) => Order::Pace(PaceRequested::Slower),
        (KeyCode::ArrowUp, _) => Order::Pace(PaceRequested::Faster),
        (KeyCode::PageUp, _) => Order::Scroll(-ROWS_A_PAGE),
        (KeyCode::PageDown, _) => Order::Scroll(ROWS_A_PAGE),
        (_, "[") => Order::Deeper(-1),
        (_, "]") => Order::Deeper(1),
        _ if digit(press).is_some() => return None,
        (_, "+" | "=") => Order::ZoomIn,
        (_, "-") => Order::ZoomOut,
        (_, "w") => Order::Pan(North),
        (_, "a") => Order::Pan(West),
        (_, "s") => Order::Pan(South),
        (_, "d") => Order::Pan(East),
        _ => return None,
    })
}

fn tapped(press: &KeyboardInput, bench: &Bench) -> Option<Order> {
    Some(match (press.key_code, typed(press).as_str()) {
        (KeyCode::Space, _) => Order::Pace(PaceRequested::PlayOrPause),
        (KeyCode::Home, _) => Order::Pace(PaceRequested::StopAt(0)),
        (KeyCode::End, _) => Order::Pace(PaceRequested::StopAt(LAST_STEP)),
        (KeyCode::Tab, _) => Order::Switch,
        (KeyCode::Escape, _) => Order::Back,
        (_, "r") => Order::Pace(PaceRequested::Again),
        (_, "c") => Order::Fold(Pane::Source),
        (_, "h") => Order::Fold(Pane::Figures),
        (_, "m") => Order::FoldMessages,
        (_, "o") => Order::Edit,
        (_, "f") => Order::Fit,
        (_, "n") => Order::NewSeed,
        (_, "x") => Order::NextFailingSeed,
        (_, "p") => Order::PlayFromHere,
        (_, "v") => Order::Walkthrough,
        (_, "t") => Order::Open(Popup::Seed(None)),
        (_, "z") => Order::Open(Popup::Depth(None)),
        (_, "l") => Order::Open(Popup::Levels(0)),
        (_, "g") => Order::Open(Popup::gallery(bench)),
        (_, "e") => Order::Open(Popup::Export(0)),
        _ => Order::Toggle(*OverlayKind::ALL.get(digit(press)?.checked_sub(1)? as usize)?),
    })
}
