//! What the player's screens and the workshop share: widgets, menus, the font and the panel of errors.

mod fonts;
mod frames;
mod menu;
mod states;
mod trouble;
mod typing;
mod widgets;

use bevy::prelude::*;

pub(crate) use fonts::make_the_fonts;
pub(crate) use frames::{Frame, screen_scale};
pub(crate) use menu::{MenuRow, moved_selection};
pub(crate) use states::{latest_state, set_state};
pub(crate) use trouble::{fold_messages, in_one_line, trouble_panel};
pub(crate) use typing::{digit, erased, is_a_shortcut, typed, typed_as_is, with_digit};
pub(crate) use widgets::{
    BAD, BORDER, Crisp, FAINT, GOLD, GOOD, INK, LARGE, LORE, NORMAL, PANEL, SMALL, TEXT, Wheel, backdrop, button, code,
    column, cover, filling, icon, key_button, label, line, panel, picture, press, refill, row, shortened, widened,
};

use crate::building::BuildView;
use crate::events;
use crate::events::FrameSystems;

pub(crate) fn plugin(app: &mut App) {
    events::register(app);
    let finish = (trouble::show, frames::paint, fonts::keep_sharp, widgets::keep_crisp);
    app.add_message::<BuildView>()
        .init_resource::<trouble::Folds>()
        .add_systems(PreStartup, fonts::load)
        .add_systems(Update, keep_the_latest_view.after(FrameSystems::Build).before(FrameSystems::Play))
        .add_systems(Update, finish.chain().in_set(WidgetSystems).after(FrameSystems::Show));
}

/// Finishes the widgets. A screen fills its panels before this.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WidgetSystems;

fn keep_the_latest_view(mut views: MessageReader<BuildView>, mut kept: ResMut<BuildView>) {
    if let Some(view) = views.read().last() {
        kept.clone_from(view);
    }
}
