//! The menus of the settings and of the keys.

use super::bindings::BINDINGS;
use super::dialog::{Entry, Menu, MenuAction, Screen};
use super::settings::{SettingRow, Settings};

pub(super) fn entry_of(setting: SettingRow, settings: &Settings) -> Entry {
    let (name, value, about) = settings.describe(setting);
    Entry {
        value: format!("◂ {value} ▸"), about: about.to_owned(), ..Entry::new(name, MenuAction::Adjust(setting))
    }
}

pub(super) fn settings(settings: &Settings) -> Menu {
    let rows = SettingRow::ALL.into_iter().map(|setting| entry_of(setting, settings));
    Menu {
        title: "Settings",
        text: Vec::new(),
        entries: rows.chain([Entry::leading_to("Keys", Screen::Keys)]).collect(),
    }
}

pub(super) fn keys(settings: &Settings) -> Menu {
    let entries = BINDINGS.iter().enumerate().map(|(index, binding)| Entry {
        value: Some(settings.keys.names(binding.command).join("  "))
            .filter(|names| !names.is_empty())
            .unwrap_or("no key!".to_owned()),
        ..Entry::leading_to(binding.meaning, Screen::Rebind(index))
    });
    let entries = entries.chain([Entry::new("Reset them all", MenuAction::ResetKeys)]).collect();
    Menu { title: "Keys", text: Vec::new(), entries }
}

/// Asks for the new key of the binding with that index.
pub(super) fn rebind(index: usize) -> Menu {
    let text = vec!["Press the key to use for this. The digits are kept for items.".to_owned()];
    Menu { title: BINDINGS[index].meaning, text, entries: Vec::new() }
}
