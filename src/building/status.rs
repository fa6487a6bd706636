//! How things stand with the level and its build, and how other plugins are told of it.

use std::sync::Arc;

use bevy::prelude::*;

use super::failure::Failure;
use super::pace::Pace;
use super::showing::Showing;
use crate::catalog::Catalog;
use crate::data::LevelFile;
use crate::dungeon::Dungeon;
use crate::events::{BuildRequested, StepTaken};
use crate::level::Level;
use crate::source::Report;

/// How things stand with [`BuildingPlugin`](crate::BuildingPlugin)'s level and its build.
#[derive(Resource, Clone, Debug)]
pub struct BuildStatus {
    pub(crate) file: LevelFile,
    /// The last that could be read, or else the built-in one.
    pub(crate) catalog: Arc<Catalog>,
    /// The last save of the file that could be read.
    pub(crate) level: Option<Level>,
    pub(crate) request: Option<BuildRequested>,
    /// Why the file as it is now can't be read.
    pub(crate) unreadable: Option<Report>,
    /// How the build ends. It is run unseen first, so that a mistake shows at once.
    pub(crate) ending: Option<Arc<Ending>>,
    /// That run is under way, so `level` and `ending` are still those of the one before.
    pub(crate) is_building: bool,
}

#[derive(Debug)]
pub(crate) struct Ending {
    /// Listed only for a watched build.
    pub steps: Vec<StepTaken>,
    /// Any warnings, or the error.
    pub verdict: Result<Option<Report>, Report>,
    pub failure: Option<Failure>,
    pub dungeon: Arc<Dungeon>,
}

impl BuildStatus {
    /// Why the file can't be read, or the dungeon can't be built or won. A good save clears it.
    pub fn error(&self) -> Option<&Report> {
        self.unreadable.as_ref().or(self.ending.as_ref().and_then(|ending| ending.verdict.as_ref().err()))
    }

    /// Whether the dungeon being built passes the proof. That is known from the first step.
    pub fn is_proved(&self) -> bool {
        self.ending.as_ref().is_some_and(|ending| ending.verdict.is_ok())
    }

    pub(crate) fn steps(&self) -> &[StepTaken] {
        self.ending.as_ref().map_or(&[], |ending| &ending.steps)
    }
}

/// All that a screen may know of the build. The builder sends one whenever any of it changes, and `ui` keeps the last.
#[derive(Message, Resource, Clone, Deref)]
pub(crate) struct BuildView {
    #[deref]
    pub(super) status: BuildStatus,
    /// The same `Arc` for as long as the build stands at the same step.
    pub showing: Option<Arc<Showing>>,
    pub is_paused: bool,
    pub steps_a_second: u32,
    /// Another thread is building, or moving along the timeline.
    pub is_busy: bool,
}

impl BuildView {
    pub fn new(status: &BuildStatus) -> Self {
        let steps_a_second = Pace::default().steps_a_second();
        Self { status: status.clone(), showing: None, is_paused: false, steps_a_second, is_busy: false }
    }

    /// The step that the timeline stands at. None before the first.
    pub fn latest_step(&self) -> Option<&StepTaken> {
        self.steps().get(self.showing()?.steps_taken().checked_sub(1)?)
    }

    pub fn showing(&self) -> Option<&Showing> {
        self.showing.as_deref()
    }
}
