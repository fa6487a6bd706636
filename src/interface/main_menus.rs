//! The two menus from which all others are reached: that of the title screen, and that of a paused game.

use bevy::prelude::*;

use super::bindings::BINDINGS;
use super::command::Command;
use super::dialog::{Entry, Menu, MenuAction, Screen};
use super::play_state::is_on_floor;
use super::puzzle_panel;
use crate::campaign::{Archive, Campaigns, Course, Run, Shelf};
use crate::events::Mode;
use crate::source::{cut_short, plainly};
use crate::ui::shortened;

pub(super) fn title(world: &World) -> Menu {
    let (archive, shelf) = (world.resource::<Archive>(), world.resource::<Shelf>());
    let resume = archive
        .saved
        .as_ref()
        .map(|saved| Entry { value: saved.summary(), ..Entry::new("Continue", MenuAction::Continue) });
    let start = resume.into_iter().chain([Entry::leading_to("New game", Screen::NewRun(Course::Campaign, None))]);
    let past = Entry::leading_to("Past runs", Screen::PastRuns);
    if shelf.has_a_pack_open {
        let name = shortened(&plainly(&world.resource::<Campaigns>().main.name));
        return Menu { title: "Dotdelve", text: vec![name], entries: start.chain([past]).chain(in_both()).collect() };
    }
    let endless = Entry {
        value: archive.best_depth.map(|best| format!("best: floor {best}")).unwrap_or_default(),
        ..Entry::leading_to("Endless", Screen::NewRun(Course::Endless, None))
    };
    let packs = shelf.packs.iter().map(|pack| {
        let file = pack.path.file_stem().unwrap_or_default().to_string_lossy();
        let has_a_twin = shelf.packs.iter().filter(|other| other.name == pack.name).count() > 1;
        let value = if pack.name.is_none() {
            "damaged"
        } else if has_a_twin {
            &*file
        } else {
            "pack"
        };
        // Packs of the same name are told apart by the ends of their files' names.
        let value = value.chars().skip(value.chars().count().saturating_sub(10)).collect();
        Entry {
            value,
            ..Entry::new(
                label_of_a_pack(pack.name.as_deref().unwrap_or(&file)),
                MenuAction::TurnTo(Some(pack.path.clone())),
            )
        }
    });
    let rest = [Entry::new("Workshop", MenuAction::Enter(Mode::Workshop)), past].into_iter().chain(in_both());
    let entries = start.chain([endless]).chain(packs).chain(rest).chain([Entry::new("Quit", MenuAction::Quit)]);
    let text = vec!["Every dungeon is proved winnable\nbefore anyone walks in.".to_owned()];
    Menu { title: "Dotdelve", text, entries: entries.collect() }
}

pub(super) fn pause(world: &World, exits: impl Iterator<Item = Entry>) -> Menu {
    let archive = world.resource::<Archive>();
    let own = [Entry::new("Play on", MenuAction::Close), Entry::leading_to("Earlier messages", Screen::History(0))];
    let offers = if is_on_floor(world) { puzzle_panel::offers(world) } else { Vec::new() };
    let in_a_puzzle = offers.into_iter().map(|action| {
        let binding = BINDINGS.iter().find(|binding| binding.command == Command::Puzzle(action));
        Entry::new(binding.map_or("", |binding| binding.meaning), MenuAction::Puzzle(action))
    });
    let about = |run: &Run| match (run.is_saved(), archive.is_saving()) {
        (true, true) => format!("Seed {}. The run saves itself.", run.seed),
        (true, false) => format!("Seed {}. The run is not being saved.", run.seed),
        (false, _) => format!("Seed {}.", run.seed),
    };
    let entries = own
        .into_iter()
        .chain(is_on_floor(world).then(|| Entry::leading_to("Move and gifts", Screen::Gifts)))
        .chain(in_a_puzzle)
        .chain(in_both())
        .chain(exits)
        .collect();
    Menu { title: "Paused", text: world.get_resource::<Run>().map(about).into_iter().collect(), entries }
}

/// The entries that both menus have.
fn in_both() -> [Entry; 3] {
    [
        Entry::leading_to("Journal", Screen::Journal),
        Entry::leading_to("Help", Screen::Help),
        Entry::leading_to("Settings", Screen::Settings),
    ]
}

/// As much of its name as the title screen has room for.
pub(super) fn label_of_a_pack(name: &str) -> String {
    const MOST_LETTERS: usize = 24;
    cut_short(&plainly(name), MOST_LETTERS)
}
