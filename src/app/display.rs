//! Starts the engine, or says in a line why it can't.

use std::panic::{self, AssertUnwindSafe};

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::tasks::block_on;
use bevy::window::WindowCloseRequested;
use bevy_ecs_tilemap::TilemapPlugin;

use super::rest;
use crate::rendering::{Pictures, lighting_plugin, paint_ahead};

const WITHOUT_ONE: &str = "`build`, `check`, `survey` and `bot` work without one";
const NAMES_ITS_DISPLAY: bool = cfg!(all(unix, not(target_os = "macos")));

pub(crate) fn start_engine() -> Result<App, String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_no_display = NAMES_ITS_DISPLAY && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    if has_no_display {
        return Err(format!(
            "there is no display to open a window on (neither DISPLAY nor WAYLAND_DISPLAY is set); {WITHOUT_ONE}"
        ));
    }

    // Bevy panics when the display refuses it or there is no GPU. Asking first would load the drivers twice.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let mut app = App::new();
    let outcome =
        panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins((engine(), TilemapPlugin, lighting_plugin))));
    panic::set_hook(hook);
    if let Err(panic) = outcome {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        return Err(format!("{}; {WITHOUT_ONE}", why_it_failed(cause.and_then(|cause| cause.lines().next()))));
    }
    app.add_plugins(rest::plugin)
        .add_systems(Update, quit_on_close)
        .add_systems(Last, paint_ahead.run_if(resource_exists::<Pictures>));
    #[cfg(unix)]
    app.add_plugins(super::desktop::quit_when_told_to);
    Ok(app)
}

fn why_it_failed(cause: Option<&str>) -> String {
    let cause = cause.unwrap_or("no cause was given");
    if !has_gpu() {
        "there is no GPU to draw with (on Linux, install a Vulkan driver such as mesa-vulkan-drivers)".to_owned()
    } else if NAMES_ITS_DISPLAY {
        format!("the display can't be opened (is the one that DISPLAY or WAYLAND_DISPLAY names running?): {cause}")
    } else {
        format!("the window can't be opened: {cause}")
    }
}

/// Sent before the frame's end, so that the run is saved in this frame.
fn quit_on_close(mut requests: MessageReader<WindowCloseRequested>, mut exit: MessageWriter<AppExit>) {
    exit.write_batch(requests.read().map(|_| AppExit::Success));
}

fn has_gpu() -> bool {
    let backends = WgpuSettings::default().backends.unwrap_or_default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    !block_on(instance.enumerate_adapters(backends)).is_empty()
}

fn engine() -> impl PluginGroup {
    let window = Window {
        title: "Dotdelve".to_owned(),
        // Desktops group windows, and choose their icons, by this.
        name: Some("dotdelve".to_owned()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 360.0, ..default() },
        ..default()
    };
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(ImagePlugin::default_nearest())
        // These two complain of a driver that isn't there, and of a desktop that doesn't say whether it is dark.
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off,sctk_adwaita=off".to_owned(), ..default() })
        // So that the first frame shown is a whole one.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
}
