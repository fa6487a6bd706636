//! The player's side of the window: input, panels and dialogs.

mod card;
mod controls;
mod crawl;
mod dialog;
mod keys;
mod panels;
mod runs;
mod trouble;
mod watching;
pub(crate) mod widgets;

use bevy::prelude::*;
pub(crate) use runs::offer_saved_run;
pub(crate) use trouble::trouble_panel;
pub(crate) use watching::Replay;

use crate::dungeon::Direction;
use crate::events::{self, FrameSystems, Mode};

pub(crate) fn plugin(app: &mut App) {
    events::register(app);
    let in_play = in_state(Mode::Play);
    app.add_message::<Command>()
        .add_systems(PreStartup, widgets::load_font)
        .add_systems(OnEnter(Mode::Play), panels::spawn)
        .add_systems(
            Update,
            (
                (keys::read, card::click).run_if(in_play.clone()),
                widgets::press::<Command>,
                (controls::obey, controls::run_errand, watching::play).chain().run_if(in_play.clone()),
            )
                .chain()
                .in_set(FrameSystems::Input),
        )
        .add_systems(
            Update,
            (
                (runs::tell_the_ending, panels::update, crawl::update, card::update).chain().run_if(in_play),
                dialog::show,
                trouble::show,
                widgets::highlight,
                widgets::scale_to_window,
            )
                .chain()
                .after(FrameSystems::Show),
        );
}

/// What the player asks for, by key or by button.
#[derive(Message, Component, Clone, Copy, Debug, PartialEq, Eq)]
enum Command {
    Go(Direction),
    Wait,
    Query,
    Explore,
    ToWayDown,
    TravelTo(crate::dungeon::Cell),
    UseSlot(usize),
    OpenInventory,
    Confirm,
    Cancel,
    /// The entry of the open dialog, counted from 0.
    Choose(usize),
}
