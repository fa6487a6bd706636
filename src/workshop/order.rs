//! All that the designer can ask for, by key or by button.

use std::path::PathBuf;

use bevy::prelude::*;

use super::overlays::OverlayKind;
use crate::data::LevelFile;
use crate::events::PaceRequested;
use crate::export::Format;
use crate::grid::Direction;

pub(super) const ROWS_A_PAGE: isize = 15;

#[derive(Message, Component, Clone, Debug, PartialEq)]
pub(super) enum Order {
    Pace(PaceRequested),
    /// To the next step that a row of the source asked for.
    GoToRow(usize),

    Toggle(OverlayKind),
    Pan(Direction),
    ZoomIn,
    ZoomOut,
    Fit,
    Scroll(isize),
    Seed(u64),
    NewSeed,
    NextFailingSeed,
    Deeper(i32),
    /// A level by itself.
    Load(LevelFile),
    /// One of the campaign's, at that depth.
    LoadFloor(LevelFile, u32),
    Dropped(PathBuf),
    Fold(Pane),
    FoldMessages,
    Edit,
    Export(Format),
    Open(Popup),
    /// Does the first of these that applies: closes the popup, stops the walkthrough, lets go of the pinned cell, or
    /// leaves for the title screen.
    Back,
    /// From the workshop into play, or back.
    Switch,
    PlayFromHere,
    /// Starts or stops the animation of the solution.
    Walkthrough,
    Reveal,
}

/// What can be folded away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pane {
    Source,
    Figures,
}

/// What is open over the map.
#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Popup {
    #[default]
    Closed,
    /// With what is typed so far.
    Seed(Option<u64>),
    Depth(Option<u64>),
    /// With the entry that Enter takes.
    Levels(usize),
    Export(usize),
    Gallery {
        first: u64,
        selected: usize,
    },
}
