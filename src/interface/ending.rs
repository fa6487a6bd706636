//! The end of a run, told as its story.

use std::io::{self, Write};

use bevy::prelude::*;

use super::crawl::History;
use super::dialog::{Dialog, Entry, Exhibits, MenuAction, Screen, open_notice};
use super::watching::Replay;
use super::{new_run, screens};
use crate::campaign::{Archive, Campaigns, Course, Run};
use crate::cues::Cue;
use crate::dungeon::Look;
use crate::narration::cause_of_death;
use crate::random::fresh_seed;
use crate::runtime::{Fate, Killer, Outlook, Story, Whereabouts};
use crate::source::{counted, listed};
use crate::ui::{latest_state, set_state, shortened};

const MOST_GIFTS_NAMED: usize = 3;
const MOST_ON_THE_SHELF: usize = 15;

pub(super) fn tell(world: &mut World) {
    let Some(&run) = world.get_resource::<Run>() else { return };
    if !world.is_resource_changed::<Fate>() || world.contains_resource::<Replay>() {
        return;
    }
    let campaigns = world.resource::<Campaigns>();
    let (title, picture, end, cue) = match world.resource::<Fate>() {
        Fate::Died(killer) => ("Dot has fallen", "ending_fallen", her_fall(world, run, killer), Cue::Death),
        Fate::Descended if campaigns.is_on_last_floor(run) && Outlook::of(world).whereabouts().depth == run.depth => {
            let end = campaigns.of(run.course).map(|campaign| campaign.ending.clone()).unwrap_or_default();
            ("Dot has won through!", "ending_won", end, Cue::Victory)
        }
        // The level's file was saved while an ending was shown, and the floor has started anew.
        Fate::Playing if latest_state::<Screen>(world) == Screen::Told => return set_state(world, Screen::Closed),
        Fate::Playing | Fate::Descended | Fate::Waiting => return,
    };
    let (outlook, Story { slain, found, harm_taken }) = (Outlook::of(world), *world.resource());
    let talents = outlook.talents();
    let kinds = std::iter::once(&talents.kit).chain(&talents.gifts).take(MOST_ON_THE_SHELF);
    let headings = ["Turns taken", "Monsters slain", "Things found", "Health lost", "Seed"].map(str::to_owned);
    let figures =
        [outlook.turn(), slain.into(), found.into(), harm_taken.into(), run.seed].map(|figure| figure.to_string());
    let exhibits = Exhibits {
        picture: Some(picture),
        shelf: kinds.map(|kind| Look::Kind(kind.name.clone())).collect(),
        table: vec![headings.into(), figures.into()],
    };
    let text = vec![her_way(&outlook), end];

    world.resource::<Archive>().find_the_recording(world.resource(), |path| {
        _ = writeln!(
            io::stderr(),
            "This run is recorded in {}, which `dotdelve replay` plays.",
            path.display().to_string().escape_debug()
        );
    });
    let anew = |seed| match new_run::first_depth(world, run.course) {
        1 => run.anew(seed),
        depth => Run::new(seed, depth, run.course).with_kit(run.kit),
    };
    let again = [
        Entry::new("A new dungeon", MenuAction::Begin(anew(fresh_seed()))),
        Entry::new("The same seed again", MenuAction::Begin(anew(run.seed))),
    ];
    open_notice(world, title, text, again.into_iter().chain(screens::exits(world)).collect());
    world.resource_mut::<Dialog>().exhibits = exhibits;
    world.write_message(cue);
}

fn her_way(outlook: &Outlook) -> String {
    let (talents, Whereabouts { name, depth, .. }) = (outlook.talents(), outlook.whereabouts());
    let mut gifts: Vec<String> =
        talents.gifts.iter().take(MOST_GIFTS_NAMED).map(|gift| format!("the {}", gift.title)).collect();
    if talents.gifts.len() > MOST_GIFTS_NAMED {
        gifts.push(counted(talents.gifts.len() - MOST_GIFTS_NAMED, "more gift"));
    }
    let gains = if gifts.is_empty() { String::new() } else { format!(" On the way she won {}.", listed(&gifts)) };
    format!(
        "She went down with her lantern and the {}, as far as floor {depth}, {}.{gains}",
        talents.kit.title,
        shortened(name)
    )
}

fn her_fall(world: &World, run: Run, killer: &Killer) -> String {
    let outlook = Outlook::of(world);
    let place =
        outlook.whereabouts().neighborhood.map(|name| format!(" in the {}", shortened(name))).unwrap_or_default();
    let mut moments: Vec<String> = world.resource::<History>().bad_news().rev().skip(1).take(2).collect();
    moments.reverse();
    let best = world.resource::<Archive>().best_depth.filter(|_| run.course == Course::Endless);
    let best = best.map(|best| format!(" Her deepest so far is floor {best}.")).unwrap_or_default();
    format!("{} So her lantern went out{place}. The cause: {}.{best}", moments.join(" "), cause_of_death(killer))
}
