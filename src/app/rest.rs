//! Lets the window sleep while nothing happens in it, or while it is minimized.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::input::gamepad::GamepadEvent;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings, WinitUserEvent};

use crate::events::{Bell, FloorEntered, LayoutChanged};
use crate::runtime::TurnTaken;

#[derive(Clone, Copy)]
struct Habit {
    /// Longer than any effect lasts. Breathing and the lantern's flicker stop after it.
    stays_up: Duration,
    sleeps: Duration,
}

const USUAL: Habit = Habit { stays_up: Duration::from_secs(2), sleeps: Duration::from_secs(2) };
/// A gamepad can't wake the window: it has to be asked.
const WITH_A_GAMEPAD: Habit = Habit { stays_up: Duration::from_secs(30), sleeps: Duration::from_millis(250) };

#[derive(Resource, Clone, Default)]
struct HasRung(Arc<AtomicBool>);

pub(super) fn plugin(app: &mut App) {
    let (proxy, has_rung) = ((**app.world().resource::<EventLoopProxyWrapper>()).clone(), HasRung::default());
    app.insert_resource(has_rung.clone()).add_systems(Last, rest).insert_resource(Bell(Some(Arc::new(move || {
        has_rung.0.store(true, Ordering::Relaxed);
        // It fails only once the window has closed.
        _ = proxy.send_event(WinitUserEvent::WakeUp);
    }))));
}

fn rest(
    _: NonSendMarker,
    (time, has_rung, gamepads): (Res<Time<Real>>, Res<HasRung>, Query<&Gamepad>),
    (mut events, mut pushes): (MessageReader<WindowEvent>, MessageReader<GamepadEvent>),
    (mut layouts, mut floors, mut turns): (
        MessageReader<LayoutChanged>,
        MessageReader<FloorEntered>,
        MessageReader<TurnTaken>,
    ),
    mut settings: ResMut<WinitSettings>,
    mut last_stir: Local<Duration>,
) {
    // Raw mouse motion is reported even while the mouse is outside the window, so it must not keep the window awake.
    let inputs = events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count();
    if has_rung.0.swap(false, Ordering::Relaxed)
        || inputs + pushes.read().count() + layouts.read().count() + floors.read().count() + turns.read().count() > 0
    {
        *last_stir = time.elapsed();
    }
    let is_minimized =
        WINIT_WINDOWS.with_borrow(|all| all.windows.values().any(|window| window.is_minimized() == Some(true)));
    let habit = if gamepads.is_empty() || is_minimized { USUAL } else { WITH_A_GAMEPAD };
    let mode = match is_minimized || time.elapsed() > *last_stir + habit.stays_up {
        true => UpdateMode::reactive_low_power(habit.sleeps),
        false => UpdateMode::Continuous,
    };
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
