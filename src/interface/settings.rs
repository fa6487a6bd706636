//! The player's settings: their file, and what they change.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowMode;
use serde::{Deserialize, Serialize};

use super::bindings::Keys;
use crate::campaign::{Forgiving, Writer};
use crate::data::{set_aside, write_whole};
use crate::events::Tone;
use crate::rendering::Lens;
use crate::sound::{Loudness, MusicLoudness};

const FILE: &str = "settings.ron";
const VERSION: u32 = 1;
/// The interface is laid out for the first size, and still fits the second.
const LAID_OUT_FOR: Vec2 = Vec2::new(1280.0, 720.0);
const STILL_FITS: Vec2 = Vec2::new(960.0, 540.0);

/// The file holds just this. It changes only by gaining fields.
#[derive(Resource, Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    pub full_screen: bool,
    /// In percent.
    interface_scale: i32,
    /// In percent.
    volume: i32,
    /// In percent, of the music alone.
    #[serde(skip_serializing_if = "is_the_usual_music")]
    music: i32,
    muted: bool,
    less_motion: bool,
    forgiving: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) allows_skipping: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) skips_lessons: bool,
    /// Steps in or out from what suits the window.
    zoom: i32,
    pub(super) keys: Keys,
}

fn is_the_usual_music(percent: &i32) -> bool {
    *percent == Settings::default().music
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            full_screen: false,
            interface_scale: 100,
            volume: 70,
            music: 50,
            muted: false,
            less_motion: false,
            forgiving: false,
            allows_skipping: false,
            skips_lessons: false,
            zoom: 0,
            keys: Keys::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SettingRow {
    FullScreen,
    InterfaceScale,
    Zoom,
    Volume,
    Music,
    Mute,
    LessMotion,
    Forgiving,
    Skipping,
    /// It is in the menu of a new game, and not among the others.
    Lessons,
}

impl SettingRow {
    pub const ALL: [Self; 9] = [
        Self::FullScreen,
        Self::InterfaceScale,
        Self::Zoom,
        Self::Volume,
        Self::Music,
        Self::Mute,
        Self::LessMotion,
        Self::Forgiving,
        Self::Skipping,
    ];
}

/// Absent where the file must not be written.
#[derive(Resource)]
pub(super) struct SettingsFile(PathBuf);

impl Settings {
    /// Puts the settings in the world. Gives a message if it had to fall back on the defaults.
    pub(crate) fn load(world: &mut World, folder: Option<&Path>) -> Option<String> {
        #[derive(Deserialize)]
        #[serde(rename = "Settings")]
        struct Version {
            version: u32,
        }
        world.init_resource::<Self>();
        let path = folder?.join(FILE);
        let fallback = |why: String| Some(format!("The settings in {} {why}. The defaults are used.", path.display()));
        let text = match fs::read(&path) {
            Ok(bytes) => encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
            Err(error) if error.kind() == ErrorKind::NotFound => "()".to_owned(),
            Err(error) => return fallback(format!("can't be read: {error}")),
        };
        if ron::from_str::<Version>(&text).is_ok_and(|file| file.version > VERSION) {
            return fallback("are from a newer Dotdelve, and are left untouched".to_owned());
        }
        let outcome = ron::from_str::<Self>(&text).map(|settings| world.insert_resource(settings));
        if outcome.is_ok() || set_aside(&path).is_ok() {
            world.insert_resource(SettingsFile(path.clone()));
        }
        outcome.err().and_then(|error| fallback(format!("are damaged ({error}), and are set aside")))
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let text =
            ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().new_line("\n")).map_err(io::Error::other)?;
        write_whole(path, text.as_bytes())
    }

    /// Moves a setting by `steps`. With `wraps`, as for a click, it comes round again from its end.
    pub(super) fn adjust(&mut self, setting: SettingRow, steps: i32, wraps: bool) {
        let slide = |value: &mut i32, stride: i32, least: i32, most: i32| {
            let moved = (*value).clamp(least, most) + steps * stride;
            *value = if wraps && moved > most { least } else { moved.clamp(least, most) };
        };
        match setting {
            SettingRow::FullScreen => self.full_screen ^= true,
            SettingRow::InterfaceScale => slide(&mut self.interface_scale, 10, 80, 130),
            SettingRow::Zoom => slide(&mut self.zoom, 1, -2, 3),
            SettingRow::Volume => slide(&mut self.volume, 10, 0, 100),
            SettingRow::Music => slide(&mut self.music, 10, 0, 100),
            SettingRow::Mute => self.muted ^= true,
            SettingRow::LessMotion => self.less_motion ^= true,
            SettingRow::Forgiving => self.forgiving ^= true,
            SettingRow::Skipping => self.allows_skipping ^= true,
            SettingRow::Lessons => self.skips_lessons ^= true,
        }
    }

    /// Its name, its value and what it does.
    pub(super) fn describe(&self, setting: SettingRow) -> (&'static str, String, &'static str) {
        let switch = |is_on: bool| if is_on { "on" } else { "off" }.to_owned();
        match setting {
            SettingRow::FullScreen => {
                ("Full screen", switch(self.full_screen), "Fills the monitor that the window is on.")
            }
            SettingRow::InterfaceScale => (
                "Interface scale",
                format!("{}%", self.interface_scale),
                "The size of text and panels, as far as the window has room.",
            ),
            SettingRow::Zoom => ("Zoom", format!("{:+}", self.zoom), "How large the dungeon is drawn."),
            SettingRow::Volume => {
                ("Volume", format!("{}%", self.volume), "Of the sounds. Nothing is told by sound alone.")
            }
            SettingRow::Music => ("Music", format!("{}%", self.music), "Each part of the dungeon has its tune."),
            SettingRow::Mute => ("Mute", switch(self.muted), "Silences the game, and keeps the volume for later."),
            SettingRow::LessMotion => {
                ("Less motion", switch(self.less_motion), "No gliding, lunging, shaking, breathing or flicker.")
            }
            SettingRow::Lessons => (
                "Skip the lessons",
                switch(self.skips_lessons),
                "Starts below the floor that teaches, without what is found there.",
            ),
            SettingRow::Skipping => (
                "Skip puzzles",
                switch(self.allows_skipping),
                "Offers to skip a puzzle's room, at the cost of its prize.",
            ),
            SettingRow::Forgiving => {
                ("Forgiving", switch(self.forgiving), "Death restarts the floor, and the run goes on.")
            }
        }
    }
}

pub(super) fn apply(
    mut commands: Commands,
    (settings, file): (Res<Settings>, Option<Res<SettingsFile>>),
    (mut lens, mut loudness, mut music): (ResMut<Lens>, ResMut<Loudness>, ResMut<MusicLoudness>),
    window: Option<Single<&mut Window>>,
    writer: Res<Writer>,
) {
    (lens.zoom, lens.is_still) = (settings.zoom.clamp(-2, 3), settings.less_motion);
    [loudness.0, music.0] = [settings.volume, settings.music]
        .map(|percent| if settings.muted { 0.0 } else { (percent.clamp(0, 100) as f32 / 100.0).powi(2) });
    if settings.forgiving {
        commands.insert_resource(Forgiving)
    } else {
        commands.remove_resource::<Forgiving>()
    }
    if let Some(mut window) = window {
        window.mode = if settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
    if !settings.is_added()
        && let Some(file) = file
    {
        let (settings, path) = (settings.clone(), file.0.clone());
        writer.order(move || {
            let error = settings.write(&path).err()?;
            Some(Tone::Bad.says(format!("The settings can't be kept: {error}.")))
        });
    }
}

pub(super) fn scale_to_window(window: Single<&Window>, settings: Res<Settings>, mut scale: ResMut<UiScale>) {
    let suited = ((window.size() / LAID_OUT_FOR).min_element() * 4.0).floor().max(4.0) / 4.0;
    let wanted = (suited * settings.interface_scale.clamp(80, 130) as f32 / 100.0)
        .min((window.size() / STILL_FITS).min_element().max(0.5));
    if scale.0 != wanted {
        scale.0 = wanted;
    }
}
