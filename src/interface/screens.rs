//! What each menu says, and where its entries lead.

use bevy::prelude::*;

use super::bindings::BINDINGS;
use super::command::Command;
use super::crawl::History;
use super::dialog::{Dialog, Entry, Exhibits, MenuAction, Screen};
use super::play_state::is_on_floor;
use super::puzzle_panel;
use super::settings::{SettingRow, Settings};
use crate::building::BuildView;
use crate::campaign::{Archive, Campaigns, Course, Run, Shelf, daily_seed};
use crate::events::{HasTitle, Mode, PuzzleAction};
use crate::interface::collections;
use crate::interface::dialog::Page;
use crate::narration::item_label;
use crate::random::fresh_seed;
use crate::runtime::Outlook;
use crate::source::{counted, cut_short, plainly};
use crate::ui::{erased, set_state, shortened, with_digit};

const LINES_A_PAGE: usize = 12;

pub(super) fn open(world: &mut World, screen: Screen) {
    open_at(world, screen, 0);
}

fn leading_to(label: &str, screen: Screen) -> Entry {
    Entry::new(label, MenuAction::Open(screen))
}

/// The floors that only teach, if the player has ever been past them.
fn lessons_learnt(world: &World, course: Course) -> u32 {
    let (archive, lessons) =
        (world.resource::<Archive>(), world.resource::<Campaigns>().of(course).map_or(0, |campaign| campaign.lessons));
    let past = archive.past_runs().into_iter().flatten().filter(|run| !run.is_endless).map(|run| run.depth);
    if past.chain(archive.saved.as_ref().and_then(|saved| saved.depth_in_the_campaign())).any(|depth| depth > lessons) {
        lessons
    } else {
        0
    }
}

pub(super) fn first_depth(world: &World, course: Course) -> u32 {
    1 + if world.resource::<Settings>().skips_lessons { lessons_learnt(world, course) } else { 0 }
}

fn entry_of(setting: SettingRow, settings: &Settings) -> Entry {
    let (name, value, about) = settings.describe(setting);
    Entry {
        value: format!("◂ {value} ▸"), about: about.to_owned(), ..Entry::new(name, MenuAction::Adjust(setting))
    }
}

/// As much of its name as the title screen has room for.
pub(super) fn label_of_a_pack(name: &str) -> String {
    const MOST_LETTERS: usize = 24;
    cut_short(&plainly(name), MOST_LETTERS)
}

/// The ways out of a run.
pub(super) fn exits(world: &World) -> impl Iterator<Item = Entry> + use<> {
    world
        .contains_resource::<HasTitle>()
        .then(|| Entry::new("To the title screen", MenuAction::Enter(Mode::Title)))
        .into_iter()
        .chain([Entry::new("Quit", MenuAction::Quit)])
}

pub(super) fn open_at(world: &mut World, screen: Screen, selected: usize) {
    let is_playing = *world.resource::<State<Mode>>().get() == Mode::Play;
    let table = if screen == Screen::Help { controls(world.resource()) } else { Vec::new() };
    let exhibits = Exhibits { table, picture: (screen == Screen::Title).then_some("logo"), ..default() };
    let back = match screen {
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
    };
    let (title, text, mut entries) = contents(world, &screen);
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

fn contents(world: &World, screen: &Screen) -> (&'static str, Vec<String>, Vec<Entry>) {
    let (archive, settings) = (world.resource::<Archive>(), world.resource::<Settings>());
    let lines = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect();
    let seed_line =
        |seed: Option<u64>| format!("Seed: {}", seed.map_or("a fresh one".to_owned(), |seed| seed.to_string()));
    let catalog = &world.resource::<BuildView>().catalog;
    let common = [
        leading_to("Journal", Screen::Journal),
        leading_to("Help", Screen::Help),
        leading_to("Settings", Screen::Settings),
    ];
    match *screen {
        Screen::Closed | Screen::Title | Screen::Told => {
            let resume = archive
                .saved
                .as_ref()
                .map(|saved| Entry { value: saved.summary(), ..Entry::new("Continue", MenuAction::Continue) });
            let start = resume.into_iter().chain([leading_to("New game", Screen::NewRun(Course::Campaign, None))]);
            let (shelf, past) = (world.resource::<Shelf>(), leading_to("Past runs", Screen::PastRuns));
            if shelf.has_a_pack_open {
                let name = shortened(&plainly(&world.resource::<Campaigns>().main.name));
                return ("Dotdelve", vec![name], start.chain([past]).chain(common).collect());
            }
            let endless = Entry {
                value: archive.best_depth().map(|best| format!("best: floor {best}")).unwrap_or_default(),
                ..leading_to("Endless", Screen::NewRun(Course::Endless, None))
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
                // Twins differ at the ends of their files' names.
                let value = value.chars().skip(value.chars().count().saturating_sub(10)).collect();
                Entry {
                    value,
                    ..Entry::new(
                        label_of_a_pack(pack.name.as_deref().unwrap_or(&file)),
                        MenuAction::TurnTo(Some(pack.path.clone())),
                    )
                }
            });
            let rest = [Entry::new("Workshop", MenuAction::Enter(Mode::Workshop)), past].into_iter().chain(common);
            let entries = start.chain([endless]).chain(packs).chain(rest).chain([Entry::new("Quit", MenuAction::Quit)]);
            ("Dotdelve", lines(&["Every dungeon is proved winnable\nbefore anyone walks in."]), entries.collect())
        }
        Screen::NewRun(course, seed) => {
            let run = Run::new(seed.unwrap_or_else(fresh_seed), first_depth(world, course), course);
            let is_taught = lessons_learnt(world, course) > 0;
            let about = world.resource::<Campaigns>().of(course).map(|campaign| match campaign.last_depth() {
                Some(last) => format!("{}: {}.", campaign.name, counted(last as usize, "floor")),
                None => "Floors without end, harder with depth. How far can Dot get?".to_owned(),
            });
            let start = |run| {
                if archive.saved.is_some() { MenuAction::Open(Screen::Replace(run)) } else { MenuAction::Begin(run) }
            };
            let kits = catalog.kits().enumerate().map(|(index, kit)| Entry {
                label: format!("Start with the {}", kit.title),
                ..collections::entry_for(kit, start(run.with_kit(index)))
            });
            let today = Some(daily_seed(jiff::Timestamp::now()));
            let seeds = [
                Entry {
                    about: "Everybody gets the same dungeons today.".to_owned(),
                    ..leading_to("Take the daily seed", Screen::NewRun(course, today))
                },
                leading_to("Pick a seed", Screen::Seed(course, seed)),
            ];
            (
                if course == Course::Endless { "Endless" } else { "New game" },
                vec![
                    about.unwrap_or_default(),
                    seed_line(seed),
                    "Type digits to choose one: the same seed gives the same dungeons.".to_owned(),
                ],
                kits.chain(is_taught.then(|| entry_of(SettingRow::Lessons, settings))).chain(seeds).collect(),
            )
        }
        Screen::Seed(course, seed) => {
            let digits =
                (0..10).map(|digit| leading_to(&digit.to_string(), Screen::Seed(course, with_digit(seed, digit))));
            (
                "Pick a seed",
                vec![seed_line(seed)],
                [
                    leading_to("Done", Screen::NewRun(course, seed)),
                    leading_to("Erase", Screen::Seed(course, erased(seed))),
                ]
                .into_iter()
                .chain(digits)
                .collect(),
            )
        }
        Screen::Replace(run) => {
            let text = archive
                .saved
                .iter()
                .map(|saved| format!("Dot is waiting on {}. A new game ends that run.", saved.summary()))
                .collect();
            (
                "A run is in progress",
                text,
                vec![
                    Entry::new("Continue that run", MenuAction::Continue),
                    Entry::new("Give it up, and start anew", MenuAction::Begin(run)),
                ],
            )
        }
        Screen::Pause => {
            let own = [Entry::new("Play on", MenuAction::Close), leading_to("Earlier messages", Screen::History(0))];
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
            (
                "Paused",
                world.get_resource::<Run>().map(about).into_iter().collect(),
                own.into_iter()
                    .chain(is_on_floor(world).then(|| leading_to("Move and gifts", Screen::Gifts)))
                    .chain(in_a_puzzle)
                    .chain(common)
                    .chain(exits(world))
                    .collect(),
            )
        }
        Screen::Help => ("How to play", lines(&RULES), Vec::new()),
        Screen::Settings => (
            "Settings",
            Vec::new(),
            SettingRow::ALL
                .map(|setting| entry_of(setting, settings))
                .into_iter()
                .chain([leading_to("Keys", Screen::Keys)])
                .collect(),
        ),
        Screen::Keys => {
            let entries = BINDINGS.iter().enumerate().map(|(index, binding)| Entry {
                value: Some(settings.keys.names(binding.command).join("  "))
                    .filter(|names| !names.is_empty())
                    .unwrap_or("no key!".to_owned()),
                ..leading_to(binding.meaning, Screen::Rebind(index))
            });
            ("Keys", Vec::new(), entries.chain([Entry::new("Reset them all", MenuAction::ResetKeys)]).collect())
        }
        Screen::Rebind(index) => (
            BINDINGS[index].meaning,
            lines(&["Press the key to use for this. The digits are kept for items."]),
            Vec::new(),
        ),
        Screen::PastRuns => {
            let (text, entries) = collections::past_runs(&archive.past_runs(), catalog);
            ("Past runs", text, entries)
        }
        Screen::Shop => {
            let (text, entries) = collections::wares(&Outlook::of(world));
            ("Wares", text, entries)
        }
        Screen::Gifts => ("Move and gifts", Vec::new(), collections::talents(&Outlook::of(world))),
        Screen::Journal => {
            let entry = |page| {
                let (met, all) = collections::journal_page(world.resource(), catalog, page);
                Entry {
                    value: format!("{} of {all}", met.len()),
                    ..leading_to(page_title(page), Screen::JournalPage(page))
                }
            };
            (
                "Journal",
                lines(&["All that Dot has met, in any run."]),
                [Page::Monsters, Page::Gifts, Page::Puzzles].map(entry).into(),
            )
        }
        Screen::JournalPage(page) => {
            (page_title(page), Vec::new(), collections::journal_page(world.resource(), catalog, page).0)
        }
        Screen::Inventory => {
            let entries = Outlook::of(world).bag().items().map(|(slot, item)| Entry {
                label: item_label(item),
                ..collections::entry_for(&item.kind, MenuAction::Use(slot))
            });
            let entries: Vec<Entry> = entries.collect();
            (
                "Inventory",
                lines(if entries.is_empty() {
                    &["Dot carries nothing yet. Search chests, barrels and bones."]
                } else {
                    &[]
                }),
                entries,
            )
        }
        Screen::History(page) => {
            let all: Vec<String> = world.resource::<History>().texts().collect();
            let text = all.rchunks(LINES_A_PAGE).nth(page).unwrap_or_default().to_vec();
            let earlier = (page + 1).min(all.len().saturating_sub(1) / LINES_A_PAGE);
            (
                "Earlier messages",
                text,
                vec![
                    leading_to("Earlier", Screen::History(earlier)),
                    leading_to("Later", Screen::History(page.saturating_sub(1))),
                ],
            )
        }
    }
}

const RULES: [&str; 5] = [
    "Find the Way Down. Each locked door says what it wants, and that can always be had.",
    "Monsters move only when Dot does. Each shows what it will do next; no blow misses by chance.",
    "Step off cells that are marked with stripes: a heavy blow lands there next turn.",
    "Spikes show their tips a turn before they strike, and hurt monsters too.",
    "The ground is her best weapon: shove, pull and lure them into it. Kills pay embers for the Pedlar.",
];

fn controls(settings: &Settings) -> Vec<Vec<String>> {
    let key = |command| settings.keys.name(command);
    let steps = crate::grid::Direction::ALL.map(|direction| key(Command::Go(direction))).join(" ");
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

fn page_title(page: Page) -> &'static str {
    match page {
        Page::Monsters => "Monsters",
        Page::Gifts => "Gifts",
        Page::Puzzles => "Puzzles",
    }
}
