//! The menus that list things: a trader's wares, Dot's items and gifts, the journal, past runs and messages.

use std::sync::Arc;

use bevy::prelude::*;

use super::crawl::History;
use super::dialog::{Entry, Menu, MenuAction, Page, Screen};
use crate::campaign::{Journal, JournalEntry, PastRun};
use crate::catalog::{Catalog, Class, Kind};
use crate::dungeon::{Look, PuzzleKind};
use crate::narration::item_label;
use crate::runtime::Outlook;

const LINES_A_PAGE: usize = 12;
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

pub(super) fn wares(outlook: &Outlook) -> Menu {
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
    Menu {
        title: "Wares",
        text: vec![greeting.to_owned(), format!("Dot has {embers}.")],
        entries: [Entry::new("Go on", MenuAction::Close)].into_iter().chain(entries).collect(),
    }
}

pub(super) fn inventory(outlook: &Outlook) -> Menu {
    let entries: Vec<Entry> = outlook
        .bag()
        .items()
        .map(|(slot, item)| Entry { label: item_label(item), ..entry_for(&item.kind, MenuAction::Use(slot)) })
        .collect();
    let text = if entries.is_empty() {
        vec!["Dot carries nothing yet. Search chests, barrels and bones.".to_owned()]
    } else {
        Vec::new()
    };
    Menu { title: "Inventory", text, entries }
}

pub(super) fn talents(outlook: &Outlook) -> Menu {
    let talents = outlook.talents();
    let period = format!("every {} turns", talents.period(outlook.sheet().speed));
    let gifts = talents.gifts.iter().map(|gift| entry_for(gift, MenuAction::Stay));
    let own_move = Entry { value: period, ..entry_for(&talents.kit, MenuAction::Feat) };
    Menu { title: "Move and gifts", text: Vec::new(), entries: [own_move].into_iter().chain(gifts).collect() }
}

pub(super) fn journal(journal: &Journal, catalog: &Catalog) -> Menu {
    let entry = |page| {
        let (met, all) = met_on_page(journal, catalog, page);
        Entry {
            value: format!("{} of {all}", met.len()),
            ..Entry::leading_to(page_title(page), Screen::JournalPage(page))
        }
    };
    Menu {
        title: "Journal",
        text: vec!["All that Dot has met, in any run.".to_owned()],
        entries: [Page::Monsters, Page::Gifts, Page::Puzzles].map(entry).into(),
    }
}

pub(super) fn journal_page(journal: &Journal, catalog: &Catalog, page: Page) -> Menu {
    let (entries, _) = met_on_page(journal, catalog, page);
    Menu { title: page_title(page), text: Vec::new(), entries }
}

fn page_title(page: Page) -> &'static str {
    match page {
        Page::Monsters => "Monsters",
        Page::Gifts => "Gifts",
        Page::Puzzles => "Puzzles",
    }
}

/// The entries that have been met, and how many there are in all.
fn met_on_page(journal: &Journal, catalog: &Catalog, page: Page) -> (Vec<Entry>, usize) {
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
pub(super) fn past_runs(runs: &[Option<PastRun>], catalog: &Catalog) -> Menu {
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
    Menu { title: "Past runs", text: vec![heading], entries: runs.iter().rev().map(entry).collect() }
}

/// The messages of that many pages back.
pub(super) fn messages(history: &History, page: usize) -> Menu {
    let all: Vec<String> = history.texts().collect();
    let text = all.rchunks(LINES_A_PAGE).nth(page).unwrap_or_default().to_vec();
    let earlier = (page + 1).min(all.len().saturating_sub(1) / LINES_A_PAGE);
    let entries = vec![
        Entry::leading_to("Earlier", Screen::History(earlier)),
        Entry::leading_to("Later", Screen::History(page.saturating_sub(1))),
    ];
    Menu { title: "Earlier messages", text, entries }
}
