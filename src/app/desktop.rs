//! Keeps the run safe from what desktops do to a window: a monitor that goes, or an end with no warning.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{ExitSystems, Monitor, OnMonitor, PrimaryMonitor, WindowFocused};

use crate::campaign::{flush, flush_and_wait};
use crate::runtime::TurnTaken;

/// Less than the window stays awake for.
const REST_BEFORE_SAVING: Duration = Duration::from_millis(1500);
/// The rest is for a title bar and a task bar.
const MOST_OF_THE_MONITOR: f32 = 0.88;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WindowFocused>()
        .add_observer(outlive_the_monitor)
        .add_systems(Update, fit_the_monitor)
        .add_systems(Last, flush.run_if(has_come_to_rest))
        .configure_sets(Last, ExitSystems.before(flush_and_wait));
}

/// Bevy despawns a window with its monitor, as when a laptop's lid is closed.
fn outlive_the_monitor(added: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(added.entity).try_remove::<OnMonitor>();
}

/// A shutdown or Cmd+Q gives no time to save, so that is done whenever the player stops or looks away.
fn has_come_to_rest(
    (mut turns, mut focus): (MessageReader<TurnTaken>, MessageReader<WindowFocused>),
    time: Res<Time<Real>>,
    mut last_turn: Local<Option<Duration>>,
) -> bool {
    if turns.read().count() > 0 {
        *last_turn = Some(time.elapsed());
    }
    let has_lost_focus = focus.read().filter(|change| !change.focused).count() > 0;
    last_turn.take_if(|last| has_lost_focus || time.elapsed() > *last + REST_BEFORE_SAVING).is_some()
}

/// Once, since after that the size is the player's.
fn fit_the_monitor(
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    mut window: Single<&mut Window>,
    mut is_done: Local<bool>,
) {
    // Wayland names no primary one.
    let Some((monitor, _)) = monitors.iter().max_by_key(|(_, is_primary)| *is_primary).filter(|_| !*is_done) else {
        return;
    };
    *is_done = true;
    if let Some(size) = fitted(window.size(), monitor.physical_size().as_vec2(), monitor.scale_factor as f32) {
        window.resolution.set(size.x, size.y);
    }
}

/// None if it fits. A screen of just the window's pixels was made for it.
fn fitted(window: Vec2, monitor: Vec2, scale: f32) -> Option<Vec2> {
    let share = (monitor / scale * MOST_OF_THE_MONITOR / window).min_element();
    (share < 1.0 && monitor != window && monitor.min_element() > 0.0).then(|| (window * share).round())
}

/// Bevy takes only Ctrl+C for a wish to quit.
#[cfg(unix)]
pub(super) fn quit_when_told_to(app: &mut App) {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    let bell = app.world().resource::<crate::events::Bell>().clone();
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP]) else { return };
    std::thread::spawn(move || {
        for _ in signals.forever() {
            bevy::app::TerminalCtrlCHandlerPlugin::gracefully_exit();
            bell.ring();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_fits_a_scaled_laptop_and_is_left_alone_on_a_larger_screen() {
        let (window, monitor) = (Vec2::new(1280.0, 720.0), Vec2::new(1920.0, 1080.0));
        assert_eq!([1.0, 1.5].map(|scale| fitted(window, monitor, scale)), [None, Some(Vec2::new(1126.0, 634.0))]);
    }
}
