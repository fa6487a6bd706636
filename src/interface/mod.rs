//! The player's side of the window: input, panels and dialogs.

mod bindings;
mod card;
mod controls;
mod crawl;
mod dialog;
mod fonts;
mod gamepad;
mod keys;
mod minimap;
mod panels;
mod runs;
mod screens;
mod settings;
mod title;
mod trouble;
mod watching;
pub(crate) mod widgets;

use bevy::prelude::*;

pub(crate) use bindings::{digit, typed};
pub(crate) use runs::{leave_for, open_campaign};
pub(crate) use screens::{erased, with_digit};
pub(crate) use settings::Settings;
pub(crate) use title::HasTitle;
pub(crate) use trouble::trouble_panel;
pub(crate) use watching::Replay;

use crate::building::Showing;
use crate::events;
use crate::events::{FrameSystems, Mode};
use crate::grid::Direction;

pub(crate) fn plugin(app: &mut App) {
    events::register(app);
    let input = (
        keys::read,
        gamepad::read,
        card::click.run_if(in_state(Mode::Play)),
        widgets::press::<Command>,
        title::build_another.run_if(in_state(Mode::Title)).run_if(resource_exists::<Showing>),
        controls::obey,
        (controls::run_errand, watching::play).run_if(in_state(Mode::Play)),
        settings::apply.run_if(resource_changed::<Settings>),
    );
    let in_play = (runs::tell_the_ending, panels::update, minimap::update, crawl::update, card::update)
        .chain()
        .run_if(in_state(Mode::Play));
    app.add_message::<Command>()
        .init_resource::<crawl::History>()
        .add_systems(PreStartup, (fonts::load, dialog::spawn))
        .add_systems(OnEnter(Mode::Play), panels::spawn)
        .add_systems(OnEnter(Mode::Title), title::enter)
        .add_systems(Update, input.chain().in_set(FrameSystems::Input))
        .add_systems(
            Update,
            (
                crawl::listen,
                in_play,
                dialog::show,
                trouble::show,
                widgets::highlight,
                settings::scale_to_window,
                widgets::keep_crisp,
                fonts::borrow,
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
    TravelTo(crate::grid::Cell),
    UseSlot(usize),
    OpenInventory,
    /// Points at the next thing in sight, for those with no mouse.
    Look,
    WholeMap,
    History,
    Help,
    Zoom(i32),
    Confirm,
    Cancel,
    Erase,
    /// The entry of the open dialog, counted from 0.
    Choose(usize),
}
