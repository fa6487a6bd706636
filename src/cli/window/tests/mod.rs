//! The whole app with no window: keys in, entities out.

mod desktops;
mod fights;
mod menus;
mod packs;
mod play;
mod puzzles;
mod reloading;
mod terrain;
mod workshop;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use tempfile::TempDir;

use super::launch_for;
use crate::app::add_game;
use crate::building::{BuildStatus, BuildStepper, BuildView, Showing};
use crate::campaign::Writer;
use crate::cli::arguments::{Depth, Opening, WindowArguments};
use crate::cli::window::PlayArguments;
use crate::data::{Data, write_whole};
use crate::dungeon::Dungeon;
use crate::runtime::Floor;
use crate::testing::level_text;

/// Only a failing test waits this many frames for another thread.
const PATIENCE: usize = 6000;

struct Session {
    app: App,
    folder: TempDir,
}

fn playing(window: WindowArguments) -> Opening {
    Opening::Play(PlayArguments { window, kit: None, daily: false })
}

fn hall(width: i32) -> String {
    level_text(30, 9, &format!("Room(Rectangle({width}, 5), at: (1, 1)), Start(At(3, 3)), WayDown(At({width}, 3))"))
}

fn key(key_code: KeyCode, typed: &str) -> KeyboardInput {
    let logical_key =
        if typed.is_empty() { Key::Unidentified(NativeKey::Unidentified) } else { Key::Character(typed.into()) };
    KeyboardInput {
        key_code,
        logical_key,
        state: ButtonState::Pressed,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    }
}

impl Session {
    fn open(opening: fn(WindowArguments) -> Opening, level: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("a level.ron");
        fs::write(&path, level).unwrap();
        Self::start(opening(WindowArguments { level: Some(path), seed: Some(7), depth: Depth { depth: 1 } }), folder)
    }

    fn start(opening: Opening, folder: TempDir) -> Self {
        Self::start_with(opening, Data::default(), folder)
    }

    fn start_with(opening: Opening, data: Data, folder: TempDir) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, StatesPlugin, AssetPlugin::default(), InputPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)))
            .init_asset::<Image>()
            .init_asset::<Font>()
            .init_asset::<AudioSource>()
            .init_resource::<ClearColor>()
            .init_resource::<UiScale>();
        add_game(&mut app, launch_for(opening, data, Some(folder.path().join("saves"))).unwrap());
        let mut session = Self { app, folder };
        session.frames(2);
        session
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("a level.ron")
    }

    fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.app.update();
            // A build that outlasts its frame doesn't count against the test's.
            while self.app.world().resource::<BuildView>().is_busy {
                std::thread::sleep(Duration::from_millis(1));
                self.app.update();
            }
            self.app.world().resource::<Writer>().wait();
        }
        self
    }

    fn save(&mut self, level: &str) -> &mut Self {
        let last_reading = |session: &mut Self| session.app.world().resource_ref::<BuildStatus>().last_changed();
        let before = last_reading(self);
        write_whole(&self.file(), level.as_bytes()).unwrap();
        self.until(|session| last_reading(session) != before).frames(3)
    }

    /// Files are watched, and seeds surveyed, on other threads.
    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&mut Self) -> bool) -> &mut Self {
        for _ in 0..PATIENCE {
            if is_so(self.frames(1)) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("it never happened; the window says:\n{}", self.text());
    }

    #[track_caller]
    fn until_it_says(&mut self, words: &str) -> &mut Self {
        self.until(|session| session.text().contains(words))
    }

    /// Each letter as a key of its own.
    fn write(&mut self, letters: &str) -> &mut Self {
        letters.chars().fold(self, |session, letter| session.press(&[(KeyCode::F24, &letter.to_string())]))
    }

    /// All in one frame.
    fn press(&mut self, keys: &[(KeyCode, &str)]) -> &mut Self {
        for &(key_code, typed) in keys {
            self.app.world_mut().write_message(key(key_code, typed));
        }
        self.frames(3)
    }

    fn tap(&mut self, key: KeyCode) -> &mut Self {
        self.press(&[(key, "")])
    }

    /// Clicks the menu's entry that has that label.
    fn choose(&mut self, label: &str) -> &mut Self {
        let world = self.app.world_mut();
        let button =
            world.query::<(&Text, &ChildOf)>().iter(world).find(|(text, _)| text.0 == label).unwrap().1.parent();
        world.entity_mut(button).insert(Interaction::Pressed);
        self.frames(3)
    }

    fn text(&mut self) -> String {
        let world = self.app.world_mut();
        let mut texts = world.query::<(&Text, Option<&Children>)>();
        let whole = |(text, children): (&Text, Option<&Children>)| {
            let spans = children.into_iter().flatten().filter_map(|&child| world.get::<TextSpan>(child));
            spans.fold(text.0.clone(), |line, span| line + span) + "\n"
        };
        texts.iter(world).map(whole).collect()
    }

    fn count<F: bevy::ecs::query::QueryFilter>(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query_filtered::<(), F>().iter(world).count()
    }

    fn played(&self) -> &Dungeon {
        &self.app.world().resource::<Floor>().dungeon
    }

    fn stepper(&self) -> &BuildStepper {
        &self.app.world().resource::<Showing>().stepper
    }
}
