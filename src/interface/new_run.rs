//! The menus that start a run: its kit and seed, and whether it may replace the saved one.

use bevy::prelude::*;

use super::dialog::{Entry, Menu, MenuAction, Screen};
use super::settings::{SettingRow, Settings};
use super::{collections, settings_menus};
use crate::building::BuildView;
use crate::campaign::{Archive, Campaigns, Course, Run, daily_seed};
use crate::random::fresh_seed;
use crate::source::counted;
use crate::ui::{erased, with_digit};

/// How many of the first floors only teach, or 0 if the player has never been past them.
fn lessons_learnt(world: &World, course: Course) -> u32 {
    let (archive, lessons) =
        (world.resource::<Archive>(), world.resource::<Campaigns>().of(course).map_or(0, |campaign| campaign.lessons));
    let past = archive.past_runs.iter().flatten().filter(|run| !run.is_endless).map(|run| run.depth);
    if past.chain(archive.saved.as_ref().and_then(|saved| saved.depth_in_the_campaign())).any(|depth| depth > lessons) {
        lessons
    } else {
        0
    }
}

pub(super) fn first_depth(world: &World, course: Course) -> u32 {
    1 + if world.resource::<Settings>().skips_lessons { lessons_learnt(world, course) } else { 0 }
}

fn seed_line(seed: Option<u64>) -> String {
    format!("Seed: {}", seed.map_or("a fresh one".to_owned(), |seed| seed.to_string()))
}

pub(super) fn menu(world: &World, course: Course, seed: Option<u64>) -> Menu {
    let (archive, settings) = (world.resource::<Archive>(), world.resource::<Settings>());
    let catalog = &world.resource::<BuildView>().catalog;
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
            ..Entry::leading_to("Take the daily seed", Screen::NewRun(course, today))
        },
        Entry::leading_to("Pick a seed", Screen::Seed(course, seed)),
    ];
    let lessons = is_taught.then(|| settings_menus::entry_of(SettingRow::Lessons, settings));
    Menu {
        title: if course == Course::Endless { "Endless" } else { "New game" },
        text: vec![
            about.unwrap_or_default(),
            seed_line(seed),
            "Type digits to choose one: the same seed gives the same dungeons.".to_owned(),
        ],
        entries: kits.chain(lessons).chain(seeds).collect(),
    }
}

pub(super) fn pick_a_seed(course: Course, seed: Option<u64>) -> Menu {
    let first = [
        Entry::leading_to("Done", Screen::NewRun(course, seed)),
        Entry::leading_to("Erase", Screen::Seed(course, erased(seed))),
    ];
    let digits =
        (0..10).map(|digit| Entry::leading_to(&digit.to_string(), Screen::Seed(course, with_digit(seed, digit))));
    Menu { title: "Pick a seed", text: vec![seed_line(seed)], entries: first.into_iter().chain(digits).collect() }
}

pub(super) fn replace_the_saved_run(archive: &Archive, run: Run) -> Menu {
    let text = archive
        .saved
        .iter()
        .map(|saved| format!("Dot is waiting on {}. A new game ends that run.", saved.summary()))
        .collect();
    let entries = vec![
        Entry::new("Continue that run", MenuAction::Continue),
        Entry::new("Give it up, and start anew", MenuAction::Begin(run)),
    ];
    Menu { title: "A run is in progress", text, entries }
}
