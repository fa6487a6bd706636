//! How runs begin and end, as the player sees it.

use bevy::prelude::*;

use super::Replay;
use super::dialog::{Deed, Dialog, Entry};
use crate::building::Status;
use crate::campaign::{Archive, Run, Snapshot};
use crate::events::Tone;
use crate::random::fresh_seed;
use crate::runtime::{Clock, Fate, Play};

/// Starts the campaign. It asks first if that would replace a run, or if there is something to tell.
pub(crate) fn offer_saved_run(world: &mut World, saved: Option<Snapshot>, mut notices: Vec<String>, new_run: Run) {
    let title = match &saved {
        None if notices.is_empty() => return new_run.begin(world),
        None => "About the save",
        Some(_) if notices.is_empty() => "Welcome back",
        Some(_) => "An earlier save is whole",
    };
    let new_label = if saved.is_some() { "Give that run up, and start a new one" } else { "Start a new run" };
    notices.extend(saved.iter().map(|saved| format!("Dot is waiting on {}.", saved.summary())));
    let entries = saved.map(|saved| Entry::new("Continue", Deed::Continue(Box::new(saved))));
    let entries =
        entries.into_iter().chain([Entry::new(new_label, Deed::Begin(new_run)), Entry::new("Quit", Deed::Quit)]);
    world.insert_resource(Dialog::new(title, notices, entries.collect()));
}

pub(super) fn resume(world: &mut World, saved: &Snapshot) {
    let catalog = world.resource::<Status>().catalog.clone();
    match saved.restore(world, &catalog) {
        Ok(()) => world.say(Tone::Lore, format!("Dot takes up her lantern again, on {}.", saved.summary())),
        Err(why) => world.insert_resource(Dialog::new(
            "The save can't be opened",
            vec![why],
            vec![Entry::new("Quit", Deed::Quit)],
        )),
    }
}

pub(super) fn tell_the_ending(world: &mut World) {
    let Some(&run) = world
        .get_resource::<Run>()
        .filter(|_| world.is_resource_changed::<Fate>() && !world.contains_resource::<Replay>())
    else {
        return;
    };
    let (title, story) = match world.resource::<Fate>() {
        Fate::Died { cause } => ("Dot has fallen", format!("The cause: {cause}, on floor {}.", run.depth)),
        Fate::Descended if run.is_on_last_floor() && world.dungeon().depth == run.depth => {
            ("Dot has won through", "The last stair leads out into the morning.".to_owned())
        }
        // A saved file has started the floor anew under an ending.
        Fate::Playing => return drop(world.remove_resource::<Dialog>()),
        Fate::Descended | Fate::Waiting => return,
    };
    let mut text = vec![story, format!("{} turns, on seed {}.", world.resource::<Clock>().0, run.seed)];
    text.extend(
        world
            .resource::<Archive>()
            .recording()
            .map(|path| format!("Watch it again: dotdelve replay {}", path.display())),
    );
    let entries = vec![
        Entry::new("A new dungeon", Deed::Begin(run.anew(fresh_seed()))),
        Entry::new("The same seed again", Deed::Begin(run.anew(run.seed))),
        Entry::new("Quit", Deed::Quit),
    ];
    world.insert_resource(Dialog::new(title, text, entries));
}
