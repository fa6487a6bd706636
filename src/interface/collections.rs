//! The menus that list things: a trader's wares, Dot's gifts, the journal and past runs.

use std::sync::Arc;

use bevy::prelude::*;

use super::dialog::{Entry, MenuAction, Page};
use crate::campaign::{Journal, JournalEntry, PastRun};
use crate::catalog::{Catalog, Class, Kind};
use crate::dungeon::{Look, PuzzleKind};
use crate::narration::item_label;
use crate::runtime::Outlook;

const PUZZLES: [PuzzleKind; 7] = [
    PuzzleKind::Blocks,
    PuzzleKind::Slide,
    PuzzleKind::Mirrors,
    PuzzleKind::Lamps,
    PuzzleKind::Tread,
    PuzzleKind::Riddle,
    PuzzleKind::Ambush,
];

pub(super) fn entry_for(kind: &Kind, action: MenuAction) -> Entry {
    Entry { about: kind.about.clone(), look: Some(Look::Kind(kind.name.clone())), ..Entry::new(&kind.title, action) }
}

pub(super) fn wares(outlook: &Outlook) -> (Vec<String>, Vec<Entry>) {
    let (wares, embers) = (outlook.wares().unwrap_or_default(), outlook.talents().embers);
    let entries = wares.iter().enumerate().map(|(index, ware)| Entry {
        label: if ware.item.kind.is_a_gift() {
            format!("{} (a gift)", ware.item.kind.title)
        } else {
            item_label(&ware.item)
        },
        value: if ware.price > embers {
            format!("{} embers: too dear", ware.price)
        } else {
            format!("{} embers", ware.price)
        },
        ..entry_for(&ware.item.kind, if ware.price > embers { MenuAction::Stay } else { MenuAction::Buy(index) })
    });
    let greeting = if wares.is_empty() {
        "“Sold out, dear.”"
    } else {
        "“Embers for wares, dear. Every monster has a few in it.”"
    };
    (
        vec![greeting.to_owned(), format!("Dot has {embers}.")],
        [Entry::new("Go on", MenuAction::Close)].into_iter().chain(entries).collect(),
    )
}

pub(super) fn talents(outlook: &Outlook) -> Vec<Entry> {
    let talents = outlook.talents();
    let period = format!("every {} turns", talents.period(outlook.sheet().speed));
    let gifts = talents.gifts.iter().map(|gift| entry_for(gift, MenuAction::Stay));
    [Entry { value: period, ..entry_for(&talents.kit, MenuAction::Feat) }].into_iter().chain(gifts).collect()
}

/// The entries that have been met, and how many there are in all.
pub(super) fn journal_page(journal: &Journal, catalog: &Catalog, page: Page) -> (Vec<Entry>, usize) {
    let of_kinds = |is_listed: fn(&Kind) -> bool, entry: fn(String) -> JournalEntry| {
        let all: Vec<&Arc<Kind>> = catalog.kinds().filter(|kind| is_listed(kind)).collect();
        let met = all.iter().filter(|kind| journal.entries.contains(&entry(kind.name.to_string())));
        let numbers = |kind: &Kind| {
            kind.sheet.map(|sheet| format!("Health {}, Strength {}", sheet.health, sheet.strength)).unwrap_or_default()
        };
        (met.map(|kind| Entry { value: numbers(kind), ..entry_for(kind, MenuAction::Stay) }).collect(), all.len())
    };
    match page {
        Page::Monsters => of_kinds(|kind| kind.class == Class::Monster, JournalEntry::Monster),
        Page::Gifts => of_kinds(Kind::is_a_gift, JournalEntry::Gift),
        Page::Puzzles => {
            let met = PUZZLES.into_iter().filter(|&kind| journal.entries.contains(&JournalEntry::Puzzle(kind)));
            let entry = |kind: PuzzleKind| Entry {
                about: format!("Dot must {}.", kind.aim()),
                ..Entry::new(kind.name(), MenuAction::Stay)
            };
            (met.map(entry).collect(), PUZZLES.len())
        }
    }
}

/// The latest first.
pub(super) fn past_runs(runs: &[Option<PastRun>], catalog: &Catalog) -> (Vec<String>, Vec<Entry>) {
    let title = |name: &String| catalog.kind(name).map_or(name.clone(), |kind| kind.title.clone());
    let entry = |run: &Option<PastRun>| {
        let Some(run) = run else { return Entry::new("(an entry that can't be read)", MenuAction::Stay) };
        let marks = [(run.is_endless, ", endless"), (run.is_forgiving, ", forgiving")]
            .map(|(is_so, mark)| if is_so { mark } else { "" })
            .concat();
        let gifts: Vec<String> = run.gifts.iter().map(title).collect();
        let gifts = if gifts.is_empty() { "No gifts.".to_owned() } else { format!("Gifts: {}.", gifts.join(", ")) };
        Entry {
            value: format!("{}  floor {}", run.kit.as_ref().map(title).unwrap_or_default(), run.depth),
            about: format!("Seed {}, {} turns, {} slain. {gifts}", run.seed, run.turns, run.slain),
            ..Entry::new(format!("{}{marks}", run.cause.as_deref().unwrap_or("Won")), MenuAction::Stay)
        }
    };
    let won = runs.iter().flatten().filter(|run| run.cause.is_none()).count();
    let heading = if runs.is_empty() {
        "No run has come to an end yet.".to_owned()
    } else {
        format!("{won} won of {}. The latest first:", runs.len())
    };
    (vec![heading], runs.iter().rev().map(entry).collect())
}
