//! A menu in the middle of the screen. While it is open, Dot doesn't move.

use std::path::PathBuf;

use bevy::prelude::*;

use super::settings::SettingRow;
use crate::campaign::{Course, Run};
use crate::dungeon::Look;
use crate::events::{Mode, PuzzleAction};
use crate::ui::{latest_state, set_state};

/// Which menu is open.
#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    #[default]
    Closed,
    Title,
    /// With the seed typed so far.
    NewRun(Course, Option<u64>),
    /// Digits to pick, for those with no keyboard.
    Seed(Course, Option<u64>),
    /// Asks before a new run replaces the saved one.
    Replace(Run),
    Pause,
    Help,
    Settings,
    Keys,
    Rebind(usize),
    PastRuns,
    Inventory,
    Gifts,
    Shop,
    Journal,
    JournalPage(Page),
    /// That many pages back.
    History(usize),
    /// Made where it is needed: a notice, or the end of a run.
    Told,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Page {
    Monsters,
    Gifts,
    Puzzles,
}

/// What the open menu says.
#[derive(Resource, Clone, Default, PartialEq)]
pub(super) struct Dialog {
    pub title: String,
    pub text: Vec<String>,
    pub exhibits: Exhibits,
    /// The first is the one that Enter takes, so it must be one that loses nothing.
    pub entries: Vec<Entry>,
    pub selected: usize,
    /// What Esc does.
    pub back: Option<MenuAction>,
}

/// The part of a [`Dialog`] that each screen makes for itself. `screens::open_at` adds the rest.
pub(super) struct Menu {
    pub title: &'static str,
    pub text: Vec<String>,
    pub entries: Vec<Entry>,
}

/// What a menu shows besides its text.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Exhibits {
    /// Above the title.
    pub picture: Option<&'static str>,
    /// Below the text.
    pub shelf: Vec<Look>,
    /// Its first row is the headings.
    pub table: Vec<Vec<String>>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub label: String,
    /// Shown at the right.
    pub value: String,
    pub look: Option<Look>,
    /// Shown while it is selected.
    pub about: String,
    pub action: MenuAction,
}

#[derive(Clone, PartialEq)]
pub(super) enum MenuAction {
    Close,
    Open(Screen),
    /// The entry is only there to be read.
    Stay,
    Use(usize),
    Feat,
    Buy(usize),
    Puzzle(PuzzleAction),
    Adjust(SettingRow),
    ResetKeys,
    Begin(Run),
    Continue,
    /// To the pack at that path, or back to the game's own campaign.
    TurnTo(Option<PathBuf>),
    Enter(Mode),
    Quit,
}

impl Entry {
    pub fn new(words: impl Into<String>, action: MenuAction) -> Self {
        Self { label: words.into(), value: String::new(), look: None, about: String::new(), action }
    }

    pub fn leading_to(label: &str, screen: Screen) -> Self {
        Self::new(label, MenuAction::Open(screen))
    }
}

/// Opens a menu that is made where it is needed: a notice, or the end of a run.
pub(super) fn open_notice(world: &mut World, title: &str, text: Vec<String>, entries: Vec<Entry>) {
    world.insert_resource(Dialog {
        title: title.to_owned(),
        text,
        exhibits: default(),
        entries,
        selected: 0,
        back: None,
    });
    set_state(world, Screen::Told);
}

pub(super) fn has_dialog(world: &World) -> bool {
    latest_state::<Screen>(world) != Screen::Closed
}
