//! Opens a menu: finds what it says, and where Esc leads from it.

use bevy::prelude::*;

use super::dialog::{Dialog, Entry, Exhibits, Menu, MenuAction, Screen};
use super::{collections, help, main_menus, new_run, settings_menus};
use crate::building::BuildView;
use crate::campaign::{Archive, Shelf};
use crate::events::{HasTitle, Mode};
use crate::runtime::Outlook;
use crate::ui::set_state;

pub(super) fn open(world: &mut World, screen: Screen) {
    open_at(world, screen, 0);
}

pub(super) fn open_at(world: &mut World, screen: Screen, selected: usize) {
    let table = if screen == Screen::Help { help::controls(world.resource()) } else { Vec::new() };
    let exhibits = Exhibits { table, picture: (screen == Screen::Title).then_some("logo"), ..default() };
    let back = way_back(world, &screen);
    let Menu { title, text, mut entries } = menu_of(world, &screen);
    if !matches!(screen, Screen::Pause | Screen::Seed(..) | Screen::Shop) {
        entries.extend(back.clone().map(|back| Entry::new("Back", back)));
    }
    set_state(world, screen);
    world.insert_resource(Dialog {
        title: title.to_owned(),
        text,
        exhibits,
        selected: selected.min(entries.len() - 1),
        entries,
        back,
    });
}

/// What Esc does on that screen.
fn way_back(world: &World, screen: &Screen) -> Option<MenuAction> {
    let is_playing = *world.resource::<State<Mode>>().get() == Mode::Play;
    match *screen {
        Screen::Title if world.resource::<Shelf>().has_a_pack_open => Some(MenuAction::TurnTo(None)),
        Screen::Closed | Screen::Title | Screen::Told => None,
        Screen::Pause | Screen::Inventory | Screen::Gifts | Screen::Shop | Screen::History(_) => {
            Some(MenuAction::Close)
        }
        Screen::JournalPage(_) => Some(MenuAction::Open(Screen::Journal)),
        Screen::Seed(course, seed) => Some(MenuAction::Open(Screen::NewRun(course, seed))),
        Screen::Keys => Some(MenuAction::Open(Screen::Settings)),
        Screen::Rebind(_) => Some(MenuAction::Open(Screen::Keys)),
        Screen::Help if is_playing => Some(MenuAction::Close),
        Screen::Help
        | Screen::NewRun(..)
        | Screen::Replace(_)
        | Screen::Journal
        | Screen::Settings
        | Screen::PastRuns => Some(MenuAction::Open(if is_playing { Screen::Pause } else { Screen::Title })),
    }
}

fn menu_of(world: &World, screen: &Screen) -> Menu {
    let (archive, catalog) = (world.resource::<Archive>(), &world.resource::<BuildView>().catalog);
    match *screen {
        Screen::Closed | Screen::Title | Screen::Told => main_menus::title(world),
        Screen::Pause => main_menus::pause(world, exits(world)),
        Screen::NewRun(course, seed) => new_run::menu(world, course, seed),
        Screen::Seed(course, seed) => new_run::pick_a_seed(course, seed),
        Screen::Replace(run) => new_run::replace_the_saved_run(archive, run),
        Screen::Help => help::menu(),
        Screen::Settings => settings_menus::settings(world.resource()),
        Screen::Keys => settings_menus::keys(world.resource()),
        Screen::Rebind(index) => settings_menus::rebind(index),
        Screen::PastRuns => collections::past_runs(&archive.past_runs, catalog),
        Screen::Shop => collections::wares(&Outlook::of(world)),
        Screen::Inventory => collections::inventory(&Outlook::of(world)),
        Screen::Gifts => collections::talents(&Outlook::of(world)),
        Screen::Journal => collections::journal(world.resource(), catalog),
        Screen::JournalPage(page) => collections::journal_page(world.resource(), catalog, page),
        Screen::History(page) => collections::messages(world.resource(), page),
    }
}

/// The ways out of a run.
pub(super) fn exits(world: &World) -> impl Iterator<Item = Entry> + use<> {
    world
        .contains_resource::<HasTitle>()
        .then(|| Entry::new("To the title screen", MenuAction::Enter(Mode::Title)))
        .into_iter()
        .chain([Entry::new("Quit", MenuAction::Quit)])
}
