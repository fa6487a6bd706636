//! How runs begin and end, as the player sees it.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::crawl::History;
use super::dialog::{Entry, MenuAction, Screen, open_notice};
use super::screens;
use crate::building::BuildView;
use crate::campaign::{Archive, Run, Shelf, begin_run, flush};
use crate::events::{BuildCancelled, BuildRequested, LeaveRequested, Mode};
use crate::runtime::{Fate, Travel};
use crate::ui::set_state;

/// Opens on the title screen, or goes into a new run unless that would replace one. Notices come first.
pub(crate) fn open_campaign(world: &mut World, notices: Vec<String>, new_run: Option<Run>) {
    let saved = world.resource::<Archive>().saved.as_ref().map(|saved| saved.summary());
    let next = match new_run {
        Some(run) if saved.is_none() => MenuAction::Begin(run),
        Some(run) => MenuAction::Open(Screen::Replace(run)),
        None => MenuAction::Open(Screen::Title),
    };
    if !notices.is_empty() {
        let resume = saved.map(|saved| Entry {
            value: saved,
            ..Entry::new("Continue from the last whole save", MenuAction::Continue)
        });
        let entries = resume.into_iter().chain([Entry::new("Go on", next)]).collect();
        open_notice(world, "Before you start", notices, entries);
    } else if let MenuAction::Open(screen) = next {
        screens::open(world, screen);
    } else if let Some(run) = new_run {
        begin_run(world, run);
    }
}

/// Stops the title screen's dungeon, and goes into play.
fn clear_the_stage(world: &mut World) {
    world.write_message(BuildCancelled);
    world.resource_mut::<Messages<BuildRequested>>().clear();
    world.insert_resource(History::default());
    if *world.resource::<State<Mode>>().get() != Mode::Play {
        world.resource_mut::<NextState<Mode>>().set(Mode::Play);
        // At once, or the new floor would be shown whole for a frame, as the title screen's are.
        world.run_schedule(StateTransition);
    }
}

pub(super) fn begin(world: &mut World, run: Run) {
    clear_the_stage(world);
    begin_run(world, run);
}

pub(super) fn resume(world: &mut World) {
    clear_the_stage(world);
    let run = world.resource::<Archive>().saved.as_ref().map(|saved| saved.run());
    let catalog = run.and_then(|run| world.resource::<Shelf>().catalog_of(run, world.resource()));
    let catalog = catalog.unwrap_or_else(|| world.resource::<BuildView>().catalog.clone());
    if let Err(why) = Archive::resume(world, &catalog) {
        open_notice(world, "The save can't be opened", vec![why], screens::exits(world).collect());
    }
}

/// Saves the run, if there is one, and leaves play.
pub(crate) fn leave_for(world: &mut World, mode: Mode) {
    flush(world);
    world.remove_resource::<Run>();
    world.remove_resource::<Travel>();
    set_state(world, Screen::Closed);
    world.insert_resource(Fate::Waiting);
    world.resource_mut::<NextState<Mode>>().set(mode);
}

pub(super) fn leave_when_asked(world: &mut World, mut requests: Local<MessageCursor<LeaveRequested>>) {
    if let Some(&LeaveRequested(mode)) = requests.read(world.resource()).last() {
        leave_for(world, mode);
    }
}
