//! Which key does what. A key that the player has chosen replaces that command's own, and outranks all others.

use std::collections::BTreeMap;

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::command::Command;
use crate::events::PuzzleAction;
use crate::grid::Direction::{East, North, South, West};
use crate::ui::{typed, typed_as_is};

/// Letters that stand for something go by what they type, so `?` works on any layout; the rest by where they are.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(super) enum BoundKey {
    Typed(String),
    Place(String),
}

pub(super) struct Binding {
    /// Its name in the settings file.
    pub name: &'static str,
    pub meaning: &'static str,
    pub command: Command,
    places: &'static [KeyCode],
    letters: &'static [&'static str],
}

const fn bind(
    name: &'static str,
    meaning: &'static str,
    command: Command,
    places: &'static [KeyCode],
    letters: &'static [&'static str],
) -> Binding {
    Binding { name, meaning, command, places, letters }
}

pub(super) const BINDINGS: [Binding; 21] = [
    bind("north", "Step north", Command::Go(North), &[KeyCode::ArrowUp, KeyCode::KeyW, KeyCode::Numpad8], &["k"]),
    bind("east", "Step east", Command::Go(East), &[KeyCode::ArrowRight, KeyCode::KeyD, KeyCode::Numpad6], &["l"]),
    bind("south", "Step south", Command::Go(South), &[KeyCode::ArrowDown, KeyCode::KeyS, KeyCode::Numpad2], &["j"]),
    bind("west", "Step west", Command::Go(West), &[KeyCode::ArrowLeft, KeyCode::KeyA, KeyCode::Numpad4], &["h"]),
    bind("wait", "Wait a turn", Command::Wait, &[KeyCode::Space, KeyCode::Numpad5], &["."]),
    bind("move", "Dot's own move", Command::Feat, &[], &["f"]),
    bind("query", "Ask what is near", Command::Query, &[], &["?"]),
    bind("look", "Look at the next thing", Command::Look, &[], &["v"]),
    bind("explore", "Explore", Command::Explore, &[], &["x"]),
    bind("way_down", "To the Way Down", Command::ToWayDown, &[], &[">"]),
    bind("inventory", "Inventory", Command::OpenInventory, &[], &["i"]),
    bind("gifts", "Her move and gifts", Command::Gifts, &[], &["g"]),
    bind("undo", "Undo, in a puzzle", Command::Puzzle(PuzzleAction::Undo), &[], &["z", "u"]),
    bind("reset", "Reset the puzzle", Command::Puzzle(PuzzleAction::Reset), &[], &["r"]),
    bind("hint", "Ask for a hint", Command::Puzzle(PuzzleAction::Hint), &[], &["t"]),
    bind("skip", "Skip the puzzle", Command::Puzzle(PuzzleAction::Skip), &[], &["p"]),
    bind("map", "The whole map", Command::WholeMap, &[], &["m"]),
    bind("history", "Earlier messages", Command::History, &[], &["c"]),
    bind("zoom_in", "Zoom in", Command::Zoom(1), &[], &["+", "="]),
    bind("zoom_out", "Zoom out", Command::Zoom(-1), &[], &["-"]),
    bind("help", "Help", Command::Help, &[KeyCode::F1], &[]),
];

/// The player's own keys, by the binding's name.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq, Eq)]
#[serde(transparent)]
pub(super) struct Keys(BTreeMap<String, BoundKey>);

/// A key's place is kept as text, so that a key which this Bevy doesn't know costs the player one binding and not
/// the whole settings file.
fn place(key: KeyCode) -> BoundKey {
    BoundKey::Place(ron::to_string(&key).unwrap_or_default())
}

impl Keys {
    pub fn command(&self, press: &KeyboardInput) -> Option<Command> {
        let (by_place, letter) = (place(press.key_code), typed(press));
        let is_chosen = |binding: &&Binding| {
            self.0.get(binding.name).is_some_and(|bound| {
                [by_place.clone(), BoundKey::Typed(letter.clone()), BoundKey::Typed(typed_as_is(press))].contains(bound)
            })
        };
        let unchanged = || BINDINGS.iter().filter(|binding| !self.0.contains_key(binding.name));
        let by_letter = || unchanged().find(|binding| binding.letters.contains(&letter.as_str()));
        // On some layouts `?` and `>` are typed on the keys of WASD.
        let is_sign = matches!(letter.as_str(), "?" | ">");
        let by_sign = if is_sign { by_letter() } else { None };
        BINDINGS
            .iter()
            .find(is_chosen)
            .or(by_sign)
            .or_else(|| unchanged().find(|binding| binding.places.contains(&press.key_code)))
            .or_else(by_letter)
            .map(|binding| binding.command)
    }

    /// Whichever other command the player gave this key goes back to its own.
    pub fn choose(&mut self, binding: &Binding, press: &KeyboardInput) {
        let (by_place, letter) = (place(press.key_code), typed(press));
        let is_keypad = matches!(&by_place, BoundKey::Place(name) if name.starts_with("Numpad"));
        let bound = if letter.is_empty() || is_keypad { by_place } else { BoundKey::Typed(letter) };
        self.0.retain(|_, other| *other != bound);
        self.0.insert(binding.name.to_owned(), bound);
    }

    /// The names of a command's keys.
    pub fn names(&self, command: Command) -> Vec<String> {
        let Some(binding) = BINDINGS.iter().find(|binding| binding.command == command) else { return Vec::new() };
        let own = binding
            .places
            .iter()
            .copied()
            .map(place)
            .chain(binding.letters.iter().map(|&letter| BoundKey::Typed(letter.to_owned())));
        let untaken = own.filter(|bound| self.0.values().all(|chosen| chosen.name() != bound.name()));
        self.0
            .get(binding.name)
            .map_or_else(|| untaken.map(|bound| bound.name()).collect(), |chosen| vec![chosen.name()])
    }

    pub fn name(&self, command: Command) -> String {
        self.names(command).into_iter().next().unwrap_or_default()
    }
}

impl BoundKey {
    fn name(&self) -> String {
        match self {
            Self::Typed(letter) => letter.to_uppercase(),
            Self::Place(place) => [
                ("ArrowUp", "↑"),
                ("ArrowRight", "→"),
                ("ArrowDown", "↓"),
                ("ArrowLeft", "←"),
                ("Numpad", "pad "),
                ("Key", ""),
            ]
            .iter()
            .fold(place.clone(), |name, (long, short)| name.replace(long, short)),
        }
    }
}
