//! The player's side of the window: input, panels and dialogs.

mod actions;
mod aiming;
mod bag_panel;
mod bindings;
mod card;
mod chart;
mod collections;
mod command;
mod controls;
mod crawl;
mod danger;
mod dialog;
mod dialog_input;
mod dialog_view;
mod ending;
mod fight_panels;
mod gamepad;
mod help;
mod keys;
mod layout;
mod locks_panel;
mod main_menus;
mod minimap;
mod new_run;
mod packs;
mod pad;
mod pinning;
mod play_state;
mod preview_panel;
mod puzzle_panel;
mod runs;
mod screens;
mod settings;
mod settings_menus;
mod sheet_panel;
mod shop;
mod speech;
mod title;
mod watching;
mod whole_map;

use bevy::prelude::*;
use command::Command;
use dialog::{Dialog, Screen};
use play_state::PlayState;

pub(crate) use runs::open_campaign;
pub(crate) use settings::Settings;
pub(crate) use watching::Replay;

use crate::events;
use crate::events::{FloorEntered, FrameSystems, Mode};
use crate::ui::{WidgetSystems, press};

pub(crate) fn plugin(app: &mut App) {
    events::register(app);
    let input = (
        keys::read,
        gamepad::read,
        card::click.run_if(in_state(PlayState::OnFloor)),
        press::<Command>,
        (title::build_another, packs::watch_the_folder).chain().run_if(in_state(Mode::Title)),
        packs::take_what_is_dropped,
        controls::obey,
        (actions::keep_travelling, watching::play.run_if(in_state(Screen::Closed))).run_if(in_state(Mode::Play)),
        settings::apply.run_if(resource_changed::<Settings>),
    );
    let in_play = (
        play_state::arrive_on_floor.run_if(on_message::<FloorEntered>),
        ending::tell,
        shop::open_the_shop,
        (
            sheet_panel::update,
            locks_panel::update,
            bag_panel::update,
            layout::make_way_for_the_whole_map,
            watching::update_the_banner,
            preview_panel::update,
            fight_panels::update,
            puzzle_panel::update,
            minimap::update,
            pad::update,
            whole_map::update,
            danger::update,
            card::update,
            speech::update,
            pinning::follow,
        )
            .chain()
            .run_if(in_state(PlayState::OnFloor)),
        crawl::update,
    )
        .chain()
        .run_if(in_state(Mode::Play));
    app.add_message::<Command>()
        .add_message::<FileDragAndDrop>()
        .init_resource::<crawl::History>()
        .init_resource::<Dialog>()
        .init_state::<Screen>()
        .add_sub_state::<PlayState>()
        .add_systems(PreStartup, dialog_view::spawn)
        .add_systems(Update, runs::leave_when_asked.after(FrameSystems::Input).before(FrameSystems::Build))
        .add_systems(OnEnter(Mode::Play), layout::spawn)
        .add_systems(OnEnter(Mode::Title), title::enter)
        .add_systems(Update, input.chain().in_set(FrameSystems::Input))
        .add_systems(
            Update,
            (crawl::listen, in_play, dialog_view::show, settings::scale_to_window)
                .chain()
                .after(FrameSystems::Show)
                .before(WidgetSystems),
        );
}
