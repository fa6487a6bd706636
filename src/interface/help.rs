//! The help screen: the rules in brief, and a table of the controls.

use super::command::Command;
use super::dialog::Menu;
use super::settings::Settings;
use crate::events::PuzzleAction;
use crate::grid::Direction;

const RULES: [&str; 5] = [
    "Find the Way Down. Each locked door says what it wants, and that can always be had.",
    "Monsters move only when Dot does. Each shows what it will do next; no blow misses by chance.",
    "Step off cells that are marked with stripes: a heavy blow lands there next turn.",
    "Spikes show their tips a turn before they strike, and hurt monsters too.",
    "The ground is her best weapon: shove, pull and lure them into it. Kills pay embers for the Pedlar.",
];

pub(super) fn menu() -> Menu {
    Menu { title: "How to play", text: RULES.map(str::to_owned).into(), entries: Vec::new() }
}

/// The first row is the headings.
pub(super) fn controls(settings: &Settings) -> Vec<Vec<String>> {
    let key = |command| settings.keys.name(command);
    let steps = Direction::ALL.map(|direction| key(Command::Go(direction))).join(" ");
    let controls = [
        ("", "Keys".to_owned(), "Mouse", "Gamepad"),
        ("Step, use, attack", steps, "click a cell", "stick, d-pad"),
        ("Wait a turn", key(Command::Wait), "button", "A"),
        ("Dot's own move", key(Command::Feat), "click it", "left trigger"),
        ("Explore", key(Command::Explore), "button", "X"),
        ("To the Way Down", key(Command::ToWayDown), "button", "right trigger"),
        ("Look, for free", key(Command::Look), "point", "right bumper"),
        ("Ask what is near", key(Command::Query), "??", "left bumper"),
        ("Use an item", format!("1 to 0, {}", key(Command::OpenInventory)), "click it", "Y"),
        ("The whole map", key(Command::WholeMap), "click the minimap", "Select"),
        (
            "Undo, reset, hint",
            PuzzleAction::ALL[..3].iter().map(|&action| key(Command::Puzzle(action))).collect::<Vec<_>>().join(" "),
            "buttons",
            "left trigger, sticks",
        ),
        ("Menu", "Esc".to_owned(), "button", "Start, B"),
    ];
    controls.map(|(what, keys, mouse, pad)| vec![what.to_owned(), keys, mouse.to_owned(), pad.to_owned()]).into()
}
